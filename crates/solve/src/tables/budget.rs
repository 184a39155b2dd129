//! The memory that all of a solver's tables share.

use std::sync::{
    Arc, LazyLock,
    atomic::{AtomicU64, Ordering::SeqCst},
};

use tripole_tables::{Size, catalog::FastTier, memory};

use crate::{EngineChoice, Error};

/// What all tables may have together when no budget is given.
pub(super) const UNASKED: u64 = 2_000_000_000;
static DEFAULT: LazyLock<u64> = LazyLock::new(|| (memory::available() / 2).min(UNASKED));

pub(super) struct Budget {
    /// The size that the options set.
    pub given: Option<u64>,
    taken: AtomicU64,
    /// What the tables of whole cubes have of that.
    whole: AtomicU64,
    peak: AtomicU64,
}

/// Some of a budget's bytes, until it is dropped.
pub(crate) struct Reservation {
    budget: Arc<Budget>,
    pub bytes: u64,
    is_whole: bool,
}

impl Budget {
    pub fn new(given: Option<u64>) -> Budget {
        let (taken, whole, peak) = Default::default();
        Budget { given, taken, whole, peak }
    }

    /// Its size, as far as what is built or chosen goes.
    pub fn limit(&self) -> u64 {
        self.given.unwrap_or_else(|| *DEFAULT)
    }

    /// A stored table for whole cubes may be larger than the default. It then has all of it.
    fn size(&self) -> u64 {
        self.given.unwrap_or_else(|| self.whole.load(SeqCst).max(*DEFAULT))
    }

    /// The bytes that no table has.
    pub fn free(&self) -> u64 {
        self.size().saturating_sub(self.taken.load(SeqCst))
    }

    pub fn is_crowded(&self) -> bool {
        let taken = self.taken.load(SeqCst);
        taken > 0 && taken > self.size() / 2
    }

    /// Takes `bytes`, free or not. They may be used only once the budget [settles](Budget::settle).
    pub fn lease(self: &Arc<Budget>, bytes: u64) -> Reservation {
        self.taken.fetch_add(bytes, SeqCst);
        Reservation { budget: self.clone(), bytes, is_whole: false }
    }

    /// The same for a table of whole cubes.
    pub fn lease_whole(self: &Arc<Budget>, bytes: u64) -> Reservation {
        self.whole.fetch_add(bytes, SeqCst);
        let mut lease = self.lease(bytes);
        lease.is_whole = true;
        lease
    }

    /// Whether all leases fit together.
    pub fn settle(&self) -> bool {
        let taken = self.taken.load(SeqCst);
        // The first test spares a plain solve the question of how much memory is free.
        let fits = self.given.is_none() && taken <= self.whole.load(SeqCst) || taken <= self.size();
        if fits {
            self.peak.fetch_max(taken, SeqCst);
        }
        fits
    }

    pub fn peak(&self) -> u64 {
        self.peak.load(SeqCst)
    }
}

impl Drop for Reservation {
    fn drop(&mut self) {
        self.budget.taken.fetch_sub(self.bytes, SeqCst);
        self.budget.whole.fetch_sub(if self.is_whole { self.bytes } else { 0 }, SeqCst);
    }
}

/// Refuses a memory budget that is too small for any tables, or more than the machine can give.
pub fn check_budget(bytes: u64, engine: EngineChoice) -> Result<(), Error> {
    let least = if engine == EngineChoice::Near { 2_000_000 } else { FastTier::Small.bytes() };
    if bytes < least {
        let (asked, least) = (Size(bytes), Size(least));
        let cause = format!("a memory budget of {asked} is too small; the least is {least}");
        return Err(Error::InvalidOptions(cause));
    }
    let available = memory::available();
    if bytes > available {
        let (asked, available) = (Size(bytes), Size(available));
        let cause = format!("a memory budget of {asked} is more than the {available} that is free");
        return Err(Error::Resources(cause));
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn whole_cubes_and_goals_share_the_default_budget() {
        let budget = Arc::new(Budget::new(None));
        let goal = budget.lease(*DEFAULT / 2);
        let whole = budget.lease_whole(*DEFAULT / 2);
        assert!(budget.settle() && budget.free() <= 1);
        let stored = budget.lease_whole(*DEFAULT);
        assert!(!budget.settle());
        drop(goal);
        assert!(budget.settle() && budget.free() == 0);
        drop((whole, stored));
        assert_eq!(budget.free(), *DEFAULT);
    }
}
