//! How high a pole table's layers are, and which bits of a cache line an entry uses.

use tripole_core::{Depth, Metric};

use super::{EntrySet, Layered};
use crate::bloom_line::{CacheLine, LineHash};

/// Under this many bits for an entry, false positives cost nearly as many reads as one layer fewer
/// does, which takes a tenth of the time to build.
const FEWEST_BITS: f64 = 1.5;

/// The layers of a pole table.
///
/// ```text
/// layer    paths of at most    bits that an entry sets, besides those of the layers above
/// top      top moves           1, 2 or 4, in the key's first two words
/// middle   top - 1             4 in its third word, and 1 in the second if the top has only 1
/// bottom   top - 2             8, in two further words
/// ```
#[derive(Clone, Copy, Debug)]
pub struct PoleLayout {
    /// The length of the top layer's paths.
    pub top: Depth,
    /// About how many entries are set, aliases included.
    pub entries: f64,
    /// The bits of the table for each of those.
    pub bits: f64,
    /// How many times more entries a layer has than the one below.
    pub growth: f64,
    /// The bits that an entry sets in the top layer: as many as leave the table about half full.
    pub top_bits: i32,
}

impl PoleLayout {
    /// The highest layers that fit in `bytes`.
    pub fn new(metric: Metric, bytes: u64) -> PoleLayout {
        let (mut top, mut entries, growth) = PoleLayout::fit(metric);
        let bits = 8.0 * bytes as f64;
        while bits / (entries * growth) >= FEWEST_BITS {
            (top, entries) = (top + 1, entries * growth);
        }
        let bits = bits / entries;
        let top_bits = match bits {
            ..2.9 => 1,
            ..5.0 => 2,
            _ => 4,
        };
        PoleLayout { top, entries, bits, growth, top_bits }
    }

    /// A layer, its entries, and their growth from there. They are fitted to how full some tables
    /// come out, and table files depend on them.
    fn fit(metric: Metric) -> (Depth, f64, f64) {
        match metric {
            Metric::Htm => (5, 9.1e3, 12.4),
            Metric::Qtm => (6, 2.2e4, 9.2),
            Metric::Axial => (4, 4.8e3, 28.0),
            Metric::AxialQtm => (5, 2.2e4, 16.0),
            Metric::Stm => (5, 3.0e4, 16.5),
        }
    }

    /// About how many entries the layer of `top` moves has.
    pub fn entries(metric: Metric, top: Depth) -> f64 {
        let (fitted, entries, growth) = PoleLayout::fit(metric);
        entries * growth.powi(i32::from(top) - i32::from(fitted))
    }

    /// The share of the entries that are not in the top layer, and that it admits all the same.
    pub fn false_positives(self) -> f64 {
        let load = (f64::from(self.top_bits) + 5.0 / self.growth) / self.bits;
        (1.0 - (-load).exp()).powi(self.top_bits)
    }

    /// Adds `entries` to the layer of a key that is so far `below` the top. Those above have them.
    #[inline(always)]
    pub(super) fn set(self, line: &mut CacheLine, hash: LineHash, entries: EntrySet, below: usize) {
        let mut set = |(word, bits): (usize, u64)| line[word] |= bits;
        let entries = u64::from(entries);
        let top = if self.top_bits == 4 { hash.fold(2, 0, entries) } else { entries };
        match below {
            0 if self.top_bits == 1 => set(hash.mark(0, top)),
            0 => {
                set(hash.mark(0, top));
                set(hash.mark(1, top));
            }
            1 => {
                set(hash.mark(1, top));
                set(hash.mark(2, folded_twice(hash, entries)));
            }
            _ => {
                let hash = hash.rehashed();
                set(hash.mark(0, folded_twice(hash, entries)));
                set(hash.mark(2, folded_twice(hash, entries)));
            }
        }
    }

    /// The entries of the top and middle layers that a key's three `words` have.
    #[inline(always)]
    pub(super) fn read(self, hash: LineHash, words: [u64; 3]) -> Layered {
        let both = hash.read(0, words) & hash.read(1, words);
        let top = match self.top_bits {
            1 => hash.read(0, words),
            2 => both,
            _ => hash.unfold(2, 0, both),
        };
        let middle = top & both & unfolded_twice(hash, hash.read(2, words));
        (top & u64::from(EntrySet::MAX) | middle << EntrySet::BITS) as Layered
    }

    /// The entries that a key's bottom layer has, if its middle one has them.
    #[inline(always)]
    pub(super) fn read_bottom(line: &CacheLine, hash: LineHash) -> EntrySet {
        let hash = hash.rehashed();
        let words = hash.words(line);
        unfolded_twice(hash, hash.read(0, words) & hash.read(2, words)) as EntrySet
    }
}

#[inline(always)]
fn folded_twice(hash: LineHash, set: u64) -> u64 {
    hash.fold(1, 1, hash.fold(0, 0, set))
}

#[inline(always)]
fn unfolded_twice(hash: LineHash, bits: u64) -> u64 {
    hash.unfold(1, 1, hash.unfold(0, 0, bits))
}
