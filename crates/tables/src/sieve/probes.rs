//! Many questions to a sieve at once, so that their reads from memory overlap.

use tripole_core::{
    Cube, Depth,
    simd::{Kernel, Queries},
};

use super::{Sieve, layers::Patterns};
use crate::lens::{Lens, scale};

/// Room for one round of questions. Keep it and reuse it.
pub struct Probes {
    words: [usize; Probes::CAPACITY],
    masks: [u64; Probes::CAPACITY],
    tags: [u32; Probes::CAPACITY],
}

/// A round of questions in progress. Each starts its read; none waits for an answer.
pub struct Round<'a, K, L> {
    k: K,
    lens: &'a L,
    table: &'a [u64],
    patterns: &'a Patterns,
    top: Depth,
    probes: &'a mut Probes,
    asked: usize,
    unread: usize,
}

impl Probes {
    /// The most questions in a round.
    pub const CAPACITY: usize = 4096;

    /// Empty room.
    pub fn new() -> Box<Probes> {
        Box::new(Probes {
            words: [0; Probes::CAPACITY],
            masks: [0; Probes::CAPACITY],
            tags: [0; Probes::CAPACITY],
        })
    }

    /// Starts a round of questions to `sieve`.
    #[inline(always)]
    pub fn round<'a, K: Kernel, L: Lens>(
        &'a mut self,
        k: K,
        sieve: &'a Sieve<L>,
    ) -> Round<'a, K, L> {
        let Sieve { lens, words, patterns, top } = sieve;
        Round { k, lens, table: words, patterns, top: *top, probes: self, asked: 0, unread: 0 }
    }
}

impl<K: Kernel, L: Lens> Round<'_, K, L> {
    /// Asks whether the cube that has `labels`, times `right`, might look solved in `depth` moves.
    #[inline(always)]
    pub fn ask(&mut self, labels: K::Vector, right: &Cube, depth: Depth, tag: u32) {
        let (mut word, mut mask) = (0, 0);
        if depth <= self.top {
            let hash = self.lens.key(self.k, labels, right).mix();
            word = scale(hash, self.table.len());
            self.k.prefetch(self.table, word);
            mask = self.patterns.mask(depth, hash);
        } else {
            self.unread += 1;
        }
        self.probes.words[self.asked] = word;
        self.probes.masks[self.asked] = mask;
        self.probes.tags[self.asked] = tag;
        self.asked += 1;
    }

    /// The tags of the questions whose answer is "maybe", in order. Adds its table reads to `reads`.
    #[inline(always)]
    pub fn finish<'k>(self, kept: &'k mut [u32; Probes::CAPACITY], reads: &mut u64) -> &'k [u32] {
        let Probes { words, masks, tags } = &*self.probes;
        let n = self.asked;
        let queries = Queries { words: &words[..n], masks: &masks[..n], tags: &tags[..n] };
        let count = self.k.sift(self.table, queries, kept);
        *reads += (n - self.unread) as u64;
        &kept[..count]
    }
}
