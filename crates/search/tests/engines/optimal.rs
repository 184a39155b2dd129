use std::{sync::atomic::AtomicBool, time::Duration};

use tripole_core::{Alg, Axis, Cube, Depth, Face, Metric, Move, Scrambler, Symmetry, simd::Simd};
use tripole_search::{
    Effort, Stop,
    optimal::{Optimal, PassPlan},
};
use tripole_tables::catalog::{FastTier, OptimalTier};

use crate::support::*;

/// The first depth at which the engine finds a solution, which must have that length.
fn shortest(engine: &Optimal, metric: Metric, cube: &Cube) -> Depth {
    let plan = |depth| PassPlan::new(metric, depth, engine.tier());
    let mut depths = (engine.lower_bound(cube)..).step_by(metric.stride().into());
    let (depth, solution) =
        depths.find_map(|depth| Some((depth, search(engine, cube, depth, plan(depth))?))).unwrap();
    assert_eq!(solution.length(metric), depth.into());
    depth
}

fn agrees_with_the_plain_search(metric: Metric, radius: usize, longest: usize) {
    let (engine, plain) = (optimal_engine(metric), PlainSearch::new(metric, radius));
    for length in 0..=longest {
        for cube in scrambles(metric, length, if length == longest { 4 } else { 12 }) {
            assert_eq!(shortest(&engine, metric, &cube), plain.distance(&cube), "{cube:?}");
        }
    }
}

#[test]
fn it_agrees_with_the_near_engine() {
    let (engine, near) = (optimal_engine(Metric::Axial), near_engine(3));
    for cube in (0..=6).flat_map(|length| scrambles(Metric::Axial, length, 8)) {
        let expected = near_solution(&near, &cube).length(Metric::Axial) as Depth;
        assert_eq!(shortest(&engine, Metric::Axial, &cube), expected);
    }
}

#[test]
fn htm_agrees_with_a_search_that_has_no_cuts() {
    agrees_with_the_plain_search(Metric::Htm, 5, 10);
}

#[test]
fn qtm_agrees_with_a_search_that_has_no_cuts() {
    agrees_with_the_plain_search(Metric::Qtm, 6, 11);
}

#[test]
fn axial_agrees_with_a_search_that_has_no_cuts() {
    agrees_with_the_plain_search(Metric::Axial, 4, 7);
}

#[test]
fn stm_agrees_with_a_search_that_has_no_cuts() {
    agrees_with_the_plain_search(Metric::Stm, 4, 8);
}

#[test]
fn axial_qtm_agrees_with_a_search_that_has_no_cuts() {
    agrees_with_the_plain_search(Metric::AxialQtm, 4, 8);
}

/// The larger of the two tiers that the tests use: its pole table has one more layer.
fn larger() -> OptimalTier {
    OptimalTier::within(25_000_000).unwrap()
}

/// A plan that leaves no room for openings.
const ONE_END: PassPlan = PassPlan { top: 28, reads: 0.0 };

fn search(engine: &Optimal, cube: &Cube, depth: Depth, plan: PassPlan) -> Option<Alg> {
    let found = engine.search(cube, depth, plan, &mut Effort::new(&NEVER, None).meter()).unwrap();
    assert!(found.iter().all(|alg| cube.after(alg.moves()).is_solved()));
    found
}

fn distance(engine: &Optimal, metric: Metric, cube: &Cube) -> Depth {
    let mut depths = (engine.lower_bound(cube)..).step_by(metric.stride().into());
    depths.find(|&depth| search(engine, cube, depth, ONE_END).is_some()).unwrap()
}

/// Past the plain search's reach, a scramble still proves that a solution of its length exists.
#[test]
fn the_search_from_one_end_never_misses_a_scramble() {
    for (metric, length) in
        [(Metric::Htm, 12), (Metric::Qtm, 14), (Metric::Axial, 9), (Metric::Stm, 10)]
    {
        let engine = optimal_engine(metric);
        for cube in scrambles(metric, length, 24) {
            assert!(distance(&engine, metric, &cube) <= length as Depth);
        }
    }
}

/// Seeded sequences in which a third to two thirds of the turns are half turns.
fn rich_in_half_turns(metric: Metric, length: u32, count: usize) -> Vec<Cube> {
    let mut scrambler = Scrambler::new(length.into());
    let scramble = |index: usize| {
        let mut alg = Alg::default();
        while alg.length(metric) + 1 < length {
            let halves = scrambler.below(6) < 2 + index % 3;
            let quarters = if halves { 2 } else { 1 + 2 * scrambler.below(2) as u8 };
            alg.push(Move::turn(Face::ALL[scrambler.below(6)], quarters));
        }
        alg.cube()
    };
    (0..count).map(scramble).collect()
}

#[test]
fn every_plan_agrees_with_the_search_from_one_end_on_any_table() {
    for (metric, length) in
        [(Metric::Htm, 12), (Metric::Qtm, 15), (Metric::Axial, 9), (Metric::Stm, 10)]
    {
        let [small, large] = [OptimalTier::LEAST, larger()]
            .map(|tier| optimal_engine_on(metric, tier, Simd::best()));
        let cubes =
            [scrambles(metric, length - 1, 36), rich_in_half_turns(metric, length as u32, 72)];
        for (cube, index) in cubes.iter().flatten().zip(0..) {
            let depth = distance(&large, metric, cube);
            // One pass in one task, and every pass in small or in tiny parts.
            let reads = [0.0, 1e5, 1e7][index / 3 % 3];
            let longest = metric.stride() * (2 + (index / 9 % 3) as Depth);
            if depth >= longest + 4 {
                let plan = |depth| PassPlan { top: depth - 1 - longest, reads };
                let found = search(&small, cube, depth, plan(depth));
                assert_eq!(
                    found.as_ref().map(|alg| alg.length(metric)),
                    Some(depth.into()),
                    "{metric} {cube:?}"
                );
                assert_eq!(search(&large, cube, depth, plan(depth)), found);
            }
        }
    }
}

#[test]
fn every_tier_kernel_and_thread_count_finds_the_same_solution() {
    let solutions = |tier, simd, threads| {
        let engine = optimal_engine_on(Metric::Htm, tier, simd);
        let plan = |depth| PassPlan::new(Metric::Htm, depth, OptimalTier::LEAST);
        let solve =
            |cube: &Cube| (0..=13).find_map(|depth| search(&engine, cube, depth, plan(depth)));
        on_threads(threads, || scrambles(Metric::Htm, 13, 4).iter().map(solve).collect::<Vec<_>>())
    };
    let expected = solutions(OptimalTier::LEAST, Simd::best(), 1);
    assert!(expected.iter().all(Option::is_some));
    assert_eq!(solutions(OptimalTier::LEAST, Simd::best(), 3), expected);
    for simd in Simd::available() {
        assert_eq!(solutions(larger(), simd, 2), expected, "{simd}");
    }
}

#[test]
fn a_symmetric_cube_loses_no_solution_to_its_symmetry() {
    // Each has at least four symmetries, and keeps them whichever way U and D are turned after it.
    const H_PERM: &str = "R2 U2 R U2 R2 U2 R2 U2 R U2 R2";
    const FOUR_SPOTS: &str = "F2 B2 U D' R2 L2 U D'";
    let engine = optimal_engine_on(Metric::Htm, larger(), Simd::best());
    let mut scrambler = Scrambler::new(4);
    for (pattern, turns) in
        [H_PERM, FOUR_SPOTS].into_iter().flat_map(|it| (0..16).map(move |n| (it, n)))
    {
        let turned = cube(pattern).after(Move::on_axis(Axis::UD, [turns / 4, turns % 4]));
        let cube = Symmetry::from_index(scrambler.below(48)).cube(&turned);
        assert!(Symmetry::all().filter(|it| it.cube(&cube) == cube).count() >= 4);
        let depth = distance(&engine, Metric::Htm, &cube);
        let found =
            search(&engine, &cube, depth, PassPlan { top: depth.saturating_sub(6), reads: 1e5 });
        assert_eq!(found.map(|alg| alg.length(Metric::Htm)), Some(depth.into()));
    }
}

#[test]
fn a_stopped_search_says_so_and_claims_no_proof() {
    let (engine, cancelled) = (optimal_engine(Metric::Htm), AtomicBool::new(true));
    let plan = PassPlan::new(Metric::Htm, 18, engine.tier());
    for (effort, stop) in [
        (Effort::new(&NEVER, Some(Duration::from_millis(20))), Stop::OutOfTime),
        (Effort::new(&cancelled, None), Stop::Cancelled),
    ] {
        assert_eq!(engine.search(&cube(SUPERFLIP), 18, plan, &mut effort.meter()), Err(stop));
    }
}

#[test]
fn the_tiny_tier_finds_what_the_least_one_does() {
    let [tiny, least] = [FastTier::Tiny.optimal(), OptimalTier::LEAST]
        .map(|tier| optimal_engine_on(Metric::Htm, tier, Simd::best()));
    assert!(tiny.tier().layout(Metric::Htm).top < least.tier().layout(Metric::Htm).top);
    let (mut scrambler, effort) = (Scrambler::new(9), Effort::new(&NEVER, None));
    let moves = Vec::from_iter(Metric::Htm.branches());
    for length in (0..60).map(|nth| 1 + nth % 12) {
        let cube = Cube::SOLVED.after((0..length).map(|_| moves[scrambler.below(moves.len())]));
        let [ours, theirs] = [&tiny, &least].map(|engine| {
            (engine.lower_bound(&cube)..=length).find(|&depth| {
                let plan = PassPlan::new(Metric::Htm, depth, OptimalTier::LEAST);
                engine.search(&cube, depth, plan, &mut effort.meter()).unwrap().is_some()
            })
        });
        assert!(ours.is_some() && ours == theirs, "{ours:?} and {theirs:?} for {length} moves");
    }
}
