//! The entries of a layer of the pole table, and of the two below it, for any block.

use tripole_core::{
    Cube, Depth, Metric, Steps,
    simd::{Kernel, Simd},
};

use super::{
    CornerClasses,
    corners::Placed,
    runs::{KeysSink, Run, Walk, shuffle_runs},
    seed::Seed,
};
use crate::{Error, Monitor, poles::PoleLayout};

/// How many of a run's first cubes are in the layer one below the top, and in that two below.
pub(crate) type Lower = [u32; 2];

/// What it takes to fill blocks with every path of at most `top` moves.
///
/// A path is a walk that ends as soon as the seed can reach the goal in what is left, and then a
/// coset of the seed. A path that is too short for that is a walk that ends at the goal.
pub struct Layer {
    pub(super) corners: &'static CornerClasses,
    pub(super) metric: Metric,
    pub(super) top: Depth,
    reach: Depth,
    seed: Seed,
    walks: Vec<Walk>,
}

/// The runs that fill one block. Keep it and reuse it.
#[derive(Default)]
pub(crate) struct Runs {
    placed: Vec<Placed>,
    runs: Vec<Run<Lower>>,
}

impl Runs {
    /// How many entries they set in the top layer and in the two below, some more than once.
    pub fn counts(&self) -> [usize; 3] {
        self.runs.iter().fold([0; 3], |[top, middle, bottom], run| {
            let [first, second] = run.detail.map(|count| count as usize);
            [top + run.count as usize, middle + first, bottom + second]
        })
    }
}

/// What making a layer from a seed of some reach is expected to take.
struct Estimate {
    cosets: f64,
    runs: f64,
}

impl Estimate {
    /// The most cosets in a seed.
    const MOST: f64 = 12e6;

    fn new(metric: Metric, top: Depth, reach: Depth) -> Estimate {
        let entries = |depth| PoleLayout::entries(metric, depth);
        // A coset has an entry under two axes or three, and a walk begins on two.
        let walks = 0.9 * entries(top) / entries(reach);
        Estimate { cosets: entries(reach) / 2.3, runs: 8.0 * 8000.0 * walks }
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
        assert!(reach < top && reach <= Seed::FARTHEST);
        let steps = Steps::of(metric);
        let mut walks = Walk::all(&steps, |cost| cost + reach < top);
        walks.retain(|walk| walk.cost <= top);
        let seed = Seed::new((&steps, reach), simd, monitor)?;
        Ok(Layer { corners: CornerClasses::get(simd), metric, top, reach, seed, walks })
    }

    /// The reach of the seed that makes a layer soonest.
    fn reach(metric: Metric, top: Depth) -> Depth {
        let estimates = (1..top).map(|reach| (reach, Estimate::new(metric, top, reach)));
        let small = estimates.filter(|(_, it)| it.cosets <= Estimate::MOST);
        small.min_by(|a, b| a.1.overhead().total_cmp(&b.1.overhead())).map_or(0, |it| it.0)
    }

    /// About how many seconds one core takes over a layer, if an entry takes `per_entry`.
    pub fn seconds(metric: Metric, top: Depth, per_entry: f64) -> f64 {
        Estimate::new(metric, top, Layer::reach(metric, top)).overhead()
            + PoleLayout::entries(metric, top) * per_entry
    }

    /// About how many bytes a layer holds while it is made, and no more afterwards.
    pub fn bytes(metric: Metric, top: Depth) -> u64 {
        let cosets = Estimate::new(metric, top, Layer::reach(metric, top)).cosets;
        (16.0 * cosets) as u64 + 12_000_000
    }

    /// Finds the runs of the block that has these `corners`.
    #[inline(always)]
    pub(crate) fn find_runs<K: Kernel>(&self, k: K, corners: &Cube, to: &mut Runs) {
        let Layer { seed, top, reach, .. } = self;
        let walks = self.walks.iter().enumerate();
        let ends = walks.clone().map(|(_, walk)| &walk.forward);
        self.corners.place_all(k, (corners, ends), &mut to.placed);
        to.runs.clear();
        for ((index, walk), &placed) in walks.zip(&to.placed) {
            let left = top - walk.cost;
            let within = |below| {
                let left = left.checked_sub(below).map(|it| if left > *reach { 0 } else { it });
                seed.within(placed.class(), left)
            };
            if within(0) > 0 {
                to.runs.push(seed.run((index, walk), placed, within(0), [within(1), within(2)]));
            }
        }
    }

    /// Gives `sink` the keys of the `runs`.
    #[inline(always)]
    pub(crate) fn fill<K: Kernel>(&self, k: K, runs: &Runs, sink: &mut impl KeysSink<Lower>) {
        shuffle_runs(k, (self.corners, &self.walks, &self.seed.buckets), &runs.runs, sink);
    }
}
