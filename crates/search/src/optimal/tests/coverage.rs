//! Without tables: every canonical sequence of a depth falls into some pass.
//!
//! A depth has far too many sequences to try one by one. But whether a pass tries a sequence
//! depends only on its first `longest` moves and its last `longest`. So each possible end is
//! classified, as a start and as a finish, and then every pair of classes is checked.

use std::collections::{BTreeMap, BTreeSet};

use hashbrown::{HashMap, HashSet};
use tripole_core::{
    Branch, Cube, Depth, Face, Metric, Move, Path, Scrambler, Symmetry, simd::Simd,
};

use super::{differ_by_half_turns, is_half_turn};
use crate::{
    frontier::Frontier,
    optimal::{
        PassPlan,
        openings::AxisMoves,
        passes::{Pass, Passes},
    },
};

/// A set of a pass's [`Groups::classes`], one bit each.
type Classes = u64;

/// The roots that a pass really makes.
struct Groups<'a> {
    moves: &'a AxisMoves,
    depth: Depth,
    skips_from: Depth,
    /// By prefix: each group's head and class.
    by_prefix: HashMap<Vec<Branch>, Vec<(Branch, usize)>>,
    /// Groups are of one class if their openings cost the same and they have the same suffixes.
    /// This is that cost.
    classes: Vec<Depth>,
    by_suffix: HashMap<Vec<Branch>, Classes>,
}

impl<'a> Groups<'a> {
    fn of(passes: &Passes<'a>, pass: Pass, least_left: Depth) -> Groups<'a> {
        let Passes { moves, depth, .. } = *passes;
        let mut suffixes: BTreeMap<(Vec<Branch>, Depth), Vec<Vec<Branch>>> = BTreeMap::new();
        let (tasks, mut frontier) = (passes.tasks(pass), Frontier::default());
        for task in 0..tasks.count() {
            let (mut add_roots, mut more) =
                (tasks.roots(task, Cube::SOLVED, least_left, Simd::best()), true);
            while more {
                more = add_roots(&mut frontier);
                frontier.drain(1024, |chunk| {
                    for (opening, suffix) in chunk.nodes.iter().map(|root| root.path.parts()) {
                        let spent = depth - chunk.left - cost(moves, suffix);
                        suffixes
                            .entry((opening.to_vec(), spent))
                            .or_default()
                            .push(suffix.to_vec());
                    }
                    None::<()>
                });
            }
        }

        let (mut by_prefix, mut by_suffix) = (HashMap::<_, Vec<_>>::new(), HashMap::new());
        let mut classes = Vec::new();
        for ((mut opening, spent), suffixes) in suffixes {
            let class = (spent, suffixes);
            let index = classes.iter().position(|it| *it == class).unwrap_or_else(|| {
                for suffix in &class.1 {
                    *by_suffix.entry(suffix.clone()).or_default() |= 1 << classes.len();
                }
                classes.push(class);
                classes.len() - 1
            });
            let head = opening.pop().unwrap();
            by_prefix.entry(opening).or_default().push((head, index));
        }
        let classes = classes.into_iter().map(|(spent, _)| spent).collect();
        Groups { moves, depth, skips_from: tasks.skips_from(), by_prefix, classes, by_suffix }
    }

    /// The classes of the groups that have an opening with which `start` begins: the prefix, then
    /// a move of the head's family, then half turns up to the group's cost.
    fn containing(&self, start: &[Branch]) -> Classes {
        let mut classes = 0;
        for (at, &branch) in start.iter().enumerate() {
            let run = start[at + 1..].iter().take_while(|it| is_half_turn(it.turn())).count();
            for &(head, class) in self.by_prefix.get(&start[..at]).into_iter().flatten() {
                if differ_by_half_turns(head.turn(), branch.turn())
                    && cost(self.moves, &start[..=at + run]) >= self.classes[class]
                {
                    classes |= 1 << class;
                }
            }
        }
        classes
    }

    /// The classes of the groups whose backward search takes these moves, and then any others.
    fn reaching(&self, backward: &[Branch]) -> Classes {
        let mut classes = 0;
        for fixed in 0..=backward.len() {
            let rooted = self.by_suffix.get(&backward[..fixed]).copied().unwrap_or(0);
            for class in (0..self.classes.len()).filter(|class| rooted >> class & 1 == 1) {
                let left = |at| {
                    let spent = self.classes[class] + cost(self.moves, &backward[..at]);
                    self.depth.saturating_sub(spent)
                };
                let is_taken = |at: usize| {
                    let last = backward[..at].last();
                    let path = last.map_or(Path::default(), |&it| Path::default().then(it));
                    self.moves
                        .backward(left(at), self.skips_from)
                        .next(&path)
                        .contains(backward[at])
                };
                if (fixed..backward.len()).all(is_taken) && left(backward.len()) < self.skips_from {
                    classes |= 1 << class;
                }
            }
        }
        classes
    }
}

fn cost(moves: &AxisMoves, branches: &[Branch]) -> Depth {
    branches.iter().map(|branch| moves.metric.cost(branch.turn())).sum()
}

/// Checks that each sequence of `depth` moves, or an image of it under a symmetry of `cube`, is
/// tried by some pass. Yields the number of passes.
fn assert_covered(metric: Metric, cube: &Cube, depth: Depth, longest: Depth, reads: f64) -> usize {
    assert_covered_in(PassPlan { top: depth - 1 - longest, reads }, (metric, cube, depth), longest)
}

/// The same for any plan whose openings, and the leftovers as they are refined, cost up to
/// `longest`.
fn assert_covered_in(
    plan: PassPlan,
    (metric, cube, depth): (Metric, &Cube, Depth),
    longest: Depth,
) -> usize {
    let moves = &AxisMoves::new(metric);
    let passes = Passes::new(moves, cube, depth, plan).unwrap();
    let all = passes.all();
    let groups: Vec<_> =
        all.iter().map(|&pass| Groups::of(&passes, pass, depth - longest)).collect();

    // A pass on the inverse reads the same two ends, each in the other's role. An end is read
    // from the outside in, so a finish is the start of the sequence's inverse.
    let (mut starts, mut finishes) = (BTreeMap::new(), BTreeMap::new());
    let stabiliser: Vec<_> = Symmetry::all().filter(|it| it.cube(cube) == *cube).collect();
    let (mut images, mut seen) = (BTreeSet::new(), HashSet::new());
    for end in moves.turns.prefixes(longest) {
        let classify = |end: &[Branch], is_start: bool| -> Vec<Classes> {
            let roles = all.iter().zip(&groups).map(|(pass, it)| (pass.inverted != is_start, it));
            roles
                .map(|(opens, it)| if opens { it.containing(end) } else { it.reaching(end) })
                .collect()
        };
        starts.entry(classify(end.branches(), true)).or_insert(end);
        // A symmetry permutes the starts, so it is enough that one image of a finish meets them
        // all.
        if !seen.contains(end.branches()) {
            for symmetry in &stabiliser {
                let image: Vec<_> = end.moves().map(|it| Branch::of(symmetry.turn(it))).collect();
                images.insert(classify(&image, false));
                seen.extend((stabiliser.len() > 1).then_some(image));
            }
            finishes.entry(std::mem::take(&mut images)).or_insert(end);
        }
    }
    for (images, end) in &finishes {
        let misses = |finish: &Vec<Classes>| {
            starts.iter().find(|(start, _)| start.iter().zip(finish).all(|(a, b)| a & b == 0))
        };
        let missed: Option<Vec<_>> = images.iter().map(|it| Some(misses(it)?.1.alg())).collect();
        assert_eq!(missed, None, "{metric}, {plan:?}: these starts with {}", end.alg().inverse());
    }
    all.len()
}

/// Checks each metric, at a depth where a random cube has several solutions, with openings of up to
/// `longest` moves: htm, qtm, axial, stm and axial-qtm.
fn assert_all_covered(longest: [Depth; 5], reads: f64) {
    let cube = Scrambler::new(1).cube();
    for ((metric, depth), longest) in Metric::ALL.into_iter().zip([18, 22, 14, 16, 17]).zip(longest)
    {
        let passes = assert_covered(metric, &cube, depth, longest, reads);
        // Openings and leftovers, each with narrow heads and, where the metric has any, wide ones.
        let required = if AxisMoves::new(metric).openings.wide.is_empty() { 2 } else { 4 };
        assert_eq!(passes > required, reads > 0.0, "{metric} has {passes} passes");
    }
}

#[test]
fn every_canonical_sequence_falls_into_some_pass() {
    // With no optional pass and one part, and then in parts that fix from one move to three.
    for reads in [0.0, 1e5, 2e6] {
        assert_all_covered([2, 4, 2, 2, 2], reads);
    }
    assert_all_covered([3, 4, 2, 3, 3], 1e9);
    assert_all_covered([4, 5, 3, 3, 3], 1e5);
}

/// Openings stop short of the plan's room, and a search with more room refines the leftovers.
#[test]
fn leftovers_hold_every_sequence_however_far_they_are_refined() {
    let cube = Scrambler::new(1).cube();
    for (metric, longest) in Metric::ALL.into_iter().zip([4, 5, 3, 3, 3]) {
        for room in longest - 1..=longest {
            assert_covered_in(
                PassPlan { top: 20 - 1 - room, reads: 4e4 },
                (metric, &cube, 20),
                longest,
            );
        }
    }
    // Here the passes of single runs stop short too.
    assert_covered_in(PassPlan { top: 13, reads: 4e4 }, (Metric::Htm, &cube, 20), 4);
}

#[test]
#[ignore = "takes a minute"]
fn every_canonical_sequence_falls_into_some_pass_with_long_openings() {
    for reads in [0.0, 1e5, 1e9] {
        assert_all_covered([5, 6, 4, 4, 4], reads);
    }
}

#[test]
fn a_symmetric_cube_has_an_image_of_every_sequence_in_some_pass() {
    let (sixteen, all) = (*Move::turn(Face::U, 2).cube(), Cube::SOLVED);
    for (metric, depth, longest, cube) in [
        (Metric::Htm, 18, 3, all),
        (Metric::Htm, 18, 4, sixteen),
        // Here no suffix is fixed, since one could leave no room for an opening.
        (Metric::Qtm, 22, 5, sixteen),
        (Metric::Axial, 14, 3, all),
        (Metric::Stm, 16, 3, sixteen),
        (Metric::AxialQtm, 17, 3, sixteen),
    ] {
        assert_covered(metric, &cube, depth, longest, 1e5);
    }
}
