//! The model against facts about real cubes.

use tripole_model::{Cube, Metric, Placing, Sequence, SmallPuzzle, judge};

fn after(moves: &str) -> Cube {
    Cube::solved().after(&moves.parse().unwrap())
}

#[test]
fn a_turn_is_clockwise() {
    assert_eq!(after("R").to_string(), "UUFUUFUUFRRRRRRRRRFFDFFDFFDDDBDDBDDBLLLLLLLLLUBBUBBUBB");
    assert_eq!(after("U").to_string(), "UUUUUUUUUBBBRRRRRRRRRFFFFFFDDDDDDDDDFFFLLLLLLLLLBBBBBB");
}

#[test]
fn known_sequences_have_their_known_orders() {
    for (moves, order) in [("R U", 105), ("R U R' U'", 6), ("R U2 D' B D'", 1260), ("M' U", 8)] {
        let sequence: Sequence = moves.parse().unwrap();
        let mut powers = std::iter::successors(Some(after(moves)), |it| Some(it.after(&sequence)));
        assert_eq!(powers.position(|cube| cube == Cube::solved()), Some(order - 1), "{moves}");
    }
}

#[test]
fn wide_turns_and_rotations_are_sums_of_layers() {
    let sums =
        [("x", "R M' L'"), ("y", "U E' D'"), ("z", "F S B'"), ("Rw2", "R2 M2"), ("d", "D E")];
    for (whole, layers) in sums {
        assert_eq!(after(&format!("R U F {whole}")), after(&format!("R U F {layers}")));
    }
}

#[test]
fn each_metric_counts_its_own_moves() {
    let lengths = [
        ("", [0, 0, 0, 0]),
        ("R L' U2", [3, 4, 2, 3]),
        ("M2 Rw' U", [4, 6, 2, 3]),
        ("(U2) D R x L y L (U')", [4, 4, 3, 4]),
    ];
    for (moves, expected) in lengths {
        let sequence: Sequence = moves.parse().unwrap();
        let metrics = [Metric::Htm, Metric::Qtm, Metric::Axial, Metric::Stm];
        assert_eq!(metrics.map(|metric| sequence.length(metric)), expected, "{moves}");
    }
}

#[test]
fn in_axial_qtm_a_step_with_a_half_turn_costs_two() {
    for (moves, length) in [
        ("R L'", 1),
        ("R L2 U", 3),
        ("U2 D2", 2),
        ("R L R", 2),
        ("M2", 2),
        ("Rw R", 1),
        ("Rw L", 2),
    ] {
        assert_eq!(moves.parse::<Sequence>().unwrap().length(Metric::AxialQtm), length, "{moves}");
    }
}

#[test]
fn only_outer_turns_of_u_are_free() {
    for moves in ["(R) U", "R (U) R", "(U) (U) R", "(U R)", "Mw", "R4", "é"] {
        assert!(moves.parse::<Sequence>().is_err(), "{moves}");
    }
}

#[test]
fn goals_are_judged_against_the_centres() {
    assert_eq!(judge(&after("R L' M"), None, None).ok(), None);
    assert_eq!(judge(&after("R L' M'"), None, None), Ok(()));
    let bottom = format!("{}DDDDDDDDD{}", "X".repeat(27), "X".repeat(18));
    assert_eq!(judge(&after("U x"), Some(&bottom), None), Ok(()));
    assert!(judge(&after("x U"), Some(&bottom), None).is_err());
    assert!(judge(&Cube::solved(), Some("a goal of some later release"), None).is_err());
}

#[test]
fn gray_stickers_may_be_anywhere() {
    let cube: Cube = format!("{}DDDDDDDDD{}", "X".repeat(27), "X".repeat(18)).parse().unwrap();
    assert_eq!(judge(&cube.after(&"U D".parse().unwrap()), None, None), Ok(()));
    assert!(judge(&cube.after(&"R".parse().unwrap()), None, None).is_err());
}

fn small(id: &str, moves: &str) -> SmallPuzzle {
    SmallPuzzle::solved(id).unwrap().after(moves, Metric::Htm).unwrap().0
}

#[test]
fn the_megaminx_turns_as_a_real_one_does() {
    let minx = |moves: &str| small("minx", moves).to_string();
    // U brings the top row of R to F.
    assert_eq!(&minx("U")[11..22], "FRRRFFFFFFF");
    for (moves, same) in [
        ("R++", "Lv2' L2"),
        ("D--", "Uv2 U2'"),
        ("Uv R Uv'", "BR"),
        ("F B", "B F"),
        ("FR BL DL R", "BL FR R DL"),
        (&"R U R' U' ".repeat(6), ""),
    ] {
        assert_eq!(minx(moves), minx(same), "{moves}");
    }
    assert_ne!(minx("F FR"), minx("FR F"));
}

#[test]
fn free_turns_and_rotations_are_not_counted() {
    let length = |id, moves| small(id, "").after(moves, Metric::Qtm).map(|it| it.1).ok();
    assert_eq!(length("222", "x (U2) R2 F y (U')"), Some(3));
    assert_eq!(length("skewb", "(y) R L' (x')"), Some(2));
    assert_eq!(length("minx", "(U2') R2' BL (U)"), Some(3));
    for (id, moves) in [("222", "R (U) R"), ("222", "(y) R"), ("skewb", "(U) R"), ("pyram", "Uv")] {
        assert_eq!(length(id, moves), None, "{id}: {moves}");
    }
}

#[test]
fn a_goal_is_looked_for_where_and_in_the_colours_that_are_asked() {
    let cube = small("222", "");
    let layer = [cube.showing("XXXXXXRRXXFFDDDDXXLLXXBB").unwrap()];
    let meets =
        |moves: &str, placing, bottom| small("222", moves).locate(&layer, placing, bottom).is_ok();
    let (sune, on_its_side) = ("R U R' U R U2 R'", "z R U R' U R U2 R' x");
    assert!(
        meets(sune, Placing::AsGiven, None) && meets(&format!("{sune} x"), Placing::AsGiven, None)
    );
    assert!(!meets(on_its_side, Placing::AsGiven, None));
    assert!(meets(on_its_side, Placing::After("x'"), Some('R')));
    assert!(!meets(on_its_side, Placing::After(""), None));
    assert!(!meets(on_its_side, Placing::After("x'"), Some('D')));
    assert!(meets(on_its_side, Placing::Anywhere, Some('R')));
    assert!(!meets(on_its_side, Placing::Anywhere, Some('L')));
    assert!(!meets("R", Placing::After("R'"), None));
    // Gray stickers may lie anywhere on the solved puzzle, but are not what a partial goal asks for.
    let gray = cube.showing(&"X".repeat(24)).unwrap();
    assert!(gray.locate(&[cube], Placing::AsGiven, None).is_ok());
    assert!(gray.locate(&layer, Placing::AsGiven, None).is_err());
}
