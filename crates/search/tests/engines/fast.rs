use tripole_core::{Alg, Cube, Depth, Face, Metric, Scrambler, simd::Simd};
use tripole_search::{Effort, two_phase::TwoPhase};
use tripole_tables::{Silent, catalog::FastTier};

use crate::support::*;

/// The first solution within `limit`, checked to solve the cube and to keep to the limit.
fn solve(engine: &TwoPhase, metric: Metric, cube: &Cube, limit: Depth) -> Alg {
    let (effort, limit) = (Effort::new(&NEVER, None), metric.longest_within(limit, cube).unwrap());
    let solution = engine.start(cube).resume(limit, f64::MAX, &mut effort.meter());
    let solution = solution.unwrap().unwrap();
    assert!(cube.after(solution.moves()).is_solved(), "{solution}");
    assert!(solution.length(metric) <= limit.into(), "{solution}");
    solution
}

#[test]
fn random_cubes_are_solved_within_the_default_limits() {
    let mut scrambler = Scrambler::new(1);
    for (metric, limit) in
        [(Metric::Htm, 20), (Metric::Qtm, 26), (Metric::Axial, 16), (Metric::AxialQtm, 23)]
    {
        let engine = fast_engine(metric);
        (0..30).for_each(|_| drop(solve(&engine, metric, &scrambler.cube(), limit)));
    }
}

#[test]
fn the_superflip_is_solved_in_twenty() {
    let solution = solve(&fast_engine(Metric::Htm), Metric::Htm, &cube(SUPERFLIP), 20);
    assert_eq!(solution.length(Metric::Htm), 20);
}

#[test]
fn the_tiny_tier_solves_random_cubes_and_the_superflip_in_twenty() {
    let engine = TwoPhase::load(FastTier::Tiny, Metric::Htm, None, &store(Simd::best()), &Silent);
    let (engine, mut scrambler) = (engine.unwrap(), Scrambler::new(5));
    for cube in (0..30).map(|_| scrambler.cube()).chain([cube(SUPERFLIP)]) {
        solve(&engine, Metric::Htm, &cube, 20);
    }
}

#[test]
fn a_spared_face_is_never_turned() {
    let mut scrambler = Scrambler::new(3);
    for (metric, spared, limit) in [(Metric::Htm, Face::D, 22), (Metric::AxialQtm, Face::R, 26)] {
        let engine =
            TwoPhase::load(FastTier::Small, metric, Some(spared), &store(Simd::best()), &Silent)
                .unwrap();
        for _ in 0..5 {
            let solution = solve(&engine, metric, &scrambler.cube(), limit);
            assert!(
                solution.moves().flat_map(|it| it.face_turns()).all(|(face, _)| face != spared)
            );
        }
    }
}

#[test]
fn a_listing_shows_many_solutions_and_keeps_to_a_limit_that_falls() {
    let (engine, cube) = (fast_engine(Metric::Htm), Scrambler::new(4).cube());
    let (effort, mut found) = (Effort::new(&NEVER, None), Vec::new());
    let visit = |solution: Alg| {
        found.push(solution);
        if found.len() < 5 { 22 } else { 21 }
    };
    engine.start(&cube).list(22, 1e6, &mut effort.meter(), visit).unwrap();
    assert!(
        found.len() > 20 && effort.nodes() < 3_000_000,
        "{} in {}",
        found.len(),
        effort.nodes()
    );
    assert!(found.iter().all(|solution| cube.after(solution.moves()).is_solved()));
    assert!(found[found.len() / 2..].iter().all(|solution| solution.length(Metric::Htm) <= 21));
}

#[test]
fn the_solution_is_the_same_on_every_kernel_and_thread_count() {
    let solutions = |simd, threads| {
        let engine =
            TwoPhase::load(FastTier::Small, Metric::Htm, None, &store(simd), &Silent).unwrap();
        let mut scrambler = Scrambler::new(2);
        let solve = |limit| solve(&engine, Metric::Htm, &scrambler.cube(), limit);
        on_threads(threads, || [20, 20, 20, 19, 19, 19].map(solve))
    };
    let expected = solutions(Simd::best(), 1);
    for simd in Simd::available() {
        assert_eq!(solutions(simd, 3), expected, "{simd}");
    }
}
