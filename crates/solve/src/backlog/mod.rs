//! The deep searches of a batch, put aside so that they can be made together.
//!
//! A cube's [`Attempt`] stops at the first depth that is worth waiting for. When no more cubes are
//! at hand, a *round* takes the waiting searches further: in a sweep, or each alone, whichever is
//! sooner done. Both give the same solutions, so that choice is free to depend on the clock, on the
//! threads, on the stored tables and on how the input arrives.

mod attempt;
mod round;
mod tally;

use std::{
    sync::{
        Arc,
        atomic::{AtomicBool, AtomicU64, Ordering::Relaxed},
    },
    time::Duration,
};

pub use attempt::{Attempt, Deferred};
use parking_lot::Mutex;
use rayon::ThreadPool;
use tally::Tally;

use tripole_core::Depth;
use tripole_search::{estimate, optimal::PassPlan};

use crate::{Cancel, Solver, context::Context, tables::WholeEngines};

/// What one batch knows of its waiting searches, which its caller holds.
pub struct Backlog {
    solver: Solver,
    pool: Arc<ThreadPool>,
    cancel: Cancel,
    /// How many cubes have been read, and how many of them answered.
    read: AtomicU64,
    answered: AtomicU64,
    /// The time that the last sweep took, over that which was expected.
    pace: Mutex<f64>,
    tally: Mutex<Tally>,
    is_abandoned: AtomicBool,
}

/// What the cubes that have been read and not yet handed on amount to.
#[derive(Clone, Copy, Default)]
pub struct Held {
    /// Their memory.
    pub bytes: u64,
    /// The time that has gone into them, added up over the threads. A killed run loses it.
    pub time: Duration,
}

impl Backlog {
    /// The backlog of a new batch on `pool`, unless `solver` has no searches that gain from waiting.
    pub fn new(solver: &Solver, pool: &Arc<ThreadPool>, cancel: &Cancel) -> Option<Backlog> {
        let (read, answered, pace) = (AtomicU64::new(0), AtomicU64::new(0), Mutex::new(1.0));
        solver.may_sweep().then(|| Backlog {
            solver: solver.clone(),
            pool: pool.clone(),
            cancel: cancel.clone(),
            read,
            answered,
            pace,
            tally: Mutex::default(),
            is_abandoned: AtomicBool::new(false),
        })
    }

    /// Ends any sweep, since nobody waits for its answers.
    pub fn abandon(&self) {
        self.is_abandoned.store(true, Relaxed);
    }

    /// Counts a cube that has been read.
    pub fn note_read(&self) {
        self.read.fetch_add(1, Relaxed);
    }

    /// Counts one that has its answer.
    pub fn note_answered(&self) {
        self.answered.fetch_add(1, Relaxed);
    }

    /// The most bytes that its caller should hold in cubes, beyond those that any batch reads ahead.
    ///
    /// That is an eighth of what the tables leave, but enough to show that they should make room.
    pub fn most_held(&self) -> u64 {
        let budget = &self.solver.tables().budget;
        (budget.free() / 8).max((budget.limit() / 256).min(4_000_000))
    }

    /// How many cubes have been read and not yet answered.
    fn in_sight(&self) -> u64 {
        self.read.load(Relaxed).saturating_sub(self.answered.load(Relaxed))
    }
}

impl Context<'_> {
    /// Whether a search of `depth` moves should be left to `backlog`.
    pub(crate) fn should_wait(
        &self,
        backlog: &Backlog,
        engines: &WholeEngines,
        depth: Depth,
    ) -> bool {
        /// The seconds that it takes to put a cube aside and start it again.
        const OVERHEAD: f64 = 20e-6;
        /// No sweep that pays takes fewer.
        const LEAST_SWEEP: f64 = 1.0;
        let (metric, tier) =
            (engines.metric, self.tables.tier_at_hand().max(engines.optimal.tier()));
        let seconds = estimate::seconds(estimate::exhaustive(metric, depth, tier));
        let is_worth_it = match self.tables.tiers.optimal {
            // Only a round can go back to the budget's own tables.
            Some(full) if tier < full => seconds >= OVERHEAD,
            _ => seconds >= 10.0 * OVERHEAD && seconds * backlog.in_sight() as f64 >= LEAST_SWEEP,
        };
        let plan = || PassPlan::new(metric, depth, self.tables.planned_tier());
        is_worth_it && depth >= plan().least_depth(metric)
    }
}
