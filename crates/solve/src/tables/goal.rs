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
use tripole_search::{
    cost,
    goal::{GoalEngine, GoalTable},
    near::NearEngine,
};
use tripole_tables::{
    Error, Recipe,
    coordinate::MaskedCoordinate,
    goal::Distances,
    near::{NearRecipe, NearTable},
    pruning::PruningTable,
};

use super::{Loan, budget::Lease, cached::Cached, tiers::load_time};
use crate::context::Context;

/// The first pruning table, which every goal gets whatever the budget. Each later one is four times
/// the one before.
const SMALLEST: u64 = 1_000;
/// Smaller pruning tables are built again in about a second, which is not worth a file.
const SMALLEST_STORED: u64 = 16_000_000;
/// The reads of a search that no larger pruning table would save, but an exact table would.
const LEAST_READS: f64 = 200.0;

pub(crate) struct GoalTables {
    pub engine: GoalEngine,
    /// Whether its cubes also have whole-cube tables on loan, so that those cannot make way for it.
    beside_whole: bool,
    table: Cached<Stored>,
    history: Mutex<History>,
    /// Each size of pruning table, and the thread time that it takes to get, in seconds.
    prices: OnceLock<Vec<(u64, f64)>>,
    near: Cached<NearEngine>,
    /// Whether the table manager has it on its list.
    is_listed: AtomicBool,
}

/// The searches so far.
#[derive(Clone, Copy, Default)]
struct History {
    searches: f64,
    /// The sum of each search's reads times the size of its table, which is about the same for any.
    work: f64,
}

/// A goal's table.
pub(crate) enum Stored {
    Exact(Distances),
    /// With its size.
    Pruning(PruningTable<MaskedCoordinate>, u64),
}

impl Stored {
    pub fn table(&self) -> GoalTable<'_> {
        match self {
            Stored::Exact(distances) => GoalTable::Exact(distances),
            Stored::Pruning(table, _) => GoalTable::Pruning(table),
        }
    }

    /// The size of a pruning table.
    pub fn pruning_bytes(&self) -> Option<u64> {
        let &Stored::Pruning(_, bytes) = self else { return None };
        Some(bytes)
    }
}

/// A search that is about to start.
#[derive(Clone, Copy, Default)]
pub(crate) struct NextSearch {
    pub depth: Depth,
    /// Its expected reads times the size of its table.
    pub work: f64,
}

#[derive(Clone, Copy)]
enum Choice {
    Exact,
    Pruning(u64),
}

impl GoalTables {
    pub fn new(engine: GoalEngine, beside_whole: bool) -> Arc<GoalTables> {
        Arc::new(GoalTables {
            engine,
            beside_whole,
            table: Cached::default(),
            history: Mutex::default(),
            prices: OnceLock::new(),
            near: Cached::default(),
            is_listed: AtomicBool::new(false),
        })
    }

    /// Forgets its tables. They are made again as searches call for them.
    pub(super) fn clear(&self) {
        self.table.clear();
        self.near.clear();
    }

    /// The table for `search`.
    pub fn table(
        self: &Arc<Self>,
        cx: &Context<'_>,
        search: NextSearch,
    ) -> Result<Loan<Stored>, Error> {
        let space = self.engine.space();
        let table = self.table.get_or_load(cx.caller.cancel, || {
            let table = self.build(cx, Choice::Pruning(SMALLEST))?;
            Ok((table, cx.tables.budget.lease(0)))
        })?;
        if self.choose(cx, &table, search).is_none() {
            return Ok(table);
        }
        let _loading = self.table.lock(cx.caller.cancel)?;
        let table = self.table.get().unwrap_or(table);
        let Some(choice) = self.choose(cx, &table, search) else { return Ok(table) };
        let bytes = match choice {
            Choice::Exact => Distances::bytes(space),
            Choice::Pruning(bytes) => bytes,
        };
        match self.lease(cx, bytes, search.time_on(&table)) {
            Some(lease) => Ok(self.table.set((self.build(cx, choice)?, lease))),
            None => Ok(table),
        }
    }

    /// Notes that a search took `reads` of a pruning table of `bytes`. Returns its work.
    pub fn account(&self, bytes: u64, reads: u64) -> f64 {
        let work = (reads as f64 - LEAST_READS).max(0.0) * bytes as f64;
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
    fn lease(self: &Arc<Self>, cx: &Context<'_>, bytes: u64, patience: Duration) -> Option<Lease> {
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

    /// The table that finishes the batch soonest, build included, unless that is the one at hand.
    fn choose(&self, cx: &Context<'_>, at_hand: &Stored, search: NextSearch) -> Option<Choice> {
        let (space, now) = (self.engine.space(), at_hand.pruning_bytes()?);
        let fits = |bytes: u64| bytes <= self.room(cx, search.time_on(at_hand));
        let exact_fits = || space.keys <= Distances::MOST_KEYS && fits(Distances::bytes(space));
        if usize::from(search.depth) > Path::CAPACITY {
            return exact_fits().then_some(Choice::Exact);
        }
        let (history, (begun, to_come)) = (*self.history.lock(), cx.tables.progress());
        // One hard cube must not pass for the whole batch's mean.
        let ahead = to_come / (begun + to_come.min(8.0) - 1.0);
        let seconds = |bytes: u64| {
            let reads =
                (history.work + search.work) / bytes as f64 + history.searches * LEAST_READS;
            cost::time(ahead * reads).as_secs_f64()
        };
        // Under a time limit, a table must not cost more than all the searches together may.
        let allowed = cx.settings.time_limit.map_or(f64::MAX, |it| it.as_secs_f64() * to_come);
        let worth = |price: f64| price < seconds(now).min(allowed.max(0.1));

        let exact = Distances::build_time(space).as_secs_f64();
        let exact = (worth(exact) && exact_fits()).then_some((Choice::Exact, exact));
        let prices = self.prices.get_or_init(|| self.prices(cx)).iter();
        let sizes = prices.filter(|&&(bytes, price)| bytes > now && worth(price) && fits(bytes));
        let totals = sizes.map(|&(bytes, price)| (Choice::Pruning(bytes), price + seconds(bytes)));
        let (choice, total) = totals.chain(exact).min_by(|a, b| a.1.total_cmp(&b.1))?;
        (total < seconds(now)).then_some(choice)
    }

    fn prices(&self, cx: &Context<'_>) -> Vec<(u64, f64)> {
        let space = self.engine.space();
        let sizes = (1..15).map(|power| SMALLEST << (2 * power));
        let price = |bytes: u64| {
            let is_stored =
                bytes >= SMALLEST_STORED && cx.tables.store.path(&space.name(bytes)).exists();
            if is_stored { load_time(bytes) } else { space.pruning_time(bytes) }.as_secs_f64()
        };
        let useful = sizes.filter(|&bytes| bytes as f64 <= space.keys);
        useful.map(|bytes| (bytes, price(bytes))).collect()
    }

    fn build(&self, cx: &Context<'_>, choice: Choice) -> Result<Stored, Error> {
        let (space, store) = (self.engine.space(), &cx.tables.store);
        let Choice::Pruning(bytes) = choice else {
            return Distances::build(space, store.simd, &cx.caller).map(Stored::Exact);
        };
        let recipe = space.pruning_recipe(bytes);
        let table = match bytes >= SMALLEST_STORED {
            true => store.get(&recipe, &cx.caller)?,
            false => store.build_unsaved(&recipe, &cx.caller)?,
        };
        Ok(Stored::Pruning(PruningTable::new(recipe.coord, table), bytes))
    }

    /// The near engine, on a table around this goal: as deep as usual if that fits.
    pub fn near(self: &Arc<Self>, cx: &Context<'_>) -> Result<Loan<NearEngine>, Error> {
        const MOST_BYTES: u64 = 200_000_000;
        const PATIENCE: Duration = Duration::from_secs(1);
        self.near.get_or_load(cx.caller.cancel, || {
            let (space, store) = (self.engine.space(), &cx.tables.store);
            let around = |depth| NearRecipe::around(depth, (*space.coord).clone(), &space.goals);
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
    pub fn reads_of(self, table: &Stored) -> f64 {
        table.pruning_bytes().map_or(0.0, |bytes| self.work / bytes as f64)
    }

    fn time_on(self, table: &Stored) -> Duration {
        cost::time(self.reads_of(table))
    }
}
