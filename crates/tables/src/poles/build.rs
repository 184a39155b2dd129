//! Building a pole table: each [block](crate::blocks) gets lines in proportion to its entries, and
//! one thread fills them.

use std::{
    sync::atomic::{AtomicUsize, Ordering::Relaxed},
    time::Duration,
};

use rayon::prelude::*;
use tripole_core::{
    Cube, Metric,
    simd::{Kernel, Routine, Simd},
};

use super::{BOUND_LINES, EntrySet, PoleLayout, place};
use crate::{
    Error, Monitor, Recipe, Table,
    blocks::{Block, CornerClasses, EdgeKeys, FillRuns, Layer, Walk},
    bloom_line::{CacheLine, LineHash},
    coordinate::{PoleCoordinate, PoleEntry, Twin},
    memory::{Pages, Words},
};

/// How to build a pole table.
pub struct PoleRecipe {
    /// Its name in the store.
    pub name: String,
    /// Its size: at least 128 kB.
    pub bytes: u64,
    /// What its paths count.
    pub metric: Metric,
    /// Its layers.
    pub layout: PoleLayout,
}

impl Recipe for PoleRecipe {
    fn name(&self) -> String {
        self.name.clone()
    }

    fn bytes(&self) -> u64 {
        self.bytes
    }

    fn build_time(&self) -> Duration {
        Duration::from_secs_f64(Layer::seconds(self.metric, self.layout.top, 4e-9))
    }

    fn build(&self, simd: Simd, monitor: &dyn Monitor) -> Result<Table, Error> {
        self.fill(&Layer::new(self.metric, self.layout.top, simd, monitor)?, simd, monitor)
    }
}

impl PoleRecipe {
    /// Builds it from `layer`.
    pub fn fill(&self, layer: &Layer, simd: Simd, monitor: &dyn Monitor) -> Result<Table, Error> {
        let (blocks, layout) = (PoleCoordinate::get(simd).blocks(), self.layout);
        let mut pages = Pages::new(self.bytes as usize / 8)?;
        let (bounds, mut lines) = pages.as_mut_slice().as_chunks_mut().0.split_at_mut(BOUND_LINES);

        let weigh = |runs: &mut FillRuns, corners| simd.run(Weigh { layer, corners, runs });
        let loads: Vec<u64> = blocks.par_iter().map_init(FillRuns::default, weigh).collect();
        // Every block has a line, and the rest are shared out.
        let (total, shared) = (loads.iter().sum::<u64>().max(1), lines.len() - blocks.len());
        let bounds: &mut [u32] = bytemuck::cast_slice_mut(bounds);
        let (mut parts, mut load) = (Vec::new(), 0);
        bounds[0] = BOUND_LINES as u32;
        for block in 0..blocks.len() {
            load += u128::from(loads[block]);
            let end = block + 1 + (load * shared as u128 / u128::from(total)) as usize;
            bounds[block + 1] = (BOUND_LINES + end) as u32;
            parts.extend(lines.split_off_mut(..(bounds[block + 1] - bounds[block]) as usize));
        }

        let done = AtomicUsize::new(0);
        let fill = |runs: &mut FillRuns, (lines, corners)| {
            let mut writer = BlockWriter::new(layout, lines);
            for corners in &CornerClasses::refinements(corners) {
                if monitor.is_cancelled() {
                    return Err(Error::Cancelled);
                }
                simd.run(FillBlock { layer, corners, runs, writer: &mut writer });
            }
            monitor.advanced((done.fetch_add(1, Relaxed) + 1) as f64 / blocks.len() as f64);
            Ok(())
        };
        parts
            .into_par_iter()
            .zip(blocks)
            .with_max_len(8)
            .try_for_each_init(FillRuns::default, fill)?;
        Ok(Table {
            words: Words::Private(pages),
            entries: layout.entries as u64,
            parameters: [0; 64],
        })
    }
}

/// Yields a number in proportion to a block's entries.
struct Weigh<'a> {
    layer: &'a Layer,
    corners: &'a Cube,
    runs: &'a mut FillRuns,
}

impl Routine for Weigh<'_> {
    type Output = u64;

    #[inline(always)]
    fn run<K: Kernel>(self, k: K) -> u64 {
        let mut load = 0;
        for corners in &CornerClasses::refinements(self.corners) {
            self.layer.find_runs(k, corners, 1, self.runs);
            load += self.runs.count(&Walk::ENTRIES) as u64;
        }
        load
    }
}

/// Adds the entries of one coset of corners to its block.
struct FillBlock<'a, 't> {
    layer: &'a Layer,
    corners: &'a Cube,
    runs: &'a mut FillRuns,
    writer: &'a mut BlockWriter<'t>,
}

impl Routine for FillBlock<'_, '_> {
    type Output = ();

    #[inline(always)]
    fn run<K: Kernel>(self, k: K) {
        self.layer.find_runs(k, self.corners, 3, self.runs);
        self.layer.fill(k, (self.runs, &Walk::ENTRIES), self.writer);
    }
}

/// The lines of one block, and the places of some keys in them.
struct BlockWriter<'t> {
    layout: PoleLayout,
    block: &'t mut [CacheLine],
    lines: [u32; EdgeKeys::CAPACITY],
    hashes: [LineHash; EdgeKeys::CAPACITY],
    entries: [u32; EdgeKeys::CAPACITY],
}

impl<'t> BlockWriter<'t> {
    fn new(layout: PoleLayout, block: &'t mut [CacheLine]) -> BlockWriter<'t> {
        BlockWriter {
            layout,
            block,
            lines: [0; _],
            hashes: [LineHash::default(); _],
            entries: [0; _],
        }
    }

    /// Sets the entries at its first `count` places, in the layer so far `below` the top.
    #[inline(always)]
    fn write<K: Kernel>(&mut self, k: K, count: usize, (below, top_bits): (usize, i32)) {
        /// A line is asked for this many keys before it is written.
        const AHEAD: usize = 24;
        let BlockWriter { layout, block, lines, hashes, entries } = self;
        let (layout, block) = (PoleLayout { top_bits, ..*layout }, &mut **block);
        lines[..AHEAD].iter().for_each(|&line| k.prefetch(block, line as usize));
        for at in 0..count.min(EdgeKeys::CAPACITY) {
            k.prefetch(block, lines[(at + AHEAD) % EdgeKeys::CAPACITY] as usize);
            layout.set(&mut block[lines[at] as usize], hashes[at], entries[at] as EntrySet, below);
        }
    }
}

impl Block for BlockWriter<'_> {
    #[inline(always)]
    fn set<K: Kernel>(&mut self, k: K, keys: &EdgeKeys, entry: PoleEntry, below: usize) {
        let BlockWriter { block, lines, hashes, entries, .. } = self;
        let [own, other, either] = Twin::ALL.map(|twin| u32::from(twin.entries(entry)));
        for at in 0..EdgeKeys::LANES * keys.vectors() {
            (lines[at], hashes[at]) = place(keys.edges(at), 0..block.len() as u32);
            entries[at] = match keys.edges(at).twin_number() {
                0 => own,
                1 => other,
                _ => either,
            };
        }
        // Nearly all are of the top layer, so each way to set those has a loop without conditional
        // jumps.
        match (below, self.layout.top_bits) {
            (0, 1) => self.write(k, keys.count, (0, 1)),
            (0, 2) => self.write(k, keys.count, (0, 2)),
            (0, 4) => self.write(k, keys.count, (0, 4)),
            other => self.write(k, keys.count, other),
        }
    }
}
