//! A whole small puzzle in one vector, so that a scramble or a replay takes a few cycles a move.

use tripole_core::simd::{Bytes, Simd};

use crate::{Pattern, Puzzle, layout::Layout, pattern::Piece, puzzle::Turn};

/// Every move of the three puzzles changes nothing when it is made this many times.
const PERIOD: i32 = 12;

/// A position of one of the three puzzles.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position(Bytes);

pub(super) struct Packing {
    /// Its steps are each move's powers below [`PERIOD`].
    layout: Layout,
    /// By place, its byte and the piece that each value there stands for.
    places: Vec<(usize, [Piece; 32])>,
    pub solved: Position,
    simd: Simd,
}

impl Packing {
    pub fn new(puzzle: &Puzzle) -> Packing {
        let powers = puzzle.moves.iter().flat_map(|it| (0..PERIOD).map(|n| it.effect.power(n)));
        let layout = Layout::new(&powers.collect::<Vec<_>>(), std::slice::from_ref(&puzzle.solved));
        let mut places = vec![(0, [Piece::BLANK; 32]); puzzle.solved.0.len()];
        for part in &layout.parts {
            for (byte, &place) in (part.offset..).zip(&part.places) {
                places[place] = (byte, std::array::from_fn(|value| part.piece(value as u8)));
            }
        }
        // A bad TRIPOLE_SIMD is reported where a solver is built; every kernel gives the same.
        let simd = Simd::from_env().unwrap_or_else(|_| Simd::best());
        let solved = Position(layout.state(&puzzle.solved).expect("it is the layout's target")[0]);
        Packing { layout, places, solved, simd }
    }

    /// The position of `pattern`, unless a piece is where no move can bring it.
    pub fn pack(&self, pattern: &Pattern) -> Option<Position> {
        Some(Position(self.layout.state(pattern)?[0]))
    }

    /// The piece at `place`.
    #[inline]
    pub fn piece(&self, position: &Position, place: usize) -> Piece {
        let (byte, pieces) = &self.places[place];
        pieces[usize::from(position.0.0[byte % 32] % 32)]
    }

    pub fn unpack(&self, position: &Position) -> Pattern {
        Pattern((0..self.places.len()).map(|place| self.piece(position, place)).collect())
    }

    #[inline]
    pub fn after(&self, position: &Position, turns: impl Iterator<Item = Turn>) -> Position {
        let step =
            |turn: Turn| turn.number * PERIOD as usize + turn.amount.rem_euclid(PERIOD) as usize;
        Position(self.layout.after(self.simd, position.0, turns.map(step)))
    }
}
