//! What a solve found.

use std::time::Duration;

use tripole_formats::record::{self, MethodStep, Record};

use crate::{Error, Metric, SolvedStep, Status};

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
    /// If [colours](crate::SolverBuilder::colors) were given: the one that is down in `solution`, or in
    /// each of `solutions`, joined by `|`.
    pub color: Option<String>,
    /// Why the allowed moves cannot solve it, if that is known.
    pub reason: Option<String>,
    /// The puzzle's id, such as `333`, or its definition's name.
    pub puzzle: String,
    /// The position's stickers. A definition has none.
    pub facelets: Option<String>,
    /// The only moves that were allowed, between commas.
    pub moves: Option<String>,
    /// Whether a turn of U before the solution and one after it were free.
    pub auf: bool,
    /// What `cost` is reckoned by: `hands`, the name of a cost file, or `inline`.
    pub cost_model: Option<String>,
    /// The length within which a cost file's solution is the cheapest, if there was a limit.
    pub max_length: Option<u32>,
    /// For `solution`, or for each of `solutions`: its goal with its slot, axis or place, where the goal can
    /// be met in several. In a method's list, the names of its steps.
    pub variants: Option<Vec<String>>,
    /// The name or the chain of the [method](crate::SolverBuilder::method).
    pub method: Option<String>,
    /// That method's steps.
    pub steps: Option<Vec<SolvedStep>>,
    /// If [they were asked for](crate::SolverBuilder::next_moves): every move that brings the cube one nearer.
    pub next_moves: Option<Vec<String>>,
}

impl Outcome {
    /// What `record` says of its search, unless its entry is invalid.
    pub(crate) fn of(record: Record) -> Result<Outcome, Error> {
        let status = match record.status {
            record::Status::Solved => Status::Solved,
            record::Status::None => Status::None,
            record::Status::Timeout => Status::Timeout,
            _ => return Err(Error::InvalidCube(record.cause().into_owned())),
        };
        let step =
            |MethodStep { name, moves, length, total }| SolvedStep::new(name, moves, length, total);
        Ok(Outcome {
            status,
            solution: record.solution,
            length: record.length,
            metric: record.metric.unwrap_or_default().parse()?,
            goal: record.goal,
            orientation: record.orientation,
            solutions: record.solutions,
            optimal: record.optimal.unwrap_or_default(),
            lower_bound: record.lower_bound,
            nodes: record.nodes.unwrap_or_default(),
            time: Duration::from_secs_f64(record.seconds.unwrap_or_default()),
            cost: record.cost,
            costs: record.costs,
            complete: record.complete,
            color: record.color,
            reason: record.reason,
            puzzle: record.puzzle.unwrap_or_default().into_owned(),
            facelets: record.facelets,
            moves: record.moves,
            auf: record.auf.unwrap_or_default(),
            cost_model: record.cost_model,
            max_length: record.max_length,
            variants: record.variants,
            method: record.method,
            next_moves: record.next_moves,
            steps: record.steps.map(|steps| steps.into_iter().map(step).collect()),
        })
    }
}
