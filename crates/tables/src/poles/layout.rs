//! How high a pole table reaches, and which bits of a cache line a seat uses.

use tripole_core::{Depth, Metric};

use super::Seats;
use crate::line::{Line, Shape};

/// Under this many bits for a seat, wrong "maybe"s cost more reads than one layer fewer does.
const FEWEST_BITS: f64 = 2.5;
/// Under this many, the upper layer is best thin.
const THICK_BITS: f64 = 5.2;

/// The shape of a pole table.
///
/// A key has three words of its [line](crate::line): two for the upper layer, and one more for the lower.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Layout {
    /// The most moves that the table can rule a way home out for.
    pub top: Depth,
    /// Whether a seat has 2 bits in the upper layer and 8 more in the lower, rather than 4 and 4.
    thin: bool,
}

impl Layout {
    /// The highest and sharpest layers that fit in `bytes`.
    pub fn plan(metric: Metric, bytes: u64) -> Layout {
        let bits = |top: Depth| 8.0 * bytes as f64 / Layout::seats_taken(metric, top);
        let top = (4..).find(|&top| bits(top + 1) < FEWEST_BITS).expect("the seats grow");
        Layout { top, thin: bits(top) < THICK_BITS }
    }

    /// About how many seats are taken in a table whose top layer is `top`, aliases included.
    pub fn seats_taken(metric: Metric, top: Depth) -> f64 {
        // Fitted to how full some tables come out.
        let (at, seats, growth): (i32, f64, f64) = match metric {
            Metric::Htm => (9, 2.15e8, 12.4),
            Metric::Qtm => (10, 1.6e8, 9.2),
            Metric::Axial => (7, 1.05e8, 28.0),
            Metric::Stm => (8, 1.35e8, 16.5),
        };
        seats * growth.powi(i32::from(top) - at)
    }

    pub(super) fn from_parameters(parameters: [u8; 64]) -> Layout {
        Layout { top: parameters[0], thin: parameters[1] != 0 }
    }

    pub(super) fn parameters(self) -> [u8; 64] {
        let mut parameters = [0; 64];
        parameters[..2].copy_from_slice(&[self.top, self.thin.into()]);
        parameters
    }

    /// The three words of its line that a key uses, each with the bits to set for `seats`.
    #[inline(always)]
    pub(super) fn marks(self, shape: Shape, seats: Seats) -> [(usize, u64); 3] {
        let fold = |nth, rank, set| shape.fold(nth, rank, set);
        let (upper, lower) = self.folded(seats.into(), seats.into(), fold);
        [shape.mark(0, upper), shape.mark(1, upper), shape.mark(2, lower)]
    }

    /// The seats of a key that `line` has in the upper layer and in the lower one.
    #[inline(always)]
    pub(super) fn seats(self, shape: Shape, line: &Line) -> [Seats; 2] {
        let unfold = |nth, rank, bits| shape.unfold(nth, rank, bits);
        let upper = shape.read(0, line) & shape.read(1, line);
        let (upper, lower) = self.folded(upper, shape.read(2, line), unfold);
        [upper as Seats, (upper & lower) as Seats]
    }

    #[inline(always)]
    fn folded(self, upper: u64, lower: u64, fold: impl Fn(u32, u32, u64) -> u64) -> (u64, u64) {
        let lower = fold(1, 1, fold(0, 0, lower));
        if self.thin { (upper, fold(2, 2, lower)) } else { (fold(2, 0, upper), lower) }
    }
}
