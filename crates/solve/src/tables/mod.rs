//! The table manager: it holds the one memory budget, decides what is worth building, and owns every
//! loaded table.
//!
//! Each table sits in a `Slot`, and a search holds a [`Handle`] to it. Most start tiny and grow:
//! `goal`, `puzzle` and `optimal` estimate their candidate tables, `chooser` picks one, and the slot
//! swaps it in. Their solutions are the same on any table, so that choice may differ from run to run.
//! Those of the fast engine are not, so `tiers` fixes its tables before the job starts.
//!
//! Tables of whole cubes always get their memory, and all others grow into what is free. The former
//! give it up again once they have lain idle for as long as it takes to load them.

mod budget;
pub(crate) mod chooser;
mod goal;
mod optimal;
mod puzzle;
mod shares;
mod slot;
#[cfg(test)]
mod tests;
mod tiers;
mod wait;
mod whole;

use std::{
    sync::{
        Arc, Weak,
        atomic::{AtomicU64, Ordering::Relaxed},
    },
    time::Duration,
};

use budget::{Budget, Reservation};
pub use budget::{check_budget, default_budget};
pub(crate) use goal::{GoalTables, LoadedTable, NextSearch};
pub(crate) use optimal::OptimalHandle;
pub use optimal::optimal_tiers;
use parking_lot::Mutex;
pub(crate) use puzzle::{PuzzleTable, PuzzleTables};
pub use slot::Handle;
pub(crate) use tiers::{Demand, Tiers};
use tripole_search::cheapest::{MAX_NODES, NODE_BYTES};
use tripole_tables::{Error, Store, catalog::FastTier};
pub use whole::WholeEngines;
use whole::WholeTables;

use crate::Cancel;

/// All the tables of one solver.
pub struct Tables {
    store: Store,
    pub(crate) budget: Arc<Budget>,
    pub(crate) tiers: Tiers,
    whole: WholeTables,
    /// Held by the one batch that is making a round, which may want all of the budget.
    pub(crate) round: wait::Lock,
    /// The goals that may have reserved memory.
    goals: Mutex<Vec<Weak<GoalTables>>>,
    shares: Mutex<shares::Shares>,
    expected_cubes: Option<u64>,
    most_nodes: usize,
    /// How many positions have come to the tables of goals and of other puzzles.
    begun: AtomicU64,
    /// The size of the largest table of another puzzle. A small one is outside the budget.
    puzzle_bytes: AtomicU64,
}

impl Tables {
    /// Tables of `fixed` tiers, or else of those that suit the job.
    pub(crate) fn new(
        store: Store,
        memory: Option<u64>,
        expected_cubes: Option<u64>,
        demand: &Demand,
        fixed: Option<Tiers>,
    ) -> Tables {
        // The searches for the cheapest solution keep their nodes in a quarter of a budget. Up to eight
        // threads, each has the same share, and so finds the same solution.
        let for_nodes = memory.filter(|_| demand.proves_cost).map(|bytes| bytes / 4);
        let share = |bytes: u64| (bytes / store.threads.max(8) as u64 / NODE_BYTES) as usize;
        let memory = memory.map(|all| match for_nodes {
            Some(for_nodes) => (all - for_nodes).max(FastTier::Small.bytes()),
            None => all,
        });
        let tiers = fixed.unwrap_or_else(|| Tiers::choose(demand, memory, expected_cubes, &store));
        Tables {
            budget: Arc::new(Budget { given: memory, usage: Mutex::default() }),
            tiers,
            whole: WholeTables::new(demand, tiers, expected_cubes),
            round: wait::Lock::default(),
            goals: Mutex::default(),
            shares: Mutex::new(shares::Shares::among(demand.goals.iter().cloned())),
            expected_cubes,
            most_nodes: for_nodes.map_or(MAX_NODES, share).min(MAX_NODES),
            begun: AtomicU64::new(0),
            puzzle_bytes: AtomicU64::new(0),
            store,
        }
    }

    /// How many nodes one search for the cheapest solution may hold.
    pub(crate) fn most_nodes(&self) -> usize {
        self.most_nodes
    }

    /// The bytes that one thread may have for a method's partial solutions.
    pub(crate) fn bytes_for_a_search(&self) -> u64 {
        let searches = self.expected_cubes.unwrap_or(u64::MAX).clamp(1, self.store.threads as u64);
        self.budget.limit() / 2 / searches
    }

    /// The most bytes that tables have had at once.
    pub fn peak_bytes(&self) -> u64 {
        self.budget.usage.lock().peak.max(self.puzzle_bytes.load(Relaxed))
    }

    pub(crate) fn simd(&self) -> tripole_core::simd::Simd {
        self.store.simd
    }

    /// Whether over half of the budget is reserved.
    pub(crate) fn is_crowded(&self) -> bool {
        self.budget.free() < self.budget.limit() / 2
    }

    /// Counts a cube that needs goals' tables.
    pub(crate) fn begin_cube(&self) {
        self.begun.fetch_add(1, Relaxed);
    }

    /// How many cubes follow the first `done`. A batch of unknown length is taken to be half done.
    pub(crate) fn still_to_come(&self, done: u64) -> u64 {
        self.expected_cubes.map_or(done, |all| all.saturating_sub(done))
    }

    /// Memory for whole cubes. Goals' tables make way, each as soon as the searches on it end.
    pub(crate) fn claim(&self, bytes: u64, cancel: &Cancel) -> Result<Reservation, Error> {
        // The reservation comes first, so that no goal grows into the room that is being made.
        let reservation = self.budget.overdraw(bytes);
        wait::until(cancel, Duration::MAX, || {
            if !self.budget.fits() {
                self.goals.lock().iter().filter_map(Weak::upgrade).for_each(|goal| goal.clear());
            }
            self.budget.fits()
        })?;
        Ok(reservation)
    }
}
