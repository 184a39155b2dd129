//! Every solution that the engine finds, against a plain search.
//!
//! The tables are tiny, so that openings begin at depths which a plain search can reach.

use std::{
    collections::BTreeSet,
    sync::{Mutex, OnceLock, atomic::AtomicBool},
};

use hashbrown::HashMap;
use tripole_core::{
    Alg, Axis, Cube, Depth, Face, Metric, Move, Path, Scrambler, Symmetry,
    simd::{Kernel, Plain, Simd},
};
use tripole_tables::{
    Recipe, Silent,
    catalog::{Faces, OptimalTier, Role, Spec},
    poles::PoleTable,
    pruning::PruningTable,
};

use super::sequence;
use crate::{
    Effort,
    optimal::{Optimal, PassPlan},
};

pub(super) static NEVER: AtomicBool = AtomicBool::new(false);

/// For each metric: the pole table's top layer, the plain search's radius, and the depth at which
/// they are compared. Openings begin at 7 htm, 10 qtm, 5 axial and 6 stm or axial-qtm with these
/// tables.
pub(super) const SIZES: [(Metric, Depth, Depth, Depth); 5] = [
    (Metric::Htm, 4, 5, 9),
    (Metric::Qtm, 5, 6, 11),
    (Metric::Axial, 2, 3, 6),
    (Metric::Stm, 3, 4, 8),
    (Metric::AxialQtm, 3, 4, 8),
];

pub(super) fn tiny_engine(metric: Metric) -> &'static Optimal {
    static ENGINES: [OnceLock<Optimal>; 5] = [const { OnceLock::new() }; _];
    ENGINES[metric as usize].get_or_init(|| tiny_engine_on(metric, Simd::best()))
}

pub(super) fn tiny_engine_on(metric: Metric, simd: Simd) -> Optimal {
    let spec = |role| Spec { role, metric, faces: Faces::Six, megabytes: 1 };
    let mut poles = spec(Role::Poles).pole_recipe();
    (poles.bytes, poles.layout.top) = (262_144, SIZES[metric as usize].1);
    let tables = [Role::Optimal, Role::Permutation].map(|role| {
        let mut recipe = spec(role).pruning_recipe(simd);
        (recipe.bytes, recipe.highest) = (32_768, poles.layout.top);
        PruningTable::new(recipe.coord.clone(), recipe.build(simd, &Silent).unwrap())
    });
    let poles = PoleTable::new(&poles, poles.build(simd, &Silent).unwrap(), simd);
    Optimal::new(OptimalTier::LEAST, metric, poles, tables, simd)
}

/// A depth-first search of all sequences that change axis at each move. Its only pruning is the
/// exact distance of whole cubes within `radius`.
struct PlainSearch {
    metric: Metric,
    radius: Depth,
    distances: HashMap<(u64, u64, u64), Depth>,
}

/// All of a cube, in a form that is quick to hash.
fn words(cube: &Cube) -> (u64, u64, u64) {
    Plain.words(cube.bytes().0).into()
}

impl PlainSearch {
    fn new(metric: Metric, radius: Depth) -> PlainSearch {
        let singles: Vec<_> = Move::all().filter(|&turn| metric.cost(turn) == 1).collect();
        let (mut distances, mut level) =
            (HashMap::from([(words(&Cube::SOLVED), 0)]), vec![Cube::SOLVED]);
        for distance in 1..=radius {
            let next = level.iter().flat_map(|cube| singles.iter().map(|&it| cube.after([it])));
            level =
                next.filter(|cube| distances.try_insert(words(cube), distance).is_ok()).collect();
        }
        PlainSearch { metric, radius, distances }
    }

    fn solutions(&self, cube: &Cube, depth: Depth) -> BTreeSet<Alg> {
        let mut found = BTreeSet::new();
        self.descend(cube, depth, &mut Vec::new(), &mut found);
        found
    }

    fn descend(&self, cube: &Cube, left: Depth, path: &mut Vec<Move>, found: &mut BTreeSet<Alg>) {
        if left <= self.radius && self.distances.get(&words(cube)).is_none_or(|&it| it > left) {
            return;
        }
        if left == 0 {
            found.insert(path.iter().copied().collect());
        }
        let last = path.last().map(|turn| turn.axis());
        for turn in Move::all().filter(|turn| Some(turn.axis()) != last) {
            if let Some(left) = left.checked_sub(self.metric.cost(turn)) {
                path.push(turn);
                self.descend(&cube.after([turn]), left, path, found);
                path.pop();
            }
        }
    }
}

/// Everything that the passes find.
pub(super) fn all_found(
    engine: &Optimal,
    cube: &Cube,
    depth: Depth,
    plan: PassPlan,
) -> BTreeSet<Alg> {
    let (found, effort) = (Mutex::new(BTreeSet::new()), Effort::new(&NEVER, None));
    let record = |alg: &Alg| {
        found.lock().unwrap().insert(alg.clone());
        false
    };
    assert_eq!(engine.search_where(cube, (depth, plan), &mut effort.meter(), &record), Ok(None));
    found.into_inner().unwrap()
}

/// `solutions` under every symmetry of `cube`.
pub(super) fn images(cube: &Cube, solutions: &BTreeSet<Alg>) -> BTreeSet<Alg> {
    let stabiliser = Symmetry::all().filter(|it| it.cube(cube) == *cube);
    stabiliser.flat_map(|it| solutions.iter().map(move |alg| it.alg(alg))).collect()
}

/// Plans for tables as large as the engine's and larger: with two passes in one part each, and
/// with every pass in parts that fix from one move to three.
pub(super) fn plan(engine: &Optimal, index: usize) -> PassPlan {
    let top = engine.poles.top() + [0, 0, 1][index % 3];
    PassPlan { top, reads: [0.0, 1e5, 1e6, 1e8][index % 4] }
}

#[test]
fn the_passes_and_the_listing_find_the_solutions_that_a_plain_search_does() {
    for (metric, _, radius, depth) in SIZES {
        let (engine, plain) = (tiny_engine(metric), PlainSearch::new(metric, radius));
        let (mut random, mut total) = (Scrambler::new(1), 0);
        for index in 0..8 {
            // Most of them have shorter solutions too, and so more of this length.
            let length = depth - [0, 2, 4, 6][index / 2].min(depth - 2);
            let cube = sequence(metric, length, 2 + index % 4, &mut random).cube();
            let expected = plain.solutions(&cube, depth);
            total += expected.len();

            let found = all_found(engine, &cube, depth, plan(engine, index));
            assert_eq!(images(&cube, &found), expected, "{metric} {cube:?}");

            let (mut listed, effort) = (Vec::new(), Effort::new(&NEVER, None));
            for prefix in engine.branches().prefixes(index as Depth % 3) {
                engine
                    .list(&cube, prefix, depth, &mut effort.meter(), &mut |it| listed.push(it))
                    .unwrap();
            }
            listed.sort();
            assert_eq!(listed, Vec::from_iter(expected), "{metric} {cube:?}");
        }
        assert!(total > 20, "{metric} has only {total} solutions to compare");
    }
}

/// A sequence solves its own inverse, so this needs no plain search and can try many more.
#[test]
fn the_passes_find_any_given_sequence() {
    for (metric, _, _, deep) in SIZES {
        let (engine, mut random) = (tiny_engine(metric), Scrambler::new(2));
        for index in 0..96 {
            let depth = deep - [0, 1, 1, 2, 2, 2, 3, 3][index / 12];
            let solution = sequence(metric, depth, 1 + index % 5, &mut random);
            let cube = solution.inverse().cube();
            assert!(engine.lower_bound(&cube) <= depth, "{metric} {solution}");
            let found = all_found(engine, &cube, depth, plan(engine, index));
            assert!(images(&cube, &found).contains(&solution), "{metric} {solution}");
        }
    }
}

/// In qtm, runs of two are skipped only where openings cost six moves or more.
#[test]
fn a_run_that_one_pass_skips_is_found_by_another_in_qtm() {
    let (engine, plan) = (tiny_engine(Metric::Qtm), PassPlan { top: 5, reads: 1e5 });
    let half = |face| Move::turn(face, 2);
    let mut random = Scrambler::new(4);
    // The run ends within the inverse's longest opening, at its limit, and beyond it.
    for after in 0..=4 {
        let mut solutions = std::iter::repeat_with(|| {
            let [start, end] =
                [9 - after, after].map(|it| sequence(Metric::Qtm, it, 0, &mut random));
            start.moves().chain([half(Face::U), half(Face::R)]).chain(end.moves()).collect::<Alg>()
        });
        let solution = solutions.find(|alg| alg.length(Metric::Qtm) == 13).unwrap();
        let found = all_found(engine, &solution.inverse().cube(), 13, plan);
        assert!(found.contains(&solution), "{solution}");
    }
}

fn assert_symmetry_loses_no_solution(metric: Metric, depth: Depth, cube: Cube) {
    let (engine, effort) = (tiny_engine(metric), Effort::new(&NEVER, None));
    let mut expected = BTreeSet::new();
    let keep = &mut |alg| expected.extend([alg]);
    engine.list(&cube, Path::default(), depth, &mut effort.meter(), keep).unwrap();

    let found = all_found(engine, &cube, depth, PassPlan { top: engine.poles.top(), reads: 1e5 });
    assert!(found.len() < expected.len(), "{metric} {cube:?} does not reach the cut");
    assert_eq!(images(&cube, &found), expected, "{metric} {cube:?}");
}

#[test]
fn a_symmetric_cube_keeps_an_image_of_each_solution() {
    for (metric, depth) in [(Metric::Htm, 9), (Metric::Axial, 6), (Metric::Stm, 8)] {
        assert_symmetry_loses_no_solution(metric, depth, *Move::turn(Face::U, 1).cube());
    }
    let checkerboard = Axis::ALL.into_iter().filter_map(|axis| Move::on_axis(axis, [2, 2]));
    assert_symmetry_loses_no_solution(Metric::Axial, 6, Cube::SOLVED.after(checkerboard));
}

#[test]
#[ignore = "in qtm the cut begins at openings of eight moves, which take some seconds"]
fn a_symmetric_cube_keeps_an_image_of_each_solution_in_qtm() {
    assert_symmetry_loses_no_solution(Metric::Qtm, 14, *Move::turn(Face::U, 2).cube());
}

#[test]
fn deepening_from_the_lower_bound_ends_at_the_distance() {
    for (metric, _, _, depth) in SIZES {
        let (engine, mut random) = (tiny_engine(metric), Scrambler::new(3));
        for length in 0..=depth {
            let cube = sequence(metric, length, 2, &mut random).cube();
            let effort = Effort::new(&NEVER, None);
            let has_solution = |&depth: &Depth| {
                let mut any = false;
                let found = &mut |_| any = true;
                engine.list(&cube, Path::default(), depth, &mut effort.meter(), found).unwrap();
                any
            };
            let mut depths = (engine.lower_bound(&cube)..=length).step_by(metric.stride().into());
            let search = |depth| {
                engine
                    .search(&cube, depth, plan(engine, length.into()), &mut effort.meter())
                    .unwrap()
            };
            let solution = depths.find_map(search).unwrap();
            assert!(cube.after(solution.moves()).is_solved());
            assert_eq!(Some(solution.length(metric) as Depth), (0..=length).find(has_solution));
        }
    }
}
