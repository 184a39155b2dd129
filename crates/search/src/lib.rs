//! The engines, and the machinery that they share.
//!
//! No hot search here is a recursion. Nodes wait in a [`frontier`], are expanded a chunk at a time
//! so that hundreds of table reads overlap, and the first layers are [`split`] across threads.
//!
//! This crate knows nothing of files or terminals.
//! It is internal to Tripole and may change in any release; use the `tripole` crate.

pub mod cheapest;
pub mod estimate;
pub mod frontier;
pub mod goal;
pub mod ida;
mod meter;
pub mod near;
pub mod node;
pub mod optimal;
pub mod read_limit;
mod scratch;
pub mod split;
pub mod two_phase;

pub use meter::{Effort, Meter, Stop};
