//! Lengths that are known from elsewhere.

use tripole::{Metric, Status};

use crate::{builder, solve};

/// The names and stickers in one of the data files.
fn cases(file: &str) -> Vec<(String, String)> {
    let path = format!("{}/../../data/{file}.txt", env!("CARGO_MANIFEST_DIR"));
    let text = std::fs::read_to_string(path).unwrap();
    let cases =
        text.lines().filter(|line| !line.starts_with('#')).filter_map(|it| it.split_once(':'));
    cases.map(|(name, cube)| (name["PLL ".len()..].to_owned(), cube.to_owned())).collect()
}

#[test]
fn pll_cases_have_their_known_lengths() {
    let solver = builder().auf(true).memory(30_000_000).build().unwrap();
    let known = [("AHU", 9), ("JT", 10), ("GZ", 12), ("FNRY", 13), ("EV", 14)];
    let cases = cases("pll");
    assert_eq!(cases.len(), 21);
    for (name, cube) in cases {
        let length = known.iter().find(|(letters, _)| letters.contains(&name[..1])).unwrap().1;
        let outcome = solve(&solver, &cube);
        assert_eq!((outcome.length, outcome.optimal), (Some(length), true), "{name}");
    }
}

#[test]
fn the_two_engines_list_the_same_last_layer_algorithms() {
    // A move set that lacks a face goes to the goal engine, and one that has all does not.
    let whole = builder().auf(true).slack(1).build().unwrap();
    let five = builder().auf(true).slack(1).moves("U,R,F,L,B").build().unwrap();
    for (name, cube) in cases("pll").into_iter().filter(|(name, _)| name.starts_with(['A', 'U'])) {
        let counted = |solver| {
            let solutions = solve(solver, &cube).solutions.unwrap().into_iter();
            let words = |text: String| {
                text.split(' ').filter(|it| !it.starts_with('(')).collect::<Vec<_>>().join(" ")
            };
            let mut counted: Vec<_> = solutions.map(words).filter(|it| !it.contains('D')).collect();
            counted.sort();
            counted
        };
        assert_eq!(counted(&whole), counted(&five), "{name}");
    }
}

#[test]
fn short_oll_cases_have_their_known_lengths() {
    let solver = builder().auf(true).max_length(7).build().unwrap();
    let cases = cases("oll");
    assert_eq!(cases.len(), 57);
    let lengths = cases.iter().map(|(name, cube)| (&name[..], solve(&solver, cube).length));
    let lengths: Vec<_> = lengths.filter_map(|(name, length)| Some((name, length?))).collect();
    let sixes: Vec<_> = lengths.iter().filter(|it| it.1 <= 6).map(|it| it.0).collect();
    assert_eq!(sixes, ["43", "44", "45"]);
    assert!(lengths.contains(&("26", 7)) && lengths.contains(&("27", 7)));
}

#[test]
fn moves_are_not_merged_or_reordered_as_if_all_were_allowed() {
    let halves = builder().moves("R2,U2,L2,D2").build().unwrap();
    let outcome = solve(&halves, "R2 U2 R2 U2 D2 R2 U2 L2");
    assert!(outcome.optimal && outcome.length <= Some(8));
    for list in ["R,L,U,F", "U,R,F,D,L,B"] {
        let solver = builder().moves(list).build().unwrap();
        assert_eq!(solve(&solver, "R L U2 R' L' F").length, Some(6));
    }
}

#[test]
fn slice_algorithms_are_written_with_slices() {
    let solver = builder().metric(Metric::Stm).build().unwrap();
    assert_eq!(solve(&solver, "R L'").solution.as_deref(), Some("M'"));
    assert_eq!(solve(&solver, "M2 E2 S2").length, Some(3));
    let h_perm = solve(&solver, "M2 U M2 U2 M2 U M2");
    assert_eq!((h_perm.length, h_perm.optimal), (Some(7), true));
}

#[test]
fn a_solution_may_be_longer_than_a_path() {
    let solver = builder().moves("R2,U").metric(Metric::Qtm).build().unwrap();
    let mut random = tripole_core::Scrambler::new(1);
    let cubes = (0..40).map(|_| crate::plain::scramble("R2,U", 99, |bound| random.below(bound)));
    let outcomes: Vec<_> = cubes.map(|cube| solve(&solver, &cube)).collect();
    assert!(outcomes.iter().all(|it| it.status == Status::Solved && it.optimal));
    assert!(outcomes.iter().any(|it| it.length > Some(28)));
}
