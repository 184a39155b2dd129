//! What an algorithm finder needs beside a search: the [`cases`] of a set, and the [`cost`] of
//! turning a solution.
//!
//! This crate knows nothing of tables, searches, files or terminals.
//! It is internal to Tripole and may change in any release; use the `tripole` crate.

pub mod cases;
pub mod cost;
