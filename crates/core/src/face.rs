//! The six faces and the three axes through them.

use std::fmt;

/// A face of the cube, which also names the colour of its centre.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[allow(missing_docs)]
pub enum Face {
    U,
    R,
    F,
    D,
    L,
    B,
}

/// A pole of the cube: a pair of opposite faces.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[allow(missing_docs)]
pub enum Axis {
    UD,
    RL,
    FB,
}

impl Face {
    /// Every face, in the order in which stickers are written.
    pub const ALL: [Face; 6] = [Face::U, Face::R, Face::F, Face::D, Face::L, Face::B];

    /// The face with this capital letter.
    pub fn from_letter(letter: char) -> Option<Face> {
        Face::ALL.into_iter().find(|face| face.letter() == letter)
    }

    /// The face's capital letter.
    pub const fn letter(self) -> char {
        b"URFDLB"[self as usize] as char
    }

    /// The axis through this face.
    pub const fn axis(self) -> Axis {
        Axis::ALL[self as usize % 3]
    }

    /// The other face on the same axis.
    pub const fn opposite(self) -> Face {
        Face::ALL[(self as usize + 3) % 6]
    }

    /// Where this face goes when the whole cube makes a clockwise quarter turn about `pivot`.
    pub const fn turned_about(self, pivot: Face) -> Face {
        let (face, pivot) = (self as usize, pivot as usize);
        if face % 3 == pivot % 3 {
            return self;
        }
        // The cross product of the two normals; U, R and F are a left-handed basis.
        let third_axis = 3 - face % 3 - pivot % 3;
        let in_cyclic_order = (face + 1) % 3 == pivot % 3;
        let negative = in_cyclic_order ^ (face >= 3) ^ (pivot >= 3);
        Face::ALL[third_axis + 3 * negative as usize]
    }
}

impl Axis {
    /// Every axis.
    pub const ALL: [Axis; 3] = [Axis::UD, Axis::RL, Axis::FB];

    /// What fewest-moves solvers call it.
    pub const fn name(self) -> &'static str {
        ["ud", "lr", "fb"][self as usize]
    }

    /// The axis with this name, in either order of its letters.
    pub fn named(name: &str) -> Option<Axis> {
        let is_named =
            |axis: &Axis| axis.name() == name || axis.name().chars().rev().eq(name.chars());
        Axis::ALL.into_iter().find(is_named)
    }

    /// The axis's two faces, U, R or F first.
    pub const fn faces(self) -> [Face; 2] {
        [Face::ALL[self as usize], Face::ALL[self as usize + 3]]
    }
}

impl fmt::Display for Face {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.letter())
    }
}
