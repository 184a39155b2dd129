//! A shortest solution, kept as its plan and written out on demand.

use std::fmt;

use crate::{Board, Move, plan::Plan};

/// A shortest solution that has been replayed. It takes space for the marbles, not for the moves.
///
/// It is displayed as its letters.
#[derive(Clone, Debug)]
pub struct Solution(Plan);

/// A solution did not solve its board in the number of moves that was proved necessary.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("internal error: a marbles solution failed its replay; please report this")]
pub struct FailedReplay;

impl Board {
    /// A shortest solution. It fails only through a bug or a hardware fault.
    pub fn solve(&self) -> Result<Solution, FailedReplay> {
        Solution(Plan::shortest(self)).replayed(self.clone())
    }
}

impl Solution {
    /// How many moves it has, which is also the proved lower bound.
    pub fn length(&self) -> u64 {
        self.0.length
    }

    /// Its moves.
    pub fn moves(&self) -> Moves {
        Moves { travel: self.0.travel.clone(), head: 0, rotations: self.0.rotations }
    }

    /// Hands its letters to `write` a few thousand at a time, so that they are never all held.
    pub fn in_pieces<E>(&self, mut write: impl FnMut(&str) -> Result<(), E>) -> Result<(), E> {
        let (mut moves, mut piece) = (self.moves(), String::new());
        while moves.spell(&mut piece) {
            write(&piece)?;
        }
        Ok(())
    }

    fn replayed(self, mut board: Board) -> Result<Solution, FailedReplay> {
        let played = self.moves().inspect(|&step| board.play(step)).fold(0, |count, _| count + 1);
        if board.is_solved() && played == self.length() { Ok(self) } else { Err(FailedReplay) }
    }
}

impl fmt::Display for Solution {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.in_pieces(|letters| out.write_str(letters))
    }
}

/// The walk: the head switches any two marbles that have to cross, and otherwise moves on.
#[derive(Clone, Debug)]
pub struct Moves {
    /// How far the marble at each place of the ring has yet to go.
    travel: Vec<i64>,
    head: usize,
    rotations: u64,
}

impl Moves {
    /// Replaces `piece` with the next letters, and tells whether there were any.
    fn spell(&mut self, piece: &mut String) -> bool {
        const PIECE: usize = 4096;
        piece.clear();
        piece.extend(self.take(PIECE).map(Move::letter));
        !piece.is_empty()
    }
}

impl Iterator for Moves {
    type Item = Move;

    #[inline]
    fn next(&mut self) -> Option<Move> {
        let next = if self.head + 1 == self.travel.len() { 0 } else { self.head + 1 };
        let (held, met) = (*self.travel.get(self.head)?, self.travel[next]);
        if held > met + 1 {
            (self.travel[self.head], self.travel[next]) = (met + 1, held - 1);
            return Some(Move::Switch);
        }
        self.rotations = self.rotations.checked_sub(1)?;
        self.head = next;
        Some(Move::Rotate)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_replay_refuses_a_wrong_board_or_length() {
        let board: Board = "1 3 0 2".parse().unwrap();
        let plan = Plan::shortest(&board);
        assert!(Solution(plan.clone()).replayed(Board::solved(4)).is_err());
        assert!(Solution(Plan { length: 2, ..plan }).replayed(board).is_err());
    }
}
