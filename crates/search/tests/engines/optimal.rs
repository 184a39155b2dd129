use std::{sync::atomic::AtomicBool, time::Duration};

use tripole_core::{Axis, Cube, Metric, Move, Scrambler, Symmetry, simd::Simd};
use tripole_search::{
    Effort, Stop,
    quest::{Aim, Quest},
};
use tripole_tables::catalog::OptimalTier;

use crate::support::*;

fn agrees_with_the_plain_search(metric: Metric, radius: usize, longest: usize) {
    let (engines, plain) = (Engines::small(metric), PlainSearch::new(metric, radius));
    for length in 0..=longest {
        for cube in scrambles(metric, length, if length == longest { 4 } else { 12 }) {
            let distance = plain.distance(&cube);
            assert_eq!(engines.length(&cube, Aim::Proof, 28), Some(distance), "{cube:?}");
            if let Some(too_few) = distance.checked_sub(1) {
                assert_eq!(engines.length(&cube, Aim::Proof, too_few), None, "{cube:?}");
            }
        }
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

/// Past the plain search's reach, a scramble still proves that a solution of its length exists.
#[test]
fn the_exhaustive_search_alone_never_misses_a_scramble() {
    for (metric, length) in [(Metric::Htm, 12), (Metric::Qtm, 14), (Metric::Axial, 9)] {
        let engine = Engines::small(metric).optimal;
        for cube in scrambles(metric, length, 24) {
            let effort = Effort::new(&NEVER, None);
            let mut depths = engine.lower_bound(&cube)..=length as u8;
            let found = depths.find_map(|d| engine.search(&cube, d, &mut effort.meter()).unwrap());
            assert!(cube.after(found.unwrap().moves()).is_solved());
        }
    }
}

#[test]
fn the_search_from_both_ends_agrees_with_the_search_from_one_on_any_table() {
    let tiers = [OptimalTier::LEAST, OptimalTier::within(25_000_000).unwrap()];
    let [small, large] = tiers.map(|tier| Engines::new(Metric::Htm, tier, Simd::best()).optimal);
    let effort = Effort::new(&NEVER, None);
    let meter = &mut effort.meter();
    for (length, count) in [(6, 200), (9, 200), (11, 24)] {
        for (cube, turn) in scrambles(Metric::Htm, length, count).iter().zip(0..) {
            let depth = (0..).find(|&d| small.search(cube, d, meter).unwrap().is_some()).unwrap();
            let (cut, longest) = [(0, 2), (1, 3), (2, 4), (1, 5)][turn / 4 % 4];
            if depth > longest + 1 {
                let found = small.search_both_ends(cube, depth, (cut, longest), meter).unwrap();
                assert_eq!(found.as_ref().map(|alg| alg.length(Metric::Htm)), Some(depth.into()));
                assert_eq!(large.search_both_ends(cube, depth, (cut, longest), meter), Ok(found));
                assert_eq!(
                    small.search_both_ends(cube, depth - 1, (cut, longest), meter),
                    Ok(None)
                );
            }
        }
    }
}

#[test]
fn every_tier_kernel_and_thread_count_finds_the_same_solution() {
    let solutions = |tier, simd, threads| {
        let engine = Engines::new(Metric::Htm, tier, simd).optimal;
        let solve = |cube: &Cube| {
            let effort = Effort::new(&NEVER, None);
            (0..=13).find_map(|depth| engine.search(cube, depth, &mut effort.meter()).unwrap())
        };
        on_threads(threads, || scrambles(Metric::Htm, 13, 4).iter().map(solve).collect::<Vec<_>>())
    };
    let expected = solutions(OptimalTier::LEAST, Simd::best(), 1);
    assert!(expected.iter().all(Option::is_some));
    assert_eq!(solutions(OptimalTier::LEAST, Simd::best(), 3), expected);
    for simd in Simd::available() {
        assert_eq!(
            solutions(OptimalTier::within(25_000_000).unwrap(), simd, 2),
            expected,
            "{simd}"
        );
    }
}

#[test]
fn a_symmetric_cube_loses_no_solution_to_its_symmetry() {
    // These moves are unchanged by a half turn of the whole cube about U, and so is any product.
    let blocks: Vec<Move> = Move::all()
        .filter(|turn| turn.axis() == Axis::UD || turn.quarters()[0] == turn.quarters()[1])
        .collect();
    let engine = Engines::new(Metric::Htm, OptimalTier::within(25_000_000).unwrap(), Simd::best());
    let mut scrambler = Scrambler::new(4);
    let mut tried = 0;
    while tried < 8 {
        let alg: tripole_core::Alg =
            (0..12).map(|_| blocks[scrambler.below(blocks.len())]).collect();
        let cube = Symmetry::from_index(scrambler.below(48)).cube(&alg.cube());
        if alg.length(Metric::Htm) == 14 {
            let effort = Effort::new(&NEVER, None);
            let search = |depth| engine.optimal.search(&cube, depth, &mut effort.meter()).unwrap();
            let found = (0..=14).find_map(search).unwrap();
            assert!(cube.after(found.moves()).is_solved());
            tried += usize::from(found.length(Metric::Htm) == 14);
        }
    }
}

#[test]
fn a_stopped_search_keeps_its_bound_and_claims_no_proof() {
    let Engines { metric, two_phase, optimal } = &Engines::small(Metric::Htm);
    let (shallow, deep) = (optimal, optimal);
    let quest = Quest {
        metric: *metric,
        aim: Aim::Proof,
        limit: 28,
        hurried: true,
        two_phase,
        shallow,
        deep,
    };
    let cancelled = AtomicBool::new(true);
    for (effort, stop) in [
        (Effort::new(&NEVER, Some(Duration::from_millis(20))), Stop::OutOfTime),
        (Effort::new(&cancelled, None), Stop::Cancelled),
    ] {
        let answer = quest.solve(&cube(SUPERFLIP), &mut effort.meter());
        assert_eq!(answer.stop, Some(stop));
        assert!(answer.lower_bound < 20);
    }
}
