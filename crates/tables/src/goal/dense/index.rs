//! Numbering the ways that a few pieces can lie, for 32 cubes at once.
//!
//! A piece's *location* is `place * sides + orientation`, which is under 24 for either kind. The
//! locations of all the pieces but the last number a *row*, and that of the last picks one of the
//! row's 24 entries.

use std::array::from_fn;

use tripole_core::{
    Branches, ColdSort, Cube, GoalMask,
    piece::{Piece, PieceKind},
    simd::{Bytes, Kernel},
};

/// The cubes, branches or views that are worked on together, as one vector of bytes.
pub(super) const LANES: usize = 32;
pub(super) const LOCATIONS: usize = 24;
pub(super) const MAX_PIECES: usize = 6;

pub(super) type ByteLanes = [u8; LANES];
/// By piece of an index, its location.
pub(super) type Locations = [u8; MAX_PIECES];

/// The pieces that a dense table follows, and what branches do to them.
#[derive(Clone)]
pub(in crate::goal) struct PieceIndex {
    digits: Vec<PieceDigit>,
    last: Piece,
    /// By 32 branches, kind and location: the location after each of those branches.
    pub(super) after: Vec<[[ByteLanes; LOCATIONS]; 2]>,
}

/// One of the pieces that number a row.
#[derive(Clone, Copy)]
struct PieceDigit {
    piece: Piece,
    sides: u8,
    /// How many locations the earlier pieces leave it.
    radix: u8,
    /// The place among the digits of the first piece of its kind.
    first: usize,
}

impl PieceIndex {
    /// The index for `mask`, if it tells a few pieces apart, with their orientations, and ignores
    /// the rest.
    pub fn new(mask: &GoalMask, branches: &Branches) -> Option<PieceIndex> {
        let members = |piece: Piece| {
            let class = mask.equivalence(piece).class;
            piece.kind.pieces().filter(|&it| mask.equivalence(it).class == class).count()
        };
        let is_followed = |&piece: &Piece| mask.equivalence(piece).twist.is_some();
        let mut kinds =
            PieceKind::ALL.map(|kind| Vec::from_iter(kind.pieces().filter(is_followed)));
        let fits = |piece: Piece| {
            let ignored = usize::from(piece.kind.count()) - kinds[piece.kind as usize].len();
            members(piece) == if is_followed(&piece) { 1 } else { ignored }
        };
        if !Piece::all().all(fits) {
            return None;
        }
        // An entry is unused where the last piece would share a place, so it is of the rarer kind.
        kinds.cold_sort_by_key(|pieces| std::cmp::Reverse(pieces.len()));
        let mut digits = Vec::new();
        for pieces in kinds {
            let first = digits.len();
            for (earlier, piece) in (0..).zip(pieces) {
                let sides = piece.kind.sides();
                let radix = (piece.kind.count() - earlier) * sides;
                digits.push(PieceDigit { piece, sides, radix, first });
            }
        }
        let last = digits.pop().filter(|_| digits.len() < MAX_PIECES)?.piece;
        Some(PieceIndex { digits, last, after: after_branches(branches) })
    }

    /// Its pieces, in the order of [`Locations`].
    #[inline(always)]
    pub(super) fn pieces(&self) -> impl Iterator<Item = Piece> {
        self.digits.iter().map(|digit| digit.piece).chain([self.last])
    }

    /// The place of the last piece in [`Locations`], and its kind.
    #[inline(always)]
    pub(super) fn last(&self) -> (usize, PieceKind) {
        (self.digits.len(), self.last.kind)
    }

    pub fn rows(&self) -> usize {
        self.digits.iter().map(|digit| usize::from(digit.radix)).product()
    }

    /// Where its pieces are on `cube`.
    #[inline(always)]
    pub(super) fn locate(&self, cube: &Cube) -> Locations {
        let (all, mut locations) = (locate_all(cube), Locations::default());
        for (location, piece) in locations.iter_mut().zip(self.pieces()) {
            *location = all[piece.byte()];
        }
        locations
    }

    /// The locations after each branch of one `block` of 32.
    #[inline(always)]
    pub(super) fn moved(&self, block: usize, locations: &Locations) -> [ByteLanes; MAX_PIECES] {
        let mut lanes = [[0; LANES]; MAX_PIECES];
        let after = |kind: PieceKind, at: usize| {
            self.after[block][kind as usize][usize::from(locations[at])]
        };
        for (at, digit) in self.digits.iter().enumerate() {
            lanes[at] = after(digit.piece.kind, at);
        }
        lanes[self.digits.len()] = after(self.last.kind, self.digits.len());
        lanes
    }

    /// The row of each lane. A piece's digit is its location, not counting the places that earlier
    /// pieces have taken.
    #[inline(always)]
    pub(super) fn rows_of<K: Kernel>(
        &self,
        k: K,
        locations: &[ByteLanes; MAX_PIECES],
    ) -> [u32; LANES] {
        let (mut rows, one) = ([0_u32; LANES], k.load(&Bytes([1; LANES])));
        for (at, &PieceDigit { radix, sides, first, .. }) in self.digits.iter().enumerate() {
            let (own, mut earlier) = (k.load(&Bytes(locations[at])), k.load(&Bytes::default()));
            for &other in &locations[first..at] {
                // One where `other` is less than `own`, and else zero.
                earlier = k.add(earlier, k.min(k.sub(own, k.min(own, k.load(&Bytes(other)))), one));
            }
            let twice = k.add(earlier, earlier);
            let digits =
                k.store(k.sub(own, if sides == 2 { twice } else { k.add(twice, earlier) }));
            // Nothing wraps, but checks for it would keep the lanes out of vectors.
            for (row, digit) in rows.iter_mut().zip(digits.0) {
                *row = row.wrapping_mul(radix.into()).wrapping_add(digit.into());
            }
        }
        rows
    }

    /// The row of one set of locations. The plain twin of [`PieceIndex::rows_of`].
    pub(super) fn row_of(&self, locations: &Locations) -> usize {
        self.digits.iter().enumerate().fold(
            0,
            |row, (at, &PieceDigit { radix, sides, first, .. })| {
                let earlier =
                    locations[first..at].iter().filter(|&&other| other < locations[at]).count();
                row * usize::from(radix) + usize::from(locations[at]) - earlier * usize::from(sides)
            },
        )
    }

    /// The locations that number `row`. That of the last piece is left at zero.
    #[inline(always)]
    pub(super) fn locations_of(&self, mut row: u32) -> Locations {
        let mut locations = Locations::default();
        for (at, &PieceDigit { radix, sides, first, .. }) in self.digits.iter().enumerate().rev() {
            let digit = (row % u32::from(radix)) as u8;
            row /= u32::from(radix);
            locations[at] = digit;
            // This piece's place was left out of the digits of the later pieces of its kind.
            let start_of_place = if sides == 2 { digit / 2 * 2 } else { digit / 3 * 3 };
            for (location, later) in locations[at + 1..].iter_mut().zip(&self.digits[at + 1..]) {
                let is_beyond = (later.first == first) & (*location >= start_of_place);
                *location += if is_beyond { sides } else { 0 };
            }
        }
        locations
    }

    /// An assembly with its pieces at `locations`, and the others in the places that are left.
    pub(super) fn assemble(&self, locations: &Locations) -> Cube {
        let mut cube = Cube::SOLVED;
        for (piece, &location) in self.pieces().zip(locations) {
            let sides = piece.kind.sides();
            let from = Piece { number: locate_all(&cube)[piece.byte()] / sides, ..piece };
            let to = Piece { number: location / sides, ..piece };
            cube.put(from, cube.at(to).0, 0);
            cube.put(to, piece, location % sides);
        }
        cube
    }
}

/// The location of every piece of `cube`, at the piece's own byte.
#[inline(always)]
pub(super) fn locate_all(cube: &Cube) -> [u8; 32] {
    let mut locations = [0; 32];
    for kind in PieceKind::ALL {
        for place in kind.pieces() {
            let (piece, orientation) = cube.at(place);
            locations[piece.byte()] = place.number * kind.sides() + orientation;
        }
    }
    locations
}

/// A lane that has no branch leaves the pieces where they are.
fn after_branches(branches: &Branches) -> Vec<[[ByteLanes; LOCATIONS]; 2]> {
    let blocks = branches.all().last().map_or(0, |branch| branch.index() / LANES + 1);
    let mut after = vec![[from_fn(|location| [location as u8; LANES]); 2]; blocks];
    for (branch, to) in branches.all().flat_map(|branch| Piece::all().map(move |to| (branch, to))) {
        let ((from, twist), sides) = (branches.cube(branch).at(to), to.kind.sides());
        let table: &mut [ByteLanes; LOCATIONS] =
            &mut after[branch.index() / LANES][to.kind as usize];
        for orientation in 0..sides {
            table[usize::from(from.number * sides + orientation)][branch.index() % LANES] =
                to.number * sides + (orientation + twist) % sides;
        }
    }
    after
}
