//! Many probes of a pole table at once, so that their reads from memory overlap.
//!
//! Each stage is a short loop of its own over all the reads. It keeps its constants in registers,
//! has no jump that is hard to predict, and lets the compiler take several keys in one vector.

use tripole_core::{
    Axis, Branch, BranchSet, Cube, Depth,
    simd::{Bytes, Kernel},
};

use super::{EntrySet, Layered, PoleTable, WantedEntries, keyed, place};
use crate::{
    bloom_line::LineHash,
    coordinate::{Canonical, Edges},
};

/// The most reads of a round.
const READS: usize = 1024;
/// The most hits.
const HITS: usize = READS * EntrySet::BITS as usize;

/// The buffers for one round of probes. Keep them and reuse them.
pub struct PoleProbes {
    /// By cube: the turns that are asked about.
    asked: Vec<BranchSet>,
    /// The cubes whose own entries are set.
    open: [u16; READS],
    /// By read: 4 * the index of its cube + its axis.
    probes: [u16; READS],
    /// Its labels with the axis brought to U/D, and their corners' number.
    labels: [Bytes; READS],
    numbers: [u32; READS],
    /// Its transform, its edges after that, and the first line of its block and of the next.
    transforms: [u8; READS],
    edges: [[u32; 4]; READS],
    bounds: [[u32; 2]; READS],
    lines: [u32; READS],
    line_hashes: [LineHash; READS],
    /// The three words of its key, and the entries that they give.
    words: [[u64; READS]; 3],
    entries: [Layered; READS],
    /// The reads that have wanted entries, and those of their entries that are not yet hits.
    kept: [(u16, EntrySet); READS],
    hits: [Hit; HITS],
}

/// A turn that the table does not rule out for one cube.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Hit {
    /// The cube's index.
    pub cube: u16,
    /// The turn.
    pub branch: Branch,
}

/// A list that takes or leaves an item without a conditional jump. `N` is a power of two.
///
/// Its length is apart from its items, so that it stays in a register.
struct FixedList<'a, T, const N: usize> {
    items: &'a mut [T; N],
    count: usize,
}

impl<'a, T, const N: usize> FixedList<'a, T, N> {
    #[inline(always)]
    fn new(items: &'a mut [T; N]) -> Self {
        FixedList { items, count: 0 }
    }

    #[inline(always)]
    fn push_if(&mut self, wanted: bool, item: T) {
        self.items[self.count % N] = item;
        self.count += usize::from(wanted);
    }
}

impl PoleProbes {
    /// The most cubes that can be asked about at once.
    pub const CAPACITY: usize = READS / Axis::ALL.len();

    /// Empty buffers.
    pub fn new() -> Box<PoleProbes> {
        Box::new(PoleProbes {
            asked: Vec::new(),
            open: [0; _],
            probes: [0; _],
            labels: [Bytes::default(); _],
            numbers: [0; _],
            transforms: [0; _],
            edges: [[0; _]; _],
            bounds: [[0; _]; _],
            lines: [0; _],
            line_hashes: [LineHash::default(); _],
            words: [[0; _]; _],
            entries: [0; _],
            kept: [(0, 0); _],
            hits: [Hit::default(); _],
        })
    }

    /// Asks, for each cube in order, about these `turns`.
    #[inline(always)]
    pub fn ask(&mut self, turns: impl Iterator<Item = BranchSet>) {
        self.asked.clear();
        self.asked.extend(turns);
        assert!(self.asked.len() <= PoleProbes::CAPACITY);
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
        let (mut first_only, mut wanted) = (left <= self.top(), FixedList::new(&mut probes.probes));
        for (cube, &turns) in (0..).zip(&probes.asked) {
            if first_only {
                wanted.push_if(!turns.is_empty(), 4 * cube + first_axis(turns) as u16);
            } else {
                wanted.push_axes(cube, turns);
            }
        }
        let (mut count, mut hits) = (wanted.count.min(READS), 0);
        loop {
            self.fetch(k, cubes, count, probes);
            let open = self.collect(count, left, probes, &mut hits);
            *reads += count as u64;
            if !std::mem::take(&mut first_only) {
                return &probes.hits[..hits];
            }
            let mut wanted = FixedList::new(&mut probes.probes);
            for &cube in &probes.open[..open] {
                let turns = probes.asked[usize::from(cube)];
                wanted.push_axes(cube, turns & !BranchSet::on(first_axis(turns)));
            }
            count = wanted.count.min(READS);
        }
    }

    /// Makes the key of each of `count` reads, and gets its three words.
    #[inline(always)]
    fn fetch<K: Kernel>(
        &self,
        k: K,
        cubes: &[impl AsRef<Cube>],
        count: usize,
        to: &mut PoleProbes,
    ) {
        let (coord, table) = (self.coord, self.lines());
        for at in 0..count {
            let probe = usize::from(to.probes[at]);
            let labels = coord.labels(k, cubes[probe / 4].as_ref());
            (to.labels[at], to.numbers[at]) = coord.axis_to_ud(k, labels, probe);
        }
        for &number in &to.numbers[..count] {
            coord.prefetch(k, number);
        }
        for at in 0..count {
            let Canonical { block, transform } = coord.canonical(to.numbers[at]);
            (to.transforms[at], to.bounds[at]) = (transform, self.block(block));
        }
        for at in 0..count {
            to.edges[at] = coord.edges(k, &to.labels[at], to.transforms[at]);
        }
        for at in 0..count.next_multiple_of(8).min(READS) {
            let (edges, [start, end]) = (Edges::new(to.edges[at]), to.bounds[at]);
            to.transforms[at] = keyed(to.transforms[at], edges);
            (to.lines[at], to.line_hashes[at]) = place(edges, start..end);
        }
        // The closer together these start, the more of their pages are looked up at the same time.
        for &line in &to.lines[..count] {
            k.prefetch(table, line as usize);
        }
        for at in 0..count {
            [to.words[0][at], to.words[1][at], to.words[2][at]] =
                to.line_hashes[at].words(&table[to.lines[at] as usize]);
        }
    }

    /// Keeps the entries that are in the right layer for their move's cost, and adds those moves to
    /// the hits, of which there are so many `found`. Returns how many cubes are open.
    #[inline(always)]
    fn collect(
        &self,
        count: usize,
        left: Depth,
        probes: &mut PoleProbes,
        found: &mut usize,
    ) -> usize {
        let PoleProbes {
            asked,
            transforms,
            lines,
            line_hashes,
            words,
            entries,
            probes,
            kept,
            hits,
            open,
            ..
        } = probes;
        let (mut kept, mut open, mut hits) =
            (FixedList::new(kept), FixedList::new(open), FixedList { items: hits, count: *found });
        let (layout, WantedEntries { layered, bottom }) = (self.layout, self.wanted(left));
        for at in 0..count.next_multiple_of(8).min(READS) {
            entries[at] = layout.read(line_hashes[at], [words[0][at], words[1][at], words[2][at]]);
        }
        for at in 0..count {
            let entries = super::merged(entries[at] & layered[usize::from(transforms[at])]);
            kept.push_if(entries != 0, (at as u16, entries));
        }
        for index in 0..std::mem::take(&mut kept.count) {
            let (read, entries) = kept.items[index % READS];
            let at = usize::from(read) % READS;
            let place = (lines[at], line_hashes[at]);
            let entries = self.confirmed(entries, bottom[usize::from(transforms[at])], place);
            let own = 1 << (self.coord.entries(transforms[at])[0] % 16);
            open.push_if(entries & own != 0, probes[at] / 4);
            kept.push_if(entries & !own != 0, (read, entries & !own));
        }
        // Each round takes one entry from every read that has any.
        while kept.count > 0 {
            for index in 0..std::mem::take(&mut kept.count) {
                let (read, entries) = kept.items[index % READS];
                let (at, rest) = (usize::from(read) % READS, entries & entries.wrapping_sub(1));
                let branches =
                    &self.branches[usize::from(probes[at] % 4)][usize::from(transforms[at])];
                let branch = branches[entries.trailing_zeros() as usize % 16];
                let cube = probes[at] / 4;
                hits.push_if(asked[usize::from(cube)].contains(branch), Hit { cube, branch });
                kept.push_if(rest != 0, (read, rest));
            }
        }
        *found = hits.count;
        open.count
    }
}

/// The first axis that has one of `turns`, or else the last.
#[inline(always)]
fn first_axis(turns: BranchSet) -> Axis {
    let lacks = |axes| usize::from((turns & axes).is_empty());
    let first_two = BranchSet::on(Axis::UD) | BranchSet::on(Axis::RL);
    Axis::ALL[lacks(BranchSet::on(Axis::UD)) + lacks(first_two)]
}

impl FixedList<'_, u16, READS> {
    /// Adds a read of `cube` for each axis that has one of `turns`.
    #[inline(always)]
    fn push_axes(&mut self, cube: u16, turns: BranchSet) {
        for axis in Axis::ALL {
            self.push_if(!(turns & BranchSet::on(axis)).is_empty(), 4 * cube + axis as u16);
        }
    }
}
