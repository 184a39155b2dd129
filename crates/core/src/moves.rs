//! The 45 moves: three poles with 15 each.

use std::{fmt, sync::LazyLock};

use crate::{
    Axis, Cube, Face,
    notation::{Frame, Turn},
    piece::Piece,
};

/// A turn of one or both faces of an axis.
///
/// ```text
/// 0..18   face turns    3 * face + (quarter turns - 1)
/// 18..45  pairs         18 + 9 * axis + 3 * (quarter turns of U, R or F - 1) + (of the other - 1)
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Move(u8);

static CUBES: LazyLock<[Cube; Move::COUNT]> = LazyLock::new(|| {
    let quarter_turns = Face::ALL.map(quarter_turn);
    std::array::from_fn(|index| {
        let turns = Move(index as u8).face_turns();
        let quarters = turns.flat_map(|(face, n)| (0..n).map(move |_| face));
        quarters.fold(Cube::SOLVED, |cube, face| cube * quarter_turns[face as usize])
    })
});

fn quarter_turn(face: Face) -> Cube {
    let mut cube = Cube::SOLVED;
    for piece in Piece::all().filter(|piece| piece.faces().contains(&face)) {
        let (place, slot) = piece.carried_by(|other| other.turned_about(face));
        cube.put(place, piece, slot);
    }
    cube
}

impl Move {
    /// How many moves there are.
    pub const COUNT: usize = 45;

    /// The 18 face turns, then the 27 pairs.
    pub fn all() -> impl Iterator<Item = Move> + Clone {
        (0..Move::COUNT as u8).map(Move)
    }

    /// The move at this place in [`Move::all`].
    #[inline(always)]
    pub const fn from_index(index: usize) -> Move {
        assert!(index < Move::COUNT);
        Move(index as u8)
    }

    /// `face` turned clockwise by 1, 2 or 3 quarters.
    pub const fn turn(face: Face, quarters: u8) -> Move {
        assert!(quarters >= 1 && quarters <= 3);
        Move(3 * face as u8 + quarters - 1)
    }

    /// The move that turns the axis's faces clockwise by these quarters, unless it does nothing.
    pub const fn on_axis(axis: Axis, quarters: [u8; 2]) -> Option<Move> {
        match (quarters[0] % 4, quarters[1] % 4) {
            (0, 0) => None,
            (first, 0) => Some(Move::turn(axis.faces()[0], first)),
            (0, second) => Some(Move::turn(axis.faces()[1], second)),
            (first, second) => Some(Move(18 + 9 * axis as u8 + 3 * (first - 1) + second - 1)),
        }
    }

    /// This move's place in [`Move::all`].
    #[inline(always)]
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// The axis that it turns about.
    #[inline]
    pub const fn axis(self) -> Axis {
        Axis::ALL[if self.0 < 18 { self.0 / 3 % 3 } else { (self.0 - 18) / 9 } as usize]
    }

    /// How far it turns each of [`Axis::faces`], in clockwise quarters from 0 to 3.
    #[inline]
    pub const fn quarters(self) -> [u8; 2] {
        match self.0 {
            0..9 => [self.0 % 3 + 1, 0],
            9..18 => [0, self.0 % 3 + 1],
            _ => [self.0 / 3 % 3 + 1, self.0 % 3 + 1],
        }
    }

    /// The one or two faces that it turns, each with its clockwise quarters.
    pub fn face_turns(self) -> impl Iterator<Item = (Face, u8)> {
        self.axis().faces().into_iter().zip(self.quarters()).filter(|&(_, quarters)| quarters > 0)
    }

    /// The move that undoes this one.
    #[inline]
    pub fn inverse(self) -> Move {
        Move::on_axis(self.axis(), self.quarters().map(|quarters| 4 - quarters))
            .expect("a move's inverse turns the same faces")
    }

    /// This move and `next`, which shares its axis, as one move; `None` if they cancel.
    pub fn merged(self, next: Move) -> Option<Move> {
        debug_assert_eq!(self.axis(), next.axis());
        let ([a, b], [c, d]) = (self.quarters(), next.quarters());
        Move::on_axis(self.axis(), [a + c, b + d])
    }

    /// What some turns about one axis do about the centres, unless it is nothing. They are made
    /// from `frame`, which follows them.
    pub fn of_run(run: &[Turn], frame: &mut Frame) -> Option<Move> {
        let moves = run.iter().filter_map(|&turn| frame.apply(turn));
        moves.fold(None, |sum, next| sum.map_or(Some(next), |sum: Move| sum.merged(next)))
    }

    /// A solved cube after this move.
    #[inline]
    pub fn cube(self) -> &'static Cube {
        &CUBES[self.index()]
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const NAMES: [&str; 18] = [
            "U", "U2", "U'", "R", "R2", "R'", "F", "F2", "F'", "D", "D2", "D'", "L", "L2", "L'",
            "B", "B2", "B'",
        ];
        for (i, (face, quarters)) in self.face_turns().enumerate() {
            if i > 0 {
                f.write_str(" ")?;
            }
            f.write_str(NAMES[Move::turn(face, quarters).index()])?;
        }
        Ok(())
    }
}

impl fmt::Debug for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
