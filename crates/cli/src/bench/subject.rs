//! The engine under measurement, loaded once for every depth limit and thread count.

use std::{ops::RangeInclusive, time::Duration};

use anyhow::{Context, Result};
use rayon::prelude::*;
use tripole_core::{Cube, Depth, Metric, Position};
use tripole_search::read_limit::reads_per_second;
use tripole_solve::{
    Caller, Cancel, EngineChoice, Options, Resources, Solver, shallow_depth, tables::check_budget,
    units::Bytes,
};
use tripole_tables::{
    Recipe, Store,
    catalog::{Faces, FastTier, OptimalTier},
    near::NearRecipe,
};

use super::{Args, seeded_cubes};
use crate::tables::Engine;

pub struct Subject {
    pub metric: Metric,
    /// The size of its tables.
    pub bytes: u64,
    engine: Engine,
    solver: Solver,
    cancel: Cancel,
}

/// The work that some cubes took.
#[derive(Default)]
pub struct Tally {
    pub solved: usize,
    pub nodes: u64,
    pub time: Duration,
}

impl Subject {
    pub fn load(args: &Args, resources: Resources, cancel: Cancel) -> Result<Subject> {
        let (engine, options) =
            (args.engine, Options { metric: args.metric, ..Options::default() });
        let (solver, bytes) = if engine == Engine::Near {
            let budget = args.memory.unwrap_or(NearRecipe::default().bytes().max(2_000_000));
            let (engine, memory) = (Some(EngineChoice::Near), Some(Bytes(budget)));
            let solver = Solver::new(Options { engine, memory, ..options }, resources)?;
            (solver, NearRecipe::within(budget).bytes())
        } else {
            let budget = args.memory.unwrap_or(30_000_000);
            check_budget(budget, EngineChoice::Auto)?;
            let tiers = match engine {
                Engine::Fast => {
                    FastTier::within(budget, args.metric.unwrap_or_default(), Faces::Six)
                        .map(|fast| (fast, fast.optimal()))
                }
                _ => OptimalTier::within(budget).map(|optimal| (FastTier::Small, optimal)),
            };
            let (fast, tier) = tiers.context("no tables fit in that memory")?;
            // Each row has its own limit. Without any, stm would ask for a shortest solution.
            let (optimal, max_length) = (engine == Engine::Optimal, Some(u32::MAX));
            let options = Options { optimal, max_length, ..options };
            (Solver::on_tiers(options, resources, (fast, tier))?, fast.bytes().max(tier.budget()))
        };
        solver.prepare(&cancel)?;
        Ok(Subject { metric: solver.metric(), bytes, engine, solver, cancel })
    }

    pub fn name(&self) -> &'static str {
        self.engine.into()
    }

    /// How fast the current rayon pool can read, at random, the table that most reads go to.
    pub fn read_limit(&self, store: &Store) -> Result<f64> {
        let (tables, caller) =
            (self.solver.tables(), Caller { listener: None, cancel: &self.cancel });
        let rate = |words: &[u64]| reads_per_second(words, store.simd);
        Ok(match self.engine {
            Engine::Near => rate(tables.near(caller)?.table().words()),
            Engine::Fast => rate(tables.whole(0, caller)?.two_phase.move_masks().words()),
            Engine::Optimal => rate(tables.whole(0, caller)?.optimal.poles().words()),
        })
    }

    pub fn default_depths(&self) -> RangeInclusive<Depth> {
        match (self.engine, self.metric) {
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

    /// The nodes of a fixed job on one thread. It changes only when the search or its tables do.
    pub fn signature(&self) -> Result<u64> {
        let depth = self.default_depths().end() - 1;
        let cubes = seeded_cubes(0, 8, self.metric, Some(depth));
        let alone = rayon::ThreadPoolBuilder::new().num_threads(1).build()?;
        Ok(alone.install(|| self.solve_all(&cubes, depth))?.nodes)
    }

    /// Solves `cubes` within `limit` on the current rayon pool.
    pub fn solve_all(&self, cubes: &[Cube], limit: Depth) -> Result<Tally> {
        let tallies = cubes.par_iter().with_max_len(1).map(|cube| self.solve(cube, limit));
        tallies.try_reduce(Tally::default, |a, b| {
            Ok(Tally {
                solved: a.solved + b.solved,
                nodes: a.nodes + b.nodes,
                time: a.time + b.time,
            })
        })
    }

    fn solve(&self, cube: &Cube, limit: Depth) -> Result<Tally> {
        let found =
            self.solver.solve_within(&Position::Whole(*cube), Some(limit), 0, &self.cancel)?;
        Ok(Tally { solved: found.length.is_some().into(), nodes: found.nodes, time: found.time })
    }
}
