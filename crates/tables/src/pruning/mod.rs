//! The general pruning table, which answers "might this key be within `r` moves of the goal?"
//!
//! It is a Bloom filter with a layer for each `r`, and all layers share one array of words. A key's
//! hash picks one word, and in it a few bits for each layer. "No" is always right, so the table is
//! an admissible heuristic; a wrong "maybe" only costs time. Since keys are hashed and not ranked,
//! a table can have any size and any coordinate.

mod build;
mod layers;
mod probes;

use std::sync::Arc;

pub(crate) use build::{Keys, fill_time};
pub use layers::{LayerBits, Patterns};
pub use probes::Probes;
use tripole_core::{Cube, Depth};

pub use crate::build::recipe::{LayerRule, PruningRecipe};
use crate::{
    Table,
    coordinate::{Coordinate, Key, scale},
    memory::Words,
};

/// A pruning table and the coordinate that makes its keys.
pub struct PruningTable<L> {
    coord: Arc<L>,
    words: Words,
    patterns: Box<Patterns>,
    top: Depth,
}

impl<L: Coordinate> PruningTable<L> {
    /// Reads `table`, which a [`PruningRecipe`] built with the same coordinate.
    pub fn new(coord: Arc<L>, table: Table) -> PruningTable<L> {
        let layers = LayerBits::from_parameters(table.parameters);
        PruningTable { coord, words: table.words, patterns: layers.patterns(), top: layers.top() }
    }

    /// The coordinate that makes its keys.
    #[inline(always)]
    pub fn coord(&self) -> &L {
        &self.coord
    }

    /// Its highest layer. Above that, every answer is "maybe".
    #[inline(always)]
    pub fn top(&self) -> Depth {
        self.top
    }

    /// Whether `key` might be within `depth` moves. The plain twin of [`Probes`].
    #[inline]
    pub fn admits_key(&self, key: Key, depth: Depth) -> bool {
        let hash = key.hash64();
        let mask = self.patterns.mask(depth, hash);
        self.words[scale(hash, self.words.len())] & mask == mask
    }

    /// Whether `depth` moves might take `cube` to a key of the goal.
    pub fn admits(&self, cube: &Cube, depth: Depth) -> bool {
        self.admits_key(self.coord.key_of(cube), depth)
    }
}
