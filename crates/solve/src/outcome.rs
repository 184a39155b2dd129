//! What a solve found.

use std::time::Duration;

use tripole_core::Colour;

use crate::SolvedStep;

/// How a search ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Status {
    /// A solution was found and replayed.
    Solved,
    /// An exhaustive search found nothing within the limits.
    None,
    /// Nothing was found in time.
    Timeout,
}

impl Status {
    /// The name that result records use.
    pub fn name(self) -> &'static str {
        self.into()
    }
}

/// The result of solving one position, in print. Each field is the record's of the same name.
#[derive(Clone, Debug, PartialEq)]
#[allow(missing_docs)]
pub struct Outcome {
    pub status: Status,
    pub solution: Option<String>,
    pub length: Option<u32>,
    pub goal: Option<String>,
    pub orientation: Option<String>,
    pub solutions: Option<Vec<String>>,
    pub optimal: bool,
    pub lower_bound: Option<u32>,
    pub nodes: u64,
    pub time: Duration,
    /// If colours were asked for: the one that is down in `solution`, or in each of `solutions`.
    pub colours: Vec<Colour>,
    /// Why the moves cannot solve it, if that is known.
    pub reason: Option<String>,
    pub cost: Option<f64>,
    pub costs: Option<Vec<f64>>,
    pub complete: Option<bool>,
    pub variants: Option<Vec<String>>,
    pub steps: Option<Vec<SolvedStep>>,
    pub next_moves: Option<Vec<String>>,
}

impl Outcome {
    /// One that says nothing but how its search ended, and what that took.
    pub(crate) fn unsolved(status: Status, nodes: u64, time: Duration) -> Outcome {
        let (solution, length, goal, orientation, solutions, optimal, lower_bound) =
            Default::default();
        let (colours, reason, cost, costs, complete, variants, steps, next_moves) =
            Default::default();
        Outcome {
            status,
            solution,
            length,
            goal,
            orientation,
            solutions,
            optimal,
            lower_bound,
            nodes,
            time,
            colours,
            reason,
            cost,
            costs,
            complete,
            variants,
            steps,
            next_moves,
        }
    }
}
