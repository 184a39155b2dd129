//! Filling a sieve: the key at the end of every path that [spreads](crate::spread) from the goal.

use std::{sync::Arc, time::Duration};

use tripole_core::{
    Cube, Depth, Path, Step, Steps,
    simd::{Kernel, Simd},
};

use super::layers::{Layers, Patterns, Slack};
use crate::{
    Error, Monitor, Recipe, Table,
    lens::{Collect, Glance, Key, Lens, scale},
    memory::{Pages, Words},
    spread::{Bits, Mark, Spread},
    survey::{Explore, Survey},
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
        let survey = self.survey(self.highest, simd, monitor)?;
        let keys: Vec<f64> = (0..=self.highest).map(|distance| survey.keys_at(distance)).collect();
        let layers =
            Layers::plan(&keys, 8.0 * self.bytes as f64 / self.lens.redundancy(), self.slack);
        let (words, marks) = (pages.as_atomic(), layers.marks(self.slack));
        let marker = || Marker {
            lens: &*self.lens,
            glanced: Vec::new(),
            keys: Keys { marks: &marks, bits: Bits::new(words), distance: 0 },
        };
        Spread { blueprint: self, survey: &survey, top: layers.top() }
            .run(marker, simd, monitor)?;
        Ok(Table {
            words: Words::Private(pages),
            entries: survey.keys_within(layers.top()) as u64,
            parameters: layers.parameters(),
        })
    }
}

impl<L: Lens> Blueprint<L> {
    /// A survey of at most `farthest` moves. It stays in memory beside the table, and may add an
    /// eighth to it.
    pub(crate) fn survey(
        &self,
        farthest: Depth,
        simd: Simd,
        monitor: &dyn Monitor,
    ) -> Result<Survey, Error> {
        let most_paths = (self.bytes as usize / 8 / size_of::<Path>()).clamp(50_000, 8_000_000);
        simd.run(Explore { blueprint: self, farthest, most_paths, monitor })
    }
}

struct Marker<'a, L> {
    lens: &'a L,
    /// Each with its distance.
    glanced: Vec<(Glance, Depth)>,
    keys: Keys<'a>,
}

impl<L: Lens> Mark for Marker<'_, L> {
    #[inline(always)]
    fn mark<K: Kernel>(&mut self, k: K, cube: &Cube, _: Option<Step>, distance: Depth) {
        self.glanced.push((self.lens.glance_at(k, cube), distance));
        if self.glanced.len() == 32 {
            self.settle(k);
        }
    }

    #[inline(always)]
    fn finish<K: Kernel>(mut self, k: K) {
        self.settle(k);
        self.keys.bits.flush();
    }
}

impl<L: Lens> Marker<'_, L> {
    #[inline(always)]
    fn settle<K: Kernel>(&mut self, k: K) {
        for (glance, distance) in self.glanced.drain(..) {
            self.keys.distance = distance;
            self.lens.aliases(k, &glance, &mut self.keys);
        }
    }
}

/// Sets the bits of keys at one distance.
struct Keys<'a> {
    marks: &'a Patterns,
    bits: Bits<'a>,
    distance: Depth,
}

impl Collect for Keys<'_> {
    #[inline(always)]
    fn take<K: Kernel>(&mut self, _: K, key: Key) {
        let hash = key.mix();
        self.bits.set(scale(hash, self.bits.words()), self.marks.mask(self.distance, hash));
    }
}
