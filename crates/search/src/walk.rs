//! The search that one sieve guides: every path of a given length that the sieve does not rule out.

use tripole_core::{
    Cube, Depth, Path, Step, Steps,
    simd::{Job, Kernel, Simd},
};
use tripole_tables::{
    lens::Lens,
    sieve::{Probes, Sieve},
};

use crate::{
    Meter, Stop,
    frontier::Chunk,
    scratch::{self, Rounds},
};

/// Nodes expanded together. With about 13 children each, their reads fill half of a first-level cache.
pub const CHUNK: usize = 24;

/// A cube that a walk has reached, and how.
#[derive(Clone, Copy, Debug)]
pub struct Node {
    /// The root's cube after the path.
    pub cube: Cube,
    /// The steps from the root.
    pub path: Path,
}

impl Node {
    /// Adds its child by `step` to the level `below` it, given that it has `left` moves left.
    #[inline(always)]
    pub(crate) fn add_child<K: Kernel>(
        &self,
        k: K,
        (steps, step): (&Steps, Step),
        left: Depth,
        below: &mut [Vec<Node>],
    ) {
        let level = &mut below[usize::from(left - steps.cost(step))];
        level.extend_from_slice(std::slice::from_ref(self));
        if let Some(child) = level.last_mut() {
            child.cube = self.cube.compose(steps.cube(step), k);
            child.path.push_after(&self.path, step);
        }
    }
}

impl AsRef<Cube> for Node {
    #[inline(always)]
    fn as_ref(&self) -> &Cube {
        &self.cube
    }
}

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

/// A sieve and the steps that it was built from.
pub struct Walk<'a, L> {
    /// The sieve.
    pub sieve: &'a Sieve<L>,
    /// The steps.
    pub steps: &'a Steps,
    /// The kernel to run on.
    pub simd: Simd,
    /// Nodes expanded together. Few, where a node that the sieve admits is nearly sure to lead to
    /// the end, and any end will do.
    pub chunk: usize,
}

impl<L: Lens> Walk<'_, L> {
    /// Walks `depth` moves on from roots `0..roots`, until `visit` yields something.
    ///
    /// `visit` sees every node that the sieve admits, a few at a time, with the moves they have
    /// left. The sieve may admit a node by chance, so it must check that a leaf is what it wants.
    /// The order of the nodes depends only on the arguments and the sieve.
    pub fn run<'r, T>(
        &self,
        roots: (usize, impl Fn(usize) -> Root<'r>),
        depth: Depth,
        meter: &mut Meter<'_>,
        visit: impl FnMut(Depth, &[Node], &mut Meter<'_>) -> Result<Option<T>, Stop>,
    ) -> Result<Option<T>, Stop> {
        self.run_down_to(0, roots, depth, meter, visit)
    }

    /// As [`Walk::run`], but nodes with `floor` moves left or fewer are only visited, not expanded.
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
            let mut reads = self.simd.run(Plant { walk: self, roots, root, depth, rounds, level });
            let ended = scratch.one_sided.drain(self.chunk, |chunk| {
                let seen = meter.charge(reads).and_then(|()| visit(chunk.left, chunk.nodes, meter));
                reads = 0;
                if chunk.left > floor && matches!(seen, Ok(None)) {
                    reads = self.simd.run(Expand { walk: self, chunk, rounds });
                }
                seen.transpose()
            });
            ended.map_or_else(|| meter.charge(reads).map(|()| None), |ended| ended.map(Some))
        })
    }
}

/// Adds the roots that the sieve admits to `level`. Yields the number of reads.
struct Plant<'a, L, F> {
    walk: &'a Walk<'a, L>,
    roots: usize,
    root: F,
    depth: Depth,
    rounds: &'a mut Rounds,
    level: &'a mut Vec<Node>,
}

impl<'r, L: Lens, F: Fn(usize) -> Root<'r>> Job for Plant<'_, L, F> {
    type Output = u64;

    #[inline(always)]
    fn run<K: Kernel>(self, k: K) -> u64 {
        let Plant { walk, roots, root, depth, rounds, level } = self;
        let mut reads = 0;
        for start in (0..roots).step_by(Probes::CAPACITY) {
            let mut round = rounds.probes.round(k, walk.sieve);
            for index in start..roots.min(start + Probes::CAPACITY) {
                let Root { first, second, .. } = root(index);
                round.ask(walk.sieve.lens().labels(k, first), second, depth, index as u32);
            }
            for &index in round.finish(&mut rounds.kept[0], &mut reads) {
                let Root { first, second, path } = root(index as usize);
                level.push(Node { cube: first.compose(second, k), path });
            }
        }
        reads
    }
}

/// Adds a chunk's children that the sieve admits to the levels below. Yields the number of reads.
struct Expand<'a, L> {
    walk: &'a Walk<'a, L>,
    chunk: Chunk<'a, Node>,
    rounds: &'a mut Rounds,
}

impl<L: Lens> Job for Expand<'_, L> {
    type Output = u64;

    #[inline(always)]
    fn run<K: Kernel>(self, k: K) -> u64 {
        let Expand { walk: &Walk { sieve, steps, .. }, chunk, rounds } = self;
        let Chunk { left, nodes, below } = chunk;
        let mut round = rounds.probes.round(k, sieve);
        for (parent, node) in nodes.iter().enumerate() {
            let labels = sieve.lens().labels(k, &node.cube);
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

/// Names a child by its parent's place in the chunk and its step.
#[inline(always)]
pub(crate) fn tag(parent: usize, step: Step) -> u32 {
    (64 * parent + step.index()) as u32
}

#[inline(always)]
pub(crate) fn untag(tag: u32) -> (usize, Step) {
    (tag as usize / 64, Step::from_index(tag as usize))
}
