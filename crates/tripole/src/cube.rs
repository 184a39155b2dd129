//! The cube that callers hand to a solver.

use tripole_core::Position;

/// A cube that some real cube fits. Stickers that don't matter may be gray.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Cube(pub(crate) Position);

impl Cube {
    /// The solved cube.
    pub const SOLVED: Cube = Cube(Position::Whole(tripole_core::Cube::SOLVED));

    /// Its 54 stickers in URFDLB order, each named after the centre of its colour, `X` for gray.
    pub fn facelets(&self) -> String {
        self.0.stickers().to_string()
    }

    /// For Tripole's own crates; not part of the stable interface.
    #[doc(hidden)]
    pub fn from_position(position: Position) -> Cube {
        Cube(position)
    }

    /// For Tripole's own crates; not part of the stable interface.
    #[doc(hidden)]
    pub fn position(&self) -> &Position {
        &self.0
    }
}
