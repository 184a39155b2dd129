//! The search that one pruning table guides: every path of a given length that the pruning table does not rule out.

use tripole_core::{
    Cube, Depth, Path, Steps,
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
    scratch::{self, Rounds},
};

/// Nodes expanded together. With about 13 children each, their reads fill half of a first-level cache.
pub const CHUNK: usize = 24;

/// A place to start from: the cube `first * second`, reached by `path`.
#[derive(Clone, Copy)]
pub struct Root<'a> {
    /// The left factor.
    pub first: &'a Cube,
    /// The right factor.
    pub second: &'a Cube,
    /// The path so far.
    pub path: Path,
}

/// A pruning table and the steps that it was built from.
pub struct Iteration<'a, L> {
    /// The pruning table.
    pub pruning: &'a PruningTable<L>,
    /// The steps.
    pub steps: &'a Steps,
    /// The kernel to run on.
    pub simd: Simd,
    /// Nodes expanded together. Few, where a node that the pruning table admits is nearly sure to lead to
    /// the end, and any end will do.
    pub chunk: usize,
}

impl<L: Coordinate> Iteration<'_, L> {
    /// Walks `depth` moves on from roots `0..roots`, until `visit` yields something.
    ///
    /// `visit` sees every node that the pruning table admits, a few at a time, with the moves they have
    /// left. The pruning table may admit a node by chance, so it must check that a leaf is what it wants.
    /// The order of the nodes depends only on the arguments and the pruning table.
    pub fn run<'r, T>(
        &self,
        roots: (usize, impl Fn(usize) -> Root<'r>),
        depth: Depth,
        meter: &mut Meter<'_>,
        visit: impl FnMut(Depth, &[Node], &mut Meter<'_>) -> Result<Option<T>, Stop>,
    ) -> Result<Option<T>, Stop> {
        self.run_down_to(0, roots, depth, meter, visit)
    }

    /// As [`Iteration::run`], but nodes with `floor` moves left or fewer are only visited, not expanded.
    pub fn run_down_to<'r, T>(
        &self,
        floor: Depth,
        (roots, root): (usize, impl Fn(usize) -> Root<'r>),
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
    rounds: &'a mut Rounds,
    level: &'a mut Vec<Node>,
}

impl<'r, L: Coordinate, F: Fn(usize) -> Root<'r>> Routine for AddRoots<'_, L, F> {
    type Output = u64;

    #[inline(always)]
    fn run<K: Kernel>(self, k: K) -> u64 {
        let AddRoots { iteration, roots, root, depth, rounds, level } = self;
        let mut reads = 0;
        for start in (0..roots).step_by(Probes::CAPACITY) {
            let mut round = rounds.probes.round(k, iteration.pruning);
            for index in start..roots.min(start + Probes::CAPACITY) {
                let Root { first, second, .. } = root(index);
                round.ask(iteration.pruning.coord().labels(k, first), second, depth, index as u32);
            }
            for &index in round.finish(&mut rounds.kept[0], &mut reads) {
                let Root { first, second, path } = root(index as usize);
                level.push(Node { cube: first.compose(second, k), path });
            }
        }
        reads
    }
}

/// Adds a chunk's children that the pruning table admits to the levels below. Yields the number of reads.
struct Expand<'a, L> {
    iteration: &'a Iteration<'a, L>,
    chunk: Chunk<'a, Node>,
    rounds: &'a mut Rounds,
}

impl<L: Coordinate> Routine for Expand<'_, L> {
    type Output = u64;

    #[inline(always)]
    fn run<K: Kernel>(self, k: K) -> u64 {
        let Expand { iteration: &Iteration { pruning, steps, .. }, chunk, rounds } = self;
        let Chunk { left, nodes, below } = chunk;
        let mut round = rounds.probes.round(k, pruning);
        for (parent, node) in nodes.iter().enumerate() {
            let labels = pruning.coord().labels(k, &node.cube);
            for step in steps.next(&node.path) & steps.within(left) {
                round.ask(labels, steps.cube(step), left - steps.cost(step), tag(parent, step));
            }
        }
        let mut reads = 0;
        for &child in round.finish(&mut rounds.kept[0], &mut reads) {
            let (parent, step) = untag(child);
            nodes[parent].add_child(k, (steps, step), left, below);
        }
        reads
    }
}
