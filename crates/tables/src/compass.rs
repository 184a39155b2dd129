//! The compass: for each key near the domino group, the steps that lead there in a given number.
//!
//! Close to the group, one child in ten is on the way, and a sieve must be asked about all of them.
//! The compass names the right ones in one read. It stores no keys: a key's steps are a set in a
//! shared [line](crate::line). Now and then it names a step by chance, which leads to an empty set.
//!
//! Each number of moves has a ring of lines to itself, so the last moves are read from the cache.

use std::{ops::Range, sync::Arc, time::Duration};

use tripole_core::{
    Cube, Depth, Move, Step, StepMask, Steps, Symmetry,
    simd::{Kernel, Simd},
};

use crate::{
    Error, Monitor, Recipe, Table,
    lens::{Glance, Key, Lens, Symmetric},
    line::{Line, Shape},
    memory::{Pages, Words},
    sieve::Blueprint,
    spread::{Bits, Mark, Spread},
    survey::Survey,
};

/// The steps towards a lens's group, from up to [`Compass::reach`] moves away.
pub struct Compass {
    lens: Arc<Symmetric>,
    steps: Steps,
    words: Words,
    rings: Rings,
    /// For each symmetry, the cube's own step that a step of its standard view is.
    unview: Box<[[Step; 64]; 64]>,
}

/// The lines of a compass for one number of moves left.
pub struct Ring<'a> {
    compass: &'a Compass,
    lines: &'a [Line],
    affordable: StepMask,
}

/// A cube as a ring finds it. Its line is best [fetched](Ring::fetch) before it is read.
#[derive(Clone, Copy, Default)]
pub struct Sighting {
    line: usize,
    shape: Shape,
    view: u32,
}

impl Compass {
    /// Reads `table`, which `chart` built.
    pub fn new(chart: Chart, table: Table) -> Compass {
        let Chart(Blueprint { lens, steps, .. }) = chart;
        let mut unview = Box::new([[Step::default(); 64]; 64]);
        for symmetry in Symmetry::all() {
            for turn in Move::all() {
                unview[symmetry.index()][symmetry.turn(turn).index()] = Step::of(turn);
            }
        }
        let rings =
            Rings(bytemuck::cast::<_, [[u8; 4]; 16]>(table.parameters).map(u32::from_le_bytes));
        Compass { lens, steps, words: table.words, rings, unview }
    }

    /// The lens that makes its keys.
    pub fn lens(&self) -> &Symmetric {
        &self.lens
    }

    /// Its words, for measuring how fast they can be read.
    pub fn words(&self) -> &[u64] {
        &self.words
    }

    /// The most moves left that it has answers for.
    pub fn reach(&self) -> Depth {
        self.rings.reach()
    }

    /// Its answers for `left` moves, from one to its reach.
    #[inline(always)]
    pub fn ring(&self, left: Depth) -> Ring<'_> {
        let lines = &self.words.as_chunks().0[self.rings.lines(left)];
        Ring { compass: self, lines, affordable: self.steps.within(left) }
    }
}

impl Ring<'_> {
    /// Finds the cube that the compass's lens has glanced at.
    #[inline(always)]
    pub fn sight<K: Kernel>(&self, k: K, glance: &Glance) -> Sighting {
        let (line, shape) = Shape::of(self.compass.lens.settle(k, glance).mix(), self.lines.len());
        Sighting { line, shape, view: Symmetric::view_of(glance) as u32 }
    }

    /// Starts to read the lines of these cubes, in one [burst](crate::memory::BURST).
    #[inline(always)]
    pub fn fetch<K: Kernel>(&self, k: K, seen: &[Sighting]) {
        for seen in seen {
            k.prefetch(self.lines, seen.line);
        }
    }

    /// Each step that is followed by a shortest way to the group, for the ring's moves in all; and a
    /// few that are not.
    #[inline(always)]
    pub fn steps(&self, Sighting { line, shape, view }: Sighting) -> impl Iterator<Item = Step> {
        let words = shape.words(&self.lines[line]);
        let pointed = shape.unfold(2, 0, shape.read(0, words) & shape.read(1, words));
        let unview = &self.compass.unview[view as usize % 64];
        (StepMask(pointed) & self.affordable).map(move |step| unview[step.index()])
    }
}

/// For each number of moves, the line after its ring.
#[derive(Clone, Copy)]
struct Rings([u32; 16]);

impl Rings {
    /// With fewer bits for each mark of the outermost ring, it names too many steps by chance.
    const FEWEST_BITS: f64 = 6.0;
    /// The inner rings are read at every move and are small, so they get this many times the bits.
    const SHARPER: f64 = 2.5;
    /// No ring has fewer lines than this.
    const LEAST: u32 = 256;

    /// As many rings as fit in `lines`, given about how many marks each would have.
    fn plan(marks: impl Fn(Depth) -> f64, highest: Depth, lines: usize) -> Rings {
        let weight = |left, reach| marks(left) * if left < reach { Rings::SHARPER } else { 1.0 };
        let lines_for_a_mark = |reach: Depth| {
            let weights: f64 = (1..=reach).map(|left| weight(left, reach)).sum();
            (lines as f64 - f64::from(Rings::LEAST * u32::from(reach))) / weights
        };
        let fits = |&reach: &Depth| 512.0 * lines_for_a_mark(reach) >= Rings::FEWEST_BITS;
        let reach = (1..=highest.min(15)).rev().find(fits).unwrap_or(1);
        let mut ends = [0; 16];
        for left in 1..=reach {
            let share = (weight(left, reach) * lines_for_a_mark(reach)) as u32;
            ends[usize::from(left)] = ends[usize::from(left) - 1] + Rings::LEAST + share;
        }
        Rings(ends)
    }

    fn reach(&self) -> Depth {
        self.0.iter().rposition(|&end| end > 0).unwrap_or(0) as Depth
    }

    #[inline(always)]
    fn lines(&self, left: Depth) -> Range<usize> {
        self.0[usize::from(left) - 1] as usize..self.0[usize::from(left)] as usize
    }
}

/// How to build a compass: as far out along this blueprint's steps as fits in its size.
pub struct Chart(pub Blueprint<Symmetric>);

impl Chart {
    /// About how long one core takes to draw a compass of `bytes`.
    pub(crate) fn time(bytes: u64) -> Duration {
        Duration::from_nanos(45 * bytes)
    }

    /// About how many steps lead out to `left` moves, aliases included.
    fn marks(&self, survey: &Survey, left: Depth) -> f64 {
        let Blueprint { lens, steps, .. } = &self.0;
        let from = steps.within(left).map(|step| survey.keys_at(left - steps.cost(step)));
        0.8 * lens.redundancy() * from.sum::<f64>()
    }
}

impl Recipe for Chart {
    fn name(&self) -> String {
        self.0.name()
    }

    fn bytes(&self) -> u64 {
        self.0.bytes
    }

    fn build_time(&self) -> Duration {
        Chart::time(self.0.bytes)
    }

    fn build(&self, simd: Simd, monitor: &dyn Monitor) -> Result<Table, Error> {
        let Chart(blueprint) = self;
        let mut pages = Pages::new(blueprint.bytes as usize / 8)?;
        let survey = blueprint.survey(blueprint.highest - 2, simd, monitor)?;
        let lines = blueprint.bytes as usize / size_of::<Line>();
        let rings = Rings::plan(|left| self.marks(&survey, left), blueprint.highest, lines);
        let (lens, words) = (&*blueprint.lens, pages.as_atomic());
        let home = lens.key_of(&Cube::SOLVED);
        let marker = || Pointer { lens, rings, home, bits: Bits::new(words) };
        Spread { blueprint, survey: &survey, top: rings.reach() }.run(marker, simd, monitor)?;
        Ok(Table {
            words: Words::Private(pages),
            entries: (1..=rings.reach()).map(|left| self.marks(&survey, left)).sum::<f64>() as u64,
            parameters: bytemuck::cast(rings.0.map(u32::to_le_bytes)),
        })
    }
}

/// Marks, at the end of each path, the step back along it.
struct Pointer<'a> {
    lens: &'a Symmetric,
    rings: Rings,
    home: Key,
    bits: Bits<'a>,
}

impl Mark for Pointer<'_> {
    /// A view may reorder the two faces of an axis, so either may be the one that a search turns first.
    const EVERY_ORDER: bool = true;

    #[inline(always)]
    fn mark<K: Kernel>(&mut self, k: K, cube: &Cube, last: Option<Step>, distance: Depth) {
        let Some(last) = last else { return };
        let (ring, glance) = (self.rings.lines(distance), self.lens.glance_at(k, cube));
        for &tie in self.lens.ties(k, &glance) {
            let (key, back) = self.lens.alias_with_turn(k, &glance, tie, last.turn().inverse());
            // A first phase that is in the group already has ended.
            if key != self.home {
                let (line, shape) = Shape::of(key.mix(), ring.len());
                let folded = shape.fold(2, 0, 1 << back.index());
                self.bits.set_in_line(ring.start + line, shape.mark(0, folded));
                self.bits.set_in_line(ring.start + line, shape.mark(1, folded));
            }
        }
    }

    #[inline(always)]
    fn finish<K: Kernel>(mut self, _: K) {
        self.bits.flush();
    }
}
