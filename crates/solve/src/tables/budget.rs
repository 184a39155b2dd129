//! The memory that all of a solver's tables share.

use std::sync::{
    Arc, LazyLock,
    atomic::{AtomicU64, Ordering::SeqCst},
};

use tripole_tables::{Size, catalog::FastTier, memory};

use crate::{EngineChoice, Error};

/// What goals' tables may have together when no budget is given.
static DEFAULT: LazyLock<u64> = LazyLock::new(|| (memory::available() / 2).min(2 << 30));

pub(super) struct Budget {
    /// The size that the options set.
    pub given: Option<u64>,
    taken: AtomicU64,
    peak: AtomicU64,
}

/// Some of a budget's bytes, until it is dropped.
pub(super) struct Lease {
    budget: Arc<Budget>,
    pub bytes: u64,
}

impl Budget {
    pub fn new(given: Option<u64>) -> Budget {
        Budget { given, taken: AtomicU64::new(0), peak: AtomicU64::new(0) }
    }

    fn size(&self) -> u64 {
        self.given.unwrap_or_else(|| *DEFAULT)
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
    pub fn lease(self: &Arc<Budget>, bytes: u64) -> Lease {
        self.taken.fetch_add(bytes, SeqCst);
        Lease { budget: self.clone(), bytes }
    }

    /// The same for a table that is chosen by the free memory when no budget is given, and so does
    /// not count against the default one.
    pub fn lease_beyond_default(self: &Arc<Budget>, bytes: u64) -> Lease {
        self.lease(self.given.map_or(0, |_| bytes))
    }

    /// Whether all leases fit together.
    pub fn settle(&self) -> bool {
        let taken = self.taken.load(SeqCst);
        let fits = taken == 0 || taken <= self.size();
        if fits {
            self.peak.fetch_max(taken, SeqCst);
        }
        fits
    }

    pub fn peak(&self) -> u64 {
        self.peak.load(SeqCst)
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        self.budget.taken.fetch_sub(self.bytes, SeqCst);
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
