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
pub use build::fill::Bits;
pub use recipe::{Error, Monitor, Recipe, Silent, Table, Wait};
pub use size::Size;
pub use store::Store;

#[inline]
pub(crate) fn knob(index: usize, usual: u32) -> u32 {
    static KNOBS: std::sync::LazyLock<Vec<u32>> = std::sync::LazyLock::new(|| {
        std::env::var("TK")
            .map_or(vec![], |it| it.split(',').map(|it| it.parse().unwrap()).collect())
    });
    KNOBS.get(index).copied().unwrap_or(usual)
}
