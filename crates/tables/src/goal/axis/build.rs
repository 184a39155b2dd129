//! Building an axis table: it marks the end of each path of the [fill](crate::build::fill) under
//! the two axes that the path does not end on.

use tripole_core::{
    Branch, Cube, Depth,
    simd::{Kernel, Simd},
};

use super::AxisRuns;
use crate::{
    Error, Monitor, Table,
    build::fill::{Fill, Mark},
    coordinate::{AxisCoordinate, PartialAxisKey, ReducedCoordinate},
    pruning::{FilterWriter, LayerBits, LayeredFilter, PruningRecipe},
};

/// The entries for each key of the plain table: one for each axis but that of its first move home.
pub(in crate::goal) const ENTRIES_OF_A_KEY: f64 = 2.0;

/// Builds the axis table along the paths of `recipe`.
pub(in crate::goal) fn build(
    recipe: &PruningRecipe<ReducedCoordinate>,
    (coord, runs): &(AxisCoordinate, AxisRuns),
    simd: Simd,
    monitor: &dyn Monitor,
) -> Result<Table, Error> {
    let seed = recipe.seed(recipe.highest, simd, monitor)?;
    let entries = |distance| ENTRIES_OF_A_KEY * coord.redundancy() * seed.keys_at(distance);
    let entries: Vec<f64> = (0..=recipe.highest).map(entries).collect();
    let layers = LayerBits::plan(&entries, 8.0 * recipe.bytes as f64, recipe.rule);
    let entries = entries[..=layers.top().into()].iter().sum();
    LayeredFilter::build((layers, recipe.rule), recipe.bytes, entries, |writer| {
        let marker = || AxisMarker { coord, runs, partials: Vec::new(), writer: writer.clone() };
        Fill { recipe, seed: &seed, top: layers.top() }.run(marker, simd, monitor)
    })
}

struct AxisMarker<'a> {
    coord: &'a AxisCoordinate,
    runs: &'a AxisRuns,
    /// Each with its distance.
    partials: Vec<(PartialAxisKey, Depth)>,
    writer: FilterWriter<'a>,
}

impl Mark for AxisMarker<'_> {
    #[inline(always)]
    fn mark<K: Kernel>(&mut self, k: K, cube: &Cube, last: Option<Branch>, distance: Depth) {
        let last_axis = last.map(|branch| self.runs.axis_of(branch));
        for axis in 0..3 {
            if Some(axis) != last_axis {
                self.partials.push((self.coord.partial_aliases(k, cube, axis), distance));
            }
        }
        if self.partials.len() >= 32 {
            self.flush(k);
        }
    }

    #[inline(always)]
    fn finish<K: Kernel>(mut self, k: K) {
        self.flush(k);
        self.writer.flush();
    }
}

impl AxisMarker<'_> {
    #[inline(always)]
    fn flush<K: Kernel>(&mut self, k: K) {
        for (partial, distance) in self.partials.drain(..) {
            self.coord.aliases(k, partial, &mut (&mut self.writer, distance));
        }
    }
}
