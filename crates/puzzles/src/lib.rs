//! Any permutation puzzle: from its KPuzzle definition to its tables, its solutions and its census.
//!
//! A [`Puzzle`] is a user's definition, or a built-in one that also has stickers. [`Rules`] say which
//! of its moves may be made, and [`Ways`] are all the ways to meet some [`Goal`]s under them. They turn
//! a [`Position`] into [`Root`]s, each of which is searched in a [`Problem`]: with an [`ExactTable`]
//! where every pattern fits at two bits, and otherwise by IDA* with a [`PruningTable`].
//!
//! This crate knows nothing of files or terminals, and does not choose which table to build.
//! It is internal to Tripole and may change in any release; use the `tripole` crate.

mod aliases;
mod built_in;
pub mod cases;
mod census;
mod chain;
mod cube;
mod definition;
mod distances;
mod exact;
mod goal;
mod ida;
mod index;
mod layout;
mod levels;
mod matching;
mod moves;
mod nearest;
mod notation;
mod official;
mod packed;
mod pattern;
mod position;
mod problem;
mod pruning;
mod puzzle;
mod random_states;
mod reach;
mod rotation;
mod rules;
mod space;
mod stickers;
mod transformation;
mod tree;
mod ways;

pub use census::{Census, Ending, TooLarge};
pub use definition::MAX_BYTES;
pub use exact::{Descent, ExactRecipe, ExactTable};
pub use goal::{Goal, Target};
pub use moves::Moves;
pub use nearest::{Extent, Nearest};
pub use notation::Turn;
pub use pattern::Pattern;
pub use position::{Paint, Position};
pub use problem::{Path, Problem, Start, Visit};
pub use pruning::{PruningRecipe, PruningTable};
pub use puzzle::Puzzle;
pub use random_states::RandomStates;
pub use rules::Rules;
pub use space::Space;
pub use ways::{GoalSides, Met, Root, Ways};
