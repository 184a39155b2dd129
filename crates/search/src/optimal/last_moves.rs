//! The last moves of a solution, where the pole table's two layers are too high to prune.
//!
//! Small pruning tables judge each child in three rounds: its inverse, the child itself, and its
//! permutation. A cube and its inverse are equally far from solved, so each round is a lower bound
//! in its own right, in any metric.

use tripole_core::{
    Branch, BranchSet, Branches, Cube, Depth, Path,
    simd::{Bytes, Kernel, Plain, Routine, Simd},
};
use tripole_tables::{
    coordinate::{Coordinate, SymCoordinate},
    pruning::PruningTable,
};

use super::openings::Openings;
use crate::{
    Meter, Stop,
    frontier::{Chunk, Frontier},
    node::{Node, TwoSidedNode, tag, untag},
    scratch::RoundBuffers,
};

/// Nodes expanded together. With five or six reads each, they fill half of a first-level cache.
const CHUNK: usize = 56;

pub(super) struct LastMoves {
    main: PruningTable<SymCoordinate>,
    permutation: PruningTable<SymCoordinate>,
    branches: Branches,
    /// For each branch, the branches of the same cost whose children's inverses have the same key.
    ///
    /// The inverse of the child by `branch` is `branch⁻¹ * inverse`, and half turns on the left do
    /// not change a key. So R and R' share a key, all half turns share the parent's, and five or
    /// six reads judge all 13 to 15 children.
    families: [BranchSet; 64],
    /// For each branch, the labels of its inverse.
    undone: [Bytes; 64],
    simd: Simd,
}

impl LastMoves {
    pub fn new(
        [main, permutation]: [PruningTable<SymCoordinate>; 2],
        branches: Branches,
        openings: &Openings,
        simd: Simd,
    ) -> LastMoves {
        let (mut families, mut undone) = ([BranchSet::default(); 64], [Bytes::default(); 64]);
        for branch in branches.all() {
            let same_cost = |&other: &Branch| branches.cost(other) == branches.cost(branch);
            families[branch.index()] = openings.family(branch).filter(same_cost).collect();
            undone[branch.index()] =
                Plain.store(main.coord().labels(Plain, branches.inverse(branch)));
        }
        LastMoves { main, permutation, branches, families, undone, simd }
    }

    pub fn branches(&self) -> &Branches {
        &self.branches
    }

    /// The least length, from `depth` up in multiples of `stride`, that is not ruled out for
    /// `cube`.
    pub fn lower_bound(&self, cube: &Cube, mut depth: Depth, stride: Depth) -> Depth {
        let keys = [*cube, cube.inverse()].map(|cube| self.main.coord().key_of(&cube));
        while !keys.iter().all(|&key| self.main.admits_key(key, depth)) {
            depth += stride;
        }
        depth
    }

    /// Calls `found` with each path that solves one of `roots` in `left` more moves, the first of
    /// them on another axis than the root's last. The frontier `nodes` starts and ends empty.
    pub fn search<'r>(
        &self,
        (roots, left): (impl Iterator<Item = &'r Node>, Depth),
        nodes: &mut Frontier<TwoSidedNode>,
        rounds: &mut RoundBuffers,
        meter: &mut Meter<'_>,
        mut found: impl FnMut(&Path),
    ) -> Result<(), Stop> {
        let roots: Vec<_> = roots.collect();
        let level = nodes.level(left);
        meter.count(self.simd.run(AddTwoSidedRoots {
            engine: self,
            roots: &roots,
            left,
            rounds,
            level,
        }));
        nodes.try_drain(CHUNK, |chunk| {
            if chunk.left == 0 {
                let solved = chunk.nodes.iter().filter(|node| node.cube.is_solved());
                solved.for_each(|node| found(&node.path));
                return Ok(());
            }
            meter.charge(self.simd.run(ExpandTwoSided { engine: self, chunk, rounds }))
        })
    }
}

/// Adds the roots that the pruning tables admit to `level`. Yields the number of reads.
///
/// They need this check because the pole table has admitted them only for more moves than they have
/// left, or has admitted only their inverses.
struct AddTwoSidedRoots<'a> {
    engine: &'a LastMoves,
    roots: &'a [&'a Node],
    left: Depth,
    rounds: &'a mut RoundBuffers,
    level: &'a mut Vec<TwoSidedNode>,
}

impl Routine for AddTwoSidedRoots<'_> {
    type Output = u64;

    #[inline(always)]
    fn run<K: Kernel>(self, k: K) -> u64 {
        let AddTwoSidedRoots {
            engine: LastMoves { main, permutation, .. },
            roots,
            left,
            rounds,
            level,
        } = self;
        let ([kept, spare], mut reads) = (&mut *rounds.kept, 0);
        let mut round = rounds.probes.round(k, main);
        for (root, index) in roots.iter().zip(0..) {
            round.ask(main.coord().labels(k, &Cube::SOLVED), &root.cube, left, index);
        }
        let admitted = round.finish(kept, &mut reads);
        let mut round = rounds.probes.round(k, permutation);
        for &index in admitted {
            round.ask(
                permutation.coord().labels(k, &Cube::SOLVED),
                &roots[index as usize].cube,
                left,
                index,
            );
        }
        for &index in round.finish(spare, &mut reads) {
            let Node { cube, path } = *roots[index as usize];
            level.push(TwoSidedNode { cube, inverse: cube.inverse(), path: path.axis_closed() });
        }
        reads
    }
}

/// Adds a chunk's surviving children to the levels below. Yields the number of reads.
struct ExpandTwoSided<'a> {
    engine: &'a LastMoves,
    chunk: Chunk<'a, TwoSidedNode>,
    rounds: &'a mut RoundBuffers,
}

impl Routine for ExpandTwoSided<'_> {
    type Output = u64;

    #[inline(always)]
    fn run<K: Kernel>(self, k: K) -> u64 {
        let ExpandTwoSided {
            engine: LastMoves { main, permutation, branches, families, undone, .. },
            chunk,
            rounds,
        } = self;
        let Chunk { left, nodes, below } = chunk;
        let [kept, spare] = &mut *rounds.kept;
        let mut reads = 0;

        // The inverse, once for each family.
        let mut round = rounds.probes.round(k, main);
        for (parent, node) in nodes.iter().enumerate() {
            let mut unasked = branches.next(&node.path) & branches.within(left);
            while let Some(head) = unasked.next() {
                unasked = unasked & !families[head.index()];
                let undone = k.load(&undone[head.index()]);
                round.ask(undone, &node.inverse, left - branches.cost(head), tag(parent, head));
            }
        }
        let admitted = round.finish(kept, &mut reads);

        // The cube itself, for each member of a family that got through.
        let mut round = rounds.probes.round(k, main);
        for &family in admitted {
            let (parent, head) = untag(family);
            let TwoSidedNode { cube, path, .. } = &nodes[parent];
            let (labels, left) = (main.coord().labels(k, cube), left - branches.cost(head));
            for branch in branches.next(path) & families[head.index()] {
                round.ask(labels, branches.cube(branch), left, tag(parent, branch));
            }
        }
        let mut children = round.finish(spare, &mut reads);

        // Near the end, the permutation. Without it, a cube that half turns can nearly solve would
        // never be pruned at all.
        if left <= permutation.top() + 1 {
            let mut round = rounds.probes.round(k, permutation);
            for &child in children {
                let (parent, branch) = untag(child);
                let labels = permutation.coord().labels(k, &nodes[parent].cube);
                round.ask(labels, branches.cube(branch), left - branches.cost(branch), child);
            }
            children = round.finish(kept, &mut reads);
        }

        for &child in children {
            let (parent, branch) = untag(child);
            let TwoSidedNode { cube, inverse, path } = &nodes[parent];
            let child = TwoSidedNode {
                cube: cube.compose(branches.cube(branch), k),
                inverse: branches.inverse(branch).compose(inverse, k),
                path: *path,
            };
            below[usize::from(left - branches.cost(branch))].push_mut(child).path.push(branch);
        }
        reads
    }
}
