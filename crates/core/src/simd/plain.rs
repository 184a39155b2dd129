//! The kernel that runs anywhere, and that the others are tested against.

use std::array::from_fn;

use super::{Bytes, Kernel};

/// Plain code, a byte at a time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Plain;

/// Keeps the bulky plain copy of a routine out of its caller.
#[inline(never)]
#[cfg(not(target_feature = "simd128"))]
pub(super) fn run<J: super::Routine>(routine: J) -> J::Output {
    routine.run(Plain)
}

// The operations on 32 bytes are not `#[inline]`. Each is some hundred instructions before the
// compiler vectorises it, and copies of them would be a third of the engines' code.
impl Kernel for Plain {
    type Vector = [u8; 32];

    #[inline(always)]
    fn load(self, bytes: &Bytes) -> [u8; 32] {
        bytes.0
    }

    #[inline(always)]
    fn store(self, vector: [u8; 32]) -> Bytes {
        Bytes(vector)
    }

    fn shuffle(self, table: [u8; 32], index: [u8; 32]) -> [u8; 32] {
        from_fn(|i| table[i & 16 | usize::from(index[i] & 15)])
    }

    fn add(self, a: [u8; 32], b: [u8; 32]) -> [u8; 32] {
        from_fn(|i| a[i].wrapping_add(b[i]))
    }

    fn sub(self, a: [u8; 32], b: [u8; 32]) -> [u8; 32] {
        from_fn(|i| a[i].wrapping_sub(b[i]))
    }

    fn min(self, a: [u8; 32], b: [u8; 32]) -> [u8; 32] {
        from_fn(|i| a[i].min(b[i]))
    }

    fn and(self, a: [u8; 32], b: [u8; 32]) -> [u8; 32] {
        from_fn(|i| a[i] & b[i])
    }

    fn high_nibbles(self, vector: [u8; 32]) -> [u8; 32] {
        from_fn(|i| vector[i] >> 4)
    }

    fn interleave(self, a: [u8; 32], b: [u8; 32]) -> [[u8; 32]; 2] {
        [0, 8].map(|half| from_fn(|i| [&a, &b][i % 2][(i & 16) + half + i % 16 / 2]))
    }

    #[inline]
    fn words(self, vector: [u8; 32]) -> [u64; 3] {
        let (words, _) = vector.as_chunks();
        [words[0], words[2], words[3]].map(u64::from_le_bytes)
    }

    #[inline]
    fn base_six(self, digits: [u8; 32]) -> usize {
        digits[..7].iter().rev().fold(0, |number, &digit| 6 * number + usize::from(digit))
    }
}
