//! The table of a puzzle other than the 3x3x3, which starts tiny and grows when its searches have
//! earned it. Solutions are the same on any table, so the choice may depend on how the batch has gone.

use std::sync::OnceLock;

use parking_lot::Mutex;
use tripole_core::Depth;
use tripole_puzzles::{ExactRecipe, ExactTable, Problem, PruningRecipe, PruningTable};
use tripole_tables::{Error, Recipe, Table, platform::pause};

use super::{
    Handle,
    budget::Reservation,
    cached::{Cached, POLL},
    tiers::load_time,
};
use crate::context::Context;

/// A table up to this size is had whatever the budget. The three small WCA puzzles' exact ones are.
const ALLOWANCE: u64 = 2_000_000;
/// A table that takes less time to build, in seconds, is not worth a file.
const WORTH_STORING: f64 = 1.0;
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
    table: Cached<PuzzleTable>,
    /// The memory for the group of the moves, if that is large and fits.
    group: OnceLock<Option<Reservation>>,
    history: Mutex<History>,
    /// The size of the exact table and the time to build it, where there can be one. The first is a
    /// quick estimate, and the second is known once the positions have been numbered.
    exact_estimate: OnceLock<Option<(f64, f64)>>,
    exact_cost: OnceLock<Option<(f64, f64)>>,
}

#[derive(Default)]
struct History {
    /// By length, how many searches there have been.
    searches: Vec<f64>,
    /// What they would have taken on the table in hand, in seconds.
    seconds: f64,
    /// No other table is worth a thought until the searches to come are expected to take this long.
    threshold: f64,
}

enum Choice<'a> {
    Exact,
    Pruning(PruningRecipe<'a>),
}

impl PuzzleTables {
    pub fn new(problem: Problem, starts_exact: bool, may_grow: bool) -> PuzzleTables {
        PuzzleTables {
            problem,
            starts_exact,
            may_grow,
            table: Cached::default(),
            group: OnceLock::new(),
            history: Mutex::default(),
            exact_estimate: OnceLock::new(),
            exact_cost: OnceLock::new(),
        }
    }

    /// The table in hand for a new position, which is counted unless there is no more to choose.
    pub fn begin(&self, cx: &Context<'_>) -> Result<Handle<PuzzleTable>, Error> {
        let table = self.current(cx)?;
        if let PuzzleTable::Pruning(_) = *table {
            cx.tables.begin_cube();
        }
        Ok(table)
    }

    /// The table in hand, or else the first.
    pub fn current(&self, cx: &Context<'_>) -> Result<Handle<PuzzleTable>, Error> {
        self.table.get_or_load(cx.caller.cancel, || {
            let exact = self.starts_exact.then(|| self.problem.exact_recipe()).flatten();
            let table = match exact.filter(|recipe| recipe.peak_bytes() <= ALLOWANCE) {
                Some(recipe) => PuzzleTable::Exact(ExactTable::new(
                    &recipe,
                    cx.tables.store.get(&recipe, &cx.caller)?,
                )),
                None => {
                    // This comes before any table has grown into the budget.
                    self.group.get_or_init(|| self.lease_for_group(cx));
                    let recipe = self.problem.first_pruning_recipe(FIRST_BYTES);
                    PuzzleTable::Pruning(PruningTable::new(&recipe, get(cx, &recipe)?))
                }
            };
            Ok((table, cx.tables.budget.lease(0)))
        })
    }

    fn lease_for_group(&self, cx: &Context<'_>) -> Option<Reservation> {
        let (bytes, budget) = (self.problem.group_bytes(), &cx.tables.budget);
        (!self.problem.knows_group() && bytes <= budget.free() / 4).then(|| budget.lease(bytes))
    }

    /// Whether the work on an unfinished group may go on.
    pub fn has_room_for_group(&self) -> bool {
        matches!(self.group.get(), Some(Some(_)))
    }

    /// The table for a search of `length` moves.
    pub fn for_search(
        &self,
        cx: &Context<'_>,
        length: Depth,
    ) -> Result<Handle<PuzzleTable>, Error> {
        let table = self.current(cx)?;
        let PuzzleTable::Pruning(pruning) = &*table else { return Ok(table) };
        let (begun, to_come) = cx.tables.progress();
        // One hard position must not pass for the whole batch's mean.
        let ahead = to_come / (begun + to_come.min(8.0) - 1.0);
        {
            let mut history = self.history.lock();
            let len = history.searches.len().max(usize::from(length) + 1);
            history.searches.resize(len, 0.0);
            history.searches[usize::from(length)] += 1.0;
            history.seconds += pruning.seconds(&self.problem, length);
            if expected(history.seconds, pruning.seconds(&self.problem, length), ahead)
                < history.threshold.max(WORTH_CHOOSING)
            {
                return Ok(table);
            }
        }
        drop(table);
        let loading = self.table.lock(cx.caller.cancel)?;
        let Some(table) = self.table.get() else {
            // A build failed after the last table had made way for it.
            drop(loading);
            return self.current(cx);
        };
        let Some(choice) = self.choose(cx, &table, length, (ahead, to_come)) else {
            return Ok(table);
        };
        drop(table);
        self.table.clear();
        let handle = self.table.set(self.build(cx, choice)?);
        if let PuzzleTable::Pruning(pruning) = &*handle {
            let mut history = self.history.lock();
            (history.seconds, history.threshold) =
                (total(&history.searches, &|it| pruning.seconds(&self.problem, it)), 0.0);
        }
        Ok(handle)
    }

    /// The table that finishes the batch soonest, build included, unless that is the one in hand.
    fn choose(
        &self,
        cx: &Context<'_>,
        table: &Handle<PuzzleTable>,
        length: Depth,
        (ahead, to_come): (f64, f64),
    ) -> Option<Choice<'_>> {
        let PuzzleTable::Pruning(pruning) = &**table else { return None };
        let searches = self.history.lock().searches.clone();
        let remaining = |seconds: &dyn Fn(Depth) -> f64| {
            expected(total(&searches, seconds), seconds(length), ahead)
        };
        let now = remaining(&|length| pruning.seconds(&self.problem, length));
        let free = if self.may_grow { cx.tables.budget.free() + table.bytes() } else { 0 };
        let room = free.max(ALLOWANCE);
        // Under a time limit, a table must not cost more than all the searches together may.
        let allowed =
            cx.settings.time_limit.map_or(f64::MAX, |it| (it.as_secs_f64() * to_come).max(0.1));

        let recipes = self.problem.pruning_recipes(room).into_iter();
        let mut candidates: Vec<(Choice<'_>, f64, f64)> = recipes
            .map(|recipe| {
                (Choice::Pruning(recipe), price(cx, &recipe), remaining(&|it| recipe.seconds(it)))
            })
            .collect();
        let best = candidates.iter().map(|(_, price, rest)| price + rest).fold(now, f64::min);
        candidates
            .extend(self.exact_price(cx, room, best).map(|price| (Choice::Exact, price, 0.0)));
        self.history.lock().threshold = 1.25 * now;
        let candidates = candidates
            .into_iter()
            .filter(|&(_, price, rest)| price <= allowed && price + rest < 0.9 * now);
        candidates.min_by(|a, b| (a.1 + a.2).total_cmp(&(b.1 + b.2))).map(|(choice, ..)| choice)
    }

    /// The time that the exact table takes to get, if it fits in `room` and might beat `best`.
    fn exact_price(&self, cx: &Context<'_>, room: u64, best: f64) -> Option<f64> {
        // The estimate takes some milliseconds, and the numbering up to a second. Either may find the
        // table several times smaller than was thought.
        const SLACK: f64 = 16.0;
        (best > 0.05).then_some(())?;
        let (bytes, seconds) =
            (*self.exact_estimate.get_or_init(|| self.problem.exact_estimate()))?;
        (bytes < SLACK * room as f64 && seconds < SLACK * best).then_some(())?;
        let cost = |recipe: ExactRecipe<'_>| (recipe.peak_bytes() as f64, price(cx, &recipe));
        let (bytes, price) =
            (*self.exact_cost.get_or_init(|| self.problem.exact_recipe().map(cost)))?;
        (bytes <= room as f64).then_some(price)
    }

    /// Builds a table once the searches that have the last one on handle have let its memory go.
    fn build(
        &self,
        cx: &Context<'_>,
        choice: Choice<'_>,
    ) -> Result<(PuzzleTable, Reservation), Error> {
        let lease = |bytes: u64| {
            let lease = cx.tables.budget.lease(if bytes <= ALLOWANCE { 0 } else { bytes });
            while lease.bytes > 0 && !cx.tables.budget.settle() {
                if cx.caller.cancel.is_cancelled() {
                    return Err(Error::Cancelled);
                }
                pause(POLL);
            }
            Ok(lease)
        };
        Ok(match choice {
            Choice::Exact => {
                let recipe = self.problem.exact_recipe().expect("it was made to be priced");
                let lease = lease(recipe.peak_bytes())?;
                (PuzzleTable::Exact(ExactTable::new(&recipe, get(cx, &recipe)?)), lease)
            }
            Choice::Pruning(recipe) => {
                let lease = lease(recipe.peak_bytes())?;
                (PuzzleTable::Pruning(PruningTable::new(&recipe, get(cx, &recipe)?)), lease)
            }
        })
    }
}

fn total(searches: &[f64], seconds: &dyn Fn(Depth) -> f64) -> f64 {
    let counted = searches.iter().zip(0..=Depth::MAX).filter(|&(&count, _)| count > 0.0);
    counted.map(|(count, length)| count * seconds(length)).sum()
}

/// The time of the searches to come: like those so far, `ahead` times over, or at least the next.
fn expected(so_far: f64, next: f64, ahead: f64) -> f64 {
    next.max(ahead * so_far)
}

fn is_stored(recipe: &dyn Recipe) -> bool {
    recipe.build_time().as_secs_f64() >= WORTH_STORING
}

/// The core time that a table takes to get, in seconds.
fn price(cx: &Context<'_>, recipe: &dyn Recipe) -> f64 {
    match is_stored(recipe) && cx.tables.store.has(&recipe.name()) {
        true => load_time(recipe.bytes()).as_secs_f64(),
        false => recipe.build_time().as_secs_f64(),
    }
}

fn get(cx: &Context<'_>, recipe: &dyn Recipe) -> Result<Table, Error> {
    match is_stored(recipe) {
        true => cx.tables.store.get(recipe, &cx.caller),
        false => cx.tables.store.build_unsaved(recipe, &cx.caller),
    }
}
