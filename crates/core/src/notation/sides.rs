//! Where a cube's text leaves each colour.

use super::{HeldCube, Options, facelets::Symbols, parse, sequence};
use crate::{Colour, Position, Sides};

/// The side of each colour on the cube that `text` means, as [`parse`] holds it.
///
/// Moves start with every colour at home. Stickers that are written as the colours' letters or as
/// coloured squares say where the colours are, even if no real cube has them. Any other text has them at home.
pub fn sides(text: &str, options: &Options) -> Sides {
    let is_of_face_turns =
        |byte| matches!(byte, b'U' | b'R' | b'F' | b'D' | b'L' | b'B' | b'2' | b'\'' | b' ');
    if text.bytes().all(is_of_face_turns) {
        return Sides::HOME;
    }
    match sequence::parse(text, options.niss).map(HeldCube::after) {
        Ok(held) if parse(text, options) == Ok(Position::Whole(held.cube())) => {
            Sides::new(|colour| held.frame.side(colour.home()))
        }
        _ => of_stickers(text, options).unwrap_or(Sides::HOME),
    }
}

fn of_stickers(text: &str, options: &Options) -> Option<Sides> {
    const SQUARES: [char; 6] = ['⬜', '🟨', '🟩', '🟦', '🟥', '🟧'];
    let centres = Symbols::scan(text).centres_by_face(options.face_order)?;
    let side = |colour: Colour| {
        let square = Colour::ALL.into_iter().zip(SQUARES).find(|&(it, _)| it == colour)?.1;
        let shows =
            |symbol: char| symbol == square || symbol.to_ascii_uppercase() == colour.letter();
        centres.iter().find(|&&(_, symbol)| shows(symbol)).map(|&(face, _)| face)
    };
    let has_all = Colour::ALL.into_iter().all(|colour| side(colour).is_some());
    has_all.then(|| Sides::new(|colour| side(colour).unwrap_or(colour.home())))
}
