//! One iteration of IDA* on one pruning table: every path of a given length that it does not prune.

use tripole_core::{
    Branches, Cube, Depth, Path,
    simd::{Kernel, Routine, Simd},
};
use tripole_tables::{
    coordinate::Coordinate,
    pruning::{Probes, PruningTable},
};

use crate::{
    Meter, Stop,
    frontier::Chunk,
    node::{Node, tag, untag},
    scratch::{self, RoundBuffers},
};

/// Nodes expanded together. With about 13 children each, their reads fill half of a first-level
/// cache.
pub const CHUNK: usize = 24;

/// A place to start from: the cube `first * second`, reached by `path`.
#[derive(Clone, Copy)]
pub struct SearchRoot<'a> {
    /// The left factor.
    pub first: &'a Cube,
    /// The right factor.
    pub second: &'a Cube,
    /// The path so far.
    pub path: Path,
}

/// A pruning table and the branches that it was built from.
pub struct Iteration<'a, L> {
    /// The pruning table.
    pub pruning: &'a PruningTable<L>,
    /// The branches.
    pub branches: &'a Branches,
    /// The kernel to run on.
    pub simd: Simd,
    /// Nodes expanded together. Few, where a node that the table admits is nearly sure to lead to a
    /// solution, and any solution will do.
    pub chunk: usize,
}

impl<L: Coordinate> Iteration<'_, L> {
    /// Searches `depth` moves on from roots `0..roots`, until `visit` yields something.
    ///
    /// `visit` sees every node that the table admits, a few at a time, with the moves they have
    /// left. The table may admit a node by chance, so `visit` must check that a leaf is what it
    /// wants. The order of the nodes depends only on the arguments and the table.
    pub fn run<'r, T>(
        &self,
        roots: (usize, impl Fn(usize) -> SearchRoot<'r>),
        depth: Depth,
        meter: &mut Meter<'_>,
        visit: impl FnMut(Depth, &[Node], &mut Meter<'_>) -> Result<Option<T>, Stop>,
    ) -> Result<Option<T>, Stop> {
        self.run_down_to(0, roots, depth, meter, visit)
    }

    /// As [`Iteration::run`], but nodes with `floor` moves left or fewer are only visited, not
    /// expanded.
    pub fn run_down_to<'r, T>(
        &self,
        floor: Depth,
        (roots, root): (usize, impl Fn(usize) -> SearchRoot<'r>),
        depth: Depth,
        meter: &mut Meter<'_>,
        mut visit: impl FnMut(Depth, &[Node], &mut Meter<'_>) -> Result<Option<T>, Stop>,
    ) -> Result<Option<T>, Stop> {
        scratch::with(|scratch| {
            let rounds = &mut scratch.rounds;
            let level = scratch.one_sided.level(depth);
            let mut reads =
                self.simd.run(AddRoots { iteration: self, roots, root, depth, rounds, level });
            let ended = scratch.one_sided.drain(self.chunk, |chunk| {
                let seen = meter.charge(reads).and_then(|()| visit(chunk.left, chunk.nodes, meter));
                reads = 0;
                if chunk.left > floor && matches!(seen, Ok(None)) {
                    reads = self.simd.run(Expand { iteration: self, chunk, rounds });
                }
                seen.transpose()
            });
            ended.map_or_else(|| meter.charge(reads).map(|()| None), |ended| ended.map(Some))
        })
    }
}

/// Adds the roots that the pruning table admits to `level`. Yields the number of reads.
struct AddRoots<'a, L, F> {
    iteration: &'a Iteration<'a, L>,
    roots: usize,
    root: F,
    depth: Depth,
    rounds: &'a mut RoundBuffers,
    level: &'a mut Vec<Node>,
}

impl<'r, L: Coordinate, F: Fn(usize) -> SearchRoot<'r>> Routine for AddRoots<'_, L, F> {
    type Output = u64;

    #[inline(always)]
    fn run<K: Kernel>(self, k: K) -> u64 {
        let AddRoots { iteration, roots, root, depth, rounds, level } = self;
        let mut reads = 0;
        for start in (0..roots).step_by(Probes::CAPACITY) {
            let mut round = rounds.probes.round(k, iteration.pruning);
            for index in start..roots.min(start + Probes::CAPACITY) {
                let SearchRoot { first, second, .. } = root(index);
                round.ask(iteration.pruning.coord().labels(k, first), second, depth, index as u32);
            }
            for &index in round.finish(&mut rounds.kept[0], &mut reads) {
                let SearchRoot { first, second, path } = root(index as usize);
                level.push(Node { cube: first.compose(second, k), path });
            }
        }
        reads
    }
}

/// Adds a chunk's children that the table admits to the levels below. Yields the number of reads.
struct Expand<'a, L> {
    iteration: &'a Iteration<'a, L>,
    chunk: Chunk<'a, Node>,
    rounds: &'a mut RoundBuffers,
}

impl<L: Coordinate> Routine for Expand<'_, L> {
    type Output = u64;

    #[inline(always)]
    fn run<K: Kernel>(self, k: K) -> u64 {
        let Expand { iteration: &Iteration { pruning, branches, .. }, chunk, rounds } = self;
        let Chunk { left, nodes, below } = chunk;
        let mut round = rounds.probes.round(k, pruning);
        for (parent, node) in nodes.iter().enumerate() {
            let labels = pruning.coord().labels(k, &node.cube);
            for branch in branches.next(&node.path) & branches.within(left) {
                round.ask(
                    labels,
                    branches.cube(branch),
                    left - branches.cost(branch),
                    tag(parent, branch),
                );
            }
        }
        let mut reads = 0;
        for &child in round.finish(&mut rounds.kept[0], &mut reads) {
            let (parent, branch) = untag(child);
            nodes[parent].add_child(k, (branches, branch), left, below);
        }
        reads
    }
}

#[cfg(test)]
mod tests {
    use std::sync::{Arc, atomic::AtomicBool};

    use tripole_core::{Metric, Scrambler, piece::PieceKind};
    use tripole_tables::{
        Recipe, Silent,
        coordinate::MaskedCoordinate,
        pruning::{LayerRule, PruningRecipe},
    };

    use super::*;
    use crate::Effort;

    #[test]
    fn an_iteration_visits_every_path_to_the_goal_from_every_root() {
        const DEPTH: Depth = 5;
        // The goal is the orientation of the edges, so that many paths reach it.
        let coord = Arc::new(MaskedCoordinate::new(|piece| {
            (piece.kind.pieces().next().unwrap(), piece.kind == PieceKind::Edge)
        }));
        let is_goal = |cube: &Cube| PieceKind::Edge.pieces().all(|place| cube.at(place).1 == 0);
        let (branches, simd, mut random) =
            (&Branches::of(Metric::Qtm), Simd::best(), Scrambler::new(1));
        let recipe = PruningRecipe {
            name: String::new(),
            bytes: 1024,
            coord: coord.clone(),
            goals: vec![Cube::SOLVED],
            branches: branches.clone(),
            rule: LayerRule::Cumulative,
            highest: DEPTH - 1,
        };
        let pruning = &PruningTable::new(coord, recipe.build(simd, &Silent).unwrap());

        let mut cubes =
            [3, 5, 5, 5, 5, 5, 5, 0].map(|it| Cube::SOLVED.after(random.moves(Metric::Qtm, it)));
        PieceKind::Edge.pieces().for_each(|edge| cubes[7].put(edge, edge, 1));
        let paths =
            branches.prefixes(DEPTH).into_iter().filter(|path| branches.length(path) == DEPTH);
        let paths: Vec<_> = paths.collect();
        let solutions = cubes.map(|cube| {
            paths
                .iter()
                .filter(|path| is_goal(&(cube * branches.cube_of(path))))
                .collect::<Vec<_>>()
        });
        // There are more roots than one round of probes holds. Most have every edge flipped, which
        // is too far from the goal to cost anything.
        let which = |root: usize| (root % 2048).min(7);
        let roots = Probes::CAPACITY + 3;
        let mut expected = Vec::new();
        for root in 0..roots {
            expected.extend(solutions[which(root)].iter().map(|path| (root as u16, path.alg())));
        }

        let root = |index: usize| SearchRoot {
            first: &Cube::SOLVED,
            second: &cubes[which(index)],
            path: Path::from_root(index as u16),
        };
        let (never, mut found) = (AtomicBool::new(false), Vec::new());
        let (effort, iteration) =
            (Effort::new(&never, None), Iteration { pruning, branches, simd, chunk: CHUNK });
        let ended = iteration.run((roots, root), DEPTH, &mut effort.meter(), |left, nodes, _| {
            let leaves = nodes.iter().filter(|node| left == 0 && is_goal(&node.cube));
            found.extend(leaves.map(|leaf| (leaf.path.root, leaf.path.alg())));
            Ok(None::<()>)
        });
        found.sort();
        expected.sort();
        assert!(ended == Ok(None) && found.len() > 100 && found == expected);

        let first_leaf = |left, _: &[Node], _: &mut Meter<'_>| Ok((left == 0).then_some("leaf"));
        assert_eq!(
            iteration.run((5, root), DEPTH, &mut effort.meter(), first_leaf),
            Ok(Some("leaf"))
        );
    }
}
