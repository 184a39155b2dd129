//! Solutions as they are found: replayed, and kept once each.

use indexmap::IndexSet;
use tripole_core::Depth;

use super::{Query, Replay, Solution, Step};
use crate::{
    Error,
    driver::{Collector, Proof},
};

/// The most solutions that are listed for one position. A list is held in memory, and is one record.
pub const MAX_SOLUTIONS: usize = 1_000_000;

/// Which solutions to list.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Listing {
    /// How many moves longer than the shortest they may be.
    pub slack: Depth,
    /// How many are enough.
    pub most: usize,
}

impl Listing {
    /// Whether it is of all the shortest solutions, and of no others.
    pub fn is_every_shortest(self) -> bool {
        self.slack == 0 && self.most == usize::MAX
    }

    /// The greatest length that is still wanted when `count` solutions have come, of which the best is
    /// `shortest`. Without a `listing`, only a shorter one is.
    pub fn longest_wanted(
        listing: Option<Listing>,
        shortest: Option<Depth>,
        count: usize,
    ) -> Option<Depth> {
        match (shortest, listing) {
            (None, _) => Some(Depth::MAX),
            (Some(shortest), None) => shortest.checked_sub(1),
            (Some(shortest), Some(it)) => {
                (count < it.most).then(|| shortest.saturating_add(it.slack))
            }
        }
    }
}

/// What a query found.
pub(crate) struct Found<S: Step> {
    /// The best first.
    pub solutions: Vec<Solution<S>>,
    /// The length of the first.
    pub length: Option<u32>,
    /// Whether that is proved shortest, or under a cost file, cheapest.
    pub is_optimal: bool,
    /// Under a cost, that of each.
    pub costs: Vec<f64>,
    pub proof: Proof,
}

/// The best solution so far, or a list. Nothing gets in without passing its replay.
pub(crate) struct SolutionSet<'a, S: Step> {
    query: Query<'a, S>,
    best: Option<Solution<S>>,
    listed: IndexSet<Solution<S>>,
    shortest: Option<Depth>,
    fault: Option<Error>,
}

impl<'a, S: Step> SolutionSet<'a, S> {
    pub fn new(query: Query<'a, S>) -> Self {
        SolutionSet { query, best: None, listed: IndexSet::new(), shortest: None, fault: None }
    }

    /// What it holds after the search that ended with `proof`.
    pub fn found(self, proof: Proof) -> Result<Found<S>, Error> {
        self.fault.map_or(Ok(()), Err)?;
        Ok(Found {
            solutions: self.best.into_iter().chain(self.listed).collect(),
            length: self.shortest.map(u32::from),
            is_optimal: self.shortest.is_some() && self.shortest == proof.lower_bound,
            costs: Vec::new(),
            proof,
        })
    }
}

impl<S: Step> Collector<Solution<S>> for SolutionSet<'_, S> {
    fn take(&mut self, mut solution: Solution<S>, length: Depth) {
        let Query { step, start, listing, .. } = self.query;
        // A list's lengths rise, and a shortest solution has no shorter one to pad.
        let may_be_padded = listing.is_some() && self.shortest.is_some_and(|it| it < length);
        match (step.replay(start, &mut solution, may_be_padded), listing) {
            (Replay::Wrong, _) => {
                return self.fault = Some(Error::FailedReplay(solution.text(step)));
            }
            (Replay::Redundant, Some(_)) => return,
            (_, Some(_)) => drop(self.listed.insert(solution)),
            (_, None) => self.best = Some(solution),
        }
        self.shortest = Some(length.min(self.shortest.unwrap_or(length)));
        if self.listed.len() > MAX_SOLUTIONS {
            self.fault = Some(Error::too_many_solutions());
        }
    }

    fn shortest(&self) -> Option<Depth> {
        self.shortest
    }

    fn longest_wanted(&self) -> Option<Depth> {
        let longest = Listing::longest_wanted(self.query.listing, self.shortest, self.listed.len());
        longest.filter(|_| self.fault.is_none())
    }
}
