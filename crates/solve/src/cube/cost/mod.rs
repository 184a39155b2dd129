//! A solve under `--cost`: which solutions are compared. `docs/reference/costs.md` has the rules.

mod cheapest;
mod costing;
mod ranking;

pub(super) use cheapest::Aims;
pub(crate) use costing::Costing;
use ranking::Ranking;
use tripole_core::Depth;
use tripole_search::{Meter, Stop};

use super::{Problem, shallow_depth, whole};
use crate::{
    Error, Listing, Outcome,
    driver::{Aim, Collector},
};

/// The reads that the two-phase search gets to find solutions to compare, without a time limit.
const SAMPLE_READS: f64 = 200_000.0;
/// How much longer than its shortest those may be. Each move more gives ten times as many.
const SAMPLE_SLACK: Depth = 2;
/// A cube this far beyond the shallow depth is worth a try at a proof, within a time limit.
const WITHIN_REACH: Depth = 4;

pub(super) fn solve(problem: &Problem<'_>, costing: &Costing) -> Result<Outcome, Error> {
    let (settings, effort) = (problem.cx.settings, &problem.effort());
    let mut ranking = Ranking::new(problem, costing);
    // Where the rest of the time goes to costs, any first solution will do.
    let is_hurried = costing.runs.is_some() || settings.aim == Aim::Short;
    let aim = if is_hurried && problem.listing.is_none() { Aim::First } else { problem.aim };
    let mut proof = Problem { aim, ..*problem }.search(&mut ranking, effort)?;
    let Some(length) = ranking.shortest().filter(|_| proof.stop.is_none()) else {
        return ranking.outcome(proof, false, effort);
    };

    if problem.listing.is_none() && proof.lower_bound != Some(length) {
        let tries_proof = costing.runs.is_some()
            && (settings.aim == Aim::Proof
                || length <= shallow_depth(settings.metric) + WITHIN_REACH);
        let takes_all_time = settings.time_limit.is_some() && !tries_proof;
        proof.stop = sample(problem, takes_all_time, &mut ranking, &mut effort.meter()).err();
        proof.is_exhaustive = false;
    } else if problem.listing.is_none() && costing.runs.is_none() {
        ranking.listing = Some(Listing { slack: 0, most: usize::MAX });
        let shortest = Problem { aim: Aim::Proof, listing: ranking.listing, ..*problem };
        let listed = shortest.search(&mut ranking, effort)?;
        (proof.stop, proof.is_exhaustive) = (listed.stop, listed.is_exhaustive);
    }
    let runs = costing.runs.as_ref().filter(|_| proof.stop.is_none());
    if let Some(runs) = runs {
        proof.stop = cheapest::prove(problem, runs, &mut ranking, &mut effort.meter()).err();
    }
    let is_cheapest = runs.is_some() && proof.stop.is_none();
    // Without a list, the search for the cheapest has found all that `--best` asks for.
    proof.is_exhaustive =
        proof.stop.is_none() && (proof.is_exhaustive || is_cheapest && problem.listing.is_none());
    ranking.outcome(proof, is_cheapest, effort)
}

/// Offers `ranking` the solutions that the two-phase search comes to, if it can solve this problem.
fn sample(
    problem: &Problem<'_>,
    takes_all_time: bool,
    ranking: &mut Ranking<'_>,
    meter: &mut Meter<'_>,
) -> Result<(), Stop> {
    let (cx, roots) = (problem.cx, whole::roots(problem, problem.whole_targets()));
    if roots.is_empty() {
        return Ok(());
    }
    let tables = meter.paused(|_| cx.tables.whole(cx.earlier, cx.caller))?;
    // Several roots take turns, each starting again with more reads than before.
    let mut reads = if takes_all_time && roots.len() == 1 { f64::INFINITY } else { SAMPLE_READS };
    loop {
        for root in &roots {
            let limit = |ranking: &Ranking<'_>| {
                let longest = ranking.shortest().unwrap_or(0).saturating_add(SAMPLE_SLACK);
                tables.metric.longest_within(longest.min(problem.limit()), &root.cube).unwrap_or(0)
            };
            let search = tables.two_phase.start(&root.cube);
            search.list(limit(ranking), reads / roots.len() as f64, meter, |alg| {
                ranking.offer(root.solution(problem, &alg).0);
                limit(ranking)
            })?;
        }
        if !takes_all_time {
            return Ok(());
        }
        meter.check()?;
        reads *= 4.0;
    }
}
