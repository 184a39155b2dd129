//! Reading definitions, patterns and lists of moves.

use serde_json::{Value, json};
use tripole_core::{Metric, simd::Simd};
use tripole_puzzles::{Moves, Problem, Puzzle, Target};

use crate::support::{Table, one_orbit};

fn cube2() -> Value {
    serde_json::from_str(include_str!("../../../registry/data/222/definition.json")).unwrap()
}

fn read(definition: &Value) -> Result<Puzzle, String> {
    Puzzle::from_json(&definition.to_string())
}

#[test]
fn a_faulty_definition_is_refused_with_its_orbit_and_move() {
    let orbit = |pieces, sides| json!({"orbitName": "CORNERS", "numPieces": pieces, "numOrientations": sides});
    for (place, value, error) in [
        (
            "/moves/R/CORNERS/permutation/1",
            json!(2),
            "move `R`, orbit `CORNERS`: `permutation` has 2 twice",
        ),
        (
            "/moves/R/CORNERS/permutation/1",
            json!(8),
            "move `R`, orbit `CORNERS`: `permutation` has `8`, and may have only 0 to 7",
        ),
        (
            "/moves/F/CORNERS/permutation",
            json!([0]),
            "move `F`, orbit `CORNERS`: `permutation` has 1 entries, and the orbit has 8",
        ),
        (
            "/moves/U/CORNERS/orientationDelta/0",
            json!(0.5),
            "move `U`, orbit `CORNERS`: `orientationDelta` has `0.5`, and may have only whole numbers",
        ),
        (
            "/moves/U/CORNERS/orientationDelta",
            json!(null),
            "move `U`, orbit `CORNERS`: there is no `orientationDelta`",
        ),
        ("/moves/U", json!({}), "move `U`, orbit `CORNERS`: it is missing"),
        (
            "/moves/U",
            json!({"EDGES\u{1b}": {}}),
            "move `U`, orbit `CORNERS`: it is missing, and `EDGES\\u{1b}` is not in `orbits`",
        ),
        (
            "/defaultPattern/CORNERS/pieces/0",
            json!("a"),
            "defaultPattern, orbit `CORNERS`: `pieces` has `\"a\"`",
        ),
        (
            "/orbits/0",
            orbit(100, 3),
            "orbit `CORNERS`: it has 100 pieces of 3 orientations; the limit",
        ),
        (
            "/orbits/0",
            orbit(8, 0),
            "orbit `CORNERS`: `numOrientations` must be a number from 1 to 255",
        ),
        ("/orbits", json!([orbit(8, 3), orbit(8, 3)]), "orbit `CORNERS`: it is listed twice"),
        ("/orbits", json!({}), "`orbits` must be a list"),
        ("/moves", json!({}), "it is not a KPuzzle definition: there is no `moves`"),
    ] {
        let mut definition = cube2();
        *definition.pointer_mut(place).unwrap() = value;
        let refusal = read(&definition).unwrap_err();
        assert!(refusal.starts_with(error), "{refusal}");
    }
}

#[test]
fn derived_moves_may_come_in_any_order_but_not_in_a_circle() {
    let derived = |moves: Value| {
        let mut definition = cube2();
        definition["derivedMoves"] = moves;
        read(&definition)
    };
    let puzzle = derived(json!({"A": "[C: U]", "C": "x", "R": "overruled"})).unwrap();
    assert_eq!(puzzle.after(puzzle.solved(), "A"), puzzle.after(puzzle.solved(), "F"));
    assert_eq!(Moves::new(&puzzle, Some("A,F,U2"), Metric::Htm).unwrap().list(), "F,U2");
    let circle = derived(json!({"A": "C U", "C": "A"})).unwrap_err();
    assert_eq!(circle, "move `A`: it is derived from moves that need each other");
    assert!(
        derived(json!({"A": "U Q"})).unwrap_err().starts_with("move `A`: column 3: `Q` is not")
    );
}

#[test]
fn the_usual_moves_are_all_but_the_rotations() {
    let list =
        |definition| Moves::new(&read(&definition).unwrap(), None, Metric::Htm).unwrap().list();
    assert_eq!(list(cube2()), "B,D,F,L,R,U");
    assert_eq!(list(one_orbit(&[0, 1, 2], &[("a", vec![1, 0, 2]), ("x", vec![0, 2, 1])])), "a,x");
}

#[test]
fn a_target_with_other_pieces_is_a_mask_for_scrambles_and_patterns() {
    let puzzle = read(&cube2()).unwrap();
    let pattern = |pieces: [u8; 8], twists: [u8; 8], moduli: [u8; 8]| {
        json!({"CORNERS": {"pieces": pieces, "orientation": twists, "orientationMod": moduli}})
            .to_string()
    };
    let first_layer = pattern([0, 0, 0, 0, 4, 5, 6, 7], [0; 8], [1, 1, 1, 1, 0, 0, 0, 0]);
    let target = Target::new(&puzzle, &first_layer).unwrap();
    let meets = |text: &str| target.position(&puzzle, text).map(|it| it == *target.pattern());
    assert_eq!(meets("R U R' U R U2 R'"), Ok(true));
    assert_eq!(meets("R U R'"), Ok(false));
    assert_eq!(
        meets(&pattern([1, 0, 2, 3, 4, 5, 6, 7], [1, 2, 0, 0, 0, 0, 0, 0], [0; 8])),
        Ok(true)
    );
    assert_eq!(meets(&first_layer), Ok(true));
    let strange = meets(&pattern([0; 8], [0; 8], [0; 8])).unwrap_err();
    assert_eq!(strange, "orbit `CORNERS`: its pieces are not those of the target");
    let blind = meets(&pattern([0, 1, 2, 3, 4, 5, 6, 7], [0; 8], [1; 8])).unwrap_err();
    assert_eq!(blind, "orbit `CORNERS`: it ignores an orientation that the target asks for");
}

#[test]
fn one_twisted_corner_among_identical_ones_is_out_of_reach() {
    let puzzle = read(&cube2()).unwrap();
    let pattern = |twists: [u8; 8]| {
        puzzle
            .pattern(&json!({"CORNERS": {"pieces": vec![0; 8], "orientation": twists}}).to_string())
            .unwrap()
    };
    let moves = Moves::new(&puzzle, None, Metric::Htm).unwrap();
    let problem = Problem::new(&moves, vec![pattern([0; 8])], Simd::best());
    let may_solve = |twists| problem.may_solve(&problem.start(pattern(twists)).unwrap());
    assert!(!may_solve([0, 0, 0, 0, 0, 0, 0, 1]));
    assert!(may_solve([2, 0, 0, 0, 0, 0, 0, 1]));
}

#[test]
fn threads_and_tasks_change_no_list() {
    let puzzle = read(&cube2()).unwrap();
    let moves = Moves::new(&puzzle, Some("R,U,F"), Metric::Qtm).unwrap();
    let problem = Problem::new(&moves, vec![puzzle.solved().clone()], Simd::best());
    let position = puzzle.after(puzzle.solved(), "R U2 F' R U' F2 R U").unwrap();
    let all = Table::exact(&problem).unwrap().solutions(&problem, &position, 12, usize::MAX);
    assert!(all.len() > 10);
    let table = Table::pruning(&problem, 4, 1 << 20);
    for (threads, most) in [(1, 1), (3, 1), (3, 7), (3, usize::MAX)] {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        let found = pool.install(|| table.solutions(&problem, &position, 12, most));
        assert_eq!(found, all[..most.min(all.len())]);
    }
}
