//! A goal's engine and its table, which starts tiny and grows when the searches have earned it.
//!
//! The engine gives the same solutions on any table, so the choice is free to depend on how the
//! batch has gone so far and on what happens to be stored.

use std::{
    sync::{
        Arc, OnceLock,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
    time::Duration,
};

use parking_lot::Mutex;
use tripole_core::{Depth, Path};
use tripole_search::{goal::GoalEngine, near::NearEngine};
use tripole_tables::{
    Error, Recipe,
    goal::{Candidate, GoalTable},
    near::{NearRecipe, NearTable},
};

use super::{Handle, budget::Reservation, cached::Cached, tiers::load_time};
use crate::context::Context;

/// The reads of a search that no larger pruning table would save, but an exact table would.
const LEAST_READS: f64 = 200.0;
/// About how long a read of a goal's table takes, in seconds.
const READ: f64 = 40e-9;
/// Searches that will take less than this in all, in seconds, are not worth pricing tables for.
const WORTH_PRICING: f64 = 0.02;
/// A table that takes longer than this to build, in seconds, is large enough to be stored.
const LONG_BUILD: f64 = 2.0;
/// Who names a memory budget wants it used, so a stored table need only repay itself in this many runs.
const RUNS_OF_A_BUDGET: f64 = 4.0;

pub(crate) struct GoalTables {
    pub engine: GoalEngine,
    /// Whether its cubes also have whole-cube tables on handle, so that those cannot make way for it.
    beside_whole: bool,
    table: Cached<LoadedTable>,
    history: Mutex<History>,
    exact: OnceLock<Option<Priced>>,
    pruning: OnceLock<Vec<Priced>>,
    near: Cached<NearEngine>,
    /// Whether the table manager has it on its list.
    is_listed: AtomicBool,
}

/// A table, and the core time that it takes to build or to load, in seconds.
type Priced = (Candidate, f64);

/// The searches so far.
#[derive(Clone, Copy, Default)]
struct History {
    searches: f64,
    /// The paths that they have ruled out, which are about the same on any table.
    work: f64,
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

impl GoalTables {
    pub fn new(engine: GoalEngine, beside_whole: bool) -> Arc<GoalTables> {
        Arc::new(GoalTables {
            engine,
            beside_whole,
            table: Cached::default(),
            history: Mutex::default(),
            exact: OnceLock::new(),
            pruning: OnceLock::new(),
            near: Cached::default(),
            is_listed: AtomicBool::new(false),
        })
    }

    /// Forgets its tables. They are made again as searches call for them.
    pub(super) fn clear(&self) {
        self.table.clear();
        self.near.clear();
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
        let table = self.table.get_or_load(cx.caller.cancel, || self.first(cx))?;
        if self.choose(cx, &table, search).is_none() {
            return Ok(table);
        }
        // Whoever has the lock may be waiting for the loans of this table to end.
        drop(table);
        let _loading = self.table.lock(cx.caller.cancel)?;
        let at_hand = || self.table.get().map_or_else(|| Ok(self.table.set(self.first(cx)?)), Ok);
        let table = at_hand()?;
        let Some(candidate) = self.choose(cx, &table, search) else { return Ok(table) };
        let patience = search.time_on(&table);
        drop(table);
        if candidate.bytes > self.room(cx, patience) {
            self.table.release(patience.max(Duration::from_secs(1)), cx.caller.cancel);
        }
        match self.lease(cx, candidate.bytes, patience) {
            Some(lease) => Ok(self.table.set((self.build(cx, candidate)?, lease))),
            None => at_hand(),
        }
    }

    /// Its exact table, built now if need be. There is none if it is too large.
    pub fn exact(self: &Arc<Self>, cx: &Context<'_>) -> Result<Option<Handle<LoadedTable>>, Error> {
        let table = self.table(cx, NextSearch { depth: Depth::MAX, work: 0.0 })?;
        Ok(table.candidate.is_exact().then_some(table))
    }

    /// The table that every goal gets, whatever the budget.
    fn first(&self, cx: &Context<'_>) -> Result<(LoadedTable, Reservation), Error> {
        Ok((self.build(cx, self.engine.space().first_candidate())?, cx.tables.budget.lease(0)))
    }

    fn build(&self, cx: &Context<'_>, candidate: Candidate) -> Result<LoadedTable, Error> {
        Ok(LoadedTable {
            table: self.engine.space().table(&candidate, &cx.tables.store, &cx.caller)?,
            candidate,
        })
    }

    /// Notes that a search took `reads` of a pruning table. Returns its work.
    pub fn account(&self, table: &LoadedTable, reads: u64) -> f64 {
        let work = (reads as f64 - LEAST_READS).max(0.0) * table.candidate.power;
        let mut history = self.history.lock();
        *history = History { searches: history.searches + 1.0, work: history.work + work };
        work
    }

    /// The most bytes that a new table may have, if it spares a search that takes `time` without it.
    fn room(&self, cx: &Context<'_>, time: Duration) -> u64 {
        let spared = if self.beside_whole { 0 } else { cx.tables.whole.bytes_to_spare(time) };
        cx.tables.budget.free() + spared
    }

    /// Takes `bytes` of that room, unless they cannot be had within `patience`.
    fn lease(
        self: &Arc<Self>,
        cx: &Context<'_>,
        bytes: u64,
        patience: Duration,
    ) -> Option<Reservation> {
        if !self.is_listed.swap(true, Relaxed) {
            let mut goals = cx.tables.goals.lock();
            goals.retain(|goal| goal.strong_count() > 0);
            goals.push(Arc::downgrade(self));
        }
        let lease = cx.tables.budget.lease(bytes);
        if !cx.tables.budget.settle() && !self.beside_whole {
            cx.tables.whole.evict(patience, cx.caller.cancel);
        }
        cx.tables.budget.settle().then_some(lease)
    }

    /// The core time that the table of `candidate` counts as, in seconds.
    fn price(&self, cx: &Context<'_>, candidate: &Candidate) -> f64 {
        if self.engine.space().is_stored(candidate, &cx.tables.store) {
            return load_time(candidate.bytes).as_secs_f64();
        }
        let seconds = candidate.build_time.as_secs_f64();
        let is_invited = cx.tables.budget.given.is_some() && cx.settings.time_limit.is_none();
        if is_invited && seconds > LONG_BUILD { seconds / RUNS_OF_A_BUDGET } else { seconds }
    }

    /// The table that finishes the batch soonest, build included, unless that is the one at hand.
    fn choose(
        &self,
        cx: &Context<'_>,
        at_hand: &Handle<LoadedTable>,
        search: NextSearch,
    ) -> Option<Candidate> {
        if at_hand.candidate.is_exact() {
            return None;
        }
        let (space, store) = (self.engine.space(), &cx.tables.store);
        let priced = |candidate| (candidate, self.price(cx, &candidate));
        // A pruning table leaves an eighth of the room, so that the next goal's is not starved.
        let fits = |candidate: &Candidate| {
            let room = self.room(cx, search.time_on(at_hand)) + at_hand.bytes();
            candidate.bytes <= if candidate.is_exact() { room } else { room / 8 * 7 }
        };
        let exact = *self.exact.get_or_init(|| space.exact_candidate().map(priced));
        if usize::from(search.depth) > Path::CAPACITY {
            return exact.map(|(candidate, _)| candidate).filter(fits);
        }
        let (history, (begun, to_come)) = (*self.history.lock(), cx.tables.progress());
        // One hard cube must not pass for the whole batch's mean.
        let ahead = to_come / (begun + to_come.min(8.0) - 1.0);
        let seconds = |candidate: &Candidate| match candidate.is_exact() {
            true => 0.0,
            false => {
                let reads = (history.work + search.work) / candidate.power;
                ahead * (reads + history.searches * LEAST_READS) * READ
            }
        };
        let now = seconds(&at_hand.candidate);
        // Under a time limit, a table must not cost more than all the searches together may.
        let allowed = cx.settings.time_limit.map_or(f64::MAX, |it| it.as_secs_f64() * to_come);
        let most = now.min(allowed.max(0.1));

        let pruning =
            match now > WORTH_PRICING && exact.is_none_or(|(_, price)| price > WORTH_PRICING) {
                true => &self.pruning.get_or_init(|| {
                    space.pruning_candidates(store.simd).into_iter().map(priced).collect()
                })[..],
                false => &[],
            };
        let affordable = pruning.iter().chain(&exact).filter(|(_, price)| *price < most);
        let totals = affordable.map(|(candidate, price)| (candidate, price + seconds(candidate)));
        let better = totals.filter(|&(candidate, total)| total < now && fits(candidate));
        better.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(candidate, _)| *candidate)
    }

    /// The near engine, on a table around this goal: as deep as usual if that fits.
    pub fn near(self: &Arc<Self>, cx: &Context<'_>) -> Result<Handle<NearEngine>, Error> {
        const MOST_BYTES: u64 = 200_000_000;
        const PATIENCE: Duration = Duration::from_secs(1);
        self.near.get_or_load(cx.caller.cancel, || {
            let (space, store) = (self.engine.space(), &cx.tables.store);
            let around = |depth| NearRecipe::around(depth, space.coord.clone(), &space.goals);
            let room = self.room(cx, PATIENCE).min(MOST_BYTES);
            let leased =
                |recipe: NearRecipe| Some((self.lease(cx, recipe.bytes(), PATIENCE)?, recipe));
            let recipes = (2..=NearRecipe::DEFAULT_DEPTH).rev().map(around);
            let deep = recipes.filter(|recipe| recipe.bytes() <= room).find_map(leased);
            let (lease, recipe) = deep.unwrap_or_else(|| (cx.tables.budget.lease(0), around(1)));
            let table = store.build_unsaved(&recipe, &cx.caller)?;
            Ok((NearEngine::new(NearTable::new(recipe, table), store.simd), lease))
        })
    }
}

impl NextSearch {
    /// About how many reads of `table` it takes.
    pub fn reads_of(self, table: &LoadedTable) -> f64 {
        self.work / table.candidate.power
    }

    /// About how long they take.
    pub fn time_on(self, table: &LoadedTable) -> Duration {
        Duration::try_from_secs_f64(self.reads_of(table) * READ).unwrap_or(Duration::MAX)
    }
}
