//! Which sweep takes some searches furthest in its time.
//!
//! A sweep has a fixed cost, that of making its layer. A higher layer costs more and spares each
//! search reads, so the more work is waiting, the higher is the layer that pays.

use tripole_core::{Depth, Metric};
use tripole_tables::{
    blocks::{Buckets, Join, Layer, Shelf},
    catalog::OptimalTier,
    poles::PoleLayout,
};

use super::{Task, Waiting, list::reads_on_one_axis};
use crate::cost;

/// One core's seconds for an entry of the layer, a read of it, a waiting node, and a run of nodes.
const ENTRY: f64 = 2.0e-9;
const READ: f64 = 1.8e-9;
const NODE: f64 = 100e-9;
const RUN: f64 = 40e-9;
/// The share of reads that a filter admits wrongly.
const WRONGLY: f64 = 0.01;
/// The entries that a layer would have if it had every coset.
const ALL_ENTRIES: f64 = 2.7e12;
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
    /// For each of the first searches: about how many sequences to try.
    pub work: Vec<f64>,
    /// The most memory that it takes.
    pub bytes: u64,
    /// The seconds that one core is expected to take over it.
    pub seconds: f64,
    /// The sequences that it tries in a second, of those that its searches cannot do without.
    pub rate: f64,
}

/// What sweeps of one shape cost.
#[derive(Clone, Copy)]
struct Shape {
    top: Depth,
    height: Depth,
    /// The seconds and bytes that it takes whatever the searches.
    seconds: f64,
    bytes: u64,
    /// The seconds and the nodes for each sequence.
    seconds_each: f64,
    nodes_each: f64,
}

impl Shape {
    /// Those worth a thought. Above the planned layer, too few nodes have moves to share.
    fn all(metric: Metric, tiers: [OptimalTier; 2], threads: usize) -> impl Iterator<Item = Shape> {
        let [stored, planned] = tiers.map(|tier| tier.layout(metric).top);
        let tops = stored.min(planned - 1)..=planned + 1;
        let shapes = tops.flat_map(|top| (1..=4).map(move |height| (top, height)));
        shapes.map(move |shape| Shape::new(metric, shape, tiers, threads))
    }

    fn new(
        metric: Metric,
        (top, height): (Depth, Depth),
        tiers: [OptimalTier; 2],
        threads: usize,
    ) -> Shape {
        let [stored, planned] = tiers.map(|tier| tier.layout(metric));
        let per_node = reads_on_one_axis(metric).map(|reads| 2.0 * reads);
        // Shared moves come off the openings, whose groups are then smaller.
        let loss: f64 = if metric == Metric::Qtm { 1.03 } else { 1.16 };
        let reads = cost::reads_of_a_sequence(metric, top) * loss.powi(height.into());
        // The first passes of a depth have long openings, and few moves to share.
        let first_passes = 0.002 * cost::reads_of_a_sequence(metric, planned.top);
        let nodes_each = reads / per_node[usize::from(height)] + first_passes;
        // A match is searched on from there, through any layers that are not stored.
        let unstored = cost::sequences(metric, top.saturating_sub(stored.top + 1));
        let wrong = unstored * (2.0 + 0.7 * stored.growth * stored.false_positives());
        let right = PoleLayout::entries(metric, top) / ALL_ENTRIES * 3.0;
        let matches =
            cost::time(1e6 * (WRONGLY * wrong + right * (wrong + 8.0))).as_secs_f64() / 1e6;
        let runs = 8.0 * 8000.0 * 3.0 * per_node[usize::from(height)] / 2.0;
        Shape {
            top,
            height,
            seconds: Layer::seconds(metric, top, ENTRY) + runs * RUN,
            bytes: Layer::bytes(metric, top)
                + threads as u64 * Join::thread_bytes(metric, top)
                + (Shelf::count(height) * Buckets::BUCKET_BYTES) as u64,
            seconds_each: reads * (READ + 1.5 * matches) + nodes_each * NODE,
            nodes_each,
        }
    }

    /// The sweep of as many of the `needed` amounts of work as fit, if any do.
    fn plan(self, needed: impl Iterator<Item = f64>, room: Room) -> Option<SweepPlan> {
        let most_nodes = (room.bytes.checked_sub(self.bytes)? as usize / NODE_BYTES).min(1 << 31);
        let most = (most_nodes as f64 / self.nodes_each)
            .min((room.seconds - self.seconds) / self.seconds_each);
        let (mut work, mut sum) = (Vec::new(), 0.0);
        for needed in needed.take(Task::SEARCHES) {
            if sum >= most {
                break;
            }
            work.push(needed.min(most - sum));
            sum += needed.min(most - sum);
        }
        let rate = sum / (self.seconds + sum * self.seconds_each);
        // Work that may turn out needless is worth as much as the next sweep that it may spare. Nor
        // should a search that needs little now be left a sweep behind the rest.
        let mean = (work.iter().map(|work| work * work).sum::<f64>() / sum)
            .min(3.0 * sum / work.len() as f64);
        let level: f64 = work.iter().map(|work| work.max(mean)).sum();
        let fixed = self.seconds / self.seconds_each;
        let all = (knob(2, 15) as f64 / 10.0 * fixed).max(level + knob(6, 35) as f64 / 100.0 * fixed).min(most).max(sum);
        let raised = ((all - sum) / (level - sum)).min(1.0);
        let ahead = (all - level).max(0.0) / work.len() as f64;
        work.iter_mut().for_each(|work| *work += (mean - *work).max(0.0) * raised + ahead);
        let Shape { top, height, .. } = self;
        let seconds = self.seconds + all * self.seconds_each;
        (sum > 0.0).then_some(SweepPlan {
            top,
            height,
            most_nodes,
            work,
            bytes: room.bytes,
            seconds,
            rate,
        })
    }
}
use crate::optimal::passes::knob;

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
        let plans = Shape::all(metric, tiers, room.threads).filter_map(|shape| {
            let fitting = needed.iter().take_while(|it| it.0 <= deepest(shape.top, shape.height));
            shape.plan(fitting.map(|it| it.1), room)
        });
        plans.max_by(|a, b| a.rate.total_cmp(&b.rate))
    }

    /// About how many seconds of one core the sweeps of a whole job take, if any fit. It has so many
    /// random `cubes`, and looks for their shortest solutions within `limit`.
    pub fn job_seconds(
        metric: Metric,
        (cubes, limit): (f64, Depth),
        tiers: [OptimalTier; 2],
        room: Room,
    ) -> Option<f64> {
        /// The fewest sweeps that a job takes, and the work that it does for each unit that it needs.
        const SWEEPS: f64 = 4.0;
        const OVERSHOOT: f64 = 1.3;
        let work = OVERSHOOT * cubes * cost::shortest_work(metric, limit);
        let seconds = Shape::all(metric, tiers, room.threads).filter_map(|shape| {
            let full = shape.plan([work].into_iter(), room)?;
            Some(work * shape.seconds_each + shape.seconds * (work / full.work[0]).max(SWEEPS))
        });
        seconds.min_by(f64::total_cmp)
    }
}

fn deepest(top: Depth, height: Depth) -> Depth {
    top + 1 + height + Waiting::STEPS as Depth
}
