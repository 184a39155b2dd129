//! Where the stickers are, and where turning takes them.

use std::{array, ops::RangeInclusive};

/// `x` points right, `y` up and `z` to the front. Pieces are 2 wide, so stickers lie at 3.
pub type Point = [i8; 3];

/// For each place, the place that its sticker goes to.
pub type Movement = [u8; 54];

pub const RIGHT: Point = [1, 0, 0];
pub const UP: Point = [0, 1, 0];
pub const FRONT: Point = [0, 0, 1];
pub const LEFT: Point = [-1, 0, 0];
pub const DOWN: Point = [0, -1, 0];
pub const BACK: Point = [0, 0, -1];

/// The faces in URFDLB order: the way each looks, and the ways its rows and its columns run.
pub const FACES: [[Point; 3]; 6] = [
    [UP, RIGHT, FRONT],
    [RIGHT, BACK, DOWN],
    [FRONT, RIGHT, DOWN],
    [DOWN, RIGHT, BACK],
    [LEFT, FRONT, DOWN],
    [BACK, LEFT, DOWN],
];

/// Where the sticker at `place` is.
pub fn point(place: usize) -> Point {
    let [out, across, down] = FACES[place / 9];
    let (row, column) = ((place % 9 / 3) as i8 - 1, (place % 3) as i8 - 1);
    array::from_fn(|i| 3 * out[i] + 2 * column * across[i] + 2 * row * down[i])
}

/// The vector at right angles to both, by the right-hand rule.
fn cross(a: Point, b: Point) -> Point {
    array::from_fn(|i| a[(i + 1) % 3] * b[(i + 2) % 3] - a[(i + 2) % 3] * b[(i + 1) % 3])
}

fn dot(a: Point, b: Point) -> i8 {
    (0..3).map(|i| a[i] * b[i]).sum()
}

fn movement(map: impl Fn(Point) -> Point) -> Movement {
    let points: [Point; 54] = array::from_fn(point);
    points.map(|from| {
        let to = map(from);
        points.iter().position(|&point| point == to).expect("stickers land on stickers") as u8
    })
}

/// A quarter turn, clockwise as seen from `pole`, of the stickers at these heights towards it.
pub fn quarter_turn(pole: Point, heights: RangeInclusive<i8>) -> Movement {
    movement(|p| {
        let (height, side) = (dot(p, pole), cross(p, pole));
        if heights.contains(&height) { array::from_fn(|i| height * pole[i] + side[i]) } else { p }
    })
}

/// The reflection that swaps left and right.
pub fn mirror() -> Movement {
    movement(|[x, y, z]| [-x, y, z])
}
