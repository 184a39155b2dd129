//! Cubes whose centres move, for move sets in which it matters how the cube is held.
//!
//! A rotation is identified by how it permutes the four long diagonals. Those are stored in the
//! four spare bytes of the edge lane, as if they were pieces, so a slice or wide turn is a product
//! like any other.

use std::sync::LazyLock;

use crate::{
    Cube, Symmetry,
    notation::{Frame, HeldCube, Turn, parse_turns},
    piece::{Piece, PieceKind},
};

/// One of the 24 ways to hold a cube, and the fewest rotations that lead to it.
#[derive(Clone, Debug)]
pub struct Grip {
    /// The rotations, such as `x2 y`; none for the way that the cube is held already.
    pub turns: Vec<Turn>,
    /// What they do.
    pub symmetry: Symmetry,
}

impl Grip {
    /// Every grip, those with fewer rotations first.
    pub fn all() -> &'static [Grip] {
        static ALL: LazyLock<Vec<Grip>> = LazyLock::new(|| {
            let tops = ["", "x2", "x", "x'", "z", "z'"];
            let pairs =
                tops.iter().flat_map(|top| ["", "y", "y2", "y'"].map(|y| [*top, y].concat()));
            let mut all: Vec<Grip> = Vec::new();
            for text in
                tops.into_iter().chain(["y", "y2", "y'", "z2"]).map(String::from).chain(pairs)
            {
                let turns = parse_turns(&text).expect("these are rotations");
                let symmetry = HeldCube::after(turns.iter().copied()).frame.rotation();
                if all.iter().all(|known| known.symmetry != symmetry) {
                    all.push(Grip { turns, symmetry });
                }
            }
            all
        });
        &ALL
    }

    /// The rotations that do what `rotation` does.
    pub fn turns_of(rotation: Symmetry) -> &'static [Turn] {
        let grip = Grip::all().iter().find(|grip| grip.symmetry == rotation);
        &grip.expect("each rotation has a grip").turns
    }
}

impl Cube {
    /// A solved cube after `rotation`, seen from a fixed point of view.
    pub fn rotated(rotation: Symmetry) -> Cube {
        let mut cube = Cube::SOLVED;
        for piece in Piece::all() {
            let (place, slot) = rotation.place(piece);
            cube.put(place, piece, slot);
            if piece.kind == PieceKind::Corner {
                cube.put_diagonal(diagonal(place), diagonal(piece));
            }
        }
        cube
    }

    /// This cube, whose centres may have moved, with its pieces renamed so that the centres are
    /// home.
    pub fn as_held(&self) -> Cube {
        let mut grips = Grip::all().iter().map(|grip| Cube::rotated(grip.symmetry));
        let grip = grips.find(|grip| grip.diagonals() == self.diagonals());
        grip.expect("turns only rotate the centres").inverse() * *self
    }

    /// What `turn` does, seen from a fixed point of view: a slice or wide turn moves the centres.
    pub fn of_turn(turn: Turn) -> Cube {
        let mut frame = Frame::START;
        Cube::SOLVED.after(frame.apply(turn)) * Cube::rotated(frame.rotation())
    }
}

/// The number of the diagonal through `corner`, which is that of its end on U.
fn diagonal(corner: Piece) -> u8 {
    corner.number.min(corner.carried_by(|face| face.opposite()).0.number)
}
