//! Sequences of moves.

use std::fmt;

use crate::{Cube, Metric, Move};

/// A sequence of moves, kept in its shortest spelling: neighbours never share an axis.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Alg(Vec<Move>);

impl Alg {
    /// Appends `turn`, merging it with the last move if they share an axis.
    pub fn push(&mut self, turn: Move) {
        match self.0.pop_if(|last| last.axis() == turn.axis()) {
            Some(last) => self.0.extend(last.merged(turn)),
            None => self.0.push(turn),
        }
    }

    /// The moves, in order.
    pub fn moves(&self) -> impl DoubleEndedIterator<Item = Move> + ExactSizeIterator + Clone {
        self.0.iter().copied()
    }

    /// Its length in `metric`.
    pub fn length(&self, metric: Metric) -> u32 {
        self.moves().map(|turn| u32::from(metric.cost(turn))).sum()
    }

    /// The sequence that undoes this one.
    pub fn inverse(&self) -> Alg {
        self.moves().rev().map(Move::inverse).collect()
    }

    /// A solved cube after these moves.
    pub fn cube(&self) -> Cube {
        Cube::SOLVED.after(self.moves())
    }
}

impl Extend<Move> for Alg {
    fn extend<I: IntoIterator<Item = Move>>(&mut self, moves: I) {
        moves.into_iter().for_each(|turn| self.push(turn));
    }
}

impl FromIterator<Move> for Alg {
    fn from_iter<I: IntoIterator<Item = Move>>(moves: I) -> Alg {
        let mut alg = Alg(Vec::with_capacity(24));
        alg.extend(moves);
        alg
    }
}

impl fmt::Display for Alg {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (i, turn) in self.moves().enumerate() {
            if i > 0 {
                f.write_str(" ")?;
            }
            turn.fmt(f)?;
        }
        Ok(())
    }
}
