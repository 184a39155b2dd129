//! Goal tables, against published counts and against a plain breadth-first search with no symmetry.

use tripole_core::{
    Cube, Depth, Face, Goal, Metric, Move, MoveSet, NamedGoal, Scrambler, Stickers, Symmetry,
    simd::Simd,
};
use tripole_tables::{
    Silent, Store,
    coordinate::Coordinate,
    goal::{Candidate, GoalSpace, GoalTable},
};

const FACES: &str = "U,R,F,D,L,B";

fn space(goal: &str, moves: &str, metric: Metric) -> GoalSpace {
    let moves = MoveSet::parse(moves, metric).unwrap();
    let mut endings = moves.grips();
    let goal = NamedGoal::find(goal).map_or_else(
        || {
            if goal == "auf" {
                endings.extend((1..4).map(|quarters| *Move::turn(Face::U, quarters).cube()));
            }
            Goal::showing(&Stickers::from(&Cube::SOLVED))
        },
        |named| named.goal().parts().swap_remove(0),
    );
    GoalSpace::new(
        goal.mask(2048),
        &endings,
        moves.branches().clone(),
        f64::MAX,
        moves.grips().len(),
    )
}

fn build(space: &GoalSpace, candidate: &Candidate, simd: Simd) -> GoalTable {
    let folder = tempfile::tempdir().unwrap();
    space.table(candidate, &Store::new(Some(folder.path().into()), 1, simd), &Silent).unwrap()
}

fn exact(space: &GoalSpace) -> GoalTable {
    build(space, &space.exact_candidate().unwrap(), Simd::best())
}

/// One cube for each key at `distance`, by the plain search.
fn at(space: &GoalSpace, distance: Depth) -> Vec<Cube> {
    space.cosets(None, distance..=distance, usize::MAX, Simd::best()).unwrap()
}

fn counts(space: &GoalSpace, table: Option<&GoalTable>) -> Vec<usize> {
    let count = |distance| space.cosets(table, distance..=distance, 1 << 26, Simd::best());
    (0..).map(|distance| count(distance).unwrap().len()).take_while(|&count| count > 0).collect()
}

#[test]
fn dense_tables_have_the_published_counts() {
    for (goal, expected) in [
        ("cross", &[1, 15, 158, 1394, 9809, 46381, 97254, 34966, 102][..]),
        ("pseudo-cross", &[4, 48, 440, 3576, 21492, 74660, 81780, 8064, 16]),
        ("2x2x2", &[1, 9, 90, 852, 7169, 44182, 131636, 68940, 561]),
    ] {
        let space = space(goal, FACES, Metric::Htm);
        let table = exact(&space);
        assert!(matches!(table, GoalTable::Dense(_)));
        assert_eq!(counts(&space, Some(&table)), expected, "{goal}");
    }
}

#[test]
#[ignore = "builds a table of 73 million entries"]
fn the_xcross_has_the_published_counts() {
    let space = space("xcross", FACES, Metric::Htm);
    let expected = [1, 15, 172, 1950, 21535, 220368, 1989591, 13431990, 40963892, 16325184, 36022];
    assert_eq!(counts(&space, Some(&exact(&space))), expected);
}

#[test]
fn the_plain_search_has_the_published_counts() {
    assert_eq!(counts(&space("eo", FACES, Metric::Htm), None), [1, 2, 25, 202, 620, 900, 285, 13]);
    for (goal, expected) in
        [("eoline", [1, 9, 91, 851, 6831]), ("eocross", [1, 15, 178, 1982, 21041])]
    {
        let space = space(goal, FACES, Metric::Htm);
        assert_eq!([0, 1, 2, 3, 4].map(|distance| at(&space, distance).len()), expected);
    }
}

#[test]
fn exact_tables_agree_with_the_plain_search_in_every_metric() {
    for (goal, metric) in ["2x2x2", "eo"].into_iter().flat_map(|it| Metric::ALL.map(|m| (it, m))) {
        let space = space(goal, "U,R,F,D,L,B,M,E,S", metric);
        let table = exact(&space);
        for (distance, cube) in (0..4).flat_map(|d| at(&space, d).into_iter().map(move |c| (d, c)))
        {
            let found = match &table {
                GoalTable::Dense(dense) => Some(dense.distance(&cube)),
                GoalTable::Hashed(hashed) => hashed.get(space.coord.key_of(&cube)),
                _ => None,
            };
            assert_eq!(found, Some(distance), "{goal} {metric}");
        }
    }
}

#[test]
fn a_dense_table_reads_each_view_as_it_reads_the_turned_cube() {
    let GoalTable::Dense(dense) = exact(&space("2x2x2", FACES, Metric::Htm)) else { panic!() };
    let symmetries: Vec<Symmetry> = Symmetry::all().skip(9).take(32).collect();
    let (views, mut random) = (dense.views(&symmetries), Scrambler::new(1));
    for simd in Simd::available().into_iter().cycle().take(30) {
        let cube = random.cube();
        let expected: Vec<Depth> =
            symmetries.iter().map(|it| dense.distance(&it.cube(&cube))).collect();
        assert_eq!(dense.distances(&views, &cube, simd)[..], expected);
    }
}

/// Goals and moves, with how many symmetries and renamings they have together.
const SYMMETRIC: [(&str, &str, Metric, usize); 13] = [
    ("f2l", FACES, Metric::Htm, 8),
    ("xxxcross", FACES, Metric::Qtm, 2),
    ("dr", FACES, Metric::Axial, 16),
    ("htr", FACES, Metric::Htm, 48 * 96),
    ("htr", "U,D,R2,L2,F2,B2", Metric::Htm, 16 * 96),
    ("eocross", "U,R,F,D,L,B,M,E,S", Metric::Stm, 4),
    ("edges", FACES, Metric::Htm, 48),
    ("pseudo-cross", FACES, Metric::Htm, 8 * 4),
    ("roux-blocks", FACES, Metric::Htm, 4),
    ("auf", "R,U,F", Metric::Htm, 2 * 4),
    ("solved", "M,U", Metric::Htm, 4 * 4),
    ("solved", "r,U,F", Metric::Qtm, 2 * 4),
    ("oll", "R,U,F2", Metric::Htm, 1),
];

#[test]
fn a_reduced_table_admits_every_key_at_its_distance_and_few_beyond() {
    let kernels = Simd::available().into_iter().rev().cycle();
    for ((goal, moves, metric, symmetries), simd) in SYMMETRIC.into_iter().zip(kernels) {
        let space = space(goal, moves, metric);
        assert_eq!(space.reduced().symmetries(), symmetries, "{goal} {moves}");
        let GoalTable::Pruning(table) = build(&space, &space.first_candidate(), simd) else {
            panic!()
        };
        for distance in 0..=table.top() {
            let admitted = |cube: &Cube| table.admits(cube, distance);
            assert!(at(&space, distance).iter().all(admitted), "{goal} {moves} {distance}");
        }
        let beyond = at(&space, table.top() + 1);
        let admitted = beyond.iter().filter(|cube| table.admits(cube, table.top())).count();
        assert!(3 * admitted < beyond.len(), "{goal} {moves}");
    }
}

type Admits = Box<dyn Fn(&Cube, Depth) -> bool>;

/// A build follows paths from one key of each family, once it is beyond its seed.
#[test]
fn a_large_table_admits_every_path_from_the_goal_and_few_random_cubes() {
    let (simd, mut by_axis) = (Simd::best(), 0);
    for (goal, moves, metric, _) in [0, 1, 2, 3, 5, 6, 7, 9].map(|case| SYMMETRIC[case]) {
        let space = space(goal, moves, metric);
        let candidates = space.pruning_candidates(simd);
        let sharpest = candidates.chunks(7).map(|of_a_layer| of_a_layer[6]);
        let table =
            build(&space, &sharpest.take_while(|it| it.bytes < 2_000_000).last().unwrap(), simd);
        let (top, admits): (Depth, Admits) = match table {
            GoalTable::Pruning(table) => {
                (table.top(), Box::new(move |cube, at| table.admits(cube, at)))
            }
            GoalTable::Axis(table) => {
                by_axis += 1;
                let top = table.reader().top;
                (top, Box::new(move |cube, at| table.bounds(cube, simd).iter().all(|&it| it <= at)))
            }
            _ => panic!("{goal} has no pruning table"),
        };
        let (branches, mut random) = (&space.branches, Scrambler::new(2));
        for length in [top, top, top - 1].into_iter().cycle().take(6000) {
            let (mut cube, mut left) = (space.goals[random.below(space.goals.len())], length);
            while left > 0 {
                let affordable = branches.within(left);
                let branch = affordable.clone().nth(random.below(affordable.count())).unwrap();
                (cube, left) = (cube * *branches.cube(branch), left - branches.cost(branch));
            }
            assert!(admits(&cube, length), "{goal}");
        }
        let admitted = (0..200).filter(|_| admits(&random.cube(), top - 1)).count();
        assert!(admitted < 40 || space.keys < 1e9, "{goal}");
    }
    assert_eq!(by_axis, 6);
}
