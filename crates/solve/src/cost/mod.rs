//! A solve under `--cost`: which solutions are compared. `docs/reference/costs.md` has the rules.

mod costing;
mod ranking;

pub(crate) use costing::Costing;
pub(crate) use ranking::Ranking;
use tripole_core::Depth;
use tripole_search::{Effort, Meter, Stop};

use crate::{
    Error,
    driver::{Aim, Collector},
    step::{Found, Listing, Query, Step},
};

/// What a step knows of its puzzle's costs.
pub(crate) trait CostedStep: Step {
    /// The cheapest way to write `turns`, and its cost, unless that is over `limit`.
    fn cheapest_spelling(&self, turns: &[Self::Turn], limit: f64)
    -> Option<(Vec<Self::Turn>, f64)>;

    /// The length of `turns` in its metric.
    fn length(&self, turns: &[Self::Turn]) -> u32;

    /// `turns` without a first rotation, and with those that commute in one order. Two solutions that
    /// agree in this are one algorithm.
    fn motions(&self, turns: &[Self::Turn]) -> Vec<Self::Turn>;

    /// Offers `ranking` some more solutions, where the first has this `length` and is not proved shortest.
    fn sample(
        _query: Query<'_, Self>,
        _length: Depth,
        _ranking: &mut Ranking<'_, Self>,
        _meter: &mut Meter<'_>,
    ) -> Result<(), Stop> {
        Ok(())
    }

    /// Offers `ranking` solutions until none is left that it would put among its first. Returns whether
    /// it came so far.
    fn prove_cheapest(
        query: Query<'_, Self>,
        ranking: &mut Ranking<'_, Self>,
        meter: &mut Meter<'_>,
    ) -> Result<bool, Stop>;
}

pub(crate) fn solve<S: CostedStep>(
    query: Query<'_, S>,
    costing: &Costing,
    effort: &Effort<'_>,
) -> Result<Found<S>, Error> {
    let (mut ranking, lists) = (Ranking::new(query, costing), query.listing.is_some());
    // Where the rest of the time goes to costs, any first solution will do.
    let is_hurried = costing.proves || query.cx.settings.aim == Aim::Short;
    let aim = if is_hurried && !lists { Aim::First } else { query.aim };
    let mut proof = S::search(Query { aim, ..query }, &mut ranking, effort)?;
    let Some(length) = ranking.shortest().filter(|_| proof.stop.is_none()) else {
        return ranking.found(proof, false);
    };
    if !lists && proof.lower_bound != Some(length) {
        proof.stop = S::sample(query, length, &mut ranking, &mut effort.meter()).err();
        proof.is_exhaustive = false;
    } else if !lists && !costing.proves {
        ranking.listing = Some(Listing { slack: 0, most: usize::MAX });
        let shortest = Query { aim: Aim::Proof, listing: ranking.listing, ..query };
        let listed = S::search(shortest, &mut ranking, effort)?;
        (proof.stop, proof.is_exhaustive) = (listed.stop, listed.is_exhaustive);
    }
    let mut is_cheapest = false;
    if costing.proves && proof.stop.is_none() {
        let proved = S::prove_cheapest(query, &mut ranking, &mut effort.meter());
        (is_cheapest, proof.stop) = (proved == Ok(true), proved.err());
        // Without a list, this search is the one that finds all that `--best` asks for.
        proof.is_exhaustive =
            if lists { proof.is_exhaustive && proof.stop.is_none() } else { is_cheapest };
    }
    ranking.found(proof, is_cheapest)
}
