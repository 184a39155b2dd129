//! The cube as a value: pieces, moves, metrics, symmetry, stickers and the vector kernels.
//!
//! This crate knows nothing of tables, searches, files or terminals.
//! It is internal to Tripole and may change in any release; use the `tripole` crate.

mod alg;
mod branches;
pub mod chain;
mod cold_sort;
mod colour;
mod cube;
mod face;
mod first_moves;
mod fit;
mod goal;
mod grip;
mod group;
mod metric;
mod move_set;
mod moves;
pub mod notation;
mod perm;
pub mod piece;
mod position;
mod random;
pub mod simd;
mod stickers;
mod symmetry;

pub use alg::Alg;
pub use branches::{Branch, BranchSet, Branches, Path};
pub use cold_sort::ColdSort;
pub use colour::{Colour, Sides};
pub use cube::Cube;
pub use face::{Axis, Face};
pub use first_moves::FirstMoves;
pub use goal::{Equivalence, Goal, GoalMask, Mark, NamedGoal, Slot};
pub use grip::Grip;
pub use group::Group;
pub use metric::{Depth, Metric};
pub use move_set::MoveSet;
pub use moves::Move;
pub use perm::Perm;
pub use position::Position;
pub use random::Scrambler;
pub use stickers::{Impossible, Stickers};
pub use symmetry::{Conjugator, Symmetry};
