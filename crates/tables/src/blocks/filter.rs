//! One block of a layer that is never stored: a Bloom filter with room to spare.
//!
//! A key has one word. It sets three bits there whatever its entry, and two more that the entry
//! shifts. So one test of the three turns nearly every absent key away with all its entries.

use std::{array::from_fn, ops::Range};

use tripole_core::Scrambler;

use super::{
    layer::Lower,
    runs::{Keys, KeysSink, Run},
};
use crate::{
    Error,
    coordinate::{Twin, scale32},
    memory::Pages,
    poles::EntrySet,
};

/// Keys are gathered, so that the reads of their words overlap.
pub(super) const BATCH: usize = 512;
const PATTERNS: usize = 256;

/// The bits that keys set, before their rotation.
pub(super) struct Patterns {
    keys: [u64; PATTERNS],
    /// The two bits of entry 0.
    shifts: [[u8; 2]; PATTERNS],
    /// By entry and [`Twin`]: all that a key sets.
    marks: Vec<[u64; PATTERNS]>,
}

impl Patterns {
    pub fn new() -> Box<Patterns> {
        let mut random = Scrambler::new(0);
        // The key's bits keep clear of its entries', which would else seem to be set.
        let shifts: [[u8; 2]; PATTERNS] = from_fn(|_| [0, 16 + random.below(33) as u8]);
        let entries = |set: u64, pattern: usize| {
            shifts[pattern].iter().fold(0, |bits, &shift| bits | set << shift)
        };
        let keys = from_fn(|pattern| {
            let (taken, mut bits) = (entries(EntrySet::MAX.into(), pattern), 0u64);
            while bits.count_ones() < 3 {
                bits |= 1 << random.below(64) & !taken;
            }
            bits
        });
        let rows = (0..8).flat_map(|entry| Twin::ALL.map(|twin| twin.entries(entry)));
        let marks = rows.map(|set| from_fn(|it| keys[it] | entries(set.into(), it))).collect();
        Box::new(Patterns { keys, shifts, marks })
    }
}

/// Some keys: each one's hash, and which bits it has.
pub(super) struct Batch {
    pub hashes: [u32; BATCH + Keys::COUNT],
    /// Its word in the top layer.
    words: [u32; BATCH + Keys::COUNT],
    /// Its rotation in six bits, its pattern in eight, and then its row of [`Patterns::marks`].
    picks: [u32; BATCH + Keys::COUNT],
    pub count: usize,
}

impl Batch {
    pub fn new() -> Batch {
        Batch { hashes: [0; _], words: [0; _], picks: [0; _], count: 0 }
    }

    /// Adds the first `count` of `keys`, for a top layer of so many `words`.
    #[inline(always)]
    pub fn push(&mut self, keys: &Keys, count: usize, words: u32, entry: u8) {
        let places = self.count % BATCH..self.count % BATCH + Keys::COUNT;
        let hashes = &mut self.hashes[places.clone()];
        let (indexes, picks) = (&mut self.words[places.clone()], &mut self.picks[places]);
        for at in 0..Keys::COUNT {
            let edges = keys.edges(at);
            let [first, second] = edges.hashes();
            (hashes[at], indexes[at]) = (first, scale32(first, words));
            picks[at] = second >> 18 | (3 * u32::from(entry) + edges.twin_number()) << 14;
        }
        self.count += count;
    }

    /// Whether the key at `at` is that of its cube's twin.
    #[inline(always)]
    pub fn is_twin(&self, at: usize) -> bool {
        (self.picks[at] >> 14) % 3 == Twin::Other as u32
    }
}

/// The three layers of one block. Keep it and reuse it.
pub(super) struct Filter<'a> {
    patterns: &'a Patterns,
    pages: Pages,
    /// The words of the top layer, and of the two below it.
    layers: [Range<usize>; 3],
    pending: Batch,
}

impl<'a> Filter<'a> {
    /// A filter of at most so many `words`.
    pub fn new(patterns: &'a Patterns, words: usize) -> Result<Filter<'a>, Error> {
        let (pages, layers) = (Pages::new(words)?, Default::default());
        Ok(Filter { patterns, pages, layers, pending: Batch::new() })
    }

    /// Empties it, and sizes its layers for so many entries each with so many `bits`.
    pub fn clear(&mut self, counts: [usize; 3], bits: f64) {
        let words = self.pages.as_mut_slice();
        let room = (words.len() - 3) as f64 / counts.iter().sum::<usize>().max(1) as f64;
        let mut end = 0;
        self.layers = counts.map(|count| {
            let start = end;
            end += 1 + (count as f64 * room.min(bits / 64.0)) as usize;
            start..end
        });
        words[..end].fill(0);
    }

    /// The number of words in the top layer.
    #[inline(always)]
    pub fn words(&self) -> u32 {
        self.layers[0].end as u32
    }

    /// Sets the bits that it has kept back.
    #[inline(always)]
    pub fn flush(&mut self) {
        let Batch { words: indexes, picks, count, .. } = &mut self.pending;
        let (words, marks) = (self.pages.as_mut_slice(), self.patterns.marks.as_flattened());
        for (&word, &pick) in indexes[..std::mem::take(count)].iter().zip(&*picks) {
            words[word as usize] |= marks[pick as usize >> 6].rotate_left(pick);
        }
    }

    /// Writes to `kept` the places in `batch` of the keys that it might have, and returns how many.
    #[inline(always)]
    pub fn sift(&self, batch: &Batch, kept: &mut [u16; 2 * BATCH]) -> usize {
        let (words, mut count) = (self.pages.as_slice(), 0);
        for (at, (&word, &pick)) in batch.words[..batch.count].iter().zip(&batch.picks).enumerate()
        {
            let bits = self.patterns.keys[(pick as usize >> 6) % PATTERNS];
            kept[count % (2 * BATCH)] = at as u16;
            count += usize::from(!words[word as usize].rotate_right(pick) & bits == 0);
        }
        count
    }

    /// The entries that the layer so far `below` the top might have for the key at `at` of `batch`.
    #[inline(always)]
    pub fn entries(&self, batch: &Batch, at: usize, below: usize) -> EntrySet {
        let (pick, layer) = (batch.picks[at], &self.layers[below]);
        let word = layer.start + scale32(batch.hashes[at], layer.len() as u32) as usize;
        let (word, pattern) =
            (self.pages.as_slice()[word].rotate_right(pick), (pick as usize >> 6) % PATTERNS);
        let [first, second] = self.patterns.shifts[pattern];
        let has_key = !word & self.patterns.keys[pattern] == 0;
        (word >> first & word >> second) as EntrySet * EntrySet::from(has_key)
    }
}

impl KeysSink<Lower> for Filter<'_> {
    #[inline(always)]
    fn take(&mut self, _: usize, run: &Run<Lower>, cubes: Range<usize>, keys: &Keys) {
        let first = self.pending.count;
        self.pending.push(keys, cubes.len(), self.words(), run.entry);
        for (layer, count) in self.layers[1..].iter().zip(run.detail) {
            let count = (count as usize).saturating_sub(cubes.start).min(cubes.len());
            for at in first..first + count {
                let (hash, pick) = (self.pending.hashes[at], self.pending.picks[at]);
                let mark = self.patterns.marks.as_flattened()[pick as usize >> 6];
                let word = layer.start + scale32(hash, layer.len() as u32) as usize;
                self.pages.as_mut_slice()[word] |= mark.rotate_left(pick);
            }
        }
        if self.pending.count >= BATCH {
            self.flush();
        }
    }
}
