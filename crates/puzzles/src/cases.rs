//! The cases of an algorithm set, derived from two goals: what is solved before, and what after.
//!
//! The second goal cannot tell some positions of the first apart, which leaves a number of equally likely
//! patterns. A case is a class of those under the free turn, before the algorithm and after it.

use std::sync::Arc;

use hashbrown::HashMap;
use serde_json::{Map, json};
use tripole_core::{ColdSort, Metric};
use tripole_registry::{CaseGroup, CaseSet, GRAY};

use crate::{
    Goal, Pattern, Position, Puzzle, Rules, Space,
    goal::{Mask, Wanted},
    pattern::Piece,
    position::Known,
    puzzle::quoted,
    reach::Reachability,
    transformation::Transformation,
};

/// The most arrangements that a set may have, counting those that no moves reach.
const MAX_ARRANGEMENTS: usize = 500_000;

/// One case of a set.
#[derive(Clone, Debug, PartialEq)]
pub struct Case {
    /// Its name, which is the same in every release.
    pub id: String,
    /// The cases that are learnt together with it.
    pub group: String,
    /// How often it comes up, where the solved case comes up too.
    pub probability: f64,
    /// Its stickers, gray where the set does not care; or for a definition, its pattern in JSON.
    pub position: String,
}

/// A line of a list, which `solve` reads back with its group and probability.
impl std::fmt::Display for Case {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let Case { id, group, probability, position } = self;
        write!(f, "{id}: {position} // group={group}; probability={probability}")
    }
}

/// The cases of the set that the registry has under this `name`.
pub fn named(puzzle: &Arc<Puzzle>, name: &str) -> Result<Vec<Case>, String> {
    let entry =
        puzzle.entry().ok_or("a definition has no named sets; give the goal to start from")?;
    let set = entry.sets().find(|set| set.name.eq_ignore_ascii_case(name)).ok_or_else(|| {
        let names = Vec::from_iter(entry.sets().map(|set| set.name)).join(", ");
        format!("the {} has no set {}; it has {names}", entry.title, quoted(name))
    })?;
    between(puzzle, set.from, set.goal)
}

/// The cases that meet the goal `from`, for algorithms that reach `goal`. Either may be `solved`. Where
/// they are the cases of a named set, they have its ids.
pub fn between(puzzle: &Arc<Puzzle>, from: &str, goal: &str) -> Result<Vec<Case>, String> {
    let parse = |text: &str| match text.eq_ignore_ascii_case("solved") {
        true => Ok(Goal::solved(puzzle)),
        false => Goal::parse(puzzle, text),
    };
    let (from, goal) = (parse(from)?, parse(goal)?);
    let is_it = |set: &CaseSet| {
        [(set.from, &from), (set.goal, &goal)]
            .iter()
            .all(|(text, it)| parse(text).is_ok_and(|own| own.name == it.name))
    };
    let set = puzzle.entry().and_then(|entry| entry.sets().find(is_it));
    let (mask, _) = goal.wanted.masked(puzzle, None)?;
    let classes = classes(puzzle, &from.wanted, &goal.wanted)?;
    let (groups, solved) =
        (set.as_ref().map_or(&[][..], |set| &set.groups), mask.apply(puzzle, &puzzle.home));
    // Each case is drawn in the way that ranks first: by its group, or else by how little is unsolved.
    let rank = |pieces: &Pattern| {
        let (position, seen) =
            (describe(puzzle, &goal.wanted, &mask, pieces), mask.apply(puzzle, pieces));
        let group = groups.iter().position(|group| shows(&position, group)).unwrap_or(groups.len());
        (group, seen.0.iter().zip(&solved.0).filter(|(a, b)| a != b).count(), position)
    };
    let drawn = classes
        .iter()
        .filter_map(|(all, probability)| Some((all.iter().map(rank).min()?, *probability)));
    let mut drawn = Vec::from_iter(drawn);
    drawn.cold_sort_by_key(|it| it.0.clone());
    let mut counts = vec![0; groups.len() + 1];
    let case = |((group, unsolved, position), probability): ((usize, usize, String), f64)| {
        counts[group] += 1;
        let (id, group) = match set.as_ref().zip(groups.get(group)) {
            Some((set, it)) => (
                format!("{} {}-{}", set.name.to_uppercase(), it.id, counts[group]),
                it.title.to_owned(),
            ),
            None => {
                let places = if unsolved == 1 { "place" } else { "places" };
                (format!("case {}", counts[group]), format!("{unsolved} {places} to solve"))
            }
        };
        Case { id, group, probability, position }
    };
    Ok(drawn.into_iter().map(case).collect())
}

fn shows(stickers: &str, group: &CaseGroup) -> bool {
    group
        .stickers
        .bytes()
        .zip(stickers.bytes())
        .all(|(wanted, shown)| wanted == GRAY || wanted == shown)
}

/// Each case but the solved one: some pieces for each of its patterns, and its probability.
fn classes(
    puzzle: &Arc<Puzzle>,
    from: &Wanted,
    goal: &Wanted,
) -> Result<Vec<(Vec<Pattern>, f64)>, String> {
    let (mask, ends) = goal.masked(puzzle, None)?;
    let starts = starts(puzzle, from, goal)?;
    let mut unsorted: HashMap<Pattern, (&Pattern, f64)> = HashMap::new();
    for pieces in &starts {
        unsorted.entry(mask.apply(puzzle, pieces)).or_insert((pieces, 0.0)).1 += 1.0;
    }
    let mut before = vec![puzzle.moves[0].effect.identity()];
    if let Ok(rules) = Rules::new(puzzle, None, Metric::Htm, true) {
        before.extend(rules.free[0].branches.iter().map(|branch| branch.effect.clone()));
    }
    // A turn after the algorithm renames the case's pieces. That takes equal patterns to equal patterns
    // only if the goal treats the pieces that it turns alike.
    let standard =
        |pattern: &Pattern| Mask::renaming(puzzle, pattern).map(|it| it.apply(puzzle, pattern));
    let keeps_mask = |turn: &&Transformation| standard(&mask.0.after(turn)) == standard(&mask.0);
    let after =
        Vec::from_iter(before.iter().filter(keeps_mask).map(|turn| Mask(puzzle.home.after(turn))));
    let mut take = |pieces: &Pattern| {
        let renamed = after.iter().map(|turn| turn.apply(puzzle, pieces));
        let turned = renamed.flat_map(|pieces| before.iter().map(move |turn| pieces.after(turn)));
        let found =
            Vec::from_iter(turned.filter_map(|it| unsorted.remove_entry(&mask.apply(puzzle, &it))));
        let probability =
            found.iter().map(|(_, (_, count))| count).sum::<f64>() / starts.len() as f64;
        let is_solved = found.iter().any(|(seen, _)| ends.contains(seen));
        let all = Vec::from_iter(found.into_iter().map(|(_, (pieces, _))| pieces.clone()));
        (!is_solved && !all.is_empty()).then_some((all, probability))
    };
    Ok(starts.iter().filter_map(&mut take).collect())
}

/// Some pieces for each pattern that the two goals together can see in a real position that meets `from`.
fn starts(puzzle: &Arc<Puzzle>, from: &Wanted, goal: &Wanted) -> Result<Vec<Pattern>, String> {
    let (meets_from, meets_goal) = (from.allows(puzzle, None), goal.allows(puzzle, None));
    let mask = Mask::of(puzzle, &[&meets_from, &meets_goal]);
    let patterns = mask.arrangements(puzzle, &meets_from, MAX_ARRANGEMENTS)?;
    let patterns = patterns
        .ok_or("there are too many cases; start from more of the puzzle, or solve less of it")?;
    // A position is real if moves and, on a built-in puzzle, rotations can solve it. Tips stay solved.
    let rules =
        Rules::new(puzzle, puzzle.data().map(|data| data.mixing_moves), Metric::Htm, false)?;
    let rotations =
        (0..puzzle.moves.len()).filter(|&it| puzzle.entry().is_some() && puzzle.is_rotation(it));
    let moves = rules
        .moves
        .families
        .iter()
        .map(|family| &rules.moves.branches[family.branches.start].effect);
    let generators =
        Vec::from_iter(moves.chain(rotations.map(|it| &puzzle.moves[it].effect)).cloned());
    let branches = generators.iter().flat_map(|it| [(it.clone(), 1), (it.inverse(), 1)]);
    let space = Space::of_branches(branches, vec![mask.0.clone()]);
    let reach = Reachability::new(&space, &generators);
    while reach.advance(u64::MAX) {}
    let is_real = |pattern: &&Pattern| {
        space.layout.state(pattern).is_some() && reach.may_reach(&space, pattern)
    };
    Ok(patterns.iter().filter(is_real).map(|pattern| mask.pieces_under(puzzle, pattern)).collect())
}

/// `pieces` as `solve` reads them, with no more than `goal`, whose mask this is, needs to see.
fn describe(puzzle: &Puzzle, goal: &Wanted, mask: &Mask, pieces: &Pattern) -> String {
    if let (Wanted::Stickers(wanted), Some(stickers)) = (goal, puzzle.stickers()) {
        let is_paint =
            wanted.iter().zip(&*stickers.solved).all(|(it, home)| it == home || *it == GRAY);
        let known = if is_paint { Known::Painted(wanted[..].into()) } else { Known::Whole };
        return puzzle.facelets(&Position { pieces: pieces.clone(), known }).unwrap_or_default();
    }
    let seen = mask.apply(puzzle, pieces);
    let orbits = puzzle.orbits.iter().map(|orbit| {
        let list =
            |of: fn(&Piece) -> u8| Vec::from_iter(seen.0[orbit.places.clone()].iter().map(of));
        let mut entry =
            json!({"pieces": list(|it| it.class.label), "orientation": list(|it| it.twist)});
        let moduli = list(|it| it.class.modulus);
        if moduli.iter().any(|&modulus| modulus != orbit.sides) {
            entry["orientationMod"] = json!(moduli);
        }
        (orbit.name.clone(), entry)
    });
    json!(Map::from_iter(orbits)).to_string()
}
