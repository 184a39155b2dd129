//! What each lookup table holds, how it is built, and the one store that keeps them all.
//!
//! This crate knows nothing of searches or terminals.
//! It is internal to Tripole and may change in any release; use the `tripole` crate.

mod audit;
pub mod blocks;
mod bloom_line;
mod build;
pub mod catalog;
pub mod coordinate;
pub mod goal;
pub mod memory;
pub mod move_masks;
pub mod near;
pub mod platform;
pub mod poles;
pub mod pruning;
mod recipe;
mod size;
pub mod store;

pub use audit::audit;

pub use recipe::{Error, Monitor, Recipe, Silent, Table, Wait};
pub use size::Size;
pub use store::Store;
