//! What tells apart the ways to meet a named goal: its slots, its axis, or where its block is.

use std::fmt;

use super::NamedGoal;
use crate::{
    Axis, Cube, Face, Symmetry,
    piece::{Piece, PieceKind},
};

/// The place of a pair in the first two layers, by the number of its edge among the middle layer's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Slot(u8);

impl Slot {
    /// FR, FL, BL and BR.
    pub const ALL: [Slot; 4] = [Slot(0), Slot(1), Slot(2), Slot(3)];

    /// Its edge.
    pub const fn edge(self) -> Piece {
        Piece { kind: PieceKind::Edge, number: 8 + self.0 }
    }

    /// Its corner.
    pub const fn corner(self) -> Piece {
        Piece { kind: PieceKind::Corner, number: 4 + self.0 }
    }

    /// Whether both its pieces are home on `cube`.
    pub fn is_solved(self, cube: &Cube) -> bool {
        [self.edge(), self.corner()].iter().all(|&piece| cube.at(piece) == (piece, 0))
    }

    /// Where `rotation`, which is about U, takes it.
    pub fn under(self, rotation: Symmetry) -> Slot {
        Slot(rotation.place(self.edge()).0.number - 8)
    }
}

/// One word of a solution's name, in the frame of its goal's picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    /// The axis of an orientation or a reduction.
    Axis(Axis),
    /// A piece that marks a slot or a block, and the place where it belongs or has been left.
    Piece(Piece, Piece),
}

impl Mark {
    /// The same as it is seen after `rotation`. A piece keeps its name.
    pub fn under(self, rotation: Symmetry) -> Mark {
        match self {
            Mark::Axis(axis) => Mark::Axis(rotation.axis(axis)),
            Mark::Piece(piece, place) => Mark::Piece(piece, rotation.place(place).0),
        }
    }
}

impl fmt::Display for Mark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Mark::Axis(axis) => f.write_str(axis.name()),
            Mark::Piece(_, place) => place.fmt(f),
        }
    }
}

impl NamedGoal {
    /// Whether a cube may meet it in several ways even as it is held.
    pub fn has_variants(&self) -> bool {
        self.marks == "slots" || self.marks.starts_with('@')
    }

    /// Whether anything tells its ways apart.
    pub fn has_marks(&self) -> bool {
        !self.marks.is_empty()
    }

    /// The way in which `cube` meets it.
    pub fn marks(&self, cube: &Cube) -> Vec<Mark> {
        let piece = |name: &str| {
            let faces = Vec::from_iter(name.chars().filter_map(Face::from_letter));
            Piece::with_faces(&faces).expect("a mark names a piece").0
        };
        let mut marks = Vec::new();
        for word in self.marks.split_whitespace() {
            match (Axis::named(word), word) {
                (Some(axis), _) => marks.push(Mark::Axis(axis)),
                (_, "slots") => {
                    let solved = Slot::ALL.into_iter().filter(|slot| slot.is_solved(cube));
                    marks.extend(solved.map(|slot| Mark::Piece(slot.edge(), slot.edge())));
                }
                _ if word.starts_with('@') => {
                    marks.push(Mark::Piece(piece(word), cube.inverse().at(piece(word)).0));
                }
                _ => marks.push(Mark::Piece(piece(word), piece(word))),
            }
        }
        marks
    }
}
