//! How high a pole table reaches, and which bits of a word a seat uses.

use tripole_core::{Depth, Metric};

use super::Seats;

/// Under this many bits for a key, wrong "maybe"s cost more reads than one layer fewer does.
const FEWEST_BITS: f64 = 2.5;

/// The folds of the lower layer.
const FOLDS: u8 = 3;

/// The shape of a pole table.
///
/// A seat starts as one bit of the word, rotated by the hash. Each *fold* adds a copy of the bits
/// so far, rotated by more of the hash. The lower layer goes on folding where the upper one stops.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Layout {
    /// The most moves that the table can rule a way home out for.
    pub top: Depth,
    /// The folds of the upper layer: 0, 1 or 2.
    folds: u8,
}

impl Layout {
    /// The highest and sharpest layers that fit in `bytes`.
    pub fn plan(metric: Metric, bytes: u64) -> Layout {
        let bits = |top: Depth| 8.0 * bytes as f64 / Layout::keys(metric, top);
        let top = (4..).find(|&top| bits(top + 1) < FEWEST_BITS).expect("the keys grow");
        let mut folds = match bits(top) {
            ..3.5 => 0,
            ..6.5 => 1,
            _ => 2,
        };
        if let Ok(v) = std::env::var("FOLDS") { if bytes > 5_000_000 { folds = v.as_bytes()[0] - 48; } }
        Layout { top, folds }
    }

    /// About how many seats are taken in a table whose top layer is `top`, aliases included.
    pub fn keys(metric: Metric, top: Depth) -> f64 {
        // Fitted to the counts of keys that a survey finds.
        let (at, keys, growth): (i32, f64, f64) = match metric {
            Metric::Htm => (9, 2.1e8, 11.2),
            Metric::Qtm => (10, 1.6e8, 8.5),
            Metric::Axial => (7, 1.0e8, 24.0),
            Metric::Stm => (8, 2.0e8, 15.5),
        };
        keys * growth.powi(i32::from(top) - at)
    }

    pub(super) fn from_parameters(parameters: [u8; 64]) -> Layout {
        Layout { top: parameters[0], folds: parameters[1] }
    }

    pub(super) fn parameters(self) -> [u8; 64] {
        let mut parameters = [0; 64];
        parameters[..2].copy_from_slice(&[self.top, self.folds]);
        parameters
    }

    /// The bits to set for a key's `seats`, in the upper layer or in both.
    #[inline(always)]
    pub(super) fn mark(self, hash: u64, seats: Seats, both: bool) -> u64 {
        let (mut mark, folds) = (u64::from(seats).rotate_left(hash as u32), if both { FOLDS } else { self.folds });
        for fold in 0..FOLDS {
            mark |= mark.rotate_left(rotation(hash, fold) * u32::from(fold < folds));
        }
        mark
    }

    /// The seats of a key that `word` has in the upper layer and in the lower one.
    #[inline(always)]
    pub(super) fn seats(self, word: u64, hash: u64) -> [Seats; 2] {
        let mut lower = word.rotate_right(hash as u32);
        let mut upper = lower;
        for fold in 0..FOLDS {
            upper = if fold <= self.folds { lower } else { upper };
            lower &= lower.rotate_right(rotation(hash, fold));
        }
        [upper as Seats, lower as Seats]
    }
}

/// Each fold has six bits of the hash, after the six of the first rotation. The nth rotates by an odd
/// multiple of 2^n, so that no fold lays a bit on another.
#[inline(always)]
fn rotation(hash: u64, fold: u8) -> u32 {
    (hash as u32 & 0o70_74_76_00 | 0o04_02_01_00) >> (6 + 6 * fold)
}
