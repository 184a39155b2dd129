//! Internal to Tripole.

mod size;

pub use size::Size;
