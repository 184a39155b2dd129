//! The WCA's notation on definitions that list only single layers, as cubing.js's do.

use std::f64::consts::TAU;

use serde_json::{Value, json};
use tripole_core::{Metric, simd::Simd};
use tripole_puzzles::{Moves, Problem, Puzzle};

use crate::support::{Table, one_orbit};

type Point = [f64; 3];

const CUBE: [(&str, Point); 6] = [
    ("R", [1.0, 0.0, 0.0]),
    ("L", [-1.0, 0.0, 0.0]),
    ("U", [0.0, 1.0, 0.0]),
    ("D", [0.0, -1.0, 0.0]),
    ("F", [0.0, 0.0, 1.0]),
    ("B", [0.0, 0.0, -1.0]),
];

fn dot(a: Point, b: Point) -> f64 {
    (0..3).map(|i| a[i] * b[i]).sum()
}

/// The `points` whose height along `axis` is within `heights`, turned clockwise by `part` of a circle.
fn turn(points: &[Point], axis: Point, heights: [f64; 2], part: f64) -> Vec<usize> {
    let (sin, cos) = (TAU * part).sin_cos();
    let source = |(place, &point): (usize, &Point)| {
        let height = dot(point, axis);
        let from: Point = std::array::from_fn(|i| {
            let (j, k) = ((i + 1) % 3, (i + 2) % 3);
            let across = axis[j] * point[k] - axis[k] * point[j];
            point[i] * cos + across * sin + axis[i] * height * (1.0 - cos)
        });
        let is_source = |other: &Point| (0..3).all(|i| (other[i] - from[i]).abs() < 1e-6);
        let turns = heights[0] < height && height < heights[1];
        if turns { points.iter().position(is_source).unwrap() } else { place }
    };
    points.iter().enumerate().map(source).collect()
}

fn puzzle_of(moves: &[(String, Vec<usize>)]) -> Puzzle {
    let moves = Vec::from_iter(moves.iter().map(|(name, from)| (name.as_str(), from.clone())));
    read(&one_orbit(&Vec::from_iter(0..moves[0].1.len()), &moves))
}

fn read(definition: &Value) -> Puzzle {
    Puzzle::from_json(&definition.to_string()).unwrap()
}

/// A quarter turn of the layers `first` to `last` from `face`, on the stickers of a cube.
fn layers(size: usize, face: &str, first: usize, last: usize) -> Vec<usize> {
    let half = size as f64 / 2.0;
    let sticker = |number: usize| {
        let side = number / (size * size);
        let mut point = CUBE[side].1.map(|it| it * (half - 0.1));
        point[(side / 2 + 1) % 3] = (number % size) as f64 + 0.5 - half;
        point[(side / 2 + 2) % 3] = (number / size % size) as f64 + 0.5 - half;
        point
    };
    let points = Vec::from_iter((0..6 * size * size).map(sticker));
    let axis = CUBE.iter().find(|it| it.0 == face).unwrap().1;
    turn(&points, axis, [half - last as f64, half + 1.0 - first as f64], 0.25)
}

/// The single layers of these `faces`, each once.
fn cube(size: usize, faces: &[&str]) -> Puzzle {
    let mut moves = Vec::new();
    for &face in faces {
        moves.push((face.to_owned(), layers(size, face, 1, 1)));
        for depth in 2..=(size + usize::from("LDF".contains(face))) / 2 {
            moves.push((format!("{depth}{face}"), layers(size, face, depth, depth)));
        }
    }
    puzzle_of(&moves)
}

#[track_caller]
fn assert_does(puzzle: &Puzzle, word: &str, from: Vec<usize>) {
    let expected = puzzle.pattern(&json!({"A": {"pieces": from}}).to_string());
    assert_eq!(puzzle.after(puzzle.solved(), word), Ok(expected.unwrap()), "{word}");
}

/// The first shortest solution in the usual moves, with its length.
fn solve(puzzle: &Puzzle, scramble: &str) -> (u8, String) {
    let moves = Moves::new(puzzle, None, Metric::Htm).unwrap();
    let problem = Problem::new(&moves, vec![puzzle.solved().clone()], Simd::best());
    let position = puzzle.after(puzzle.solved(), scramble).unwrap();
    let (length, path) = Table::plain(&problem).shortest(&problem, &position, 4).unwrap();
    let text = puzzle.text(&problem.turns(&path));
    assert_eq!(puzzle.after(&position, &text).as_ref(), Ok(puzzle.solved()));
    assert_eq!(puzzle.length(&text, Metric::Htm), Ok(length.into()));
    (length, text)
}

#[test]
fn a_cube_of_single_layers_reads_wide_moves_slices_and_rotations() {
    for size in 3..=6 {
        let puzzle = cube(size, &CUBE.map(|it| it.0));
        assert_eq!(puzzle.wca_id(), Some(&*size.to_string().repeat(3)));
        for (face, _) in CUBE {
            let lowercase = face.to_lowercase();
            assert_does(&puzzle, &format!("{face}w"), layers(size, face, 1, 2));
            assert_does(&puzzle, &lowercase, layers(size, face, 1, 2));
            assert_does(&puzzle, &format!("{face}v"), layers(size, face, 1, size));
            for depth in 2..size {
                assert_does(&puzzle, &format!("{depth}{face}"), layers(size, face, depth, depth));
                assert_does(&puzzle, &format!("{depth}{face}w"), layers(size, face, 1, depth));
                assert_does(&puzzle, &format!("{depth}{lowercase}"), layers(size, face, 1, depth));
            }
        }
        for (rotation, face) in [("x", "R"), ("y", "U"), ("z", "F")] {
            assert_does(&puzzle, rotation, layers(size, face, 1, size));
        }
        assert!(puzzle.after(puzzle.solved(), &format!("{size}Rw")).is_err());
        match size % 2 {
            1 => assert_does(&puzzle, "M", layers(size, "L", size / 2 + 1, size / 2 + 1)),
            _ => assert!(puzzle.after(puzzle.solved(), "M").is_err()),
        }
    }
}

#[test]
fn a_cube_is_answered_in_outer_blocks() {
    let puzzle = cube(5, &CUBE.map(|it| it.0));
    assert_eq!(solve(&puzzle, "Rw U2 3Fw'"), (3, "3Fw U2 Rw'".to_owned()));
    assert_eq!(solve(&puzzle, "2R"), (2, "R Rw'".to_owned()));
    assert_eq!(solve(&puzzle, "x").0, 2);
    assert!(["3Rw", "x", "2R"].iter().all(|name| puzzle.move_names().contains(&name.to_string())));
}

#[test]
fn part_of_a_cube_reads_wide_moves_and_keeps_its_own_for_solutions() {
    let puzzle = cube(4, &["R", "U"]);
    assert_does(&puzzle, "Rw", layers(4, "R", 1, 2));
    assert_eq!(Moves::new(&puzzle, None, Metric::Htm).unwrap().list(), "2R,2U,R,U");
    assert_eq!(puzzle.wca_id(), None);
}

#[test]
fn faces_that_leave_a_layer_out_make_no_rotation() {
    let puzzle = puzzle_of(&CUBE.map(|(face, _)| (face.to_owned(), layers(3, face, 1, 1))));
    assert!(puzzle.after(puzzle.solved(), "x").is_err());
}

#[test]
fn a_name_in_the_definition_overrules_an_alias() {
    let moves = [("R", [1, 1]), ("2R", [2, 2]), ("r", [2, 2])];
    let puzzle = puzzle_of(&moves.map(|(name, [a, b])| (name.to_owned(), layers(4, "R", a, b))));
    assert_does(&puzzle, "r", layers(4, "R", 2, 2));
}

#[test]
fn a_megaminx_reads_and_writes_double_pluses() {
    let mut faces = vec![[0.0, 1.0, 0.0]];
    faces.extend((0..5).map(|nth| {
        let (sin, cos) = (TAU * f64::from(nth) / 5.0).sin_cos();
        [2.0 * sin, 1.0, 2.0 * cos].map(|it| it / 5f64.sqrt())
    }));
    faces.extend(faces.clone().iter().map(|face| face.map(|it| -it)));
    // A piece is the sum of its faces, so it is more than 1 high on those and less on the others.
    let members = |set: u32| (0..12).filter(move |it| set >> it & 1 == 1).map(|it| faces[it]);
    let meet = |&set: &u32| members(set).all(|a| members(set).all(|b| dot(a, b) > 0.0));
    let sum = |set| std::array::from_fn(|i| members(set).map(|face| face[i]).sum());
    let points: Vec<Point> = (1..1 << 12).filter(meet).map(sum).collect();
    let mut moves = Vec::new();
    for (name, &axis) in "U F R BR BL L D B DL FL FR DR".split(' ').zip(&faces) {
        moves.push((name.to_owned(), turn(&points, axis, [0.95, 9.0], 0.2)));
        moves.push((format!("{name}v"), turn(&points, axis, [-9.0, 9.0], 0.2)));
    }
    let puzzle = puzzle_of(&moves);
    assert_eq!(puzzle.wca_id(), Some("minx"));
    assert_does(&puzzle, "R++", turn(&points, faces[11], [-0.95, 9.0], 0.4));
    assert_does(&puzzle, "D--", turn(&points, faces[6], [-0.95, 9.0], -0.4));
    assert_eq!(solve(&puzzle, "R++ D-- R--"), (3, "R++ D++ R--".to_owned()));
    assert_eq!(solve(&puzzle, "R++ R++"), (2, "R-- R--".to_owned()));
}

#[test]
fn a_pyraminx_of_tips_and_second_layers_reads_and_writes_whole_corners() {
    let mut definition: Value =
        serde_json::from_str(include_str!("../../../registry/data/pyram/definition.json")).unwrap();
    definition["name"] = json!("tetrahedron");
    let moves = definition["moves"].as_object_mut().unwrap();
    for corner in ["U", "L", "R", "B"] {
        let layer = moves.remove(corner).unwrap();
        moves.insert(format!("2{}", corner.to_lowercase()), layer);
    }
    let puzzle = read(&definition);
    assert_eq!(puzzle.wca_id(), Some("pyram"));
    assert_eq!(puzzle.after(puzzle.solved(), "R"), puzzle.after(puzzle.solved(), "r 2r"));
    assert_eq!(solve(&puzzle, "R U' B"), (3, "B' U R'".to_owned()));
}

#[test]
fn a_name_gives_the_id_unless_the_moves_deny_it() {
    let id = |name: &str, top: Vec<usize>| {
        let mut definition = one_orbit(&[0, 1, 2, 3, 4], &[("U", top)]);
        definition["name"] = json!(name);
        read(&definition).wca_id()
    };
    assert_eq!(id("4x4x4", vec![1, 2, 3, 0, 4]), Some("444"));
    assert_eq!(id("Megaminx", vec![1, 2, 3, 4, 0]), Some("minx"));
    assert_eq!(id("2x2x2", vec![1, 2, 3, 4, 0]), None);
    assert_eq!(id("row", vec![1, 2, 3, 0, 4]), None);
    assert_eq!(cube(2, &CUBE.map(|it| it.0)).wca_id(), None);
}
