//! Many probes of a pole table at once, so that their reads from memory overlap.
//!
//! Probes go through in bursts. Each stage is a short loop of its own over a burst, which keeps its
//! constants in registers and lets the compiler test several keys in one vector.

use tripole_core::{
    Axis, Cube, Depth, StepMask,
    simd::{Bytes, Kernel},
};

use super::{Layered, PoleTable};
use crate::{
    bloom_line::{Line, LineHash},
    coordinate::PoleKey,
    memory::BURST,
};

/// The buffers for one round of probes. Keep them and reuse them.
pub struct PoleProbes {
    /// The index of each cube, and a bit for each axis that is asked about.
    asked: Vec<(u16, u8)>,
    /// A burst's labels with the axis brought to U/D, and their corners' numbers.
    labels: [Bytes; BURST],
    numbers: [u32; BURST],
    /// The burst that is being prepared, and the one that is on its way from memory.
    bursts: [Burst; 2],
    /// The three words of each key of a burst, and the entries that they give.
    words: [[u64; BURST]; 3],
    entries: [Layered; BURST],
    hits: Vec<Hit>,
}

#[derive(Clone, Copy)]
struct Burst {
    size: usize,
    /// 4 * the index of a cube + an axis.
    probes: [u16; BURST],
    transforms: [u8; BURST],
    lines: [usize; BURST],
    line_hashes: [LineHash; BURST],
}

/// The turns of one axis that the table does not rule out for one cube.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hit {
    /// The cube's index.
    pub cube: usize,
    /// The moves, and perhaps a step numbered 63 that is no move.
    pub turns: StepMask,
}

impl PoleProbes {
    /// Empty buffers.
    pub fn new() -> Box<PoleProbes> {
        let line_hashes = [LineHash::default(); _];
        Box::new(PoleProbes {
            asked: Vec::new(),
            labels: [Bytes::default(); _],
            numbers: [0; _],
            bursts: [Burst {
                size: 0,
                probes: [0; _],
                transforms: [0; _],
                lines: [0; _],
                line_hashes,
            }; 2],
            words: [[0; _]; _],
            entries: [0; _],
            hits: Vec::new(),
        })
    }

    /// Asks, for each of up to 2^14 cubes in order, about every axis that has one of its `turns`.
    #[inline(always)]
    pub fn ask(&mut self, turns: impl Iterator<Item = StepMask>) {
        let bit = |turns: StepMask, axis| {
            u8::from(!(turns & StepMask::on(axis)).is_empty()) << axis as u8
        };
        let axes = |turns| bit(turns, Axis::UD) | bit(turns, Axis::RL) | bit(turns, Axis::FB);
        self.asked.clear();
        self.asked.extend(turns.enumerate().map(|(cube, turns)| (cube as u16, axes(turns))));
    }
}

impl PoleTable {
    /// Answers the `probes` about `cubes`, which have `left` moves left, and counts the `reads`.
    ///
    /// The hits are as [`PoleTable::turns`] gives them, with one cut. When `left` is at most the
    /// top layer, a cube's own entry under its first axis says whether any path can begin on the
    /// others, and they are read only if so.
    #[inline(always)]
    pub fn probe<'q, K: Kernel>(
        &self,
        k: K,
        cubes: &[impl AsRef<Cube>],
        left: Depth,
        probes: &'q mut PoleProbes,
        reads: &mut u64,
    ) -> &'q [Hit] {
        probes.hits.clear();
        let mut first_only = left <= self.top();
        loop {
            *reads += self.round(k, cubes, left, first_only, probes);
            let PoleProbes { asked, hits, .. } = &mut *probes;
            if !std::mem::take(&mut first_only) {
                return &probes.hits;
            }
            // The hits are in the order of the probes, so none is overwritten before its use.
            let mut count = 0;
            for hit in hits.iter().filter(|hit| hit.turns.contains(PoleTable::NO_TURN)) {
                let (cube, axes) = asked[hit.cube];
                (asked[count], count) = ((cube, axes & (axes - 1)), count + 1);
            }
            asked.truncate(count);
        }
    }

    /// Adds the hits for each probe, or for each cube's first. Yields the number of reads.
    #[inline(always)]
    fn round<K: Kernel>(
        &self,
        k: K,
        cubes: &[impl AsRef<Cube>],
        left: Depth,
        first_only: bool,
        probes: &mut PoleProbes,
    ) -> u64 {
        let PoleProbes { asked, labels, numbers, bursts: [next, last], words, entries, hits } =
            probes;
        let (coord, table) = (self.coord, self.lines());
        let (mut next, mut last, mut asked, mut reads) = (next, last, asked.iter(), 0);
        last.size = 0;
        loop {
            let mut size = 0;
            while size + Axis::ALL.len() <= BURST
                && let Some(&(cube, axes)) = asked.next()
            {
                let own_labels = coord.labels(k, cubes[usize::from(cube)].as_ref());
                let mut axes = if first_only { axes & axes.wrapping_neg() } else { axes };
                while axes != 0 {
                    let axis = axes.trailing_zeros() as usize;
                    (labels[size % BURST], numbers[size % BURST]) =
                        coord.axis_to_ud(k, own_labels, axis);
                    next.probes[size % BURST] = 4 * cube + axis as u16;
                    (size, axes) = (size + 1, axes & (axes - 1));
                }
            }
            for (transform, &number) in next.transforms.iter_mut().zip(&numbers[..size]) {
                *transform = coord.transform(number);
            }
            for (i, labels) in labels[..size].iter().enumerate() {
                let PoleKey { hash, transform, .. } =
                    coord.finish_key(k, labels, next.transforms[i]);
                ((next.lines[i], next.line_hashes[i]), next.transforms[i]) =
                    (LineHash::of(hash, table.len()), transform);
            }
            for &line in &next.lines[..size] {
                k.prefetch(table, line);
            }
            self.read(table, last, words, entries);
            self.collect(last, entries, left, hits);
            if size == 0 {
                return reads;
            }
            (next.size, reads) = (size, reads + size as u64);
            (next, last) = (last, next);
        }
    }

    /// Finds the entries of each key.
    #[inline(always)]
    fn read(
        &self,
        table: &[Line],
        burst: &Burst,
        words: &mut [[u64; BURST]; 3],
        entries: &mut [Layered; BURST],
    ) {
        let (size, layout) = (burst.size.min(BURST), self.layout);
        for i in 0..size {
            [words[0][i], words[1][i], words[2][i]] =
                burst.line_hashes[i].words(&table[burst.lines[i]]);
        }
        for i in 0..size.next_multiple_of(8).min(BURST) {
            entries[i] = layout.read(burst.line_hashes[i], [words[0][i], words[1][i], words[2][i]]);
        }
    }

    /// Keeps the entries that are in the right layer for their move's cost, and names those moves.
    #[inline(always)]
    fn collect(
        &self,
        burst: &Burst,
        entries: &mut [Layered; BURST],
        left: Depth,
        hits: &mut Vec<Hit>,
    ) {
        const { assert!(BURST <= u64::BITS as usize) };
        let (entry_masks, mut found) = (self.entry_masks(left), 0u64);
        for i in (0..burst.size.min(BURST)).rev() {
            entries[i] &= entry_masks[usize::from(burst.transforms[i])];
            found = 2 * found + u64::from(entries[i] != 0);
        }
        while found != 0 {
            let i = found.trailing_zeros() as usize % BURST;
            let probe = usize::from(burst.probes[i]);
            let turns = self.steps_to(entries[i], probe % 4, burst.transforms[i]);
            hits.push(Hit { cube: probe / 4, turns });
            found &= found - 1;
        }
    }
}
