//! The AVX2 and AVX-512 kernels.
//!
//! A cube fills 256 bits, so the two share their byte operations. AVX-512 adds twice the
//! registers, and tests and packs four answers at a time. It keeps to 256-bit registers, because
//! wider ones lower the clock of some processors by more than they gain.

use std::arch::x86_64::*;

use super::{Bytes, Kernel, Queries, Routine};

/// Proof that the CPU has AVX2 and BMI2, and if `WIDE` also AVX-512 F, BW, DQ and VL.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct X86<const WIDE: bool>(());

pub(super) type Avx2 = X86<false>;
pub(super) type Avx512 = X86<true>;

impl Avx2 {
    pub(super) fn detect() -> Option<Avx2> {
        let found = is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("popcnt");
        found.then_some(X86(()))
    }

    #[inline]
    pub(super) fn run<J: Routine>(self, routine: J) -> J::Output {
        #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
        fn compiled<J: Routine>(kernel: Avx2, routine: J) -> J::Output {
            routine.run(kernel)
        }
        // SAFETY: `self` proves that the CPU has these features.
        unsafe { compiled(self, routine) }
    }
}

impl Avx512 {
    pub(super) fn detect() -> Option<Avx512> {
        let found = is_x86_feature_detected!("avx512f")
            && is_x86_feature_detected!("avx512bw")
            && is_x86_feature_detected!("avx512dq")
            && is_x86_feature_detected!("avx512vl");
        Avx2::detect().filter(|_| found).map(|_| X86(()))
    }

    #[inline]
    pub(super) fn run<J: Routine>(self, routine: J) -> J::Output {
        #[target_feature(enable = "avx2,bmi1,bmi2,popcnt,avx512f,avx512bw,avx512dq,avx512vl")]
        fn compiled<J: Routine>(kernel: Avx512, routine: J) -> J::Output {
            routine.run(kernel)
        }
        // SAFETY: `self` proves that the CPU has these features.
        unsafe { compiled(self, routine) }
    }
}

/// Defines methods that are one AVX2 instruction on two vectors.
macro_rules! binary {
    ($($method:ident = $instruction:ident;)*) => {$(
        #[inline(always)]
        fn $method(self, a: __m256i, b: __m256i) -> __m256i {
            // SAFETY: `self` proves that the CPU has AVX2.
            unsafe { $instruction(a, b) }
        }
    )*};
}

impl<const WIDE: bool> Kernel for X86<WIDE> {
    type Vector = __m256i;

    binary! {
        shuffle = _mm256_shuffle_epi8;
        add = _mm256_add_epi8;
        sub = _mm256_sub_epi8;
        min = _mm256_min_epu8;
        and = _mm256_and_si256;
    }

    #[inline(always)]
    fn load(self, bytes: &Bytes) -> __m256i {
        // SAFETY: both types are 32 bytes with that alignment, and any bits are valid in either.
        unsafe { std::ptr::from_ref(bytes).cast::<__m256i>().read() }
    }

    #[inline(always)]
    fn store(self, vector: __m256i) -> Bytes {
        // SAFETY: both types are 32 bytes, and any bits are valid in either.
        unsafe { std::mem::transmute(vector) }
    }

    #[inline(always)]
    fn high_nibbles(self, vector: __m256i) -> __m256i {
        // SAFETY: `self` proves that the CPU has AVX2.
        unsafe { _mm256_and_si256(_mm256_srli_epi16::<4>(vector), _mm256_set1_epi8(15)) }
    }

    #[inline(always)]
    fn interleave(self, a: __m256i, b: __m256i) -> [__m256i; 2] {
        // SAFETY: `self` proves that the CPU has AVX2.
        unsafe { [_mm256_unpacklo_epi8(a, b), _mm256_unpackhi_epi8(a, b)] }
    }

    #[inline(always)]
    fn words(self, vector: __m256i) -> [u64; 3] {
        // SAFETY: both types are 32 bytes, and any bits are valid in either.
        let words: [u64; 4] = unsafe { std::mem::transmute(vector) };
        [words[0], words[2], words[3]]
    }

    #[inline(always)]
    fn base_six(self, digits: __m256i) -> usize {
        // SAFETY: `self` proves that the CPU has AVX2.
        let halves = unsafe {
            let weights = _mm_cvtsi64_si128(0x0001_0601_0601_0601);
            let pairs = _mm_maddubs_epi16(_mm256_castsi256_si128(digits), weights);
            _mm_cvtsi128_si64(_mm_madd_epi16(pairs, _mm_set1_epi32(36 << 16 | 1))) as u64
        };
        // The high half of the product is the low half of `halves` plus 6^4 times its high half.
        (halves.wrapping_mul(1 << 32 | 1296) >> 32) as usize
    }

    #[inline(always)]
    fn prefetch<T>(self, table: &[T], index: usize) {
        // SAFETY: every x86-64 CPU has SSE, and a prefetch cannot fault.
        unsafe { _mm_prefetch::<_MM_HINT_T0>(table.as_ptr().wrapping_add(index).cast()) }
    }

    #[inline(always)]
    fn filter(self, table: &[u64], queries: Queries<'_>, kept: &mut [u32]) -> usize {
        let Queries { words, masks, tags } = queries;
        let whole = if WIDE && !table.is_empty() { words.len() / 4 * 4 } else { 0 };
        let mut count = 0;
        for at in (0..whole).step_by(4) {
            let (words, masks, tags) = (&words[at..at + 4], &masks[at..at + 4], &tags[at..at + 4]);
            let kept = &mut kept[count..count + 4];
            // SAFETY: `whole` is zero unless `self` proves that the CPU has AVX-512. Each load and
            // store covers one of the slices above, and the gather is clamped to `table`.
            unsafe {
                let last = _mm256_set1_epi64x(table.len() as i64 - 1);
                let words = _mm256_min_epu64(_mm256_loadu_si256(words.as_ptr().cast()), last);
                let words = _mm256_i64gather_epi64::<8>(table.as_ptr().cast(), words);
                let masks = _mm256_loadu_si256(masks.as_ptr().cast());
                let passed = _mm256_cmpeq_epi64_mask(_mm256_and_si256(words, masks), masks);
                let packed =
                    _mm_maskz_compress_epi32(passed, _mm_loadu_si128(tags.as_ptr().cast()));
                _mm_storeu_si128(kept.as_mut_ptr().cast(), packed);
                count += passed.count_ones() as usize;
            }
        }
        let rest = Queries { words: &words[whole..], masks: &masks[whole..], tags: &tags[whole..] };
        count + super::Plain.filter(table, rest, &mut kept[count..])
    }
}
