//! Every operation of every vector kernel gives what the plain one does.

use tripole_core::{
    Scrambler,
    simd::{Bytes, Kernel, Plain, Queries, Routine, Simd},
};

/// The results of all operations on inputs drawn from this seed.
struct Everything(u64);

impl Routine for Everything {
    type Output = (Vec<Bytes>, [u64; 3], usize, Vec<u32>);

    #[inline(always)]
    fn run<K: Kernel>(self, k: K) -> Self::Output {
        let mut random = Scrambler::new(self.0);
        let [a, b, index, digits] =
            [256, 256, 128, 6].map(|bound| Bytes([0; 32].map(|_| random.below(bound) as u8)));
        let (a, b) = (k.load(&a), k.load(&b));
        let vectors = vec![
            k.store(k.shuffle(a, k.load(&index))),
            k.store(k.add(a, b)),
            k.store(k.sub(a, b)),
            k.store(k.min(a, b)),
            k.store(k.and(a, b)),
            k.store(k.high_nibbles(a)),
        ];

        let table: Vec<u64> = (0..50).map(|_| random.below(usize::MAX) as u64).collect();
        let tags: Vec<u32> = (0..random.below(40) as u32).collect();
        let words: Vec<usize> = tags.iter().map(|_| random.below(table.len())).collect();
        let masks: Vec<u64> =
            tags.iter().map(|_| 5u64.rotate_left(random.below(64) as u32)).collect();
        let mut kept = vec![0; tags.len()];
        k.prefetch(&table, table.len() + 1000);
        let count =
            k.filter(&table, Queries { words: &words, masks: &masks, tags: &tags }, &mut kept);
        kept.truncate(count);
        (vectors, k.words(a), k.base_six(k.load(&digits)), kept)
    }
}

#[test]
fn every_kernel_agrees_with_the_plain_one() {
    for simd in Simd::available() {
        for seed in 0..500 {
            assert_eq!(
                simd.run(Everything(seed)),
                Everything(seed).run(Plain),
                "{simd}, seed {seed}"
            );
        }
    }
}

#[test]
#[cfg(target_arch = "aarch64")]
fn arm_runs_on_neon() {
    assert_eq!(Simd::best().name(), "neon");
}
