//! Where the stickers of the 2x2x2, the Pyraminx, the Skewb and the Megaminx are, and what each move turns.

use std::{array, f64::consts::TAU, sync::LazyLock};

use crate::geometry::{self, BACK, DOWN, FACES, FRONT, LEFT, RIGHT, UP};

/// `x` points right, `y` up and `z` to the front.
type Point = [f64; 3];

/// For each place, the place that its sticker comes from.
pub type Motion = Vec<u8>;

pub struct Shape {
    pub id: &'static str,
    /// The letters of its faces, in the order of their stickers.
    pub faces: &'static str,
    pub stickers: usize,
    pub turns: Vec<Turn>,
    /// Every way to turn the whole puzzle over, starting with none.
    pub rotations: Vec<Motion>,
    /// Whether its notation has rotations, and so it may end up held in any way.
    pub may_rotate: bool,
    /// Whether a free turn is a rotation, rather than a turn of U.
    pub has_free_rotations: bool,
}

pub struct Turn {
    pub name: &'static str,
    /// How many of it make a full turn.
    pub order: u32,
    pub is_rotation: bool,
    pub motion: Motion,
}

/// A height that every sticker lies above.
const WHOLE: f64 = f64::MIN;

fn dot(a: Point, b: Point) -> f64 {
    (0..3).map(|i| a[i] * b[i]).sum()
}

/// `p` turned by `angle`, clockwise as seen from `pole`. This is Rodrigues' formula.
fn turned(p: Point, pole: Point, angle: f64) -> Point {
    let axis = pole.map(|it| it / dot(pole, pole).sqrt());
    let (sin, cos) = angle.sin_cos();
    array::from_fn(|i| {
        let side = p[(i + 1) % 3] * axis[(i + 2) % 3] - p[(i + 2) % 3] * axis[(i + 1) % 3];
        p[i] * cos + side * sin + axis[i] * dot(p, axis) * (1.0 - cos)
    })
}

/// The move `name`, which turns the `points` higher than `cut` towards `pole` by `steps` of `order`.
fn turn(
    name: &'static str,
    points: &[Point],
    pole: Point,
    cut: f64,
    [steps, order]: [u32; 2],
) -> Turn {
    let angle = TAU * f64::from(steps) / f64::from(order);
    let source = |&p: &Point| {
        let from = if dot(p, pole) > cut { turned(p, pole, -angle) } else { p };
        let is_there = |point: &Point| (0..3).all(|i| (point[i] - from[i]).abs() < 1e-6);
        points.iter().position(is_there).expect("stickers land on stickers") as u8
    };
    Turn { name, order, is_rotation: cut == WHOLE, motion: points.iter().map(source).collect() }
}

/// What `first` and then `second` do.
pub fn then(first: &[u8], second: &[u8]) -> Motion {
    second.iter().map(|&from| first[usize::from(from)]).collect()
}

fn shape(id: &'static str, faces: &'static str, turns: Vec<Turn>) -> Shape {
    let stickers = turns[0].motion.len();
    let (mut rotations, mut known) = (vec![Motion::from_iter(0..stickers as u8)], 0);
    while let Some(rotation) = rotations.get(known).cloned() {
        for next in turns.iter().filter(|it| it.is_rotation).map(|it| then(&rotation, &it.motion)) {
            if !rotations.contains(&next) {
                rotations.push(next);
            }
        }
        known += 1;
    }
    Shape { id, faces, stickers, turns, rotations, may_rotate: true, has_free_rotations: false }
}

/// A cube with stickers at these `spots` of each face, whose `halves` each turn about a pole.
fn cube(
    id: &'static str,
    spots: &[[i8; 2]],
    halves: &[(&'static str, geometry::Point)],
    order: u32,
) -> Shape {
    let on = |[out, across, down]: [geometry::Point; 3]| {
        let point =
            move |[x, y]: [i8; 2]| array::from_fn(|i| 3 * out[i] + x * across[i] + y * down[i]);
        spots.iter().map(move |&spot| point(spot).map(f64::from))
    };
    let points: Vec<Point> = FACES.into_iter().flat_map(on).collect();
    let halves = halves.iter().map(|&(name, pole)| (name, pole, 0.0, order));
    let wholes = [("x", RIGHT), ("y", UP), ("z", FRONT)].map(|(name, pole)| (name, pole, WHOLE, 4));
    let turns = halves
        .chain(wholes)
        .map(|(name, pole, cut, order)| turn(name, &points, pole.map(f64::from), cut, [1, order]));
    shape(id, "URFDLB", turns.collect())
}

fn cube2() -> Shape {
    let faces = [("U", UP), ("R", RIGHT), ("F", FRONT), ("D", DOWN), ("L", LEFT), ("B", BACK)];
    cube("222", &[[-1, -1], [1, -1], [-1, 1], [1, 1]], &faces, 4)
}

fn skewb() -> Shape {
    // The corners UBL, DFL, DBR and DBL.
    let corners = [("U", [-1, 1, -1]), ("L", [-1, -1, 1]), ("R", [1, -1, -1]), ("B", [-1, -1, -1])];
    let spots = [[-2, -2], [2, -2], [0, 0], [-2, 2], [2, 2]];
    Shape { has_free_rotations: true, ..cube("skewb", &spots, &corners, 3) }
}

/// A tetrahedron on alternate corners of a cube. Seen from outside, `u`, `l` and `r` go round the
/// front face anticlockwise.
fn pyraminx() -> Shape {
    let poles @ [u, l, r, b]: [Point; 4] =
        [[1., 1., 1.], [1., -1., -1.], [-1., 1., -1.], [-1., -1., 1.]];
    // A face's stickers by row from its apex, as ninths of its apex, left and right vertices.
    let rows: [&[Point]; 3] = [
        &[[7., 1., 1.]],
        &[[4., 4., 1.], [5., 2., 2.], [4., 1., 4.]],
        &[[1., 7., 1.], [2., 5., 2.], [1., 4., 4.], [2., 2., 5.], [1., 1., 7.]],
    ];
    let mut points: Vec<Point> = Vec::new();
    for (vertices, order) in [
        ([u, l, r], [0, 1, 2]),
        ([l, b, u], [2, 1, 0]),
        ([r, u, b], [2, 1, 0]),
        ([b, l, r], [2, 1, 0]),
    ] {
        let point = |&ninths: &Point| array::from_fn(|i| dot(ninths, vertices.map(|it| it[i])));
        points.extend(order.into_iter().flat_map(|row: usize| rows[row]).map(point));
    }
    // A point with `n` ninths of a vertex lies at the height `4n - 9` towards it.
    let mut turns = Vec::new();
    for (names, cut) in [("U L R B", 3.0), ("u l r b", 15.0), ("Uv Lv Rv Bv", WHOLE)] {
        turns.extend(
            names.split(' ').zip(poles).map(|(it, pole)| turn(it, &points, pole, cut, [1, 3])),
        );
    }
    Shape { may_rotate: false, ..shape("pyram", "FLRD", turns) }
}

/// A dodecahedron, by the directions of its faces.
fn megaminx() -> Shape {
    const NAMES: [&str; 12] = ["U", "F", "R", "BR", "BL", "L", "D", "B", "FR", "FL", "DR", "DL"];
    let (fifth, opposite) = (TAU / 5.0, |pole: Point| pole.map(|it| -it));
    let (u, f) = ([0.0, 1.0, 0.0], [0.0, 1.0, 2.0].map(|it| it / 5f64.sqrt()));
    let [r, br, bl, l] = [1.0, 2.0, 3.0, 4.0].map(|steps| turned(f, u, -steps * fifth));
    let [d, b, fr, fl, dr, dl] = [u, f, bl, br, l, r].map(opposite);
    let poles = [u, f, r, br, bl, l, d, b, fr, fl, dr, dl];
    // The face that each one's first edge is shared with.
    let firsts = [f, u, u, u, u, u, b, d, d, d, d, d];

    // A sticker lies on its face, drawn towards the other faces of its piece.
    let mut points: Vec<Point> = Vec::new();
    for (face, first) in poles.into_iter().zip(firsts) {
        let near = |others: &[Point]| {
            array::from_fn(|i| face[i] + others.iter().map(|other| 0.4 * other[i]).sum::<f64>())
        };
        points.push(face);
        for edge in 0..5 {
            let [before, across] =
                [edge - 1, edge].map(|it| turned(first, face, f64::from(it) * fifth));
            points.extend([near(&[before, across]), near(&[across])]);
        }
    }
    // Towards a face, the stickers of its pieces are at least 0.84 high, and the rest at most 0.63.
    let layer = 0.7;
    let faces = NAMES.into_iter().zip(poles).map(|(name, pole)| (name, pole, layer, 1));
    let wide =
        [("R_PLUSPLUS_", dr), ("D_PLUSPLUS_", d)].map(|(name, pole)| (name, pole, -layer, 2));
    let wholes = [("Uv", u), ("y", u), ("Fv", f), ("Rv", r), ("Lv", l)];
    let turns = faces.chain(wide).chain(wholes.map(|(name, pole)| (name, pole, WHOLE, 1)));
    let turns = turns.map(|(name, pole, cut, steps)| turn(name, &points, pole, cut, [steps, 5]));
    shape("minx", "UFRPQLDBGHIJ", turns.collect())
}

pub static SHAPES: LazyLock<[Shape; 4]> =
    LazyLock::new(|| [cube2(), pyraminx(), skewb(), megaminx()]);
