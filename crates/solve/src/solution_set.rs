//! Solutions as they are found: replayed, kept once each, and at last put into print.

use std::{fmt::Display, hash::Hash};

use indexmap::IndexSet;
use tripole_core::Depth;
use tripole_search::{Effort, Stop};

use crate::{
    Error, Outcome, Status,
    driver::{Collector, Proof},
};

/// The most solutions that are listed for one position. A list is held in memory, and is one record.
pub const MAX_SOLUTIONS: usize = 1_000_000;

/// Which solutions to list.
#[derive(Clone, Copy, Debug)]
pub struct Listing {
    /// How many moves longer than the shortest they may be.
    pub slack: Depth,
    /// How many are enough.
    pub most: usize,
}

/// What a replay says of a solution.
pub enum Replay {
    /// It reaches the goal with the moves allowed.
    Sound,
    /// It only respells another solution, and is not listed.
    Redundant,
    /// It does not, so an engine or a table is faulty.
    Wrong,
}

/// The best solution so far, or a list. Nothing gets in without passing `replay`, which may
/// complete a solution, as with a free last turn.
pub struct SolutionSet<S, R> {
    listing: Option<Listing>,
    replay: R,
    kept: IndexSet<S>,
    shortest: Option<Depth>,
    fault: Option<Error>,
}

impl<S: Display, R: FnMut(&mut S) -> Replay> SolutionSet<S, R> {
    /// An empty set, which keeps one solution unless there is a `listing`.
    pub fn new(listing: Option<Listing>, replay: R) -> Self {
        SolutionSet { listing, replay, kept: IndexSet::new(), shortest: None, fault: None }
    }

    /// The solutions so far, in the order in which they came.
    pub fn iter(&self) -> impl Iterator<Item = &S> {
        self.kept.iter()
    }

    /// The outcome of the search that filled the set. Its `goal` and `orientation` are left empty.
    pub fn outcome(self, proof: Proof, effort: &Effort<'_>) -> Result<Outcome, Error> {
        let status = match (self.fault, proof.stop) {
            (Some(fault), _) => return Err(fault),
            (_, Some(Stop::NoTable(error))) => return Err(Error::from_table(error)),
            (_, Some(Stop::Cancelled | Stop::Superseded | Stop::Deferred)) => {
                return Err(Error::Cancelled);
            }
            _ if self.shortest.is_some() => Status::Solved,
            (_, Some(Stop::OutOfTime)) => Status::Timeout,
            (_, None) => Status::None,
        };
        let is_listed = self.listing.is_some() && status == Status::Solved;
        Ok(Outcome {
            status,
            solution: self.kept.first().map(S::to_string),
            length: self.shortest.map(u32::from),
            goal: None,
            orientation: None,
            solutions: is_listed.then(|| self.kept.into_iter().map(|it| it.to_string()).collect()),
            optimal: self.shortest.is_some() && self.shortest == proof.lower_bound,
            lower_bound: proof.lower_bound.map(u32::from),
            nodes: effort.nodes(),
            time: effort.time(),
            down: Vec::new(),
            reason: None,
            cost: None,
            costs: None,
            complete: self.listing.map(|_| proof.is_exhaustive),
        })
    }
}

impl<S: Display + Hash + Eq, R: FnMut(&mut S) -> Replay> Collector<S> for SolutionSet<S, R> {
    fn take(&mut self, mut solution: S, length: Depth) {
        match ((self.replay)(&mut solution), self.listing) {
            (Replay::Wrong, _) => {
                return self.fault = Some(Error::FailedReplay(solution.to_string()));
            }
            (Replay::Redundant, Some(_)) => return,
            (_, Some(_)) => {}
            (_, None) => self.kept.clear(),
        }
        self.kept.insert(solution);
        self.shortest = Some(length.min(self.shortest.unwrap_or(length)));
        if self.kept.len() > MAX_SOLUTIONS {
            self.fault = Some(Error::InvalidCube(format!(
                "it has more than {MAX_SOLUTIONS} solutions, which is the most that are listed; \
                 give --max-solutions {MAX_SOLUTIONS} or fewer, less --slack, or --best with --cost"
            )));
        }
    }

    fn shortest(&self) -> Option<Depth> {
        self.shortest
    }

    fn longest_wanted(&self) -> Option<Depth> {
        match (self.shortest, self.listing) {
            _ if self.fault.is_some() => None,
            (None, _) => Some(Depth::MAX),
            (Some(shortest), None) => shortest.checked_sub(1),
            (Some(shortest), Some(Listing { slack, most })) => {
                (self.kept.len() < most).then(|| shortest.saturating_add(slack))
            }
        }
    }
}
