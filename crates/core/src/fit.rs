//! Finding a real cube under gray stickers.
//!
//! Each place can hold only the pieces that show its coloured stickers. A real cube is a matching
//! of pieces to places whose twists and flips add up to nothing, and whose corners and edges are
//! both an even or both an odd number of swaps from home.

use crate::{
    Cube, Impossible, Stickers,
    piece::{Piece, PieceKind},
};

impl Stickers {
    /// One real cube that has every coloured sticker of these. Centres are not read.
    pub fn fit(&self) -> Result<Cube, Impossible> {
        let corners = StickerMatching::new(self, PieceKind::Corner)?;
        let edges = StickerMatching::new(self, PieceKind::Edge)?;
        let both = |odd| edges.fill(corners.fill(Cube::SOLVED, odd)?, odd);
        both(false).or_else(|| both(true)).ok_or_else(|| {
            let shortage = corners.shortage().or_else(|| edges.shortage());
            shortage.unwrap_or_else(|| match (corners.can_orient(), edges.can_orient()) {
                (false, _) => Impossible::TwistedCorner,
                (_, false) => Impossible::FlippedEdge,
                _ => Impossible::Swapped,
            })
        })
    }
}

/// A place, and the pieces that could sit there, each with its orientation.
struct FittingPieces {
    place: Piece,
    fits: Vec<(Piece, u8)>,
}

impl FittingPieces {
    fn new(stickers: &Stickers, place: Piece) -> Result<FittingPieces, Impossible> {
        let seen: Vec<_> = Stickers::indices(place).map(|index| stickers.0[index]).collect();
        let shows = |&(piece, orientation): &(Piece, u8)| {
            let turned = seen.iter().cycle().skip(orientation.into());
            piece.faces().iter().zip(turned).all(|(&face, seen)| seen.is_none_or(|s| s == face))
        };
        let kind = place.kind;
        let ways = kind.pieces().flat_map(|piece| (0..kind.sides()).map(move |turn| (piece, turn)));
        let fits: Vec<_> = ways.filter(shows).collect();
        if !fits.is_empty() {
            return Ok(FittingPieces { place, fits });
        }
        let colours: Vec<_> = seen.iter().copied().flatten().collect();
        Err(match Piece::with_faces(&colours) {
            Some((piece, _)) if piece.kind == kind => Impossible::Mirrored { place, piece },
            _ => Impossible::NoSuchPiece {
                place,
                colours: colours.iter().map(|face| face.letter()).collect(),
            },
        })
    }

    /// The pieces that fit, one bit for each number.
    fn pieces(&self) -> u16 {
        self.fits.iter().fold(0, |set, (piece, _)| set | 1 << piece.number)
    }
}

/// The candidates for each place of one kind, those with the fewest first so that the search seldom
/// backs up.
struct StickerMatching {
    kind: PieceKind,
    by_place: Vec<FittingPieces>,
}

/// All that the rest of a search needs to know of the places filled so far.
#[derive(Clone, Copy, Default)]
struct Filled {
    pieces: u16,
    orientation: u8,
    odd: bool,
}

impl Filled {
    fn with(self, piece: Piece, orientation: u8) -> Filled {
        Filled {
            pieces: self.pieces | 1 << piece.number,
            orientation: (self.orientation + orientation) % piece.kind.sides(),
            odd: self.odd ^ ((self.pieces >> piece.number).count_ones() % 2 == 1),
        }
    }

    /// Records this state in `tried`, a byte for each set of pieces. False if it was there already.
    fn is_new(self, tried: &mut [u8]) -> bool {
        let (byte, bit) = (usize::from(self.pieces), 2 * self.orientation + u8::from(self.odd));
        let new = tried[byte] & 1 << bit == 0;
        tried[byte] |= 1 << bit;
        new
    }
}

impl StickerMatching {
    fn new(stickers: &Stickers, kind: PieceKind) -> Result<StickerMatching, Impossible> {
        let by_place = kind.pieces().map(|place| FittingPieces::new(stickers, place));
        let mut by_place = by_place.collect::<Result<Vec<_>, _>>()?;
        by_place.sort_by_key(|candidates| candidates.fits.len());
        Ok(StickerMatching { kind, by_place })
    }

    /// `cube` with every place filled, with no net orientation and the given parity.
    fn fill(&self, mut cube: Cube, odd: bool) -> Option<Cube> {
        let mut tried = vec![0; 1 << self.kind.count()];
        self.search(&mut cube, odd, Filled::default(), &mut tried).then_some(cube)
    }

    /// No state is tried twice, which bounds the search at 16,384 states instead of 12! orders.
    fn search(&self, cube: &mut Cube, odd: bool, filled: Filled, tried: &mut [u8]) -> bool {
        let Some(candidates) = self.by_place.get(filled.pieces.count_ones() as usize) else {
            return filled.orientation == 0 && cube.is_odd(self.kind) == odd;
        };
        let mut free =
            candidates.fits.iter().filter(|(piece, _)| filled.pieces & 1 << piece.number == 0);
        filled.is_new(tried)
            && free.any(|&(piece, orientation)| {
                cube.put(candidates.place, piece, orientation);
                self.search(cube, odd, filled.with(piece, orientation), tried)
            })
    }

    fn can_orient(&self) -> bool {
        [false, true].into_iter().any(|odd| self.fill(Cube::SOLVED, odd).is_some())
    }

    /// The smallest set of places that has too few pieces to share out. By Hall's theorem there is
    /// one whenever no matching exists.
    fn shortage(&self) -> Option<Impossible> {
        let wanted: Vec<u16> = self.by_place.iter().map(FittingPieces::pieces).collect();
        let members = |set: u16| (0..self.by_place.len()).filter(move |i| set & 1 << i != 0);
        let supply = |set| members(set).fold(0, |pieces, i| pieces | wanted[i]);
        let short = (1..1u16 << self.by_place.len())
            .filter(|&set| supply(set).count_ones() < set.count_ones())
            .min_by_key(|set| set.count_ones())?;
        let mut places: Vec<Piece> = members(short).map(|i| self.by_place[i].place).collect();
        places.sort_unstable();
        let pieces: Vec<Piece> =
            members(supply(short)).map(|i| Piece { kind: self.kind, number: i as u8 }).collect();
        let list = |all: &[Piece]| all.iter().map(Piece::to_string).collect::<Vec<_>>().join(", ");
        Some(match (&pieces[..], &places[..]) {
            (&[piece], &[first, second]) => Impossible::Doubled { piece, first, second },
            _ => Impossible::TooFewPieces {
                kind: self.kind,
                places: list(&places),
                pieces: list(&pieces),
            },
        })
    }
}
