//! Seeded random masks and move sets, against the plain search.

use std::collections::BTreeSet;

use tripole::{Engine, Metric};
use tripole_core::Scrambler;
use tripole_model::{Cube, judge};

use crate::{builder, plain, solve};

const FACES: &str = "U,R,F,D,L,B";

/// Lists in the order in which parallel turns are printed, and how many turns scramble.
const MOVE_SETS: [(&str, usize); 10] = [
    (FACES, 3),
    ("U,R", 6),
    ("U,R,F", 4),
    ("U,R,F,L,B", 3),
    ("U2,R2,D2,L2", 6),
    ("U,M", 5),
    ("U,Rw", 5),
    ("U,R,M2", 4),
    ("Uw,Rw,F2", 4),
    ("U,R2,D,S", 3),
];

/// `cube` with a random share of its stickers gray.
fn masked(cube: &Cube, random: &mut Scrambler) -> Cube {
    let kept = [6, 15, 30, 45][random.below(4)];
    let sticker = |letter| if random.below(54) < kept { letter } else { 'X' };
    cube.to_string().chars().map(sticker).collect::<String>().parse().unwrap()
}

/// `cube` after turns from `list`, turned over beforehand so that its centres end up at home.
fn scrambled(cube: Cube, list: &str, length: usize, random: &mut Scrambler) -> Cube {
    let turns = plain::scramble(list, length, |bound| random.below(bound)).parse().unwrap();
    let mut ends = cube.grips().map(|held| held.after(&turns));
    ends.find(|end| end.centres() == cube.centres()).unwrap()
}

fn sorted(mut solutions: Vec<String>) -> Vec<String> {
    solutions.sort();
    solutions
}

#[test]
fn every_solution_is_listed_once_for_random_masks_and_moves() {
    let mut random = Scrambler::new(11);
    let metrics = [Metric::Htm, Metric::Qtm, Metric::Axial, Metric::Stm];
    for (case, (list, length)) in MOVE_SETS.into_iter().cycle().take(80).enumerate() {
        let metric = metrics[case / 10 % 4];
        let length = if metric == Metric::Axial { length.min(5) - 1 } else { length };
        let (solver, is_gray) = (builder().moves(list).metric(metric), case >= 40);
        let paint = masked(&Cube::solved(), &mut random);
        let (solver, cube, goal) = match is_gray {
            true => (solver, scrambled(paint, list, length, &mut random), None),
            false => {
                let cube = scrambled(Cube::solved(), list, length, &mut random);
                (solver.goal(paint.to_string()), cube, Some(paint.to_string()))
            }
        };
        let is_goal = |cube: &Cube| judge(cube, goal.as_deref(), None).is_ok();
        let rules = (list, metric.name().parse().unwrap());
        let slack = usize::from(list == "U,R" || list == "U2,R2,D2,L2");
        let first = solve(&solver.clone().optimal(true).build().unwrap(), &cube.to_string());
        let all = solve(&solver.slack(slack as u32).build().unwrap(), &cube.to_string());

        let expected = plain::solutions(&[cube], rules, slack, is_goal);
        let context = format!("{list} {metric} {cube} {goal:?}");
        assert_eq!((first.length, first.optimal), (Some(expected[0].0), true), "{context}");
        assert_eq!(all.length, first.length, "{context}");
        let is_useful = |moves: &String| !plain::is_padded(&cube, (moves, rules.1), is_goal);
        let expected = expected.into_iter().map(|(_, moves)| moves).filter(is_useful).collect();
        assert_eq!(sorted(all.solutions.unwrap()), sorted(expected), "{context}");
    }
}

#[test]
fn a_list_has_the_solutions_that_first_meet_some_goal_at_their_end() {
    let (mut random, mut padded) = (Scrambler::new(14), 0);
    for (list, metric, goals, auf) in [
        ("U,R,F,B", Metric::Htm, &["eo"][..], false),
        ("U,R,F,B", Metric::Qtm, &["eo", "cross"], false),
        ("U,R,L", Metric::Axial, &["cross"], false),
        ("U,R,L,M2", Metric::Stm, &["cross", "roux-block"], false),
        ("U,R,F", Metric::Htm, &["eo", "corners"], true),
        ("U,R,D", Metric::Htm, &["edges", "2x2x3"], true),
    ] {
        let options = builder().moves(list).metric(metric).auf(auf).slack(2);
        let options = goals.iter().fold(options, |options, &goal| options.goal(goal));
        let rules = (list, metric.name().parse().unwrap());
        let free = ["", "U", "U2", "U'"].map(|it| it.parse().unwrap());
        let free = &free[..if auf { 4 } else { 1 }];
        let meets = |goal: &str, cube: &Cube| {
            free.iter().any(|turn| judge(&cube.after(turn), Some(goal), None).is_ok())
        };
        for length in [0, 1, 2, 2] {
            let cube = scrambled(Cube::solved(), list, length, &mut random);
            let found = solve(&options.clone().build().unwrap(), &cube.to_string());
            let (mut expected, mut met) = (BTreeSet::new(), BTreeSet::new());
            let slack = 2 + found.length.unwrap();
            for start in free.iter().map(|turn| cube.after(turn)) {
                for &goal in goals {
                    let is_goal = |cube: &Cube| meets(goal, cube);
                    for (_, moves) in plain::within(&[start], rules, slack as usize, is_goal) {
                        let words = Vec::from_iter(moves.split(' '));
                        let turns_u = |run: &[&str]| run.iter().any(|it| it.starts_with('U'));
                        let runs = || {
                            words.chunk_by(|a, b| [a, b].iter().all(|it| it.contains(['U', 'D'])))
                        };
                        if plain::is_padded(&start, (&moves, rules.1), is_goal) {
                            padded += 1;
                        } else if !auf || !runs().take(1).chain(runs().next_back()).any(turns_u) {
                            expected.insert(moves.clone());
                            met.insert(goal);
                        }
                    }
                }
            }
            let counted = |text: &String| {
                Vec::from_iter(text.split(' ').filter(|it| !it.starts_with('('))).join(" ")
            };
            let (solutions, context) = (found.solutions.unwrap(), format!("{list} {cube}"));
            let listed = sorted(solutions.iter().map(counted).collect());
            assert_eq!(listed, Vec::from_iter(expected), "{context}");
            assert!(found.goal.unwrap().split('|').all(|it| met.contains(it)), "{context}");
            let first =
                solve(&options.clone().max_solutions(5).build().unwrap(), &cube.to_string());
            assert_eq!(first.solutions.unwrap(), solutions[..solutions.len().min(5)], "{context}");
        }
    }
    assert!(padded > 1000, "{padded}");
}

#[test]
fn slices_any_side_and_free_turns_give_the_plain_lengths() {
    let mut random = Scrambler::new(12);
    let slices = "U,R,F,D,L,B,E,M,S";
    let turn = |cube: &Cube, text: &str| cube.after(&text.parse().unwrap());
    let free = ["", "U", "U2", "U'"];
    for goal in ["xcross", "oll", "dr", "htr", "edges"] {
        let meets = |cube: &Cube| judge(cube, Some(goal), None).is_ok();
        let length = |cube, rules, is_goal: &dyn Fn(&Cube) -> bool| {
            Some(plain::solutions(&[cube], rules, 0, is_goal)[0].0)
        };
        let solved = |builder: tripole::SolverBuilder, cube: Cube| {
            solve(&builder.goal(goal).build().unwrap(), &cube.to_string()).length
        };

        let cube = scrambled(Cube::solved(), slices, 3, &mut random);
        let expected = length(cube, (slices, tripole_model::Metric::Stm), &meets);
        assert_eq!(solved(builder().metric(Metric::Stm), cube), expected, "{goal} {cube}");

        for list in [FACES, "U,R,F"] {
            let rules = (list, tripole_model::Metric::Htm);
            let cube = scrambled(Cube::solved(), list, 3, &mut random);
            let on_any_side = |cube: &Cube| cube.grips().any(|held| meets(&held.renamed()));
            let after_a_turn = |cube: &Cube| free.iter().any(|it| on_any_side(&turn(cube, it)));
            let anywhere = builder().moves(list).any_orientation(true);
            let expected = length(cube, rules, &on_any_side);
            assert_eq!(solved(anywhere.clone(), cube), expected, "{goal} {cube}");

            let starts = free.map(|it| turn(&cube, it));
            let expected = Some(plain::solutions(&starts, rules, 0, after_a_turn)[0].0);
            assert_eq!(solved(anywhere.auf(true), cube), expected, "{goal} {cube}");
        }
    }
}

#[test]
fn the_near_engine_agrees_on_gray_stickers_from_no_move_up() {
    let mut random = Scrambler::new(13);
    let near = builder().engine(Engine::Near).build().unwrap();
    let auto = builder().metric(Metric::Axial).optimal(true).build().unwrap();
    for paint in [
        "XXXXUXXXXXXXXRXXRXXXXXFXXFXXDXDDDXDXXXXXLXXLXXXXXBXXBX",
        "UUUUUUUUUXXXRRRRRRXXXFFFFFFDDDDDDDDDXXXLLLLLLXXXBBBBBB",
        "XXXXUXXXXXXXXRXXXXFFFFFFFFFXXXXDXXXXXXXXLXXXXXXXXBXXXX",
        "XUXXUXXXXXXXRRRXXXXXXXFXXXXDXXXDXXXXXXXXLXXXXXXXXBXXXX",
    ] {
        for length in [0, 1, 1, 2, 2, 3, 4, 5, 6] {
            let cube = scrambled(paint.parse().unwrap(), FACES, length, &mut random).to_string();
            let outcome = solve(&near, &cube);
            assert!(outcome.optimal && outcome.length <= Some(length as u32), "{cube}");
            assert_eq!(outcome.length, solve(&auto, &cube).length, "{cube}");
        }
    }
}
