//! The marbles puzzle: boards, their shortest solutions, and a census of all boards of one size.
//!
//! `docs/inside/marbles.md` proves that the solver's solutions are shortest; the names here follow it.
//! This crate knows nothing of files or terminals.
//! It is internal to Tripole and may change in any release; use the `tripole` crate.

mod board;
mod census;
mod parse;
mod plan;
mod solution;

pub use board::{Board, Move};
pub use census::{Census, Level, TooLarge};
pub use parse::BadBoard;
pub use solution::{FailedReplay, Moves, Solution};
