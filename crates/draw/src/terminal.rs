//! The net in a terminal's character cells.
//!
//! A cell is about twice as tall as it is wide, so half-block characters make it two square dots.
//! A sticker is three dots by three, in a frame of plastic one dot thick.

use tripole_core::{Face, Stickers};

use crate::{Colour, Scheme, net};

const STICKER: usize = 3;
const PITCH: usize = STICKER + 1;
const FACE: usize = 3 * PITCH + 1;

/// The net's width in cells.
pub const WIDTH: usize = 4 * FACE;
/// The net's height in cells.
pub const HEIGHT: usize = (3 * FACE).div_ceil(2);

/// A character and its colours, as xterm numbers them. `None` is the terminal's own colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub struct Cell {
    pub symbol: char,
    pub foreground: Option<u8>,
    pub background: Option<u8>,
}

impl Cell {
    pub(crate) fn from_dots(top: Option<u8>, bottom: Option<u8>) -> Cell {
        let (symbol, foreground, background) = match top {
            _ if top == bottom => (' ', None, top),
            None => ('▄', bottom, None),
            Some(_) => ('▀', top, bottom),
        };
        Cell { symbol, foreground, background }
    }
}

/// The top left dot of a sticker.
fn corner(sticker: usize) -> (usize, usize) {
    let (column, row) = net::spot(sticker);
    [column, row].map(|n| n / 3 * FACE + n % 3 * PITCH + 1).into()
}

/// The column and row of the cell in the middle of a sticker. The sticker fills it and the cells
/// on its left and right, so they can hold text.
pub fn label_spot(sticker: usize) -> (usize, usize) {
    let (x, y) = corner(sticker);
    (x + 1, y.div_ceil(2))
}

/// The sticker that covers some of the cell at this column and row.
pub fn sticker_at(column: usize, row: usize) -> Option<usize> {
    (0..54).find(|&sticker| {
        let (x, y) = corner(sticker);
        (x..x + STICKER).contains(&column) && (y / 2..(y + STICKER).div_ceil(2)).contains(&row)
    })
}

/// The net's rows of cells, with each face's letter on its centre.
pub fn cells(stickers: &Stickers, scheme: &Scheme) -> Vec<[Cell; WIDTH]> {
    let mut dots = [[None; WIDTH]; 2 * HEIGHT];
    let mut fill = |(x, y): (usize, usize), size: usize, colour: Colour| {
        let colour = Some(colour.xterm());
        dots[y..y + size].iter_mut().for_each(|row| row[x..x + size].fill(colour));
    };
    for (column, row) in Face::ALL.map(net::face_spot) {
        fill((column * FACE, row * FACE), FACE, Colour::PLASTIC);
    }
    for (index, &sticker) in stickers.0.iter().enumerate() {
        fill(corner(index), STICKER, scheme.colour(sticker));
    }
    let row =
        |pair: &[[_; WIDTH]]| std::array::from_fn(|x| Cell::from_dots(pair[0][x], pair[1][x]));
    let mut rows: Vec<[Cell; WIDTH]> = dots.chunks(2).map(row).collect();
    for face in Face::ALL {
        let (x, y) = label_spot(net::centre(face));
        rows[y][x].symbol = face.letter();
        rows[y][x].foreground = Some(scheme.colour(stickers.0[net::centre(face)]).ink().xterm());
    }
    rows
}

/// The net as lines of text with ANSI colours.
pub fn ansi(stickers: &Stickers, scheme: &Scheme) -> String {
    lines(cells(stickers, scheme))
}

/// Rows of cells as lines of text with ANSI colours.
pub(crate) fn lines(rows: Vec<impl AsRef<[Cell]>>) -> String {
    let mut text = String::new();
    for row in rows.iter().map(AsRef::as_ref) {
        let blank = Cell::from_dots(None, None);
        let end = row.iter().rposition(|&cell| cell != blank).map_or(0, |last| last + 1);
        for run in row[..end].chunk_by(|a, b| a == b) {
            let code = |layer, colour: Option<u8>| {
                colour.map(|colour| format!(";{layer};5;{colour}")).unwrap_or_default()
            };
            text +=
                &format!("\x1b[0{}{}m", code(38, run[0].foreground), code(48, run[0].background));
            text.extend(run.iter().map(|cell| cell.symbol));
        }
        text += "\x1b[0m\n";
    }
    text
}

#[cfg(test)]
mod tests {
    use tripole_core::Scrambler;

    use super::*;

    #[test]
    fn a_label_lies_on_its_own_sticker() {
        let (stickers, scheme) = (Stickers::from(&Scrambler::new(7).cube()), Scheme::default());
        let rows = cells(&stickers, &scheme);
        for (index, &sticker) in stickers.0.iter().enumerate() {
            let (x, y) = label_spot(index);
            for x in [x - 1, x, x + 1] {
                assert_eq!(rows[y][x].background, Some(scheme.colour(sticker).xterm()));
                assert_eq!(sticker_at(x, y), Some(index));
            }
        }
        assert_eq!(sticker_at(0, 0), None);
    }
}
