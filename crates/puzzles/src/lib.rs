//! Any permutation puzzle: from its KPuzzle definition to its tables, its solutions and its census.
//!
//! A [`Puzzle`] and some of its [`Moves`] make a [`Space`] around the targets. A [`Census`] counts a
//! space. A [`Problem`] searches one, with an [`ExactTable`] where every position fits at two bits,
//! and otherwise by IDA* with a [`PruningTable`]. The 2x2x2, the Pyraminx and the Skewb are three
//! such definitions, in [`wca`].
//!
//! This crate knows nothing of files or terminals, and does not choose which table to build.
//! It is internal to Tripole and may change in any release; use the `tripole` crate.

mod aliases;
mod census;
mod chain;
mod cube;
mod definition;
mod distances;
mod exact;
mod ida;
mod index;
mod layout;
mod levels;
mod moves;
mod notation;
mod official;
mod pattern;
mod problem;
mod pruning;
mod puzzle;
mod reach;
mod space;
mod target;
mod transformation;
mod tree;
pub mod wca;

pub use census::{Census, Ending, TooLarge};
pub use definition::MOST_BYTES;
pub use exact::{Descent, ExactRecipe, ExactTable};
pub use moves::Moves;
pub use pattern::Pattern;
pub use problem::{Path, Problem, Start, Visit};
pub use pruning::{PruningRecipe, PruningTable};
pub use puzzle::Puzzle;
pub use space::Space;
pub use target::Target;
