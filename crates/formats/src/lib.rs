//! Internal to Tripole.
pub mod read;
pub mod record;
pub mod typed;
pub mod write;
