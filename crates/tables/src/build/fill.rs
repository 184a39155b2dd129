//! The bulk of a build: every path onward from a [seed](crate::build::seed), in parallel.
//!
//! The onward paths reach many keys twice. That takes less time than remembering them would, and
//! setting a bit twice is harmless, so the result is the same on any number of threads.

use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};

use rayon::prelude::*;
use tripole_core::{
    Branch, Cube, Depth, Path,
    simd::{Kernel, Routine, Simd},
};

use super::{
    recipe::PruningRecipe,
    seed::{Seed, follow},
};
use crate::{Error, Monitor, coordinate::Coordinate};

/// Writes cubes into one kind of table.
pub(crate) trait Mark {
    /// Whether it needs paths that differ only in the order of two turns of one axis.
    const EVERY_ORDER: bool = false;

    /// Takes the end of a path of `distance` moves, whose last branch is `last`.
    fn mark<K: Kernel>(&mut self, k: K, cube: &Cube, last: Option<Branch>, distance: Depth);

    /// Writes whatever it has kept back.
    fn finish<K: Kernel>(self, k: K);
}

/// The paths that a table is filled along: the goals, every branch from each key of the seed, and
/// every canonical continuation beyond the seed, up to `top` moves.
pub(crate) struct Fill<'a, L> {
    pub recipe: &'a PruningRecipe<L>,
    pub seed: &'a Seed,
    pub top: Depth,
}

impl<L: Coordinate> Fill<'_, L> {
    /// Gives each path to one of the markers that it makes, on the current rayon pool.
    pub fn run<M: Mark>(
        &self,
        marker: impl Fn() -> M + Sync,
        simd: Simd,
        monitor: &dyn Monitor,
    ) -> Result<(), Error> {
        let Fill { seed, top, .. } = *self;
        let onward = seed.keys_within(top) / seed.keys_at(seed.reach()).max(1.0);
        let batch = ((200_000.0 / onward) as usize).max(1);
        let levels = seed.levels.iter().zip(0..=top);
        let batches: Vec<_> =
            levels.flat_map(|(paths, at)| paths.chunks(batch).map(move |c| (c, at))).collect();
        let done = AtomicUsize::new(0);
        batches.par_iter().with_max_len(1).try_for_each(|&(paths, distance)| {
            if monitor.is_cancelled() {
                return Err(Error::Cancelled);
            }
            simd.run(FillTask { fill: self, paths, distance, marker: marker() });
            monitor.advanced((done.fetch_add(1, Relaxed) + 1) as f64 / batches.len() as f64);
            Ok(())
        })
    }
}

/// The paths that lead on from some of the seed's keys at one distance.
struct FillTask<'a, L, M> {
    fill: &'a Fill<'a, L>,
    paths: &'a [Path],
    distance: Depth,
    marker: M,
}

impl<L: Coordinate, M: Mark> Routine for FillTask<'_, L, M> {
    type Output = ();

    #[inline(always)]
    fn run<K: Kernel>(self, k: K) {
        let FillTask { fill: &Fill { recipe, seed, top }, paths, distance, mut marker } = self;
        let PruningRecipe { branches, goals, .. } = recipe;
        let mut waiting = Vec::new();
        for path in paths {
            let cube = follow(k, goals, branches, path);
            if distance == 0 {
                marker.mark(k, &cube, None, 0);
            }
            waiting.push((cube, branches.next(path), distance));
            while let Some((cube, next, distance)) = waiting.pop() {
                for branch in next & branches.within(top - distance) {
                    let (cube, distance) =
                        (cube.compose(branches.cube(branch), k), distance + branches.cost(branch));
                    marker.mark(k, &cube, Some(branch), distance);
                    if seed.reach() < distance && distance < top {
                        let path = Path::default().then(branch);
                        let next =
                            branches.next(&if M::EVERY_ORDER { path.any_order() } else { path });
                        waiting.push((cube, next, distance));
                    }
                }
            }
        }
        marker.finish(k);
    }
}

/// Sets bits of a table many at a time, so that the reads of their words overlap.
#[derive(Clone)]
pub(crate) struct Bits<'a> {
    words: &'a [AtomicU64],
    pending: [(usize, u64); Bits::PENDING],
    count: usize,
}

impl<'a> Bits<'a> {
    const PENDING: usize = 512;

    /// A writer to `words`, with nothing pending.
    pub fn new(words: &'a [AtomicU64]) -> Bits<'a> {
        Bits { words, pending: [(0, 0); Bits::PENDING], count: 0 }
    }

    /// The size of the table.
    #[inline(always)]
    pub fn words(&self) -> usize {
        self.words.len()
    }

    /// Sets `mask` in a word, by the next [`Bits::flush`] at the latest.
    #[inline(always)]
    pub fn set(&mut self, word: usize, mask: u64) {
        // A browser has one thread, so its writes take no lock and overlap as they are.
        if cfg!(target_family = "wasm") {
            self.words[word].fetch_or(mask, Relaxed);
            return;
        }
        self.pending[self.count] = (word, mask);
        self.count += 1;
        if self.count == Bits::PENDING {
            self.flush();
        }
    }

    /// As [`Bits::set`], for a word of a [`CacheLine`](crate::bloom_line::CacheLine).
    #[inline(always)]
    pub fn set_in_line(&mut self, line: usize, (word, mask): (usize, u64)) {
        self.set(8 * line + word, mask);
    }

    /// Locked writes are slow and many bits are set already, so those are weeded out first.
    pub fn flush(&mut self) {
        let mut missing = 0;
        // A loop this short has the most reads under way.
        let sum =
            self.pending[..self.count].iter().map(|&(word, _)| self.words[word].load(Relaxed));
        std::hint::black_box(sum.fold(0, |a, b| a ^ b));
        for i in 0..std::mem::take(&mut self.count) {
            let (word, mask) = self.pending[i];
            self.pending[missing] = (word, mask);
            missing += usize::from(self.words[word].load(Relaxed) & mask != mask);
        }
        for &(word, mask) in &self.pending[..missing] {
            self.words[word].fetch_or(mask, Relaxed);
        }
    }
}
