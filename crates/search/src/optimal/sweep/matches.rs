//! The last step of a sweep: from the join's matches back to nodes, and on as in a single search.

use std::{array::from_fn, sync::LazyLock};

use tripole_core::{
    Depth, Path, Step, Symmetry,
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
            let found = |origin: usize, alg| self.keep(waiting[origin].task(), alg);
            BothEnds::new(engine, &origins, found).run(&mut meter, |roots| {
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

    /// Few matches were admitted wrongly, so they switch to the inverse as soon as one read can judge
    /// the heads of their group: when its run and the moves left are within the stored top layer.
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
        /// By symmetry: the step that it takes to each.
        static UNDONE: LazyLock<[&[Step; 64]; Symmetry::COUNT]> =
            LazyLock::new(|| from_fn(|index| Symmetry::from_index(index).inverse().steps()));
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
            let (steps, count) = join.steps(found);
            let steps = steps.map(|step| undone[waiting.symmetry().index()][step.index()]);
            let spent: Depth = steps.iter().map(|&step| turns.cost(step)).sum();
            let mut cube = waiting.cube(k, turns, running.inverse(task));
            for step in steps {
                cube = cube.compose(turns.cube(step), k);
            }
            // The path is written where it stays: to copy it now, a processor would wait for its bytes.
            let level = roots.level(running.left(*waiting) - spent);
            let path = &mut level.push_mut(Node { cube, path: Path::default() }).path;
            *path = waiting.path(origin);
            path.push_some(&steps, count);
        }
    }
}
