//! A move as people write it.

use std::fmt;

use crate::Face;

/// Which layers a turn takes along, counted from its face.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Layers {
    /// The face alone: `R`.
    Face,
    /// The face and the slice behind it: `Rw`.
    Wide,
    /// The slice alone: `M`, `E` and `S`, which follow L, D and F.
    Slice,
    /// The whole cube: `x`, `y` and `z`, which follow R, U and F.
    Rotation,
}

/// A face, wide, slice or rotation turn. Its face is a side of the cube as it is held just then.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Turn {
    layers: Layers,
    face: Face,
    quarters: u8,
}

/// By axis, the face that a slice follows.
const SLICE_FACES: [Face; 3] = [Face::D, Face::L, Face::F];

impl Turn {
    /// `layers` turned by 1, 2 or 3 quarters, clockwise as seen from `face`.
    pub fn new(layers: Layers, face: Face, quarters: u8) -> Turn {
        assert!((1..=3).contains(&quarters));
        let named_after = match layers {
            Layers::Face | Layers::Wide => face,
            Layers::Slice => SLICE_FACES[face.axis() as usize],
            Layers::Rotation => face.axis().faces()[0],
        };
        let turn = Turn { layers, face: named_after, quarters };
        if named_after == face { turn } else { turn.inverse() }
    }

    /// The quarter turn that one letter stands for: `R`, `r`, `M` or `x`.
    pub fn from_letter(letter: char) -> Option<Turn> {
        let (layers, face) = match letter {
            'M' => (Layers::Slice, Face::L),
            'E' => (Layers::Slice, Face::D),
            'S' => (Layers::Slice, Face::F),
            'x' => (Layers::Rotation, Face::R),
            'y' => (Layers::Rotation, Face::U),
            'z' => (Layers::Rotation, Face::F),
            'a'..='z' => (Layers::Wide, Face::from_letter(letter.to_ascii_uppercase())?),
            _ => (Layers::Face, Face::from_letter(letter)?),
        };
        Some(Turn::new(layers, face, 1))
    }

    /// The layers that it turns.
    pub fn layers(self) -> Layers {
        self.layers
    }

    /// The face that it follows.
    pub fn face(self) -> Face {
        self.face
    }

    /// How far it turns, in clockwise quarters from 1 to 3.
    pub fn quarters(self) -> u8 {
        self.quarters
    }

    /// The turn that undoes this one.
    pub fn inverse(self) -> Turn {
        Turn { quarters: 4 - self.quarters, ..self }
    }
}

impl fmt::Display for Turn {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let axis = self.face.axis() as usize;
        match self.layers {
            Layers::Face => write!(f, "{}", self.face)?,
            Layers::Wide => write!(f, "{}w", self.face)?,
            Layers::Slice => f.write_str(["E", "M", "S"][axis])?,
            Layers::Rotation => f.write_str(["y", "x", "z"][axis])?,
        }
        f.write_str(["", "2", "'"][usize::from(self.quarters) - 1])
    }
}
