use tripole_core::{Cube, Metric, Scrambler, simd::Simd};
use tripole_search::{
    Effort,
    quest::{Aim, shallow_depth},
};
use tripole_tables::catalog::OptimalTier;

use crate::support::*;

const LIMITS: [(Metric, u8); 3] = [(Metric::Htm, 20), (Metric::Qtm, 26), (Metric::Axial, 16)];

#[test]
fn random_cubes_are_solved_within_the_default_limits() {
    let mut scrambler = Scrambler::new(1);
    for (metric, limit) in LIMITS {
        let engines = Engines::small(metric);
        for cube in (0..30).map(|_| scrambler.cube()) {
            assert!(engines.solve(&cube, Aim::First, limit).solution.is_some());
        }
    }
}

#[test]
fn shallow_cubes_get_proved_shortest_solutions() {
    for (metric, limit) in LIMITS {
        let engines = Engines::small(metric);
        for cube in scrambles(metric, shallow_depth(metric).into(), 40) {
            let answer = engines.solve(&cube, Aim::First, limit);
            assert_eq!(answer.solution.unwrap().length(metric), answer.lower_bound.into());
        }
        assert_eq!(engines.length(&Cube::SOLVED, Aim::First, limit), Some(0));
        assert_eq!(engines.length(&cube("R U F"), Aim::First, limit), Some(3));
    }
}

#[test]
fn it_agrees_with_the_near_engine_on_shallow_cubes() {
    let (engines, near) = (Engines::small(Metric::Axial), near_engine(3));
    for cube in (0..=6).flat_map(|length| scrambles(Metric::Axial, length, 8)) {
        let expected = near.solve(&cube, 8, &mut Effort::new(&NEVER, None).meter()).lower_bound;
        assert_eq!(engines.length(&cube, Aim::First, 16), Some(expected));
    }
}

#[test]
fn the_superflip_is_solved_in_twenty() {
    assert_eq!(Engines::small(Metric::Htm).length(&cube(SUPERFLIP), Aim::First, 20), Some(20));
}

#[test]
fn a_limit_that_two_phases_cannot_meet_is_settled_by_exhaustive_search() {
    let engines = Engines::small(Metric::Htm);
    let t_perm = cube("R U R' U' R' F R2 U' R' U' R U R' F'");
    assert_eq!(engines.length(&t_perm, Aim::First, 11), Some(11));
    let answer = engines.solve(&Scrambler::new(1).cube(), Aim::First, 12);
    assert_eq!((answer.solution, answer.lower_bound), (None, 13));
}

#[test]
fn the_solution_is_the_same_on_every_kernel_and_thread_count() {
    let solutions = |simd, threads| {
        let engines = Engines::new(Metric::Htm, OptimalTier::LEAST, simd);
        let mut scrambler = Scrambler::new(2);
        let solve = |limit| engines.solve(&scrambler.cube(), Aim::First, limit);
        on_threads(threads, || [20, 20, 20, 19, 19, 19].map(solve))
    };
    let expected = solutions(Simd::best(), 1);
    for simd in Simd::available() {
        assert_eq!(solutions(simd, 3), expected, "{simd}");
    }
}
