//! What each option promises.

use std::time::Duration;

use tripole::{Cube, Engine, Error, Metric, Status};
use tripole_core::{Scrambler, Stickers};

use crate::{builder, solve};

fn random_cubes(count: usize) -> Vec<String> {
    let mut random = Scrambler::new(21);
    (0..count).map(|_| Stickers::from(&random.cube()).to_string()).collect()
}

#[test]
fn a_cube_out_of_the_moves_reach_gets_none_without_a_search() {
    // The second has only pieces that R and U move, with two pairs of corners swapped as they cannot.
    for cube in ["F", "R' F R' B2 R F' R' B2 R2"] {
        let outcome = solve(&builder().moves("R,U").build().unwrap(), cube);
        assert_eq!((outcome.status, outcome.lower_bound, outcome.nodes), (Status::None, None, 0));
    }
    let outcome = solve(&builder().moves("R,U,L,D").goal("eo").build().unwrap(), "F");
    assert_eq!((outcome.status, outcome.lower_bound), (Status::None, None));
}

#[test]
fn five_faces_solve_a_random_cube_without_the_sixth() {
    let faces = ["U", "R", "F", "D", "L", "B"];
    for (missing, cube) in faces.into_iter().zip(random_cubes(6)) {
        let list: Vec<_> = faces.into_iter().filter(|&face| face != missing).collect();
        let solver = builder().moves(list.join(",")).build().unwrap();
        let outcome = solve(&solver, &cube);
        assert!(!outcome.solution.unwrap().contains(missing) && !outcome.optimal);
        let easy = solve(&solver, &list.join(" "));
        assert_eq!((easy.length, easy.optimal), (Some(5), true));
    }
}

#[test]
fn a_pattern_is_reached_by_every_engine() {
    let pattern: Cube = "F2 B2 R".parse().unwrap();
    let to = builder().to(pattern);
    let engines = [
        to.clone(),
        to.clone().optimal(true),
        to.clone().engine(Engine::Near),
        to.clone().moves("R,U,F,B"),
    ];
    for (options, length) in engines.into_iter().zip([4, 4, 3, 4]) {
        let outcome = solve(&options.build().unwrap(), "U");
        assert_eq!((outcome.length, outcome.goal), (Some(length), Some(pattern.facelets())));
    }
    for options in [to.clone(), to.any_orientation(true)] {
        assert!(solve(&options.build().unwrap(), &random_cubes(1)[0]).length.unwrap() <= 20);
    }
}

#[test]
fn solutions_do_not_depend_on_threads_or_on_how_tables_grew() {
    let cubes = random_cubes(12);
    let [few, many] = [(1, 1), (3, 20_000)].map(|(threads, expected)| {
        let solver =
            builder().goal("xcross").threads(threads).expected_cubes(expected).memory(50_000_000);
        let solver = solver.build().unwrap();
        let outcomes: Vec<_> = cubes.iter().map(|cube| solve(&solver, cube)).collect();
        let nodes: u64 = outcomes.iter().map(|it| it.nodes).sum();
        (outcomes.into_iter().map(|it| it.solution.unwrap()).collect::<Vec<_>>(), nodes)
    });
    assert_eq!(few.0, many.0);
    assert!(many.1 < few.1, "the longer batch has earned a larger table");
}

#[test]
fn a_short_list_is_the_start_of_the_long_one() {
    for options in [builder().goal("cross").any_orientation(true), builder().auf(true)] {
        let list = |options: tripole::SolverBuilder| {
            solve(&options.slack(2).build().unwrap(), "R U R' U R U2 R' F2").solutions.unwrap()
        };
        let all = list(options.clone());
        assert_eq!(list(options.max_solutions(2)), all[..2]);
    }
}

#[test]
fn limits_are_kept() {
    let outcome = solve(&builder().goal("cross").max_length(1).build().unwrap(), "R F D");
    assert_eq!((outcome.status, outcome.lower_bound), (Status::None, Some(3)));
    let hurried = builder().time_limit(Duration::from_millis(20));
    let outcome = solve(&hurried.goal("oll").build().unwrap(), &random_cubes(1)[0]);
    assert_eq!(outcome.status, Status::Timeout);
}

#[test]
fn a_free_turn_after_slices_is_of_the_layer_that_was_on_top() {
    let solver = builder().moves("M,R").auf(true).metric(Metric::Stm).build().unwrap();
    assert_eq!(solve(&solver, "U R2 L2").solution.as_deref(), Some("M2 x2 (U')"));
}

#[test]
fn a_goal_cannot_be_seen_through_gray_stickers() {
    let cross_only = "XXXXUXXXXXXXXRXXRXXXXXFXXFXXDXDDDXDXXXXXLXXLXXXXXBXXBX";
    assert_eq!(solve(&builder().goal("cross").build().unwrap(), cross_only).length, Some(0));
    let refused = builder().goal("xcross").build().unwrap().solve(&cross_only.parse().unwrap());
    assert!(matches!(refused, Err(Error::InvalidCube(_))));
}

#[test]
fn senseless_options_are_refused_with_the_cause() {
    let two_ups = "XXXXUXXUXXXXXRXXXXXUXXFXXXXXXXXDXXXXXXXXLXXXXXXXXBXXXX";
    for (options, cause) in [
        (builder().goal("crosss"), "one of cross, xcross"),
        (builder().goal(two_ups), "has the colours UU"),
        (builder().goal("cross").to(Cube::SOLVED), "not both"),
        (builder().moves("R,Q"), "`Q` is not a move"),
        (builder().moves("R,x"), "rotation"),
        (builder().moves(","), "there is none"),
        (builder().moves("R,L,M,U").metric(Metric::Axial), "list fewer"),
        (builder().max_solutions(0), "at least 1"),
        (builder().all(true).engine(Engine::Near), "one solution"),
    ] {
        let Err(Error::InvalidOptions(said)) = options.build() else {
            panic!("not refused: {cause}")
        };
        assert!(said.contains(cause), "{said}");
    }
}
