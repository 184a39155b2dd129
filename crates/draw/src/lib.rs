//! The cube as a picture: its unfolded net in letters, in terminal colours and as SVG, and a
//! [`case`] of an algorithm set. [`puzzle`] draws the same for the other built-in puzzles.
//!
//! This crate draws any 54 stickers, legal or not, and reads and writes nothing itself.
//! It is internal to Tripole and may change in any release; use the `tripole` crate.

pub mod case;
mod colour;
mod motion;
pub mod net;
pub mod picture;
pub mod polygon;
pub mod puzzle;
mod scheme;
pub mod terminal;

pub use colour::Colour;
pub use motion::{AnimatedMove, Motion};
pub use scheme::Scheme;
