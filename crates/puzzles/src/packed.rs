//! A whole small puzzle in one vector, so that a scramble or a replay takes a few cycles a move.

use tripole_core::simd::{Bytes, Simd};

use crate::{Pattern, Puzzle, Turn, layout::StateLayout, pattern::Piece};

/// Every move of a puzzle that is packed changes nothing when it is made this many times.
const PERIOD: i32 = 12;

pub(crate) struct Packing {
    /// Its branches are each move's powers below [`PERIOD`].
    layout: StateLayout,
    /// By place, its byte and the piece that each value there stands for.
    places: Vec<(usize, [Piece; 32])>,
    simd: Simd,
}

impl Packing {
    /// The packing of `puzzle`, if it is small enough.
    pub fn new(puzzle: &Puzzle) -> Option<Packing> {
        let is_small = puzzle.orbits.iter().all(|it| it.places.len() * usize::from(it.sides) <= 32)
            && puzzle.home.0.len() <= 16
            && puzzle.moves.iter().all(|it| it.effect.power(PERIOD) == it.effect.identity());
        is_small.then_some(())?;
        let powers = puzzle.moves.iter().flat_map(|it| (0..PERIOD).map(|n| it.effect.power(n)));
        let layout =
            StateLayout::new(&powers.collect::<Vec<_>>(), std::slice::from_ref(&puzzle.home));
        let mut places = Vec::from_iter(puzzle.home.0.iter().map(|&piece| (0, [piece; 32])));
        for part in &layout.parts {
            for (byte, &place) in (part.offset..).zip(&part.places) {
                places[place] = (byte, std::array::from_fn(|value| part.piece(value as u8)));
            }
        }
        // A bad TRIPOLE_SIMD is reported where a solver is built; every kernel gives the same.
        Some(Packing { layout, places, simd: Simd::from_env().unwrap_or_else(|_| Simd::best()) })
    }

    /// `pieces`, which are labelled with their homes, after `turns`.
    #[inline]
    pub fn after(&self, pieces: &Pattern, turns: &[Turn]) -> Pattern {
        let mut state = [Bytes::default()];
        self.layout.write(|place| pieces.0[place], &mut state).expect("each piece is in its orbit");
        let branch =
            |turn: &Turn| turn.number * PERIOD as usize + turn.amount.rem_euclid(PERIOD) as usize;
        let Bytes(bytes) = self.layout.after(self.simd, state[0], turns.iter().map(branch));
        let piece =
            |(byte, pieces): &(usize, [Piece; 32])| pieces[usize::from(bytes[byte % 32] % 32)];
        Pattern(self.places.iter().map(piece).collect())
    }
}
