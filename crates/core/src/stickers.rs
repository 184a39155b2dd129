//! The cube as 54 coloured squares, and why some colourings are not cubes.

use std::{fmt, sync::LazyLock};

use crate::{
    Cube, Face,
    piece::{Piece, PieceKind},
};

/// The 54 stickers, face by face in URFDLB order, each named after its centre. `None` is gray.
///
/// ```text
///           0  1  2
///           3  U  5
///           6  7  8
/// 36 37 38 18 19 20  9 10 11 45 46 47
/// 39  L 41 21  F 23 12  R 14 48  B 50
/// 42 43 44 24 25 26 15 16 17 51 52 53
///          27 28 29
///          30  D 32
///          33 34 35
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Stickers(pub [Option<Face>; 54]);

/// Why some stickers are not those of a cube that turns can reach.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs)]
pub enum Impossible {
    #[error("the {} at {place} has a gray sticker", place.kind)]
    Gray { place: Piece },
    #[error("the {} at {place} has the colours {colours}, which no {} has", place.kind, place.kind)]
    NoSuchPiece { place: Piece, colours: String },
    #[error("the {} at {place} has the colours of {piece} in mirror order", place.kind)]
    Mirrored { place: Piece, piece: Piece },
    #[error("the {piece} {} is doubled: it is at both {first} and {second}", piece.kind)]
    Doubled { piece: Piece, first: Piece, second: Piece },
    #[error("too few {kind}s have the colours at {places}: only {pieces} do")]
    TooFewPieces { kind: PieceKind, places: String, pieces: String },
    #[error("a corner is twisted")]
    TwistedCorner,
    #[error("an edge is flipped")]
    FlippedEdge,
    #[error("two pieces are swapped")]
    Swapped,
}

/// [`Stickers::indices`] by the place's byte.
static INDICES: LazyLock<[[u8; 3]; 32]> = LazyLock::new(|| {
    let mut indices = [[0; 3]; 32];
    for place in Piece::all() {
        for (slot, &face) in place.faces().iter().enumerate() {
            let top = match face {
                Face::U => Face::B,
                Face::D => Face::F,
                _ => Face::U,
            };
            let towards = |side: Face| {
                let touches = |side| u8::from(place.faces().contains(&side));
                1 + touches(side) - touches(side.opposite())
            };
            let (row, column) = (towards(top.opposite()), towards(top.turned_about(face)));
            indices[place.byte()][slot] = 9 * face as u8 + 3 * row + column;
        }
    }
    indices
});

/// The piece and orientation that show three colours, the last of them U for an edge, by kind.
type PiecesByColours = [[[[Option<(Piece, u8)>; 6]; 6]; 6]; 2];

static PIECES_BY_COLOURS: LazyLock<PiecesByColours> = LazyLock::new(|| {
    let mut pieces: PiecesByColours = Default::default();
    for piece in Piece::all() {
        let faces = piece.faces();
        for orientation in 0..faces.len() {
            let mut seen = [0; 3];
            for (slot, &face) in faces.iter().enumerate() {
                seen[(slot + orientation) % faces.len()] = face as usize;
            }
            pieces[piece.kind as usize][seen[0]][seen[1]][seen[2]] =
                Some((piece, orientation as u8));
        }
    }
    pieces
});

impl Stickers {
    /// Which of the 54 stickers are the slots of `place`.
    pub fn indices(place: Piece) -> impl Iterator<Item = usize> + Clone {
        INDICES[place.byte()][..usize::from(place.kind.sides())].iter().map(|&index| index.into())
    }

    /// Whether any sticker is gray.
    pub fn has_gray(&self) -> bool {
        self.0.contains(&None)
    }

    /// The 54 letters as ASCII, with `X` for gray.
    pub fn letters(&self) -> [u8; 54] {
        self.0.map(|sticker| sticker.map_or(b'X', |face| face.letter() as u8))
    }

    /// The stickers that have these `letters`, if they are 54. Any that is no face's is gray.
    pub fn from_letters(letters: &str) -> Option<Stickers> {
        Vec::from_iter(letters.chars().map(Face::from_letter)).try_into().ok().map(Stickers)
    }

    /// The cube with these stickers. Centres are not read.
    pub fn to_cube(&self) -> Result<Cube, Impossible> {
        let mut cube = Cube::SOLVED;
        let mut found_at = [None; 32];
        for place in Piece::all() {
            let (piece, orientation) = self.piece_at(place)?;
            if let Some(first) = found_at[piece.byte()].replace(place) {
                return Err(Impossible::Doubled { piece, first, second: place });
            }
            cube.put(place, piece, orientation);
        }
        if cube.net_orientation(PieceKind::Corner) != 0 {
            Err(Impossible::TwistedCorner)
        } else if cube.net_orientation(PieceKind::Edge) != 0 {
            Err(Impossible::FlippedEdge)
        } else if cube.is_odd(PieceKind::Corner) != cube.is_odd(PieceKind::Edge) {
            Err(Impossible::Swapped)
        } else {
            Ok(cube)
        }
    }

    #[inline]
    fn piece_at(&self, place: Piece) -> Result<(Piece, u8), Impossible> {
        let mut seen = [Face::U; 3];
        for (colour, index) in seen.iter_mut().zip(Stickers::indices(place)) {
            *colour = self.0[index].ok_or(Impossible::Gray { place })?;
        }
        let [a, b, c] = seen.map(|face| face as usize);
        PIECES_BY_COLOURS[place.kind as usize][a][b][c].ok_or_else(|| {
            let seen = &seen[..place.faces().len()];
            match Piece::with_faces(seen) {
                Some((piece, _)) => Impossible::Mirrored { place, piece },
                None => Impossible::NoSuchPiece {
                    place,
                    colours: seen.iter().map(|face| face.letter()).collect(),
                },
            }
        })
    }
}

impl From<&Cube> for Stickers {
    fn from(cube: &Cube) -> Stickers {
        let mut stickers = std::array::from_fn(|index| Some(Face::ALL[index / 9]));
        let indices = &*INDICES;
        for kind in PieceKind::ALL {
            for place in kind.pieces() {
                let (piece, orientation) = cube.at(place);
                for (slot, &face) in piece.faces().iter().enumerate() {
                    let slot = (slot + usize::from(orientation)) % usize::from(kind.sides());
                    stickers[usize::from(indices[place.byte()][slot])] = Some(face);
                }
            }
        }
        Stickers(stickers)
    }
}

impl fmt::Display for Stickers {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(str::from_utf8(&self.letters()).expect("face letters are ASCII"))
    }
}
