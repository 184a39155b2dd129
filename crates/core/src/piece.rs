//! The twenty moving pieces, and the places that they are named after.

use std::fmt;

use crate::Face::{self, B, D, F, L, R, U};

/// Corners or edges.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[allow(missing_docs)]
pub enum PieceKind {
    Corner,
    Edge,
}

/// A piece, or equally the place where it sits on a solved cube.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Piece {
    /// Whether it is a corner or an edge.
    pub kind: PieceKind,
    /// Its number among its kind.
    pub number: u8,
}

/// Each corner's faces, clockwise from the one that defines its twist.
const CORNERS: [[Face; 3]; 8] =
    [[U, R, F], [U, F, L], [U, L, B], [U, B, R], [D, F, R], [D, L, F], [D, B, L], [D, R, B]];

/// Each edge's faces, starting with the one that defines its flip.
#[rustfmt::skip]
const EDGES: [[Face; 2]; 12] = [
    [U, R], [U, F], [U, L], [U, B], [D, R], [D, F], [D, L], [D, B], [F, R], [F, L], [B, L], [B, R],
];

impl PieceKind {
    /// Both kinds.
    pub const ALL: [PieceKind; 2] = [PieceKind::Corner, PieceKind::Edge];

    /// How many pieces are of this kind.
    pub const fn count(self) -> u8 {
        match self {
            PieceKind::Corner => 8,
            PieceKind::Edge => 12,
        }
    }

    /// How many stickers, and so orientations, such a piece has.
    pub const fn sides(self) -> u8 {
        match self {
            PieceKind::Corner => 3,
            PieceKind::Edge => 2,
        }
    }

    /// The pieces of this kind, by number.
    pub fn pieces(self) -> impl Iterator<Item = Piece> + Clone {
        (0..self.count()).map(move |number| Piece { kind: self, number })
    }
}

impl Piece {
    /// The corners, then the edges.
    pub fn all() -> impl Iterator<Item = Piece> + Clone {
        PieceKind::Corner.pieces().chain(PieceKind::Edge.pieces())
    }

    /// The piece that has exactly these faces, in any order, and the slot of the first of them.
    pub fn with_faces(faces: &[Face]) -> Option<(Piece, u8)> {
        let kind = if faces.len() == 3 { PieceKind::Corner } else { PieceKind::Edge };
        let piece = kind.pieces().find(|p| p.faces().iter().all(|face| faces.contains(face)))?;
        let slot = piece.faces().iter().position(|&face| face == faces[0])?;
        Some((piece, slot as u8))
    }

    /// The faces of its stickers. A sticker's place in this list is its slot.
    pub const fn faces(self) -> &'static [Face] {
        match self.kind {
            PieceKind::Corner => &CORNERS[self.number as usize],
            PieceKind::Edge => &EDGES[self.number as usize],
        }
    }

    /// Where this piece goes when faces go as `map` says, and the slot where its slot 0 lands.
    pub(crate) fn carried_by(self, map: impl Fn(Face) -> Face) -> (Piece, u8) {
        let faces: Vec<Face> = self.faces().iter().map(|&face| map(face)).collect();
        Piece::with_faces(&faces).expect("a symmetry of the cube takes pieces to pieces")
    }

    /// The offset of this place's byte in a packed cube.
    pub const fn byte(self) -> usize {
        match self.kind {
            PieceKind::Corner => self.number as usize,
            PieceKind::Edge => 16 + self.number as usize,
        }
    }
}

impl fmt::Display for PieceKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            PieceKind::Corner => "corner",
            PieceKind::Edge => "edge",
        })
    }
}

impl fmt::Display for Piece {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.faces().iter().try_for_each(|face| write!(f, "{face}"))
    }
}
