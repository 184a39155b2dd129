//! From first phases to whole solutions.
//!
//! A first phase that ends with `R` could as well end with `R'`, or in axial with `R L2`, and a
//! premove that begins with `R` could begin with those. Such spellings leave domino cubes that are
//! a move or two apart. So if one of them is far enough out of reach, all are, and one read turns
//! them all down.

use tripole_core::{
    Alg, Branch, BranchSet, Branches, Cube, Depth, Metric, Path,
    simd::{Kernel, Routine, Simd},
};
use tripole_tables::{
    catalog::is_domino,
    coordinate::{Coordinate, SymCoordinate},
    pruning::PruningTable,
};

use super::premoves::{PremoveClass, Spelling};
use crate::{
    Meter, Stop,
    ida::{Iteration, SearchRoot},
    node::Node,
    scratch::{self, RoundBuffers},
};

/// Second phases followed together. One that the pruning table admits nearly always ends solved.
const CHUNK: usize = 2;

/// The second phase's table and branches.
pub(super) struct SecondPhase {
    pruning: PruningTable<SymCoordinate>,
    branches: Branches,
    metric: Metric,
    /// By a first phase's last branch. One that stays in the group has none, since such a first
    /// phase is a shorter one with its second phase begun.
    endings: [Endings; 64],
    /// The branches that a first phase need end with, since each stands for all its spellings.
    pub last_branches: BranchSet,
    simd: Simd,
}

/// The branches that end a first phase wherever one of them does, at the same cost.
#[derive(Default)]
struct Endings {
    /// Each, with the domino cube that turns the first of them into it.
    branches: Vec<(Branch, Cube)>,
    /// The most moves that those cubes take.
    radius: Depth,
}

/// A first phase in one spelling, and a spelling of its premove.
struct SecondPhaseRoot<'a> {
    first_phase: &'a Node,
    last: Option<Branch>,
    /// The first phase's cube, had it ended with `last`.
    cube: Cube,
    premove: &'a Spelling,
}

impl SecondPhase {
    /// The second phase, after first phases of `first_branches`.
    pub fn new(
        (pruning, branches): (PruningTable<SymCoordinate>, Branches),
        first_branches: &Branches,
        metric: Metric,
        simd: Simd,
    ) -> SecondPhase {
        let mut endings: [Endings; 64] = std::array::from_fn(|_| Endings::default());
        let mut left: BranchSet = first_branches.all().filter(|it| !is_domino(it.turn())).collect();
        while let Some(first) = left.next() {
            let Endings { branches, radius } = &mut endings[first.index()];
            branches.push((first, Cube::SOLVED));
            for other in left & BranchSet::on(first.axis()) {
                let between = first.turn().inverse().merged(other.turn()).filter(|&turn| {
                    is_domino(turn) && first_branches.cost(other) == first_branches.cost(first)
                });
                if let Some(turn) = between {
                    branches.push((other, *turn.cube()));
                    *radius = metric.cost(turn).max(*radius);
                    left = left & !BranchSet::from_iter([other]);
                }
            }
        }
        let last_branches =
            first_branches.all().filter(|it| !endings[it.index()].branches.is_empty()).collect();
        SecondPhase { pruning, branches, metric, endings, last_branches, simd }
    }

    /// Shows `visit` these first phases, each with a second of at most `room` moves and a premove,
    /// until it yields something.
    pub fn finish<'a, T>(
        &self,
        first_phases: &'a [Node],
        premove_of: impl Fn(&Node) -> &'a PremoveClass,
        room: Depth,
        meter: &mut Meter<'_>,
        mut visit: impl FnMut(&Node, Alg, &mut Meter<'_>) -> Option<T>,
    ) -> Result<Option<T>, Stop> {
        let (SecondPhase { pruning, branches, simd, .. }, depth) = (self, self.depth(room));
        let (starts, reads) = scratch::with(|scratch| {
            let rounds = &mut scratch.rounds;
            simd.run(ScreenSpellings {
                second_phase: self,
                first_phases,
                premove_of,
                depth,
                rounds,
            })
        });
        meter.charge(reads)?;
        let root = |index: usize| {
            let SecondPhaseRoot { cube, premove, .. } = &starts[index];
            SearchRoot { first: &premove.shift, second: cube, path: Path::from_root(index as u16) }
        };
        let iteration = Iteration { pruning, branches, simd: *simd, chunk: CHUNK };
        iteration.run((starts.len(), root), depth, meter, |_, nodes, meter| {
            let mut solved = nodes.iter().filter(|node| node.cube.is_solved());
            Ok(solved.find_map(|Node { path: second, .. }| {
                let SecondPhaseRoot { first_phase, last, premove, .. } =
                    starts[usize::from(second.root)];
                let mut first = first_phase.path.moves();
                first.next_back();
                let first = first.chain(last.map(Branch::turn));
                let moves = first.chain(second.moves()).chain(premove.path.moves());
                visit(first_phase, moves.collect(), meter)
            }))
        })
    }

    /// The length to search a second phase to. Far beyond the table's top layer, one second phase
    /// takes longer than trying many other first phases, so less than `room` is searched.
    fn depth(&self, room: Depth) -> Depth {
        let excess = room.saturating_sub(self.pruning.top() + 2);
        room - excess.next_multiple_of(self.metric.stride())
    }
}

/// Yields the spellings of some first phases that might be within `depth`, and the number of reads.
struct ScreenSpellings<'a, 's, F> {
    second_phase: &'s SecondPhase,
    first_phases: &'a [Node],
    premove_of: F,
    depth: Depth,
    rounds: &'s mut RoundBuffers,
}

impl<'a, F: Fn(&Node) -> &'a PremoveClass> Routine for ScreenSpellings<'a, '_, F> {
    type Output = (Vec<SecondPhaseRoot<'a>>, u64);

    #[inline(always)]
    fn run<K: Kernel>(self, k: K) -> Self::Output {
        /// In a tag, in place of a premove's spelling: all of them.
        const ALL: usize = 0xff;
        let ScreenSpellings { second_phase, first_phases, premove_of, depth, rounds } = self;
        let SecondPhase { pruning, endings, .. } = second_phase;
        let endings_of =
            |node: &Node| node.path.branches().last().map(|last| &endings[last.index()]);
        let mut round = rounds.probes.round(k, pruning);
        for (index, node) in first_phases.iter().enumerate() {
            if !node.cube.is_domino() {
                continue;
            }
            let (premove, tag) = (premove_of(node), |spelling| (index << 8 | spelling) as u32);
            let reach = depth + endings_of(node).map_or(0, |it| it.radius);
            if let Some(radius) = premove.radius.filter(|it| reach + it <= pruning.top()) {
                let labels = pruning.coord().labels(k, &Cube::SOLVED);
                round.ask(labels, &node.cube, reach + radius, tag(ALL));
                continue;
            }
            for (spelling, Spelling { shift, .. }) in premove.spellings.iter().enumerate() {
                round.ask(pruning.coord().labels(k, shift), &node.cube, reach, tag(spelling));
            }
        }
        let (mut starts, mut reads) = (Vec::new(), 0);
        for &tag in round.finish(&mut rounds.kept[0], &mut reads) {
            let first_phase = &first_phases[tag as usize >> 8];
            let spellings = &premove_of(first_phase).spellings;
            let spellings = match tag as usize & ALL {
                ALL => spellings,
                one => &spellings[one..=one],
            };
            for premove in spellings {
                let Some(endings) = endings_of(first_phase) else {
                    starts.push(SecondPhaseRoot {
                        first_phase,
                        last: None,
                        cube: first_phase.cube,
                        premove,
                    });
                    continue;
                };
                for (branch, between) in &endings.branches {
                    let cube = first_phase.cube.compose(between, k);
                    starts.push(SecondPhaseRoot {
                        first_phase,
                        last: Some(*branch),
                        cube,
                        premove,
                    });
                }
            }
        }
        (starts, reads)
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::AtomicBool;

    use tripole_core::Scrambler;
    use tripole_tables::{
        Silent, Store,
        catalog::{Faces, FastTier},
    };

    use super::{super::premoves, *};
    use crate::Effort;

    /// Each spelling in turn is made the one with a short second phase.
    #[test]
    fn one_read_turns_down_all_spellings_and_loses_none_that_has_a_second_phase() {
        let (simd, never) = (Simd::best(), AtomicBool::new(false));
        let (store, mut random) = (Store::new(None, 2, simd), Scrambler::new(1));
        for metric in Metric::ALL {
            let [first, _, second] = FastTier::Small.specs(metric, Faces::Six);
            let (first, second) =
                (first.branches(), (second.load(&store, &Silent).unwrap(), second.branches()));
            let phase = SecondPhase::new(second, &first, metric, simd);
            let spelled = phase.last_branches.flat_map(|it| &phase.endings[it.index()].branches);
            assert!(
                spelled.map(|it| it.0).collect::<BranchSet>()
                    == first.all().filter(|it| !is_domino(it.turn())).collect()
            );

            let (classes, top) = (premoves::of_length(&first, metric, 2), phase.pruning.top());
            let mut walk = |depth: Depth| {
                let mut path = Path::default();
                while phase.branches.length(&path) + phase.branches.max_cost() <= depth {
                    let next = Vec::from_iter(phase.branches.next(&path));
                    path.push(next[random.below(next.len())]);
                }
                (phase.branches.cube_of(&path), phase.branches.length(&path))
            };
            let finish = |node: Node, class, room| {
                let effort = Effort::new(&never, None);
                let found = phase.finish(
                    &[node],
                    |_| class,
                    room,
                    &mut effort.meter(),
                    |_, alg, _| Some(alg),
                );
                (found.unwrap(), effort.nodes())
            };
            for (class, last) in classes
                .iter()
                .step_by(3)
                .zip(Vec::from_iter(phase.last_branches).into_iter().cycle())
            {
                let (path, endings) = (Path::default().then(last), &phase.endings[last.index()]);
                for (premove, (_, between)) in class
                    .spellings
                    .iter()
                    .flat_map(|it| endings.branches.iter().map(move |end| (it, end)))
                {
                    for depth in top - 5..=top {
                        let (near, room) = walk(depth);
                        let cube = premove.shift.inverse() * near * between.inverse();
                        let solution = finish(Node { cube, path }, class, room).0.unwrap();
                        let scrambled = class.cube.inverse() * cube * *first.inverse(last);
                        assert!(scrambled.after(solution.moves()).is_solved(), "{metric}");
                    }
                }
            }
            let class = classes.iter().find(|it| it.radius > Some(0)).unwrap();
            let path = Path::default().then({ phase.last_branches }.next().unwrap());
            let cube = (0..4).fold(Cube::SOLVED, |cube, _| cube * walk(top).0);
            assert_eq!(finish(Node { cube, path }, class, 2), (None, 1), "{metric}");
        }
    }
}
