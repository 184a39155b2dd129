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
    /// For each place that some move touches: the place, its byte, and its value by twist and then by label.
    values: Vec<(usize, usize, [[u8; 16]; 4])>,
    simd: Simd,
}

impl Packing {
    /// The packing of `puzzle`, if it is small enough.
    pub fn new(puzzle: &Puzzle) -> Option<Packing> {
        let is_small = puzzle
            .orbits
            .iter()
            .all(|it| it.places.len() * usize::from(it.sides) <= 32 && it.sides <= 4)
            && puzzle.home.0.len() <= 16
            && puzzle.moves.iter().all(|it| it.effect.power(PERIOD) == it.effect.identity());
        is_small.then_some(())?;
        let powers = puzzle.moves.iter().flat_map(|it| (0..PERIOD).map(|n| it.effect.power(n)));
        let layout =
            StateLayout::new(&powers.collect::<Vec<_>>(), std::slice::from_ref(&puzzle.home));
        let mut places = Vec::from_iter(puzzle.home.0.iter().map(|&piece| (0, [piece; 32])));
        let mut values = Vec::new();
        for part in &layout.parts {
            for (byte, &place) in (part.offset..).zip(&part.places) {
                places[place] = (byte, std::array::from_fn(|value| part.piece(value as u8)));
                let mut value_of = [[0; 16]; 4];
                for (value, piece) in places[place].1.iter().enumerate().filter(|it| it.1.twist < 4)
                {
                    value_of[usize::from(piece.twist)][usize::from(piece.class.label)] =
                        value as u8;
                }
                values.push((place, byte, value_of));
            }
        }
        // A bad TRIPOLE_SIMD is reported where a solver is built; every kernel gives the same.
        Some(Packing {
            layout,
            places,
            values,
            simd: Simd::from_env().unwrap_or_else(|_| Simd::best()),
        })
    }

    /// `pieces`, which are labelled with their homes, after `turns`.
    #[inline]
    pub fn after(&self, pieces: &Pattern, turns: &[Turn]) -> Pattern {
        let mut state = Bytes::default();
        for (place, byte, value_of) in &self.values {
            let Piece { class, twist } = pieces.0[*place];
            state.0[byte % 32] = value_of[usize::from(twist % 4)][usize::from(class.label % 16)];
        }
        let branch =
            |turn: &Turn| turn.number * PERIOD as usize + turn.amount.rem_euclid(PERIOD) as usize;
        let Bytes(bytes) = self.layout.after(self.simd, state, turns.iter().map(branch));
        let piece =
            |(byte, pieces): &(usize, [Piece; 32])| pieces[usize::from(bytes[byte % 32] % 32)];
        Pattern(self.places.iter().map(piece).collect())
    }
}
