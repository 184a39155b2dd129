//! The sieve: the general pruning table, which answers "might this key be within `r` moves?"
//!
//! It is a Bloom filter with a layer for each `r`, and all layers share one array of words. A key's
//! hash picks one word, and in it a few bits for each layer. "No" is always right; a wrong "maybe"
//! only costs time. Since keys are hashed and not ranked, a sieve can have any size and any lens.

mod build;
mod layers;
mod probes;

use std::sync::Arc;

pub use build::Blueprint;
pub(crate) use build::fill_time;
pub use layers::Slack;
use layers::{Layers, Patterns};
pub use probes::Probes;
use tripole_core::{Cube, Depth};

use crate::{
    Table,
    lens::{Key, Lens, scale},
    memory::Words,
};

/// A pruning table and the lens that makes its keys.
pub struct Sieve<L> {
    lens: Arc<L>,
    words: Words,
    patterns: Box<Patterns>,
    top: Depth,
}

impl<L: Lens> Sieve<L> {
    /// Reads `table`, which a [`Blueprint`] built with the same lens.
    pub fn new(lens: Arc<L>, table: Table) -> Sieve<L> {
        let layers = Layers::from_parameters(table.parameters);
        Sieve { lens, words: table.words, patterns: layers.patterns(), top: layers.top() }
    }

    /// The lens that makes its keys.
    #[inline(always)]
    pub fn lens(&self) -> &L {
        &self.lens
    }

    /// Its highest layer. Above that, every answer is "maybe".
    #[inline(always)]
    pub fn top(&self) -> Depth {
        self.top
    }

    /// Whether `key` might be within `depth` moves. The plain twin of [`Probes`].
    #[inline]
    pub fn admits_key(&self, key: Key, depth: Depth) -> bool {
        let hash = key.mix();
        let mask = self.patterns.mask(depth, hash);
        self.words[scale(hash, self.words.len())] & mask == mask
    }

    /// Whether `cube` might look solved after `depth` moves.
    pub fn admits(&self, cube: &Cube, depth: Depth) -> bool {
        self.admits_key(self.lens.key_of(cube), depth)
    }
}
