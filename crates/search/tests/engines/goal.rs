//! The goal engine lists what a plain search does, on every table, kernel and number of threads.

use std::{
    iter::repeat_with,
    ops::ControlFlow,
    sync::atomic::{AtomicBool, Ordering},
};

use tripole_core::{
    Branch, Branches, Cube, Depth, Face, Goal, Metric, Move, MoveSet, NamedGoal, Path, Scrambler,
    simd::Simd,
};
use tripole_search::{Effort, Stop, goal::GoalEngine};
use tripole_tables::{
    Silent, Store,
    goal::{Candidate, GoalTable},
};

fn list(
    engine: &GoalEngine,
    table: &GoalTable,
    cube: &Cube,
    work: (Depth, f64),
) -> Vec<Vec<Branch>> {
    let (cancel, mut found) = (AtomicBool::new(false), Vec::new());
    let mut keep = |path: &[Branch]| {
        found.push(path.to_vec());
        ControlFlow::Continue(())
    };
    let flow = engine.list(table, cube, work, &mut Effort::new(&cancel, None).meter(), &mut keep);
    assert_eq!(flow, Ok(ControlFlow::Continue(())));
    found
}

/// The tables here are too small to be stored.
fn build(engine: &GoalEngine, candidate: Candidate, simd: Simd) -> GoalTable {
    engine.space().table(&candidate, &Store::new(None, 1, simd), &Silent).unwrap()
}

/// The first table, and the next if there is one: by axis where the moves allow.
fn pruning_tables(engine: &GoalEngine, simd: Simd) -> Vec<GoalTable> {
    let next = engine.space().pruning_candidates(simd).first().copied();
    [engine.space().first_candidate()]
        .into_iter()
        .chain(next)
        .map(|it| build(engine, it, simd))
        .collect()
}

fn walk(from: Cube, moves: &MoveSet, length: usize, random: &mut Scrambler) -> Cube {
    let branches: Vec<Cube> = moves.generators().collect();
    (0..length).fold(from, |cube, _| cube * branches[random.below(branches.len())])
}

#[test]
fn a_pruning_table_lists_what_the_exact_table_does() {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(3).build().unwrap();
    let mut random = Scrambler::new(5);
    let cases = [
        ("cross", "U,R,F,D,L,B", Metric::Htm),
        ("eo", "U,R,F,D,L,B,M,E,S", Metric::Stm),
        ("edges", "M,U", Metric::Qtm),
        ("corners", "U2,R2,F2,D2,L2,B2", Metric::Qtm),
        ("cross", "r,U,F", Metric::Htm),
        ("2x2x2", "L,R,D,B", Metric::Axial),
        ("pseudo-cross", "U,R,F,D,L", Metric::Axial),
        ("2x2x2", "U,R,F,D,L,B", Metric::Qtm),
        ("eoline", "U,R,F,D,L", Metric::Htm),
        ("cross", "U,R,F,D,L,B,M,E,S", Metric::Stm),
    ];
    for ((name, moves, metric), simd) in
        cases.into_iter().zip(Simd::available().into_iter().rev().cycle())
    {
        let moves = MoveSet::parse(moves, metric).unwrap();
        let goal = NamedGoal::find(name).unwrap().goal();
        let engine = GoalEngine::new(&goal, &[Cube::SOLVED], &moves, simd);
        let exact = &build(&engine, engine.space().exact_candidate().unwrap(), simd);
        let tables = pruning_tables(&engine, simd);
        for pruning in tables.iter().cycle().take(2) {
            let cube = walk(Cube::SOLVED, &moves, 9, &mut random);
            let distance = engine.lower_bound(exact, &cube);
            assert!(engine.lower_bound(pruning, &cube) <= distance);
            for depth in distance.saturating_sub(1)..=distance + 1 {
                let expected = list(&engine, exact, &cube, (depth, 0.0));
                assert!(depth > distance || expected.is_empty() == (depth < distance));
                assert_eq!(list(&engine, pruning, &cube, (depth, 0.0)), expected, "{name} {depth}");
                let split = pool.install(|| list(&engine, pruning, &cube, (depth, 3e6)));
                assert_eq!(split, expected, "{name} {depth}");
            }
        }
    }
}

/// What is done with a solution may be slow, and takes no reads.
#[test]
fn a_list_stops_at_the_solution_after_which_it_is_told_to() {
    let (moves, simd) = (MoveSet::all(Metric::Htm), Simd::available()[0]);
    let goal = NamedGoal::find("cross").unwrap().goal();
    let engine = GoalEngine::new(&goal, &[Cube::SOLVED], &moves, simd);
    for candidate in [engine.space().exact_candidate().unwrap(), engine.space().first_candidate()] {
        let (cancel, mut seen) = (AtomicBool::new(false), 0);
        let mut stop = |_: &[Branch]| {
            cancel.store(true, Ordering::Relaxed);
            seen += 1;
            ControlFlow::Continue(())
        };
        let (table, effort) = (build(&engine, candidate, simd), Effort::new(&cancel, None));
        let cube = Move::turn(Face::R, 1).cube();
        let flow = engine.list(&table, cube, (3, 0.0), &mut effort.meter(), &mut stop);
        assert_eq!((flow, seen), (Err(Stop::Cancelled), 1));
    }
}

/// Every path of `left` more moves that first meets `goal` at its end, with no table.
fn plain(
    goal: &Goal,
    branches: &Branches,
    cube: Cube,
    path: Path,
    left: Depth,
) -> Vec<Vec<Branch>> {
    if goal.contains(&cube) {
        return Vec::from_iter((left == 0).then(|| path.branches().to_vec()));
    }
    let onward = |branch| {
        plain(
            goal,
            branches,
            cube * *branches.cube(branch),
            path.then(branch),
            left - branches.cost(branch),
        )
    };
    (branches.next(&path) & branches.within(left)).flat_map(onward).collect()
}

#[test]
fn symmetric_goals_lose_no_solution_and_none_begins_with_a_free_turn() {
    let turns_of_u = [1, 2, 3].map(|quarters| *Move::turn(Face::U, quarters).cube());
    let (mut random, simd) = (Scrambler::new(6), Simd::best());
    for (name, moves, auf, depth) in [
        ("htr", "U,R,F,D,L,B", false, 3),
        ("htr", "U,R2,F2", false, 6),
        ("f2l", "U,R,F,D,L,B", false, 4),
        ("roux-blocks", "r,R,U,M", false, 4),
        ("corners", "R,U,F", true, 5),
        ("corners", "R,U,F,L", true, 4),
    ] {
        let moves = MoveSet::parse(moves, Metric::Htm).unwrap();
        let goal = NamedGoal::find(name).unwrap().goal();
        let free = [&[Cube::SOLVED], &turns_of_u[..if auf { 3 } else { 0 }]].concat();
        let engine = GoalEngine::new(&goal, &free, &moves, simd);
        let tables = pruning_tables(&engine, simd);
        let (goal, branches) = (goal.after_any(&free).after_any(&moves.grips()), moves.branches());
        let mut solutions = 0;
        for table in tables.iter().cycle().take(4) {
            let mut cubes =
                repeat_with(|| walk(Cube::SOLVED, &moves, usize::from(depth) - 1, &mut random));
            let cube = cubes.find(|cube| !goal.contains(cube)).unwrap();
            for depth in depth - 1..=depth {
                let mut expected = plain(&goal, branches, cube, Path::default(), depth);
                expected.retain(|path| !free.contains(branches.cube(path[0])));
                assert_eq!(list(&engine, table, &cube, (depth, 0.0)), expected, "{name}");
                solutions += expected.len();
            }
        }
        assert!(solutions > 0, "{name}");
    }
}

#[test]
fn no_table_lists_a_path_that_goes_on_from_the_goal() {
    let (moves, mut random) = (MoveSet::all(Metric::Htm), Scrambler::new(7));
    // The first has a dense table, and the second a hashed one.
    for name in ["cross", "eo"] {
        let (goal, simd) = (NamedGoal::find(name).unwrap().goal(), Simd::best());
        let engine = GoalEngine::new(&goal, &[Cube::SOLVED], &moves, simd);
        let mut tables = pruning_tables(&engine, simd);
        tables.push(build(&engine, engine.space().exact_candidate().unwrap(), simd));
        for length in [0, 1, 2, 2, 3] {
            let cube = walk(Cube::SOLVED, &moves, length, &mut random);
            for depth in 0..=4 {
                let expected = plain(&goal, moves.branches(), cube, Path::default(), depth);
                for table in &tables {
                    assert_eq!(list(&engine, table, &cube, (depth, 0.0)), expected, "{name}");
                }
            }
        }
    }
}
