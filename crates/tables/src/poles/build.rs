//! Filling a pole table: the end of every path that [spreads](crate::spread) from the goal, on the
//! two axes that the path does not end on.

use std::time::Duration;

use tripole_core::{
    Axis, Cube, Depth, Metric, Step,
    simd::{Bytes, Kernel, Simd},
};

use super::{Layout, Seats};
use crate::{
    Error, Monitor, Recipe, Table,
    lens::{HALF_TURNS, Polar, Posed, Seat, Symmetric},
    line::Shape,
    memory::{Pages, Words},
    sieve::Blueprint,
    spread::{Bits, Mark, Spread},
};

/// How to build a pole table.
pub struct Plot {
    /// Its name, size and steps, and the lens that its survey uses.
    pub blueprint: Blueprint<Symmetric>,
    /// The lens that makes its keys.
    pub lens: &'static Polar,
    /// The metric of those steps.
    pub metric: Metric,
    /// Its shape.
    pub layout: Layout,
}

impl Plot {
    /// About how long one core takes to fill a table of this shape.
    pub(crate) fn time(layout: Layout) -> Duration {
        Duration::from_secs_f64(layout.seats * 60e-9)
    }
}

impl Recipe for Plot {
    fn name(&self) -> String {
        self.blueprint.name()
    }

    fn bytes(&self) -> u64 {
        self.blueprint.bytes
    }

    fn build_time(&self) -> Duration {
        Plot::time(self.layout)
    }

    fn build(&self, simd: Simd, monitor: &dyn Monitor) -> Result<Table, Error> {
        let Plot { blueprint, lens, layout, .. } = self;
        let mut pages = Pages::new(blueprint.bytes as usize / 8)?;
        let survey = blueprint.survey(layout.top - 2, simd, monitor)?;
        let words = pages.as_atomic();
        let marker =
            || Marker { lens, layout: *layout, bits: Bits::new(words), framed: Vec::new() };
        Spread { blueprint, survey: &survey, top: layout.top }.run(marker, simd, monitor)?;
        Ok(Table {
            words: Words::Private(pages),
            entries: layout.seats as u64,
            parameters: [0; 64],
        })
    }
}

/// The moves that it takes to end a path on another axis: a turn of that axis, and the turn back.
const DETOUR: Depth = 2;

struct Marker<'a> {
    lens: &'a Polar,
    layout: Layout,
    bits: Bits<'a>,
    /// Framed labels, the number of their corners, and whether they go in both layers.
    framed: Vec<(Bytes, u32, bool)>,
}

impl Mark for Marker<'_> {
    #[inline(always)]
    fn mark<K: Kernel>(&mut self, k: K, cube: &Cube, last: Option<Step>, distance: Depth) {
        let ends_on = last.map_or(0, |step| step.axis() as usize);
        let detour = if last.is_some() { DETOUR } else { 0 };
        for (turned, length) in [(1, distance), (2, distance), (0, distance + detour)] {
            if length <= self.layout.top {
                let axis = (ends_on + turned) % Axis::ALL.len();
                let (labels, number) = self.lens.frame(k, self.lens.labels(k, cube), axis);
                self.framed.push((labels, number, length < self.layout.top));
            }
        }
        if self.framed.len() >= Marker::BATCH {
            self.settle(k);
        }
    }

    #[inline(always)]
    fn finish<K: Kernel>(mut self, k: K) {
        self.settle(k);
        self.bits.flush();
    }
}

impl Marker<'_> {
    /// Keys whose poses are looked up together.
    const BATCH: usize = 64;

    #[inline(always)]
    fn settle<K: Kernel>(&mut self, k: K) {
        let lens = self.lens;
        let mut chosen = [(0, &[][..]); Marker::BATCH + 2];
        for (chosen, &(_, number, _)) in chosen.iter_mut().zip(&self.framed) {
            *chosen = (lens.pose(number), lens.ties(number));
        }
        for (index, &(pose, ties)) in chosen[..self.framed.len()].iter().enumerate() {
            let (labels, _, both) = self.framed[index];
            self.set(lens.settle(k, &labels, pose), 0, both);
            for &tie in ties {
                let standard = k.store(lens.posed(k, k.load(&labels), pose));
                self.set(lens.settle(k, &standard, tie), lens.seats(pose)[0], both);
            }
        }
        self.framed.clear();
    }

    /// Seats the cube that is `turn` away from the one that was posed.
    #[inline(always)]
    fn set(&mut self, Posed { hash, pose, either }: Posed, turn: Seat, both: bool) {
        let seat = self.lens.seats(pose)[usize::from(turn % 16)];
        let seats = 1 << seat | Seats::from(either) << (seat ^ HALF_TURNS);
        let (line, shape) = Shape::of(hash, self.bits.words() / 8);
        let [first, second, lower] = self.layout.marks(shape, seats);
        self.bits.set_in_line(line, first);
        self.bits.set_in_line(line, second);
        if both {
            self.bits.set_in_line(line, lower);
        }
    }
}
