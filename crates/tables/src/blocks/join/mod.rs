//! Looking up the descendants of many nodes in a layer, one block at a time.
//!
//! A node at *height* `k` has `top + 1 + k` moves left. Its descendants by `k` moves are never made:
//! they are its bucket's runs along the walks of `k` moves. Each is one read, which judges the turns
//! of the axis that the block has as U/D.

mod routines;

use std::array::from_fn;

use routines::{Fill, FindRuns, Found, Probe};
use tripole_core::{Axis, Cube, Depth, Metric, Move, Path, Step, Steps, Symmetry, simd::Simd};

use super::{Buckets, Layer, filter::Filter, layer::Runs, runs::Walk};
use crate::{
    Error, Monitor,
    coordinate::{PoleCoordinate, PoleEntry},
    poles::{EntrySet, MAX_COST, PoleLayout},
};

/// About how many blocks there are.
pub(super) const BLOCKS: f64 = 8000.0;
/// A filter has room for a block that is this many times as full as most. Fuller ones get fewer bits.
const SPARE: f64 = 2.5;
/// So many runs are looked up at a time.
const RUNS: usize = 256;
/// The moves from a node to a match: those of the highest node's walk, and the judged turn.
const MOST_STEPS: usize = 5;

/// A descendant of a node that the layer does not rule out.
#[derive(Clone, Copy, Debug)]
pub struct Match {
    /// The node's place among all that the buckets have.
    pub node: u32,
    walk: u32,
    symmetry: u8,
    turn: Step,
}

/// The search of some buckets of nodes in one layer.
pub struct Join<'a> {
    layer: &'a Layer,
    highest: Depth,
    blocks: Vec<Cube>,
    walks: Vec<Walk>,
    /// By walk: the moves that undo its own, and how many they are.
    undone: Vec<([Step; MOST_STEPS], u8)>,
    /// By walk: whether the narrower steps can make those moves.
    is_narrow: Vec<bool>,
    /// By symmetry: the image of each move.
    images: Vec<[Step; 64]>,
    /// By two entries: the turn from one to the other.
    turns: [[Step; 16]; 16],
    /// By the moves that a read has left after `top + 1`, and by its own entry: the entries that it
    /// looks for in the top layer and in the two below.
    wanted: [[[EntrySet; 3]; 16]; MAX_COST],
    simd: Simd,
}

/// The turn of U and D that leads from one entry to another, unless they are the same.
fn turn_between(from: PoleEntry, to: PoleEntry) -> Option<Move> {
    Move::on_axis(Axis::UD, [(4 + to / 4 - from / 4) % 4, (4 + to % 4 - from % 4) % 4])
}

impl<'a> Join<'a> {
    /// The join with `layer` of nodes up to the height `highest`. The `narrower` steps are the 45
    /// moves, with fewer that may follow each.
    pub fn new(layer: &'a Layer, (highest, narrower): (Depth, &Steps), simd: Simd) -> Join<'a> {
        assert!(usize::from(highest) < MOST_STEPS);
        let metric = layer.metric;
        let mut walks = Walk::all(&Steps::axis_moves(metric, |_, _| false), |cost| cost < highest);
        walks.retain(|walk| walk.cost <= highest);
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
            let mut moves = walk.path.moves().rev().map(|turn| Step::of(turn.inverse()));
            (from_fn(|_| moves.next().unwrap_or_default()), walk.path.steps().len() as u8)
        };
        let images =
            |it: Symmetry| from_fn(|step| Step::of(it.turn(Move::from_index(step % Move::COUNT))));
        let turn = |from: usize, to: usize| {
            turn_between(from as PoleEntry, to as PoleEntry).map_or(Step::default(), Step::of)
        };
        let undone: Vec<([Step; MOST_STEPS], u8)> = walks.iter().map(undone).collect();
        let follows =
            |pair: &[Step]| narrower.next(&Path::default().then(pair[0])).contains(pair[1]);
        Join {
            is_narrow: undone
                .iter()
                .map(|(steps, count)| steps[..usize::from(*count)].windows(2).all(follows))
                .collect(),
            undone,
            images: Symmetry::all().map(images).collect(),
            turns: from_fn(|from| from_fn(|to| turn(from, to))),
            blocks: layer.corners.blocks(PoleCoordinate::get(simd)),
            wanted: from_fn(|spare| from_fn(|from| from_fn(|below| wanted(spare, from, below)))),
            layer,
            highest,
            walks,
            simd,
        }
    }

    /// The most that a turn costs.
    fn dearest(&self) -> Depth {
        self.wanted.iter().take_while(|it| it[0] != [0; 3]).count() as Depth
    }

    /// How many blocks there are.
    pub fn blocks(&self) -> usize {
        self.blocks.len()
    }

    /// The bytes that each thread of a join holds.
    pub fn thread_bytes(metric: Metric, top: Depth) -> u64 {
        (8 + size_of::<Match>() / 2) as u64 * Join::filter_words(metric, top) as u64 + 4_000_000
    }

    /// Whether the filter of a block is small enough to stay in a core's share of the cache.
    pub fn stays_in_cache(metric: Metric, top: Depth) -> bool {
        PoleLayout::entries(metric, top) / BLOCKS < 1e6
    }

    /// The bits of a filter for each entry. Fewer miss the cache less, and let more absent keys by.
    fn bits(metric: Metric, top: Depth) -> f64 {
        if Join::stays_in_cache(metric, top) { 36.0 } else { 20.0 }
    }

    fn filter_words(metric: Metric, top: Depth) -> usize {
        (PoleLayout::entries(metric, top) / BLOCKS * SPARE * Join::bits(metric, top) / 64.0)
            as usize
            + 1024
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
        let mut filter = Filter::new(words)?;
        let (mut entries, mut found, mut matches) = (Runs::default(), Found::default(), Vec::new());
        for corners in blocks.map(|block| &self.blocks[block]) {
            self.simd.run(FindRuns { join: self, spans: &nodes.spans, corners, found: &mut found });
            if found.runs.is_empty() {
                continue;
            }
            self.simd.run(Fill { join: self, corners, runs: &mut entries, filter: &mut filter });
            // A few blocks have many times the reads of most, and the caller must not wait for all.
            for (runs, details) in found.runs.chunks(RUNS).zip(found.details.chunks(RUNS)) {
                if monitor.is_cancelled() {
                    return Err(Error::Cancelled.into());
                }
                let (filter, matches) = (&mut filter, &mut matches);
                self.simd.run(Probe {
                    join: self,
                    nodes,
                    filter,
                    runs,
                    details,
                    passed: 0,
                    matches,
                });
                // Taking matches up drives the filter out of the cache, so most wait for the block's end.
                if matches.len() >= words / 4 {
                    take(matches)?;
                    matches.clear();
                }
            }
            take(&matches)?;
            matches.clear();
        }
        Ok(())
    }

    /// The moves that take the matched node, as its bucket has it, to the matched descendant; and how
    /// many they are.
    #[inline(always)]
    pub fn steps(&self, found: &Match) -> ([Step; MOST_STEPS], usize) {
        let (mut steps, count) = self.undone[found.walk as usize];
        steps[usize::from(count) % MOST_STEPS] = found.turn;
        let images = &self.images[usize::from(found.symmetry)];
        (steps.map(|step| images[step.index()]), usize::from(count) + 1)
    }
}
