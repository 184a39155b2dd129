//! Where each face and each sticker lies on a net, in about the lengths of a cube's side.
//!
//! The cubes unfold as the 3x3x3 does. The Pyraminx has its front face in the middle, with the left
//! and right ones beside it and the bottom one below. The Megaminx is two flowers, around U and D.

use std::array;

use crate::{
    net,
    polygon::{Point, between, middle, towards},
};

/// The corners of a face and of each of its stickers, all clockwise.
#[derive(Clone)]
pub struct Face {
    pub outline: Vec<Point>,
    pub stickers: Vec<Vec<Point>>,
}

/// The room around a face.
pub const MARGIN: f32 = 0.04;
/// The height of a triangle with sides of 1.
const RISE: f32 = 0.866_025_4;
/// The side of a Pyraminx's face.
const TRIANGLE: f32 = 1.7;
/// From the middle of a Megaminx's face to its corners.
const PENTAGON: f32 = 0.62;
/// A pentagon's distance from its middle to its edges, over that to its corners.
const APOTHEM: f32 = 0.809_017;
/// The share of a Megaminx's edge that a corner's sticker has.
pub const CORNER_SHARE: f32 = 0.362;

impl Face {
    /// With each point moved by `map`.
    pub fn mapped(&self, map: impl Fn(Point) -> Point) -> Face {
        let all = |corners: &Vec<Point>| corners.iter().map(|&it| map(it)).collect();
        Face { outline: all(&self.outline), stickers: self.stickers.iter().map(all).collect() }
    }

    /// With every length times `scale`, and each sticker a square of whole dots, the first twice as wide.
    /// Slanted lines only a few dots long would be too ragged to read.
    pub fn in_dots(&self, scale: f32) -> Face {
        let origin = middle(&self.outline);
        // Stickers are drawn in a little, so that the plastic shows around them.
        let moved =
            |point: Point, share: f32| [0, 1].map(|i| (point[i] - origin[i]) * scale * share);
        let placed = |offset: Point| [0, 1].map(|i| (origin[i] * scale).round() + offset[i]);
        let square = |(nth, corners): (usize, &Vec<Point>)| {
            let side = if nth == 0 { 4.0 } else { 2.0 };
            rectangle(
                placed(moved(middle(corners), 0.92).map(|it| it.round() - side / 2.0)),
                [side; 2],
            )
        };
        let outline = self.outline.iter().map(|&it| placed(moved(it, 1.0))).collect();
        Face { outline, stickers: self.stickers.iter().enumerate().map(square).collect() }
    }
}

fn rectangle([x, y]: Point, [width, height]: Point) -> Vec<Point> {
    vec![[x, y], [x + width, y], [x + width, y + height], [x, y + height]]
}

/// The first `rows` of a 2x2x2's face, in the unit square.
pub fn cube2_face(rows: u8) -> Face {
    let height = 1.0 / f32::from(rows);
    let sticker =
        |n: u8| rectangle([f32::from(n % 2) / 2.0, f32::from(n / 2) * height], [0.5, height]);
    Face { outline: rectangle([0.0; 2], [1.0; 2]), stickers: (0..2 * rows).map(sticker).collect() }
}

/// A Skewb's face, in the unit square.
pub fn skewb_face() -> Face {
    let [top, right, bottom, left] = [[0.5, 0.], [1., 0.5], [0.5, 1.], [0., 0.5]];
    let stickers = vec![
        vec![[0., 0.], top, left],
        vec![[1., 0.], right, top],
        vec![top, right, bottom, left],
        vec![[0., 1.], left, bottom],
        vec![[1., 1.], bottom, right],
    ];
    Face { outline: rectangle([0.0; 2], [1.0; 2]), stickers }
}

pub fn cube(face: &Face) -> Vec<Face> {
    let placed = |(column, row): (usize, usize)| {
        let [left, top] = [column, row].map(|n| MARGIN + n as f32 * (1.0 + MARGIN));
        face.mapped(|[x, y]| [left + x, top + y])
    };
    tripole_core::Face::ALL.map(net::face_spot).map(placed).into()
}

/// The outlines start at the vertices U, L, R and B.
pub fn pyraminx() -> Vec<Face> {
    // Each face's apex, and whether the face lies below it or above.
    let (gap, side) = (MARGIN / TRIANGLE, 1.0 / 3.0);
    let apexes = [
        (1.0, gap / 2.0, 1.0),
        (0.5 - gap, RISE, -1.0),
        (1.5 + gap, RISE, -1.0),
        (1.0, 2.0 * RISE + 1.5 * gap, -1.0),
    ];
    let face = |(x, y, down): (f32, f32, f32)| {
        // By row from the apex, and by half sides from the face's middle line.
        let at = |(row, across): (i8, i8)| {
            let (x, y) =
                (x + gap + f32::from(across) * side / 2.0, y + down * f32::from(row) * side * RISE);
            [MARGIN + TRIANGLE * x, MARGIN + TRIANGLE * y]
        };
        let clockwise = |[a, b, c]: [(i8, i8); 3]| {
            if down > 0.0 { [a, b, c] } else { [a, c, b] }.map(at).to_vec()
        };
        let sticker = |row: i8, across: i8| match (row + across) % 2 {
            0 => clockwise([(row, across), (row + 1, across + 1), (row + 1, across - 1)]),
            _ => clockwise([(row + 1, across), (row, across - 1), (row, across + 1)]),
        };
        let rows = if down > 0.0 { [0, 1, 2] } else { [2, 1, 0] };
        let stickers = rows.into_iter().flat_map(|row| (-row..=row).map(move |it| (row, it)));
        let stickers = stickers.map(|(row, it)| sticker(row, it)).collect();
        Face { outline: clockwise([(0, 0), (3, 3), (3, -3)]), stickers }
    };
    apexes.map(face).into()
}

/// A Megaminx's face, whose first edge lies at so many `degrees` from its `middle`.
pub fn pentagon(middle: Point, radius: f32, degrees: f32) -> Face {
    let outer: [Point; 5] =
        array::from_fn(|i| towards(middle, degrees + 72.0 * i as f32 - 36.0, radius));
    let inner = outer.map(|corner| between(middle, corner, 0.5));
    let mut stickers = vec![inner.to_vec()];
    for (at, next, last) in (0..5).map(|at| (at, (at + 1) % 5, (at + 4) % 5)) {
        let cut = |from: usize, to: usize| between(outer[from], outer[to], CORNER_SHARE);
        stickers.push(vec![outer[at], cut(at, next), inner[at], cut(at, last)]);
        stickers.push(vec![cut(at, next), cut(next, at), inner[next], inner[at]]);
    }
    Face { outline: outer.to_vec(), stickers }
}

/// For each of the Megaminx's faces, its middle when neighbours are 1 apart, and in which of ten
/// directions its first edge lies, clockwise from straight down.
pub fn megaminx_spots() -> [(Point, u8); 12] {
    let step = |from, direction: u8| towards(from, 36.0 * f32::from(direction), 1.0);
    let petal = |middle, direction| (step(middle, direction), (direction + 5) % 10);
    // The way from U to D leads through R and DR.
    let (u, d) = ([0.0; 2], [8, 7, 8].into_iter().fold([0.0; 2], step));
    let [f, l, bl, br, r] = [0, 2, 4, 6, 8].map(|it| petal(u, it));
    let [b, dl, fl, fr, dr] = [5, 7, 9, 1, 3].map(|it| petal(d, it));
    [(u, 0), f, r, br, bl, l, (d, 5), b, fr, fl, dr, dl]
}

pub fn megaminx() -> Vec<Face> {
    let pitch = 2.0 * APOTHEM * PENTAGON + MARGIN;
    let faces = megaminx_spots().map(|(middle, direction)| {
        pentagon(middle.map(|it| it * pitch), PENTAGON, 36.0 * f32::from(direction))
    });
    let corners = faces.iter().flat_map(|face| &face.outline);
    let [left, top] = corners.fold([0f32; 2], |[left, top], &[x, y]| [left.min(x), top.min(y)]);
    faces.map(|face| face.mapped(|[x, y]| [x - left + MARGIN, y - top + MARGIN])).into()
}
