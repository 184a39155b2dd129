//! A cube as a user gives it: whole, or with stickers that don't matter.

use crate::{Cube, Impossible, Stickers};

/// Stickers that some real cube fits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Position {
    /// Every sticker is known.
    Whole(Cube),
    /// Some stickers are gray.
    Partial(Stickers),
}

impl Position {
    /// Checks that a real cube fits `stickers`.
    pub fn from_stickers(stickers: Stickers) -> Result<Position, Impossible> {
        match stickers.to_cube() {
            Err(Impossible::Gray { .. }) => stickers.fit().map(|_| Position::Partial(stickers)),
            whole => whole.map(Position::Whole),
        }
    }

    /// Its stickers.
    pub fn stickers(&self) -> Stickers {
        match self {
            Position::Whole(cube) => cube.into(),
            Position::Partial(stickers) => *stickers,
        }
    }
}
