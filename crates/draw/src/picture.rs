//! The net as rounded squares, which SVG and PNG pictures share.

use tripole_core::{Face, Stickers};

use crate::{Colour, Scheme, net};

const STICKER: usize = 30;
const GAP: usize = 3;
const FACE: usize = 3 * STICKER + 4 * GAP;
const FACE_GAP: usize = 4;

/// The picture's width.
pub const WIDTH: usize = 4 * (FACE + FACE_GAP) + FACE_GAP;
/// The picture's height.
pub const HEIGHT: usize = 3 * (FACE + FACE_GAP) + FACE_GAP;

/// A square with rounded corners.
#[derive(Clone, Copy, Debug)]
pub struct Tile {
    /// Its left side.
    pub x: usize,
    /// Its top.
    pub y: usize,
    /// The length of a side.
    pub size: usize,
    /// The radius of its corners.
    pub radius: usize,
    /// What it is filled with.
    pub colour: Colour,
}

fn face_tile(face: Face) -> Tile {
    let (column, row) = net::face_spot(face);
    let [x, y] = [column, row].map(|n| FACE_GAP + n * (FACE + FACE_GAP));
    Tile { x, y, size: FACE, radius: 7, colour: Colour::PLASTIC }
}

fn sticker_tile(sticker: usize, colour: Colour) -> Tile {
    let face = face_tile(net::face_of(sticker));
    let (column, row) = net::spot(sticker);
    let [x, y] = [column, row].map(|n| GAP + n % 3 * (STICKER + GAP));
    Tile { x: face.x + x, y: face.y + y, size: STICKER, radius: 4, colour }
}

/// The picture from back to front: the six faces, then the 54 stickers in order.
pub fn tiles(stickers: &Stickers, scheme: &Scheme) -> Vec<Tile> {
    let stickers = (0..54).map(|index| sticker_tile(index, scheme.colour(stickers.0[index])));
    Face::ALL.map(face_tile).into_iter().chain(stickers).collect()
}

/// The net as an SVG element, which is also a whole SVG file. Its background is transparent.
pub fn svg(stickers: &Stickers, scheme: &Scheme) -> String {
    let rect = |Tile { x, y, size, radius, colour }| {
        format!(
            "<rect x=\"{x}\" y=\"{y}\" width=\"{size}\" height=\"{size}\" rx=\"{radius}\" \
             fill=\"{colour}\"/>\n"
        )
    };
    let rects: String = tiles(stickers, scheme).into_iter().map(rect).collect();
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{WIDTH}\" height=\"{HEIGHT}\" \
         viewBox=\"0 0 {WIDTH} {HEIGHT}\" role=\"img\" aria-label=\"The net of a cube\">\n\
         {rects}</svg>\n"
    )
}
