//! What cubers know and a search does not: the [`cases`] of a set, the [`cost`] of turning a solution,
//! and for methods, the algorithms of the [`last_layer`], the triggers that solve [`pairs`] and the
//! [`subsets`] of a domino reduction.
//!
//! This crate knows nothing of tables, searches, files or terminals.
//! It is internal to Tripole and may change in any release; use the `tripole` crate.

mod algorithm;
pub mod cases;
pub mod cost;
pub mod last_layer;
pub mod pairs;
pub mod subsets;

pub use algorithm::Algorithm;
