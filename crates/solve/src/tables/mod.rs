//! The table manager: it holds the one memory budget, decides what is worth building, and owns every
//! loaded table.
//!
//! Tables are of two kinds. Those of whole cubes come in tiers, and may take the whole budget.
//! Those of goals start tiny and grow into what is free. When both kinds want the same bytes, they
//! take turns: a whole cube's tables always get their place, and give it up again once they have
//! lain idle for as long as it takes to load them. No solution depends on which tables are in memory
//! at the moment, so the turns need not be the same in every run.

mod budget;
mod cached;
mod deep;
mod goal;
mod puzzle;
mod rounds;
mod tiers;
mod whole;

use std::sync::{
    Arc, Weak,
    atomic::{AtomicU64, Ordering::Relaxed},
};

pub use budget::check_budget;
use budget::{Budget, Reservation};
pub use cached::Handle;
use cached::POLL;
pub(crate) use goal::{GoalTables, LoadedTable, NextSearch};
use parking_lot::Mutex;
pub(crate) use puzzle::{PuzzleTable, PuzzleTables};
pub(crate) use tiers::{Demand, Tiers};
use tripole_search::cheapest::{MOST_NODES, NODE_BYTES};
use tripole_tables::{Error, Store, catalog::FastTier, platform::pause};
pub(crate) use whole::OptimalHandle;
pub use whole::WholeEngines;
use whole::WholeTables;

use crate::Cancel;

/// All the tables of one solver.
pub struct Tables {
    store: Store,
    budget: Arc<Budget>,
    whole: WholeTables,
    /// Held by the one batch that is making a round.
    turn: Mutex<()>,
    /// The tables of each goal that some plan still has.
    goals: Mutex<Vec<Weak<GoalTables>>>,
    expected_cubes: Option<u64>,
    most_nodes: usize,
    /// How many cubes have come to goals' tables.
    begun: AtomicU64,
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
        let tables = Tables {
            budget: Arc::new(Budget::new(memory)),
            whole: WholeTables::new(demand, tiers),
            turn: Mutex::default(),
            goals: Mutex::default(),
            expected_cubes,
            most_nodes: for_nodes.map_or(MOST_NODES, share).min(MOST_NODES),
            begun: AtomicU64::new(0),
            store,
        };
        tables.prepare_for_sweeps(demand.limit);
        tables
    }

    /// How many nodes one search for the cheapest solution may hold.
    pub(crate) fn most_nodes(&self) -> usize {
        self.most_nodes
    }

    /// The most bytes that tables have had at once.
    pub fn peak_bytes(&self) -> u64 {
        self.budget.peak()
    }

    pub(crate) fn simd(&self) -> tripole_core::simd::Simd {
        self.store.simd
    }

    /// Whether goals' tables have over half of what they may.
    pub(crate) fn is_crowded(&self) -> bool {
        self.budget.is_crowded()
    }

    /// Counts a cube that needs goals' tables.
    pub(crate) fn begin_cube(&self) {
        self.begun.fetch_add(1, Relaxed);
    }

    /// The cubes so far, and those that are still to come with the one in hand. A batch of unknown
    /// length is taken to be half done.
    fn progress(&self) -> (f64, f64) {
        let begun = self.begun.load(Relaxed).max(1);
        let rest = self.expected_cubes.and_then(|all| all.checked_sub(begun - 1));
        (begun as f64, rest.filter(|&cubes| cubes > 0).unwrap_or(begun) as f64)
    }

    /// Room for a table that a search cannot do without. Goals' tables make way for it, each as
    /// soon as the search that has it on handle ends.
    pub(crate) fn claim(&self, bytes: u64, cancel: &Cancel) -> Result<Reservation, Error> {
        // The lease comes first, so that no goal grows into the room that is being made.
        let lease = self.budget.lease_whole(bytes);
        while !self.budget.settle() {
            if cancel.is_cancelled() {
                return Err(Error::Cancelled);
            }
            self.goals.lock().iter().filter_map(Weak::upgrade).for_each(|goal| goal.clear());
            pause(POLL);
        }
        Ok(lease)
    }
}
