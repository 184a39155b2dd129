//! Which puzzle an entry is of: those that can be asked for, what labels say, and what moves show.

mod kind;
mod label;
mod shape;
mod wanted;

pub use kind::{Event, Puzzle, PuzzleKind};
pub use label::Label;
pub use shape::{Shape, is_megaminx_row, own_notation};
pub use wanted::Puzzles;
