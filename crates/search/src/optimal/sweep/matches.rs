//! The last stage of a sweep: from the join's matches back to nodes, and on as in a single search.

use std::{array::from_fn, sync::LazyLock};

use tripole_core::{
    Branch, Depth, Path, Symmetry,
    simd::{Kernel, Routine},
};
use tripole_tables::blocks::{Join, Match, Shelf};

use super::{Running, Waiting};
use crate::{
    Stop,
    frontier::Frontier,
    node::Node,
    optimal::both_ends::{BothEnds, LOWEST, Origin},
};

/// Matches that are taken up together. Their cubes stay in the second-level cache meanwhile.
const BATCH: usize = 1024;
const _: () = assert!(BATCH <= Path::ORIGINS);

impl Running<'_> {
    /// Searches on from the `matches` of a join of `nodes`.
    pub(super) fn take_up(
        &self,
        join: &Join<'_>,
        nodes: &[Waiting],
        matches: &[Match],
    ) -> Result<(), Stop> {
        let (engine, mut meter) = (self.sweep.engine, self.effort.meter());
        for matches in matches.chunks(BATCH) {
            // A short loop, so that its reads overlap.
            let waiting = Vec::from_iter(matches.iter().map(|it| nodes[it.node as usize]));
            let origins = Vec::from_iter(waiting.iter().map(|&node| self.origin_of_matches(node)));
            let found = &mut |origin: usize, alg| self.keep(waiting[origin].task(), alg);
            BothEnds::new(engine, &origins, found).run(&mut meter, &mut |roots| {
                engine.simd.run(Descendants {
                    running: self,
                    join,
                    matches,
                    waiting: &waiting,
                    roots,
                });
                false
            })?;
        }
        Ok(())
    }

    /// The moves that `node` has left.
    #[inline(always)]
    fn left(&self, node: Waiting) -> Depth {
        self.sweep.plan.top + 1 + Shelf::numbered(node.shelf()).height
    }

    /// Few matches are false positives, so searching further backward would weed out little. They
    /// switch to the inverse as soon as one read can judge the heads of their group, which is when
    /// the group's run plus the moves left is within the stored top layer.
    #[inline(always)]
    fn origin_of_matches(&self, node: Waiting) -> Origin<'_> {
        let origin = self.origin(node.task());
        let run = origin.depth - self.left(node) - node.length(&self.sweep.engine.moves.turns);
        Origin { switches_under: run.min(LOWEST), ..origin }
    }
}

/// Adds the node of each match to `roots`, with the match's place as its origin.
struct Descendants<'a> {
    running: &'a Running<'a>,
    join: &'a Join<'a>,
    matches: &'a [Match],
    waiting: &'a [Waiting],
    roots: &'a mut Frontier<Node>,
}

impl Routine for Descendants<'_> {
    type Output = ();

    #[inline(always)]
    fn run<K: Kernel>(self, k: K) {
        /// By symmetry and branch: the branch whose image it is.
        static UNDONE: LazyLock<[&[Branch; 64]; Symmetry::COUNT]> =
            LazyLock::new(|| from_fn(|index| Symmetry::from_index(index).inverse().branches()));
        let Descendants { running, join, matches, waiting, roots } = self;
        let (turns, undone) = (&running.sweep.engine.moves.turns, &*UNDONE);
        for node in waiting {
            k.prefetch(&running.cubes, node.task().search);
            k.prefetch(&running.solved, node.task().search);
        }
        for ((found, waiting), origin) in matches.iter().zip(waiting).zip(0..) {
            let task = waiting.task();
            if running.is_needless(task) {
                continue;
            }
            let (branches, count) = join.branches(found);
            let branches =
                branches.map(|branch| undone[waiting.symmetry().index()][branch.index()]);
            let spent: Depth = branches.iter().map(|&branch| turns.cost(branch)).sum();
            let mut cube = waiting.cube(k, turns, running.inverse(task));
            for branch in branches {
                cube = cube.compose(turns.cube(branch), k);
            }
            // The path is built in place: copying it just after writing it would stall the
            // processor.
            let level = roots.level(running.left(*waiting) - spent);
            let path = &mut level.push_mut(Node { cube, path: Path::default() }).path;
            *path = waiting.path(origin);
            path.push_some(&branches, count);
        }
    }
}
