//! Setting entries of a pole table from many threads, with no atomic instruction for each.
//!
//! The table is cut into regions, each under a lock. A thread gathers a batch of entries for a
//! region, and then takes the lock once for all of them.

use std::sync::Mutex;

use tripole_core::{Depth, simd::Kernel};

use super::{EntrySet, PoleLayout};
use crate::{
    bloom_line::{Line, LineHash},
    coordinate::PoleKey,
};

/// Enough that threads seldom want the same one.
const REGIONS: usize = 256;
/// Enough that the reads of a batch's lines overlap.
const BATCH: usize = 96;

/// A table that is being built.
pub(super) struct Regions<'a> {
    layout: PoleLayout,
    lines: u32,
    /// A region has 2 to this power lines.
    shift: u32,
    regions: Vec<Mutex<&'a mut [Line]>>,
}

impl<'a> Regions<'a> {
    pub fn new(words: &'a mut [u64], layout: PoleLayout) -> Regions<'a> {
        let lines: &mut [Line] = words.as_chunks_mut().0;
        let shift = lines.len().div_ceil(REGIONS).next_power_of_two().ilog2();
        let count = lines.len() as u32;
        let regions = lines.chunks_mut(1 << shift).map(Mutex::new).collect();
        Regions { layout, lines: count, shift, regions }
    }
}

/// Some entries of one key, on their way to its line.
#[derive(Clone, Copy, Default)]
struct Pending {
    /// Counted from the start of its region.
    line: u32,
    hash: LineHash,
    entries: EntrySet,
    below: Depth,
}

/// One thread's access to the [`Regions`].
pub(super) struct Writer<'a, 't> {
    table: &'a Regions<'t>,
    batches: Vec<(usize, [Pending; BATCH])>,
}

impl<'a, 't> Writer<'a, 't> {
    pub fn new(table: &'a Regions<'t>) -> Writer<'a, 't> {
        Writer { table, batches: vec![(0, [Pending::default(); BATCH]); table.regions.len()] }
    }

    /// As [`PoleLayout::set`] for `key`, by [`Writer::finish`] at the latest.
    #[inline(always)]
    pub fn set<K: Kernel>(&mut self, k: K, key: PoleKey, entries: EntrySet, below: Depth) {
        let (line, hash) = key.place(self.table.lines);
        let (region, line) = ((line >> self.table.shift) as usize, line % (1 << self.table.shift));
        let (count, batch) = &mut self.batches[region];
        batch[*count] = Pending { line, hash, entries, below };
        *count += 1;
        if *count == BATCH {
            self.write(k, region);
        }
    }

    #[inline(always)]
    pub fn finish<K: Kernel>(mut self, k: K) {
        for region in 0..self.batches.len() {
            self.write(k, region);
        }
    }

    #[inline(always)]
    fn write<K: Kernel>(&mut self, k: K, region: usize) {
        /// A line is asked for this many entries before it is written.
        const AHEAD: usize = 32;
        let (count, batch) = &mut self.batches[region];
        let (batch, layout) = (&batch[..std::mem::take(count)], self.table.layout);
        let mut guard = self.table.regions[region].lock().expect("nothing panics under this lock");
        let lines = &mut **guard;
        for pending in batch.iter().take(AHEAD) {
            k.prefetch(lines, pending.line as usize);
        }
        for (index, &Pending { line, hash, entries, below }) in batch.iter().enumerate() {
            if let Some(later) = batch.get(index + AHEAD) {
                k.prefetch(lines, later.line as usize);
            }
            layout.set(&mut lines[line as usize], hash, entries, below);
        }
    }
}
