//! The driver and the table manager, on real engines.

use std::time::Duration;

use tripole_core::{Metric, Position, Scrambler, Stickers, notation};
use tripole_solve::{
    Cancel, Error, MAX_SOLUTIONS, Options, Outcome, Resources, Solver, Status, shallow_depth,
    units::{ByteSize, TimeSpan},
};

fn solver(options: Options) -> Solver {
    let tables = Some(concat!(env!("CARGO_TARGET_TMPDIR"), "/tables").into());
    Solver::new(options, Resources { tables, threads: Some(2), ..Resources::default() }).unwrap()
}

fn try_solve(solver: &Solver, cube: &Position) -> Result<Outcome, Error> {
    solver.pool().install(|| solver.solve(cube, 0, &Cancel::new()))
}

fn solve(solver: &Solver, cube: &Position) -> Outcome {
    try_solve(solver, cube).unwrap()
}

fn cube(text: &str) -> Position {
    notation::parse(text, &Default::default()).unwrap()
}

fn random_cube(seed: u64) -> Position {
    Position::Whole(Scrambler::new(seed).cube())
}

fn with_moves(list: &str) -> Options {
    Options { moves: Some(list.to_owned()), ..Options::default() }
}

const T_PERM: &str = "R U R' U' R' F R2 U' R' U' R U R' F'";

#[test]
fn shallow_cubes_get_proved_shortest_solutions() {
    for metric in [Metric::Htm, Metric::Qtm, Metric::Axial] {
        let solver = solver(Options { metric: Some(metric), ..Options::default() });
        let mut scrambler = Scrambler::new(1);
        for length in (0..=shallow_depth(metric)).cycle().take(40) {
            let moves = scrambler.moves(metric, length.into());
            let found = solve(&solver, &Position::Whole(tripole_core::Cube::SOLVED.after(moves)));
            assert!(found.optimal && found.length <= Some(length.into()), "{found:?}");
        }
    }
}

#[test]
fn a_limit_that_two_phases_cannot_meet_is_settled_by_exhaustive_search() {
    let within = |moves| solver(Options { max_length: Some(moves), ..Options::default() });
    assert_eq!(solve(&within(11), &cube(T_PERM)).length, Some(11));
    let none = solve(&within(12), &random_cube(1));
    assert_eq!((none.status, none.lower_bound), (Status::None, Some(13)));
}

#[test]
fn a_search_that_runs_out_of_time_keeps_its_bound_and_claims_no_proof() {
    let (time_limit, memory) =
        (Some(TimeSpan(Duration::from_millis(200))), Some(ByteSize(16_000_000)));
    let solver = solver(Options { optimal: true, time_limit, memory, ..Options::default() });
    let found = solve(&solver, &cube("U R2 F B R B2 R U2 L B2 R U' D' R2 F R' L B2 U2 F2"));
    assert!(!found.optimal && (1..20).contains(&found.lower_bound.unwrap()), "{found:?}");
}

#[test]
fn five_faces_with_free_turns_answer_a_random_cube_and_keep_shallow_ones_shortest() {
    let solver = solver(Options { auf: true, ..with_moves("R,U,F,D,L") });
    for seed in 0..8 {
        let solution = solve(&solver, &random_cube(seed)).solution.unwrap();
        let counted: Vec<&str> = solution.split(' ').filter(|it| !it.starts_with('(')).collect();
        assert!(!solution.contains('B'), "{solution}");
        assert!(!counted[0].starts_with('U') && !counted[counted.len() - 1].starts_with('U'));
    }
    let shallow = solve(&solver, &cube("U R F2 D L' U2"));
    assert_eq!(
        (shallow.solution.unwrap().as_str(), shallow.optimal),
        ("(U2) L D' F2 R' (U')", true)
    );
}

#[test]
fn more_than_five_faces_find_under_a_time_limit_and_are_otherwise_shortest() {
    let time_limit = Some(TimeSpan(Duration::from_millis(500)));
    let timed = solver(Options {
        time_limit,
        memory: Some(ByteSize(60_000_000)),
        ..with_moves("R,U,F,D,L,B2")
    });
    assert_eq!(solve(&timed, &random_cube(1)).status, Status::Solved);
    for solver in [timed, solver(with_moves("R,U,F,D,L,B2"))] {
        let found = solve(&solver, &cube("R B2 U F' B2"));
        assert_eq!((found.length, found.optimal), (Some(5), true));
    }
}

#[test]
fn whole_and_gray_cubes_take_turns_within_one_budget() {
    const BUDGET: u64 = 16_000_000;
    let bounded = solver(Options { memory: Some(ByteSize(BUDGET)), ..Options::default() });
    let free = solver(Options::default());
    // Only the corners are coloured.
    let gray = |seed| {
        let mut stickers = Stickers::from(&Scrambler::new(seed).cube());
        (0..54).filter(|place| place % 9 % 2 == 1).for_each(|place| stickers.0[place] = None);
        Position::Partial(stickers)
    };
    for cube in (0..2).flat_map(|seed| [random_cube(seed), gray(seed), gray(seed + 9)]) {
        let (found, expected) = (solve(&bounded, &cube), solve(&free, &cube));
        assert_eq!(found.solution, expected.solution);
        // On the least table of all, these would take hundreds of millions.
        assert!(found.nodes < 30_000_000, "{found:?}");
    }
    assert_eq!(bounded.tables().peak_bytes(), BUDGET);
}

#[test]
#[ignore = "lists a million solutions, unoptimised"]
fn a_list_past_the_limit_is_refused_and_names_the_flag() {
    let options = Options { goal: vec!["eo".to_owned()], slack: Some(9), ..Options::default() };
    let refusal = try_solve(&solver(options.clone()), &cube("F U")).unwrap_err();
    assert!(matches!(refusal, Error::InvalidCube(cause) if cause.contains("--max-solutions")));
    let most = solver(Options { max_solutions: Some(MAX_SOLUTIONS), ..options });
    assert_eq!(solve(&most, &cube("F U")).solutions.unwrap().len(), MAX_SOLUTIONS);
}
