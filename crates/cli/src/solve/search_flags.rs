//! The flags of `solve` that say what to search for.

use std::time::Duration;

use clap::Args;
use tripole::{Engine, Metric, Solver, SolverBuilder};

use super::goal_flags::GoalFlags;
use crate::args::{parse_duration, parse_size};

/// Each of these affects results, so each is in both `apply` and `fingerprint`.
#[derive(Args)]
#[command(next_help_heading = "Search")]
pub struct SearchFlags {
    /// Find a shortest solution, and prove it so
    #[arg(long)]
    optimal: bool,
    /// What one move is: htm, a face turn; qtm, a quarter turn; axial, any turn of one or both
    /// faces of an axis; stm, a face or slice turn [default: htm]
    #[arg(long, value_name = "htm|qtm|axial|stm")]
    metric: Option<Metric>,
    /// The longest solution to accept [default: 20 htm, 26 qtm, 16 axial, 14 stm; none with
    /// --optimal, --time-limit, --goal or --moves]
    #[arg(long, value_name = "N")]
    max_length: Option<u32>,
    /// Search for shorter solutions until this much thread time is spent on the cube (10ms, 2s)
    #[arg(long, value_name = "DURATION", value_parser = parse_duration)]
    time_limit: Option<Duration>,
    /// `near` uses only the axis-grouped search and the near table, and implies --metric axial
    #[arg(long, value_name = "auto|near", default_value = "auto")]
    engine: Engine,
    /// Use the strongest tables that fit in this size (600MB, 8GiB) [default: the tables that
    /// finish this job soonest]
    #[arg(long, value_name = "SIZE", value_parser = parse_size)]
    memory: Option<u64>,
    #[command(flatten)]
    goal: GoalFlags,
}

impl SearchFlags {
    /// Sets a solver's options.
    pub fn apply(&self, builder: SolverBuilder) -> SolverBuilder {
        let builder = self.goal.apply(builder).optimal(self.optimal).engine(self.engine);
        let builder = self.metric.into_iter().fold(builder, SolverBuilder::metric);
        let builder = self.max_length.into_iter().fold(builder, SolverBuilder::max_length);
        let builder = self.time_limit.into_iter().fold(builder, SolverBuilder::time_limit);
        self.memory.into_iter().fold(builder, SolverBuilder::memory)
    }

    /// Whether each cube gets a list of solutions.
    pub fn lists(&self) -> bool {
        self.goal.lists()
    }

    /// Each flag's name and, unless it is left out, its value in a spelling that must never change.
    pub fn fingerprint(&self, solver: &Solver) -> Vec<(&'static str, Option<String>)> {
        let Self { optimal, metric: _, max_length, time_limit, engine, memory, goal } = self;
        let own = [
            ("optimal", optimal.then(String::new)),
            ("metric", Some(solver.metric().to_string())),
            ("max-length", max_length.map(|moves| moves.to_string())),
            ("time-limit", time_limit.map(|limit| format!("{}s", limit.as_secs_f64()))),
            ("engine", (*engine == Engine::Near).then(|| "near".to_owned())),
            ("memory", memory.map(|bytes| format!("{bytes}B"))),
        ];
        own.into_iter().chain(goal.fingerprint()).collect()
    }
}
