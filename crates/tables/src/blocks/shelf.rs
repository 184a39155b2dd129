//! Which bucket a node of a search waits in.

use std::ops::Range;

use tripole_core::{Axis, Depth};

use super::CornerClasses;

/// All that a [`Join`](super::Join) must know of a node, besides its edges.
#[derive(Clone, Copy)]
pub struct Shelf {
    /// The class of its corners.
    pub class: usize,
    /// How many moves it has left after the `top + 1`.
    pub height: Depth,
    /// Whether its descendants are only those that the join's narrower branches lead to.
    pub is_narrowed: bool,
    /// The axis of its last move, if it has one, on which the next may not be.
    pub axis: Option<Axis>,
}

impl Shelf {
    /// Its place among the buckets.
    #[inline(always)]
    pub fn number(self) -> usize {
        let first = Shelf::row(self.class, self.height).start;
        first + 4 * usize::from(self.is_narrowed) + self.axis.map_or(3, |axis| axis as usize)
    }

    /// The numbers of all that have this class and height.
    #[inline(always)]
    pub(super) fn row(class: usize, height: Depth) -> Range<usize> {
        let row = CornerClasses::COUNT * usize::from(height) + class;
        8 * row..8 * (row + 1)
    }

    /// The one with this number.
    #[inline(always)]
    pub fn numbered(number: usize) -> Shelf {
        Shelf {
            class: number / 8 % CornerClasses::COUNT,
            height: (number / 8 / CornerClasses::COUNT) as Depth,
            is_narrowed: number / 4 % 2 == 1,
            axis: Axis::ALL.get(number % 4).copied(),
        }
    }

    /// How many buckets there are, up to the height `highest`.
    pub fn count(highest: Depth) -> usize {
        8 * CornerClasses::COUNT * usize::from(highest + 1)
    }
}
