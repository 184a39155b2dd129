//! Solving a whole cube: the two-phase search finds, and the exhaustive search proves.
//!
//! The first lowers the best length known and the second raises the bound under it. What the user
//! asks for decides only how the work is shared between them, and when it ends.

use std::sync::Arc;

use tripole_core::{Cube, Depth, Metric, Path};
use tripole_tables::catalog::OptimalTier;

pub use crate::Answer;
use crate::{
    Meter, Stop, cost,
    optimal::{Optimal, PassPlan},
    two_phase::TwoPhase,
};

/// When a search is done.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aim {
    /// At the first solution within the limit.
    First,
    /// At a proof; but time is likely to run out, and a short solution matters more than a bound.
    Short,
    /// At a proof.
    Proof,
}

/// The optimal tables for searches that are too deep for the ones at hand.
pub trait DeepTables {
    /// The tier that the work is planned for. Equal plans give equal solutions.
    fn planned(&self) -> OptimalTier;

    /// The engine for a search of `depth` moves, which is about to start.
    fn engine(&self, depth: Depth) -> Result<Arc<Optimal>, Stop>;
}

/// One engine for every depth.
impl DeepTables for Arc<Optimal> {
    fn planned(&self) -> OptimalTier {
        self.tier()
    }

    fn engine(&self, _: Depth) -> Result<Arc<Optimal>, Stop> {
        Ok(self.clone())
    }
}

/// A way to solve whole cubes.
pub struct Quest<'a> {
    /// What a move is.
    pub metric: Metric,
    /// When to stop.
    pub aim: Aim,
    /// The longest solution wanted.
    pub limit: Depth,
    /// Whether the time is limited, so that some solution must be in hand as soon as can be.
    pub hurried: bool,
    /// The engine that finds.
    pub two_phase: &'a TwoPhase,
    /// The engine that proves, up to [`shallow_depth`].
    pub shallow: &'a Optimal,
    /// The engines that prove beyond it.
    pub deep: &'a dyn DeepTables,
}

/// A cube within this many moves always gets a shortest solution.
pub fn shallow_depth(metric: Metric) -> Depth {
    match metric {
        Metric::Htm => 10,
        Metric::Qtm => 12,
        Metric::Axial => 6,
        Metric::Stm => 9,
    }
}

impl Quest<'_> {
    /// Solves `cube`.
    pub fn solve(&self, cube: &Cube, meter: &mut Meter<'_>) -> Answer {
        let lower_bound = self.shallow.lower_bound(cube);
        let mut answer = Answer { solution: None, lower_bound, stop: None };
        answer.stop = self.narrow(cube, &mut answer, meter).err();
        answer
    }

    fn narrow(&self, cube: &Cube, answer: &mut Answer, meter: &mut Meter<'_>) -> Result<(), Stop> {
        let (stride, limit) = (self.metric.stride(), self.limit.min(Path::CAPACITY as Depth));
        let Some(mut longest) = self.metric.longest_within(limit, cube) else { return Ok(()) };
        let mut hunt = None;

        while answer.lower_bound <= longest {
            let depth = answer.lower_bound;
            let plan = |tier| PassPlan::new(self.metric, depth, tier);
            let found = if depth <= shallow_depth(self.metric) {
                self.shallow.search(cube, depth, plan(OptimalTier::LEAST), meter)?
            } else {
                let hunt = hunt.get_or_insert_with(|| self.two_phase.start(cube));
                let budget = self.hunting_budget(answer, longest);
                if let Some(solution) = hunt.resume(longest, budget, meter)? {
                    longest = solution.length(self.metric) as Depth - stride;
                    answer.solution = Some(solution);
                    if self.aim == Aim::First {
                        break;
                    }
                    continue;
                }
                meter.check()?;
                let engine = meter.paused(|_| self.deep.engine(depth))?;
                engine.search(cube, depth, plan(self.deep.planned()), meter)?
            };
            if found.is_some() {
                answer.solution = found;
                break;
            }
            answer.lower_bound += stride;
        }
        Ok(())
    }

    /// How many reads the two-phase search may have had, in all, before the next exhaustive depth.
    ///
    /// It looks first where solutions are cheapest, so a small share of a depth's cost finds most of
    /// the solutions of that length, and then the depth need never be searched.
    fn hunting_budget(&self, answer: &Answer, longest: Depth) -> f64 {
        let exhaustive = |depth| cost::exhaustive(self.metric, depth, self.deep.planned());
        // Any solution saves every depth up to its own, and a shortest one only the last.
        let to_find_any = 0.1 * exhaustive(longest);
        match self.aim {
            Aim::First => to_find_any,
            _ if self.hurried && answer.solution.is_none() => to_find_any,
            Aim::Short => to_find_any.min(20.0 * exhaustive(answer.lower_bound)),
            Aim::Proof => 0.015 * exhaustive(answer.lower_bound),
        }
    }
}
