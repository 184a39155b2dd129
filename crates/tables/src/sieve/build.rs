//! Filling a sieve: a survey near the goal, then every path onward from it, in parallel.
//!
//! The onward paths reach many keys twice. That costs less than remembering them would, and setting
//! a bit twice is harmless, so the result is the same on any number of threads.

use std::{
    sync::{
        Arc,
        atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed},
    },
    time::Duration,
};

use rayon::prelude::*;
use tripole_core::{
    Cube, Depth, Path, StepMask, Steps,
    simd::{Job, Kernel, Simd},
};

use super::{
    layers::{Layers, Patterns, Slack},
    survey::{Explore, follow},
};
use crate::{
    Error, Monitor, Recipe, Table,
    lens::{Collect, Glance, Key, Lens, scale},
    memory::{Pages, Words},
};

/// Everything that decides a sieve's contents.
pub struct Blueprint<L> {
    /// Its name in the store, which must tell it from any other blueprint.
    pub name: String,
    /// Its size.
    pub bytes: u64,
    /// What it sees.
    pub lens: Arc<L>,
    /// The cubes at distance 0.
    pub goals: Vec<Cube>,
    /// The steps that it measures distance in. Each one's inverse is among them, at the same cost.
    pub steps: Steps,
    /// Which layers hold a key.
    pub slack: Slack,
    /// The highest layer that is of any use; at most [`Path::CAPACITY`].
    pub highest: Depth,
}

/// About how long one core takes to fill a sieve of `bytes`.
pub(crate) fn fill_time(bytes: u64) -> Duration {
    Duration::from_secs_f64(bytes as f64 * 60e-9)
}

impl<L: Lens> Recipe for Blueprint<L> {
    fn name(&self) -> String {
        self.name.clone()
    }

    fn bytes(&self) -> u64 {
        self.bytes
    }

    fn build_time(&self) -> Duration {
        fill_time(self.bytes)
    }

    fn build(&self, simd: Simd, monitor: &dyn Monitor) -> Result<Table, Error> {
        let mut pages = Pages::new(self.bytes as usize / 8)?;
        // The paths stay in memory beside the table, and may add an eighth to it.
        let most_paths = (self.bytes as usize / 8 / size_of::<Path>()).clamp(50_000, 8_000_000);
        let survey = simd.run(Explore { blueprint: self, most_paths, monitor })?;
        let keys: Vec<f64> = (0..=self.highest).map(|distance| survey.keys_at(distance)).collect();
        let layers =
            Layers::plan(&keys, 8.0 * self.bytes as f64 / self.lens.redundancy(), self.slack);

        let (top, reach) = (layers.top(), survey.reach());
        let levels = survey.levels.iter().zip(0..=top);
        let onward =
            keys[..=usize::from(top)].iter().sum::<f64>() / keys[usize::from(reach)].max(1.0);
        let batch = ((200_000.0 / onward) as usize).max(1);
        let batches: Vec<_> =
            levels.flat_map(|(paths, at)| paths.chunks(batch).map(move |c| (c, at))).collect();
        let (words, marks) = (pages.as_atomic(), layers.marks(self.slack));
        let done = AtomicUsize::new(0);
        batches.par_iter().with_max_len(1).try_for_each(|&(paths, distance)| {
            if monitor.is_cancelled() {
                return Err(Error::Cancelled);
            }
            let marker = Marker::new(words, &marks);
            simd.run(Fill { blueprint: self, paths, distance, reach, top, marker });
            monitor.advanced((done.fetch_add(1, Relaxed) + 1) as f64 / batches.len() as f64);
            Ok(())
        })?;
        Ok(Table {
            words: Words::Private(pages),
            entries: keys[..=usize::from(top)].iter().sum::<f64>() as u64,
            parameters: layers.parameters(),
        })
    }
}

/// Marks some surveyed keys at one distance, and all that lies beyond the survey's reach from them.
struct Fill<'a, L> {
    blueprint: &'a Blueprint<L>,
    paths: &'a [Path],
    distance: Depth,
    reach: Depth,
    top: Depth,
    marker: Marker<'a>,
}

impl<L: Lens> Job for Fill<'_, L> {
    type Output = ();

    #[inline(always)]
    fn run<K: Kernel>(self, k: K) {
        let Fill { blueprint, paths, distance, reach, top, mut marker } = self;
        let Blueprint { lens, steps, goals, .. } = blueprint;
        let lens: &L = lens;
        let leaving = StepMask(!steps.within(reach - distance).0);
        let (mut waiting, mut glances) = (Vec::new(), [Glance::default(); 64]);
        for path in paths {
            let cube = follow(k, goals, steps, path);
            marker.distance = distance;
            lens.aliases(k, &lens.glance(k, lens.labels(k, &cube), &Cube::SOLVED), &mut marker);
            waiting.push((cube, steps.next(path) & leaving, distance));
            while let Some((cube, next, distance)) = waiting.pop() {
                let labels = lens.labels(k, &cube);
                let next = next & steps.within(top - distance);
                for step in next {
                    glances[step.index()] = lens.glance(k, labels, steps.cube(step));
                }
                for step in next {
                    marker.distance = distance + steps.cost(step);
                    lens.aliases(k, &glances[step.index()], &mut marker);
                    if marker.distance < top {
                        let next = steps.next(&Path::default().then(step));
                        waiting.push((cube.compose(steps.cube(step), k), next, marker.distance));
                    }
                }
            }
        }
        marker.flush();
    }
}

/// Sets keys' bits some time after asking for their words, so that the reads overlap.
struct Marker<'a> {
    words: &'a [AtomicU64],
    marks: &'a Patterns,
    /// The distance of the keys now arriving.
    distance: Depth,
    pending: [(usize, u64); Marker::PENDING],
    count: usize,
}

impl<'a> Marker<'a> {
    const PENDING: usize = 256;

    fn new(words: &'a [AtomicU64], marks: &'a Patterns) -> Marker<'a> {
        Marker { words, marks, distance: 0, pending: [(0, 0); Marker::PENDING], count: 0 }
    }

    /// Locked writes are slow and many bits are set already, so those are weeded out first.
    #[inline(always)]
    fn flush(&mut self) {
        let mut missing = 0;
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

impl Collect for Marker<'_> {
    #[inline(always)]
    fn take<K: Kernel>(&mut self, k: K, key: Key) {
        let hash = key.mix();
        let word = scale(hash, self.words.len());
        k.prefetch(self.words, word);
        self.pending[self.count] = (word, self.marks.mask(self.distance, hash));
        self.count += 1;
        if self.count == Marker::PENDING {
            self.flush();
        }
    }
}
