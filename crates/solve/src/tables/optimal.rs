//! The optimal tables of deep searches and of a [backlog](crate::Backlog)'s rounds.
//!
//! Unless a memory budget fixes them they are chosen depth by depth, so a shallow cube never waits
//! for a big table.

use std::{
    ops::Deref,
    sync::{
        LazyLock, OnceLock,
        atomic::{AtomicBool, AtomicU64, Ordering::Relaxed},
    },
    time::Duration,
};

use tripole_core::{Depth, Metric, Path};
use tripole_search::{estimate, optimal::Optimal};
use tripole_tables::{
    Error, Monitor, Size,
    catalog::{FastTier, OptimalTier},
    memory,
};

use super::{
    Handle, Tables, WholeEngines,
    chooser::{Choice, Estimate, Price, choose},
    slot::Slot,
    tiers::price,
};
use crate::{Event, context::Context};

/// The optimal engine for a search or a round: a deeper one than the whole-cube engines have, or theirs.
pub(crate) struct OptimalHandle<E>(Option<Handle<Optimal>>, E);

impl<E: Deref<Target = WholeEngines>> Deref for OptimalHandle<E> {
    type Target = Optimal;

    fn deref(&self) -> &Optimal {
        self.0.as_deref().unwrap_or(&self.1.optimal)
    }
}

#[derive(Default)]
pub(super) struct DeepTables {
    pub slot: Slot<Optimal>,
    candidates: OnceLock<Vec<OptimalTier>>,
    /// How many cubes have needed each depth.
    reached: [AtomicU64; Path::CAPACITY + 1],
    advised: AtomicBool,
}

/// The tiers of a `budget`: one that fills it, for searches alone, and any that leaves room for sweeps.
pub fn optimal_tiers(budget: u64, metric: Metric) -> Vec<OptimalTier> {
    let full = OptimalTier::within(budget);
    full.into_iter().chain(full.and_then(|full| full.beside_nodes(metric))).collect()
}

impl Tables {
    /// The tier that deep searches are planned for, if they have no time limit.
    pub(crate) fn planned_tier(&self) -> OptimalTier {
        // Tables that come and go must not change a solution, so plans are made for a typical one.
        static TYPICAL: LazyLock<OptimalTier> =
            LazyLock::new(|| OptimalTier::within(2_000_000_000).unwrap_or(OptimalTier::LEAST));
        self.tiers.optimal.unwrap_or_else(|| *TYPICAL)
    }

    /// The strongest optimal tier in memory.
    pub(crate) fn tier_at_hand(&self) -> OptimalTier {
        let deep = || self.whole.deep.slot.get().map(|deep| deep.tier());
        self.whole.fixed.lock().or_else(deep).unwrap_or(OptimalTier::LEAST)
    }

    /// The tiers that a search or a round may change to, each with its price.
    pub(crate) fn optimal_candidates(&self) -> impl Iterator<Item = (OptimalTier, Price)> {
        let metric = self.whole.metric;
        let price = move |tier: OptimalTier| price(tier.specs(metric), Some(&self.store));
        let list = || {
            if let Some(full) = self.tiers.optimal {
                return optimal_tiers(full.budget(), metric);
            }
            let is_stored = |tier| matches!(price(tier), Price::Load(_));
            let (free, own) = (memory::available(), self.tiers.optimal_room(self.budget.limit()));
            // Without `--memory`, a stored tier may be larger than the budget.
            let room = if self.budget.given.is_some() { own } else { free / 10 * 9 };
            // After `tables build optimal`, the store has all that is needed.
            let built = optimal_tiers(self.budget.limit(), metric);
            let is_complete = built.iter().all(|&tier| is_stored(tier) && tier.bytes() <= room);
            // No tier over 2 GB is built unless a budget fixes it.
            let unasked = own.min(self.tiers.optimal_room(2_000_000_000)) + FastTier::Small.bytes();
            let buildable = OptimalTier::best_of_each_layer(unasked.min(free / 2), metric);
            let is_allowed = |tier| is_stored(tier) || (!is_complete && buildable.contains(&tier));
            OptimalTier::all().filter(|&tier| tier.bytes() <= room && is_allowed(tier)).collect()
        };
        self.whole.deep.candidates.get_or_init(list).iter().map(move |&tier| (tier, price(tier)))
    }
}

impl Context<'_> {
    /// The tier that deep searches are planned for. Equal plans give equal solutions.
    pub(crate) fn planned_tier(&self, engines: &WholeEngines) -> OptimalTier {
        // A browser never has the typical tier, and the passes that suit that find slowly on small ones.
        let is_for_now = self.settings.time_limit.is_some() || cfg!(target_family = "wasm");
        match self.tables.tiers.optimal {
            None if is_for_now => self.tables.tier_at_hand().max(engines.optimal.tier()),
            _ => self.tables.planned_tier(),
        }
    }

    /// The engine for a deep search of `depth` moves, which is about to start.
    pub(crate) fn deep_engine<'e>(
        &self,
        engines: &'e WholeEngines,
        depth: Depth,
    ) -> Result<OptimalHandle<&'e WholeEngines>, Error> {
        let (deep, least) = (&self.tables.whole.deep, engines.optimal.tier());
        self.tables.whole.note_use();
        let mut deeper = None;
        if self.tables.tiers.optimal.is_none() {
            // As many of the cubes to come should need this depth as of those so far.
            let seen = self.earlier + 1;
            let reached = deep.reached[usize::from(depth)].fetch_add(1, Relaxed) + 1;
            let to_come = self.tables.still_to_come(self.earlier).max(1);
            let searches = (to_come as f64 * (reached as f64 / seen as f64).min(1.0)).max(1.0);
            let tier_of =
                |deep: Option<&Handle<Optimal>>| deep.map_or(least, |it| it.tier().max(least));
            deeper = deep.slot.get();
            if deep.slot.is_choice_due(self.seconds(depth, tier_of(deeper.as_ref()))) {
                drop(deeper);
                deeper =
                    self.replace_deep(|old| self.choose_tier(tier_of(old), depth, searches))?;
            }
        }
        let engine = OptimalHandle(deeper.filter(|deeper| deeper.tier() > least), engines);
        self.announce(depth, engine.tier());
        Ok(engine)
    }

    /// The engine of a round, on one of the [candidates](Tables::optimal_candidates).
    pub(crate) fn engine_of(
        &self,
        tier: OptimalTier,
    ) -> Result<OptimalHandle<Handle<WholeEngines>>, Error> {
        let whole = &self.tables.whole;
        if whole.fixed.lock().is_some_and(|fixed| fixed != tier) {
            let _loading = whole.engines[FastTier::Small as usize].discard(self.caller.cancel)?;
            *whole.fixed.lock() = Some(tier);
        }
        let engines = self.tables.whole(0, self.caller)?;
        if engines.optimal.tier() == tier {
            whole.deep.slot.clear();
            return Ok(OptimalHandle(None, engines));
        }
        let deeper =
            self.replace_deep(|old| old.is_none_or(|it| it.tier() != tier).then_some(tier))?;
        Ok(OptimalHandle(deeper, engines))
    }

    /// Tells the caller of a search of `depth` moves on tables of `tier`.
    pub(crate) fn announce(&self, depth: Depth, tier: OptimalTier) {
        let time = estimate::time(estimate::exhaustive(self.tables.whole.metric, depth, tier));
        let expected = time.min(self.settings.time_limit.unwrap_or(Duration::MAX));
        self.caller.tell(Event::Searching { depth: depth.into(), expected });
    }

    fn seconds(&self, depth: Depth, tier: OptimalTier) -> f64 {
        estimate::seconds(estimate::exhaustive(self.tables.whole.metric, depth, tier))
    }

    fn replace_deep(
        &self,
        choose: impl FnOnce(Option<&Handle<Optimal>>) -> Option<OptimalTier>,
    ) -> Result<Option<Handle<Optimal>>, Error> {
        let Tables { whole, store, .. } = self.tables;
        let choice =
            |tier: OptimalTier| Choice { candidate: tier, bytes: tier.bytes(), patience: None };
        let load = |tier| Optimal::load(tier, whole.metric, store, &self.caller);
        whole.deep.slot.replace(self, |old| choose(old).map(choice), load)
    }

    /// A tier that ends so many `searches` of `depth` moves sooner than the `old` one, its price included.
    fn choose_tier(&self, old: OptimalTier, depth: Depth, searches: f64) -> Option<OptimalTier> {
        let seconds = |tier| searches * self.seconds(depth, tier);
        (seconds(old) >= 0.02).then_some(())?;
        // Under a time limit, a table may take half of what all the searches together may.
        let limit = self.settings.time_limit.map_or(f64::INFINITY, |limit| limit.as_secs_f64());
        let larger = self.tables.optimal_candidates().filter(|&(tier, _)| tier >= old);
        let estimates = larger.map(|(tier, price)| Estimate {
            candidate: tier,
            bytes: tier.bytes(),
            price,
            searches: seconds(tier),
        });
        let choice = choose(self, (seconds(old), limit * searches / 2.0), estimates.collect());
        if choice.is_none() && limit.is_infinite() && self.tables.budget.given.is_none() {
            self.advise(old, seconds);
        }
        choice.map(|choice| choice.candidate)
    }

    /// Says, once, what a table larger than the default budget would save.
    fn advise(&self, old: OptimalTier, seconds: impl Fn(OptimalTier) -> f64) {
        const WORTH_SAYING: f64 = 300.0;
        const MAX_BUDGET: u64 = 15_000_000_000;
        let Tables { whole, store, .. } = self.tables;
        if seconds(old) < 2.0 * WORTH_SAYING || whole.deep.advised.load(Relaxed) {
            return;
        }
        let budget = MAX_BUDGET.min((memory::available() + old.bytes()) / 4 * 3);
        let Some(tier) = OptimalTier::within(budget) else { return };
        let saved = seconds(old) - seconds(tier) - price(tier.specs(whole.metric), None).seconds();
        if saved >= WORTH_SAYING {
            whole.deep.advised.store(true, Relaxed);
            self.caller.notice(&format!(
                "with --memory {} this batch would search about {:.0} times faster, and end some {:.0} \
                 minutes sooner even counting the build",
                Size(tier.budget()).to_string().replace(' ', ""),
                seconds(old) / seconds(tier),
                saved / 60.0 / store.threads as f64,
            ));
        }
    }
}
