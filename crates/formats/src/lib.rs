//! Internal to Tripole.
pub mod read;
