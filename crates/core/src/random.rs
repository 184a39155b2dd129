//! Seeded random cubes that are the same in every release.

use rand::{Rng, SeedableRng, rngs::ChaCha8Rng};

use crate::{Cube, Metric, Move, piece::PieceKind};

/// A stream of random cubes and move sequences.
///
/// The generator is ChaCha8, keyed with the seed as eight little-endian bytes and 24 zeros. Only
/// its raw output is used, because `rand` does not promise that its ranges and shuffles stay put.
pub struct Scrambler(ChaCha8Rng);

impl Scrambler {
    /// The stream for `seed`.
    pub fn new(seed: u64) -> Scrambler {
        Scrambler::numbered(seed, 0)
    }

    /// Another stream of `seed`, unless `number` is 0. That is the key's ninth byte.
    pub fn numbered(seed: u64, number: u8) -> Scrambler {
        let mut key = [0; 32];
        key[8] = number;
        key[..8].copy_from_slice(&seed.to_le_bytes());
        Scrambler(ChaCha8Rng::from_seed(key))
    }

    /// A number below `bound`, each as likely as another.
    pub fn below(&mut self, bound: usize) -> usize {
        let bound = bound as u64;
        let unbiased = u64::MAX - u64::MAX % bound;
        loop {
            let draw = self.0.next_u64();
            if draw < unbiased {
                return (draw % bound) as usize;
            }
        }
    }

    /// The place of one of `weights`, each as likely as its share of their sum, unless that is
    /// zero.
    pub fn weighted(&mut self, weights: impl Iterator<Item = f64> + Clone) -> Option<usize> {
        let share = (self.0.next_u64() >> 11) as f64 / (1_u64 << 53) as f64;
        let (target, mut sum) = (share * weights.clone().sum::<f64>(), 0.0);
        weights.into_iter().position(|weight| {
            sum += weight;
            sum > target
        })
    }

    /// Puts `items` in an order that is as likely as any other.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }

    /// A cube that is as likely as any other.
    pub fn cube(&mut self) -> Cube {
        let mut cube = Cube::SOLVED;
        for kind in PieceKind::ALL {
            let mut pieces: Vec<_> = kind.pieces().collect();
            self.shuffle(&mut pieces);
            for (place, &piece) in kind.pieces().zip(&pieces) {
                cube.put(place, piece, self.below(kind.sides().into()) as u8);
            }
            let last = kind.pieces().last().expect("there are pieces of each kind");
            let (piece, orientation) = cube.at(last);
            cube.put(last, piece, orientation + kind.sides() - cube.net_orientation(kind));
        }
        if cube.is_odd(PieceKind::Corner) != cube.is_odd(PieceKind::Edge) {
            let edges: Vec<_> =
                PieceKind::Edge.pieces().take(2).map(|at| (at, cube.at(at))).collect();
            for (&(place, _), &(_, (piece, flip))) in edges.iter().zip(edges.iter().rev()) {
                cube.put(place, piece, flip);
            }
        }
        cube
    }

    /// Random moves of `metric` that add up to `length`, none of which merges with the one before.
    pub fn moves(&mut self, metric: Metric, length: usize) -> Vec<Move> {
        let mut moves: Vec<Move> = Vec::new();
        let mut left = length;
        while left > 0 {
            let fits = |&next: &Move| {
                usize::from(metric.cost(next)) <= left
                    && moves.last().is_none_or(|&last| metric.may_follow(last, next))
            };
            let choices: Vec<Move> = metric.branches().filter(fits).collect();
            let choice = choices[self.below(choices.len())];
            left -= usize::from(metric.cost(choice));
            moves.push(choice);
        }
        moves
    }
}
