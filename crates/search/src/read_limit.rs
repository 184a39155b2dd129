//! How fast this machine can read a table at random: the ceiling of any search on it.

use std::{hint::black_box, time::Instant};

use rayon::prelude::*;
use tripole_core::simd::{Kernel, Routine, Simd};

const READS: usize = 1 << 21;

/// Random reads of `words` a second, by all threads of the current rayon pool together, with as many
/// in flight as suits the machine best.
pub fn reads_per_second(words: &[u64], simd: Simd) -> f64 {
    let threads = rayon::current_num_threads();
    let rate = |in_flight: usize| {
        let start = Instant::now();
        (0..threads).into_par_iter().for_each(|thread| {
            black_box(simd.run(Read {
                words,
                in_flight,
                state: (in_flight * threads + thread) as u64,
            }));
        });
        (threads * READS) as f64 / start.elapsed().as_secs_f64()
    };
    [16, 32, 64, 128].map(rate).into_iter().fold(0.0, f64::max)
}

struct Read<'a> {
    words: &'a [u64],
    /// A power of two, up to 128.
    in_flight: usize,
    state: u64,
}

impl Routine for Read<'_> {
    type Output = u64;

    #[inline(always)]
    fn run<K: Kernel>(self, k: K) -> u64 {
        let Read { words, in_flight, mut state } = self;
        let (mut ring, mut sum) = ([0; 128], 0);
        for read in 0..READS {
            // Knuth's linear congruence: its high bits are random enough for a cache.
            state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
            let index = ((u128::from(state) * words.len() as u128) >> 64) as usize;
            k.prefetch(words, index);
            sum ^= words[std::mem::replace(&mut ring[(read & (in_flight - 1)) % 128], index)];
        }
        sum
    }
}
