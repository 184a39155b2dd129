//! Costs on the 3x3x3.

use tripole_algs::cost::{Cost, Priced, Weights};
use tripole_core::{
    Depth, Metric, MoveSet,
    notation::{Layers, Turn},
};
use tripole_search::{Meter, Stop, cheapest::PricedRuns};

use super::{CubeStep, Problem, cheapest, shallow_depth, whole};
use crate::{
    Error,
    cost::{CostedStep, Costing, Ranking},
    driver::{Aim, Collector},
    step::Query,
};

/// The reads that the two-phase search gets to find solutions to compare, without a time limit.
const SAMPLE_READS: f64 = 200_000.0;
/// How much longer than its shortest those may be. Each move more gives ten times as many.
const SAMPLE_SLACK: Depth = 2;
/// A cube this far beyond the shallow depth is worth a try at a proof, within a time limit.
const WITHIN_REACH: Depth = 4;

/// The cost model, and the branches of the search for the cheapest solution of all if there is to be one.
pub(super) struct CubeCost {
    model: Cost,
    pub runs: Option<PricedRuns>,
}

impl CubeCost {
    /// `listed` are the turns of `--moves`.
    pub fn new(
        costing: &Costing,
        listed: &[Turn],
        metric: Metric,
        max_length: Option<u32>,
    ) -> Result<CubeCost, Error> {
        let Some(file) = costing.weights(Weights::read)? else {
            let model = Cost::hands((!listed.is_empty()).then_some(listed), metric);
            return Ok(CubeCost { model, runs: None });
        };
        let (weights, usual) =
            (Weights::new(&file), if metric == Metric::Stm { "URFDLBMES" } else { "URFDLB" });
        let turns = if listed.is_empty() {
            &MoveSet::turns_in(usual).expect("these are moves")
        } else {
            listed
        };
        let price = |last: Option<Turn>, turn| {
            weights.of(turn) + last.map_or(0.0, |last| weights.between(last, turn))
        };
        let runs = costing.proves.then(|| PricedRuns::new(turns, &price, metric, max_length));
        Ok(CubeCost { model: Cost::weighted(weights, turns, metric), runs })
    }
}

impl CostedStep for CubeStep {
    fn cheapest_spelling(&self, turns: &[Turn], limit: f64) -> Option<(Vec<Turn>, f64)> {
        let Priced { turns, cost } = self.request.cost.as_ref()?.model.cheapest(turns, limit)?;
        Some((turns, cost))
    }

    fn length(&self, turns: &[Turn]) -> u32 {
        let runs = turns.chunk_by(|a, b| a.face().axis() == b.face().axis());
        runs.map(|run| self.request.moves.metric().run_length(run)).sum()
    }

    fn motions(&self, turns: &[Turn]) -> Vec<Turn> {
        let mut motions =
            Vec::from_iter(turns.iter().copied().filter(|it| it.layers() != Layers::Rotation));
        motions.chunk_by_mut(|a, b| a.face().axis() == b.face().axis()).for_each(<[Turn]>::sort);
        motions
    }

    fn sample(
        query: Query<'_, CubeStep>,
        length: Depth,
        ranking: &mut Ranking<'_, CubeStep>,
        meter: &mut Meter<'_>,
    ) -> Result<(), Stop> {
        let settings = query.cx.settings;
        let tries_proof = query.step.request.runs().is_some()
            && (settings.aim == Aim::Proof
                || length <= shallow_depth(settings.metric) + WITHIN_REACH);
        sample(&query.into(), settings.time_limit.is_some() && !tries_proof, ranking, meter)
    }

    fn prove_cheapest(
        query: Query<'_, CubeStep>,
        ranking: &mut Ranking<'_, CubeStep>,
        meter: &mut Meter<'_>,
    ) -> Result<bool, Stop> {
        let Some(runs) = query.step.request.runs() else { return Ok(false) };
        cheapest::prove(&query.into(), runs, ranking, meter).map(|()| true)
    }
}

/// Offers `ranking` the solutions that the two-phase search comes to, if it can solve this problem.
fn sample(
    problem: &Problem<'_>,
    takes_all_time: bool,
    ranking: &mut Ranking<'_, CubeStep>,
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
            let limit = |ranking: &Ranking<'_, CubeStep>| {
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
