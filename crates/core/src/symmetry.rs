//! The 48 rotations and reflections of the cube.

use std::{array::from_fn, sync::LazyLock};

use crate::{
    Alg, Axis, Branch, Cube, Face, Move,
    piece::{Piece, PieceKind},
    simd::Kernel,
};

/// A rotation or reflection of the whole cube, which carries colours along with places.
///
/// ```text
/// 8 * (which order the axes land in, from AXIS_ORDERS) + (one bit for each axis that reverses)
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Symmetry(u8);

/// Where each axis lands. The first two orders keep U/D in place; the odd ones swap two axes.
const AXIS_ORDERS: [[u8; 3]; 6] =
    [[0, 1, 2], [0, 2, 1], [1, 2, 0], [1, 0, 2], [2, 0, 1], [2, 1, 0]];

/// [`Symmetry::place`] for each symmetry, by the place's byte.
static PLACES: LazyLock<[[(Piece, u8); 32]; Symmetry::COUNT]> = LazyLock::new(|| {
    from_fn(|index| {
        let mut places = [(Piece { kind: PieceKind::Corner, number: 0 }, 0); 32];
        for place in Piece::all() {
            places[place.byte()] = place.carried_by(|face| Symmetry(index as u8).face(face));
        }
        places
    })
});

impl Symmetry {
    /// How many symmetries there are.
    pub const COUNT: usize = 48;
    /// The symmetry that changes nothing.
    pub const IDENTITY: Symmetry = Symmetry(0);
    /// The turns by thirds about the URF corner: one brings each axis to U/D.
    pub const DIAGONAL: [Symmetry; 3] = [Symmetry(0), Symmetry(16), Symmetry(32)];

    /// Every symmetry. The first 16 keep the U/D axis in place.
    pub fn all() -> impl Iterator<Item = Symmetry> + Clone {
        (0..Symmetry::COUNT as u8).map(Symmetry)
    }

    /// The 24 symmetries that a hand can do.
    pub fn rotations() -> impl Iterator<Item = Symmetry> + Clone {
        Symmetry::all().filter(|symmetry| !symmetry.is_reflection())
    }

    /// The clockwise quarter turn of the whole cube about `pivot`: `x`, `y` or `z` for R, U or F.
    pub fn about(pivot: Face) -> Symmetry {
        Symmetry::mapping(|face| face.turned_about(pivot))
    }

    fn mapping(map: impl Fn(Face) -> Face) -> Symmetry {
        let images = [Face::U, Face::R, Face::F].map(|face| map(face) as u8);
        let order = AXIS_ORDERS.iter().position(|&order| order == images.map(|face| face % 3));
        let reversed: u8 = (0..3).map(|axis| (images[axis] / 3) << axis).sum();
        Symmetry(8 * order.expect("the axes land on three axes") as u8 + reversed)
    }

    /// The symmetry at this place in [`Symmetry::all`].
    pub const fn from_index(index: usize) -> Symmetry {
        assert!(index < Symmetry::COUNT);
        Symmetry(index as u8)
    }

    /// This symmetry's place in [`Symmetry::all`].
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// Whether it turns clockwise into anticlockwise.
    pub const fn is_reflection(self) -> bool {
        (self.0 % 16).count_ones() % 2 == 1
    }

    /// This symmetry, then `next`.
    pub fn then(self, next: Symmetry) -> Symmetry {
        static PRODUCTS: LazyLock<[[Symmetry; Symmetry::COUNT]; Symmetry::COUNT]> =
            LazyLock::new(|| {
                let product = |a: usize, b: usize| {
                    Symmetry::mapping(|face| Symmetry(b as u8).face(Symmetry(a as u8).face(face)))
                };
                from_fn(|first| from_fn(|next| product(first, next)))
            });
        PRODUCTS[self.index()][next.index()]
    }

    /// The symmetry that undoes this one.
    pub fn inverse(self) -> Symmetry {
        static INVERSES: LazyLock<[Symmetry; Symmetry::COUNT]> = LazyLock::new(|| {
            let undoes = |index| {
                Symmetry::all().find(|it| it.then(Symmetry(index as u8)) == Symmetry::IDENTITY)
            };
            from_fn(|index| undoes(index).expect("the symmetries are a group"))
        });
        INVERSES[self.index()]
    }

    /// Where `face` goes.
    pub const fn face(self, face: Face) -> Face {
        let axis = face as usize % 3;
        let side = (face as u8 / 3) ^ (self.0 >> axis & 1);
        Face::ALL[(AXIS_ORDERS[self.0 as usize / 8][axis] + 3 * side) as usize]
    }

    /// Where `axis` goes.
    #[inline]
    pub const fn axis(self, axis: Axis) -> Axis {
        Axis::ALL[AXIS_ORDERS[self.0 as usize / 8][axis as usize] as usize]
    }

    /// Where `place` goes, and the slot where its slot 0 lands.
    pub fn place(self, place: Piece) -> (Piece, u8) {
        PLACES[self.index()][place.byte()]
    }

    /// The image of a move.
    #[inline]
    pub fn turn(self, turn: Move) -> Move {
        self.branches()[turn.index()].turn()
    }

    /// The image of each move, as a branch. Branches that are no moves are their own images.
    #[inline]
    pub fn branches(self) -> &'static [Branch; 64] {
        static IMAGES: LazyLock<[[Branch; 64]; Symmetry::COUNT]> = LazyLock::new(|| {
            let mut images = [from_fn(Branch::from_index); _];
            for (symmetry, images) in Symmetry::all().zip(&mut images) {
                Move::all()
                    .for_each(|turn| images[turn.index()] = Branch::of(symmetry.carry(turn)));
            }
            images
        });
        &IMAGES[self.index()]
    }

    fn carry(self, turn: Move) -> Move {
        let first = self.face(turn.axis().faces()[0]);
        let axis: Axis = first.axis();
        let mut quarters = turn.quarters().map(|n| if self.is_reflection() { 4 - n } else { n });
        if first != axis.faces()[0] {
            quarters.reverse();
        }
        Move::on_axis(axis, quarters).expect("the image turns as many faces")
    }

    /// The image of a sequence: it solves the image of whatever `alg` solves.
    pub fn alg(self, alg: &Alg) -> Alg {
        alg.moves().map(|turn| self.turn(turn)).collect()
    }

    /// The image of a cube: its conjugate.
    pub fn cube(self, cube: &Cube) -> Cube {
        let places = &PLACES[self.index()];
        let mut image = Cube::SOLVED;
        for kind in PieceKind::ALL {
            for place in kind.pieces() {
                let (piece, orientation) = cube.at(place);
                let (new_place, place_slot) = places[place.byte()];
                let (new_piece, piece_slot) = places[piece.byte()];
                let seen = if self.is_reflection() { 6 - orientation } else { orientation };
                image.put(new_place, new_piece, 6 + seen + place_slot - piece_slot);
            }
        }
        image
    }
}

/// [`Symmetry::cube`] as two products: one renames the pieces, and the other moves the places.
#[derive(Clone, Copy)]
pub struct Conjugator {
    /// The left factor.
    pub pieces: Cube,
    /// The right factor.
    pub places: Cube,
    is_reflection: bool,
}

impl Conjugator {
    /// The one that does what `symmetry` does.
    pub fn new(symmetry: Symmetry) -> Conjugator {
        let (mut pieces, mut places) = (Cube::SOLVED, Cube::SOLVED);
        for piece in Piece::all() {
            let (image, slot) = symmetry.place(piece);
            pieces.put(piece, image, 6 - slot);
            places.put(image, piece, slot);
        }
        Conjugator { pieces, places, is_reflection: symmetry.is_reflection() }
    }

    /// The image of `cube`.
    #[inline(always)]
    pub fn apply<K: Kernel>(&self, k: K, cube: &Cube) -> Cube {
        let seen = [*cube, cube.mirrored_twists(k)][usize::from(self.is_reflection)];
        self.pieces.compose(&seen, k).compose(&self.places, k)
    }
}
