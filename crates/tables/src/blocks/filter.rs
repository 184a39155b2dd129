//! One block of a layer that is never stored: a Bloom filter with room to spare.
//!
//! A key has one word, and sets one bit in each of its bytes, so a byte shuffle makes the bits of
//! several keys at once. Five of them stand for the key alone: one test of those turns nearly every
//! absent key away with all its entries. The entry shifts the other three.
//!
//! ```text
//! byte         3          5          7
//! shifted by   U's turn   D's turn   the sum of the two, modulo 4
//! ```

use std::{array::from_fn, ops::Range};

use bytemuck::{cast_slice, cast_slice_mut};
use tripole_core::simd::{Bytes, Kernel};

use super::{layer::Block, runs::Keys};
use crate::{
    Error,
    coordinate::{HALF_TURNS, PoleEntry, Twin},
    memory::Pages,
    poles::EntrySet,
};

const LANES: usize = Keys::LANES;
const VECTORS: usize = Keys::CAPACITY / LANES;

/// How far an entry shifts its three bits.
const fn shifts(entry: PoleEntry) -> [u8; 3] {
    [entry / 4, entry % 4, (entry / 4 + entry) % 4]
}

/// For each of the three, and each set of its shifts: the entries that have one of those.
const SHIFTED: [[EntrySet; 16]; 3] = {
    let (mut sets, mut at) = ([[0; 16]; 3], 0);
    while at < 3 * 16 * 16 {
        let (which, set, entry) = (at / 256, at / 16 % 16, at % 16);
        sets[which][set] |= (set as EntrySet >> shifts(entry as PoleEntry)[which] & 1) << entry;
        at += 1;
    }
    sets
};

/// The words of one layer. Their number has seven significant bits, so that a product of 32 bits
/// takes a hash to one of them.
#[derive(Clone, Copy, Default)]
struct Region {
    start: u32,
    mantissa: u32,
    exponent: u32,
}

impl Region {
    /// One of at most so many `words`, but of one at least.
    fn new(start: u32, words: u32) -> Region {
        let exponent = (words.max(1).ilog2() + 1).saturating_sub(7);
        Region { start, mantissa: words.max(1) >> exponent, exponent }
    }

    fn end(self) -> u32 {
        self.start + (self.mantissa << self.exponent)
    }

    #[inline(always)]
    fn word(self, hash: u32) -> u32 {
        self.start + (((hash >> 7) * self.mantissa) >> (25 - self.exponent))
    }
}

/// Where the bits of a key are in the even bytes of its word and, before any shift, in the odd ones.
#[inline(always)]
fn places(second_hash: u32) -> [u32; 2] {
    [second_hash >> 1 & 0x0707_0707, second_hash >> 5 & 0x0707_0707]
}

/// The word of each of some keys, and the bits that it has there.
struct Marks {
    words: [[u32; LANES]; VECTORS],
    places: [[Bytes; VECTORS]; 2],
    bits: [[Bytes; 2]; VECTORS],
    /// The vectors whose words are still to be written or read.
    pending: Range<usize>,
}

impl Marks {
    /// Where [`Marks::bits`] has those of each key, once two vectors have been interleaved.
    const ORDER: [usize; LANES] = [0, 1, 4, 5, 2, 3, 6, 7];

    /// Makes those of `keys` in a `layer`: with the bits of `entry`, or else only their own.
    #[inline(always)]
    fn make<K: Kernel>(&mut self, k: K, keys: &Keys, layer: Region, entry: Option<PoleEntry>) {
        const POWERS: Bytes = {
            let (mut powers, mut at) = (Bytes::lanes(0, 0), 0);
            while at < 8 {
                (powers.0[at], powers.0[at + 16]) = (1 << at, 1 << at);
                at += 1;
            }
            powers
        };
        let packed = |entry| {
            let [up, down, sum] = shifts(entry);
            u32::from_le_bytes([0, up, down, sum])
        };
        let [own, other] = [0, HALF_TURNS].map(|twin| packed(entry.unwrap_or(0) ^ twin));
        let [even, odd] = self.places.each_mut().map(|it| cast_slice_mut::<_, u32>(it));
        let words = self.words.as_flattened_mut();
        for at in 0..LANES * keys.vectors() {
            let ([first, second], twin) = (keys.edges(at).hashes(), keys.edges(at).twin_number());
            let [fixed, shifted] = places(second);
            (words[at], even[at]) = (layer.word(first), fixed);
            odd[at] = match entry {
                Some(_) => {
                    (shifted + if twin == Twin::Other as u32 { other } else { own }) & 0x0707_0707
                }
                None => shifted | 0x0808_0800,
            };
        }
        for at in 0..keys.vectors() {
            let even = k.shuffle(k.load(&POWERS), k.load(&self.places[0][at]));
            let [low, high] =
                k.interleave(even, k.shuffle(k.load(&POWERS), k.load(&self.places[1][at])));
            self.bits[at] = [k.store(low), k.store(high)];
        }
        self.pending = 0..keys.vectors();
    }

    /// Up to so many of the pending `vectors`, which then no longer are.
    #[inline(always)]
    fn take(&mut self, vectors: usize) -> Range<usize> {
        let end = self.pending.end.min(self.pending.start + vectors).min(VECTORS);
        std::mem::replace(&mut self.pending.start, end)..end
    }

    #[inline(always)]
    fn vector(&self, at: usize) -> ([u32; LANES], &[u64]) {
        (self.words[at], cast_slice(&self.bits[at]))
    }
}

/// The three layers of one block. Keep it and reuse it.
pub(super) struct Filter {
    pages: Pages,
    /// The top layer, and the two below it.
    layers: [Region; 3],
    marks: Marks,
    /// The keys that it has been asked about, and for each whether the top layer might have it.
    ///
    /// A list would be written at places that depend on the reads, and later reads would wait for that.
    asked: Keys,
    kept: [[u8; LANES]; VECTORS],
}

impl Filter {
    /// A filter of at most so many `words`.
    pub fn new(words: usize) -> Result<Filter, Error> {
        let none = Bytes::default();
        let marks = Marks { words: [[0; _]; _], places: [[none; _]; _], bits: [[none; _]; _], pending: 0..0 };
        let (pages, layers) = (Pages::new(words)?, Default::default());
        Ok(Filter { pages, layers, marks, asked: Keys::NONE, kept: [[0; _]; _] })
    }

    /// Empties it, and sizes its layers for so many entries each with so many `bits`.
    pub fn clear(&mut self, counts: [usize; 3], bits: f64) {
        let words = self.pages.as_mut_slice();
        let room = (words.len() - 3) as f64 / counts.iter().sum::<usize>().max(1) as f64;
        let mut end = 0;
        self.layers = counts.map(|count| {
            let layer = Region::new(end, (count as f64 * room.min(bits / 64.0)) as u32);
            end = layer.end();
            layer
        });
        words[..end as usize].fill(0);
    }

    /// Starts to look `keys` up.
    #[inline(always)]
    pub fn ask<K: Kernel>(&mut self, k: K, keys: &Keys) {
        self.marks.make(k, keys, self.layers[0], None);
        self.asked.clone_from(keys);
    }

    /// Reads the words of up to so many more `vectors` of them.
    #[inline(always)]
    pub fn sift(&mut self, vectors: usize) {
        let table = self.pages.as_slice();
        for at in self.marks.take(vectors) {
            let (words, bits) = self.marks.vector(at);
            for lane in 0..LANES {
                self.kept[at][lane] = u8::from(!table[words[lane] as usize] & bits[Marks::ORDER[lane]] == 0);
            }
        }
    }

    /// How many keys it has been asked about since the last call, and a bit for each: whether the top
    /// layer might have it. Later bits mean nothing.
    #[inline(always)]
    pub fn answers(&mut self) -> (usize, [u64; VECTORS / 8]) {
        self.sift(VECTORS);
        let mut bits = [0; VECTORS / 8];
        for (at, &kept) in self.kept.iter().enumerate() {
            // The product gathers the low bits of eight bytes.
            bits[at / 8] |= u64::from_le_bytes(kept).wrapping_mul(0x0102_0408_1020_4080) >> 56 << (at % 8 * 8);
        }
        (std::mem::take(&mut self.asked.count), bits)
    }

    /// The entries that the layer so far `below` the top might have for the key at `at` of those.
    /// They are turns of that cube, and not of its twin.
    #[inline(always)]
    pub fn entries(&self, at: usize, below: usize) -> EntrySet {
        let edges = self.asked.edges(at);
        let ([first, second], bits) = (edges.hashes(), self.marks.vector(at / LANES).1[Marks::ORDER[at % LANES]]);
        let word = self.pages.as_slice()[self.layers[below].word(first) as usize];
        let (bytes, [_, places @ ..]) = (word.to_le_bytes(), places(second)[1].to_le_bytes());
        let sets: [EntrySet; 3] = from_fn(|which| {
            let shifts = bytes[3 + 2 * which].rotate_right(places[which].into());
            SHIFTED[which][usize::from(shifts % 16)]
        });
        let own = sets[0] & sets[1] & (sets[2] * EntrySet::from(!word & bits == 0));
        // Adding U2 D2 to every entry swaps the two bytes, and the two halves of every four bits.
        let other = ((own & 0x3333) << 2 | own >> 2 & 0x3333).swap_bytes();
        let is_not = |twin: Twin| EntrySet::from(edges.twin_number() != twin as u32);
        (own * is_not(Twin::Other)) | (other * is_not(Twin::Own))
    }
}

impl Block for Filter {
    #[inline(always)]
    fn set<K: Kernel>(&mut self, k: K, keys: &Keys, entry: PoleEntry, below: usize) {
        self.write(VECTORS);
        self.marks.make(k, keys, self.layers[below], Some(entry));
    }

    #[inline(always)]
    fn write(&mut self, vectors: usize) {
        let table = self.pages.as_mut_slice();
        // The last vector may have a few keys too many, which only costs their bits.
        for at in self.marks.take(vectors) {
            let (words, bits) = self.marks.vector(at);
            // Some processors start no read while an earlier write lacks its address, so get those first.
            words.iter().for_each(|&word| assert!((word as usize) < table.len()));
            for lane in 0..LANES {
                table[words[lane] as usize] |= bits[Marks::ORDER[lane]];
            }
        }
    }
}
