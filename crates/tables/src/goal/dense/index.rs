//! Numbering the ways that a few pieces can lie, for 32 cubes at once.
//!
//! A piece's *location* is `place * sides + orientation`, which is under 24 for either kind. The
//! locations of all the pieces but the last number a *row*, and that of the last picks one of the
//! row's 24 entries.

use std::array::from_fn;

use tripole_core::{
    Cube, Outline, Steps,
    piece::{Kind, Piece},
};

/// The cubes, steps or views that are worked on together, as one vector of bytes.
pub(super) const LANES: usize = 32;
pub(super) const LOCATIONS: usize = 24;
pub(super) const MOST_PIECES: usize = 6;

pub(super) type Lanes = [u8; LANES];
/// By piece of an index, its location.
pub(super) type Locations = [u8; MOST_PIECES];

/// The pieces that a dense table follows, and what steps do to them.
#[derive(Clone)]
pub(in crate::goal) struct PieceIndex {
    digits: Vec<Digit>,
    last: Piece,
    /// By 32 steps, kind and location: the location after each of those steps.
    pub(super) after: Vec<[[Lanes; LOCATIONS]; 2]>,
}

/// One of the pieces that number a row.
#[derive(Clone, Copy)]
struct Digit {
    piece: Piece,
    sides: u8,
    /// How many locations the earlier pieces leave it.
    radix: u8,
    /// The place among the digits of the first piece of its kind.
    first: usize,
}

impl PieceIndex {
    /// The index for `outline`, if it sees a few pieces in full and nothing of the others.
    pub fn new(outline: &Outline, steps: &Steps) -> Option<PieceIndex> {
        let members = |piece: Piece| {
            let class = outline.sight(piece).class;
            piece.kind.pieces().filter(|&it| outline.sight(it).class == class).count()
        };
        let is_followed = |&piece: &Piece| outline.sight(piece).twist.is_some();
        let mut kinds = Kind::ALL.map(|kind| Vec::from_iter(kind.pieces().filter(is_followed)));
        let fits = |piece: Piece| {
            let ignored = usize::from(piece.kind.count()) - kinds[piece.kind as usize].len();
            members(piece) == if is_followed(&piece) { 1 } else { ignored }
        };
        if !Piece::all().all(fits) {
            return None;
        }
        // An entry is unused where the last piece would share a place, so it is of the rarer kind.
        kinds.sort_by_key(|pieces| std::cmp::Reverse(pieces.len()));
        let mut digits = Vec::new();
        for pieces in kinds {
            let first = digits.len();
            for (earlier, piece) in (0..).zip(pieces) {
                let sides = piece.kind.sides();
                let radix = (piece.kind.count() - earlier) * sides;
                digits.push(Digit { piece, sides, radix, first });
            }
        }
        let last = digits.pop().filter(|_| digits.len() < MOST_PIECES)?.piece;
        Some(PieceIndex { digits, last, after: after_steps(steps) })
    }

    /// Its pieces, in the order of [`Locations`].
    #[inline(always)]
    pub(super) fn pieces(&self) -> impl Iterator<Item = Piece> {
        self.digits.iter().map(|digit| digit.piece).chain([self.last])
    }

    /// The place of the last piece in [`Locations`], and its kind.
    #[inline(always)]
    pub(super) fn last(&self) -> (usize, Kind) {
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

    /// The locations after each step of one `block` of 32.
    #[inline(always)]
    pub(super) fn moved(&self, block: usize, locations: &Locations) -> [Lanes; MOST_PIECES] {
        let mut lanes = [[0; LANES]; MOST_PIECES];
        let after =
            |kind: Kind, at: usize| self.after[block][kind as usize][usize::from(locations[at])];
        for (at, digit) in self.digits.iter().enumerate() {
            lanes[at] = after(digit.piece.kind, at);
        }
        lanes[self.digits.len()] = after(self.last.kind, self.digits.len());
        lanes
    }

    /// The row of each lane. A piece's digit is its location, not counting the places that earlier
    /// pieces have taken.
    #[inline(always)]
    pub(super) fn rows_of(&self, locations: &[Lanes; MOST_PIECES]) -> [u32; LANES] {
        let mut rows = [0_u32; LANES];
        for (at, &Digit { radix, sides, first, .. }) in self.digits.iter().enumerate() {
            let own = &locations[at];
            let mut digit = *own;
            for other in &locations[first..at] {
                for lane in 0..LANES {
                    let taken = if other[lane] < own[lane] { sides } else { 0 };
                    digit[lane] = digit[lane].wrapping_sub(taken);
                }
            }
            // Nothing wraps, but checks for it would keep the lanes out of vectors.
            for lane in 0..LANES {
                rows[lane] = rows[lane].wrapping_mul(radix.into()).wrapping_add(digit[lane].into());
            }
        }
        rows
    }

    /// The row of one set of locations.
    #[inline(always)]
    pub(super) fn row_of(&self, locations: &Locations) -> usize {
        self.rows_of(&locations.map(|location| [location; LANES]))[0] as usize
    }

    /// The locations that number `row`. That of the last piece is left at zero.
    #[inline(always)]
    pub(super) fn locations_of(&self, mut row: u32) -> Locations {
        let mut locations = Locations::default();
        for (at, &Digit { radix, sides, first, .. }) in self.digits.iter().enumerate().rev() {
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
    for kind in Kind::ALL {
        for place in kind.pieces() {
            let (piece, orientation) = cube.at(place);
            locations[piece.byte()] = place.number * kind.sides() + orientation;
        }
    }
    locations
}

/// A lane that has no step leaves the pieces where they are.
fn after_steps(steps: &Steps) -> Vec<[[Lanes; LOCATIONS]; 2]> {
    let blocks = steps.all().last().map_or(0, |step| step.index() / LANES + 1);
    let mut after = vec![[from_fn(|location| [location as u8; LANES]); 2]; blocks];
    for (step, to) in steps.all().flat_map(|step| Piece::all().map(move |to| (step, to))) {
        let ((from, twist), sides) = (steps.cube(step).at(to), to.kind.sides());
        let table: &mut [Lanes; LOCATIONS] = &mut after[step.index() / LANES][to.kind as usize];
        for orientation in 0..sides {
            table[usize::from(from.number * sides + orientation)][step.index() % LANES] =
                to.number * sides + (orientation + twist) % sides;
        }
    }
    after
}
