//! Cubes as text: moves, 54 stickers or Reid's list of pieces. `docs/reference/notation.md` has the rules.

mod error;
mod facelets;
mod held;
mod misread;
mod numbers;
mod plain;
mod reid;
mod sequence;
mod sides;
mod turn;

pub use error::{Cause, Error};
pub use facelets::FaceOrder;
pub use held::{Frame, HeldCube, fixed_moves};
pub use misread::misread_sticker;
pub use reid::{is_piece, looks_like_cycles};
pub use sides::sides;
pub use turn::{Layers, Turn};

use crate::{Position, Stickers};
use facelets::{StickerSpacing, Symbols};

/// The most moves that a text may stand for, once its repeats are written out.
pub const MAX_MOVES: usize = 100_000;
/// The most bytes in a text.
pub const MAX_BYTES: usize = 1 << 20;
/// The deepest that brackets may nest.
pub const MAX_DEPTH: usize = 64;

/// What the text itself cannot say.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Options {
    /// The order of the faces in a string of stickers.
    pub face_order: FaceOrder,
    /// Read moves even where the text is shaped like stickers or pieces.
    pub moves_only: bool,
    /// Moves in round brackets were made on the inverse scramble, as in fewest-moves solving.
    pub niss: bool,
}

/// The cube that `text` means, as it is held at the end. An empty text is the solved cube.
pub fn parse(text: &str, options: &Options) -> Result<Position, Error> {
    match plain::parse(text.as_bytes(), options) {
        Some(cube) => Ok(Position::Whole(cube)),
        None => parse_general(text, options),
    }
}

/// [`parse`] without its shortcut for plain text: the twin that the shortcut is tested against.
pub fn parse_general(text: &str, options: &Options) -> Result<Position, Error> {
    check_length(text)?;
    let as_moves = || {
        sequence::parse(text, options.niss)
            .map(|turns| Position::Whole(HeldCube::after(turns).cube()))
    };
    if options.moves_only {
        return as_moves();
    }
    let also_moves = |error: Error| if as_moves().is_ok() { error.or_moves() } else { error };
    if let Some(pieces) = reid::parse(text) {
        return pieces.map_err(also_moves);
    }
    if looks_like_cycles(text) {
        return as_moves().and(Err(Cause::Cycles.into()));
    }
    if let Some(numbered) = numbers::parse(text, options) {
        return numbered;
    }
    let symbols = Symbols::scan(text);
    let as_stickers = || symbols.position(options.face_order);
    match symbols.layout() {
        StickerSpacing::NotStickers => as_moves(),
        _ if symbols.has_suffixes() => match (as_stickers(), as_moves()) {
            (Err(error), _) if error.names_a_sticker() => Err(also_moves(error)),
            (Ok(position), Err(_)) => Ok(position),
            (_, moves) => moves,
        },
        StickerSpacing::ByFace => as_stickers().map_err(also_moves),
        StickerSpacing::Scattered => match (as_stickers(), as_moves()) {
            (Ok(_), Ok(_)) => Err(Cause::StickersOrMoves.into()),
            (Err(error), Ok(_)) if error.names_a_sticker() => Err(error.or_moves()),
            (Err(_), Ok(position)) => Ok(position),
            (stickers, Err(_)) => stickers,
        },
    }
}

/// The 54 stickers in `text`, each named after its centre, whether or not a real cube fits them.
pub fn parse_stickers(text: &str, options: &Options) -> Result<Stickers, Error> {
    check_length(text)?;
    Symbols::scan(text).stickers(options.face_order)
}

/// The turns in `text`, with repeats, commutators and conjugates written out.
pub fn parse_turns(text: &str) -> Result<Vec<Turn>, Error> {
    check_length(text)?;
    sequence::parse(text, false)
}

/// The turns of a solution. With `niss`, those in round brackets were made on the inverse scramble: they
/// come second, undone.
pub fn parse_solution(text: &str, niss: bool) -> Result<(Vec<Turn>, Vec<Turn>), Error> {
    check_length(text)?;
    sequence::parse_apart(text, niss)
}

/// `turns` as text, with a space between them.
pub fn write_turns(turns: &[Turn]) -> String {
    Vec::from_iter(turns.iter().map(Turn::to_string)).join(" ")
}

fn check_length(text: &str) -> Result<(), Error> {
    if text.len() > MAX_BYTES { Err(Cause::TooLong.into()) } else { Ok(()) }
}

/// The characters of `text` with their columns, from 1. A comment counts as one space.
fn characters(text: &str) -> impl Iterator<Item = (usize, char)> + Clone {
    let last_closer = if text.contains('*') { text.rfind("*/") } else { None };
    let mut comment_end = 0;
    text.char_indices().zip(1..).filter_map(move |((offset, character), column)| {
        if offset < comment_end {
            return None;
        }
        let rest = &text[offset..];
        if character == '#' || rest.starts_with("//") {
            comment_end = offset + rest.find(['\n', '\r']).map_or(rest.len(), |end| end + 1);
        } else if rest.starts_with("/*") && last_closer.is_some_and(|at| at >= offset + 2) {
            comment_end = offset + 4 + rest[2..].find("*/")?;
        }
        Some((column, if offset < comment_end || is_blank(character) { ' ' } else { character }))
    })
}

/// The words between the spaces, comments and `separators` of `text`, each with its column.
fn words(text: &str, separators: &[char]) -> impl Iterator<Item = (usize, String)> {
    let mut rest = characters(text);
    let in_word = |character: &char| *character != ' ' && !separators.contains(character);
    std::iter::from_fn(move || {
        let (column, first) = rest.find(|(_, character)| in_word(character))?;
        let others = rest.by_ref().map(|(_, character)| character).take_while(in_word);
        Some((column, [first].into_iter().chain(others).collect()))
    })
}

/// White space, including the invisible kinds that come along with text copied from a page.
pub fn is_blank(character: char) -> bool {
    character.is_whitespace()
        || matches!(character, '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}')
}

/// The marks that keyboards and word processors put for `'`.
pub fn is_prime(character: char) -> bool {
    matches!(character, '\'' | '’' | '‘' | '‛' | '′' | '‵' | '´' | '`' | 'ʼ' | 'ʹ' | '＇')
}
