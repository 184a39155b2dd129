//! The last step of a sweep: from the join's matches back to nodes, and on as in a single search.

use std::{array::from_fn, sync::LazyLock};

use tripole_core::{
    Move, Step, Symmetry,
    simd::{Kernel, Routine},
};
use tripole_tables::blocks::{Join, Match, Shelf};

use super::{Running, Waiting};
use crate::{Stop, frontier::Frontier, node::Node, optimal::both_ends::BothEnds};

/// Matches that are taken up together. Their cubes stay in the second-level cache meanwhile.
const BATCH: usize = 1024;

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
            let origins = Vec::from_iter(waiting.iter().map(|node| self.origin(node.task())));
            let found = |origin: usize, alg| self.keep(waiting[origin].task(), alg);
            // Few of these were admitted wrongly.
            let switches_at = engine.poles.top() - 1;
            let mut search = BothEnds { switches_at, ..BothEnds::new(engine, &origins, found) };
            search.run(&mut meter, |roots| {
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
        static UNDONE: LazyLock<[[Step; 64]; Symmetry::COUNT]> = LazyLock::new(|| {
            from_fn(|index| {
                let back = Symmetry::from_index(index).inverse();
                from_fn(|step| Step::of(back.turn(Move::from_index(step % Move::COUNT))))
            })
        });
        let Descendants { running, join, matches, waiting, roots } = self;
        let (turns, plan, undone) =
            (&running.sweep.engine.moves.turns, running.sweep.plan, &*UNDONE);
        for node in waiting {
            k.prefetch(&running.cubes, node.task().search);
            k.prefetch(&running.solved, node.task().search);
        }
        for ((found, waiting), origin) in matches.iter().zip(waiting).zip(0..) {
            let task = waiting.task();
            if running.is_needless(task) {
                continue;
            }
            let Node { mut cube, mut path } = waiting.node(k, turns, running.inverse(task), origin);
            let mut left = plan.top + 1 + Shelf::numbered(waiting.shelf()).height;
            let (steps, count) = join.steps(found);
            for step in &steps[..count] {
                let step = undone[waiting.symmetry().index()][step.index()];
                (cube, left) = (cube.compose(turns.cube(step), k), left - turns.cost(step));
                path.push(step);
            }
            roots.level(left).push(Node { cube, path });
        }
    }
}
