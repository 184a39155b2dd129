//! `--cost` and `--best`, and the engines of robots, through the solver.

use std::time::Duration;

use tripole_algs::{cases::Set, cost::Weights};
use tripole_core::{Metric, Position, Scrambler, notation};
use tripole_solve::{
    Cancel, Options, Outcome, Resources, Solver, Status,
    units::{ByteSize, TimeSpan},
};

const EXAMPLE: &str = r#"{"moves": {"R2": 1.5, "B": 3}, "pairs": {"R F": 0.5}}"#;

fn solver(options: Options) -> Result<Solver, tripole_solve::Error> {
    let tables = Some(concat!(env!("CARGO_TARGET_TMPDIR"), "/tables").into());
    Solver::new(options, Resources { tables, threads: Some(1), ..Resources::default() })
}

fn solve_position(options: Options, cube: &Position) -> Outcome {
    let solver = solver(options).unwrap();
    solver.pool().install(|| solver.solve(cube, 0, &Cancel::new())).unwrap()
}

fn solve(options: Options, scramble: &str) -> Outcome {
    solve_position(options, &notation::parse(scramble, &Default::default()).unwrap())
}

fn costing(cost: &str) -> Options {
    Options { cost: Some(cost.to_owned()), ..Options::default() }
}

fn text(text: &str) -> Option<String> {
    Some(text.to_owned())
}

/// The cost of `solution` as it is printed.
fn price(json: &str, solution: &str) -> f64 {
    let counted = solution.split(' ').filter(|word| !word.starts_with('('));
    let turns = notation::parse_turns(&counted.collect::<Vec<_>>().join(" ")).unwrap();
    let weights: Weights = json.parse().unwrap();
    let pairs = turns.windows(2).map(|pair| weights.between(pair[0], pair[1]));
    turns.iter().map(|&turn| weights.of(turn)).chain(pairs).sum()
}

#[test]
fn the_best_few_are_the_head_of_the_whole_ranked_list() {
    for cost in ["hands", EXAMPLE] {
        let options = || Options { goal: vec!["cross".into()], slack: Some(2), ..costing(cost) };
        let all = solve(options(), "R F' D2 B");
        let few = solve(Options { best: Some(4), ..options() }, "R F' D2 B");
        let (solutions, costs) = (all.solutions.unwrap(), all.costs.unwrap());
        assert!(solutions.len() > 20 && costs.is_sorted() && costs.len() == solutions.len());
        assert_eq!(
            (few.solutions.unwrap(), few.costs.unwrap()),
            (solutions[..4].into(), costs[..4].into())
        );
        assert_eq!((few.solution.as_ref(), few.cost), (Some(&solutions[0]), Some(costs[0])));
    }
}

#[test]
fn a_cost_alone_takes_the_cheapest_of_the_shortest() {
    // Its two shortest solutions begin with R2 and with U2, and differ in their pairs.
    for (pair, first) in [("R2 U2", "U2"), ("U2 R2", "R2")] {
        let found = solve(
            costing(&format!(r#"{{"pairs": {{"{pair}": 1}}, "moves": {{"L": 2, "D": 2}}}}"#)),
            "(R2 U2)3",
        );
        assert!(found.solution.unwrap().starts_with(first));
        assert_eq!((found.cost, found.solutions, found.optimal), (Some(8.0), None, false));
    }
}

#[test]
fn a_longer_solution_is_proved_cheapest_unless_length_is_limited() {
    let json = r#"{"moves": {"B": 20}}"#;
    let options = || Options { optimal: true, goal: vec!["cross".into()], ..costing(json) };
    let found = solve(options(), "B");
    assert!(found.optimal && found.length > Some(1) && found.lower_bound == Some(1), "{found:?}");
    assert_eq!(found.cost, found.length.map(f64::from));
    let limited = solve(Options { max_length: Some(2), ..options() }, "B");
    assert_eq!((limited.solution, limited.cost, limited.optimal), (text("B'"), Some(20.0), true));
}

/// A solution of more moves than its cost could not be cheaper, since no move costs under 1.
#[test]
fn the_proved_cheapest_is_the_cheapest_of_every_solution_short_enough_to_compete() {
    let none = Options::default;
    let requests = [
        (none(), "R2 F B' U R F D' L2 U B"),
        (Options { auf: true, ..none() }, "U R U R' U R U2 R' U2"),
        (Options { metric: Some(Metric::AxialQtm), ..none() }, "R2 L F U D' R F"),
        (Options { moves: text("U,R,F,D,L"), ..none() }, "R F U2 L D' R2 F"),
        (Options { moves: text("r,R,U"), auf: true, ..none() }, "r U R' U R U2 r'"),
        (
            Options { goal: vec!["cross".into()], any_orientation: true, ..none() },
            "R F B2 D L' U2 B R",
        ),
        (Options { to: text("F U"), ..none() }, "R2 F' B"),
    ];
    for (request, scramble) in requests {
        let request = Options { cost: text(EXAMPLE), ..request };
        let found = solve(Options { optimal: true, ..request.clone() }, scramble);
        let cost = found.cost.unwrap();
        assert!(found.optimal && cost == price(EXAMPLE, &found.solution.unwrap()), "{scramble}");
        let longest = cost as u32 + if request.metric.is_some() { 1 } else { 0 };
        let all =
            Options { slack: Some(longest), max_length: Some(longest), best: Some(1), ..request };
        assert_eq!(solve(all, scramble).cost, Some(cost), "{scramble}");
    }
}

#[test]
fn a_random_cube_gets_the_cheapest_of_many_two_phase_solutions_and_no_proof() {
    let (cube, memory) = (Position::Whole(Scrambler::new(5).cube()), Some(ByteSize(16_000_000)));
    let plain =
        solve_position(Options { memory, max_length: Some(22), ..Options::default() }, &cube);
    let options = Options { memory, max_length: Some(22), best: Some(3), ..costing(EXAMPLE) };
    let found = solve_position(options.clone(), &cube);
    assert!(found.cost.unwrap() < price(EXAMPLE, &plain.solution.unwrap()) && !found.optimal);
    assert_eq!(found.costs.unwrap().len(), 3);

    let time_limit = Some(TimeSpan(Duration::from_millis(300)));
    let stopped = solve_position(Options { time_limit, optimal: true, ..options }, &cube);
    assert!(!stopped.optimal && stopped.status != Status::None);
}

#[test]
fn hands_write_only_the_allowed_letters() {
    let with = |moves: Option<&str>| {
        let options = Options { moves: moves.map(str::to_owned), ..costing("hands") };
        solve(options, "r U2 R' U' R U' r'").solution.unwrap()
    };
    assert_eq!(with(None), "Rw U R' U R U2 Rw'");
    assert!(!with(Some("U,R,F,D,L,B")).contains('w'));
}

#[test]
fn what_costs_cannot_do_is_refused() {
    for (options, cause) in [
        (costing("no-such-file.json"), "give a file, or `hands`"),
        (costing(r#"{"default": 0}"#), "must be positive"),
        (Options { best: Some(0), ..costing("hands") }, "at least 1"),
        (Options { engine: "near".parse().ok(), ..costing("hands") }, "near engine"),
    ] {
        assert!(solver(options).err().unwrap().to_string().contains(cause), "{cause}");
    }
}

#[test]
fn five_faces_have_their_own_tables_which_the_budget_chooses() {
    let robot = |megabytes: u64| Options {
        moves: text("U,R,F,L,B"),
        metric: Some(Metric::AxialQtm),
        memory: Some(ByteSize(megabytes * 1_000_000)),
        ..Options::default()
    };
    let names = solver(robot(16)).unwrap().prepare(&Cancel::new()).unwrap();
    assert!(names.contains(&"phase2-axial-qtm-5faces-3MB".to_owned()), "{names:?}");
    let found = solve_position(robot(16), &Position::Whole(Scrambler::new(6).cube()));
    assert!(!found.solution.unwrap().contains('D'));
    let found = solve(robot(16), "R L2 U");
    assert_eq!((found.length, found.optimal), (Some(3), true));
}

#[test]
#[ignore = "takes minutes"]
fn the_last_layer_has_its_published_mean_length() {
    let solver = solver(Options { auf: true, ..Options::default() }).unwrap();
    let cases = Set::find("1lll").unwrap().cases();
    let length = |(earlier, case): (u64, &tripole_algs::cases::Case)| {
        let cube = Position::from_stickers(case.stickers).unwrap();
        let found = solver.pool().install(|| solver.solve(&cube, earlier, &Cancel::new())).unwrap();
        assert!(found.optimal);
        f64::from(found.length.unwrap())
    };
    let mean = (0..).zip(&cases).map(length).sum::<f64>() / cases.len() as f64;
    assert_eq!(format!("{mean:.2}"), "12.58");
}

#[test]
fn a_needless_turn_is_listed_only_if_it_makes_the_cheapest() {
    let list = |cost: &str, request: Options| {
        let (goal, moves) = (vec!["eo".into()], text("R,F,B"));
        solve(Options { goal, moves, cost: text(cost), optimal: true, ..request }, "B R")
            .solutions
            .unwrap()
    };
    let best = || Options { best: Some(12), ..Options::default() };
    let (cheapest, listed) = (list("{}", best()), list("{}", Options { slack: Some(3), ..best() }));
    let lengths = |all: &[String]| Vec::from_iter(all.iter().map(|it| it.split(' ').count()));
    assert_eq!((cheapest.len(), lengths(&cheapest)), (12, lengths(&listed)));
    assert!(cheapest.iter().all(|it| !it.starts_with("R' B ") && !it.starts_with("R' F2 B")));
    let apart = r#"{"pairs": {"R B": 9}}"#;
    assert!(list(apart, best())[0].starts_with("R' F2 B"));
    assert_eq!(
        list("{}", Options { slack: Some(3), max_solutions: Some(9), ..Options::default() }).len(),
        9
    );
}

#[test]
fn a_solved_cube_has_one_solution_however_many_are_asked_for() {
    let listing = Options { slack: Some(20), max_solutions: Some(3), ..Options::default() };
    for options in [listing, Options { optimal: true, best: Some(3), ..costing("{}") }] {
        let found = solve(Options { auf: true, ..options }, "U");
        assert_eq!((found.solutions.unwrap(), found.complete), (vec!["(U')".into()], Some(true)));
    }
}
