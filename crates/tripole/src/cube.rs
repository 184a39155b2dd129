//! The cube that callers hand to a solver.

use std::{fmt, str::FromStr};

use tripole_core::{Position, notation};

use crate::Error;

/// A cube that some real cube fits. Stickers that don't matter may be gray.
///
/// It is parsed from moves, from 54 stickers or from Reid's list of pieces, and prints as stickers.
///
/// ```
/// use tripole::Cube;
///
/// let cube: Cube = "R U R' U'".parse()?;
/// assert_eq!(cube, "[R, U]".parse()?);
/// assert_eq!(cube, cube.to_string().parse()?);
///
/// let error = "R U Q2".parse::<Cube>().unwrap_err();
/// assert_eq!(error.to_string(), "column 5: `Q2` is not a move");
/// # Ok::<(), tripole::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Cube(pub(crate) Position);

impl Cube {
    /// The solved cube.
    ///
    /// ```
    /// assert_eq!("(R U R' U')6".parse(), Ok(tripole::Cube::SOLVED));
    /// ```
    pub const SOLVED: Cube = Cube(Position::Whole(tripole_core::Cube::SOLVED));

    /// Its 54 stickers in URFDLB order, each named after the centre of its colour, `X` for gray.
    ///
    /// ```
    /// let cube: tripole::Cube = "U".parse()?;
    /// assert_eq!(cube.facelets(), "UUUUUUUUUBBBRRRRRRRRRFFFFFFDDDDDDDDDFFFLLLLLLLLLBBBBBB");
    /// # Ok::<(), tripole::Error>(())
    /// ```
    pub fn facelets(&self) -> String {
        self.0.stickers().to_string()
    }
}

impl FromStr for Cube {
    type Err = Error;

    fn from_str(text: &str) -> Result<Cube, Error> {
        let position = notation::parse(text, &notation::Options::default());
        position.map(Cube).map_err(|cause| Error::InvalidCube(cause.to_string()))
    }
}

impl fmt::Display for Cube {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.stickers().fmt(f)
    }
}
