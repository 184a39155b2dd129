//! A Bloom filter in one cache line, that keeps a set of up to 64 members for each key.
//!
//! A key has up to three words of its line. In each, its set is stored rotated by the hash, so one
//! rotation back tests the whole set at once. To give each member more bits in a word, the set is
//! *folded* first: `set | set.rotate_left(d)`. Bits are only ever added, so no member is lost.
//!
//! ```text
//! hash bits   0..6       6..9   9..15      15..18   18..24     24..27
//!             rotation   word   rotation   word     rotation   word
//! ```

use crate::coordinate::scale;

/// The words of one cache line.
pub(crate) type CacheLine = [u64; 8];

/// The part of a key's hash that says how it uses its line. Table files depend on all of this.
#[derive(Clone, Copy, Default)]
pub(crate) struct LineHash(pub u32);

impl LineHash {
    /// The line, among `lines`, of the key with this hash, and how it uses that line.
    #[inline(always)]
    pub fn of(hash: u64, lines: usize) -> (usize, LineHash) {
        (scale(hash, lines), LineHash(hash as u32))
    }

    /// The key's hash for further words of its line.
    #[inline(always)]
    pub fn rehashed(self) -> LineHash {
        // 2^64 over the golden ratio.
        LineHash((u64::from(self.0).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32) as u32)
    }

    /// The index in its line of the key's `nth` word, and the bits of it that stand for `set`.
    #[inline(always)]
    pub fn mark(self, nth: u32, set: u64) -> (usize, u64) {
        (self.word(nth), set.rotate_left(self.rotation(nth)))
    }

    /// The key's three words.
    #[inline(always)]
    pub fn words(self, line: &CacheLine) -> [u64; 3] {
        [line[self.word(0)], line[self.word(1)], line[self.word(2)]]
    }

    /// The set that the `nth` of the key's `words` has, with whatever other keys add to it.
    #[inline(always)]
    pub fn read(self, nth: u32, words: [u64; 3]) -> u64 {
        words[nth as usize].rotate_right(self.rotation(nth))
    }

    /// `set` folded by a distance that the `nth` rotation gives. `rank` counts the word's earlier
    /// folds.
    #[inline(always)]
    pub fn fold(self, nth: u32, rank: u32, set: u64) -> u64 {
        set | set.rotate_left(self.fold_distance(nth, rank))
    }

    /// The largest set whose [fold](LineHash::fold) is within `bits`.
    #[inline(always)]
    pub fn unfold(self, nth: u32, rank: u32, bits: u64) -> u64 {
        bits & bits.rotate_right(self.fold_distance(nth, rank))
    }

    /// An odd multiple of 2^`rank`, so that the folds of one word never lay two of a member's bits
    /// on each other.
    #[inline(always)]
    fn fold_distance(self, nth: u32, rank: u32) -> u32 {
        self.rotation(nth) & !0 << rank | 1 << rank
    }

    #[inline(always)]
    fn rotation(self, nth: u32) -> u32 {
        self.0 >> (9 * nth)
    }

    #[inline(always)]
    fn word(self, nth: u32) -> usize {
        (self.0 >> (9 * nth + 6)) as usize % 8
    }
}
