//! The general pruning table, which answers "might this key be within `r` moves of the goal?"
//!
//! It is a Bloom filter with a layer for each `r`, and all layers share one array of words. A key's
//! hash picks one word, and in it a few bits for each layer. "No" is always right, so the table is
//! an admissible heuristic; a wrong "maybe" only costs time. Since keys are hashed and not ranked,
//! a table can have any size and any coordinate.

mod build;
mod filter;
mod layers;
mod probes;

use std::sync::Arc;

pub(crate) use build::fill_time;
pub use filter::{FilterReader, FilterWriter, LayeredFilter};
pub use layers::LayerBits;
pub use probes::Probes;
use tripole_core::{Cube, Depth};

pub use crate::build::recipe::{LayerRule, PruningRecipe};
use crate::{
    Table,
    coordinate::{Coordinate, Key},
};

/// A pruning table and the coordinate that makes its keys.
pub struct PruningTable<L> {
    coord: Arc<L>,
    filter: LayeredFilter,
}

impl<L: Coordinate> PruningTable<L> {
    /// Reads `table`, which a [`PruningRecipe`] built with the same coordinate.
    pub fn new(coord: Arc<L>, table: Table) -> PruningTable<L> {
        PruningTable { coord, filter: LayeredFilter::new(table) }
    }

    /// The coordinate that makes its keys.
    #[inline(always)]
    pub fn coord(&self) -> &L {
        &self.coord
    }

    /// Its highest layer. Above that, every answer is "maybe".
    #[inline(always)]
    pub fn top(&self) -> Depth {
        self.filter.top()
    }

    /// Whether `key` might be within `depth` moves. The plain twin of [`Probes`].
    #[inline]
    pub fn admits_key(&self, key: Key, depth: Depth) -> bool {
        self.filter.reader().admits(key.hash64(), depth)
    }

    /// Whether `depth` moves might take `cube` to a key of the goal.
    pub fn admits(&self, cube: &Cube, depth: Depth) -> bool {
        self.admits_key(self.coord.key_of(cube), depth)
    }
}
