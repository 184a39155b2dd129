//! The compass: for each key near the domino group, the steps that lead there in a given number.
//!
//! Close to the group, one child in ten is on the way, and a sieve must be asked about all of them.
//! The compass names the right ones in one read. Like a sieve it stores no keys: a key's steps are
//! bits of a shared word, rotated by the hash and the moves left. The words are kept so sparse that
//! another key's bit is seldom in the way, and a step taken by mistake leads to an empty word.

use std::{sync::Arc, time::Duration};

use tripole_core::{
    Cube, Depth, Move, Step, StepMask, Steps, Symmetry,
    simd::{Job, Kernel, Simd},
};

use crate::{
    Error, Monitor, Recipe, Table,
    lens::{Glance, Lens, Symmetric, scale},
    memory::{Pages, Words},
    sieve::Blueprint,
    survey::{Explore, Survey, follow},
};

/// The steps towards a lens's group, from up to [`Compass::reach`] moves away.
pub struct Compass {
    lens: Arc<Symmetric>,
    steps: Steps,
    words: Words,
    reach: Depth,
    /// For each symmetry, the cube's own step that a step of its standard view is.
    unview: Box<[[Step; 64]; 64]>,
}

/// A cube as the compass finds it. Its word is best [fetched](Compass::fetch) before it is read.
#[derive(Clone, Copy, Default)]
pub struct Sighting {
    word: usize,
    hash: u32,
    view: u32,
}

impl Compass {
    /// Reads `table`, which `chart` built.
    pub fn new(chart: Chart, table: Table) -> Compass {
        let Chart(Blueprint { lens, steps, .. }) = chart;
        let mut unview = Box::new([[Step::default(); 64]; 64]);
        for symmetry in Symmetry::all() {
            for turn in Move::all() {
                unview[symmetry.index()][symmetry.turn(turn).index()] =
                    Step::of(turn);
            }
        }
        Compass { lens, steps, words: table.words, reach: table.parameters[0], unview }
    }

    /// The lens that makes its keys.
    pub fn lens(&self) -> &Symmetric {
        &self.lens
    }

    /// The most moves left that it has answers for.
    pub fn reach(&self) -> Depth {
        self.reach
    }

    /// Finds the cube that its lens has glanced at.
    #[inline(always)]
    pub fn sight<K: Kernel>(&self, k: K, glance: &Glance) -> Sighting {
        let (key, view) = (self.lens.settle(k, glance), Symmetric::view_of(glance));
        let hash = key.mix();
        Sighting { word: scale(hash, self.words.len()), hash: hash as u32, view: view as u32 }
    }

    /// Starts to read the words of these cubes, in one [burst](crate::memory::BURST).
    #[inline(always)]
    pub fn fetch<K: Kernel>(&self, k: K, seen: &[Sighting]) {
        let words = &*self.words;
        for seen in seen {
            k.prefetch(words, seen.word);
        }
    }

    /// Each step that is followed by a shortest way to the group, for `left` moves in all; and now
    /// and then a step that is not.
    #[inline(always)]
    pub fn steps(&self, seen: Sighting, left: Depth) -> impl Iterator<Item = Step> {
        let word = self.words[seen.word];
        let pointed =
            StepMask(word.rotate_right(rotation(seen.hash, left))) & self.steps.within(left);
        pointed.map(move |step| self.unview[seen.view as usize % 64][step.index()])
    }
}

#[inline(always)]
fn rotation(hash: u32, left: Depth) -> u32 {
    hash.wrapping_add(23 * u32::from(left))
}

/// How to build a compass: from the survey of this blueprint, as far out as fits in its size.
pub struct Chart(pub Blueprint<Symmetric>);

impl Chart {
    /// About how long one core takes to draw a compass of `bytes`.
    pub(crate) fn time(bytes: u64) -> Duration {
        Duration::from_nanos(12 * bytes)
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
        // Each surveyed key sets a bit for each step, and each read sees a bit for each step. At this
        // density about one read in five sees a stray bit.
        let most_paths = 8 * blueprint.bytes as usize / (4 * blueprint.steps.all().count().pow(2));
        let farthest = blueprint.highest;
        let survey = simd.run(Explore { blueprint, farthest, most_paths, monitor })?;
        let mut pages = Pages::new(blueprint.bytes as usize / 8)?;
        let entries = simd.run(Point { blueprint, survey: &survey, words: pages.as_mut_slice() });
        let mut parameters = [0; 64];
        parameters[0] = survey.reach() + 1;
        Ok(Table { words: Words::Private(pages), entries, parameters })
    }
}

/// Marks, at each neighbour of each surveyed key, the step back to it. Yields the number of marks.
struct Point<'a> {
    blueprint: &'a Blueprint<Symmetric>,
    survey: &'a Survey,
    words: &'a mut [u64],
}

impl Job for Point<'_> {
    type Output = u64;

    #[inline(always)]
    fn run<K: Kernel>(self, k: K) -> u64 {
        let Point { blueprint: Blueprint { lens, steps, goals, .. }, survey, words } = self;
        let home = lens.key_of(&Cube::SOLVED);
        let (mut aliases, mut marks) = (Vec::new(), 0);
        for (paths, distance) in survey.levels.iter().zip(0..) {
            for path in paths {
                let cube = follow(k, goals, steps, path);
                for step in steps.next(path) & steps.within(survey.reach() + 1 - distance) {
                    let neighbour = cube.compose(steps.cube(step), k);
                    lens.aliases_of_turn(k, &neighbour, step.turn().inverse(), &mut aliases);
                    // A first phase that is in the group already has ended.
                    for (key, back) in aliases.iter().filter(|(key, _)| *key != home) {
                        let rotation = rotation(key.mix() as u32, distance + steps.cost(step));
                        words[scale(key.mix(), words.len())] |=
                            (1u64 << back.index()).rotate_left(rotation);
                        marks += 1;
                    }
                }
            }
        }
        marks
    }
}
