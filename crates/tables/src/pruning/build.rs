//! Building a pruning table: it marks the key at the end of each path of the
//! [fill](crate::build::fill).

use std::time::Duration;

use tripole_core::{
    Branch, Cube, Depth,
    simd::{Kernel, Simd},
};

use super::layers::{LayerBits, Patterns};
use crate::{
    Error, Monitor, Recipe, Table,
    build::{
        fill::{Bits, Fill, Mark},
        recipe::PruningRecipe,
    },
    coordinate::{Coordinate, Key, KeySink, PartialKey, scale},
    memory::{Pages, Words},
};

/// About how long one core takes to fill a pruning table of `bytes`.
pub(crate) fn fill_time(bytes: u64) -> Duration {
    Duration::from_secs_f64(bytes as f64 * 60e-9)
}

impl<L: Coordinate> Recipe for PruningRecipe<L> {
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
        let seed = self.seed(self.highest, simd, monitor)?;
        let keys: Vec<f64> = (0..=self.highest).map(|distance| seed.keys_at(distance)).collect();
        let layers =
            LayerBits::plan(&keys, 8.0 * self.bytes as f64 / self.coord.redundancy(), self.rule);
        let (words, marks) = (pages.as_atomic(), layers.marks(self.rule));
        let marker = || KeyMarker {
            coord: &*self.coord,
            partials: Vec::new(),
            keys: Keys { marks: &marks, bits: Bits::new(words), distance: 0 },
        };
        Fill { recipe: self, seed: &seed, top: layers.top() }.run(marker, simd, monitor)?;
        Ok(Table {
            words: Words::Private(pages),
            entries: seed.keys_within(layers.top()) as u64,
            parameters: layers.parameters(),
        })
    }
}

struct KeyMarker<'a, L> {
    coord: &'a L,
    /// Each with its distance.
    partials: Vec<(PartialKey, Depth)>,
    keys: Keys<'a>,
}

impl<L: Coordinate> Mark for KeyMarker<'_, L> {
    #[inline(always)]
    fn mark<K: Kernel>(&mut self, k: K, cube: &Cube, _: Option<Branch>, distance: Depth) {
        self.partials.push((self.coord.partial_key_of(k, cube), distance));
        if self.partials.len() == 32 {
            self.flush(k);
        }
    }

    #[inline(always)]
    fn finish<K: Kernel>(mut self, k: K) {
        self.flush(k);
        self.keys.bits.flush();
    }
}

impl<L: Coordinate> KeyMarker<'_, L> {
    #[inline(always)]
    fn flush<K: Kernel>(&mut self, k: K) {
        for (partial, distance) in self.partials.drain(..) {
            self.keys.distance = distance;
            self.coord.aliases(k, &partial, &mut self.keys);
        }
    }
}

/// Sets the bits of keys at one distance.
pub(crate) struct Keys<'a> {
    pub marks: &'a Patterns,
    pub bits: Bits<'a>,
    pub distance: Depth,
}

impl KeySink for Keys<'_> {
    #[inline(always)]
    fn take<K: Kernel>(&mut self, _: K, key: Key) {
        let hash = key.hash64();
        self.bits.set(scale(hash, self.bits.words()), self.marks.mask(self.distance, hash));
    }
}
