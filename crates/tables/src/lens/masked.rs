//! The lens that confuses some pieces with each other and ignores some orientations.

use tripole_core::{
    Cube,
    piece::Piece,
    simd::{Bytes, Kernel},
};

use super::{Key, Lens};

/// Sees each piece as its class, with or without its orientation. It uses no symmetry.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Masked {
    /// Each piece's class, named by one of its members.
    classes: Bytes,
    /// For each piece, the bits of its byte that matter besides its class.
    orientations: Bytes,
}

impl Masked {
    /// Sees each piece as `sight` says: as which piece, and whether its orientation matters.
    ///
    /// The pieces of a class must agree on whether it does.
    pub fn new(sight: impl Fn(Piece) -> (Piece, bool)) -> Masked {
        let (mut classes, mut orientations) = (Bytes::default(), Bytes::default());
        for piece in Piece::all() {
            let (class, oriented) = sight(piece);
            classes.0[piece.byte()] = class.number;
            orientations.0[piece.byte()] = if oriented { 0x30 } else { 0 };
        }
        Masked { classes, orientations }
    }

    /// Sees everything.
    pub fn clear() -> Masked {
        Masked::new(|piece| (piece, true))
    }
}

impl Lens for Masked {
    #[inline(always)]
    fn labels<K: Kernel>(&self, k: K, cube: &Cube) -> K::Vector {
        k.load(cube.bytes())
    }

    #[inline(always)]
    fn key<K: Kernel>(&self, k: K, labels: K::Vector, right: &Cube) -> Key {
        let product = right.applied_to(labels, k);
        let orientations = k.and(product, k.shuffle(k.load(&self.orientations), product));
        Key::new(k, k.add(k.shuffle(k.load(&self.classes), product), orientations))
    }
}
