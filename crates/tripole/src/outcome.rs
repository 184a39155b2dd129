//! What a solve found.

use std::time::Duration;

use crate::{Metric, Status};

/// The result of solving one cube.
///
/// ```
/// # let tables = std::env::temp_dir().join("tripole-examples");
/// # let builder = tripole::Solver::builder().tables(tables);
/// let outcome = builder.build()?.solve(&"R U2".parse()?)?;
/// assert_eq!(outcome.solution.as_deref(), Some("U2 R'"));
/// assert_eq!((outcome.length, outcome.lower_bound, outcome.optimal), (Some(2), Some(2), true));
/// # Ok::<(), tripole::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Outcome {
    /// How the search ended.
    pub status: Status,
    /// Moves, separated by spaces, that reach the goal. Empty for a cube that is there already.
    pub solution: Option<String>,
    /// The solution's length in `metric`.
    pub length: Option<u32>,
    /// What one move is.
    pub metric: Metric,
    /// The name or the 54 stickers of the goal that was met; `None` for the solved cube.
    ///
    /// If `solutions` meet several goals, they are joined by `|`, starting with that of `solution`.
    pub goal: Option<String>,
    /// The rotation under which the goal was met, if any side was allowed: empty for none.
    ///
    /// If `solutions` need several, they are joined in the same way.
    pub orientation: Option<String>,
    /// Every solution, if more than one was asked for.
    pub solutions: Option<Vec<String>>,
    /// Whether the solution is proved shortest, or under a cost file, cheapest.
    pub optimal: bool,
    /// No solution is shorter than this, by proof. `None` if there is no solution of any length.
    pub lower_bound: Option<u32>,
    /// How many table entries the search read.
    pub nodes: u64,
    /// The time that it took, summed over threads, without building or loading tables.
    pub time: Duration,
    /// What the solution costs, if a [cost](crate::SolverBuilder::cost) was given.
    pub cost: Option<f64>,
    /// What each of `solutions` costs, cheapest first.
    pub costs: Option<Vec<f64>>,
    /// If a list was asked for: false if a limit on time or count ended its search early.
    pub complete: Option<bool>,
}

impl Outcome {
    pub(crate) fn new(found: tripole_solve::Outcome, metric: Metric) -> Outcome {
        Outcome {
            status: found.status,
            solution: found.solution,
            length: found.length,
            metric,
            goal: found.goal,
            orientation: found.orientation,
            solutions: found.solutions,
            optimal: found.optimal,
            lower_bound: found.lower_bound,
            nodes: found.nodes,
            time: found.time,
            cost: found.cost,
            costs: found.costs,
            complete: found.complete,
        }
    }
}
