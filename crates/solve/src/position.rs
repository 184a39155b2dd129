//! A position of any puzzle.

use tripole_core::{Cube, Sides};
use tripole_puzzles::Puzzle;
use tripole_registry::{BuiltIn, CUBE3};

use crate::Error;

/// What a solver takes.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Position {
    /// A 3x3x3, and the sides that have its colours.
    Cube(tripole_core::Position, Sides),
    /// A position of this built-in puzzle, or else of a definition.
    Other(Option<&'static BuiltIn>, tripole_puzzles::Position),
}

impl Position {
    /// The position of a built-in puzzle in `text`.
    pub fn parse(entry: &'static BuiltIn, text: &str) -> Result<Position, Error> {
        use tripole_core::notation::{Options, parse, sides};
        match Puzzle::built_in(entry) {
            Some(puzzle) => Position::of(puzzle, text),
            None => match parse(text, &Options::default()) {
                Ok(cube) => Ok(Position::Cube(cube, sides(text, &Options::default()))),
                Err(cause) => Err(Error::InvalidCube(cause.to_string())),
            },
        }
    }

    pub(crate) fn of(puzzle: &Puzzle, text: &str) -> Result<Position, Error> {
        Ok(Position::Other(puzzle.entry(), puzzle.position(text).map_err(Error::InvalidCube)?))
    }

    /// The entry of its puzzle, unless that is a definition.
    pub fn entry(&self) -> Option<&'static BuiltIn> {
        match self {
            Position::Cube(..) => Some(CUBE3),
            Position::Other(entry, _) => *entry,
        }
    }

    /// Its stickers. A definition has none.
    pub fn facelets(&self) -> Option<String> {
        match self {
            Position::Cube(cube, _) => String::from_utf8(cube.stickers().letters().into()).ok(),
            Position::Other(entry, position) => Puzzle::built_in((*entry)?)?.facelets(position),
        }
    }

    pub(crate) fn is_of_another_puzzle(&self) -> Error {
        let title = self.entry().map_or("definition's position", |entry| entry.title);
        Error::InvalidCube(format!("this is a {title}, and the solver is for another puzzle"))
    }
}

impl From<&tripole_core::Position> for Position {
    fn from(cube: &tripole_core::Position) -> Position {
        Position::Cube(*cube, Sides::HOME)
    }
}

impl From<Cube> for Position {
    fn from(cube: Cube) -> Position {
        Position::from(&tripole_core::Position::Whole(cube))
    }
}
