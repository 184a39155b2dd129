//! The WebAssembly kernel: one 128-bit value for each lane.
//!
//! A module cannot ask for SIMD128 at run time, so this is compiled only where the build enables it.

use std::{arch::wasm32::*, mem::MaybeUninit};

use super::{Bytes, Kernel};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Simd128;

type Lanes = [v128; 2];

/// Defines methods that are one instruction on each lane of two vectors.
macro_rules! binary {
    ($($method:ident = $instruction:ident;)*) => {$(
        #[inline(always)]
        fn $method(self, a: Lanes, b: Lanes) -> Lanes {
            [$instruction(a[0], b[0]), $instruction(a[1], b[1])]
        }
    )*};
}

impl Kernel for Simd128 {
    type Vector = Lanes;

    binary! {
        add = u8x16_add;
        sub = u8x16_sub;
        min = u8x16_min;
        and = v128_and;
    }

    #[inline(always)]
    fn load(self, bytes: &Bytes) -> Lanes {
        // SAFETY: both types are 32 bytes, and any bits are valid in either.
        unsafe { std::mem::transmute(*bytes) }
    }

    #[inline(always)]
    fn store(self, vector: Lanes) -> Bytes {
        // SAFETY: both types are 32 bytes, and any bits are valid in either.
        unsafe { std::mem::transmute(vector) }
    }

    #[inline(always)]
    fn shuffle(self, table: Lanes, index: Lanes) -> Lanes {
        let index = self.and(index, [u8x16_splat(15); 2]);
        [u8x16_swizzle(table[0], index[0]), u8x16_swizzle(table[1], index[1])]
    }

    #[inline(always)]
    fn high_nibbles(self, vector: Lanes) -> Lanes {
        [u8x16_shr(vector[0], 4), u8x16_shr(vector[1], 4)]
    }

    #[inline(always)]
    fn interleave(self, a: Lanes, b: Lanes) -> [Lanes; 2] {
        let low = u8x16_shuffle::<0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23>;
        let high = u8x16_shuffle::<8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15, 31>;
        [[low(a[0], b[0]), low(a[1], b[1])], [high(a[0], b[0]), high(a[1], b[1])]]
    }

    #[inline(always)]
    fn words(self, [corners, edges]: Lanes) -> [u64; 3] {
        [
            u64x2_extract_lane::<0>(corners),
            u64x2_extract_lane::<0>(edges),
            u64x2_extract_lane::<1>(edges),
        ]
    }

    #[inline(always)]
    fn base_six(self, digits: Lanes) -> usize {
        // The weights are signed and 6^6 is too large for one, so the last pair is weighed apart.
        let weights = i16x8(1, 6, 36, 216, 1296, 7776, 1, 0);
        let pairs = i32x4_dot_i16x8(u16x8_extend_low_u8x16(digits[0]), weights);
        let low = u32x4_extract_lane::<0>(pairs) + u32x4_extract_lane::<1>(pairs);
        (low + u32x4_extract_lane::<2>(pairs) + 46_656 * u32x4_extract_lane::<3>(pairs)) as usize
    }

    /// WebAssembly has no prefetch. A short loop of loads that nothing waits for comes nearest.
    #[inline(always)]
    fn prefetch<T>(self, table: &[T], index: usize) {
        if let Some(item) = table.get(index).filter(|_| size_of::<T>() > 0) {
            // SAFETY: the item is borrowed and has a first byte, which may be padding.
            unsafe { std::ptr::from_ref(item).cast::<MaybeUninit<u8>>().read_volatile() };
        }
    }
}
