//! The memory that all of a solver's tables share.

use std::sync::{Arc, LazyLock};

use parking_lot::Mutex;
use tripole_tables::{Size, catalog::FastTier, memory};

use super::wait;
use crate::{EngineChoice, Error};

/// The budget without `--memory`. The free memory is measured once, when it first matters.
pub fn default_budget() -> u64 {
    static BYTES: LazyLock<u64> = LazyLock::new(|| (memory::available() / 2).min(2_000_000_000));
    *BYTES
}

pub(crate) struct Budget {
    /// The size that the options set.
    pub given: Option<u64>,
    pub usage: Mutex<Usage>,
}

#[derive(Default)]
pub(crate) struct Usage {
    /// The bytes of the tables of whole cubes and of sweeps, and those of all other tables.
    pub whole: u64,
    other: u64,
    pub peak: u64,
}

/// Some of a budget's bytes, until it is dropped.
pub(crate) struct Reservation {
    budget: Arc<Budget>,
    whole: u64,
    other: u64,
}

impl Budget {
    pub fn limit(&self) -> u64 {
        self.given.unwrap_or_else(default_budget)
    }

    /// The bytes that nothing has reserved.
    pub fn free(&self) -> u64 {
        let usage = self.usage.lock();
        self.limit().saturating_sub(usage.whole + usage.other)
    }

    /// Reserves `bytes` if they are free.
    pub fn reserve(self: &Arc<Budget>, bytes: u64) -> Option<Reservation> {
        let mut usage = self.usage.lock();
        if bytes > 0 {
            let total = usage.whole + usage.other + bytes;
            (total <= self.limit()).then_some(())?;
            (usage.other, usage.peak) = (usage.other + bytes, usage.peak.max(total));
        }
        Some(Reservation { budget: self.clone(), whole: 0, other: bytes })
    }

    /// Reserves `bytes` for whole cubes, free or not. They may be used once all [fits](Budget::fits).
    pub fn overdraw(self: &Arc<Budget>, bytes: u64) -> Reservation {
        self.usage.lock().whole += bytes;
        Reservation { budget: self.clone(), whole: bytes, other: 0 }
    }

    /// Whether all reservations fit together. A stored table for whole cubes may be larger than the
    /// default budget, and then has all of it.
    pub fn fits(&self) -> bool {
        let mut usage = self.usage.lock();
        let total = usage.whole + usage.other;
        let fits = self.given.is_none() && usage.other == 0 || total <= self.limit();
        usage.peak = usage.peak.max(if fits { total } else { 0 });
        fits
    }
}

impl Reservation {
    pub fn bytes(&self) -> u64 {
        self.whole + self.other
    }
}

impl Drop for Reservation {
    fn drop(&mut self) {
        let mut usage = self.budget.usage.lock();
        (usage.whole, usage.other) = (usage.whole - self.whole, usage.other - self.other);
        drop(usage);
        wait::notify();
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
