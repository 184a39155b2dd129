//! The key that a cube shares with all its turns about one axis, and with their symmetric images.
//!
//! A view brings the axis to U/D. There its turns only rotate the ring of eight labels in the U
//! layer and the ring in the D layer, so the key has the least rotation of each ring. Scores are
//! the same at every place of a ring, so a turn does not change which view is chosen either.

use tripole_core::{
    Axis, Branches, Cube, Equivalence, Symmetry,
    piece::Piece,
    simd::{Bytes, Kernel},
};

use super::{
    MAX_VIEWS, sample,
    scores::{Scored, Scores},
    stabiliser::Stabiliser,
    view::SymmetricView,
};
use crate::coordinate::{Coordinate, Key, KeySink, MaskedCoordinate};

/// The keys of a goal's cubes under each of the three axes.
pub struct AxisCoordinate {
    masked: MaskedCoordinate,
    axes: [AxisViews; 3],
    redundancy: f64,
}

struct AxisViews {
    views: Vec<SymmetricView>,
    scores: Scores,
    /// The first axis that the goal's symmetries take this one to. Such axes share their keys.
    family: Axis,
}

/// A key that is half made, as a [`PartialKey`](crate::coordinate::PartialKey) is.
#[derive(Clone, Copy, Default)]
pub struct PartialAxisKey {
    labels: Bytes,
    axis: usize,
    /// The views that score least, one bit each; for a lookup, only the first.
    views: u64,
}

impl AxisCoordinate {
    /// Treats each piece as `equivalence` says, for a table of the distance in `branches` to any of
    /// `goals`. There is none for a goal with more symmetries and renamings than can be scored.
    pub fn new(
        equivalence: impl Fn(Piece) -> Equivalence,
        goals: &[Cube],
        branches: &Branches,
    ) -> Option<AxisCoordinate> {
        let Stabiliser { symmetries, renamings } = Stabiliser::find(&equivalence, goals, branches);
        if symmetries.len() * renamings.len() > MAX_VIEWS {
            return None;
        }
        let of_axis = |axis: Axis| {
            let image = |symmetry: &Symmetry| symmetry.face(axis.faces()[0]).axis();
            let family = symmetries.iter().map(image).min().expect("the identity is a symmetry");
            let is_upright = |it: &Symmetry| it.face(family.faces()[0]).axis() == Axis::UD;
            let upright = Symmetry::rotations().find(is_upright).expect("any axis can be upright");
            let (right, mut views) = (Cube::rotated(upright), Vec::new());
            for &symmetry in symmetries.iter().filter(|it| image(it) == family) {
                let view = |left| {
                    SymmetricView::new(&equivalence, left, symmetry).expect("each factor fits")
                };
                views.extend(renamings.iter().map(|left| view(left).times(&right, symmetry)));
            }
            // Each ring of four corners or edges starts at a multiple of four, as does the slice.
            let ring = |byte: usize| if byte < 24 { byte / 4 * 4 } else { byte };
            AxisViews { scores: Scores::new(&views, &[], ring), views, family }
        };
        let masked = MaskedCoordinate::of_equivalences(&equivalence);
        let (sample, mut axes) = (sample(&masked, goals, branches), Axis::ALL.map(of_axis));
        let redundancy = Scored::choose(|scored| {
            axes.iter_mut().map(|it| it.scores.try_on(scored, &sample)).sum::<f64>() / 3.0
        });
        Some(AxisCoordinate { masked, axes, redundancy })
    }

    /// The mean number of aliases of a key.
    pub fn redundancy(&self) -> f64 {
        self.redundancy
    }

    /// The first half of the work towards the key of `cube` under the axis with this number.
    #[inline(always)]
    pub fn partial_key<K: Kernel>(&self, k: K, cube: &Cube, axis: usize) -> PartialAxisKey {
        let labels = k.store(self.masked.labels(k, cube));
        PartialAxisKey { labels, axis, views: 1 << self.axes[axis].scores.best(&labels) }
    }

    /// The same towards all of its aliases.
    #[inline(always)]
    pub fn partial_aliases<K: Kernel>(&self, k: K, cube: &Cube, axis: usize) -> PartialAxisKey {
        let labels = k.store(self.masked.labels(k, cube));
        PartialAxisKey { labels, axis, views: self.axes[axis].scores.all_best(&labels) }
    }

    /// The second half, in the first view of `partial`.
    #[inline(always)]
    pub fn finish_key<K: Kernel>(&self, k: K, partial: &PartialAxisKey) -> Key {
        let AxisViews { views, family, .. } = &self.axes[partial.axis];
        let view = &views[partial.views.trailing_zeros() as usize];
        let [corners, edges, slice] = k.words(view.apply(k, k.load(&partial.labels)));
        Key {
            corners: least_rotation(corners as u32, edges as u32),
            edges: (
                least_rotation((corners >> 32) as u32, (edges >> 32) as u32),
                slice as u32 | (*family as u32) << 6,
            ),
        }
    }

    /// Gives `each` the key in every view of `partial`.
    #[inline(always)]
    pub fn aliases<K: Kernel>(&self, k: K, mut partial: PartialAxisKey, each: &mut impl KeySink) {
        while partial.views != 0 {
            each.take(k, self.finish_key(k, &partial));
            partial.views &= partial.views - 1;
        }
    }
}

/// The least of the four turns of a layer that has these labels.
#[inline(always)]
fn least_rotation(corners: u32, edges: u32) -> u64 {
    // With a corner and an edge in each quarter of the word, one rotation turns both.
    let (corners, edges) = (u64::from(corners), u64::from(edges));
    let (even, odd) = (0x00ff_00ff, 0xff00_ff00);
    let (first, second) =
        (corners & even | (edges & even) << 8, (corners & odd) >> 8 | edges & odd);
    let ring =
        first & 0xffff | (second & 0xffff) << 16 | (first >> 16) << 32 | (second >> 16) << 48;
    ring.min(ring.rotate_left(16)).min(ring.rotate_left(32).min(ring.rotate_left(48)))
}
