//! Filling a pole table: the end of every path that [spreads](crate::spread) from the goal, on the
//! two axes that the path does not end on.

use std::time::Duration;

use tripole_core::{
    Axis, Cube, Depth, Step,
    simd::{Kernel, Simd},
};

use super::{Layout, Seats};
use crate::{
    Error, Monitor, Recipe, Table,
    lens::{Glance, HALF_TURNS, Polar, Posed, Seat, Symmetric},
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
    /// Its shape.
    pub layout: Layout,
    /// About how many seats it fills.
    pub seats: f64,
}

impl Plot {
    /// About how long one core takes to fill so many seats.
    pub(crate) fn time(seats: f64) -> Duration {
        Duration::from_secs_f64(seats * 35e-9)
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
        Plot::time(self.seats)
    }

    fn build(&self, simd: Simd, monitor: &dyn Monitor) -> Result<Table, Error> {
        let Plot { blueprint, lens, layout, seats } = self;
        let mut pages = Pages::new(blueprint.bytes as usize / 8)?;
        let survey = blueprint.survey(layout.top - 2, simd, monitor)?;
        if std::env::var_os("DBG").is_some() { eprintln!("{layout:?} {:?}", survey.levels.iter().map(Vec::len).collect::<Vec<_>>()); }
        let words = pages.as_atomic();
        let marker =
            || Marker { lens, layout: *layout, bits: Bits::new(words), glanced: Vec::new() };
        Spread { blueprint, survey: &survey, top: layout.top }.run(marker, simd, monitor)?;
        if std::env::var_os("DBG").is_some() { let w = pages.as_mut_slice(); eprintln!("fill {}", w.iter().map(|w| w.count_ones() as f64).sum::<f64>() / 64.0 / w.len() as f64); }
        let parameters = layout.parameters();
        Ok(Table { words: Words::Private(pages), entries: *seats as u64, parameters })
    }
}

/// The moves that it takes to end a path on another axis: a turn of that axis, and the turn back.
const DETOUR: Depth = 2;

struct Marker<'a> {
    lens: &'a Polar,
    layout: Layout,
    bits: Bits<'a>,
    /// Each with its family, and whether it goes in both layers.
    glanced: Vec<(Glance, u16, bool)>,
}

impl Mark for Marker<'_> {
    #[inline(always)]
    fn mark<K: Kernel>(&mut self, k: K, cube: &Cube, last: Option<Step>, distance: Depth) {
        let ends_on = last.map_or(0, |step| step.axis() as usize);
        let detour = if last.is_some() { DETOUR } else { 0 };
        for (turned, length) in [(1, distance), (2, distance), (0, distance + detour)] {
            if length <= self.layout.top {
                let axis = (ends_on + turned) % Axis::ALL.len();
                let (glance, family) = self.lens.glance_fully(k, cube, axis);
                self.glanced.push((glance, family, length < self.layout.top));
            }
        }
        if self.glanced.len() >= 32 {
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
    #[inline(always)]
    fn settle<K: Kernel>(&mut self, k: K) {
        let lens = self.lens;
        for index in 0..self.glanced.len() {
            let (glance, family, both) = self.glanced[index];
            self.set(lens.settle(k, &glance), 0, both);
            for &pose in lens.ties(family) {
                let (standard, seat) = lens.alias(k, &glance, pose);
                self.set(lens.settle(k, &standard), seat, both);
            }
        }
        self.glanced.clear();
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
