//! The table of a puzzle other than the 3x3x3, which starts tiny and grows when that saves time.

use std::sync::{OnceLock, atomic::Ordering::Relaxed};

use parking_lot::Mutex;
use tripole_core::Depth;
use tripole_puzzles::{ExactTable, Problem, PruningRecipe, PruningTable};
use tripole_tables::{Error, Recipe, Table};

use super::{
    Handle,
    budget::Reservation,
    chooser::{Choice, Estimate, Forecast, Price, choose, load_seconds},
    slot::Slot,
};
use crate::context::Context;

/// A table up to this size is had whatever the budget. The three small WCA puzzles' exact ones are.
const ALLOWANCE: u64 = 2_000_000;
/// A table that takes less time to build, in seconds, is not worth a file.
const WORTH_STORING: f64 = 1.0;
/// But every run begins by waiting for an exact first table, so that is stored from this many bytes,
/// which take some tens of milliseconds. The whole Pyraminx has 233 kB.
const FIRST_WORTH_STORING: u64 = 200_000;
/// Searches that take less time in all, in seconds, cannot repay even the choice of a table.
const WORTH_CHOOSING: f64 = 0.002;
/// The depth of the first pruning table is what this many bytes hold.
const FIRST_BYTES: u64 = 2_000;

pub(crate) enum PuzzleTable {
    Exact(ExactTable),
    Pruning(PruningTable),
}

pub(crate) struct PuzzleTables {
    pub problem: Problem,
    /// Whether the exact table comes first, if it is within the allowance.
    starts_exact: bool,
    /// Whether tables may grow past the allowance. Beside the 3x3x3's, which may take all, they may not.
    may_grow: bool,
    table: Slot<PuzzleTable>,
    /// The memory for the group of the moves, if that is large and fits.
    group: OnceLock<Option<Reservation>>,
    /// By length, how many searches there have been.
    searches: Mutex<Vec<f64>>,
    /// The size of the exact table and the time to build it, as guessed and as known once the
    /// positions have been numbered.
    exact_guess: OnceLock<Option<(f64, f64)>>,
    exact_price: OnceLock<Option<(u64, Price)>>,
}

impl PuzzleTables {
    pub fn new(problem: Problem, starts_exact: bool, may_grow: bool) -> PuzzleTables {
        let (table, group, searches, exact_guess, exact_price) = Default::default();
        PuzzleTables {
            problem,
            starts_exact,
            may_grow,
            table,
            group,
            searches,
            exact_guess,
            exact_price,
        }
    }

    /// The table in hand, or else the first.
    pub fn current(&self, cx: &Context<'_>) -> Result<Handle<PuzzleTable>, Error> {
        self.table.get_or_load(cx.caller.cancel, || {
            let exact = self.starts_exact.then(|| self.problem.exact_recipe()).flatten();
            if let Some(recipe) = exact.filter(|recipe| recipe.peak_bytes() <= ALLOWANCE) {
                let table = get(cx, &recipe, recipe.bytes() >= FIRST_WORTH_STORING)?;
                return Ok((PuzzleTable::Exact(ExactTable::new(&recipe, table)), None));
            }
            // The group's memory is set aside before any table has grown into the budget.
            self.group.get_or_init(|| {
                let (bytes, budget) = (self.problem.group_bytes(), &cx.tables.budget);
                (!self.problem.knows_group() && bytes <= budget.free() / 4).then_some(())?;
                budget.reserve(bytes)
            });
            Ok((self.load(cx, Some(self.problem.first_pruning_recipe(FIRST_BYTES)))?, None))
        })
    }

    /// Whether the work on an unfinished group may go on.
    pub fn has_room_for_group(&self) -> bool {
        matches!(self.group.get(), Some(Some(_)))
    }

    /// The table for a search of `length` moves from one root of a position.
    pub fn for_search(
        &self,
        cx: &Context<'_>,
        length: Depth,
    ) -> Result<Handle<PuzzleTable>, Error> {
        let table = self.current(cx)?;
        let PuzzleTable::Pruning(pruning) = &*table else { return Ok(table) };
        {
            let (searches, length) = (&mut *self.searches.lock(), usize::from(length));
            searches.resize(searches.len().max(length + 1), 0.0);
            searches[length] += 1.0;
        }
        if !self.table.is_choice_due(pruning.seconds(&self.problem, length)) {
            return Ok(table);
        }
        drop(table);
        let choose = |old: Option<&_>| self.choose(cx, old?, length);
        let table = self.table.replace(cx, choose, |recipe| self.load(cx, recipe))?;
        table.map_or_else(|| self.for_search(cx, length), Ok)
    }

    /// A better table than `old`, if there is one. A candidate without a recipe is the exact table.
    fn choose(
        &self,
        cx: &Context<'_>,
        old: &Handle<PuzzleTable>,
        length: Depth,
    ) -> Option<Choice<Option<PruningRecipe<'_>>>> {
        let PuzzleTable::Pruning(pruning) = &**old else { return None };
        let (forecast, mut counts) = (Forecast::new(cx), self.searches.lock().clone());
        // A position searches each length from all its roots. Every root searches some short length,
        // so the largest count tells how many there are, and how many have this length still to do.
        let roots = (counts.iter().copied().fold(0.0, f64::max) / forecast.begun).ceil();
        counts[usize::from(length)] -= 1.0;
        let roots_left = roots - counts[usize::from(length)] % roots;
        let searches = |seconds: &dyn Fn(Depth) -> f64| {
            let past = counts.iter().zip(0..=Depth::MAX).filter(|&(&count, _)| count > 0.0);
            let past = past.map(|(count, length)| count * seconds(length)).sum();
            forecast.seconds(past, roots_left * seconds(length))
        };
        let now = searches(&|length| pruning.seconds(&self.problem, length));
        (now >= WORTH_CHOOSING).then_some(())?;
        let free = if self.may_grow { cx.tables.budget.free() + old.bytes() } else { 0 };
        let (room, mut estimates) = (free.max(ALLOWANCE), Vec::new());
        for recipe in self.problem.pruning_recipes(room) {
            let (bytes, price) = (recipe.peak_bytes(), price(cx, &recipe));
            let searches = searches(&|length| recipe.seconds(length));
            estimates.push(Estimate { candidate: Some(recipe), bytes, price, searches });
        }
        let best = estimates.iter().map(Estimate::total).fold(now, f64::min);
        if let Some((bytes, price)) = self.exact_price(cx, room, best) {
            estimates.push(Estimate { candidate: None, bytes, price, searches: 0.0 });
        }
        let choice = choose(cx, (now, forecast.max_price), estimates)?;
        Some(Choice { bytes: if choice.bytes > ALLOWANCE { choice.bytes } else { 0 }, ..choice })
    }

    /// The size and price of the exact table, if it fits in `room` and might beat `best` seconds.
    fn exact_price(&self, cx: &Context<'_>, room: u64, best: f64) -> Option<(u64, Price)> {
        // The guess takes some milliseconds, and the numbering up to a second. That may find the
        // table several times smaller than was guessed.
        const SLACK: f64 = 16.0;
        (best > 0.05).then_some(())?;
        let (bytes, seconds) = (*self.exact_guess.get_or_init(|| self.problem.exact_estimate()))?;
        (bytes < SLACK * room as f64 && seconds < SLACK * best).then_some(())?;
        let number = || self.problem.exact_recipe().map(|it| (it.peak_bytes(), price(cx, &it)));
        self.exact_price.get_or_init(number).filter(|&(bytes, _)| bytes <= room)
    }

    fn load(
        &self,
        cx: &Context<'_>,
        recipe: Option<PruningRecipe<'_>>,
    ) -> Result<PuzzleTable, Error> {
        let get = |it: &dyn Recipe| get(cx, it, it.build_time().as_secs_f64() >= WORTH_STORING);
        if let Some(recipe) = recipe {
            return Ok(PuzzleTable::Pruning(PruningTable::new(&recipe, get(&recipe)?)));
        }
        let recipe = self.problem.exact_recipe().expect("it was made to be priced");
        Ok(PuzzleTable::Exact(ExactTable::new(&recipe, get(&recipe)?)))
    }
}

fn price(cx: &Context<'_>, recipe: &dyn Recipe) -> Price {
    match recipe.build_time().as_secs_f64() {
        seconds if seconds < WORTH_STORING => Price::Build(seconds),
        _ if cx.tables.store.has(&recipe.name()) => Price::Load(load_seconds(recipe.bytes())),
        seconds => Price::BuildAndStore(seconds),
    }
}

fn get(cx: &Context<'_>, recipe: &dyn Recipe, is_stored: bool) -> Result<Table, Error> {
    cx.tables.puzzle_bytes.fetch_max(recipe.bytes(), Relaxed);
    let store = &cx.tables.store;

    if is_stored { store.get(recipe, &cx.caller) } else { store.build_unsaved(recipe, &cx.caller) }
}
