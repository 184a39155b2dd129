//! Looking up the descendants of many nodes in a layer, one block at a time.
//!
//! A node at *height* `k` has `top + 1 + k` moves left. Its descendants by `k` moves are never made:
//! they are its bucket's runs along the walks of `k` moves. Each is one read, which judges the turns
//! of the axis that the block has as U/D.

use std::{array::from_fn, ops::Range};

use tripole_core::{
    Axis, Cube, Depth, Metric, Move, Path, Steps, Symmetry,
    simd::{Kernel, Routine, Simd},
};

use super::{
    Buckets, CornerClasses, Layer,
    corners::Placed,
    filter::{BATCH, Batch, Filter, Patterns},
    layer::Runs,
    runs::{Keys, KeysSink, Run, Walk, shuffle_runs},
};
use crate::{
    Error, Monitor,
    coordinate::{HALF_TURNS, PoleCoordinate, PoleEntry},
    poles::{EntrySet, MAX_COST, PoleLayout},
};

/// The bits of a filter for each entry. Fewer keep it in a faster cache, and let more absent keys by.
const BITS: f64 = 24.0;
/// A filter has room for a block that is this many times as full as most. Fuller ones get fewer bits.
const SPARE: f64 = 3.0;
/// So many matches are handed on at a time.
const MATCHES: usize = 1 << 14;

/// The bucket of a node's image.
#[derive(Clone, Copy)]
pub struct Shelf {
    /// The class of its corners.
    pub class: usize,
    /// How many moves it has left after the `top + 1`.
    pub height: Depth,
    /// The axis of its last move, if it has one, on which the next may not be.
    pub axis: Option<Axis>,
}

impl Shelf {
    /// Its place among the buckets.
    #[inline(always)]
    pub fn number(self) -> usize {
        let row = CornerClasses::COUNT * usize::from(self.height) + self.class;
        4 * row + self.axis.map_or(3, |axis| axis as usize)
    }

    /// The height of the one with this number.
    #[inline(always)]
    pub fn height_of(number: usize) -> Depth {
        (number / 4 / CornerClasses::COUNT) as Depth
    }

    /// How many buckets there are, up to the height `highest`.
    pub fn count(highest: Depth) -> usize {
        4 * CornerClasses::COUNT * usize::from(highest + 1)
    }
}

/// A descendant of a node that the layer does not rule out.
#[derive(Clone, Copy, Debug)]
pub struct Match {
    /// The node's place among all that the buckets have.
    pub node: u32,
    walk: u32,
    symmetry: u8,
    turn: Move,
}

/// The search of some buckets of nodes in one layer.
pub struct Join<'a> {
    layer: &'a Layer,
    nodes: &'a Buckets,
    highest: Depth,
    blocks: Vec<Cube>,
    walks: Vec<Walk>,
    patterns: Box<Patterns>,
    /// By the moves that a read has left after `top + 1`, and by its own entry: the entries that it
    /// looks for in the top layer and in the two below.
    wanted: [[[EntrySet; 3]; 16]; MAX_COST],
    simd: Simd,
}

/// What a join knows of a run of nodes.
#[derive(Clone, Copy)]
struct Nodes {
    /// How many nodes the buckets before it have.
    earlier: u32,
    /// The moves that its reads have left after `top + 1`.
    spare: Depth,
}

/// The turn of U and D that leads from one entry to another, unless they are the same.
#[inline(always)]
fn turn_between(from: PoleEntry, to: PoleEntry) -> Option<Move> {
    Move::on_axis(Axis::UD, [(4 + to / 4 - from / 4) % 4, (4 + to % 4 - from % 4) % 4])
}

impl<'a> Join<'a> {
    /// The join of `nodes`, which are by [`Shelf::number`] up to the height `highest`.
    pub fn new(layer: &'a Layer, (nodes, highest): (&'a Buckets, Depth), simd: Simd) -> Join<'a> {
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
        Join {
            blocks: layer.corners.blocks(PoleCoordinate::get(simd)),
            patterns: Patterns::new(),
            wanted: from_fn(|spare| from_fn(|from| from_fn(|below| wanted(spare, from, below)))),
            layer,
            nodes,
            highest,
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
        8 * Join::filter_words(metric, top) as u64 + 4_000_000
    }

    fn filter_words(metric: Metric, top: Depth) -> usize {
        (PoleLayout::entries(metric, top) / 8000.0 * SPARE * BITS / 64.0) as usize + 1024
    }

    /// Fills each of `blocks`, looks every node's descendants up in it, and hands on the matches.
    pub fn run<E: From<Error>>(
        &self,
        blocks: impl Iterator<Item = usize>,
        monitor: &dyn Monitor,
        mut take: impl FnMut(&[Match]) -> Result<(), E>,
    ) -> Result<(), E> {
        let words = Join::filter_words(self.layer.metric, self.layer.top);
        let mut filter = Filter::new(&self.patterns, words)?;
        let (mut entries, mut placed, mut runs) = Default::default();
        let mut matches = Vec::new();
        for corners in blocks.map(|block| &self.blocks[block]) {
            let (join, placed) = (self, &mut placed);
            self.simd.run(FindRuns { join, corners, placed, runs: &mut runs });
            if runs.is_empty() {
                continue;
            }
            let (layer, filter) = (self.layer, &mut filter);
            self.simd.run(Fill { layer, corners, runs: &mut entries, filter });
            // A few blocks have many times the reads of most, and the caller must not wait for all.
            let mut reads = 0;
            let pieces = runs.chunk_by(|run: &Run<Nodes>, _| {
                reads = if reads < 16 * MATCHES { reads + run.count as usize } else { 0 };
                reads > 0
            });
            for runs in Vec::from_iter(pieces) {
                if monitor.is_cancelled() {
                    return Err(Error::Cancelled.into());
                }
                self.simd.run(Probe::new(self, filter, runs, &mut matches));
                if matches.len() >= MATCHES {
                    take(&matches)?;
                    matches.clear();
                }
            }
        }
        take(&matches)
    }

    /// The moves that take the matched node, as its bucket has it, to the matched descendant.
    #[inline(always)]
    pub fn moves(&self, found: &Match) -> impl Iterator<Item = Move> {
        let symmetry = Symmetry::from_index(found.symmetry.into());
        let path: &Path = &self.walks[found.walk as usize].path;
        let moves = path.moves().rev().map(Move::inverse).chain([found.turn]);
        moves.map(move |turn| symmetry.turn(turn))
    }
}

/// Finds the runs of nodes that reach a block.
struct FindRuns<'a> {
    join: &'a Join<'a>,
    corners: &'a Cube,
    placed: &'a mut Vec<Placed>,
    runs: &'a mut Vec<Run<Nodes>>,
}

impl Routine for FindRuns<'_> {
    type Output = ();

    #[inline(always)]
    fn run<K: Kernel>(self, k: K) {
        let FindRuns {
            join: Join { layer, nodes, highest, walks, wanted, .. },
            corners,
            placed,
            runs,
        } = self;
        layer.corners.place_all(k, (corners, walks.iter().map(|walk| &walk.forward)), placed);
        let spares = wanted.iter().take_while(|it| it[0] != [0; 3]).count() as Depth;
        runs.clear();
        for (index, (walk, placed)) in (0..).zip(walks.iter().zip(&*placed)) {
            // The node's next move is the walk's last, undone, or else the turn that is judged.
            let next = walk.path.steps().last().map_or(Axis::UD, |step| step.axis());
            let next = Symmetry::from_index(placed.symmetry()).axis(next) as usize;
            let [first, second] = [1, 2].map(|other| Some(Axis::ALL[(next + other) % 3]));
            for height in walk.cost..(walk.cost + spares).min(highest + 1) {
                for axis in [None, first, second] {
                    let span = nodes.spans[Shelf { class: placed.class(), height, axis }.number()];
                    if span.count > 0 {
                        runs.push(Run {
                            group: span.group,
                            count: span.count,
                            walk: index,
                            symmetry: placed.symmetry() as u8,
                            entry: walk.entry,
                            detail: Nodes { earlier: span.earlier, spare: height - walk.cost },
                        });
                    }
                }
            }
        }
    }
}

/// Makes `filter` that of one block.
struct Fill<'a, 'f> {
    layer: &'a Layer,
    corners: &'a Cube,
    runs: &'a mut Runs,
    filter: &'a mut Filter<'f>,
}

impl Routine for Fill<'_, '_> {
    type Output = ();

    #[inline(always)]
    fn run<K: Kernel>(self, k: K) {
        let Fill { layer, corners, runs, filter } = self;
        layer.find_runs(k, corners, runs);
        filter.clear(runs.counts(), BITS);
        layer.fill(k, runs, filter);
        filter.flush();
    }
}

/// Adds the matches of some runs to a list.
struct Probe<'a> {
    join: &'a Join<'a>,
    filter: &'a Filter<'a>,
    runs: &'a [Run<Nodes>],
    batch: Batch,
    /// For each key of the batch: its run, and its node.
    sources: [[u32; BATCH + Keys::COUNT]; 2],
    matches: &'a mut Vec<Match>,
}

impl<'a> Probe<'a> {
    fn new(
        join: &'a Join<'a>,
        filter: &'a Filter<'a>,
        runs: &'a [Run<Nodes>],
        matches: &'a mut Vec<Match>,
    ) -> Probe<'a> {
        Probe { join, filter, runs, batch: Batch::new(), sources: [[0; _]; _], matches }
    }

    #[inline(always)]
    fn flush(&mut self) {
        let Probe { join, filter, runs, batch, sources, matches } = self;
        let mut kept = [0; _];
        let count = filter.sift(batch, &mut kept);
        for at in kept[..count].iter().map(|&at| usize::from(at)) {
            let run = &runs[sources[0][at] as usize];
            let own = run.entry ^ (HALF_TURNS * u8::from(batch.is_twin(at)));
            let [top, middle, bottom] =
                join.wanted[usize::from(run.detail.spare)][usize::from(own)];
            let mut entries = filter.entries(batch, at, 0) & (top | middle | bottom);
            if entries & !top != 0 {
                entries &= top | filter.entries(batch, at, 1);
                if entries & bottom != 0 {
                    entries &= !bottom | filter.entries(batch, at, 2);
                }
            }
            while entries != 0 {
                let turn = turn_between(own, entries.trailing_zeros() as PoleEntry);
                let (node, walk, symmetry) = (sources[1][at], run.walk, run.symmetry);
                matches.extend(turn.map(|turn| Match { node, walk, symmetry, turn }));
                entries &= entries - 1;
            }
        }
        batch.count = 0;
    }
}

impl Routine for Probe<'_> {
    type Output = ();

    #[inline(always)]
    fn run<K: Kernel>(mut self, k: K) {
        let Join { layer, walks, nodes, .. } = self.join;
        shuffle_runs(k, (layer.corners, walks, nodes), self.runs, &mut self);
        self.flush();
    }
}

impl KeysSink<Nodes> for Probe<'_> {
    #[inline(always)]
    fn take(&mut self, index: usize, run: &Run<Nodes>, cubes: Range<usize>, keys: &Keys) {
        let (at, first) = (self.batch.count % BATCH, run.detail.earlier + cubes.start as u32);
        for offset in 0..Keys::COUNT {
            self.sources[0][at + offset] = index as u32;
            self.sources[1][at + offset] = first + offset as u32;
        }
        self.batch.push(keys, cubes.len(), self.filter.words(), 0);
        if self.batch.count >= BATCH {
            self.flush();
        }
    }
}
