//! A few cases of every operation, on which a kernel must agree with the plain one before it is used.
//!
//! A kernel that a CPU or an emulator gets wrong could make a table lose a shortest solution, and no
//! replay would show that.

use std::{array, hint::black_box};

use super::{Bytes, Kernel, Queries, Routine};

/// Yields the results of every operation.
pub(super) struct Exercise;

impl Routine for Exercise {
    type Output = Vec<u64>;

    #[inline(always)]
    fn run<K: Kernel>(self, k: K) -> Vec<u64> {
        // Hidden from the compiler, so that it is this CPU that does the work.
        let mut state = black_box(1u64);
        let mut random = move || {
            state = state.wrapping_mul(0x5851_f42d_4c95_7f2d).wrapping_add(1);
            state ^ state >> 32
        };
        let mut results = Vec::new();
        for round in 0..16 {
            let [a, b, index, digits] =
                [256, 256, 128, 6].map(|under| Bytes(array::from_fn(|_| (random() % under) as u8)));
            let (a, b, index) = (k.load(&a), k.load(&b), k.load(&index));
            let sums = [k.add(a, b), k.sub(a, b), k.min(a, b), k.and(a, b)];
            let moved = [[k.shuffle(a, index), k.high_nibbles(a)], k.interleave(a, b)];
            for vector in moved.into_iter().flatten().chain(sums) {
                results.extend(bytemuck::cast::<_, [u64; 4]>(k.store(vector)));
            }
            results.extend(k.words(a));
            results.push(k.base_six(k.load(&digits)) as u64);

            // Whole vectors of queries, and every number left over.
            const MOST: usize = 32;
            let table: [u64; 8] = array::from_fn(|_| random());
            let words: [usize; MOST] = array::from_fn(|_| random() as usize % table.len());
            let masks: [u64; MOST] =
                array::from_fn(|_| 1 << (random() % 64) | 1 << (random() % 64));
            let (tags, mut kept) = (array::from_fn::<_, MOST, _>(|at| at as u32), [0; MOST]);
            let (words, masks, tags) = (&words[round..], &masks[round..], &tags[round..]);
            let count = k.filter(&table, Queries { words, masks, tags }, &mut kept);
            results.extend(kept[..count].iter().map(|&tag| u64::from(tag)));
        }
        results
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::simd::{Plain, Simd};

    /// The plain kernel, with the operation of this number gone wrong.
    #[derive(Clone, Copy)]
    struct Faulty(usize);

    type Vector = <Plain as Kernel>::Vector;

    impl Faulty {
        fn spoil(self, operation: usize, vector: Vector) -> Vector {
            let mut bytes = Plain.store(vector);
            bytes.0[31] ^= u8::from(self.0 == operation);
            Plain.load(&bytes)
        }
    }

    impl Kernel for Faulty {
        type Vector = Vector;

        fn load(self, bytes: &Bytes) -> Vector {
            Plain.load(bytes)
        }
        fn store(self, vector: Vector) -> Bytes {
            Plain.store(vector)
        }
        fn shuffle(self, table: Vector, index: Vector) -> Vector {
            self.spoil(0, Plain.shuffle(table, index))
        }
        fn add(self, a: Vector, b: Vector) -> Vector {
            self.spoil(1, Plain.add(a, b))
        }
        fn sub(self, a: Vector, b: Vector) -> Vector {
            self.spoil(2, Plain.sub(a, b))
        }
        fn min(self, a: Vector, b: Vector) -> Vector {
            self.spoil(3, Plain.min(a, b))
        }
        fn and(self, a: Vector, b: Vector) -> Vector {
            self.spoil(4, Plain.and(a, b))
        }
        fn high_nibbles(self, vector: Vector) -> Vector {
            self.spoil(5, Plain.high_nibbles(vector))
        }
        fn interleave(self, a: Vector, b: Vector) -> [Vector; 2] {
            Plain.interleave(a, b).map(|vector| self.spoil(9, vector))
        }
        fn words(self, vector: Vector) -> [u64; 3] {
            Plain.words(self.spoil(6, vector))
        }
        fn base_six(self, digits: Vector) -> usize {
            Plain.base_six(digits) + usize::from(self.0 == 7)
        }
        fn filter(self, table: &[u64], queries: Queries<'_>, kept: &mut [u32]) -> usize {
            Plain.filter(table, queries, kept).saturating_sub(usize::from(self.0 == 8))
        }
    }

    #[test]
    fn a_fault_in_any_operation_shows() {
        for operation in 0..=10 {
            assert_eq!(Exercise.run(Faulty(operation)) == Exercise.run(Plain), operation == 10);
        }
    }

    /// Otherwise the tests that the kernels agree would pass over a broken one.
    #[test]
    fn every_kernel_of_this_machine_passes() {
        assert_eq!(Simd::available(), Simd::detected());
    }
}
