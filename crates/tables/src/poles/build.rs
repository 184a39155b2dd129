//! Building a pole table: it enters the end of each path of the [fill](crate::build::fill) under
//! the two axes that the path does not end on, and two moves higher under the third.

use std::time::Duration;

use tripole_core::{
    Axis, Cube, Depth, Metric, Step,
    simd::{Bytes, Kernel, Simd},
};

use super::{
    EntrySet, PoleLayout,
    writer::{Regions, Writer},
};
use crate::{
    Error, Monitor, Recipe, Table,
    build::fill::{Fill, Mark},
    coordinate::{HALF_TURNS, PoleCoordinate, PoleEntry, PoleKey, SymCoordinate},
    memory::{Pages, Words},
    pruning::PruningRecipe,
};

/// How to build a pole table.
pub struct PoleRecipe {
    /// Its name, size and steps, and the coordinate that its seed uses.
    pub recipe: PruningRecipe<SymCoordinate>,
    /// The coordinate that makes its keys.
    pub coord: &'static PoleCoordinate,
    /// The metric of those steps.
    pub metric: Metric,
    /// Its layers.
    pub layout: PoleLayout,
}

impl PoleRecipe {
    /// About how long one core takes to fill a table of this layout.
    pub(crate) fn time(layout: PoleLayout) -> Duration {
        Duration::from_secs_f64(layout.entries * 60e-9)
    }
}

impl Recipe for PoleRecipe {
    fn name(&self) -> String {
        self.recipe.name()
    }

    fn bytes(&self) -> u64 {
        self.recipe.bytes
    }

    fn build_time(&self) -> Duration {
        PoleRecipe::time(self.layout)
    }

    fn build(&self, simd: Simd, monitor: &dyn Monitor) -> Result<Table, Error> {
        let PoleRecipe { recipe, coord, layout, .. } = self;
        let mut pages = Pages::new(recipe.bytes as usize / 8)?;
        let seed = recipe.seed(layout.top - 2, simd, monitor)?;
        let regions = Regions::new(pages.as_mut_slice(), *layout);
        let marker = || PoleMarker {
            coord,
            top: layout.top,
            writer: Writer::new(&regions),
            pending: [Default::default(); _],
            count: 0,
        };
        Fill { recipe, seed: &seed, top: layout.top }.run(marker, simd, monitor)?;
        Ok(Table {
            words: Words::Private(pages),
            entries: layout.entries as u64,
            parameters: [0; 64],
        })
    }
}

/// The moves that it takes to end any path on another axis: a turn of that axis, and the turn back.
///
/// The fill follows few paths but shortest ones. This covers all that are longer by two or more.
const DETOUR: Depth = 2;

/// Keys whose transforms are looked up together.
const BATCH: usize = 128;

struct PoleMarker<'a, 't> {
    coord: &'a PoleCoordinate,
    top: Depth,
    writer: Writer<'a, 't>,
    /// Labels with the axis brought to U/D, their corners' number, and how far their path is under
    /// the top layer.
    pending: [(Bytes, u32, Depth); BATCH],
    count: usize,
}

impl Mark for PoleMarker<'_, '_> {
    #[inline(always)]
    fn mark<K: Kernel>(&mut self, k: K, cube: &Cube, last: Option<Step>, distance: Depth) {
        let ends_on = last.map_or(0, |step| step.axis() as usize);
        let (detour, labels) =
            (if last.is_some() { DETOUR } else { 0 }, self.coord.labels(k, cube));
        for (turned, length) in [(1, distance), (2, distance), (0, distance + detour)] {
            if let Some(below) = self.top.checked_sub(length) {
                let axis = (ends_on + turned) % Axis::ALL.len();
                let (labels, number) = self.coord.axis_to_ud(k, labels, axis);
                self.pending[self.count % BATCH] = (labels, number, below);
                self.count += 1;
            }
        }
        if self.count + Axis::ALL.len() > BATCH {
            self.flush(k);
        }
    }

    #[inline(always)]
    fn finish<K: Kernel>(mut self, k: K) {
        self.flush(k);
        self.writer.finish(k);
    }
}

impl PoleMarker<'_, '_> {
    #[inline(always)]
    fn flush<K: Kernel>(&mut self, k: K) {
        let PoleMarker { coord, writer, pending, count, .. } = self;
        let (pending, mut chosen) = (&pending[..std::mem::take(count)], [(0, false); BATCH]);
        for (chosen, &(_, number, _)) in chosen.iter_mut().zip(pending) {
            *chosen = (coord.transform(number), coord.has_ties(number));
        }
        for (&(ref labels, number, below), (transform, has_ties)) in pending.iter().zip(chosen) {
            let key = coord.finish_key(k, labels, transform);
            writer.set(k, key, entries(coord, key, 0), below);
            if has_ties {
                let canonical = k.store(coord.transformed(k, k.load(labels), transform));
                for &tie in coord.ties(number) {
                    let key = coord.finish_key(k, &canonical, tie);
                    writer.set(k, key, entries(coord, key, coord.entries(transform)[0]), below);
                }
            }
        }
    }
}

/// The entry of the cube that is `turn` away from the one whose key this is, and its twin if any.
#[inline(always)]
fn entries(coord: &PoleCoordinate, key: PoleKey, turn: PoleEntry) -> EntrySet {
    let entry = coord.entries(key.transform)[usize::from(turn % 16)];
    1 << entry | EntrySet::from(key.either) << (entry ^ HALF_TURNS)
}
