//! The coordinate that treats some pieces as alike and ignores some orientations.

use tripole_core::{
    Cube, Equivalence,
    piece::Piece,
    simd::{Bytes, Kernel},
};

use super::{Coordinate, Key, PartialKey};

/// Labels each piece by its class, with or without its orientation. It uses no symmetry.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct MaskedCoordinate {
    /// A solved cube with each piece replaced by its class, twisted to compare with the others.
    classes: Cube,
    /// For each class, the bits of its byte that matter.
    masks: Bytes,
}

impl MaskedCoordinate {
    /// `equivalence` gives each piece's class, and whether its orientation matters.
    ///
    /// The pieces of a class must agree on whether it does.
    pub fn new(equivalence: impl Fn(Piece) -> (Piece, bool)) -> MaskedCoordinate {
        MaskedCoordinate::of_equivalences(|piece| {
            let (class, oriented) = equivalence(piece);
            Equivalence { class, twist: oriented.then_some(0) }
        })
    }

    /// As [`MaskedCoordinate::new`], where each piece may have an offset to its orientation.
    pub fn of_equivalences(equivalence: impl Fn(Piece) -> Equivalence) -> MaskedCoordinate {
        let (mut classes, mut masks) = (Cube::SOLVED, Bytes::lanes(0x0f, 0x0f));
        for piece in Piece::all() {
            let Equivalence { class, twist } = equivalence(piece);
            classes.put(piece, class, twist.unwrap_or(0));
            masks.0[class.byte()] = if twist.is_some() { 0x3f } else { 0x0f };
        }
        MaskedCoordinate { classes, masks }
    }

    /// The coordinate that tells all cubes apart.
    pub fn clear() -> MaskedCoordinate {
        MaskedCoordinate::new(|piece| (piece, true))
    }

    /// Bytes that identify this coordinate, for the names of its tables.
    pub(crate) fn identity(&self) -> [Bytes; 2] {
        [*self.classes.bytes(), self.masks]
    }
}

impl Coordinate for MaskedCoordinate {
    #[inline(always)]
    fn labels<K: Kernel>(&self, k: K, cube: &Cube) -> K::Vector {
        cube.applied_to(k.load(self.classes.bytes()), k)
    }

    #[inline(always)]
    fn partial_key<K: Kernel>(&self, k: K, labels: K::Vector, right: &Cube) -> PartialKey {
        let product = right.applied_to(labels, k);
        PartialKey {
            labels: k.store(k.and(product, k.shuffle(k.load(&self.masks), product))),
            choice: 0,
        }
    }

    #[inline(always)]
    fn finish_key<K: Kernel>(&self, k: K, partial: &PartialKey) -> Key {
        Key::held(k, k.load(&partial.labels))
    }
}
