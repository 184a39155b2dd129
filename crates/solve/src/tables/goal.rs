//! A goal's engine and its table, which starts tiny and grows when that saves time.

use std::{
    sync::{Arc, OnceLock},
    time::Duration,
};

use parking_lot::Mutex;
use tripole_core::{Depth, Path};
use tripole_search::{
    goal::{FactoredSearch, GoalEngine},
    near::NearEngine,
};
use tripole_tables::{
    Error, Recipe, Wait,
    goal::{Candidate, FactoredTable, GoalTable},
    near::{NearRecipe, NearTable},
};

use super::{
    Handle,
    chooser::{Choice, Estimate, Forecast, Price, choose, load_seconds},
    slot::Slot,
    wait,
};
use crate::context::Context;

/// The reads of a search that no larger pruning table would save, but an exact table would.
const LEAST_READS: f64 = 200.0;
/// About how long a read of a goal's table takes, in seconds.
const READ: f64 = 40e-9;
/// Listing a goal's pruning tables takes milliseconds, so it must have this many seconds to save.
const WORTH_LISTING: f64 = 0.02;

pub(crate) struct GoalTables {
    pub engine: GoalEngine,
    /// Whether its cubes also hold whole-cube tables, so that those cannot make way for it.
    beside_whole: bool,
    table: Slot<LoadedTable>,
    near: Slot<NearEngine>,
    /// It holds `None` if the goal has no such table, or the budget is too small for it.
    factored: Slot<Option<FactoredSearch>>,
    /// How many searches there have been, and the paths that they have ruled out, which are about
    /// the same on any table.
    history: Mutex<(f64, f64)>,
    candidates: OnceLock<Vec<Candidate>>,
}

/// A goal's table, and the candidate that it came from.
pub(crate) struct LoadedTable {
    pub table: GoalTable,
    pub candidate: Candidate,
}

/// A search that is about to start.
#[derive(Clone, Copy, Default)]
pub(crate) struct NextSearch {
    pub depth: Depth,
    /// The paths that it is expected to rule out.
    pub work: f64,
}

impl NextSearch {
    /// Whether it is longer than a path holds, so that only an exact table can answer it.
    fn is_too_deep(self) -> bool {
        usize::from(self.depth) > Path::CAPACITY
    }

    /// About how many reads of `table` it takes.
    pub fn reads_of(self, table: &LoadedTable) -> f64 {
        self.work / table.candidate.power
    }

    /// About how long they take.
    pub fn time_on(self, table: &LoadedTable) -> Duration {
        Duration::try_from_secs_f64(self.reads_of(table) * READ).unwrap_or(Duration::MAX)
    }
}

/// The time of so many `searches`, which rule out `work` paths in all, on the table of `candidate`.
pub(super) fn seconds(candidate: &Candidate, (searches, work): (f64, f64)) -> f64 {
    if candidate.is_exact() {
        0.0
    } else {
        (searches * LEAST_READS + work / candidate.power) * READ
    }
}

impl GoalTables {
    pub fn new(engine: GoalEngine, beside_whole: bool) -> Arc<GoalTables> {
        let (table, near, factored, history, candidates) = Default::default();
        Arc::new(GoalTables { engine, beside_whole, table, near, factored, history, candidates })
    }

    /// Lets go of its tables. They are made again as searches call for them.
    pub(super) fn clear(&self) {
        self.table.clear();
        self.near.clear();
        self.factored.clear();
    }

    /// The table that is in memory, if any is.
    pub fn at_hand(&self) -> Option<Handle<LoadedTable>> {
        self.table.get()
    }

    /// The table for `search`.
    pub fn table(
        self: &Arc<Self>,
        cx: &Context<'_>,
        search: NextSearch,
    ) -> Result<Handle<LoadedTable>, Error> {
        let space = self.engine.space();
        let load = |candidate| {
            let table = space.table(&candidate, &cx.tables.store, &cx.caller)?;
            Ok(LoadedTable { table, candidate })
        };
        // Every goal gets its first table, whatever the budget.
        let first = || Ok((load(space.first_candidate())?, None));
        let table = self.table.get_or_load(cx.caller.cancel, first)?;
        let is_due = || self.table.is_choice_due(seconds(&table.candidate, (1.0, search.work)));
        if table.candidate.is_exact() || !(search.is_too_deep() || is_due()) {
            return Ok(table);
        }
        drop(table);
        let choose = |old: Option<&Handle<_>>| {
            self.make_room(cx, self.choose(cx, old?, search)?, old?.bytes())
        };
        self.table.replace(cx, choose, load)?.map_or_else(|| self.table(cx, search), Ok)
    }

    /// Its exact table, built now if need be. There is none if it is too large.
    pub fn exact(self: &Arc<Self>, cx: &Context<'_>) -> Result<Option<Handle<LoadedTable>>, Error> {
        let table = self.table(cx, NextSearch { depth: Depth::MAX, work: 0.0 })?;
        Ok(table.candidate.is_exact().then_some(table))
    }

    /// The search on its factored table, which is built now if need be.
    pub fn factored(
        self: &Arc<Self>,
        cx: &Context<'_>,
    ) -> Result<Handle<Option<FactoredSearch>>, Error> {
        let (space, simd) = (self.engine.space(), self.engine.simd());
        self.factored.get_or_load(cx.caller.cancel, || {
            let table =
                Wait::during(&cx.caller, "factored", 0, || FactoredTable::build(space, simd));
            // Solutions may come in another order without it, so whether it is kept depends on the size
            // of the budget, and not on what happens to be free.
            let table = table.filter(|it| it.bytes() <= cx.tables.budget.limit() / 4);
            let reservation = table.as_ref().and_then(|it| cx.tables.budget.reserve(it.bytes()));
            self.register(cx);
            Ok((table.map(|it| FactoredSearch::new(it, space.branches.clone(), simd)), reservation))
        })
    }

    /// Notes that a search took `reads` of a pruning table. Returns its work.
    pub fn account(&self, table: &LoadedTable, reads: u64) -> f64 {
        let work = (reads as f64 - LEAST_READS).max(0.0) * table.candidate.power;
        let history = &mut *self.history.lock();
        *history = (history.0 + 1.0, history.1 + work);
        work
    }

    /// The near engine, on a table around this goal: as deep as usual if that fits.
    pub fn near(self: &Arc<Self>, cx: &Context<'_>) -> Result<Handle<NearEngine>, Error> {
        const MAX_BYTES: u64 = 200_000_000;
        if let Some(engine) = self.near.get() {
            return Ok(engine);
        }
        let (space, store) = (self.engine.space(), &cx.tables.store);
        let around = |depth| NearRecipe::around(depth, space.coord.clone(), &space.goals);
        let load = |recipe: NearRecipe| {
            let table = store.build_unsaved(&recipe, &cx.caller)?;
            Ok(NearEngine::new(NearTable::new(recipe, table), store.simd))
        };
        let deepest = |old: Option<&_>| {
            let room = if old.is_some() { 0 } else { self.room(cx, 1.0).min(MAX_BYTES) };
            let mut recipes = (2..=NearRecipe::DEFAULT_DEPTH).rev().map(around);
            let candidate = recipes.find(|recipe| recipe.bytes() <= room)?;
            let (bytes, patience) = (candidate.bytes(), Some(Duration::from_secs(1)));
            self.make_room(cx, Choice { candidate, bytes, patience }, 0)
        };
        let least = || self.near.get_or_load(cx.caller.cancel, || Ok((load(around(1))?, None)));
        self.near.replace(cx, deepest, load)?.map_or_else(least, Ok)
    }

    /// Takes from whole cubes what `choice` needs beyond the free bytes and the old table's `own`.
    fn make_room<C>(
        self: &Arc<Self>,
        cx: &Context<'_>,
        choice: Choice<C>,
        own: u64,
    ) -> Option<Choice<C>> {
        let has_room = || choice.bytes <= cx.tables.budget.free() + own;
        let is_ready = || self.beside_whole || has_room() || cx.tables.evict_whole();
        wait::until(cx.caller.cancel, choice.patience?, is_ready).ok()?;
        self.register(cx);
        Some(choice)
    }

    /// Lets whole cubes find its tables when they want their memory.
    fn register(self: &Arc<Self>, cx: &Context<'_>) {
        let mut goals = cx.tables.goals.lock();
        goals.retain(|goal| goal.strong_count() > 0 && goal.as_ptr() != Arc::as_ptr(self));
        goals.push(Arc::downgrade(self));
    }

    /// The bytes that a new table may have, if the next search takes so many `seconds` without it.
    fn room(&self, cx: &Context<'_>, seconds: f64) -> u64 {
        let idle = if self.beside_whole { 0 } else { cx.tables.idle_whole_bytes(seconds) };
        cx.tables.budget.free() + idle
    }

    /// All the tables that it could have.
    pub(super) fn candidates(&self) -> &[Candidate] {
        let (space, simd) = (self.engine.space(), self.engine.simd());
        let list = || space.pruning_candidates(simd).into_iter().chain(space.exact_candidate());
        self.candidates.get_or_init(|| list().collect())
    }

    fn price(&self, cx: &Context<'_>, candidate: &Candidate) -> Price {
        let seconds = candidate.build_time.as_secs_f64();
        if !candidate.is_worth_storing() {
            Price::Build(seconds)
        } else if cx.tables.store.has(&self.engine.space().name_of(candidate)) {
            Price::Load(load_seconds(candidate.bytes))
        } else {
            // `--memory` asks for large tables, and a stored one serves later runs too. So with that
            // flag, a build of over two seconds need only be repaid by four runs like this one.
            let is_asked = cx.tables.budget.given.is_some() && cx.settings.time_limit.is_none();
            Price::BuildAndStore(if is_asked && seconds > 2.0 { seconds / 4.0 } else { seconds })
        }
    }

    fn choose(
        &self,
        cx: &Context<'_>,
        old: &Handle<LoadedTable>,
        search: NextSearch,
    ) -> Option<Choice<Candidate>> {
        let (forecast, history) = (Forecast::new(cx), *self.history.lock());
        let next = |it: &Candidate| seconds(it, (1.0, search.work));
        let searches = |it: &Candidate| forecast.seconds(seconds(it, history), next(it));
        let (now, room) =
            (searches(&old.candidate), self.room(cx, next(&old.candidate)) + old.bytes());
        let exact = self.engine.space().exact_candidate().filter(|it| it.bytes <= room);
        if old.candidate.is_exact() {
            return None;
        } else if search.is_too_deep() {
            let patience = Some(Duration::MAX);
            return exact.map(|candidate| Choice { candidate, bytes: candidate.bytes, patience });
        }
        let is_simple = now <= WORTH_LISTING
            || exact.is_some_and(|it| it.build_time.as_secs_f64() <= WORTH_LISTING);
        let candidates = if is_simple { exact.as_slice() } else { self.candidates() };
        let share = if is_simple { None } else { cx.tables.share_of(self) };
        let fits = |it: &&Candidate| match share {
            Some(share) => it.bytes <= share.bytes.min(room) && it.fits(cx.tables.budget.limit()),
            None => it.fits(room),
        };
        let mut estimates = Vec::from_iter(candidates.iter().filter(fits).map(|&candidate| {
            let (price, searches) = (self.price(cx, &candidate), searches(&candidate));
            Estimate { candidate, bytes: candidate.bytes, price, searches }
        }));
        // Once the store has the planned table, a goal adds no other to it. The plan does not allow
        // for lists of solutions, nor for whole cubes' tables in the same memory.
        let is_planned_for = cx.settings.listing.is_none() && !self.beside_whole;
        let is_missing = |price| matches!(price, Price::BuildAndStore(_));
        if is_planned_for && share.is_some_and(|it| !is_missing(self.price(cx, &it.planned))) {
            estimates.retain(|it| !is_missing(it.price));
        }
        choose(cx, (now, forecast.max_price), estimates)
    }
}
