//! The exhaustive search: every sequence of one length, pruned by both the cube and its inverse.
//!
//! A depth is searched in [`passes`]. Each works from [`both_ends`] of a solution: it groups the
//! [`openings`], and [`expand`]s from the far end on the pole table. The few nodes that come through
//! go on to the [`last_moves`].

mod both_ends;
mod expand;
mod last_moves;
mod openings;
mod passes;

use both_ends::BothEnds;
use last_moves::LastMoves;
use openings::Openings;
pub use passes::PassPlan;
use passes::Passes;
use tripole_core::{Alg, Cube, Depth, Metric, Path, Steps, simd::Simd};
use tripole_tables::{Error, Monitor, Store, catalog::OptimalTier, poles::PoleTable};

use crate::{Meter, Stop, node::Node};

/// The optimal engine for one metric and one size of tables.
pub struct Optimal {
    tier: OptimalTier,
    metric: Metric,
    poles: PoleTable,
    /// All 45 moves.
    turns: Steps,
    /// The same, less the second of two half turns in a row.
    turns_without_runs: Steps,
    openings: Openings,
    last_moves: LastMoves,
    simd: Simd,
}

impl Optimal {
    /// The engine with these tables, from the store.
    pub fn load(
        tier: OptimalTier,
        metric: Metric,
        store: &Store,
        monitor: &dyn Monitor,
    ) -> Result<Optimal, Error> {
        let [poles, pruning, permutation] = tier.specs(metric);
        let poles = poles.load_poles(store, monitor)?;
        let prunings = [pruning.load(store, monitor)?, permutation.load(store, monitor)?];
        let openings = Openings::new(metric);
        Ok(Optimal {
            tier,
            metric,
            poles,
            turns: Steps::axis_moves(metric, |_, _| false),
            turns_without_runs: Steps::axis_moves(metric, |a, b| openings.makes_double_run(a, b)),
            last_moves: LastMoves::new(prunings, Steps::of(metric), &openings, store.simd),
            openings,
            simd: store.simd,
        })
    }

    /// The size of its tables.
    pub fn tier(&self) -> OptimalTier {
        self.tier
    }

    /// Its main table.
    pub fn poles(&self) -> &PoleTable {
        &self.poles
    }

    /// The metric's own steps.
    pub fn steps(&self) -> &Steps {
        self.last_moves.steps()
    }

    /// A length that no solution of `cube` is under, and that has the parity of its solutions.
    pub fn lower_bound(&self, cube: &Cube) -> Depth {
        self.last_moves.lower_bound(cube, self.metric.parity(cube), self.metric.stride())
    }

    /// A solution of `depth` moves, if there is one, given that none is shorter.
    ///
    /// It is the first in an order that the plan decides, so it is the same with any tables and threads.
    pub fn search(
        &self,
        cube: &Cube,
        depth: Depth,
        plan: PassPlan,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Alg>, Stop> {
        Passes { engine: self, cube, depth, plan }.run(meter)
    }

    /// Calls `found` with every solution of exactly `depth` moves that starts with `prefix`, which
    /// is in the metric's own steps.
    pub fn list(
        &self,
        cube: &Cube,
        prefix: Path,
        depth: Depth,
        meter: &mut Meter<'_>,
        mut found: impl FnMut(Alg),
    ) -> Result<(), Stop> {
        // It is the search from the far end of the inverse's solutions, with no openings.
        let (steps, inverse) = (self.steps(), cube.inverse());
        let found = |alg: Alg| found(alg.inverse());
        let mut search =
            BothEnds { engine: self, cube: &inverse, depth, skips_from: Depth::MAX, found };
        // That search takes whole turns of an axis, so the prefix's last one is completed first.
        let completions = steps.next(&prefix) & !steps.next(&prefix.axis_closed());
        search.run(meter, |roots| {
            for path in completions.map(|step| prefix.then(step)).chain([prefix]) {
                if let Some(left) = depth.checked_sub(steps.length(&path)) {
                    roots.level(left).push(Node { cube: cube.after(path.moves()), path });
                }
            }
            false
        })
    }
}
