//! A batch of deep cubes is searched together, and gets what its cubes get alone.

use std::sync::{
    Arc,
    atomic::{AtomicUsize, Ordering::SeqCst},
    mpsc::channel,
};

use tripole::{Cancel, Cube, Error, Event, Outcome, Solver, SolverBuilder};
use tripole_core::{Alg, Metric, Scrambler};

/// So little that a hundred scrambles of 15 moves are worth a sweep.
const MEMORY: u64 = 200_000_000;

fn builder() -> SolverBuilder {
    let tables = concat!(env!("CARGO_TARGET_TMPDIR"), "/tables");
    Solver::builder().optimal(true).memory(MEMORY).tables(tables)
}

/// Mostly deep scrambles, with a few shallow ones among them.
fn scrambles(count: usize) -> Vec<String> {
    let mut random = Scrambler::new(1);
    let length = |index: usize| [15, 15, 15, 15, 15, 15, 15, 14, 15, 6][index % 10];
    (0..count).map(|it| Alg::from_iter(random.moves(Metric::Htm, length(it))).to_string()).collect()
}

fn cubes(count: usize) -> Vec<Cube> {
    scrambles(count).iter().map(|text| text.parse().unwrap()).collect()
}

/// A solver, and the count of its sweeps.
fn counting(builder: SolverBuilder) -> (Solver, Arc<AtomicUsize>) {
    let sweeps = Arc::new(AtomicUsize::new(0));
    let counted = sweeps.clone();
    let listener = move |event: Event<'_>| {
        counted.fetch_add(matches!(event, Event::SweepStarted { .. }).into(), SeqCst);
    };
    (builder.on_event(listener).build().unwrap(), sweeps)
}

fn answer(outcome: Result<Outcome, Error>) -> (Option<String>, Option<u32>, bool) {
    let Outcome { solution, lower_bound, optimal, nodes, .. } = outcome.unwrap();
    assert!(nodes > 0);
    (solution, lower_bound, optimal)
}

#[test]
fn each_cube_gets_the_answer_that_it_gets_alone() {
    let (cubes, mut swept) = (cubes(400), 0);
    // Under a tight limit, a solution need not be shortest, and many cubes are proved to have none.
    for builder in [
        builder().threads(2),
        builder().optimal(false).max_length(15).threads(3),
        builder().max_length(14),
    ] {
        let (solver, sweeps) = counting(builder.expected_cubes(400));
        let together = Vec::from_iter(solver.solve_many(cubes.clone()).map(answer));
        swept += sweeps.load(SeqCst);
        assert_eq!(together.len(), cubes.len());
        for (cube, together) in cubes.iter().zip(together).step_by(3) {
            assert_eq!(together, answer(solver.solve(cube)));
        }
    }
    assert!(swept > 0);
}

#[test]
fn next_moves_and_lists_are_swept_too_and_are_those_of_the_plain_listing() {
    let (cubes, (solver, sweeps)) =
        (cubes(400), counting(builder().next_moves(true).all(true).expected_cubes(400)));
    let together = Vec::from_iter(solver.solve_many(cubes.clone()).map(Result::unwrap));
    assert!(sweeps.load(SeqCst) > 0);
    // A list that has a limit is searched in the order of its moves, with neither passes nor sweeps.
    let plain = builder().max_solutions(1000).build().unwrap();
    for (cube, together) in cubes.iter().zip(together).step_by(5) {
        assert_eq!(together.solutions, plain.solve(cube).unwrap().solutions);
        assert_eq!(together.next_moves, solver.solve(cube).unwrap().next_moves);
    }
}

#[test]
fn a_source_may_wait_for_each_answer() {
    let (solver, (sender, source)) =
        (builder().expected_cubes(100_000).build().unwrap(), channel());
    let mut outcomes = solver.solve_many(source);
    for cube in cubes(3) {
        sender.send(cube).unwrap();
        assert_eq!(answer(outcomes.next().unwrap()), answer(solver.solve(&cube)));
    }
}

#[test]
fn a_run_that_is_stopped_in_a_sweep_can_be_resumed() {
    let (folder, cancel) = (tempfile::tempdir().unwrap(), Cancel::new());
    let [input, results] = ["cubes.txt", "results.txt"].map(|name| folder.path().join(name));
    std::fs::write(&input, format!("R\nU\n{}\n", scrambles(400).join("\n"))).unwrap();
    let stop = cancel.clone();
    let stopping = builder().on_event(move |event| {
        if matches!(event, Event::SweepAdvanced { done, .. } if done > 0.3) {
            stop.cancel();
        }
    });
    assert_eq!(stopping.file(&input).until(&cancel).write(&results), Err(Error::Cancelled));
    let summary = builder().file(&input).resume(&results).unwrap();
    assert_eq!((summary.solved, summary.failed), (402, 0));
    assert!((2..402).contains(&summary.resumed));
}
