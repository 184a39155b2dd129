//! The packed cube and its algebra.

use std::{fmt, ops::Mul, sync::LazyLock};

use crate::{
    Move, Stickers,
    piece::{Piece, PieceKind},
    simd::{Bytes, Kernel, Plain, Routine, Simd},
};

/// A cube with its centres fixed, or equally the rearrangement that makes it from a solved one.
///
/// ```text
/// byte   0..8     8..16     16..28   28..32
///        corners  padding   edges    diagonals      one byte for each place
///
/// bit    7 6 | 5 4         | 3 2 1 0
///        0 0 | orientation | number of the piece that sits here
/// ```
///
/// The orientation is the slot that shows the piece's first sticker. Each kind has a 16-byte lane
/// to itself and padding holds its own offset in the lane, so a product is one byte shuffle and an
/// addition. `a * b` is `a`, then `b`. The diagonals stay home except in [`Cube::rotated`].
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(transparent)]
pub struct Cube(Bytes);

impl Cube {
    /// The solved cube.
    pub const SOLVED: Cube = {
        let mut bytes = [0; 32];
        let mut i = 0;
        while i < 32 {
            bytes[i] = i as u8 % 16;
            i += 1;
        }
        Cube(Bytes(bytes))
    };

    /// The first of the four bytes that say how the cube is held.
    pub(crate) const DIAGONALS: usize = 28;

    #[inline]
    pub(crate) fn byte(&self, place: usize) -> u8 {
        self.0.0[place]
    }

    pub(crate) fn diagonals(&self) -> &[u8] {
        &self.0.0[Cube::DIAGONALS..]
    }

    pub(crate) fn put_diagonal(&mut self, place: u8, diagonal: u8) {
        self.0.0[Cube::DIAGONALS + usize::from(place)] = Cube::DIAGONALS as u8 % 16 + diagonal;
    }

    /// The piece at `place`, and its orientation.
    #[inline]
    pub fn at(&self, place: Piece) -> (Piece, u8) {
        let byte = self.0.0[place.byte()];
        (Piece { kind: place.kind, number: byte & 15 }, byte >> 4)
    }

    /// Puts `piece` at `place`. It is for the caller to end up with every piece once.
    #[inline]
    pub fn put(&mut self, place: Piece, piece: Piece, orientation: u8) {
        debug_assert_eq!(place.kind, piece.kind);
        self.0.0[place.byte()] = piece.number | (orientation % place.kind.sides()) << 4;
    }

    /// The cube that undoes this one.
    pub fn inverse(&self) -> Cube {
        let mut inverse = Cube::SOLVED;
        for kind in PieceKind::ALL {
            for place in kind.pieces() {
                let (piece, orientation) = self.at(place);
                inverse.put(piece, place, kind.sides() - orientation);
            }
        }
        for (place, diagonal) in (0..).zip(self.diagonals()) {
            inverse.put_diagonal(diagonal % 4, place);
        }
        inverse
    }

    /// This cube after `moves`.
    pub fn after(&self, moves: impl IntoIterator<Item = Move>) -> Cube {
        // A bad TRIPOLE_SIMD is reported where a solver is built; every kernel gives the same cube.
        static SIMD: LazyLock<Simd> =
            LazyLock::new(|| Simd::from_env().unwrap_or_else(|_| Simd::best()));
        SIMD.run(AfterMoves(*self, moves.into_iter()))
    }

    /// Whether every piece is home.
    #[inline(always)]
    pub fn is_solved(&self) -> bool {
        *self == Cube::SOLVED
    }

    /// Whether U, D and half turns can solve it: nothing is twisted or flipped, and the last four
    /// edges are between U and D.
    #[inline(always)]
    pub fn is_domino(&self) -> bool {
        let [corners, _, edges, middle] =
            bytemuck::cast::<Bytes, [u64; 4]>(self.0).map(u64::from_le);
        (corners | edges | middle) & 0x3030_3030_3030_3030 == 0 && !middle & 0x0808_0808 == 0
    }

    /// Whether the pieces of `kind` are an odd number of swaps from home.
    pub fn is_odd(&self, kind: PieceKind) -> bool {
        let mut seen = 0u32;
        let mut inversions = 0;
        for place in kind.pieces() {
            let number = self.at(place).0.number;
            inversions += (seen >> number).count_ones();
            seen |= 1 << number;
        }
        inversions % 2 == 1
    }

    /// The sum of the orientations of `kind`, which no turn changes: zero on a real cube.
    pub fn net_orientation(&self, kind: PieceKind) -> u8 {
        kind.pieces().map(|place| self.at(place).1).sum::<u8>() % kind.sides()
    }

    /// The packed bytes.
    #[inline(always)]
    pub fn bytes(&self) -> &Bytes {
        &self.0
    }

    /// `self * other` on the given kernel.
    #[inline(always)]
    pub fn compose<K: Kernel>(&self, other: &Cube, k: K) -> Cube {
        Cube(k.store(other.applied_to(k.load(&self.0), k)))
    }

    /// This cube with every corner twisted the other way.
    #[inline(always)]
    pub(crate) fn mirrored_twists<K: Kernel>(&self, k: K) -> Cube {
        let changes = const {
            let mut changes = Bytes::lanes(0, 0);
            (changes.0[1], changes.0[2]) = (0x10, 0xf0);
            changes
        };
        let cube = k.load(&self.0);
        Cube(k.store(k.add(cube, k.shuffle(k.load(&changes), k.high_nibbles(cube)))))
    }

    /// `first * self`, for a cube that is in registers.
    #[inline(always)]
    pub fn applied_to<K: Kernel>(&self, first: K::Vector, k: K) -> K::Vector {
        let second = k.load(&self.0);
        let turns = k.and(second, k.load(&const { Bytes::lanes(0x30, 0x30) }));
        let sum = k.add(k.shuffle(first, second), turns);
        // Subtracting a full turn wraps to a huge byte unless the orientation overflowed.
        k.min(sum, k.sub(sum, k.load(&const { Bytes::lanes(0x30, 0x20) })))
    }
}

/// [`Cube::after`] on some kernel.
struct AfterMoves<I>(Cube, I);

impl<I: Iterator<Item = Move>> Routine for AfterMoves<I> {
    type Output = Cube;

    #[inline(always)]
    fn run<K: Kernel>(self, kernel: K) -> Cube {
        let AfterMoves(mut cube, moves) = self;
        for turn in moves {
            cube = cube.compose(turn.cube(), kernel);
        }
        cube
    }
}

impl Mul for Cube {
    type Output = Cube;

    fn mul(self, other: Cube) -> Cube {
        self.compose(&other, Plain)
    }
}

impl fmt::Debug for Cube {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Cube({})", Stickers::from(self))
    }
}
