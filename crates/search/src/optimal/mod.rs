//! The optimal engine: one iteration of IDA*, pruned by both the cube and its inverse.
//!
//! ```text
//! prefix  head  run   middle          suffix
//! F U2 D   R    U2    . . . . . . .   B L' D
//! '--- opening --'                  <-- the backward search
//! ```
//!
//! A depth is searched in `passes`. Each groups the `openings` that the pole table cannot tell
//! apart, and works from `both_ends`: one backward search for a whole group, and then, for the
//! few nodes that survive it, a forward search whose `last_moves` use smaller tables.
//! `docs/inside/proof.md` has the argument for each cut.

mod both_ends;
mod deepening;
mod expand;
mod last_moves;
mod openings;
mod passes;
mod sweep;
mod tasks;
#[cfg(test)]
mod tests;

use std::{ops::Range, sync::Mutex};

use both_ends::{BothEnds, Origin};
pub use deepening::{Deepening, PassPlans};
use last_moves::LastMoves;
use openings::AxisMoves;
pub use passes::PassPlan;
use passes::Passes;
pub use sweep::{Room, Sweep, SweepPlan};
use tasks::Tasks;
use tripole_core::{Alg, Branches, ColdSort, Cube, Depth, Metric, Path, Symmetry, simd::Simd};
use tripole_tables::{
    Error, Monitor, Store, catalog::OptimalTier, coordinate::SymCoordinate, poles::PoleTable,
    pruning::PruningTable,
};

use crate::{
    Meter, Stop,
    node::Node,
    split::{self, UNPOISONED},
};

/// The optimal engine for one metric and one size of tables.
pub struct Optimal {
    tier: OptimalTier,
    poles: PoleTable,
    moves: AxisMoves,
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
        let [poles, main, permutation] = tier.specs(metric);
        let poles = poles.load_poles(store, monitor)?;
        let tables = [main.load(store, monitor)?, permutation.load(store, monitor)?];
        Ok(Optimal::new(tier, metric, poles, tables, store.simd))
    }

    fn new(
        tier: OptimalTier,
        metric: Metric,
        poles: PoleTable,
        tables: [PruningTable<SymCoordinate>; 2],
        simd: Simd,
    ) -> Optimal {
        let moves = AxisMoves::new(metric);
        // Otherwise one move of the backward search could overlap the opening.
        assert!(poles.top() > moves.turns.max_cost());
        let last_moves = LastMoves::new(tables, Branches::of(metric), &moves.openings, simd);
        Optimal { tier, poles, moves, last_moves, simd }
    }

    /// The size of its tables.
    pub fn tier(&self) -> OptimalTier {
        self.tier
    }

    /// Its main table.
    pub fn poles(&self) -> &PoleTable {
        &self.poles
    }

    /// The metric's own branches.
    pub fn branches(&self) -> &Branches {
        self.last_moves.branches()
    }

    /// A length that no solution of `cube` is under, and that has the parity of its solutions.
    pub fn lower_bound(&self, cube: &Cube) -> Depth {
        let metric = self.moves.metric;
        self.last_moves.lower_bound(cube, metric.parity(cube), metric.stride())
    }

    /// A solution of `depth` moves, if there is one, given that none is shorter.
    ///
    /// It is the first in an order that the plan decides, so any tables and threads give the same.
    pub fn search(
        &self,
        cube: &Cube,
        depth: Depth,
        plan: PassPlan,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Alg>, Stop> {
        self.search_where(cube, (depth, plan), meter, &|_| true)
    }

    /// Every solution of `depth` moves, in the order of their branches.
    pub fn search_all(
        &self,
        cube: &Cube,
        depth: Depth,
        plan: PassPlan,
        meter: &mut Meter<'_>,
    ) -> Result<Vec<Alg>, Stop> {
        let all = Mutex::default();
        self.search_where(cube, (depth, plan), meter, &|alg| collect(&all, alg))?;
        Ok(self.with_images(cube, &all.into_inner().expect(UNPOISONED)))
    }

    /// The same, given all that the passes have `found`. They find some solutions twice, and of a
    /// symmetric cube's only one image.
    fn with_images(&self, cube: &Cube, found: &[Alg]) -> Vec<Alg> {
        let stabiliser = Symmetry::all().filter(|it| it.cube(cube) == *cube);
        let images = stabiliser.flat_map(|it| found.iter().map(move |alg| it.alg(alg)));
        let mut paths = Vec::from_iter(images.map(|alg| self.branches().spell(&alg)));
        paths.cold_sort();
        paths.dedup();
        paths.iter().map(Path::alg).collect()
    }

    /// The first solution that `wanted` accepts. To reject every one shows all that the passes find.
    fn search_where(
        &self,
        cube: &Cube,
        (depth, plan): (Depth, PassPlan),
        meter: &mut Meter<'_>,
        wanted: SolutionTest<'_>,
    ) -> Result<Option<Alg>, Stop> {
        let Some(passes) = Passes::new(&self.moves, cube, depth, plan) else {
            let mut least = None;
            let found = &mut |alg| keep_least(&mut least, Some(alg).filter(wanted));
            self.list(cube, Path::default(), depth, meter, found)?;
            return Ok(least);
        };
        let mut search = |pass| {
            let tasks = passes.tasks(pass);
            self.search_tasks(cube, &tasks, 0..tasks.count(), meter, wanted)
        };
        passes.all().into_iter().find_map(|pass| search(pass).transpose()).transpose()
    }

    /// The least solution of the first of `some` tasks that has one. Within a task the order of
    /// solutions depends on the tables, so the task is searched to its end.
    fn search_tasks(
        &self,
        cube: &Cube,
        tasks: &Tasks<'_>,
        some: Range<usize>,
        meter: &mut Meter<'_>,
        wanted: SolutionTest<'_>,
    ) -> Result<Option<Alg>, Stop> {
        let (inverted, skips_from) = (tasks.pass.inverted, tasks.skips_from());
        let (cube, inverse) =
            if inverted { (cube.inverse(), *cube) } else { (*cube, cube.inverse()) };
        let restore = |alg: &Alg| if inverted { alg.inverse() } else { alg.clone() };
        let reads = tasks.reads() * some.len() as f64 / tasks.count() as f64;
        let found = split::first(some.len(), reads, meter, |task, meter| {
            let mut least = None;
            let found =
                &mut |_, alg| keep_least(&mut least, Some(alg).filter(|it| wanted(&restore(it))));
            let roots =
                &mut tasks.roots(some.start + task, inverse, self.poles.top() + 1, self.simd);
            let origins = &[Origin::new(&cube, tasks.depth())];
            BothEnds { skips_from, ..BothEnds::new(self, origins, found) }.run(meter, roots)?;
            Ok(least)
        })?;
        Ok(found.as_ref().map(restore))
    }

    /// Calls `found` with every solution of exactly `depth` moves that starts with `prefix`, which
    /// is in the metric's own branches.
    pub fn list(
        &self,
        cube: &Cube,
        prefix: Path,
        depth: Depth,
        meter: &mut Meter<'_>,
        found: &mut dyn FnMut(Alg),
    ) -> Result<(), Stop> {
        // Searching backward for the inverse's solutions, with no openings, is searching forward
        // for the cube's.
        let (branches, inverse) = (self.branches(), cube.inverse());
        let (origins, found) =
            (&[Origin::new(&inverse, depth)], &mut |_, alg: Alg| found(alg.inverse()));
        let mut search = BothEnds::new(self, origins, found);
        // That search never adds to the last axis, so a prefix that ends with U is also completed
        // to U D, U D2 and U D' first.
        let completions = branches.next(&prefix) & !branches.next(&prefix.axis_closed());
        search.run(meter, &mut |roots| {
            for path in completions.map(|branch| prefix.then(branch)).chain([prefix]) {
                if let Some(left) = depth.checked_sub(branches.length(&path)) {
                    roots.level(left).push(Node { cube: cube.after(path.moves()), path });
                }
            }
            false
        })
    }
}

type SolutionTest<'a> = &'a (dyn Fn(&Alg) -> bool + Sync);

/// Adds `alg` to `all` and rejects it, so that the search goes on.
fn collect(all: &Mutex<Vec<Alg>>, alg: &Alg) -> bool {
    all.lock().expect(UNPOISONED).push(alg.clone());
    false
}

fn keep_least(least: &mut Option<Alg>, alg: Option<Alg>) {
    *least = least.take().into_iter().chain(alg).min();
}
