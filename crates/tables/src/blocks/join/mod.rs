//! Looking up the descendants of many nodes in a layer, one block at a time.
//!
//! A node at *height* `k` has `top + 1 + k` moves left. Its descendants by `k` moves are never
//! made: they are its bucket's runs along the walks of `k` moves. Each is one read, which judges
//! the turns of the axis that the block has as U/D.

mod routines;

use std::{array::from_fn, ops::Range, sync::OnceLock};

use routines::{BlockRuns, FillFilter, FindRuns, Probe};
use tripole_core::{Axis, Branch, Branches, Depth, Metric, Move, Path, Symmetry, simd::Simd};

use super::{Buckets, Layer, corners::BlockCorners, filter::BlockFilter, runs::Walk};
use crate::{
    Error, Monitor,
    coordinate::{PoleCoordinate, PoleEntry},
    poles::{EntrySet, MAX_COST, PoleLayout},
};

/// About how many blocks there are.
pub(super) const BLOCKS: f64 = 8000.0;
/// A filter has room for a block with this many times the mean number of keys. Fuller blocks get
/// fewer bits for each key.
const SPARE: f64 = 2.5;
/// The bits of a filter for each key that is set. Fewer miss the cache less, and let more absent
/// keys by.
const FEWEST_BITS: f64 = 20.0;
const MAX_BITS: f64 = 36.0;
/// So many runs are looked up at a time.
const RUNS: usize = 256;
/// The moves from a node to a match: those of the highest node's walk, and the judged turn.
const MAX_BRANCHES: usize = 5;

/// A descendant of a node that the layer does not rule out.
#[derive(Clone, Copy, Debug)]
pub struct Match {
    /// The node's place among all that the buckets have.
    pub node: u32,
    walk: u32,
    symmetry: u8,
    turn: Branch,
}

/// The search of some buckets of nodes in one layer.
pub struct Join<'a> {
    part_bits: f64,
    layer: &'a Layer,
    /// The most that a turn costs.
    dearest: Depth,
    blocks: &'static [BlockCorners],
    walks: Vec<Walk>,
    /// By walk: the heights of the nodes that it leads to.
    heights: Vec<Range<Depth>>,
    /// By walk: the moves that undo its own, and how many they are.
    undone: Vec<([Branch; MAX_BRANCHES], u8)>,
    /// By walk: whether the narrower branches can make those moves.
    is_narrow: Vec<bool>,
    /// By two entries: the turn from one to the other.
    turns: [[Branch; 16]; 16],
    /// By the moves that a read has left after `top + 1`, and by its own entry: the entries that it
    /// looks for in the top layer and in the two below.
    wanted: [[[EntrySet; 3]; 16]; MAX_COST],
    simd: Simd,
}

/// The turn of U and D that leads from one entry to another, unless they are the same.
fn turn_between(from: PoleEntry, to: PoleEntry) -> Option<Move> {
    Move::on_axis(Axis::UD, [(4 + to / 4 - from / 4) % 4, (4 + to % 4 - from % 4) % 4])
}

/// The bits of a filter in which so many `keys` are set.
fn filter_bits(keys: f64) -> f64 {
    (Join::CACHE_BITS / 2.0).clamp(FEWEST_BITS * keys, MAX_BITS * keys)
}

/// The entries of each part of a block, of which there are none if nothing reads it.
///
/// A large block is made and read in parts that stay in the cache. Each part takes all the reads
/// again, so the more of those there are, the fewer parts pay.
fn parts(found: &BlockRuns, part_bits: f64) -> impl Iterator<Item = Range<PoleEntry>> + use<> {
    let keys = found.fill.count(&Walk::ENTRIES) as f64;
    let reads: f64 = found.runs.iter().map(|run| f64::from(run.count)).sum();
    let is_enough = |&parts: &u8| {
        filter_bits(keys / f64::from(parts)) <= part_bits || f64::from(parts - 1) * reads > keys
    };
    let size = Walk::ENTRIES.end / [1, 2, 4].into_iter().find(is_enough).unwrap_or(8);
    let firsts = Walk::ENTRIES.step_by(size.into()).filter(move |_| reads > 0.0);
    firsts.map(move |first| first..first + size)
}

impl<'a> Join<'a> {
    /// A filter of this size stays in a core's share of the cache.
    pub const CACHE_BITS: f64 = 8.0 * 8e6;

    /// The join with `layer` of nodes up to the height `highest`. Those that are one higher stand
    /// only for the descendants whose first move costs more than one.
    ///
    /// The `narrower` branches are the 45 moves, with fewer that may follow each. A block whose
    /// filter would pass `part_bits` is made in parts.
    pub fn new(
        layer: &'a Layer,
        (highest, narrower): (Depth, &Branches),
        part_bits: f64,
        simd: Simd,
    ) -> Join<'a> {
        static BLOCK_CORNERS: OnceLock<Vec<BlockCorners>> = OnceLock::new();
        assert!(usize::from(highest) < MAX_BRANCHES);
        let metric = layer.metric;
        let mut walks =
            Walk::all(&Branches::axis_moves(metric, |_, _| false), |cost| cost < highest);
        walks.retain(|walk| walk.cost <= highest + 1);
        // A turn that leaves more than `top` moves is part of a longer walk.
        let layer_of = |spare: usize, turn| {
            usize::from(metric.cost(turn)).checked_sub(spare + 1).map(|below| below.min(2))
        };
        let wanted = |spare, from: usize, below| {
            let is_wanted = |&to: &PoleEntry| {
                turn_between(from as PoleEntry, to).and_then(|it| layer_of(spare, it))
                    == Some(below)
            };
            (0..16).filter(is_wanted).map(|entry| 1 << entry).sum()
        };
        let undone = |walk: &Walk| {
            let mut moves = walk.path.moves().rev().map(|turn| Branch::of(turn.inverse()));
            (from_fn(|_| moves.next().unwrap_or(Branch::NONE)), walk.path.branches().len() as u8)
        };
        let dearest = narrower.max_cost();
        let heights = |walk: &Walk| {
            let ends_cheaply = walk.path.moves().next_back().is_some_and(|it| metric.cost(it) == 1);
            walk.cost..(walk.cost + dearest).min(highest + 2 - Depth::from(ends_cheaply))
        };
        let turn = |from: usize, to: usize| {
            turn_between(from as PoleEntry, to as PoleEntry).map_or(Branch::default(), Branch::of)
        };
        let undone: Vec<([Branch; MAX_BRANCHES], u8)> = walks.iter().map(undone).collect();
        let follows =
            |pair: &[Branch]| narrower.next(&Path::default().then(pair[0])).contains(pair[1]);
        Join {
            part_bits,
            is_narrow: undone
                .iter()
                .map(|(branches, count)| branches[..usize::from(*count)].windows(2).all(follows))
                .collect(),
            undone,
            heights: walks.iter().map(heights).collect(),
            dearest,
            turns: from_fn(|from| from_fn(|to| turn(from, to))),
            blocks: BLOCK_CORNERS.get_or_init(|| layer.corners.blocks(PoleCoordinate::get(simd))),
            wanted: from_fn(|spare| from_fn(|from| from_fn(|below| wanted(spare, from, below)))),
            layer,
            walks,
            simd,
        }
    }

    /// How many blocks there are.
    pub fn blocks(&self) -> usize {
        self.blocks.len()
    }

    /// The bytes that each thread of a join holds.
    pub fn thread_bytes(metric: Metric, top: Depth) -> u64 {
        (8 + size_of::<Match>() / 2) as u64 * Join::filter_words(metric, top) as u64 + 4_000_000
    }

    /// Whether the filter of a typical block stays in the cache in one part.
    pub fn stays_in_cache(metric: Metric, top: Depth) -> bool {
        PoleLayout::entries(metric, top) / BLOCKS * MAX_BITS < Join::CACHE_BITS
    }

    fn filter_words(metric: Metric, top: Depth) -> usize {
        (filter_bits(PoleLayout::entries(metric, top) / BLOCKS * SPARE) / 64.0) as usize + 1024
    }

    /// About how many runs a join has, if a node stands for so many `reads` on each axis.
    pub fn runs(reads: f64) -> f64 {
        // Each of eight entries has a walk for each read, and a walk takes three buckets.
        BLOCKS * 8.0 * reads * 3.0
    }

    /// Fills each of `blocks`, looks up in it the descendants of `nodes`, which are by
    /// [`Shelf::number`](super::Shelf::number), and hands on the matches.
    pub fn run<E: From<Error>>(
        &self,
        nodes: &Buckets,
        blocks: impl Iterator<Item = usize>,
        monitor: &dyn Monitor,
        mut take: impl FnMut(&[Match]) -> Result<(), E>,
    ) -> Result<(), E> {
        let words = Join::filter_words(self.layer.metric, self.layer.top);
        let mut filter = BlockFilter::new(words)?;
        let (mut found, mut matches) = (BlockRuns::default(), Vec::new());
        for corners in blocks.map(|block| &self.blocks[block]) {
            self.simd.run(FindRuns { join: self, spans: &nodes.spans, corners, found: &mut found });
            for entries in parts(&found, self.part_bits) {
                let (filter, runs) = (&mut filter, &found.fill);
                self.simd.run(FillFilter { layer: self.layer, runs, entries: &entries, filter });
                // Cancellation is checked within a block, since a few have many times the usual
                // reads.
                for (runs, details) in found.runs.chunks(RUNS).zip(found.details.chunks(RUNS)) {
                    if monitor.is_cancelled() {
                        return Err(Error::Cancelled.into());
                    }
                    let (join, matches) = (self, &mut matches);
                    self.simd.run(Probe { join, nodes, filter, runs, details, passed: 0, matches });
                    // Searching on from matches evicts the filter from the cache, so most wait
                    // until the block is done.
                    if matches.len() >= words / 4 {
                        take(matches)?;
                        matches.clear();
                    }
                }
            }
            take(&matches)?;
            matches.clear();
        }
        Ok(())
    }

    /// The moves that take the matched node, as its bucket has it, to the matched descendant; and
    /// how many they are. The rest are [`Branch::NONE`].
    #[inline(always)]
    pub fn branches(&self, found: &Match) -> ([Branch; MAX_BRANCHES], usize) {
        let (mut branches, count) = self.undone[found.walk as usize];
        branches[usize::from(count) % MAX_BRANCHES] = found.turn;
        let images = Symmetry::from_index(found.symmetry.into()).branches();
        (branches.map(|branch| images[branch.index()]), usize::from(count) + 1)
    }
}
