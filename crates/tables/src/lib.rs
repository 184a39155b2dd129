//! What each lookup table holds, how it is built, and the one store that keeps them all.
//!
//! This crate knows nothing of searches or terminals.
//! It is internal to Tripole and may change in any release; use the `tripole` crate.

mod audit;
pub mod catalog;
pub mod compass;
pub mod goal;
pub mod lens;
mod line;
pub mod memory;
pub mod near;
pub mod poles;
mod recipe;
pub mod sieve;
mod size;
mod spread;
pub mod store;
mod survey;

pub use audit::audit;
pub use recipe::{Error, Monitor, Recipe, Silent, Table};
pub use size::Size;
pub use store::Store;
