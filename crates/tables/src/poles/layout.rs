//! How high a pole table's layers are, and which bits of a cache line an entry uses.

use tripole_core::{Depth, Metric};

use super::{EntrySet, Layered};
use crate::bloom_line::LineHash;

/// Under this many bits for an entry, false positives cost more reads than one layer fewer does.
const FEWEST_BITS: f64 = 2.5;
/// Under this many, the table is best [thin](PoleLayout::is_thin).
const THICK_BITS: f64 = 5.2;

/// The layers of a pole table.
///
/// A key has three words of its [line](crate::bloom_line): two for the upper layer, and one more
/// for the lower.
#[derive(Clone, Copy, Debug)]
pub struct PoleLayout {
    /// The length of the upper layer's paths.
    pub top: Depth,
    /// About how many entries are set, aliases included.
    pub entries: f64,
    /// The bits of the table for each of those.
    pub bits: f64,
}

impl PoleLayout {
    /// The highest layers that fit in `bytes`.
    pub fn new(metric: Metric, bytes: u64) -> PoleLayout {
        // Fitted to how full some tables come out. Table files depend on the outcome.
        let (top, entries, growth) = match metric {
            Metric::Htm => (5, 9.1e3, 12.4),
            Metric::Qtm => (6, 2.2e4, 9.2),
            Metric::Axial => (4, 4.8e3, 28.0),
            Metric::AxialQtm => (5, 2.2e4, 16.0),
            Metric::Stm => (5, 3.0e4, 16.5),
        };
        let mut layout = PoleLayout { top, entries, bits: 8.0 * bytes as f64 / entries };
        while layout.bits / growth >= FEWEST_BITS {
            let PoleLayout { top, entries, bits } = layout;
            layout = PoleLayout { top: top + 1, entries: entries * growth, bits: bits / growth };
        }
        layout
    }

    /// Whether an entry has 2 bits in the upper layer and 8 more in the lower, rather than 4 and 4.
    #[inline(always)]
    pub fn is_thin(self) -> bool {
        self.bits < THICK_BITS
    }

    /// The three words of its line that a key uses, each with the bits to set for `entries`.
    #[inline(always)]
    pub(super) fn marks(self, line_hash: LineHash, entries: EntrySet) -> [(usize, u64); 3] {
        let fold = |nth, rank, set| line_hash.fold(nth, rank, set);
        let (upper, lower) = self.folded(entries.into(), entries.into(), fold);
        [line_hash.mark(0, upper), line_hash.mark(1, upper), line_hash.mark(2, lower)]
    }

    /// The entries of a key that its `words` have.
    #[inline(always)]
    pub(super) fn read(self, line_hash: LineHash, words: [u64; 3]) -> Layered {
        let unfold = |nth, rank, bits| line_hash.unfold(nth, rank, bits);
        let upper = line_hash.read(0, words) & line_hash.read(1, words);
        let (upper, lower) = self.folded(upper, line_hash.read(2, words), unfold);
        (upper & u64::from(EntrySet::MAX) | (upper & lower) << EntrySet::BITS) as Layered
    }

    #[inline(always)]
    fn folded(self, upper: u64, lower: u64, fold: impl Fn(u32, u32, u64) -> u64) -> (u64, u64) {
        let lower = fold(1, 1, fold(0, 0, lower));
        if self.is_thin() { (upper, fold(2, 2, lower)) } else { (fold(2, 0, upper), lower) }
    }
}
