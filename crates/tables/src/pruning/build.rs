//! Building a pruning table: it marks the key at the end of each path of the
//! [fill](crate::build::fill).

use std::time::Duration;

use tripole_core::{
    Branch, Cube, Depth,
    simd::{Kernel, Simd},
};

use super::{FilterWriter, LayerBits, LayeredFilter};
use crate::{
    Error, Monitor, Recipe, Table,
    build::{
        fill::{Fill, Mark},
        recipe::PruningRecipe,
    },
    coordinate::{Coordinate, PartialKey},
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
        let seed = self.seed(self.highest, simd, monitor)?;
        let keys: Vec<f64> = (0..=self.highest).map(|distance| seed.keys_at(distance)).collect();
        let layers =
            LayerBits::plan(&keys, 8.0 * self.bytes as f64 / self.coord.redundancy(), self.rule);
        let (coord, top) = (&*self.coord, layers.top());
        LayeredFilter::build((layers, self.rule), self.bytes, seed.keys_within(top), |writer| {
            let marker = || KeyMarker { coord, partials: Vec::new(), writer: writer.clone() };
            Fill { recipe: self, seed: &seed, top }.run(marker, simd, monitor)
        })
    }
}

struct KeyMarker<'a, L> {
    coord: &'a L,
    /// Each with its distance.
    partials: Vec<(PartialKey, Depth)>,
    writer: FilterWriter<'a>,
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
        self.writer.flush();
    }
}

impl<L: Coordinate> KeyMarker<'_, L> {
    #[inline(always)]
    fn flush<K: Kernel>(&mut self, k: K) {
        for (partial, distance) in self.partials.drain(..) {
            self.coord.aliases(k, &partial, &mut (&mut self.writer, distance));
        }
    }
}
