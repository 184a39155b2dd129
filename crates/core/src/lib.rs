//! The cube as a value: pieces, moves, metrics, symmetry, stickers and the vector kernels.
//!
//! This crate knows nothing of tables, searches, files or terminals.
//! It is internal to Tripole and may change in any release; use the `tripole` crate.

mod alg;
mod cube;
mod face;
mod fit;
mod metric;
mod moves;
pub mod notation;
mod perm;
pub mod piece;
mod position;
mod random;
pub mod simd;
mod steps;
mod stickers;
mod symmetry;

pub use alg::Alg;
pub use cube::Cube;
pub use face::{Axis, Face};
pub use metric::{Depth, Metric};
pub use moves::Move;
pub use perm::Perm;
pub use position::Position;
pub use random::Scrambler;
pub use steps::{Path, Step, StepMask, Steps};
pub use stickers::{Impossible, Stickers};
pub use symmetry::Symmetry;
