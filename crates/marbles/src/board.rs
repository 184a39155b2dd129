//! The row of marbles and its two moves.

use std::{
    collections::VecDeque,
    fmt::{self, Write},
};

use tripole_core::Scrambler;

/// One move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    /// Swaps the first two marbles.
    Switch,
    /// Moves the first marble to the end.
    Rotate,
}

impl Move {
    /// Its letter in a solution.
    pub fn letter(self) -> char {
        match self {
            Move::Switch => 'S',
            Move::Rotate => 'R',
        }
    }
}

/// The marbles 0 to N - 1 in some order.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Board(pub(crate) VecDeque<usize>);

impl Board {
    /// `len` marbles in order.
    pub fn solved(len: usize) -> Board {
        Board((0..len).collect())
    }

    /// `len` marbles in an order that is as likely as any other.
    pub fn random(len: usize, random: &mut Scrambler) -> Board {
        let mut marbles: Vec<_> = (0..len).collect();
        random.shuffle(&mut marbles);
        Board(marbles.into())
    }

    /// The marbles from left to right.
    pub fn marbles(&self) -> impl ExactSizeIterator<Item = usize> {
        self.0.iter().copied()
    }

    /// How many marbles there are.
    pub fn size(&self) -> usize {
        self.0.len()
    }

    /// Whether the marbles are in order.
    pub fn is_solved(&self) -> bool {
        self.marbles().eq(0..self.size())
    }

    /// Makes a move. With fewer than two marbles, neither move changes anything.
    #[inline]
    pub fn play(&mut self, step: Move) {
        match step {
            _ if self.size() < 2 => {}
            Move::Switch => self.0.swap(0, 1),
            Move::Rotate => {
                let first = self.0.pop_front().expect("there are marbles");
                self.0.push_back(first);
            }
        }
    }

    /// How many moves the usual solution takes, which is the baseline for ours: switch if the
    /// first two marbles are out of order and neither is 0, else rotate.
    pub fn bubble_sort_length(mut self) -> u64 {
        let mut length = 0;
        while !self.is_solved() {
            let out_of_order = self.0[0] > self.0[1] && self.0[1] != 0;
            self.play(if out_of_order { Move::Switch } else { Move::Rotate });
            length += 1;
        }
        length
    }
}

impl fmt::Display for Board {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = String::new();
        self.marbles().try_for_each(|marble| write!(text, "{marble} "))?;
        out.pad(text.trim_end())
    }
}
