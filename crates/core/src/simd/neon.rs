//! The NEON kernel: one 128-bit register for each lane.

use std::arch::{aarch64::*, asm, is_aarch64_feature_detected};

use super::{Bytes, Kernel};

/// Proof that the CPU has NEON.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Neon(());

type Lanes = [uint8x16_t; 2];

impl Neon {
    pub(super) fn detect() -> Option<Neon> {
        is_aarch64_feature_detected!("neon").then_some(Neon(()))
    }
}

/// Defines methods that are one NEON instruction on each lane of two vectors.
macro_rules! binary {
    ($($method:ident = $instruction:ident;)*) => {$(
        #[inline(always)]
        fn $method(self, a: Lanes, b: Lanes) -> Lanes {
            // SAFETY: `self` proves that the CPU has NEON.
            unsafe { [$instruction(a[0], b[0]), $instruction(a[1], b[1])] }
        }
    )*};
}

impl Kernel for Neon {
    type Vector = Lanes;

    binary! {
        add = vaddq_u8;
        sub = vsubq_u8;
        min = vminq_u8;
        and = vandq_u8;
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
        let index = self.and(index, self.load(&Bytes::lanes(15, 15)));
        // SAFETY: `self` proves that the CPU has NEON.
        unsafe { [vqtbl1q_u8(table[0], index[0]), vqtbl1q_u8(table[1], index[1])] }
    }

    #[inline(always)]
    fn high_nibbles(self, vector: Lanes) -> Lanes {
        // SAFETY: `self` proves that the CPU has NEON.
        unsafe { [vshrq_n_u8::<4>(vector[0]), vshrq_n_u8::<4>(vector[1])] }
    }

    #[inline(always)]
    fn interleave(self, a: Lanes, b: Lanes) -> [Lanes; 2] {
        // SAFETY: `self` proves that the CPU has NEON.
        let [first, second] = unsafe { [vzipq_u8(a[0], b[0]), vzipq_u8(a[1], b[1])] };
        [[first.0, second.0], [first.1, second.1]]
    }

    #[inline(always)]
    fn words(self, vector: Lanes) -> [u64; 3] {
        super::Plain.words(self.store(vector).0)
    }

    #[inline(always)]
    fn base_six(self, digits: Lanes) -> usize {
        const WEIGHTS: [u16; 8] = [1, 6, 36, 216, 1296, 7776, 46656, 0];
        // SAFETY: `self` proves that the CPU has NEON, and the load covers `WEIGHTS`.
        unsafe {
            let (digits, weights) = (vmovl_u8(vget_low_u8(digits[0])), vld1q_u16(WEIGHTS.as_ptr()));
            let low = vmull_u16(vget_low_u16(digits), vget_low_u16(weights));
            vaddvq_u32(vmlal_high_u16(low, digits, weights)) as usize
        }
    }

    #[inline(always)]
    fn prefetch<T>(self, table: &[T], index: usize) {
        // SAFETY: a prefetch changes no register or memory and cannot fault.
        unsafe {
            asm!(
                "prfm pldl1keep, [{}]",
                in(reg) table.as_ptr().wrapping_add(index),
                options(nostack, readonly, preserves_flags),
            );
        }
    }
}
