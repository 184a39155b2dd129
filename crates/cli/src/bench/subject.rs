//! The engine under measurement, loaded once for every depth limit and thread count.

use std::{ops::RangeInclusive, sync::Arc, time::Duration};

use anyhow::{Context, Result, ensure};
use rayon::prelude::*;
use tripole::{Cancel, check_budget};
use tripole_core::{Cube, Depth, Metric};
use tripole_search::{
    Effort,
    near::NearEngine,
    optimal::Optimal,
    quest::{Aim, Quest, shallow_depth},
    two_phase::TwoPhase,
};
use tripole_tables::{
    Monitor, Recipe, Store,
    catalog::{FastTier, OptimalTier},
    near::{NearRecipe, NearTable},
};

use super::{Args, seeded_cubes};
use crate::{events::Console, tables::Engine};

pub struct Subject {
    pub metric: Metric,
    /// The size of its tables.
    pub bytes: u64,
    engines: Engines,
    cancel: Cancel,
}

enum Engines {
    Near(Box<NearEngine>),
    Whole { aim: Aim, two_phase: Box<TwoPhase>, optimal: Arc<Optimal> },
}

/// The work that some cubes took.
#[derive(Default)]
pub struct Tally {
    pub solved: usize,
    pub nodes: u64,
    pub time: Duration,
}

impl Subject {
    pub fn load(args: &Args, store: &Store, cancel: Cancel) -> Result<Subject> {
        let console: &dyn Monitor = &Console(Some(cancel.clone()));
        if args.engine == Engine::Near {
            let metric = args.metric.unwrap_or(Metric::Axial);
            ensure!(metric == Metric::Axial, "the near engine counts only axial moves");
            args.memory.map_or(Ok(()), |bytes| check_budget(bytes, tripole::Engine::Near))?;
            let plan = args.memory.map(NearRecipe::within).unwrap_or_default();
            let (bytes, table) = (plan.bytes(), store.get(&plan, console)?);
            let engine = NearEngine::new(NearTable::new(plan, table), store.simd);
            return Ok(Subject { metric, bytes, engines: Engines::Near(engine.into()), cancel });
        }
        let (metric, budget) = (args.metric.unwrap_or_default(), args.memory.unwrap_or(30_000_000));
        check_budget(budget, tripole::Engine::Auto)?;
        let (aim, fast, tier) = match args.engine {
            Engine::Fast => {
                let fast = FastTier::within(budget);
                (Aim::First, fast, fast.map(FastTier::optimal))
            }
            _ => (Aim::Proof, Some(FastTier::Small), OptimalTier::within(budget)),
        };
        let (fast, tier) = fast.zip(tier).context("no tables fit in that memory")?;
        let engines = Engines::Whole {
            aim,
            two_phase: TwoPhase::load(fast, metric, store, console)?.into(),
            optimal: Optimal::load(tier, metric, store, console)?.into(),
        };
        Ok(Subject { metric, bytes: fast.bytes().max(tier.budget()), engines, cancel })
    }

    pub fn name(&self) -> &'static str {
        match self.engines {
            Engines::Near(_) => "near",
            Engines::Whole { aim: Aim::First, .. } => "fast",
            Engines::Whole { .. } => "optimal",
        }
    }

    /// The table that most of its reads go to.
    pub fn words(&self) -> &[u64] {
        match &self.engines {
            Engines::Near(near) => near.table().words(),
            Engines::Whole { aim: Aim::First, two_phase, .. } => two_phase.move_masks().words(),
            Engines::Whole { optimal, .. } => optimal.poles().words(),
        }
    }

    pub fn default_depths(&self) -> RangeInclusive<Depth> {
        match (&self.engines, self.metric) {
            (Engines::Near(_), _) => 4..=7,
            (Engines::Whole { aim: Aim::First, .. }, Metric::Htm) => 19..=22,
            (Engines::Whole { aim: Aim::First, .. }, Metric::Qtm) => 25..=28,
            (Engines::Whole { aim: Aim::First, .. }, Metric::Axial) => 15..=18,
            (Engines::Whole { aim: Aim::First, .. }, Metric::Stm) => 18..=21,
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
        let effort = Effort::new(self.cancel.flag(), None);
        let answer = match &self.engines {
            Engines::Near(near) => near.solve(cube, limit, &mut effort.meter()),
            &Engines::Whole { aim, ref two_phase, ref optimal } => {
                let (metric, shallow, deep) = (self.metric, optimal, optimal);
                let quest = Quest { metric, aim, limit, hurried: false, two_phase, shallow, deep };
                quest.solve(cube, &mut effort.meter())
            }
        };
        if answer.stop.is_some() {
            return Err(tripole::Error::Cancelled.into());
        }
        if let Some(wrong) = answer.solution.as_ref().filter(|s| !cube.after(s.moves()).is_solved())
        {
            return Err(tripole::Error::FailedReplay(wrong.to_string()).into());
        }
        let solved = answer.solution.is_some().into();
        Ok(Tally { solved, nodes: effort.nodes(), time: effort.time() })
    }
}
