//! The named sets against their published counts, and their ids against what users have stored.

use std::{collections::HashSet, sync::LazyLock};

use tripole_algs::cases::{Case, Error, Set, between, usual_algs};
use tripole_core::{Cube, Face, Goal, Move, Stickers};
use xxhash_rust::xxh3::xxh3_64;

static SETS: LazyLock<Vec<(&str, Vec<Case>)>> =
    LazyLock::new(|| Set::ALL.iter().map(|set| (set.name, set.cases())).collect());

fn set(name: &str) -> &'static [Case] {
    &SETS.iter().find(|set| set.0 == name).unwrap().1
}

fn case(name: &str, id: &str) -> &'static Case {
    set(name).iter().find(|case| case.id == id).unwrap()
}

#[test]
fn each_set_has_its_published_count_and_with_the_solved_case_is_certain() {
    // The last number is one over the chance of a skip.
    for (name, count, skip) in [
        ("f2l", 41, 150),
        ("oll", 57, 216),
        ("pll", 21, 72),
        ("coll", 42, 162),
        ("cmll", 42, 162),
        ("ell", 29, 96),
        ("2gll", 84, 324),
        ("ollcp", 331, 1296),
        ("zbll", 493, 1944),
        ("1lll", 3915, 15552),
    ] {
        let cases = set(name);
        let ids: HashSet<_> = cases.iter().map(|case| &case.id).collect();
        assert_eq!((cases.len(), ids.len()), (count, count), "{name}");
        let sum: f64 = cases.iter().map(|case| case.probability).sum();
        assert!((sum + 1.0 / f64::from(skip) - 1.0).abs() < 1e-9, "{name}: {sum}");
        assert!(cases.iter().all(|case| case.stickers.fit().is_ok()), "{name}");
    }
}

#[test]
fn symmetric_cases_are_rarer() {
    for (name, id, one_in) in [
        ("pll", "PLL T", 18.0),
        ("pll", "PLL Z", 36.0),
        ("pll", "PLL H", 72.0),
        ("pll", "PLL Na", 72.0),
        ("oll", "OLL 27", 54.0),
        ("oll", "OLL 21", 108.0),
        ("oll", "OLL 20", 216.0),
    ] {
        assert_eq!(case(name, id).probability, 1.0 / one_in, "{id}");
    }
}

#[test]
fn the_usual_algorithm_solves_its_case_as_it_is_drawn() {
    for alg in usual_algs() {
        let stickers = case(&alg.id[..3].to_lowercase(), alg.id).stickers;
        let cube = stickers.fit().unwrap();
        let goal = Goal::painted(&stickers.paint(&cube), &Stickers::from(&Cube::SOLVED));
        let turned =
            |quarters| (cube * alg.cube().inverse()).after(vec![Move::turn(Face::U, 1); quarters]);
        assert!((0..4).any(|quarters| goal.contains(&turned(quarters))), "{}", alg.id);
    }
}

#[test]
fn zbll_is_grouped_by_shape_and_then_by_corners() {
    let groups: Vec<_> = set("zbll").chunk_by(|a, b| a.group == b.group).collect();
    assert_eq!(groups.len(), 41);
    assert_eq!((&*groups[1][0].id, &*groups[1][0].group), ("ZBLL T-front-1", "T / front swap"));
    for group in groups {
        let corners = |case: &Case| [0, 2, 6, 8, 9, 11, 18, 20].map(|it| case.stickers.0[it]);
        match &group[0].group[..] {
            "PLL" => assert_eq!(group.len(), 21),
            _ => assert!(group.iter().all(|case| corners(case) == corners(&group[0]))),
        }
    }
}

#[test]
fn ids_and_their_stickers_never_change() {
    let lines = SETS.iter().flat_map(|set| &set.1).map(|it| format!("{} {}\n", it.id, it.stickers));
    assert_eq!(xxh3_64(lines.collect::<String>().as_bytes()), 1067016832917640362);
}

#[test]
fn two_goals_that_make_a_named_set_give_its_names() {
    assert_eq!(between("f2l", Some("oll")).unwrap(), set("oll"));
    assert_eq!(between("OLL", None).unwrap(), set("pll"));
    assert_eq!(between("f2l+eo", Some("solved")).unwrap(), set("zbll"));
    assert_eq!(between("roux-blocks", Some("roux-blocks+corners")).unwrap(), set("cmll"));
}

#[test]
fn any_other_two_goals_give_numbered_cases() {
    // Of 384 patterns, 96 have neither piece on top. The others make cases of four.
    let pair = between("cross", Some("xcross")).unwrap();
    assert_eq!((pair.len(), &*pair[0].id), (3 * 96 / 4 + 96 - 1, "case 1"));
    // Stickers cannot say that edges are oriented, so these are whole cubes: two edges flipped side
    // by side, two across, and all four.
    let flips = between("f2l", Some("eo")).unwrap();
    let mut chances: Vec<_> = flips.iter().map(|case| (8.0 * case.probability) as u8).collect();
    chances.sort();
    assert_eq!(chances, [1, 2, 4]);
    assert!(flips.iter().all(|case| !case.stickers.has_gray()));
}

#[test]
fn a_goal_that_names_one_top_piece_has_no_free_turn_after_it() {
    // The UF edge is in one of 4 places, flipped or not, and a first turn of U takes it to any.
    let goal = "XXXXUXXUXXXXRRRRRRXFXFFFFFFDDDDDDDDDXXXLLLLLLXXXBBBBBB";
    let cases = between("f2l", Some(goal)).unwrap();
    assert_eq!((cases.len(), cases[0].probability), (1, 0.5));
}

#[test]
fn what_is_no_set_is_refused_with_the_cause() {
    assert!(Set::find("zbl").err().unwrap().to_string().contains("f2l, oll, pll"));
    assert_eq!(between("cross", None), Err(Error::TooMany));
    assert!(between("dr", Some("htr")).unwrap_err().to_string().contains("must say it"));
    assert!(between("f3l", None).unwrap_err().to_string().contains("\"f3l\""));
}
