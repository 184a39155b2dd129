//! Why a text is not a cube.

use std::fmt;

use super::{FaceOrder, MAX_BYTES, MAX_DEPTH, MAX_MOVES};
use crate::{
    Cube, Face, Impossible, Stickers,
    piece::{Piece, PieceKind},
};

/// Why a text is not a cube, and where.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    /// The character at fault, counted from 1, if the fault has a place.
    pub column: Option<usize>,
    /// What is wrong.
    pub cause: Cause,
    also_moves: bool,
}

/// What is wrong with a text. Quoted text has its control characters escaped.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs)]
pub enum Cause {
    #[error("`{0}` is not a move")]
    NotAMove(String),
    #[error("`{0}` is not a move; write `{1}`")]
    Misspelt(String, String),
    #[error("`{0}` is a move of another puzzle, not of the 3x3x3")]
    OtherPuzzle(String),
    #[error("there are no moves here")]
    NoMoves,
    #[error("`{0}` is never closed")]
    Unclosed(char),
    #[error("`{0}` closes nothing")]
    Unopened(char),
    #[error("square brackets take one `,` or one `:`; nest them, as in `[A: [B, C]]`")]
    ThirdPart,
    #[error(
        "`[{0}]` can be read as a rotation of the whole cube or as the move `{0}`; \
         write x, y or z, or drop the brackets"
    )]
    RotationOrMove(String),
    #[error(
        "a `-` between every two moves can be read as a prime or as a space; write one of those"
    )]
    DashOrSpace,
    #[error("this looks like cycles of pieces; --input-format moves reads it as moves")]
    Cycles,
    #[error("a group cannot be repeated 0 times")]
    ZeroRepeats,
    #[error("this makes more than {MAX_MOVES} moves, which is the limit")]
    TooManyMoves,
    #[error("brackets nest more than {MAX_DEPTH} deep, which is the limit")]
    TooDeep,
    #[error("the text is longer than the limit of {} MiB", MAX_BYTES >> 20)]
    TooLong,
    #[error("a cube has 54 stickers, and this has {0}")]
    StickerCount(usize),
    #[error("sticker numbers run from 0 to 53, and {0} is missing")]
    MissingNumber(u8),
    #[error("`{0}` is not a whole number from 0 to 53")]
    NotAStickerNumber(String),
    #[error(
        "one sticker looks misread: the `{}` on the {face} face, at {place}, would have to be `{}`",
        quote([*.is]),
        quote([*.needed])
    )]
    Misread { sticker: usize, face: Face, place: String, is: char, needed: char },
    #[error("the {first} and {second} centres are both `{symbol}`")]
    SameCentres { first: Face, second: Face, symbol: String },
    #[error("the sticker `{0}` matches no centre")]
    NoSuchColour(String),
    #[error("the sticker `{0}` could belong to any of the gray centres; give the centres")]
    GrayCentres(String),
    #[error("{0}")]
    Impossible(Impossible),
    #[error("{0}: look at {1}")]
    ImpossibleAt(Impossible, String),
    #[error("{0} (there are {1} stickers `{2}`, and a colour has 9)")]
    TooMuchColour(Impossible, usize, String),
    #[error(
        "these stickers are no cube in the face order {tried}, but they are one in the order \
         {fits}; pass --face-order {fits}"
    )]
    OtherFaceOrder { tried: FaceOrder, fits: FaceOrder },
    #[error(
        "this can be read as 54 stickers or as moves; group the stickers by face, \
         or pass --input-format moves"
    )]
    StickersOrMoves,
    #[error("Reid's list has 12 edges and then 8 corners, and this has {edges} and {corners}")]
    PieceCount { edges: usize, corners: usize },
    #[error("`{0}` is not a piece")]
    NotAPiece(String),
    #[error("Reid's list has its 12 edges first, and then its 8 corners")]
    PiecesOutOfOrder,
}

impl Cause {
    /// `why`, with the pieces at fault where the rest of their kind is solved. On a scrambled cube
    /// a twist or a swap could be any piece's.
    pub(super) fn impossible(why: Impossible, stickers: &Stickers) -> Cause {
        let (kinds, culprits): (&[PieceKind], _) = match why {
            Impossible::TwistedCorner => (&[PieceKind::Corner], 1),
            Impossible::FlippedEdge => (&[PieceKind::Edge], 1),
            Impossible::Swapped => (&PieceKind::ALL, 2),
            _ => return Cause::Impossible(why),
        };
        let solved = Stickers::from(&Cube::SOLVED);
        let is_off = |&place: &Piece| {
            Stickers::indices(place)
                .any(|i| stickers.0[i].is_some() && stickers.0[i] != solved.0[i])
        };
        let places = kinds.iter().flat_map(|kind| kind.pieces());
        let off: Vec<String> = places.filter(is_off).map(|place| place.to_string()).collect();
        if off.len() == culprits {
            Cause::ImpossibleAt(why, off.join(" and "))
        } else {
            Cause::Impossible(why)
        }
    }

    pub(super) fn at(self, column: usize) -> Error {
        Error { column: Some(column), ..self.into() }
    }
}

impl From<Cause> for Error {
    fn from(cause: Cause) -> Error {
        Error { column: None, cause, also_moves: false }
    }
}

impl Error {
    /// Whether the text is a cube but for one sticker, as moves are only by a freak of chance.
    pub(super) fn names_a_sticker(&self) -> bool {
        matches!(self.cause, Cause::Misread { .. })
    }

    /// Adds that the text would do as moves.
    pub(super) fn or_moves(self) -> Error {
        Error { also_moves: true, ..self }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(column) = self.column {
            write!(f, "column {column}: ")?;
        }
        self.cause.fmt(f)?;
        if self.also_moves {
            f.write_str(
                "; the text was read as stickers or pieces, \
                 and --input-format moves reads it as moves",
            )?;
        }
        Ok(())
    }
}

impl std::error::Error for Error {}

/// The start of some text, in a form that is safe to print.
pub(super) fn quote(text: impl IntoIterator<Item = char>) -> String {
    let mut quoted = String::new();
    for character in text.into_iter().take(16) {
        match character {
            '\'' | '"' | '\\' => quoted.push(character),
            _ => quoted.extend(character.escape_debug()),
        }
    }
    quoted
}
