//! One block of a layer that is never stored: a Bloom filter with room to spare.
//!
//! A key has one word, and sets one bit in each of its bytes, so a byte shuffle makes the bits of
//! several keys at once. Those of the even bytes stand for the key alone: one test of them turns
//! nearly every absent key away with all its entries. The entry shifts those of the odd bytes.
//!
//! An entry of a lower layer sets the same bits again, rotated, so one word answers for every
//! layer.

use std::array::from_fn;

use bytemuck::{cast_slice, cast_slice_mut};
use tripole_core::simd::{Bytes, Kernel};

use super::{layer::Block, runs::EdgeKeys};
use crate::{
    Error,
    coordinate::{HALF_TURNS, PoleEntry, Twin},
    memory::Pages,
    poles::EntrySet,
};

const LANES: usize = EdgeKeys::LANES;
const VECTORS: usize = EdgeKeys::CAPACITY / LANES;

/// How far an entry shifts its bit in one of the odd bytes. Each byte leaves out another bit of the
/// entry's number, so two entries of a key share at most one of their four bits.
const fn shift(entry: PoleEntry, byte: usize) -> u8 {
    entry % (1 << byte) + (entry >> byte >> 1 << byte)
}

/// For each odd byte, and each set of shifts: the entries that have one of those there.
static SHIFTED: [[EntrySet; 256]; 4] = {
    let (mut sets, mut at) = ([[0; 256]; 4], 0);
    while at < 4 * 256 * 16 {
        let (byte, set, entry) = (at / 4096, at / 16 % 256, at % 16);
        sets[byte][set] |= (set as EntrySet >> shift(entry as PoleEntry, byte) & 1) << entry;
        at += 1;
    }
    sets
};

/// How far the bits of each layer are rotated from those of the layer above.
const ROTATION: u32 = 24;

/// A number of words that has seven significant bits, so that a product of 32 bits takes a hash to
/// one of them.
#[derive(Clone, Copy, Default)]
struct WordCount {
    mantissa: u32,
    exponent: u32,
}

impl WordCount {
    /// At most so many `words`, but one at least.
    fn new(words: u32) -> WordCount {
        let exponent = (words.max(1).ilog2() + 1).saturating_sub(7);
        WordCount { mantissa: words.max(1) >> exponent, exponent }
    }

    fn words(self) -> usize {
        (self.mantissa << self.exponent) as usize
    }

    #[inline(always)]
    fn word(self, hash: u32) -> u32 {
        ((hash >> 7) * self.mantissa) >> (25 - self.exponent)
    }
}

/// Where the bits of a key are in the even bytes of its word and, before any shift, in the odd
/// ones.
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

    /// Makes those of `keys` in a filter of this `size`: with the bits of `entry`, or else only
    /// their own.
    #[inline(always)]
    fn make<K: Kernel>(
        &mut self,
        k: K,
        keys: &EdgeKeys,
        size: WordCount,
        entry: Option<PoleEntry>,
    ) {
        const POWERS: Bytes = {
            let (mut powers, mut at) = (Bytes::lanes(0, 0), 0);
            while at < 8 {
                (powers.0[at], powers.0[at + 16]) = (1 << at, 1 << at);
                at += 1;
            }
            powers
        };
        let packed = |entry| u32::from_le_bytes(from_fn(|byte| shift(entry, byte)));
        let [own, other] = [0, HALF_TURNS].map(|twin| packed(entry.unwrap_or(0) ^ twin));
        let [even, odd] = self.places.each_mut().map(|it| cast_slice_mut::<_, u32>(it));
        let words = self.words.as_flattened_mut();
        for at in 0..LANES * keys.vectors() {
            let ([first, second], twin) = (keys.edges(at).hashes(), keys.edges(at).twin_number());
            let [fixed, shifted] = places(second);
            (words[at], even[at]) = (size.word(first), fixed);
            odd[at] = match entry {
                Some(_) => {
                    (shifted + if twin == Twin::Other as u32 { other } else { own }) & 0x0707_0707
                }
                None => shifted,
            };
        }
        for at in 0..keys.vectors() {
            let even = k.shuffle(k.load(&POWERS), k.load(&self.places[0][at]));
            let odd = match entry {
                Some(_) => k.shuffle(k.load(&POWERS), k.load(&self.places[1][at])),
                None => k.load(&Bytes::default()),
            };
            let [low, high] = k.interleave(even, odd);
            self.bits[at] = [k.store(low), k.store(high)];
        }
    }

    #[inline(always)]
    fn vector(&self, at: usize) -> ([u32; LANES], &[u64]) {
        (self.words[at], cast_slice(&self.bits[at]))
    }
}

/// The three layers of one block, or of some of its entries. Keep it and reuse it.
pub(super) struct BlockFilter {
    pages: Pages,
    size: WordCount,
    /// The entries that it has been given.
    present: EntrySet,
    marks: Box<Marks>,
}

impl BlockFilter {
    /// A filter of at most so many `words`.
    pub fn new(words: usize) -> Result<BlockFilter, Error> {
        let none = Bytes::default();
        let marks =
            Box::new(Marks { words: [[0; _]; _], places: [[none; _]; _], bits: [[none; _]; _] });
        Ok(BlockFilter { pages: Pages::new(words)?, size: WordCount::default(), present: 0, marks })
    }

    /// Empties it, and gives it about so many `bits`, if it has room.
    pub fn clear(&mut self, bits: f64) {
        let words = self.pages.as_mut_slice();
        self.size = WordCount::new(words.len().min((bits / 64.0) as usize) as u32);
        words[..self.size.words()].fill(0);
        self.present = 0;
    }

    /// A bit for each of `keys`: whether the top layer might have it. Later bits mean nothing.
    ///
    /// The result is a bit set, because the addresses written in a list would depend on the reads,
    /// and later reads would wait for them.
    #[inline(always)]
    pub fn sift<K: Kernel>(&mut self, k: K, keys: &EdgeKeys) -> [u64; VECTORS / 8] {
        self.marks.make(k, keys, self.size, None);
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

    /// The entries that the layer so far `below` the top might have for one of the `keys` that it
    /// has last sifted. They are turns of that cube, and not of its twin.
    #[inline(always)]
    pub fn entries(&self, keys: &EdgeKeys, at: usize, below: u32) -> EntrySet {
        let (edges, (words, bits)) = (keys.edges(at), self.marks.vector(at / LANES));
        let word = self.pages.as_slice()[words[at % LANES] as usize].rotate_right(ROTATION * below);
        let places = cast_slice::<_, [u8; 4]>(&self.marks.places[1])[at];
        let mut own = self.present * EntrySet::from(!word & bits[Marks::ORDER[at % LANES]] == 0);
        for (byte, place) in places.into_iter().enumerate() {
            let shifts = word.to_le_bytes()[2 * byte + 1].rotate_right(place.into());
            own &= SHIFTED[byte][usize::from(shifts)];
        }
        // Adding U2 D2 to every entry swaps the two bytes, and the two halves of every four bits.
        let other = ((own & 0x3333) << 2 | own >> 2 & 0x3333).swap_bytes();
        let is_not = |twin: Twin| EntrySet::from(edges.twin_number() != twin as u32);
        (own * is_not(Twin::Other)) | (other * is_not(Twin::Own))
    }
}

impl Block for BlockFilter {
    #[inline(always)]
    fn set<K: Kernel>(&mut self, k: K, keys: &EdgeKeys, entry: PoleEntry, below: usize) {
        self.marks.make(k, keys, self.size, Some(entry));
        self.present |= Twin::Either.entries(entry);
        if below > 0 {
            let all: &mut [u64] = cast_slice_mut(&mut self.marks.bits[..keys.vectors()]);
            all.iter_mut().for_each(|bits| *bits = bits.rotate_left(ROTATION * below as u32));
        }
        let table = self.pages.as_mut_slice();
        // The last vector may have a few keys too many, which only costs their bits.
        for at in 0..keys.vectors() {
            let (words, bits) = self.marks.vector(at);
            // Some processors start no read while an earlier write lacks its address, so get those
            // first.
            words.iter().for_each(|&word| assert!((word as usize) < table.len()));
            for lane in 0..LANES {
                table[words[lane] as usize] |= bits[Marks::ORDER[lane]];
            }
        }
    }
}
