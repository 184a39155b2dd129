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
    coordinate::{AxisCoordinate, PartialAxisKey},
    pruning::{FilterReader, LayeredFilter},
};

/// A goal's table of keys under each axis.
pub struct AxisTable {
    shared: Arc<(AxisCoordinate, AxisRuns)>,
    filter: LayeredFilter,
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
    /// Whether some cube with a key might be within some moves. Above the top, any might.
    pub filter: FilterReader<'a>,
}

impl AxisTable {
    pub(super) fn new(shared: Arc<(AxisCoordinate, AxisRuns)>, table: Table) -> AxisTable {
        AxisTable { shared, filter: LayeredFilter::new(table) }
    }

    /// What reads it.
    #[inline(always)]
    pub fn reader(&self) -> AxisReader<'_> {
        let (coord, runs) = &*self.shared;
        AxisReader { coord, runs, top: self.filter.top(), filter: self.filter.reader() }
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

    /// The least distance that some cube with this key might have, given that `layer` admits it.
    #[inline(always)]
    pub fn least(&self, hash: u64, mut layer: Depth) -> Depth {
        while layer > 0 && self.filter.admits(hash, layer - 1) {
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
            table.filter.prefetch(k, *hash);
        }
        hashes.map(|hash| table.least(hash, table.top + 1))
    }
}
