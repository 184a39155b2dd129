//! The unit of all solving: a [`Step`] is a goal and a move set on one puzzle.
//!
//! `solve` is one step, and `analyze` several independent ones. A step knows how to search, replay and write
//! its own puzzle's turns. All else is here, once for every puzzle: a [`Query`] collects typed [`Solution`]s,
//! ranks them by cost if asked, and at last puts them into print.

mod any;
mod plans;
mod solution;
mod solution_set;

use std::hash::Hash;

pub(crate) use any::AnyStep;
use indexmap::IndexSet;
pub(crate) use plans::{PlanCache, SharedTables};
pub(crate) use solution::Solution;
pub use solution_set::MAX_SOLUTIONS;
pub(crate) use solution_set::{Found, Listing, SolutionSet};
use tripole_core::{Colour, Depth};
use tripole_search::{Effort, Stop};

use crate::{
    Error, Outcome, Status,
    context::Context,
    cost::{self, CostedStep},
    driver::{Aim, Collector, Proof},
};

/// A goal and a move set on one puzzle, with the tables that search for it.
pub(crate) trait Step: Sized {
    /// A move of its puzzle.
    type Turn: Copy + Eq + Hash;
    /// A position, with all that the step has worked out to search from it.
    type Start;
    /// Which of the ways to meet its goal a solution takes.
    type Way: Copy + Default;

    /// When its searches are done, unless a query says otherwise.
    fn aim(&self) -> Aim;

    /// Runs the driver on the engines that suit `query`.
    fn search(
        query: Query<'_, Self>,
        solutions: &mut dyn Collector<Solution<Self>>,
        effort: &Effort<'_>,
    ) -> Result<Proof, Error>;

    /// Plays `solution` from `start`, and completes it with the way that it takes and any free last turn.
    /// One that `may_be_padded` is also redundant if its first moves already meet each way that it ends in.
    fn replay(
        &self,
        start: &Self::Start,
        solution: &mut Solution<Self>,
        may_be_padded: bool,
    ) -> Replay;

    /// Appends `turn` as it is written.
    fn write(&self, turn: Self::Turn, text: &mut String);

    /// Each move that some spelling of `solutions` starts with, and that is not two cheaper ones.
    fn first_moves(&self, solutions: &[Solution<Self>]) -> Vec<String>;

    /// What a record says of the ways that `solutions` take.
    fn labels(&self, start: &Self::Start, solutions: &[Solution<Self>]) -> Labels;

    /// Why no moves reach the goal, once a search has found that none do.
    fn obstacle(query: Query<'_, Self>) -> String;
}

/// What a replay says of a solution.
pub(crate) enum Replay {
    /// It reaches the goal with the moves allowed.
    Sound,
    /// It only respells or pads another solution, and is not listed.
    Redundant,
    /// It does not, so an engine or a table is faulty.
    Wrong,
}

/// The fields of an [`Outcome`] that say how its solutions meet the goal.
#[derive(Default)]
pub(crate) struct Labels {
    pub goal: Option<String>,
    pub orientation: Option<String>,
    pub colours: Vec<Colour>,
    /// For each solution: its goal with its slot, axis or place, if the goal can be met in several.
    pub variants: Option<Vec<String>>,
}

/// The different `names`, between `|`.
pub(crate) fn joined(names: impl Iterator<Item = String>) -> String {
    Vec::from_iter(IndexSet::<String>::from_iter(names)).join("|")
}

/// One position of a step, and what is asked of it.
pub(crate) struct Query<'a, S: Step> {
    pub cx: Context<'a>,
    pub step: &'a S,
    pub start: &'a S::Start,
    /// The length limit, if it is not the step's own.
    pub limit: Option<Depth>,
    pub aim: Aim,
    pub listing: Option<Listing>,
}

impl<S: Step> Clone for Query<'_, S> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<S: Step> Copy for Query<'_, S> {}

impl<'a, S: CostedStep> Query<'a, S> {
    /// What the options ask of `start`.
    pub fn new(cx: Context<'a>, step: &'a S, start: &'a S::Start, limit: Option<Depth>) -> Self {
        Query { cx, step, start, limit, aim: step.aim(), listing: cx.settings.listing }
    }

    /// Its solutions, each of which has passed its replay.
    pub fn solve(self, effort: &Effort<'_>) -> Result<Found<S>, Error> {
        if let Some(costing) = &self.cx.settings.costing {
            return cost::solve(self, costing, effort);
        }
        let mut solutions = SolutionSet::new(self);
        let proof = S::search(self, &mut solutions, effort)?;
        solutions.found(proof)
    }

    /// The same in print.
    pub fn outcome(self) -> Result<Outcome, Error> {
        let (Query { cx, step, start, .. }, settings) = (self, self.cx.settings);
        let effort = Effort::new(cx.caller.cancel.flag(), settings.time_limit);
        let Found { mut solutions, length, is_optimal, costs, proof } = self.solve(&effort)?;
        let status = match proof.stop {
            Some(Stop::NoTable(error)) => return Err(Error::from_table(error)),
            Some(Stop::Cancelled | Stop::Superseded | Stop::Deferred) => {
                return Err(Error::Cancelled);
            }
            _ if length.is_some() => Status::Solved,
            Some(Stop::OutOfTime) => Status::Timeout,
            None => Status::None,
        };
        let has_all = settings.next_moves && length.is_some() && proof.is_exhaustive;
        let next_moves = has_all.then(|| step.first_moves(&solutions));
        let lists = settings.lists || settings.costing.as_ref().is_some_and(|it| it.best.is_some());
        solutions.truncate(if lists { usize::MAX } else { 1 });
        let (is_listed, text) = (lists && length.is_some(), |it: &Solution<S>| it.text(step));
        let Labels { goal, orientation, colours, variants } = step.labels(start, &solutions);
        Ok(Outcome {
            status,
            solution: solutions.first().map(text),
            length,
            goal,
            orientation,
            solutions: is_listed.then(|| solutions.iter().map(text).collect()),
            optimal: is_optimal,
            lower_bound: proof.lower_bound.map(u32::from),
            nodes: effort.nodes(),
            time: effort.time(),
            colours,
            reason: proof.lower_bound.is_none().then(|| S::obstacle(self)),
            cost: costs.first().copied(),
            costs: (is_listed && settings.costing.is_some()).then_some(costs),
            complete: lists.then_some(proof.is_exhaustive),
            variants,
            steps: None,
            next_moves,
        })
    }
}
