//! The table of every position's distance, and the walk down it, which needs no search.

use std::{ops::ControlFlow, sync::Arc, time::Duration};

use tripole_core::{Depth, simd::Simd};
use tripole_search::{Meter, Stop};
use tripole_tables::{
    Error, Monitor, Recipe, Table,
    memory::{Pages, Words},
};

use crate::{
    Path, Problem, Start, Visit,
    distances::{self, PER_WORD},
    index::{Index, IndexPlan, Neighbours, Pair},
};

/// One core's time to follow one branch from one position while a table is built.
const SECONDS_PER_BRANCH: f64 = 4e-9;

/// How to make an [`ExactTable`].
pub struct ExactRecipe<'a> {
    problem: &'a Problem,
    index: Arc<Index>,
}

impl Problem {
    /// At most about how many bytes its exact table has, and about how long one core takes to build
    /// it, unless its moves' costs rule one out. This is quick for a puzzle of any size.
    pub fn exact_estimate(&self) -> Option<(f64, f64)> {
        self.space.unit()?;
        let numbers = IndexPlan::new(&self.space).numbers(&self.space);
        Some((numbers / 4.0, 0.01 + numbers * self.space.basic.len() as f64 * SECONDS_PER_BRANCH))
    }

    /// The recipe of its exact table, if its positions can be numbered. This may take a second.
    pub fn exact_recipe(&self) -> Option<ExactRecipe<'_>> {
        self.space.unit()?;
        let index = IndexPlan::new(&self.space).build(&self.space, self.simd)?;
        Some(ExactRecipe { problem: self, index: Arc::new(index) })
    }
}

impl ExactRecipe<'_> {
    /// The memory that its table takes, with the lists that number the positions.
    pub fn peak_bytes(&self) -> u64 {
        self.bytes() + self.index.bytes()
    }
}

impl Recipe for ExactRecipe<'_> {
    fn name(&self) -> String {
        let numbering = if self.index.is_makeshift() {
            format!("-{}", self.index.numbers())
        } else {
            String::new()
        };
        format!("puzzle-{:016x}-exact{numbering}", self.problem.space.fingerprint())
    }

    fn bytes(&self) -> u64 {
        8 * self.index.numbers().div_ceil(PER_WORD)
    }

    fn build_time(&self) -> Duration {
        Duration::from_secs_f64(
            self.index.numbers() as f64 * self.index.branches as f64 * SECONDS_PER_BRANCH,
        )
    }

    fn build(&self, _: Simd, monitor: &dyn Monitor) -> Result<Table, Error> {
        let mut pages = Pages::new(self.bytes() as usize / 8)?;
        let (targets, go_on) = (&self.problem.space.targets, |_| ControlFlow::Continue(()));
        let entries = distances::fill(&self.index, targets, pages.as_atomic(), monitor, go_on)?;
        Ok(Table { words: Words::Private(pages), entries, parameters: [0; 64] })
    }
}

#[inline(always)]
fn entry(words: &[u64], number: u64) -> u64 {
    distances::entry(words[(number / PER_WORD) as usize], number)
}

/// The entry of a position that is one branch nearer than one with `code`.
#[inline(always)]
fn nearer(code: u64) -> u64 {
    if code == 1 { 3 } else { code - 1 }
}

/// Every position's distance from the targets, modulo 3.
pub struct ExactTable {
    index: Arc<Index>,
    words: Words,
}

/// A position's place in an [`ExactTable`], and the way down from it.
pub struct Descent {
    from: Spot,
    /// The first of the shortest paths of basic branches.
    path: Path,
    length: Depth,
}

impl Descent {
    /// The length of the shortest solutions.
    pub fn length(&self) -> Depth {
        self.length
    }
}

#[derive(Clone)]
struct Spot {
    values: Vec<u64>,
    /// In basic branches.
    distance: usize,
}

impl ExactTable {
    /// Reads `table`, which `recipe` built.
    pub fn new(recipe: &ExactRecipe<'_>, table: Table) -> ExactTable {
        ExactTable { index: recipe.index.clone(), words: table.words }
    }

    /// The way down from `start`, unless no moves solve it.
    pub fn descend(
        &self,
        problem: &Problem,
        start: &Start,
        meter: &mut Meter<'_>,
    ) -> Option<Descent> {
        let (number, values) = self.index.locate(&start.pattern)?;
        let code = Some(entry(&self.words, number)).filter(|&code| code != 0)?;
        let (space, mut path) = (&problem.space, Vec::with_capacity(16));
        let reads = match self.index.pair() {
            Some(pair) => self.descend_pair(&pair, &values, code, &mut path),
            None => self.descend_any(values.clone(), code, &mut path),
        };
        path.iter_mut().for_each(|branch| *branch = space.basic[usize::from(*branch)] as u16);
        meter.count(1 + reads as u64);
        let length =
            path.len() * usize::from(space.costs[space.basic[0]]) + usize::from(start.spent);
        let from = Spot { values, distance: path.len() };
        Some(Descent { from, path, length: length.min(Depth::MAX.into()) as Depth })
    }

    /// Adds to `path` the first basic branch to a nearer position, until there is none, which is only
    /// so at a target. Returns its table reads.
    fn descend_any(&self, mut values: Vec<u64>, mut code: u64, path: &mut Path) -> usize {
        let (words, mut neighbours): (&[u64], _) = (&self.words, Neighbours::default());
        loop {
            code = nearer(code);
            self.index.neighbours(&values, &mut neighbours);
            // Every neighbour is read, unconditionally, so that the reads of a large table overlap.
            let first = |first, (branch, &number)| {
                if entry(words, number) == code { Some(branch) } else { first }
            };
            let Some(branch) = neighbours.numbers.iter().enumerate().rev().fold(None, first) else {
                return self.index.branches * (path.len() + 1);
            };
            neighbours.copy_values(branch, &mut values);
            path.push(branch as u16);
        }
    }

    /// The same for an index of two coordinates, one neighbour at a time.
    fn descend_pair(&self, pair: &Pair<'_>, values: &[u64], code: u64, path: &mut Path) -> usize {
        let (words, branches): (&[u64], _) = (&self.words, self.index.branches);
        let (mut values, mut code) = ([values[0] as u32, values[1] as u32], nearer(code));
        let (mut branch, mut reads) = (0, 0);
        while branch < branches {
            let (number, next) = pair.neighbour(values, branch);
            (branch, reads) = (branch + 1, reads + 1);
            if entry(words, number) == code {
                path.push(branch as u16 - 1);
                (values, code, branch) = (next, nearer(code), 0);
            }
        }
        reads
    }

    /// Shows `visit` the solutions of `start` that have exactly `length` moves, in order, until it
    /// breaks. It will break at the `most`th at the latest.
    pub fn search(
        &self,
        (problem, start, descent): (&Problem, &Start, &mut Descent),
        (length, most): (Depth, usize),
        meter: &mut Meter<'_>,
        visit: Visit<'_>,
    ) -> Result<ControlFlow<()>, Stop> {
        let space = &problem.space;
        if length < descent.length || descent.length == Depth::MAX {
            return Ok(ControlFlow::Continue(()));
        }
        // The first shortest path is canonical, or its canonical order would come before it.
        if most == 1 && length == descent.length && space.basic.len() == space.effects.len() {
            return Ok(visit(start.ended(std::mem::take(&mut descent.path))));
        }
        let mut walk = Walk { table: self, problem, start, path: Vec::new(), meter, visit };
        match walk.go_on(&descent.from, start.barred, length - start.spent) {
            ControlFlow::Break(Some(stop)) => Err(stop),
            flow => Ok(flow.map_break(drop)),
        }
    }

    /// Makes `spot` its neighbour by a basic `branch`.
    fn follow(&self, spot: &mut Spot, neighbours: &Neighbours, branch: usize) {
        let number = neighbours.numbers[branch];
        let code = entry(&self.words, number);
        // Farther by 1, or as far, or else nearer by 1.
        spot.distance = match (code + 3 - distances::code(spot.distance)) % 3 {
            2 => spot.distance - 1,
            farther => spot.distance + farther as usize,
        };
        neighbours.copy_values(branch, &mut spot.values);
    }
}

/// The depth-first walk over every canonical sequence that stays within reach of a target.
struct Walk<'a, 'm> {
    table: &'a ExactTable,
    problem: &'a Problem,
    start: &'a Start,
    path: Path,
    meter: &'a mut Meter<'m>,
    visit: Visit<'a>,
}

impl Walk<'_, '_> {
    fn go_on(&mut self, from: &Spot, barred: u64, left: Depth) -> ControlFlow<Option<Stop>> {
        let (table, Problem { moves, space, .. }) = (self.table, self.problem);
        if left == 0 {
            return (self.visit)(self.start.ended(self.path.clone())).map_break(|()| None);
        } else if let Err(stop) = self.meter.charge(table.index.branches as u64) {
            return ControlFlow::Break(Some(stop));
        }
        let (mut near, mut farther, mut spot) =
            (Neighbours::default(), Neighbours::default(), from.clone());
        table.index.neighbours(&from.values, &mut near);
        let unit = usize::from(space.costs[space.basic[0]]);
        for branch in moves.allowed(barred) {
            let Some(left) = left.checked_sub(space.costs[branch]) else { continue };
            spot.distance = from.distance;
            table.follow(&mut spot, &near, space.spellings[branch][0]);
            let is_in_reach = |spot: &Spot, branches: usize| {
                spot.distance * unit <= usize::from(left) + branches * unit
            };
            let mut rest = &space.spellings[branch][1..];
            while let [basic, later @ ..] = rest
                && is_in_reach(&spot, rest.len())
            {
                table.index.neighbours(&spot.values, &mut farther);
                table.follow(&mut spot, &farther, *basic);
                rest = later;
            }
            if is_in_reach(&spot, 0) {
                self.path.push(branch as u16);
                self.go_on(&spot, moves.barred_after(barred, branch), left)?;
                self.path.pop();
            }
        }
        ControlFlow::Continue(())
    }
}
