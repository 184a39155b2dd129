//! The cases of the built-in sets, against published counts and Burnside's lemma.

use std::sync::Arc;

use serde_json::json;
use tripole_puzzles::{Puzzle, cases};
use tripole_registry::{ALL, CUBE2, MEGAMINX, PYRAMINX, SKEWB};
use xxhash_rust::xxh3::xxh3_64;

use crate::support::{built_in, one_orbit};

#[test]
fn each_set_has_its_count_and_its_share_of_solves() {
    // With the patterns of the set, and those of them that are solved.
    for (entry, set, count, [patterns, solved]) in [
        (CUBE2, "cll", 42, [648.0, 4.0]),
        (CUBE2, "eg1", 43, [648.0, 0.0]),
        (CUBE2, "eg2", 43, [648.0, 0.0]),
        (PYRAMINX, "l4e", 35, [96.0, 1.0]),
        (SKEWB, "l2l", 136, [540.0, 1.0]),
        (MEGAMINX, "oll", 259, [1296.0, 1.0]),
        (MEGAMINX, "pll", 151, [3600.0, 5.0]),
    ] {
        let cases = cases::named(built_in(entry), set).unwrap();
        let total: f64 = cases.iter().map(|case| case.probability).sum();
        assert_eq!(cases.len(), count, "{set}");
        assert!((total + solved / patterns - 1.0).abs() < 1e-12, "{set}: {total}");
        assert!(cases.iter().all(|case| case.id.starts_with(&set.to_uppercase())), "{set}");
    }
}

/// Users keep these ids, and the stickers that they stand for.
#[test]
fn the_cases_keep_their_ids() {
    let sets = ALL.into_iter().flat_map(|entry| entry.sets().map(move |set| (entry, set.name)));
    let lines = sets.take(7).flat_map(|(entry, set)| cases::named(built_in(entry), set).unwrap());
    assert_eq!(
        xxh3_64(lines.map(|case| case.to_string()).collect::<String>().as_bytes()),
        4212950486276162472
    );
}

#[test]
fn two_goals_give_the_named_set_or_else_numbered_cases() {
    let cube2 = built_in(CUBE2);
    assert_eq!(cases::between(cube2, "first-layer", "solved"), cases::named(cube2, "CLL"));
    // Ortega's orientation of the last face has the seven shapes.
    let oriented =
        cases::between(cube2, "first-layer", "first-layer+UUUUXXXXXXXXXXXXXXXXXXXX").unwrap();
    assert_eq!((oriented.len(), &*oriented[0].id), (7, "case 1"));
    assert!(oriented.iter().all(|case| case.position.matches('X').count() == 8));
    let refusal = cases::between(built_in(MEGAMINX), "f2l", "solved").unwrap_err();
    assert!(refusal.starts_with("there are too many cases"), "{refusal}");
}

#[test]
fn a_definition_has_the_cases_that_its_moves_can_make() {
    // These make only the even permutations. U turns the three pieces that are left to solve.
    let moves = [("U", vec![1, 2, 0, 3, 4]), ("R", vec![0, 1, 3, 4, 2])];
    let puzzle =
        Arc::new(Puzzle::from_json(&one_orbit(&[0, 1, 2, 3, 4], &moves).to_string()).unwrap());
    let from = |pieces: [u8; 5]| {
        cases::between(&puzzle, &json!({"A": {"pieces": pieces}}).to_string(), "solved")
    };
    assert_eq!(from([0, 0, 0, 3, 4]), Ok(Vec::new()));
    let [only] = &from([0, 0, 0, 0, 4]).unwrap()[..] else { panic!("U joins all nine") };
    assert!(only.probability == 0.75 && puzzle.position(&only.position).is_ok());
}
