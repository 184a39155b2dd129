//! Which sweep takes some searches furthest in its time.
//!
//! Making the layer takes a fixed time, however many searches share it. A higher layer takes longer
//! and saves each search more reads, so the more work is waiting, the higher the best layer is.

use tripole_core::{Depth, Metric, Move};
use tripole_tables::{
    blocks::{Buckets, Join, Layer, Shelf},
    catalog::OptimalTier,
    poles::PoleLayout,
};

use super::{SweepTask, Waiting};
use crate::estimate;

/// One core's seconds, on the scale of [`estimate::seconds`], for an entry of the layer, a read of
/// it, a waiting node, and a run of nodes.
const ENTRY: f64 = 2.0e-9;
const READ: f64 = 1.8e-9;
const NODE: f64 = 100e-9;
const RUN: f64 = 40e-9;
/// The share of reads that a filter admits wrongly.
const WRONGLY: f64 = 0.003;
/// How many more nodes wait than if all had the full height: some wait at lower heights.
const NODES_BELOW: f64 = 1.5;
/// The entries that a layer would have if it had every coset.
const ALL_ENTRIES: f64 = 2.7e12;
/// The least work that a sweep does, and the least that it does beyond what its searches have asked
/// for. The unit is the work that takes as long as making its layer.
const LEAST_WORK: f64 = 1.3;
const SPARE_WORK: f64 = 0.35;
const NODE_BYTES: usize = size_of::<Waiting>() + Buckets::CUBE_BYTES;

/// What a sweep may take.
#[derive(Clone, Copy, Debug)]
pub struct Room {
    /// Its memory, besides the stored tables.
    pub bytes: u64,
    /// Its threads.
    pub threads: usize,
    /// Its seconds, added up over the threads.
    pub seconds: f64,
}

/// The shape and size of one sweep.
#[derive(Clone, Debug)]
pub struct SweepPlan {
    /// The length of its layer's paths.
    pub top: Depth,
    /// Nodes wait this many moves before they would be judged.
    pub height: Depth,
    /// How many may.
    pub most_nodes: usize,
    /// The most bits for the filter of a block, beyond which it is made in parts.
    pub part_bits: f64,
    /// For each of the first searches: about how many sequences to try.
    pub work: Vec<f64>,
    /// The most memory that it takes.
    pub bytes: u64,
    /// The seconds that one core is expected to take over it.
    pub seconds: f64,
    /// The sequences that it tries in a second, counting only those that its searches asked for.
    pub rate: f64,
}

/// The time and memory that a sweep takes with one layer and one height.
#[derive(Clone, Copy)]
struct SweepShape {
    top: Depth,
    height: Depth,
    /// The seconds and bytes that it takes whatever the searches.
    seconds: f64,
    bytes: u64,
    /// The seconds and the nodes for each sequence.
    seconds_each: f64,
    nodes_each: f64,
}

impl SweepShape {
    /// For each candidate layer, the height with the best rate for this much `work`. No layer is
    /// more than one above the planned one, since too few nodes would have moves left to share.
    fn all(
        metric: Metric,
        tiers: [OptimalTier; 2],
        work: f64,
        room: Room,
    ) -> impl Iterator<Item = SweepShape> {
        let [stored, planned] = tiers.map(|tier| tier.layout(metric).top);
        (stored.min(planned - 1)..=planned + 1).filter_map(move |top| {
            let shapes = [1, 2, 3, 4]
                .map(|height| SweepShape::new(metric, (top, height), tiers, room.threads));
            let least_each = shapes.iter().map(|it| it.seconds_each).fold(f64::MAX, f64::min);
            let work = work.max(LEAST_WORK * shapes[0].seconds / least_each);
            let rate = |shape: &SweepShape| shape.rate(work.min(shape.most_work(room)));
            let fitting = shapes.into_iter().filter(|shape| shape.most_work(room) > 0.0);
            fitting.max_by(|a, b| rate(a).total_cmp(&rate(b)))
        })
    }

    fn most_nodes(&self, room: Room) -> usize {
        (room.bytes.saturating_sub(self.bytes) / NODE_BYTES as u64).min(1 << 31) as usize
    }

    fn most_work(&self, room: Room) -> f64 {
        (self.most_nodes(room) as f64 / self.nodes_each)
            .min((room.seconds - self.seconds) / self.seconds_each)
    }

    /// The work that a sweep of so much does in a second.
    fn rate(&self, work: f64) -> f64 {
        work / (self.seconds + work * self.seconds_each)
    }

    fn new(
        metric: Metric,
        (top, height): (Depth, Depth),
        tiers: [OptimalTier; 2],
        threads: usize,
    ) -> SweepShape {
        let [stored, planned] = tiers.map(|tier| tier.layout(metric));
        let per_node = 2.0 * reads_on_one_axis(metric, height)[usize::from(height)];
        // Each move of height shortens the openings by one, which makes their groups smaller.
        let loss: f64 = if metric == Metric::Qtm { 1.03 } else { 1.22 };
        let reads = estimate::reads_of_a_sequence(metric, top) * loss.powi(height.into());
        // The first passes of a depth have long openings, and few moves to share.
        let first_passes = 0.001 * estimate::reads_of_a_sequence(metric, planned.top);
        let nodes_each = NODES_BELOW * reads / per_node + first_passes;
        // A match is searched on from there, through any layers that are not stored.
        let unstored = estimate::sequences(metric, top.saturating_sub(stored.top + 1));
        let wrong = unstored * (2.0 + 0.7 * stored.growth * stored.false_positives());
        let right = PoleLayout::entries(metric, top) / ALL_ENTRIES * 3.0;
        // Its reads take longer than a single search's, since they are spread over many cubes.
        let matches = 1.6 * estimate::seconds(WRONGLY * wrong + right * (wrong + 6.0));
        let runs = Join::runs(per_node / 2.0);
        let (entry, read) = if Join::stays_in_cache(metric, top) {
            (ENTRY, READ)
        } else {
            (1.35 * ENTRY, 3.0 * READ)
        };
        SweepShape {
            top,
            height,
            seconds: Layer::seconds(metric, top, entry) + runs * RUN,
            bytes: Layer::bytes(metric, top)
                + threads as u64 * Join::thread_bytes(metric, top)
                + (Shelf::count(height + 1) * Buckets::BUCKET_BYTES) as u64,
            seconds_each: reads * (read + matches) + nodes_each * NODE,
            nodes_each,
        }
    }

    /// The sweep of as many of the `needed` amounts of work as fit, if any do.
    fn plan(self, needed: impl Iterator<Item = f64>, room: Room) -> Option<SweepPlan> {
        let (most, mut work, mut sum) = (self.most_work(room), Vec::new(), 0.0);
        for needed in needed.take(SweepTask::SEARCHES) {
            if sum >= most {
                break;
            }
            work.push(needed.min(most - sum));
            sum += needed.min(most - sum);
        }
        // Searches get more work than they asked for. It is wasted if a solution comes early, but
        // otherwise may save a whole sweep. Small requests are first raised towards the mean, so
        // that those searches do not fall a sweep behind; what remains is shared equally.
        let mean = (work.iter().map(|work| work * work).sum::<f64>() / sum)
            .min(3.0 * sum / work.len() as f64);
        let level: f64 = work.iter().map(|work| work.max(mean)).sum();
        let fixed = self.seconds / self.seconds_each;
        let all = (LEAST_WORK * fixed).max(level + SPARE_WORK * fixed).min(most).max(sum);
        let raised = ((all - sum) / (level - sum)).min(1.0);
        let ahead = (all - level).max(0.0) / work.len() as f64;
        work.iter_mut().for_each(|work| *work += (mean - *work).max(0.0) * raised + ahead);
        let (SweepShape { top, height, .. }, most_nodes, rate) =
            (self, self.most_nodes(room), self.rate(sum));
        let seconds = self.seconds + all * self.seconds_each;
        (sum > 0.0).then_some(SweepPlan {
            top,
            height,
            most_nodes,
            part_bits: Join::CACHE_BITS,
            work,
            bytes: room.bytes,
            seconds,
            rate,
        })
    }
}

impl SweepPlan {
    /// The greatest depth whose nodes have paths that are short enough to wait.
    pub(super) fn deepest(&self) -> Depth {
        deepest(self.top, self.height)
    }

    /// The sweep with the best rate, if any fits, for searches that each need some work at some
    /// depth. The first of `tiers` is stored, and their passes are planned for the second.
    pub fn best(
        metric: Metric,
        needed: &[(Depth, f64)],
        tiers: [OptimalTier; 2],
        room: Room,
    ) -> Option<SweepPlan> {
        let work = needed.iter().map(|it| it.1).sum();
        let plans = SweepShape::all(metric, tiers, work, room).filter_map(|shape| {
            let fitting = needed.iter().take_while(|it| it.0 <= deepest(shape.top, shape.height));
            shape.plan(fitting.map(|it| it.1), room)
        });
        plans.max_by(|a, b| a.rate.total_cmp(&b.rate))
    }

    /// For a job that finds shortest solutions, within `limit`, of so many random `cubes`: the
    /// stored tier with which it ends soonest, and about how many seconds of one core it takes.
    /// That is either `tier`, with each cube searched alone, or a smaller tier, with sweeps in the
    /// rest of the same memory.
    pub fn job(
        metric: Metric,
        (cubes, limit): (u64, Depth),
        tier: OptimalTier,
    ) -> (OptimalTier, f64) {
        /// The fewest sweeps that a job takes, and the work that it does for each unit that it
        /// needs.
        const SWEEPS: f64 = 4.0;
        const OVERSHOOT: f64 = 1.3;
        let alone = cubes as f64 * estimate::seconds(estimate::shortest(metric, limit, tier));
        let Some(stored) = tier.beside_nodes(metric) else { return (tier, alone) };
        let work = OVERSHOOT * cubes as f64 * estimate::shortest_work(metric, limit);
        let room = Room { bytes: tier.bytes() - stored.bytes(), threads: 1, seconds: f64::MAX };
        // If few cubes are solved within the limit, nearly all the work is the last depth: one
        // sweep.
        let sweeps = 1.0 + (SWEEPS - 1.0) * (1.0 - estimate::share_unsolved(metric, limit));
        let seconds = SweepShape::all(metric, [stored, tier], work / sweeps, room).map(|shape| {
            work * shape.seconds_each + shape.seconds * (work / shape.most_work(room)).max(sweeps)
        });
        let together = seconds.fold(f64::INFINITY, f64::min);
        if together < alone { (stored, together) } else { (tier, alone) }
    }
}

fn deepest(top: Depth, height: Depth) -> Depth {
    top + 1 + height + Waiting::BRANCHES as Depth
}

/// By height: the reads that a node stands for in a sweep of this `highest` height, if its next
/// move may be on any one axis.
pub(super) fn reads_on_one_axis(metric: Metric, highest: Depth) -> [f64; 8] {
    let mut reads = [0.0; _];
    for height in 0..=highest + 1 {
        let costs = Move::all().map(|turn| metric.cost(turn));
        let costs = costs.filter(|&cost| height <= highest || cost > 1);
        let is_judged = costs.clone().any(|cost| cost > height);
        let children = costs.filter_map(|cost| height.checked_sub(cost));
        let below: f64 = children.map(|child| 2.0 * reads[usize::from(child)] / 3.0).sum();
        reads[usize::from(height)] = below + f64::from(is_judged);
    }
    reads
}
