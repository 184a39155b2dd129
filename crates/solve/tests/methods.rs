//! Chains of steps, against the plain model and against the single goals' own engines.

use std::{collections::BTreeSet, time::Duration};

use tripole_core::{Alg, Cube, Metric, MoveSet, Position, Scrambler, notation};
use tripole_model::{Sequence, judge};
use tripole_solve::{Cancel, Options, Outcome, Resources, Solver, Status, units::TimeSpan};

fn on_threads(options: Options, threads: usize) -> Solver {
    let tables = Some(concat!(env!("CARGO_TARGET_TMPDIR"), "/tables").into());
    Solver::new(options, Resources { tables, threads: Some(threads), ..Resources::default() })
        .unwrap()
}

fn method(chain: &str) -> Options {
    Options { method: Some(chain.to_owned()), ..Options::default() }
}

fn of_width(chain: &str, width: usize) -> Solver {
    on_threads(Options { width: Some(width), ..method(chain) }, 2)
}

fn solve(solver: &Solver, cube: Cube) -> Outcome {
    solver.pool().install(|| solver.solve(cube, 0, &Cancel::new())).unwrap()
}

fn cube(text: &str) -> Cube {
    let options = notation::Options { niss: true, ..Default::default() };
    let Ok(Position::Whole(cube)) = notation::parse(text, &options) else { panic!("{text}") };
    cube
}

fn random_cubes(seed: u64, count: usize) -> Vec<Cube> {
    let mut random = Scrambler::new(seed);
    (0..count).map(|_| random.cube()).collect()
}

fn list(solver: &Solver, cube: Cube) -> BTreeSet<String> {
    let outcome = solve(solver, cube);
    let solutions = outcome.solutions.unwrap_or_default();
    assert_eq!(outcome.complete, Some(true));
    assert_eq!(BTreeSet::from_iter(&solutions).len(), solutions.len());
    solutions.into_iter().collect()
}

/// A single goal's solutions within `most` moves, from engines that know nothing of methods.
fn single(goal: &str, moves: Option<&str>, most: u32) -> Solver {
    let (goal, moves) = (vec![goal.to_owned()], moves.map(str::to_owned));
    on_threads(
        Options { goal, moves, slack: Some(most), max_length: Some(most), ..Options::default() },
        2,
    )
}

/// Whether no turn about the last axis is anticlockwise.
fn ends_clockwise(moves: &str) -> bool {
    let turns = notation::parse_turns(moves).unwrap();
    let mut runs = turns.chunk_by(|a, b| a.face().axis() == b.face().axis());
    runs.next_back().into_iter().flatten().all(|turn| turn.quarters() < 3)
}

#[test]
fn a_factored_table_lists_what_the_goal_engine_does() {
    let (mut random, domino) = (Scrambler::new(1), "U,D,R2,L2,F2,B2");
    let reduced =
        tripole_core::Group::new(MoveSet::parse(domino, Metric::Htm).unwrap().generators());
    let (ours, plain) = (of_width("cross[max=7]", 1), single("cross", None, 7));
    for cube in random_cubes(1, 3) {
        assert_eq!(list(&ours, cube), list(&plain, cube));
    }
    // Its corners are merged into 420 values, and it lists one form of each ending.
    let (ours, plain) = (of_width("dr[ud;max=0] > htr[max=8]", 1), single("htr", Some(domino), 8));
    let mut count = 0;
    for cube in (0..4).map(|_| reduced.draw(&mut random)) {
        let expected =
            BTreeSet::from_iter(list(&plain, cube).into_iter().filter(|it| ends_clockwise(it)));
        count += expected.len();
        assert_eq!(list(&ours, cube), expected);
    }
    assert!(count > 0);
}

#[test]
fn wide_turns_on_shifted_centres_are_as_short_as_a_single_goal_finds() {
    let ours = of_width("roux-block[max=0] > roux-blocks[moves=R,Rw,M,U]", 1);
    let plain = single("roux-blocks", Some("R,Rw,M,U"), 9);
    for scramble in ["R U Rw2 U' R", "Rw U R' U2 M", "U Rw' U2 R2 U Rw U'"] {
        let held = notation::HeldCube::after(notation::parse_turns(scramble).unwrap());
        assert_eq!(
            solve(&ours, held.fixed).steps.unwrap()[1].length,
            solve(&plain, held.cube()).length.unwrap()
        );
    }
}

/// Every sequence of up to `most` face turns, in one order of parallel ones.
fn sequences(most: usize) -> Vec<Vec<String>> {
    let mut all = vec![Vec::<String>::new()];
    for next in 0.. {
        let Some(known) = all.get(next).filter(|it| it.len() < most).cloned() else { break };
        let last = known.last().and_then(|it| "URFDLB".find(&it[..1]));
        let faces = "URFDLB"
            .chars()
            .enumerate()
            .filter(|it| last.is_none_or(|last| last != it.0 && last != it.0 + 3));
        all.extend(faces.flat_map(|(_, face)| {
            ["", "2", "'"].map(|amount| [known.clone(), vec![format!("{face}{amount}")]].concat())
        }));
    }
    all
}

/// The first moves of `moves`, with parallel ones in either order, and last all of them.
fn beginnings(moves: &[String]) -> Vec<Vec<String>> {
    let axis = |turn: &String| "URFDLB".find(&turn[..1]).unwrap() % 3;
    let swapped = (1..moves.len()).filter(|&at| axis(&moves[at - 1]) == axis(&moves[at]));
    let swapped = swapped.map(|at| [&moves[..at - 1], &moves[at..=at]].concat());
    swapped.chain((0..=moves.len()).map(|count| moves[..count].to_vec())).collect()
}

#[test]
fn every_edge_orientation_with_niss_is_listed_once() {
    let (solver, all) = (of_width("eo[fb;max=3;niss=always]", 1), sequences(3));
    let mut has_both_sides = false;
    for scramble in ["F U B", "R F' U' L B D2", "B L2 F", "F R U F"] {
        let start = tripole_model::Cube::solved().after(&scramble.parse().unwrap());
        let meets = |normal: &[String], inverse: &[String]| {
            let [normal, inverse] =
                [normal, inverse].map(|it| it.join(" ").parse::<Sequence>().unwrap());
            judge(&start.after(&normal).after_on_inverse(&inverse).unwrap(), Some("eo"), None)
                .is_ok()
        };
        // Only a quarter turn of F or B can end a side.
        let ends = Vec::from_iter(all.iter().filter(|it| {
            it.last().is_none_or(|it| ["F", "B"].contains(&&**it)) && ends_clockwise(&it.join(" "))
        }));
        let mut expected = BTreeSet::new();
        for (normal, inverse) in ends.iter().flat_map(|a| ends.iter().map(move |b| (a, b))) {
            if normal.len() + inverse.len() <= 3 && meets(normal, inverse) {
                let ways = beginnings(normal)
                    .into_iter()
                    .flat_map(|a| beginnings(inverse).into_iter().map(move |b| (a.clone(), b)));
                if ways.filter(|(a, b)| meets(a, b)).count() == 1 {
                    has_both_sides |= !normal.is_empty() && !inverse.is_empty();
                    expected.insert(
                        format!("{} ({})", normal.join(" "), inverse.join(" "))
                            .replace(" ()", "")
                            .trim()
                            .to_owned(),
                    );
                }
            }
        }
        assert_eq!(list(&solver, cube(scramble)), expected, "{scramble}");
    }
    assert!(has_both_sides);
}

fn alg(text: &str) -> Alg {
    notation::parse_turns(text)
        .unwrap()
        .iter()
        .map(|it| tripole_core::Move::turn(it.face(), it.quarters()))
        .collect()
}

#[test]
fn a_second_step_goes_on_from_every_form_of_the_first() {
    let (chain, first) = (of_width("eo[fb;max=5] > dr[ud;max=6]", 10_000), single("eo", None, 5));
    let (second, mut count) = (single("dr", Some("U,D,R,L,F2,B2"), 6), 0);
    for cube in random_cubes(2, 2) {
        let mut expected = BTreeSet::new();
        for eo in list(&first, cube).iter().map(|it| alg(it)) {
            for dr in list(&second, cube * eo.cube()).iter().filter(|it| ends_clockwise(it)) {
                expected.insert(eo.moves().chain(alg(dr).moves()).collect::<Alg>().to_string());
            }
        }
        count += expected.len();
        assert_eq!(list(&chain, cube), expected);
    }
    assert!(count > 0);
}

#[test]
fn a_move_that_merges_is_found_at_its_true_total() {
    // Unless the two turns of R are seen as one, the pair's other solutions come first.
    let outcome = solve(&of_width("cross[max=1] > xcross", 1), cube("R U' R2"));
    let steps = Vec::from_iter(outcome.steps.unwrap().into_iter().map(|it| (it.moves, it.total)));
    assert_eq!(steps, [("R".to_owned(), 1), ("R U R'".to_owned(), 3)]);
    assert_eq!(outcome.solution.as_deref(), Some("R2 U R'"));
}

#[test]
fn a_wider_search_is_shorter_on_the_whole_and_the_threads_change_nothing() {
    let cubes = random_cubes(3, 6);
    for (chain, wide) in [("fmc", 100), ("cfop", 10)] {
        let all = |solver: &Solver| {
            Vec::from_iter(cubes.iter().map(|&it| solve(solver, it).steps.unwrap()))
        };
        let sum = |all: &[Vec<tripole_solve::SolvedStep>]| {
            all.iter().map(|it| it.last().unwrap().total).sum::<u32>()
        };
        let (narrow, widely) = (all(&of_width(chain, 1)), all(&of_width(chain, wide)));
        assert!(sum(&widely) + 12 < sum(&narrow), "{chain}");
        assert_eq!(all(&on_threads(Options { width: Some(wide), ..method(chain) }, 1)), widely);
    }
}

#[test]
fn the_size_of_the_batch_changes_nothing() {
    let all = |expected_cubes| {
        let tables = Some(concat!(env!("CARGO_TARGET_TMPDIR"), "/tables").into());
        let resources = Resources { tables, expected_cubes, ..Resources::default() };
        let solver = Solver::new(method("eocross > pair"), resources).unwrap();
        Vec::from_iter(random_cubes(4, 12).into_iter().map(|it| solve(&solver, it).steps))
    };
    assert_eq!(all(Some(1)), all(Some(10_000)));
}

#[test]
fn a_list_is_not_complete_where_a_step_is_not_searched_in_full() {
    let complete = |chain, cube| {
        let options = Options { all: true, width: Some(10_000), ..method(chain) };
        solve(&on_threads(options, 2), cube).complete
    };
    assert_eq!(complete("cross[max=0] > xcross", cube("R U R' L' U L")), Some(true));
    assert_eq!(complete("cross[max=0] > pair", cube("R U R' L' U L")), Some(false));
    assert_eq!(complete("finish", cube("R U F")), Some(true));
    assert_eq!(complete("finish", random_cubes(1, 1)[0]), Some(false));
}

/// The reductions of a list that end with R U2 R' in any form, and before that keep to the group after `free` moves.
fn with_trigger(all: BTreeSet<String>, free: usize) -> BTreeSet<String> {
    let is_off = |turn: &&str| turn.starts_with(['R', 'L']) && !turn.ends_with('2');
    let has_trigger = |moves: &String| {
        let mut turns = Vec::from_iter(moves.split(' '));
        let [.., mut before, mut first, middle, last] = turns[..] else { return false };
        if first.starts_with(['R', 'L']) && before[..1] == last[..1] {
            (before, first) = (first, before);
        }
        turns.truncate(turns.len() - 4);
        turns.push(before);
        is_off(&first)
            && first[..1] == last[..1]
            && ["U2", "D2"].contains(&middle)
            && !turns.iter().skip(free).any(is_off)
    };
    all.into_iter().filter(has_trigger).collect()
}

#[test]
fn the_cuts_for_triggers_lose_no_reduction() {
    let all = |chain, cube| list(&of_width(chain, 100_000), cube);
    for scramble in ["R U2 R' U F2 D' L U R", "L D2 L R2 U B2 R D", "R U2 R L2 D L R"] {
        let expected = with_trigger(all("eo[fb;max=0] > dr[ud;max=10]", cube(scramble)), 3);
        assert!(!expected.is_empty());
        assert_eq!(all("eo[fb;max=0] > dr[ud;max=10;triggers=RU2R]", cube(scramble)), expected);
        let after_rzp = all("eo[fb;max=0] > rzp > dr[ud;max-abs=10;triggers=RU2R]", cube(scramble));
        assert!(after_rzp.is_superset(&expected));
    }
}

#[test]
fn a_time_limit_widens_the_search_until_nothing_is_left_out() {
    let (cube, time_limit) = (random_cubes(2, 1)[0], Some(TimeSpan(Duration::from_secs(600))));
    let chain = "eo[max=4;niss=before] > dr[max=7]";
    let timed = on_threads(Options { time_limit, ..method(chain) }, 2);
    assert_eq!(list(&timed, cube), list(&of_width(chain, 10_000), cube));
    assert_eq!(solve(&of_width(chain, 1), cube).complete, Some(false));
}

#[test]
fn optimal_is_claimed_only_where_the_first_step_proves_it() {
    let claims = |chain, scramble| {
        let outcome = solve(&of_width(chain, 5), cube(scramble));
        (outcome.length.unwrap(), outcome.lower_bound.unwrap(), outcome.optimal)
    };
    assert_eq!(claims("cross", "F R D"), (3, 3, true));
    assert_eq!(claims("cross > finish", "F R D"), (3, 3, true));
    assert_eq!(claims("cross > finish", "U F R D"), (4, 3, false));
    assert_eq!(claims("eo[fb;min=2]", "F"), (4, 0, false));
    assert_eq!(claims("dr[ud] > htr[subsets=2]", "R").1, 0);
    assert_eq!(claims("cross[moves=R2,U,D]", "R2 U"), (2, 0, false));
}

#[test]
fn triggers_and_subsets_choose_among_reductions() {
    let cube = random_cubes(5, 1)[0];
    let solver = |chain| {
        on_threads(Options { max_solutions: Some(20), width: Some(50), ..method(chain) }, 2)
    };
    for moves in solve(&solver("eo[fb] > dr[ud;triggers=RU2R]"), cube).solutions.unwrap() {
        let words = Vec::from_iter(moves.split(' ').rev().take(3));
        assert!(
            ["U2", "D2"].contains(&words[1]) && words[2][..1] == *words[0]
                || moves.contains("R L")
                || moves.contains("R' L"),
            "{moves}"
        );
    }
    for chain in ["eo > dr[subsets=4a1,2c3 4e]", "eo > dr > htr[subsets=4a1,2c3 4e]"] {
        let variants = solve(&solver(chain), cube).variants.unwrap();
        assert!(
            variants.len() == 20
                && variants.iter().all(|it| it.contains("4a1") || it.contains("2c3 4e")),
            "{variants:?}"
        );
    }
    // Beyond its first three moves, a reduction has no quarter turn of R or L but its trigger's.
    let length = |chain, scramble| solve(&of_width(chain, 1), self::cube(scramble)).length;
    let far = "R U' R' U F2 D B2";
    assert_eq!(length("eo[fb;max=0] > dr[ud;max=7]", far), Some(7));
    assert_eq!(length("eo[fb;max=0] > dr[ud;max=7;triggers=RUR]", far), Some(7));
    assert_eq!(length("eo[fb;max=0] > dr[ud;max=7;triggers=R]", far), None);
}

#[test]
fn a_step_without_a_solution_is_named() {
    let outcome = solve(&of_width("eo[fb] > dr[ud;max=0]", 5), cube("R U"));
    assert_eq!(outcome.status, Status::None);
    assert!(outcome.reason.unwrap().starts_with("the step dr has no solution with its moves"));
}

#[test]
fn a_faulty_chain_is_pointed_at() {
    let faults = [
        ("eo > crosss", "crosss", "there is no goal"),
        ("eo[ max=x; fb ] > dr", "max=x", "a number of moves"),
        ("eo[max=1;MAX=2]", "MAX=2", "given twice"),
        ("eo[min=3;max=2]", "eo[min=3;max=2]", "more than"),
        ("eo[max=3 > dr", "[max=3", "square brackets"),
        ("cross > pll > finish", "pll", "needs oll"),
        ("f2l > pair", "pair", "all four pairs"),
        ("eo[fb] > dr[fb]", "dr[fb]", "cannot follow"),
        ("fin > eo", "eo", "nothing is left"),
        ("é > eo > cross[white]", "cross[white]", "only the first"),
        ("pseudo-cross[niss=before]", "pseudo-cross[niss=before]", "the inverse"),
        ("eo > dr[triggers=RU]", "dr[triggers=RU]", "end with R"),
        ("eo > dr[subsets=3c1]", "dr[subsets=3c1]", "a subset is"),
    ];
    for (chain, place, cause) in faults {
        let error = Solver::new(method(chain), Resources::default()).err().unwrap().to_string();
        let [message, shown, marks] = error.lines().collect::<Vec<_>>()[..] else {
            panic!("{error}")
        };
        let marked = String::from_iter(
            shown.chars().zip(marks.chars()).filter(|it| it.1 == '^').map(|it| it.0),
        );
        assert!(message.contains(cause) && marked == place, "{error}");
    }
}
