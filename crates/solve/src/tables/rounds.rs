//! The tables and the memory of a [backlog](crate::Backlog)'s rounds.
//!
//! A search alone wants all of the budget for its tables. A sweep wants smaller ones, and the rest
//! for its nodes. So a round is offered several tiers, each at the price of getting it.

use std::time::Duration;

use parking_lot::MutexGuard;
use tripole_core::Depth;
use tripole_search::{
    estimate,
    optimal::{PassPlan, SweepPlan},
};
use tripole_tables::{
    Error,
    catalog::{FastTier, OptimalTier},
};

use super::{
    Handle, Tables, WholeEngines, cached::lock_unless, tiers::time_to_get, whole::OptimalHandle,
};
use crate::{Backlog, Cancel, context::Context};

impl Tables {
    pub(crate) fn may_defer(&self) -> bool {
        self.whole.tiers.may_defer
    }

    /// How many cubes follow those that have been `read`. A batch of unknown length is taken to be
    /// half done.
    pub(crate) fn still_to_come(&self, read: u64) -> u64 {
        self.expected_cubes.map_or(read, |all| all.saturating_sub(read))
    }

    /// The bytes that the budget has besides the tables of `tier`, and a 64th for what any batch reads ahead.
    pub(crate) fn room_beside(&self, tier: OptimalTier) -> u64 {
        (self.budget.limit() / 64 * 63).saturating_sub(FastTier::Small.bytes() + tier.bytes())
    }

    /// The bytes for cubes that wait: an eighth of what the tables leave, but enough to show that
    /// they should make room.
    pub(crate) fn room_for_cubes(&self) -> u64 {
        (self.budget.free() / 8).max((self.budget.limit() / 256).min(4_000_000))
    }

    /// Waits until no other batch is making a round, which may want all of the budget.
    pub(crate) fn wait_for_turn(&self, cancel: &Cancel) -> Result<MutexGuard<'_, ()>, Error> {
        lock_unless(&self.turn, cancel)
    }

    /// Starts on the smaller tables of a memory budget if the batch is so long that it would turn to
    /// them, were its cubes random ones within `limit`.
    pub(super) fn prepare_for_sweeps(&self, limit: Depth) {
        let metric = self.whole.metric;
        if let Some((full, cubes)) = self.whole.tiers.optimal.zip(self.expected_cubes)
            && self.may_defer()
        {
            *self.whole.fixed.lock() = Some(SweepPlan::job(metric, (cubes, limit), full).0);
        }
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
        let (metric, tier, planned) =
            (engines.metric, self.tier_at_hand(engines), self.tables.planned_tier());
        let seconds = estimate::seconds(estimate::exhaustive(metric, depth, tier));
        let is_worth_it = match self.tables.whole.tiers.optimal {
            // Only a round can go back to the budget's own tables.
            Some(full) if tier < full => seconds >= OVERHEAD,
            _ => seconds >= 10.0 * OVERHEAD && seconds * backlog.in_sight() as f64 >= LEAST_SWEEP,
        };
        is_worth_it && depth >= PassPlan::new(metric, depth, planned).least_depth(metric)
    }

    /// The tiers that a round may take, each with the core seconds that it takes to get. So many
    /// bytes are `held` in cubes.
    pub(crate) fn candidates(&self, held: u64) -> Vec<(OptimalTier, f64)> {
        let (whole, metric) = (&self.tables.whole, self.settings.metric);
        let deep = whole.deep.cached.get().map(|deep| deep.tier());
        let at_hand = whole.fixed.lock().or(deep).unwrap_or(OptimalTier::LEAST);
        let others: Vec<_> = match whole.tiers.optimal {
            Some(full) => full.beside_nodes(metric).into_iter().chain([full]).collect(),
            None => whole.deep.candidates(self).iter().map(|&(tier, _)| tier).collect(),
        };
        let price = |tier: OptimalTier| time_to_get(tier.specs(metric), Some(&self.tables.store));
        let fits =
            |&tier: &_| held <= self.tables.room_beside(tier).max(self.tables.budget.limit() / 64);
        let others = others.into_iter().filter(fits).map(|tier| (tier, price(tier).as_secs_f64()));
        [(at_hand, 0.0)].into_iter().chain(others).collect()
    }

    /// The engine on one of those.
    pub(crate) fn engine_of(
        &self,
        tier: OptimalTier,
    ) -> Result<OptimalHandle<Handle<WholeEngines>>, Error> {
        let (whole, cancel) = (&self.tables.whole, self.caller.cancel);
        let engines = &whole.engines[FastTier::Small as usize];
        if whole.fixed.lock().is_some_and(|fixed| fixed != tier) {
            let _loading = engines.lock(cancel)?;
            engines.release(Duration::MAX, cancel);
            if engines.get().is_some() {
                return Err(Error::Cancelled);
            }
            *whole.fixed.lock() = Some(tier);
        }
        let at_hand = self.tables.whole(0, self.caller)?;
        let _loading = whole.deep.cached.lock(cancel)?;
        if at_hand.optimal.tier() == tier {
            whole.deep.cached.clear();
            return Ok(OptimalHandle(None, at_hand));
        }
        let loaded = whole.deep.cached.get().filter(|deep| deep.tier() == tier);
        Ok(OptimalHandle(Some(loaded.map_or_else(|| whole.deep.load(self, tier), Ok)?), at_hand))
    }
}
