//! Where each sticker lies on the unfolded cube.
//!
//! ```text
//!   U
//! L F R B
//!   D
//! ```

use tripole_core::{Face, Stickers};

/// The net's width in stickers.
pub const COLUMNS: usize = 12;
/// The net's height in stickers.
pub const ROWS: usize = 9;

/// The column and row of a face, counted in faces.
pub const fn face_spot(face: Face) -> (usize, usize) {
    match face {
        Face::U => (1, 0),
        Face::L => (0, 1),
        Face::F => (1, 1),
        Face::R => (2, 1),
        Face::B => (3, 1),
        Face::D => (1, 2),
    }
}

/// The face that a sticker lies on.
pub const fn face_of(sticker: usize) -> Face {
    Face::ALL[sticker / 9]
}

/// The sticker in the middle of a face.
pub const fn centre(face: Face) -> usize {
    9 * face as usize + 4
}

/// Whether a sticker is in the middle of its face.
pub const fn is_centre(sticker: usize) -> bool {
    sticker == centre(face_of(sticker))
}

/// The column and row of a sticker.
pub const fn spot(sticker: usize) -> (usize, usize) {
    let (column, row) = face_spot(face_of(sticker));
    (3 * column + sticker % 3, 3 * row + sticker % 9 / 3)
}

/// The sticker at a column and row, if the net covers it.
pub fn sticker_at(column: usize, row: usize) -> Option<usize> {
    (0..54).find(|&sticker| spot(sticker) == (column, row))
}

/// The net as nine lines of face letters, with `X` for gray.
pub fn letters(stickers: &Stickers) -> String {
    let letters = stickers.letters();
    let line = |row| {
        let mut line = String::new();
        for column in 0..COLUMNS {
            line.push(sticker_at(column, row).map_or(' ', |sticker| letters[sticker].into()));
            line.push_str(if column % 3 == 2 { "  " } else { " " });
        }
        format!("{}\n", line.trim_end())
    };
    (0..ROWS).map(line).collect()
}

#[cfg(test)]
mod tests {
    use tripole_core::Move;

    use super::*;

    #[test]
    fn a_front_turn_shows_on_the_four_sides_that_touch_the_front() {
        let expected = [
            "       U U U",
            "       U U U",
            "       L L L",
            "L L D  F F F  U R R  B B B",
            "L L D  F F F  U R R  B B B",
            "L L D  F F F  U R R  B B B",
            "       R R R",
            "       D D D",
            "       D D D",
        ];
        let net = letters(&Move::turn(Face::F, 1).cube().into());
        assert_eq!(net.lines().collect::<Vec<_>>(), expected);
    }
}
