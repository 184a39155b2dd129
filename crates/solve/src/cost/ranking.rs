//! Solutions in the order of their cost, each in its cheapest spelling.

use std::collections::{BTreeMap, HashMap};

use tripole_core::Depth;

use super::{CostedStep, Costing};
use crate::{
    Error, MAX_SOLUTIONS,
    driver::{Collector, Proof},
    step::{Found, Listing, Query, Replay, Solution, Step},
};

/// A cost as its bits, which sort as it does, and the order in which equals came.
type Rank = (u64, usize);

/// The cheapest solutions so far. Its memory is that of those it keeps.
pub(crate) struct Ranking<'a, S: Step> {
    query: Query<'a, S>,
    costing: &'a Costing,
    /// Which lengths and how many solutions a driver is to list, if it lists.
    pub listing: Option<Listing>,
    /// How many to keep.
    room: usize,
    kept: BTreeMap<Rank, (Solution<S>, u32)>,
    /// The rank of each one that is kept, by what the hands do.
    ranks: HashMap<Vec<S::Turn>, Rank>,
    /// A redundant solution that is kept only while it is the cheapest.
    redundant: Option<Rank>,
    /// How many have come, less those that are redundant or only repeat one.
    offered: usize,
    shortest: Option<Depth>,
    /// A solution that failed its replay.
    wrong: Option<Solution<S>>,
}

impl<'a, S: CostedStep> Ranking<'a, S> {
    pub(super) fn new(query: Query<'a, S>, costing: &'a Costing) -> Self {
        let listing = query.listing;
        // One over the most that a list may have, so that it is refused as any other list is.
        let room = costing.best.or(listing.map(|_| usize::MAX)).unwrap_or(1).min(MAX_SOLUTIONS + 1);
        let (kept, ranks, redundant, offered, shortest, wrong) = Default::default();
        Ranking { query, costing, listing, room, kept, ranks, redundant, offered, shortest, wrong }
    }

    /// How many of its first are to be proved cheapest. Of a list that other flags ask for, only the head is.
    pub fn to_prove(&self) -> usize {
        if self.query.listing.is_some() { 1 } else { self.room }
    }

    /// What a solution must cost less than, to be among the first `count`.
    pub fn limit_for(&self, count: usize) -> f64 {
        let rank = match self.kept.len().checked_sub(count) {
            _ if self.is_done() => return 0.0,
            Some(0) => self.kept.keys().next_back(),
            Some(_) => self.kept.keys().nth(count - 1),
            None => None,
        };
        rank.map_or(f64::INFINITY, |rank| f64::from_bits(rank.0))
    }

    /// Whether the outcome is an error already.
    fn is_done(&self) -> bool {
        self.wrong.is_some() || self.kept.len() > MAX_SOLUTIONS
    }

    /// Replays `solution`. Only a list has to leave padded ones out, since they are seldom the cheapest.
    fn replay(&self, solution: &mut Solution<S>) -> Replay {
        let is_listed = self.query.listing.is_some() || self.costing.best.is_some();
        self.query.step.replay(self.query.start, solution, is_listed)
    }

    /// Takes a solution of any length.
    pub fn offer(&mut self, mut solution: Solution<S>) {
        let (step, replay) = (self.query.step, self.replay(&mut solution));
        let is_sound = matches!(replay, Replay::Sound);
        let limit = match replay {
            Replay::Wrong => return self.wrong = Some(solution),
            // A turn that is not needed, or could be free, may still pay if it keeps a dear pair apart.
            Replay::Redundant if self.costing.proves && !self.kept.is_empty() => {
                self.limit_for(1).next_down()
            }
            Replay::Redundant if self.listing.is_some() || !self.kept.is_empty() => return,
            Replay::Redundant | Replay::Sound => self.limit_for(self.room),
        };
        let length = step.length(&solution.turns);
        let depth = Depth::try_from(length).unwrap_or(Depth::MAX);
        self.shortest = Some(depth.min(self.shortest.unwrap_or(depth)));
        self.offered += usize::from(is_sound);
        let priced = step.cheapest_spelling(&solution.turns, limit);
        let Some((turns, cost)) = priced.filter(|&(_, cost)| cost <= limit) else { return };
        let (rank, motions) = ((cost.to_bits(), self.offered), step.motions(&turns));
        if let Some(twin) = self.ranks.get(&motions) {
            if *twin < rank {
                return self.offered -= usize::from(is_sound);
            }
            self.kept.remove(twin);
        }
        self.ranks.insert(motions, rank);
        self.kept.insert(rank, (Solution::new(solution.before, turns), length));
        if self.kept.keys().next() == Some(&rank)
            && let Some(beaten) =
                std::mem::replace(&mut self.redundant, (!is_sound).then_some(rank))
            && let Some((beaten, _)) = self.kept.remove(&beaten)
        {
            self.ranks.remove(&step.motions(&beaten.turns));
        }
        if self.kept.len() > self.room
            && let Some((_, (dearest, _))) = self.kept.pop_last()
        {
            self.ranks.remove(&step.motions(&dearest.turns));
        }
    }

    /// Replays what it has kept as it will be printed. `is_cheapest` says that this was proved.
    pub(super) fn found(mut self, proof: Proof, is_cheapest: bool) -> Result<Found<S>, Error> {
        let step = self.query.step;
        self.wrong.take().map_or(Ok(()), |it| Err(Error::FailedReplay(it.text(step))))?;
        if self.kept.len() > MAX_SOLUTIONS {
            return Err(Error::too_many_solutions());
        }
        let costs = self.kept.keys().map(|rank| f64::from_bits(rank.0)).collect();
        let length = self.kept.values().next().map(|(_, length)| *length);
        let kept = std::mem::take(&mut self.kept);
        let replayed = |(mut solution, _): (Solution<S>, _)| match self.replay(&mut solution) {
            Replay::Wrong => Err(Error::FailedReplay(solution.text(step))),
            Replay::Redundant | Replay::Sound => Ok(solution),
        };
        let solutions = kept.into_values().map(replayed).collect::<Result<_, _>>()?;
        let is_shortest = length.is_some() && length == proof.lower_bound.map(u32::from);
        let is_optimal = if self.costing.is_file() { is_cheapest } else { is_shortest };
        Ok(Found { solutions, length, is_optimal, costs, proof })
    }
}

impl<S: CostedStep> Collector<Solution<S>> for Ranking<'_, S> {
    fn take(&mut self, solution: Solution<S>, _: Depth) {
        self.offer(solution);
    }

    fn shortest(&self) -> Option<Depth> {
        self.shortest
    }

    fn longest_wanted(&self) -> Option<Depth> {
        Listing::longest_wanted(self.listing, self.shortest, self.offered)
            .filter(|_| !self.is_done())
    }
}
