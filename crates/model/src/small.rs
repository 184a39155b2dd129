//! The 2x2x2, the Pyraminx and the Skewb as coloured points in space, turned about their axes.

use std::{array, fmt, sync::LazyLock};

use crate::{
    Metric,
    geometry::{BACK, DOWN, FACES, FRONT, LEFT, Point, RIGHT, UP, cross, dot},
};

/// Where one puzzle's stickers are, and what its letters turn.
struct Shape {
    id: &'static str,
    /// The letters of its faces, in the order of their stickers.
    faces: &'static str,
    turns: Vec<Turn>,
    stickers: usize,
}

struct Turn {
    letter: char,
    /// How many of it make a full turn.
    order: u32,
    is_rotation: bool,
    /// For each place, the place that its sticker goes to.
    movement: Vec<usize>,
}

/// A height that every sticker lies above.
const WHOLE: i8 = i8::MIN;

/// A clockwise turn, as seen from `pole`, of the `points` that lie higher than `cut` towards it: a
/// quarter about a face's axis, and a third about a corner's. Both are Rodrigues' formula.
fn turn(letter: char, points: &[Point], pole: Point, cut: i8) -> Turn {
    let order = if dot(pole, pole) == 1 { 4 } else { 3 };
    let turned = |&p: &Point| {
        let (height, side) = (dot(p, pole), cross(p, pole));
        let to: Point = array::from_fn(|i| match order {
            _ if height <= cut => p[i],
            4 => height * pole[i] + side[i],
            _ => (height * pole[i] + side[i] - p[i]) / 2,
        });
        points.iter().position(|&point| point == to).expect("stickers land on stickers")
    };
    Turn { letter, order, is_rotation: cut == WHOLE, movement: points.iter().map(turned).collect() }
}

/// A cube with stickers at these `spots` of each face, whose `letters` each turn one half of it.
fn cube(id: &'static str, spots: &[[i8; 2]], letters: &str, poles: &[Point]) -> Shape {
    let on = |[out, across, down]: [Point; 3]| {
        spots.iter().map(move |[x, y]| array::from_fn(|i| 3 * out[i] + x * across[i] + y * down[i]))
    };
    let points: Vec<Point> = FACES.into_iter().flat_map(on).collect();
    let halves = letters.chars().zip(poles).map(|(letter, &pole)| (letter, pole, 0));
    let wholes = [('x', RIGHT, WHOLE), ('y', UP, WHOLE), ('z', FRONT, WHOLE)];
    let turns = halves.chain(wholes).map(|(letter, pole, cut)| turn(letter, &points, pole, cut));
    Shape { id, faces: "URFDLB", turns: turns.collect(), stickers: points.len() }
}

/// A tetrahedron on alternate corners of a cube. Seen from outside, `u`, `l` and `r` go round the
/// front face anticlockwise.
fn pyraminx() -> Shape {
    let [u, l, r, b]: [Point; 4] = [[1, 1, 1], [1, -1, -1], [-1, 1, -1], [-1, -1, 1]];
    // A face's stickers by row from its apex, as ninths of its apex, left and right vertices.
    let rows: [&[[i8; 3]]; 3] = [
        &[[7, 1, 1]],
        &[[4, 4, 1], [5, 2, 2], [4, 1, 4]],
        &[[1, 7, 1], [2, 5, 2], [1, 4, 4], [2, 2, 5], [1, 1, 7]],
    ];
    let mut points: Vec<Point> = Vec::new();
    for (vertices, order) in [
        ([u, l, r], [0, 1, 2]),
        ([l, b, u], [2, 1, 0]),
        ([r, u, b], [2, 1, 0]),
        ([b, l, r], [2, 1, 0]),
    ] {
        let point =
            |ninths: &[i8; 3]| array::from_fn(|i| (0..3).map(|v| ninths[v] * vertices[v][i]).sum());
        points.extend(order.into_iter().flat_map(|row: usize| rows[row]).map(point));
    }
    // A point with `n` ninths of a vertex lies at the height `4n - 9` towards it.
    let layers = "ULRB".chars().zip([u, l, r, b]).map(|(it, pole)| turn(it, &points, pole, 3));
    let tips = "ulrb".chars().zip([u, l, r, b]).map(|(it, pole)| turn(it, &points, pole, 15));
    Shape {
        id: "pyram",
        faces: "FLRD",
        turns: layers.chain(tips).collect(),
        stickers: points.len(),
    }
}

static SHAPES: LazyLock<[Shape; 3]> = LazyLock::new(|| {
    // The corners UBL, DFL, DBR and DBL.
    let skewb_poles = [[-1, 1, -1], [-1, -1, 1], [1, -1, -1], [-1, -1, -1]];
    [
        cube(
            "222",
            &[[-1, -1], [1, -1], [-1, 1], [1, 1]],
            "URFDLB",
            &[UP, RIGHT, FRONT, DOWN, LEFT, BACK],
        ),
        pyraminx(),
        cube("skewb", &[[-2, -2], [2, -2], [0, 0], [-2, 2], [2, 2]], "ULRB", &skewb_poles),
    ]
});

/// A 2x2x2, a Pyraminx or a Skewb, as the letters of its stickers.
#[derive(Clone)]
pub struct SmallPuzzle {
    shape: &'static Shape,
    stickers: Vec<char>,
}

impl SmallPuzzle {
    /// The solved puzzle of the WCA's event `222`, `pyram` or `skewb`.
    pub fn solved(id: &str) -> Option<SmallPuzzle> {
        let shape = SHAPES.iter().find(|shape| shape.id == id)?;
        let face = |letter| std::iter::repeat_n(letter, shape.stickers / shape.faces.len());
        Some(SmallPuzzle { shape, stickers: shape.faces.chars().flat_map(face).collect() })
    }

    /// A puzzle of the same kind that shows `facelets`.
    pub fn showing(&self, facelets: &str) -> Result<SmallPuzzle, String> {
        let Shape { id, faces, stickers: count, .. } = *self.shape;
        let stickers: Vec<char> = facelets.chars().collect();
        let is_whole =
            |face| stickers.iter().filter(|&&it| it == face).count() * faces.len() == count;
        if stickers.len() != count || !faces.chars().all(is_whole) {
            return Err(format!("{id} has {count} stickers, as many of each of {faces}"));
        }
        Ok(SmallPuzzle { stickers, ..*self })
    }

    fn turned(&self, turn: &Turn) -> SmallPuzzle {
        let mut turned = self.clone();
        for (&sticker, &to) in self.stickers.iter().zip(&turn.movement) {
            turned.stickers[to] = sticker;
        }
        turned
    }

    /// The turn that `word` names, and how many times it is made.
    fn turn(&self, word: &str) -> Result<(&'static Turn, u32), String> {
        let mut letters = word.chars();
        let letter = letters.next();
        let turn = self.shape.turns.iter().find(|turn| Some(turn.letter) == letter);
        match (turn, letters.as_str()) {
            (Some(turn), "") => Ok((turn, 1)),
            (Some(turn), "2") => Ok((turn, 2)),
            (Some(turn), "'") => Ok((turn, turn.order - 1)),
            _ => Err(format!("{word:?} is not a move")),
        }
    }

    /// Whether `word` is a power of the move `listed`.
    pub fn is_power(&self, word: &str, listed: &str) -> Result<bool, String> {
        let ((turn, times), (listed, stride)) = (self.turn(word)?, self.turn(listed)?);
        Ok(turn.letter == listed.letter
            && (1..turn.order).any(|it| it * stride % turn.order == times))
    }

    /// This puzzle after `moves`, which have spaces between them, and their length in `metric`.
    pub fn after(&self, moves: &str, metric: Metric) -> Result<(SmallPuzzle, u32), String> {
        let (mut puzzle, mut length) = (self.clone(), 0);
        for word in moves.split_whitespace() {
            let (turn, times) = self.turn(word)?;
            (0..times).for_each(|_| puzzle = puzzle.turned(turn));
            length += match metric {
                _ if turn.is_rotation => 0,
                Metric::Qtm => times.min(turn.order - times),
                _ => 1,
            };
        }
        Ok((puzzle, length))
    }

    /// Checks that it shows the stickers of `goal`, when it is held in some way.
    pub fn judge(&self, goal: &SmallPuzzle) -> Result<(), String> {
        let rotations = self.shape.turns.iter().filter(|turn| turn.is_rotation);
        let mut held = vec![self.clone()];
        for known in 0.. {
            match held.get(known).cloned() {
                Some(puzzle) if puzzle.stickers == goal.stickers => return Ok(()),
                Some(puzzle) => {
                    for next in rotations.clone().map(|rotation| puzzle.turned(rotation)) {
                        if held.iter().all(|other| other.stickers != next.stickers) {
                            held.push(next);
                        }
                    }
                }
                None => break,
            }
        }
        Err(format!("the moves do not reach {goal}, but {self}"))
    }
}

impl fmt::Display for SmallPuzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&String::from_iter(&self.stickers))
    }
}
