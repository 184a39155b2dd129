//! The entries of a layer of the pole table, and of the two below it, for any block.

use std::ops::Range;

use tripole_core::{
    Branches, Cube, Depth, Metric,
    simd::{Kernel, Simd},
};

use super::{
    CornerClasses,
    corners::Placed,
    join::BLOCKS,
    runs::{BucketRun, EdgeKeys, KeysSink, Walk, shuffle_runs},
    seed::CosetSeed,
};
use crate::{Error, Monitor, coordinate::PoleEntry, poles::PoleLayout};

/// What it takes to fill blocks with every path of at most `top` moves.
///
/// A path is a walk that ends as soon as the seed can reach the goal in what is left, and then a
/// coset of the seed. A path that is too short for that is a walk that ends at the goal.
pub struct Layer {
    pub(super) corners: &'static CornerClasses,
    pub(super) metric: Metric,
    pub(super) top: Depth,
    reach: Depth,
    seed: CosetSeed,
    walks: Vec<Walk>,
}

/// The runs that fill one block. Keep it and reuse it.
#[derive(Default)]
pub(crate) struct FillRuns {
    placed: Vec<Placed>,
    /// For the top layer, and for the two below it.
    layers: [Vec<BucketRun>; 3],
}

impl FillRuns {
    /// For each layer, those whose walks begin with one of the `entries`.
    fn of(&self, entries: &Range<PoleEntry>) -> [&[BucketRun]; 3] {
        self.layers.each_ref().map(|runs| {
            let before = |entry| runs.partition_point(|run| run.entry < entry);
            &runs[before(entries.start)..before(entries.end)]
        })
    }

    /// How many keys they give those `entries`, some more than once.
    pub fn count(&self, entries: &Range<PoleEntry>) -> usize {
        self.of(entries).into_iter().flatten().map(|run| run.count as usize).sum()
    }
}

/// One block of some layers, as it is filled.
pub(crate) trait Block {
    /// Sets `entry` for each of `keys`, in the layer so far `below` the top.
    fn set<K: Kernel>(&mut self, k: K, keys: &EdgeKeys, entry: PoleEntry, below: usize);
}

struct Filling<'a, B> {
    block: &'a mut B,
    entry: PoleEntry,
    below: usize,
}

impl<B: Block> KeysSink for Filling<'_, B> {
    #[inline(always)]
    fn take<K: Kernel>(&mut self, k: K, keys: &EdgeKeys) {
        self.block.set(k, keys, self.entry, self.below);
    }
}

/// What making a layer from a seed of some reach is expected to take.
struct LayerEstimate {
    cosets: f64,
    runs: f64,
}

impl LayerEstimate {
    /// The most cosets in a seed.
    const MOST: f64 = 12e6;

    fn new(metric: Metric, top: Depth, reach: Depth) -> LayerEstimate {
        let entries = |depth| PoleLayout::entries(metric, depth);
        // A coset has an entry under two axes or three, and a walk begins on two.
        let walks = 0.9 * entries(top) / entries(reach);
        LayerEstimate { cosets: entries(reach) / 2.3, runs: 8.0 * BLOCKS * walks }
    }

    /// The seconds that do not depend on the number of entries.
    fn overhead(&self) -> f64 {
        self.cosets * 60e-9 + self.runs * 40e-9
    }
}

impl Layer {
    /// The layer of paths of `top` moves, made on the current rayon pool.
    pub fn new(
        metric: Metric,
        top: Depth,
        simd: Simd,
        monitor: &dyn Monitor,
    ) -> Result<Layer, Error> {
        Layer::with_seed(metric, (top, Layer::reach(metric, top)), simd, monitor)
    }

    /// The same from a seed of `reach` moves, which is less than `top`.
    pub fn with_seed(
        metric: Metric,
        (top, reach): (Depth, Depth),
        simd: Simd,
        monitor: &dyn Monitor,
    ) -> Result<Layer, Error> {
        assert!(reach < top && reach <= CosetSeed::FARTHEST);
        let branches = Branches::of(metric);
        let mut walks = Walk::all(&branches, |cost| cost + reach < top);
        walks.retain(|walk| walk.cost <= top);
        let seed = CosetSeed::new((&branches, reach), simd, monitor)?;
        Ok(Layer { corners: CornerClasses::get(simd), metric, top, reach, seed, walks })
    }

    /// The reach of the seed that makes a layer soonest.
    fn reach(metric: Metric, top: Depth) -> Depth {
        let estimates = (1..top).map(|reach| (reach, LayerEstimate::new(metric, top, reach)));
        let small = estimates.filter(|(_, it)| it.cosets <= LayerEstimate::MOST);
        small.min_by(|a, b| a.1.overhead().total_cmp(&b.1.overhead())).map_or(0, |it| it.0)
    }

    /// About how many seconds one core takes over a layer, if an entry takes `per_entry`.
    pub fn seconds(metric: Metric, top: Depth, per_entry: f64) -> f64 {
        LayerEstimate::new(metric, top, Layer::reach(metric, top)).overhead()
            + PoleLayout::entries(metric, top) * per_entry
    }

    /// About how many bytes a layer holds while it is made, and no more afterwards.
    pub fn bytes(metric: Metric, top: Depth) -> u64 {
        let cosets = LayerEstimate::new(metric, top, Layer::reach(metric, top)).cosets;
        (16.0 * cosets) as u64 + 12_000_000
    }

    /// Finds the runs of the block that has these `corners`, for so many of the `layers` from the
    /// top.
    #[inline(always)]
    pub(crate) fn find_runs<K: Kernel>(
        &self,
        k: K,
        corners: &Cube,
        layers: usize,
        to: &mut FillRuns,
    ) {
        let Layer { seed, top, reach, walks, .. } = self;
        self.corners.place_all(
            k,
            (corners, walks.iter().map(|walk| &walk.forward)),
            &mut to.placed,
        );
        to.placed.iter().for_each(|placed| seed.prefetch(k, placed.class()));
        for (below, runs) in (0..).zip(&mut to.layers) {
            runs.clear();
            for (walk, &placed) in
                walks.iter().enumerate().zip(&to.placed).take_while(|_| usize::from(below) < layers)
            {
                let left = top - walk.1.cost;
                let radius = left.checked_sub(below).map(|it| if left > *reach { 0 } else { it });
                let count = seed.within(placed.class(), radius);
                if count > 0 {
                    runs.push(seed.run(walk, placed, count));
                }
            }
        }
    }

    /// Sets in `block` the keys that the `runs` give some `entries` and their twins.
    #[inline(always)]
    pub(crate) fn fill<K: Kernel>(
        &self,
        k: K,
        (runs, entries): (&FillRuns, &Range<PoleEntry>),
        block: &mut impl Block,
    ) {
        for (below, runs) in runs.of(entries).into_iter().enumerate() {
            for runs in runs.chunk_by(|a, b| a.entry == b.entry) {
                let sink = &mut Filling { block, entry: runs[0].entry, below };
                shuffle_runs(k, (self.corners, &self.walks, &self.seed.buckets), runs, sink);
            }
        }
    }
}
