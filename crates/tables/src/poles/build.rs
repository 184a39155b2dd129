//! Building a pole table: it enters the end of each path of the [fill](crate::build::fill) under
//! the two axes that the path does not end on, and two moves higher under the third.

use std::time::Duration;

use tripole_core::{
    Axis, Cube, Depth, Metric, Step,
    simd::{Bytes, Kernel, Simd},
};

use super::{EntrySet, PoleLayout};
use crate::{
    Error, Monitor, Recipe, Table,
    bloom_line::LineHash,
    build::fill::{Bits, Fill, Mark},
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
        let words = pages.as_atomic();
        let marker =
            || PoleMarker { coord, layout: *layout, bits: Bits::new(words), pending: Vec::new() };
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

struct PoleMarker<'a> {
    coord: &'a PoleCoordinate,
    layout: PoleLayout,
    bits: Bits<'a>,
    /// Labels with the axis brought to U/D, their corners' number, and whether they go in both
    /// layers.
    pending: Vec<(Bytes, u32, bool)>,
}

impl Mark for PoleMarker<'_> {
    #[inline(always)]
    fn mark<K: Kernel>(&mut self, k: K, cube: &Cube, last: Option<Step>, distance: Depth) {
        let ends_on = last.map_or(0, |step| step.axis() as usize);
        let detour = if last.is_some() { DETOUR } else { 0 };
        for (turned, length) in [(1, distance), (2, distance), (0, distance + detour)] {
            if length <= self.layout.top {
                let axis = (ends_on + turned) % Axis::ALL.len();
                let (labels, number) = self.coord.axis_to_ud(k, self.coord.labels(k, cube), axis);
                self.pending.push((labels, number, length < self.layout.top));
            }
        }
        if self.pending.len() >= PoleMarker::BATCH {
            self.flush(k);
        }
    }

    #[inline(always)]
    fn finish<K: Kernel>(mut self, k: K) {
        self.flush(k);
        self.bits.flush();
    }
}

impl PoleMarker<'_> {
    /// Keys whose transforms are looked up together.
    const BATCH: usize = 64;

    #[inline(always)]
    fn flush<K: Kernel>(&mut self, k: K) {
        let coord = self.coord;
        let mut chosen = [(0, &[][..]); PoleMarker::BATCH + 2];
        for (chosen, &(_, number, _)) in chosen.iter_mut().zip(&self.pending) {
            *chosen = (coord.transform(number), coord.ties(number));
        }
        for (index, &(transform, ties)) in chosen[..self.pending.len()].iter().enumerate() {
            let (labels, _, both) = self.pending[index];
            self.set(coord.finish_key(k, &labels, transform), 0, both);
            for &tie in ties {
                let canonical = k.store(coord.transformed(k, k.load(&labels), transform));
                self.set(coord.finish_key(k, &canonical, tie), coord.entries(transform)[0], both);
            }
        }
        self.pending.clear();
    }

    /// Sets the entry of the cube that is `turn` away from the one whose key this is.
    #[inline(always)]
    fn set(&mut self, PoleKey { hash, transform, either }: PoleKey, turn: PoleEntry, both: bool) {
        let entry = self.coord.entries(transform)[usize::from(turn % 16)];
        let entries = 1 << entry | EntrySet::from(either) << (entry ^ HALF_TURNS);
        let (line, line_hash) = LineHash::of(hash, self.bits.words() / 8);
        let [first, second, lower] = self.layout.marks(line_hash, entries);
        self.bits.set_in_line(line, first);
        self.bits.set_in_line(line, second);
        if both {
            self.bits.set_in_line(line, lower);
        }
    }
}
