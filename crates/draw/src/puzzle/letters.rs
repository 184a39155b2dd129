//! A net as lines of letters, each about where its sticker is.

use tripole_core::Face;

use super::faces::megaminx_spots;
use crate::net;

/// A row and a column.
type Spot = (usize, usize);

pub const CUBE2: &[Spot] = &[(0, 0), (0, 2), (1, 0), (1, 2)];
pub const SKEWB: &[Spot] = &[(0, 0), (0, 4), (1, 2), (2, 0), (2, 4)];

/// Of a cube whose faces have their stickers at the spots in `face`.
pub fn cube(face: &[Spot]) -> Vec<Spot> {
    let side = face.iter().map(|&(row, _)| row + 1).max().unwrap_or(0);
    let placed = |(column, row): (usize, usize)| {
        face.iter().map(move |(y, x)| (row * side + y, column * (2 * side + 1) + x))
    };
    Face::ALL.map(net::face_spot).into_iter().flat_map(placed).collect()
}

pub fn pyraminx() -> Vec<Spot> {
    let mut spots = Vec::new();
    // Each face's first row, the column of its middle, and its rows' half widths.
    for (top, middle, halves) in
        [(0, 11, [0, 1, 2]), (0, 4, [2, 1, 0]), (0, 18, [2, 1, 0]), (3, 11, [2, 1, 0])]
    {
        for (row, half) in (top..).zip(halves) {
            spots.extend((0..=2 * half).map(|at| (row, middle + 2 * at - 2 * half)));
        }
    }
    spots
}

pub fn megaminx() -> Vec<Spot> {
    /// The rim of a pentagon that points up, clockwise from the right end of its base.
    #[rustfmt::skip]
    const RIM: [(isize, isize); 10] =
        [(2, 2), (2, 0), (2, -2), (1, -3), (0, -4), (-1, -2), (-2, 0), (-1, 2), (0, 4), (1, 3)];
    let mut spots = Vec::new();
    for ([x, y], direction) in megaminx_spots() {
        let (row, column) = ((6.0 * y + 7.0).round() as usize, (13.0 * x + 16.4).round() as usize);
        // A pentagon that points down is the other, turned half round.
        let (sign, first) = if direction % 2 == 0 { (1, direction) } else { (-1, direction + 5) };
        let rim = RIM.iter().cycle().skip(first.into()).take(RIM.len());
        let spot = |&(y, x): &(isize, isize)| {
            (row.wrapping_add_signed(sign * y), column.wrapping_add_signed(sign * x))
        };
        spots.extend([&(0, 0)].into_iter().chain(rim).map(spot));
    }
    spots
}

/// The lines that have each of `letters` at its spot.
pub fn lines(spots: &[Spot], letters: &str) -> String {
    let mut lines: Vec<Vec<char>> = Vec::new();
    for (&(row, column), letter) in spots.iter().zip(letters.chars()) {
        lines.resize(lines.len().max(row + 1), Vec::new());
        let line = &mut lines[row];
        line.resize(line.len().max(column + 1), ' ');
        line[column] = letter;
    }
    lines.iter().map(|line| String::from_iter(line) + "\n").collect()
}
