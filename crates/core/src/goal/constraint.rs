//! A set of cubes given place by place: the pieces and orientations that each place may hold.

use crate::{
    Cube, Symmetry,
    piece::{Piece, PieceKind},
};

/// For each byte of a [`Cube`], the values that it may have, one bit each.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Constraint([u64; 32]);

/// The bytes of a cube that can change: corners, edges and diagonals.
pub(crate) fn places() -> impl Iterator<Item = usize> {
    (0..8).chain(16..32)
}

/// The first byte of the lane that `place` is in.
pub(crate) fn lane(place: usize) -> usize {
    place & 16
}

/// `value`, of a byte in the lane of `place`, with `twist` added to its orientation.
pub(crate) fn turned(place: usize, value: u8, twist: u8) -> u8 {
    (value + 16 * twist) % if place < 16 { 48 } else { 32 }
}

/// The members of a set of values.
pub(crate) fn bits(mut set: u64) -> impl Iterator<Item = u8> {
    std::iter::from_fn(move || {
        let least = (set != 0).then(|| set.trailing_zeros() as u8)?;
        set &= set - 1;
        Some(least)
    })
}

/// Whether each place can be matched to a different piece, given the set of pieces that each
/// accepts. This is bipartite matching by augmenting paths.
pub(crate) fn has_matching(wanted: &[u16]) -> bool {
    fn augment(
        place: usize,
        wanted: &[u16],
        tried: &mut u16,
        at: &mut [Option<usize>; 16],
    ) -> bool {
        while let Some(piece) = bits((wanted[place] & !*tried).into()).next().map(usize::from) {
            *tried |= 1 << piece;
            if at[piece].is_none_or(|other| augment(other, wanted, tried, at)) {
                at[piece] = Some(place);
                return true;
            }
        }
        false
    }
    let mut at = [None; 16];
    (0..wanted.len()).all(|place| augment(place, wanted, &mut 0, &mut at))
}

impl Constraint {
    /// Allows at each place the pieces and orientations that pass `allows`. The centres stay home.
    pub fn new(allows: impl Fn(Piece, Piece, u8) -> bool) -> Constraint {
        Constraint(Cube::SOLVED.bytes().0.map(|value| 1 << value)).with_rows(allows)
    }

    /// The same, with the centres wherever this constraint has them.
    pub fn with_rows(&self, allows: impl Fn(Piece, Piece, u8) -> bool) -> Constraint {
        let mut rows = self.0;
        for place in Piece::all() {
            let ways = ways(place.kind).filter(|&(piece, twist)| allows(place, piece, twist));
            rows[place.byte()] = ways.map(|(piece, twist)| 1 << value(piece, twist)).sum();
        }
        Constraint(rows)
    }

    /// The values that `place` may have.
    pub fn row(&self, place: usize) -> u64 {
        self.0[place]
    }

    #[inline]
    pub fn allows(&self, place: usize, value: u8) -> bool {
        self.0[place] >> value & 1 == 1
    }

    pub fn allows_piece(&self, place: Piece, piece: Piece, twist: u8) -> bool {
        self.allows(place.byte(), value(piece, twist % place.kind.sides()))
    }

    #[inline]
    pub fn contains(&self, cube: &Cube) -> bool {
        (0..32).all(|place| self.allows(place, cube.byte(place)))
    }

    pub fn implies(&self, other: &Constraint) -> bool {
        (0..32).all(|place| self.0[place] & !other.0[place] == 0)
    }

    /// The cubes that fit both it and `other`, unless some place would be left with no piece.
    pub fn and(&self, other: &Constraint) -> Option<Constraint> {
        let both =
            Constraint(std::array::from_fn(|place| self.0[place] & other.0[place])).tightened();
        places().all(|place| both.0[place] != 0).then_some(both)
    }

    /// Its cubes, each after `turn`.
    pub fn after(&self, turn: &Cube) -> Constraint {
        Constraint(std::array::from_fn(|place| {
            let (from, twist) = (turn.byte(place) % 16, turn.byte(place) / 16);
            let values = bits(self.0[lane(place) + usize::from(from)]);
            values.map(|value| 1 << turned(place, value, twist)).sum()
        }))
    }

    /// The cubes whose image under `rotation` is one of its own.
    pub fn under(&self, rotation: Symmetry) -> Constraint {
        Constraint::new(|place, piece, twist| {
            let ((place, place_slot), (piece, piece_slot)) =
                (rotation.place(place), rotation.place(piece));
            self.allows_piece(place, piece, 6 + twist + place_slot - piece_slot)
        })
    }

    /// The same set of cubes, allowing a piece at a place only if that is part of some matching of
    /// all places to pieces.
    ///
    /// Two ways of asking for the same thing then compare equal, and share their tables.
    pub fn tightened(&self) -> Constraint {
        let pieces = |row: u64| (row | row >> 16 | row >> 32) as u16;
        let wanted = PieceKind::ALL.map(|kind| {
            kind.pieces().map(|place| pieces(self.0[place.byte()])).collect::<Vec<u16>>()
        });
        Constraint::new(|place, piece, twist| {
            self.allows_piece(place, piece, twist) && {
                let mut wanted = wanted[place.kind as usize].clone();
                wanted[usize::from(place.number)] = 1 << piece.number;
                has_matching(&wanted)
            }
        })
    }
}

fn ways(kind: PieceKind) -> impl Iterator<Item = (Piece, u8)> {
    kind.pieces().flat_map(move |piece| (0..kind.sides()).map(move |twist| (piece, twist)))
}

fn value(piece: Piece, twist: u8) -> u8 {
    piece.number + 16 * twist
}
