//! Node counts that change only when a search or its tables do.
//!
//! These are the node signatures of `tripole bench --memory 16MB`. A change that means to alter a
//! search takes new ones; a refactor must not need to.

use tripole_core::{Cube, Depth, Metric, Scrambler};
use tripole_search::{Effort, Meter, cost, optimal::PassPlan};
use tripole_tables::catalog::OptimalTier;

use crate::support::*;

/// The reads that `solve` takes, on one thread, for eight seeded scrambles of `length` moves.
fn signature(metric: Metric, length: Depth, solve: impl Fn(&Cube, &mut Meter<'_>) + Sync) -> u64 {
    let (effort, mut scrambler) = (Effort::new(&NEVER, None), Scrambler::new(0));
    let cubes = [(); 8].map(|()| Cube::SOLVED.after(scrambler.moves(metric, length.into())));
    on_threads(1, || cubes.iter().for_each(|cube| solve(cube, &mut effort.meter())));
    effort.nodes()
}

/// Deepens as a solve does. Beyond `shallow`, two phases get a share of each depth's reads first.
fn of_both_engines(metric: Metric, shallow: Depth, limit: Depth, proves: bool) -> u64 {
    let (optimal, two_phase) = (optimal_engine(metric), fast_engine(metric));
    let reads = |depth| cost::exhaustive(metric, depth, OptimalTier::LEAST);
    signature(metric, limit, |cube, meter| {
        let (mut depth, mut longest) = (optimal.lower_bound(cube), limit);
        let mut finder = two_phase.start(cube);
        while depth <= longest {
            let budget = if proves { 0.015 * reads(depth) } else { 0.1 * reads(longest) };
            let plan = PassPlan::new(metric, depth, OptimalTier::LEAST);
            if depth > shallow
                && let Some(found) = finder.resume(longest, budget, meter).unwrap()
            {
                longest = if proves { found.length(metric) as Depth - metric.stride() } else { 0 };
            } else if optimal.search(cube, depth, plan, meter).unwrap().is_some() {
                return;
            } else {
                depth += metric.stride();
            }
        }
    })
}

#[test]
fn each_metric_keeps_its_node_signatures() {
    for (metric, shallow, (short, optimal), (long, fast)) in [
        (Metric::Htm, 10, (13, 444_615), (21, 41_340)),
        (Metric::Qtm, 12, (15, 142_301), (27, 143_475)),
        (Metric::Axial, 6, (9, 30_985), (17, 476_122)),
        (Metric::Stm, 9, (12, 861_582), (20, 524_202)),
    ] {
        assert_eq!(of_both_engines(metric, shallow, short, true), optimal, "optimal {metric}");
        assert_eq!(of_both_engines(metric, shallow, long, false), fast, "fast {metric}");
    }
}

#[test]
fn the_near_engine_keeps_its_node_signature() {
    let near = near_engine(3);
    assert_eq!(
        signature(Metric::Axial, 6, |cube, meter| drop(near.solve(cube, 6, meter))),
        133_740
    );
}
