//! A goal's engine and its table, which starts tiny and grows when the searches have earned it.
//!
//! The engine gives the same solutions on any table, so the choice is free to depend on how the
//! batch has gone so far and on what happens to be stored.

use std::sync::{Arc, Mutex, MutexGuard, OnceLock};

use tripole_core::{Depth, Path};
use tripole_search::{
    cost,
    goal::{GoalEngine, GoalTable},
    near::NearEngine,
};
use tripole_tables::{
    Recipe,
    coordinate::MaskedCoordinate,
    goal::Distances,
    near::{NearRecipe, NearTable},
    pruning::PruningTable,
};

use super::room::{Lease, Room};
use crate::{
    Error,
    event::Caller,
    settings::Settings,
    shelf::{Slot, wait_for},
};

/// The first pruning table. Each later one is four times the one before.
const SMALLEST: u64 = 1_000;
/// Smaller pruning tables are built again in about a second, which is not worth a file.
const SMALLEST_STORED: u64 = 16_000_000;
/// The reads of a search that no larger pruning table would save, but an exact table would.
const LEAST_READS: f64 = 200.0;

pub(super) struct Guide {
    pub engine: GoalEngine,
    room: Arc<Room>,
    exact: OnceLock<(Distances, Lease)>,
    state: Mutex<State>,
    building: Mutex<()>,
    /// Each size of pruning table, and the thread time that it takes to get, in seconds.
    prices: OnceLock<Vec<(u64, f64)>>,
    near: Slot<(NearEngine, Lease)>,
}

#[derive(Default)]
struct State {
    pruning: Option<Arc<(PruningTable<MaskedCoordinate>, Lease)>>,
    searches: f64,
    /// The sum of each search's reads times the size of its pruning table, which is about the same for any.
    work: f64,
}

/// A table that stays in memory for as long as a search has it.
pub(super) enum Loan<'a> {
    Exact(&'a Distances),
    Pruning(Arc<(PruningTable<MaskedCoordinate>, Lease)>),
}

impl Loan<'_> {
    pub fn table(&self) -> GoalTable<'_> {
        match self {
            Loan::Exact(distances) => GoalTable::Exact(distances),
            Loan::Pruning(pruning) => GoalTable::Pruning(&pruning.0),
        }
    }

    /// The size of the pruning table, or zero.
    pub fn sieve_bytes(&self) -> f64 {
        match self {
            Loan::Exact(_) => 0.0,
            Loan::Pruning(pruning) => pruning.1.bytes as f64,
        }
    }
}

#[derive(Clone, Copy)]
enum Choice {
    Exact,
    Pruning(u64),
}

impl Guide {
    pub fn new(engine: GoalEngine, room: Arc<Room>) -> Guide {
        Guide {
            engine,
            room,
            exact: OnceLock::new(),
            state: Mutex::default(),
            building: Mutex::default(),
            prices: OnceLock::new(),
            near: Slot::default(),
        }
    }

    /// The exact table, if it has been built.
    pub fn exact(&self) -> Option<Loan<'_>> {
        self.exact.get().map(|(distances, _)| Loan::Exact(distances))
    }

    /// The table for a search of `depth` moves that should be this much `work`.
    pub fn table(
        &self,
        (depth, work): (Depth, f64),
        settings: &Settings,
        caller: Caller<'_>,
    ) -> Result<Loan<'_>, tripole_tables::Error> {
        if self.choose(depth, work, settings).is_some() {
            let _turn = wait_for(&self.building, caller.cancel)?;
            if let Some(choice) = self.choose(depth, work, settings) {
                self.build(choice, settings, caller)?;
            }
        }
        let pruning = self.state().pruning.clone();
        Ok(self.exact().or(pruning.map(Loan::Pruning)).expect("a first table is always chosen"))
    }

    /// Notes that a search took `reads` of `loan`. Returns its work.
    pub fn account(&self, loan: &Loan<'_>, reads: f64) -> f64 {
        let work = (reads - LEAST_READS).max(0.0) * loan.sieve_bytes();
        let mut state = self.state();
        (state.searches, state.work) = (state.searches + 1.0, state.work + work);
        work
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().expect("nothing panics under this lock")
    }

    /// The table that finishes the batch soonest, build included, unless that is the one at hand.
    fn choose(&self, depth: Depth, work: f64, settings: &Settings) -> Option<Choice> {
        let (space, state) = (self.engine.space(), self.state());
        if self.exact.get().is_some() {
            return None;
        }
        let Some(now) = state.pruning.as_ref().map(|pruning| pruning.1.bytes) else {
            return Some(Choice::Pruning(SMALLEST));
        };
        let exact_fits =
            || space.keys <= Distances::MOST_KEYS && Distances::bytes(space) <= self.room.free();
        if usize::from(depth) > Path::CAPACITY {
            return exact_fits().then_some(Choice::Exact);
        }
        let (begun, to_come) = self.room.progress();
        // One hard cube must not pass for the whole batch's mean.
        let ahead = to_come / (begun + to_come.min(8.0) - 1.0);
        let seconds = |bytes: u64| {
            let reads = (state.work + work) / bytes as f64 + state.searches * LEAST_READS;
            cost::time(ahead * reads).as_secs_f64()
        };
        // Under a time limit, a table must not cost more than all the searches together may.
        let allowed = settings.time_limit.map_or(f64::MAX, |limit| limit.as_secs_f64() * to_come);
        let worth = |price: f64| price < seconds(now).min(allowed.max(0.1));

        let exact = Distances::build_time(space).as_secs_f64();
        let exact = (worth(exact) && exact_fits()).then_some((Choice::Exact, exact));
        let prices = self.prices.get_or_init(|| self.prices(settings)).iter();
        let sieves = prices
            .filter(|&&(bytes, price)| bytes > now && worth(price) && bytes <= self.room.free());
        let totals = sieves.map(|&(bytes, price)| (Choice::Pruning(bytes), price + seconds(bytes)));
        let (choice, total) = totals.chain(exact).min_by(|a, b| a.1.total_cmp(&b.1))?;
        (total < seconds(now)).then_some(choice)
    }

    fn prices(&self, settings: &Settings) -> Vec<(u64, f64)> {
        let space = self.engine.space();
        let sizes = (1..15).map(|power| SMALLEST << (2 * power));
        let price = |bytes: u64| {
            let is_stored =
                bytes >= SMALLEST_STORED && settings.store.path(&space.name(bytes)).exists();
            if is_stored { bytes as f64 * 1e-9 } else { space.pruning_time(bytes).as_secs_f64() }
        };
        sizes
            .filter(|&bytes| bytes as f64 <= space.keys)
            .map(|bytes| (bytes, price(bytes)))
            .collect()
    }

    fn build(
        &self,
        choice: Choice,
        settings: &Settings,
        caller: Caller<'_>,
    ) -> Result<(), tripole_tables::Error> {
        let (space, store) = (self.engine.space(), &settings.store);
        match choice {
            Choice::Exact => {
                let lease = self.room.lease(Distances::bytes(space));
                let _ = self.exact.set((Distances::build(space, store.simd, &caller)?, lease));
                self.state().pruning = None;
            }
            Choice::Pruning(bytes) => {
                let (lease, recipe) = (self.room.lease(bytes), space.pruning_recipe(bytes));
                let table = match bytes >= SMALLEST_STORED {
                    true => store.get(&recipe, &caller)?,
                    false => store.build_unsaved(&recipe, &caller)?,
                };
                self.state().pruning =
                    Some(Arc::new((PruningTable::new(recipe.coord, table), lease)));
            }
        }
        Ok(())
    }

    /// The near engine, on a table around this goal: as deep as usual if that fits.
    pub fn near(&self, settings: &Settings, caller: Caller<'_>) -> Result<&NearEngine, Error> {
        const MOST_BYTES: u64 = 200_000_000;
        if !self.engine.sees_all() {
            let cause =
                "the goal can be met in too many ways for the near engine; use the default one";
            return Err(Error::InvalidCube(cause.to_owned()));
        }
        let near = self.near.get(caller.cancel, || {
            let space = self.engine.space();
            let around = |depth| {
                NearRecipe::around(depth, MaskedCoordinate::clone(&space.coord), &space.goals)
            };
            let fits = |plan: &NearRecipe| plan.bytes() <= self.room.free().min(MOST_BYTES);
            let plan = (2..=NearRecipe::DEFAULT_DEPTH).rev().map(around).find(fits);
            let plan = plan.unwrap_or_else(|| around(1));
            let lease = self.room.lease(plan.bytes());
            let table = settings.store.build_unsaved(&plan, &caller)?;
            Ok((NearEngine::new(NearTable::new(plan, table), settings.store.simd), lease))
        });
        near.map(|(engine, _)| engine).map_err(Error::from_table)
    }
}
