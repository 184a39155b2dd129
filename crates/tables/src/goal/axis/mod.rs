//! The axis table, which answers "how near the goal might some turn of this axis bring the cube?"
//!
//! It is a layered Bloom filter, as a [pruning table](crate::pruning) is, of keys that a cube
//! shares with all its turns about one axis. So two reads judge every child of a node, where a
//! pruning table takes thirteen, for twice the entries.

mod build;
mod runs;

use std::sync::Arc;

pub(super) use build::{ENTRIES_OF_A_KEY, build};
pub use runs::{AxisRun, AxisRuns};
use tripole_core::{
    Cube, Depth,
    simd::{Kernel, Routine, Simd},
};

use crate::{
    Table,
    coordinate::{AxisCoordinate, PartialAxisKey, scale},
    memory::Words,
    pruning::{LayerBits, Patterns},
};

/// A goal's table of keys under each axis.
pub struct AxisTable {
    shared: Arc<(AxisCoordinate, AxisRuns)>,
    words: Words,
    patterns: Box<Patterns>,
    top: Depth,
}

/// The parts of an [`AxisTable`] that a hot loop reads.
#[derive(Clone, Copy)]
pub struct AxisReader<'a> {
    /// The coordinate that makes its keys.
    pub coord: &'a AxisCoordinate,
    /// The runs of turns about each axis. They leave the key under that axis unchanged.
    pub runs: &'a AxisRuns,
    /// Its highest layer.
    pub top: Depth,
    words: &'a [u64],
    patterns: &'a Patterns,
}

impl AxisTable {
    pub(super) fn new(shared: Arc<(AxisCoordinate, AxisRuns)>, table: Table) -> AxisTable {
        let layers = LayerBits::from_parameters(table.parameters);
        AxisTable { shared, words: table.words, patterns: layers.patterns(), top: layers.top() }
    }

    /// What reads it.
    #[inline(always)]
    pub fn reader(&self) -> AxisReader<'_> {
        let (AxisTable { words, patterns, top, .. }, (coord, runs)) = (self, &*self.shared);
        AxisReader { coord, runs, top: *top, words, patterns }
    }

    /// For each axis, a distance that neither `cube` nor any turn of it about that axis is under.
    pub fn bounds(&self, cube: &Cube, simd: Simd) -> [Depth; 3] {
        simd.run(ReadBounds(self.reader(), cube))
    }
}

impl AxisReader<'_> {
    /// The hash that finds a key in the table.
    #[inline(always)]
    pub fn hash<K: Kernel>(&self, k: K, partial: &PartialAxisKey) -> u64 {
        self.coord.finish_key(k, partial).hash64()
    }

    /// Starts to read the word of `hash`.
    #[inline(always)]
    pub fn prefetch<K: Kernel>(&self, k: K, hash: u64) {
        k.prefetch(self.words, scale(hash, self.words.len()));
    }

    /// Whether some cube with this key might be within `layer` moves. Above the top, any might.
    #[inline(always)]
    pub fn admits(&self, hash: u64, layer: Depth) -> bool {
        let mask = self.patterns.mask(layer, hash);
        self.words[scale(hash, self.words.len())] & mask == mask
    }

    /// The least distance that some cube with this key might have, given that `layer` admits it.
    #[inline(always)]
    pub fn least(&self, hash: u64, mut layer: Depth) -> Depth {
        while layer > 0 && self.admits(hash, layer - 1) {
            layer -= 1;
        }
        layer
    }
}

struct ReadBounds<'a>(AxisReader<'a>, &'a Cube);

impl Routine for ReadBounds<'_> {
    type Output = [Depth; 3];

    #[inline(always)]
    fn run<K: Kernel>(self, k: K) -> [Depth; 3] {
        let (ReadBounds(table, cube), mut hashes) = (self, [0; 3]);
        for (axis, hash) in hashes.iter_mut().enumerate() {
            *hash = table.hash(k, &table.coord.partial_key(k, cube, axis));
            table.prefetch(k, *hash);
        }
        hashes.map(|hash| table.least(hash, table.top + 1))
    }
}
