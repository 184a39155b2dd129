//! Many probes of a pruning table at once, so that their reads from memory overlap.

use tripole_core::{
    Cube, Depth,
    simd::{Kernel, Queries},
};

use super::{FilterReader, PruningTable};
use crate::{
    coordinate::{Coordinate, PartialKey},
    memory::BURST,
};

/// The buffers for one round of probes. Keep them and reuse them.
pub struct Probes {
    /// The probes whose reads have not started, by their number modulo [`BURST`].
    pending: [PartialKey; BURST],
    depths: [Depth; Probes::CAPACITY],
    words: [usize; Probes::CAPACITY],
    masks: [u64; Probes::CAPACITY],
    tags: [u32; Probes::CAPACITY],
}

/// A round of probes in progress. Their reads start in bursts; none waits for an answer.
pub struct ProbeRound<'a, K, L> {
    k: K,
    coord: &'a L,
    filter: FilterReader<'a>,
    top: Depth,
    probes: &'a mut Probes,
    asked: usize,
    unread: usize,
}

impl Probes {
    /// The most probes in a round.
    pub const CAPACITY: usize = 4096;

    /// Empty buffers.
    pub fn new() -> Box<Probes> {
        Box::new(Probes {
            pending: [PartialKey::default(); _],
            depths: [0; _],
            words: [0; _],
            masks: [0; _],
            tags: [0; _],
        })
    }

    /// Starts a round of probes of `pruning`.
    #[inline(always)]
    pub fn round<'a, K: Kernel, L: Coordinate>(
        &'a mut self,
        k: K,
        pruning: &'a PruningTable<L>,
    ) -> ProbeRound<'a, K, L> {
        let (coord, filter, top) = (pruning.coord(), pruning.filter.reader(), pruning.top());
        ProbeRound { k, coord, filter, top, probes: self, asked: 0, unread: 0 }
    }
}

impl<K: Kernel, L: Coordinate> ProbeRound<'_, K, L> {
    /// Asks whether the cube that has `labels`, times `right`, might be within `depth` moves of the
    /// goal.
    #[inline(always)]
    pub fn ask(&mut self, labels: K::Vector, right: &Cube, depth: Depth, tag: u32) {
        let number = self.asked;
        self.probes.depths[number] = depth;
        self.probes.tags[number] = tag;
        if depth <= self.top {
            self.probes.pending[number % BURST] = self.coord.partial_key(self.k, labels, right);
        }
        self.asked += 1;
        if self.asked.is_multiple_of(BURST) {
            self.start_reads(BURST);
        }
    }

    /// Finishes the keys of the last `count` probes, which began a burst, and prefetches their
    /// words.
    #[inline(always)]
    fn start_reads(&mut self, count: usize) {
        let Probes { pending, depths, words, masks, .. } = &mut *self.probes;
        let last = self.asked - count..self.asked;
        let (words, masks) = (&mut words[last.clone()], &mut masks[last.clone()]);
        let probes = pending.iter().zip(&depths[last]);
        for ((partial, &depth), (word, mask)) in probes.zip(words.iter_mut().zip(masks)) {
            (*word, *mask) = if depth <= self.top {
                let hash = self.coord.finish_key(self.k, partial).hash64();
                self.filter.locate(hash, depth)
            } else {
                self.unread += 1;
                (0, 0)
            };
        }
        for &word in &*words {
            self.k.prefetch(self.filter.words, word);
        }
    }

    /// The tags of the probes whose answer is "maybe", in order. Adds its table reads to `reads`.
    #[inline(always)]
    pub fn finish<'k>(
        mut self,
        kept: &'k mut [u32; Probes::CAPACITY],
        reads: &mut u64,
    ) -> &'k [u32] {
        let n = self.asked;
        self.start_reads(n % BURST);
        let Probes { words, masks, tags, .. } = &*self.probes;
        let queries = Queries { words: &words[..n], masks: &masks[..n], tags: &tags[..n] };
        let count = self.k.filter(self.filter.words, queries, kept);
        *reads += (n - self.unread) as u64;
        &kept[..count]
    }
}
