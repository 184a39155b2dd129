//! What a job's named goals meant when it was started, so that a corrected one is never mixed with it.

use std::collections::BTreeMap;

use tripole_core::NamedGoal;
use xxhash_rust::xxh3::xxh3_64;

use super::Flags;

/// A fingerprint of each named goal in `flags`. Goals that are given as stickers say what they mean.
pub fn fingerprints(flags: &Flags) -> BTreeMap<String, String> {
    let lists = ["goal", "steps"].into_iter().filter_map(|flag| flags.get(flag));
    let named = lists.flat_map(|list| list.split([',', '+'])).filter_map(NamedGoal::find);
    let fingerprint = |goal: NamedGoal| format!("{:016x}", xxh3_64(&goal.goal().to_bytes()));
    named.map(|goal| (goal.name.to_owned(), fingerprint(goal))).collect()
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
        let different = std::collections::BTreeSet::from_iter(all.values());
        assert_eq!(different.len(), 20);
        assert_eq!(xxh3_64(format!("{all:?}").as_bytes()), 7346789111842135035, "{all:#?}");
    }
}
