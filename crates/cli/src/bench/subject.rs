//! An engine under measurement, loaded once for every depth limit and thread count.

use std::{
    ops::RangeInclusive,
    sync::Arc,
    time::{Duration, Instant},
};

use anyhow::{Context, Result, ensure};
use rayon::{ThreadPool, prelude::*};
use tripole_batch::{Answers, SizeOf};
use tripole_core::{Depth, Metric, Path, simd::Simd};
use tripole_search::{estimate, read_limit::reads_per_second};
use tripole_solve::{
    Attempt, Caller, Cancel, EngineChoice, Options, Position, Resources, Solver, shallow_depth,
    tables::check_budget, units::ByteSize,
};
use tripole_tables::{
    Recipe,
    catalog::{Faces, FastTier, OptimalTier},
    near::NearRecipe,
};

use super::{
    Args,
    cubes::seeded,
    estimate::{TELLING_READS, job_seconds},
};
use crate::{events, tables::Engine};

/// One of the combinations that the flags list.
#[derive(Clone, Copy, PartialEq)]
pub struct Setup {
    pub engine: Engine,
    pub metric: Metric,
    pub budget: u64,
}

impl Setup {
    /// All of them, once it is sure that each budget can be had.
    pub fn all(args: &Args) -> Result<Vec<Setup>> {
        let mut setups = Vec::new();
        for &engine in &args.engine {
            let (choice, metric, budget) = match engine {
                Engine::Near => (
                    EngineChoice::Near,
                    Metric::Axial,
                    NearRecipe::default().bytes().max(2_000_000),
                ),
                _ => (EngineChoice::Auto, Metric::Htm, 30_000_000),
            };
            // Beside other engines, the near one keeps to the only metric that it has.
            let is_fixed = engine == Engine::Near && args.engine.len() > 1;
            let metrics =
                if args.metric.is_empty() || is_fixed { &[metric] } else { &*args.metric };
            let budgets = if args.memory.is_empty() { &[budget] } else { &*args.memory };
            for &budget in budgets {
                check_budget(budget, choice)?;
            }
            let of = |&metric| budgets.iter().map(move |&budget| Setup { engine, metric, budget });
            setups.extend(metrics.iter().flat_map(of));
        }
        ensure!(
            args.is_whole() || !args.engine.contains(&Engine::Near),
            "the near engine takes no --goal, --moves or --puzzle"
        );
        let is_cube = args.puzzle.definition("a benchmark is of")?.is_none();
        ensure!(
            is_cube || !args.engine.contains(&Engine::Fast),
            "the fast engine is only for the 3x3x3"
        );
        Ok(setups)
    }
}

pub struct Subject {
    pub setup: Setup,
    /// The size of its tables, unless they are a goal's, which grow with the work.
    bytes: Option<u64>,
    solver: Solver,
    cancel: Cancel,
}

/// The work that some cubes took.
#[derive(Default)]
pub struct Tally {
    pub cubes: usize,
    pub solved: usize,
    pub nodes: u64,
    /// The sum of each cube's time.
    pub time: Duration,
    /// The time of them all, by the wall clock.
    pub seconds: f64,
}

impl Tally {
    pub fn seconds_each(&self) -> f64 {
        self.time.as_secs_f64() / self.cubes as f64
    }
}

impl Subject {
    pub fn load(
        setup: Setup,
        args: &Args,
        resources: Resources,
        cancel: Cancel,
    ) -> Result<Subject> {
        let Setup { engine, metric, budget } = setup;
        // Each row has its own limit. Without any, stm would ask for a shortest solution.
        let (optimal, max_length) = (engine == Engine::Optimal, Some(u32::MAX));
        let options = Options { metric: Some(metric), optimal, max_length, ..Options::default() };
        let memory = Some(ByteSize(budget));
        let (solver, bytes) = if engine == Engine::Near {
            let engine = Some(EngineChoice::Near);
            let options = Options { engine, memory, max_length: None, ..options };
            (Solver::new(options, resources)?, Some(NearRecipe::within(budget).bytes()))
        } else if args.is_whole() && optimal {
            let tier = OptimalTier::within(budget).context("no tables fit in that memory")?;
            // It starts on the budget's own tables, as for one cube.
            let resources = Resources { expected_cubes: Some(1), ..resources };
            (Solver::new(Options { memory, ..options }, resources)?, Some(tier.budget()))
        } else if args.is_whole() {
            let tier = FastTier::within(budget, metric, Faces::Six)
                .context("no tables fit in that memory")?;
            (Solver::on_tier(options, resources, tier)?, Some(tier.bytes()))
        } else {
            let (goal, moves) = (args.goal.clone(), args.moves.clone());
            let puzzle = Some(args.puzzle.clone());
            (Solver::new(Options { puzzle, goal, moves, memory, ..options }, resources)?, None)
        };
        solver.prepare(&cancel)?;
        Ok(Subject { setup, bytes, solver, cancel })
    }

    /// The size of its tables so far.
    pub fn bytes(&self) -> u64 {
        self.bytes.unwrap_or_else(|| self.solver.tables().peak_bytes())
    }

    pub fn is_exhaustive_on_whole_cubes(&self) -> bool {
        self.bytes.is_some() && self.setup.engine != Engine::Fast
    }

    /// Its tables, if it is the optimal engine on whole cubes.
    pub fn optimal_tier(&self) -> Option<OptimalTier> {
        let is_optimal = self.bytes.is_some() && self.setup.engine == Engine::Optimal;
        OptimalTier::within(self.setup.budget).filter(|_| is_optimal)
    }

    /// About how many seconds one core takes over so many random `cubes` within `limit`, on the scale
    /// of [`estimate::seconds`], if it is the optimal engine on whole cubes.
    pub fn expected_seconds(&self, cubes: u64, limit: Depth) -> Option<f64> {
        Some(job_seconds(self.setup.metric, (cubes, limit), self.optimal_tier()?))
    }

    /// How fast the current rayon pool can read, at random, the table that most reads go to. A goal
    /// has no such table.
    pub fn read_limit(&self, simd: Simd) -> Result<Option<f64>> {
        let (tables, caller) =
            (self.solver.tables(), Caller { listener: None, waits: None, cancel: &self.cancel });
        let rate = |words: &[u64]| Some(reads_per_second(words, simd));
        Ok(match self.setup.engine {
            _ if self.bytes.is_none() => None,
            Engine::Near => rate(tables.near(caller)?.table().words()),
            Engine::Fast => rate(tables.whole(0, caller)?.two_phase.move_masks().words()),
            Engine::Optimal => rate(tables.whole(0, caller)?.optimal.poles().words()),
        })
    }

    /// The limits that suit the smallest tables.
    fn shallow_depths(&self) -> RangeInclusive<Depth> {
        match (self.setup.engine, self.setup.metric) {
            (Engine::Near, _) => 4..=7,
            (Engine::Fast, Metric::Htm) => 19..=22,
            (Engine::Fast, Metric::Qtm) => 25..=28,
            (Engine::Fast, Metric::Axial) => 15..=18,
            (Engine::Fast, Metric::AxialQtm) => 21..=24,
            (Engine::Fast, Metric::Stm) => 18..=21,
            (_, Metric::Axial) => 6..=10,
            (_, metric) => shallow_depth(metric)..=shallow_depth(metric) + 4,
        }
    }

    /// The first limit, from the last shallow one on, that is deep enough to estimate from.
    pub fn telling_depth(&self) -> Depth {
        let shallow = *self.shallow_depths().end();
        let is_telling = |&depth: &Depth| {
            let reads = |tier| estimate::shortest(self.setup.metric, depth, tier);
            self.optimal_tier().is_none_or(|tier| reads(tier) >= 2.0 * TELLING_READS)
        };
        (shallow..Path::CAPACITY as Depth).find(is_telling).unwrap_or(shallow)
    }

    pub fn default_depths(&self) -> RangeInclusive<Depth> {
        match self.bytes {
            Some(_) => *self.shallow_depths().start()..=self.telling_depth(),
            None => 1..=Path::CAPACITY as Depth,
        }
    }

    /// The nodes of a fixed job on one thread. It changes only when the search or its tables do, and so
    /// a goal has none.
    pub fn signature(&self) -> Result<Option<u64>> {
        let depth = self.shallow_depths().end() - 1;
        let cubes = seeded(0, 8, self.setup.metric, Some(depth));
        let alone = rayon::ThreadPoolBuilder::new().num_threads(1).build()?.into();
        self.bytes.map(|_| Ok(self.measure(&alone, &cubes, depth)?.nodes)).transpose()
    }

    /// Solves `cubes` within `limit` on `pool`, as a batch.
    pub fn measure(
        &self,
        pool: &Arc<ThreadPool>,
        cubes: &[Position],
        limit: Depth,
    ) -> Result<Tally> {
        let mut tally = self.solve_all(pool, cubes, limit)?;
        // A goal's tables are loaded as the cubes call for them, so the first run has timed that too.
        for _ in (0..3).filter(|_| self.bytes.is_none()) {
            let built = events::table_time();
            tally = self.solve_all(pool, cubes, limit)?;
            if events::table_time() == built {
                break;
            }
        }
        Ok(tally)
    }

    fn solve_all(&self, pool: &Arc<ThreadPool>, cubes: &[Position], limit: Depth) -> Result<Tally> {
        let (start, loading, solver) = (Instant::now(), events::table_time(), self.solver.clone());
        let solve =
            move |cube, attempt: &Attempt<'_>| solver.attempt(&cube, Some(limit), 0, attempt);
        // Starting a stream would be much of the time of a few shallow cubes.
        let tier = self.optimal_tier();
        let alone = |tier| {
            cubes.len() as f64
                * estimate::seconds(estimate::shortest(self.setup.metric, limit, tier))
        };
        let found: Result<Vec<_>, _> = if tier.is_some_and(|tier| alone(tier) > 0.5) {
            let (workers, scales) =
                ((pool, Some(&self.solver)), SizeOf { item: |_| 0, result: |_| 0 });
            let owned = Vec::from(cubes);
            Answers::new(workers, &self.cancel, owned.into_iter(), scales, solve).collect()
        } else {
            let solve = |cube: &Position| solve(cube.clone(), &Attempt::alone(&self.cancel));
            pool.install(|| cubes.par_iter().with_max_len(1).map(solve).collect())
        };
        let found = found?;
        Ok(Tally {
            seconds: (start.elapsed() - (events::table_time() - loading)).as_secs_f64(),
            cubes: cubes.len(),
            solved: found.iter().filter(|it| it.length.is_some()).count(),
            nodes: found.iter().map(|it| it.nodes).sum(),
            time: found.iter().map(|it| it.time).sum(),
        })
    }
}
