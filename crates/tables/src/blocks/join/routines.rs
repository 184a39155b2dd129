//! What a join does for one block: find the runs of nodes, fill the filter, and look them up in it.

use std::ops::Range;

use tripole_core::{
    Axis, BranchSet, Depth, Symmetry,
    simd::{Kernel, Routine},
};

use super::{Join, Match, filter_bits};
use crate::blocks::{
    Buckets, Placed, Shelf,
    buckets::Span,
    corners::BlockCorners,
    filter::BlockFilter,
    layer::{FillRuns, Layer},
    runs::{BucketRun, EdgeKeys, KeysSink, shuffle_runs},
};
use crate::coordinate::PoleEntry;

/// The buckets at the end of a walk are asked for this many walks before they are looked at.
const AHEAD: usize = 12;

/// The runs of nodes that reach one block, and what else it takes. Keep it and reuse it.
#[derive(Default)]
pub(super) struct BlockRuns {
    pub placed: Vec<Placed>,
    pub runs: Vec<BucketRun>,
    pub details: Vec<RunDetail>,
    /// The runs that fill it.
    pub fill: FillRuns,
}

/// What else a join knows of a run.
#[derive(Clone, Copy)]
pub(super) struct RunDetail {
    /// How many nodes the buckets before it have.
    earlier: u32,
    /// The moves that its reads have left after `top + 1`.
    spare: Depth,
}

/// Finds the runs of nodes that reach a block.
pub(super) struct FindRuns<'a> {
    pub join: &'a Join<'a>,
    pub spans: &'a [Span],
    pub corners: &'a BlockCorners,
    pub found: &'a mut BlockRuns,
}

impl Routine for FindRuns<'_> {
    type Output = ();

    #[inline(always)]
    fn run<K: Kernel>(self, k: K) {
        let FindRuns { join, spans, corners, found: BlockRuns { placed, runs, details, fill } } =
            self;
        let Join { layer, heights, dearest, walks, .. } = join;
        layer.corners.place_all(k, (&corners.cube, walks.iter().map(|walk| &walk.forward)), placed);
        runs.clear();
        details.clear();
        let mut later = heights.iter().zip(&*placed).skip(AHEAD);
        for (index, (walk, placed)) in (0..).zip(walks.iter().zip(&*placed)) {
            if let Some((heights, placed)) = later.next() {
                for height in heights.clone() {
                    let row = Shelf::row(placed.class(), height);
                    [row.start, row.end - 1].into_iter().for_each(|shelf| k.prefetch(spans, shelf));
                }
            }
            if !corners.is_distinct[usize::from(walk.entry)] {
                continue;
            }
            // The node's next move is the walk's last, undone, or else the turn that is judged.
            let next = walk.path.branches().last().map_or(Axis::UD, |branch| branch.axis());
            let next = Symmetry::from_index(placed.symmetry()).axis(next) as usize;
            let [first, second] = [1, 2].map(|other| Some(Axis::ALL[(next + other) % 3]));
            for height in heights[index as usize].clone() {
                let kinds =
                    if join.is_narrow[index as usize] { &[false, true][..] } else { &[false] };
                for (&is_narrowed, axis) in
                    kinds.iter().flat_map(|it| [(it, None), (it, first), (it, second)])
                {
                    let shelf = Shelf { class: placed.class(), height, is_narrowed, axis };
                    let Span { group, earlier, count } = spans[shelf.number()];
                    if count > 0 {
                        let symmetry = placed.symmetry() as u8;
                        runs.push(BucketRun {
                            group,
                            count,
                            walk: index,
                            symmetry,
                            entry: walk.entry,
                        });
                        details.push(RunDetail { earlier, spare: height - walk.cost });
                    }
                }
            }
        }
        if !runs.is_empty() {
            // The dearest turn leads to the lowest layer that is looked at.
            layer.find_runs(k, &corners.cube, (*dearest).into(), fill);
        }
    }
}

/// Makes some `entries` of one block, and their twins, in `filter`.
pub(super) struct FillFilter<'a> {
    pub layer: &'a Layer,
    pub runs: &'a FillRuns,
    pub entries: &'a Range<PoleEntry>,
    pub filter: &'a mut BlockFilter,
}

impl Routine for FillFilter<'_> {
    type Output = ();

    #[inline(always)]
    fn run<K: Kernel>(self, k: K) {
        let FillFilter { layer, runs, entries, filter } = self;
        filter.clear(filter_bits(runs.count(entries) as f64));
        layer.fill(k, (runs, entries), filter);
    }
}

/// Adds the matches of some runs to a list.
pub(super) struct Probe<'a> {
    pub join: &'a Join<'a>,
    pub nodes: &'a Buckets,
    pub filter: &'a mut BlockFilter,
    /// The runs from that of the last match on, and how many keys of theirs it has looked up.
    pub runs: &'a [BucketRun],
    pub details: &'a [RunDetail],
    pub passed: usize,
    pub matches: &'a mut Vec<Match>,
}

impl Routine for Probe<'_> {
    type Output = ();

    #[inline(always)]
    fn run<K: Kernel>(mut self, k: K) {
        let Join { layer, walks, .. } = self.join;
        shuffle_runs(k, (layer.corners, walks, self.nodes), self.runs, &mut self);
    }
}

impl KeysSink for Probe<'_> {
    #[inline(always)]
    fn take<K: Kernel>(&mut self, k: K, keys: &EdgeKeys) {
        let Probe { join, filter, runs, details, passed, matches, .. } = self;
        for (word, kept) in filter.sift(k, keys).into_iter().enumerate() {
            for at in
                BranchSet(kept).map(|bit| 64 * word + bit.index()).take_while(|&at| at < keys.count)
            {
                // `passed` wraps below zero when a run begins among these keys.
                while passed.wrapping_add(at) >= runs[0].count as usize {
                    *passed = passed.wrapping_sub(runs[0].count as usize);
                    (*runs, *details) = (&runs[1..], &details[1..]);
                }
                let (BucketRun { walk, symmetry, entry, .. }, RunDetail { earlier, spare }) =
                    (runs[0], details[0]);
                let [top, middle, bottom] = join.wanted[usize::from(spare)][usize::from(entry)];
                let mut entries = filter.entries(keys, at, 0) & (top | middle | bottom);
                if entries & !top != 0 {
                    entries &= top | filter.entries(keys, at, 1);
                    if entries & bottom != 0 {
                        entries &= !bottom | filter.entries(keys, at, 2);
                    }
                }
                let node = earlier + passed.wrapping_add(at) as u32;
                for to in BranchSet(entries.into()) {
                    let turn = join.turns[usize::from(entry % 16)][to.index() % 16];
                    matches.push(Match { node, walk, symmetry, turn });
                }
            }
        }
        *passed = passed.wrapping_add(keys.count);
    }
}
