//! Solutions in the order of their cost, each in its cheapest spelling.

use std::collections::{BTreeMap, HashMap};

use tripole_algs::cost::Priced;
use tripole_core::{
    Depth,
    notation::{Layers, Turn},
};
use tripole_search::Effort;

use super::Costing;
use crate::{
    Error, Listing, MAX_SOLUTIONS, Outcome, Replay, SolutionSet,
    cube::{Problem, Solution},
    driver::{Collector, Proof},
};

/// A cost as its bits, which sort as it does, and the order in which equals came.
type Rank = (u64, u64);

/// The cheapest solutions so far. Its memory is that of those it keeps.
pub(super) struct Ranking<'a> {
    problem: &'a Problem<'a>,
    costing: &'a Costing,
    /// Which lengths and how many solutions a driver is to list, if it lists.
    pub listing: Option<Listing>,
    /// How many to keep.
    pub room: usize,
    kept: BTreeMap<Rank, (Solution, u32)>,
    /// The rank of each one that is kept, by what the hands do.
    ranks: HashMap<Vec<Turn>, Rank>,
    /// How many have come, less those that only repeat one.
    offered: u64,
    shortest: Option<Depth>,
    /// A solution that failed its replay.
    wrong: Option<Solution>,
}

impl<'a> Ranking<'a> {
    pub fn new(problem: &'a Problem<'a>, costing: &'a Costing) -> Ranking<'a> {
        let listing = problem.listing;
        // One over the most that a list may have, so that it is refused as any other list is.
        let room = costing.best.or(listing.map(|_| usize::MAX)).unwrap_or(1).min(MAX_SOLUTIONS + 1);
        let (kept, ranks, offered, shortest, wrong) = Default::default();
        Ranking { problem, costing, listing, room, kept, ranks, offered, shortest, wrong }
    }

    /// What a solution must cost less than, to be among the first `count`.
    pub fn limit_for(&self, count: usize) -> f64 {
        if self.is_done() {
            return 0.0;
        }
        let rank = match self.kept.len().checked_sub(count) {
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

    /// Takes a solution of any length.
    pub fn offer(&mut self, mut solution: Solution) {
        let Problem { cube, request, plan, .. } = *self.problem;
        let limit = match solution.replay(cube, request, plan) {
            Replay::Wrong => return self.wrong = Some(solution),
            // A counted turn that could be free may still pay, if it keeps a dear pair apart.
            Replay::Redundant if self.costing.runs.is_some() && !self.kept.is_empty() => {
                self.limit_for(1).next_down()
            }
            Replay::Redundant if self.listing.is_some() || !self.kept.is_empty() => return,
            Replay::Redundant | Replay::Sound => self.limit_for(self.room),
        };
        let metric = self.problem.cx.settings.metric;
        let runs = solution.turns().chunk_by(|a, b| a.face().axis() == b.face().axis());
        let length: u32 = runs.map(|run| metric.run_length(run)).sum();
        let depth = Depth::try_from(length).unwrap_or(Depth::MAX);
        self.shortest = Some(depth.min(self.shortest.unwrap_or(depth)));
        self.offered += 1;

        let priced = self.costing.model.cheapest(solution.turns(), limit);
        let Some(Priced { turns, cost }) = priced.filter(|priced| priced.cost <= limit) else {
            return;
        };
        let (rank, motions) = ((cost.to_bits(), self.offered), motions(&turns));
        if let Some(twin) = self.ranks.get(&motions) {
            if *twin < rank {
                return self.offered -= 1;
            }
            self.kept.remove(twin);
        }
        self.ranks.insert(motions, rank);
        self.kept.insert(rank, (solution.respelled(turns), length));
        if self.kept.len() > self.room
            && let Some((_, (dearest, _))) = self.kept.pop_last()
        {
            self.ranks.remove(&self::motions(dearest.turns()));
        }
    }

    /// Replays what it has kept as it will be printed. `is_cheapest` says that this was proved.
    pub fn outcome(
        self,
        proof: Proof,
        is_cheapest: bool,
        effort: &Effort<'_>,
    ) -> Result<Outcome, Error> {
        if let Some(solution) = self.wrong {
            return Err(Error::FailedReplay(solution.to_string()));
        }
        let Problem { cube, request, plan, cx, .. } = *self.problem;
        let replay = |solution: &mut Solution| match solution.replay(cube, request, plan) {
            Replay::Wrong => Replay::Wrong,
            Replay::Redundant | Replay::Sound => Replay::Sound,
        };
        let is_listed = cx.settings.listing.is_some() || self.costing.best.is_some();
        let mut printed =
            SolutionSet::new(is_listed.then_some(Listing { slack: 0, most: usize::MAX }), replay);
        let costs: Vec<f64> = self.kept.keys().map(|rank| f64::from_bits(rank.0)).collect();
        let length = self.kept.values().next().map(|(_, length)| *length);
        self.kept.into_values().for_each(|(solution, _)| printed.take(solution, 0));
        let is_shortest = length.is_some() && length == proof.lower_bound.map(u32::from);
        Ok(Outcome {
            length,
            optimal: if self.costing.model.weights().is_some() { is_cheapest } else { is_shortest },
            cost: costs.first().copied(),
            costs: (is_listed && length.is_some()).then_some(costs),
            ..self.problem.outcome(printed, proof, effort)?
        })
    }
}

/// `turns` without a first rotation, and with parallel turns in one order. Two solutions that agree
/// in this are one algorithm.
fn motions(turns: &[Turn]) -> Vec<Turn> {
    let mut motions =
        Vec::from_iter(turns.iter().copied().filter(|it| it.layers() != Layers::Rotation));
    motions.chunk_by_mut(|a, b| a.face().axis() == b.face().axis()).for_each(<[Turn]>::sort);
    motions
}

impl Collector<Solution> for Ranking<'_> {
    fn take(&mut self, solution: Solution, _: Depth) {
        self.offer(solution);
    }

    fn shortest(&self) -> Option<Depth> {
        self.shortest
    }

    fn longest_wanted(&self) -> Option<Depth> {
        match (self.shortest, self.listing) {
            _ if self.is_done() => None,
            (None, _) => Some(Depth::MAX),
            (Some(shortest), None) => shortest.checked_sub(1),
            (Some(shortest), Some(Listing { slack, most })) => {
                (self.offered < most as u64).then(|| shortest.saturating_add(slack))
            }
        }
    }
}
