//! A program that was written against commit c5d2770, and uses all that its crate documents. Never
//! update it: it stands for the programs of users.

use std::{collections::HashSet, path::Path, sync::mpsc, thread, time::Duration};

use tripole::{
    Cancel, Cube, Engine, Error, Event, Metric, Outcome, Outcomes, Solver, SolverBuilder, Status,
    marbles::{self, MarblesBoard},
};

fn builder() -> SolverBuilder {
    Solver::builder().tables(concat!(env!("CARGO_TARGET_TMPDIR"), "/tables")).threads(2)
}

fn solve(builder: SolverBuilder, cube: &str) -> Result<Outcome, Error> {
    builder.build()?.solve(&cube.parse()?)
}

#[test]
fn a_cube_is_solved() -> Result<(), Error> {
    let builder = builder().metric("qtm".parse()?).optimal(true).max_length(9).memory(16_000_000);
    let builder = builder.time_limit(Duration::from_secs(60)).share_tables(true).expected_cubes(1);
    let outcome = solve(builder, "R U F2")?;
    assert_eq!(outcome.clone(), outcome);
    let Outcome { status, solution, length, metric, optimal, lower_bound, .. } = outcome;
    assert_eq!((status, status.name(), optimal), (Status::Solved, "solved", true));
    assert_eq!(
        (solution.as_deref(), length, lower_bound),
        (Some("F2 U' R'"), Some(4u32), Some(4u32))
    );
    assert_eq!((metric, metric.name(), metric.to_string()), (Metric::Qtm, "qtm", "qtm".into()));
    let _: (u64, Duration, Option<String>) = (outcome.nodes, outcome.time, outcome.goal);
    Ok(())
}

#[test]
fn values_are_parsed_printed_and_hashed() -> Result<(), Error> {
    let cube: Cube = "U".parse()?;
    assert_eq!(cube.facelets(), "UUUUUUUUUBBBRRRRRRRRRFFFFFFDDDDDDDDDFFFLLLLLLLLLBBBBBB");
    assert_eq!(HashSet::from([cube, cube.to_string().parse()?, Cube::SOLVED]).len(), 2);
    assert_eq!((Metric::default(), Engine::default()), (Metric::Htm, Engine::Auto));
    assert_eq!(["axial".parse::<Metric>()?, "stm".parse()?], [Metric::Axial, Metric::Stm]);
    assert_eq!("near".parse::<Engine>()?, Engine::Near);
    assert_eq!([Status::None.name(), Status::Timeout.name()], ["none", "timeout"]);
    Ok(())
}

#[test]
fn goals_and_move_sets_are_asked_for() -> Result<(), Error> {
    let cross = solve(builder().goal("cross").any_orientation(true), "R U")?;
    assert_eq!((cross.length, cross.goal.as_deref()), (Some(1), Some("cross")));
    assert!(cross.orientation.is_some());
    assert_eq!(solve(builder().to("R".parse()?), "R U")?.solution.as_deref(), Some("U'"));
    let listed = builder().moves("R,U").auf(true).all(true).slack(1).max_solutions(5);
    assert_eq!(solve(listed, "R U R'")?.solutions, Some(vec!["R U' R'".to_owned()]));
    assert_eq!(solve(builder().max_length(1), "R U")?.status, Status::None);
    Ok(())
}

#[test]
fn a_stream_is_solved_on_another_thread() -> Result<(), Error> {
    let solver = builder().build()?;
    assert_eq!(solver.clone().metric(), Metric::Htm);
    let outcomes: Outcomes = solver.solve_many(vec!["R".parse()?, "[R, U]".parse::<Cube>()?]);
    let lengths =
        thread::spawn(|| outcomes.map(|it| Ok(it?.length)).collect::<Result<Vec<_>, Error>>());
    assert_eq!(lengths.join().unwrap()?, [Some(1), Some(4)]);
    Ok(())
}

#[test]
fn a_build_is_heard_and_a_solve_is_cancelled() -> Result<(), Error> {
    let (folder, (sender, built)) = (tempfile::tempdir().unwrap(), mpsc::channel());
    let listener = move |event: Event<'_>| match event {
        Event::BuildStarted { table, bytes, path, expected, .. } => {
            let _: (u64, &Path, Duration) = (bytes, path, expected);
            sender.send(table.to_owned()).unwrap();
        }
        Event::BuildAdvanced { done, .. } => assert!((0.0..=1.0).contains(&done)),
        Event::Searching { depth, .. } => assert!(depth > 0u32),
        Event::Notice(text) => assert!(!text.is_empty()),
        other => assert!(matches!(other, Event::BuildEnded)),
    };
    let solver = builder().engine(Engine::Near).tables(folder.path()).on_event(listener).build()?;
    let cancel = Cancel::new();
    assert_eq!(solver.prepare(&cancel)?, Vec::from_iter(built.try_iter()));
    cancel.clone().cancel();
    assert!(cancel.is_cancelled());
    assert_eq!(solver.solve_until(&Cube::SOLVED, &cancel), Err(Error::Cancelled));
    Ok(())
}

#[test]
fn mistakes_have_their_kinds() {
    assert!(matches!("Q".parse::<Cube>(), Err(Error::InvalidCube(_))));
    assert!(matches!("0 0".parse::<MarblesBoard>(), Err(Error::InvalidBoard(_))));
    assert!(matches!(builder().goal("none such").build(), Err(Error::InvalidOptions(_))));
    assert!(matches!(builder().memory(1 << 60).build(), Err(Error::Resources(_))));
    let boxed: Box<dyn std::error::Error + Send + Sync> = Error::FailedReplay("x".into()).into();
    assert!(boxed.to_string().contains('x'));
}

#[test]
fn marbles_are_played() -> Result<(), Error> {
    let mut board = MarblesBoard::new(4);
    board.switch();
    board.rotate();
    assert_eq!((board.marbles(), board.to_string()), (vec![0, 2, 3, 1], "0 2 3 1".to_owned()));
    let solver = marbles::Solver::new(MarblesBoard::from_marbles(&board.marbles())?);
    assert_eq!((solver.moves_left(), solver.moves().count()), (4, 4));
    assert!(solver.last().is_some_and(|end| end.is_solved()));
    board.shuffle();
    board.shuffle_with_seed(1);
    assert_eq!(board.marbles(), [2, 0, 1, 3]);
    Ok(())
}
