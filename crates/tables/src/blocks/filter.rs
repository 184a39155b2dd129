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

use std::array::from_fn;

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
    marks: Box<Marks>,
}

impl Filter {
    /// A filter of at most so many `words`.
    pub fn new(words: usize) -> Result<Filter, Error> {
        let none = Bytes::default();
        let marks =
            Box::new(Marks { words: [[0; _]; _], places: [[none; _]; _], bits: [[none; _]; _] });
        Ok(Filter { pages: Pages::new(words)?, layers: Default::default(), marks })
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

    /// A bit for each of `keys`: whether the top layer might have it. Later bits mean nothing.
    ///
    /// A list would be written at places that depend on the reads, and later reads would wait for that.
    #[inline(always)]
    pub fn sift<K: Kernel>(&mut self, k: K, keys: &Keys) -> [u64; VECTORS / 8] {
        self.marks.make(k, keys, self.layers[0], None);
        let (table, mut kept) = (self.pages.as_slice(), [[0; LANES]; VECTORS]);
        for (at, kept) in kept[..keys.vectors()].iter_mut().enumerate() {
            let (words, bits) = self.marks.vector(at);
            for lane in 0..LANES {
                kept[lane] = u8::from(!table[words[lane] as usize] & bits[Marks::ORDER[lane]] == 0);
            }
        }
        let mut bits = [0; VECTORS / 8];
        for (at, kept) in kept.into_iter().enumerate() {
            // The product gathers the low bits of eight bytes.
            bits[at / 8] |=
                u64::from_le_bytes(kept).wrapping_mul(0x0102_0408_1020_4080) >> 56 << (at % 8 * 8);
        }
        bits
    }

    /// The entries that the layer so far `below` the top might have for one of the `keys` that it has
    /// last sifted. They are turns of that cube, and not of its twin.
    #[inline(always)]
    pub fn entries(&self, keys: &Keys, at: usize, below: usize) -> EntrySet {
        let edges = keys.edges(at);
        let ([first, second], bits) =
            (edges.hashes(), self.marks.vector(at / LANES).1[Marks::ORDER[at % LANES]]);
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
        self.marks.make(k, keys, self.layers[below], Some(entry));
        let table = self.pages.as_mut_slice();
        // The last vector may have a few keys too many, which only costs their bits.
        for at in 0..keys.vectors() {
            let (words, bits) = self.marks.vector(at);
            // Some processors start no read while an earlier write lacks its address, so get those first.
            words.iter().for_each(|&word| assert!((word as usize) < table.len()));
            for lane in 0..LANES {
                table[words[lane] as usize] |= bits[Marks::ORDER[lane]];
            }
        }
    }
}
