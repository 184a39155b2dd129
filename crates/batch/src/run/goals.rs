//! What a job's named goals meant when it was started, so that a corrected one is never mixed with it.

use std::collections::{BTreeMap, BTreeSet};

use tripole_core::NamedGoal;
use tripole_registry::{ALL, BuiltIn, CUBE3};
use tripole_solve::goals_of_method;
use xxhash_rust::xxh3::xxh3_64;

use super::Flags;

/// A fingerprint of each named goal in `flags`. Goals that are given as stickers say what they mean.
pub fn fingerprints(flags: &Flags) -> BTreeMap<String, String> {
    let puzzle = flags.get("puzzle").map_or(CUBE3.id, String::as_str);
    let is_wanted = |it: &&BuiltIn| it.id == puzzle || (puzzle == "all" && it.is_in_all);
    let meaning = |puzzle: &BuiltIn, name: &str| match puzzle.data {
        Some(_) => puzzle.goal(name).map(|it| (it.name, it.stickers.into_bytes())),
        None => NamedGoal::find(name).map(|it| (it.name, it.goal().to_bytes().to_vec())),
    };
    let chain = flags.get("method").map_or(Vec::new(), |method| goals_of_method(method));
    let lists = ["goal", "steps"].into_iter().filter_map(|flag| flags.get(flag)).chain(&chain);
    let mut meanings = BTreeMap::<_, Vec<u8>>::new();
    for name in BTreeSet::from_iter(lists.flat_map(|list| list.split([',', '+']))) {
        for (name, bytes) in ALL.into_iter().filter(is_wanted).filter_map(|it| meaning(it, name)) {
            meanings.entry(name).or_default().extend(bytes);
        }
    }
    let fingerprint = |bytes: Vec<u8>| format!("{:016x}", xxh3_64(&bytes));
    meanings.into_iter().map(|(name, bytes)| (name.to_owned(), fingerprint(bytes))).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A goal that is corrected must be added to `legacy::fingerprints`. Any other change must keep these.
    #[test]
    fn the_released_goals_keep_their_fingerprints() {
        let released = "cross,xcross,xxcross,xxxcross,f2l,oll,pseudo-cross,first-layer,2x2x2,2x2x3,\
            roux-block,roux-blocks,eo,eoline,eocross,eoxcross,dr,htr,corners,edges";
        let all = fingerprints(&Flags::from([("goal".to_owned(), released.to_owned())]));
        let different = BTreeSet::from_iter(all.values());
        assert_eq!(different.len(), 20);
        assert_eq!(xxh3_64(format!("{all:?}").as_bytes()), 7346789111842135035, "{all:#?}");
    }

    #[test]
    fn a_name_has_the_fingerprint_of_its_own_puzzles_goal() {
        let of = |puzzle: &str| {
            let flags = [("goal", "first-layer"), ("puzzle", puzzle)];
            fingerprints(&flags.map(|(a, b)| (a.to_owned(), b.to_owned())).into())["first-layer"]
                .clone()
        };
        assert_eq!(BTreeSet::from(["333", "222", "skewb"].map(of)).len(), 3);
    }
}
