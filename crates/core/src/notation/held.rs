//! Following the centres through wide turns, slices and rotations.

use super::{Layers, Turn};
use crate::{Cube, Face, Move, Stickers, Symmetry};

/// How a cube is held, against how it was held at the start.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Frame {
    /// By side of the cube as it is held, the centre that is there.
    centres: [Face; 6],
}

impl Frame {
    /// Every centre where it started.
    pub const START: Frame = Frame { centres: Face::ALL };

    /// The centre that is now on `side`, named after where it started.
    pub fn centre(self, side: Face) -> Face {
        self.centres[side as usize]
    }

    /// The side that `centre` is now on.
    pub fn side(self, centre: Face) -> Face {
        let side = Face::ALL.into_iter().find(|&side| self.centre(side) == centre);
        side.expect("every centre is on some side")
    }

    /// The rotation that takes each centre from where it started to where it is.
    ///
    /// Its [`Symmetry::turn`] spells a move about fixed centres for the cube as it is held.
    pub fn rotation(self) -> Symmetry {
        let fits = |rotation: &Symmetry| {
            [Face::U, Face::R].into_iter().all(|side| rotation.face(self.centre(side)) == side)
        };
        Symmetry::rotations().find(fits).expect("turns only rotate the centres")
    }

    /// Makes `turn`, and returns what it does about fixed centres: nothing, for a rotation.
    pub fn apply(&mut self, turn: Turn) -> Option<Move> {
        let (face, n) = (self.centre(turn.face()), turn.quarters());
        let (near, far) = match turn.layers() {
            Layers::Face => return Some(Move::turn(face, n)),
            Layers::Wide => (0, n),
            Layers::Slice => (4 - n, n),
            Layers::Rotation => (0, 0),
        };
        for _ in 0..n {
            self.centres = self.centres.map(|centre| centre.turned_about(face.opposite()));
        }
        let axis = face.axis();
        Move::on_axis(axis, if face == axis.faces()[0] { [near, far] } else { [far, near] })
    }
}

/// A cube in someone's hands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct HeldCube {
    /// The cube about its centres, as if it had never been rotated.
    pub fixed: Cube,
    /// Where the centres have gone.
    pub frame: Frame,
}

/// What `turns` do about fixed centres, from the way that the cube is first held.
pub fn fixed_moves(turns: impl IntoIterator<Item = Turn>) -> impl Iterator<Item = Move> {
    let mut frame = Frame::START;
    turns.into_iter().filter_map(move |turn| frame.apply(turn))
}

impl HeldCube {
    /// `cube`, just picked up.
    pub fn new(cube: Cube) -> HeldCube {
        HeldCube { fixed: cube, frame: Frame::START }
    }

    /// A solved cube after `turns`.
    pub fn after(turns: impl IntoIterator<Item = Turn>) -> HeldCube {
        let mut frame = Frame::START;
        let fixed = Cube::SOLVED.after(turns.into_iter().filter_map(|turn| frame.apply(turn)));
        HeldCube { fixed, frame }
    }

    /// Makes `turn`.
    pub fn apply(&mut self, turn: Turn) {
        self.fixed = self.fixed.after(self.frame.apply(turn));
    }

    /// The cube as it is held, each sticker named after the side that its centre is now on.
    pub fn cube(&self) -> Cube {
        if self.frame == Frame::START {
            self.fixed
        } else {
            self.frame.rotation().cube(&self.fixed)
        }
    }

    /// What an onlooker sees: each sticker in its place, with the colour that it started with.
    pub fn colours(&self) -> Stickers {
        let named_by_side = Stickers::from(&self.cube());
        Stickers(named_by_side.0.map(|side| side.map(|side| self.frame.centre(side))))
    }
}
