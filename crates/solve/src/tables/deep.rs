//! Optimal tables that grow with the job, when no memory budget fixes them.
//!
//! The choice is made anew at each depth of each cube, so a shallow cube never calls for a big
//! table. The exhaustive search gives the same solution on any tables, so the choice is free to
//! depend on what happens to be stored or loaded.

use std::{
    sync::{
        OnceLock,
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
    Handle, Tiers,
    cached::Cached,
    tiers::{is_stored, time_to_get},
};
use crate::context::Context;

/// The largest budget that is ever advised.
const ADVISED: u64 = 15_000_000_000;

pub(super) struct DeepTables {
    /// The most bytes that a memory budget leaves for these tables.
    room: Option<u64>,
    /// The most bytes of those that are built unasked.
    unasked: u64,
    candidates: OnceLock<Vec<(OptimalTier, f64)>>,
    pub cached: Cached<Optimal>,
    /// How many cubes have needed each depth.
    reached: [AtomicU64; Path::CAPACITY + 1],
    advised: AtomicBool,
}

/// The searches of one depth that the rest of a batch is expected to need.
struct Forecast {
    metric: Metric,
    depth: Depth,
    searches: f64,
}

impl Forecast {
    fn seconds(&self, tier: OptimalTier) -> f64 {
        let reads = estimate::exhaustive(self.metric, self.depth, tier);
        self.searches * estimate::seconds(reads)
    }
}

impl DeepTables {
    pub fn new(Tiers { room, unasked, .. }: Tiers) -> DeepTables {
        DeepTables {
            room,
            unasked,
            candidates: OnceLock::new(),
            cached: Cached::default(),
            reached: [const { AtomicU64::new(0) }; _],
            advised: AtomicBool::new(room.is_some()),
        }
    }

    /// The engine that finishes the batch's searches of `depth` soonest, loading time included,
    /// unless that is the one of the tier `at_hand`.
    pub fn engine(
        &self,
        cx: &Context<'_>,
        at_hand: OptimalTier,
        depth: Depth,
    ) -> Result<Option<Handle<Optimal>>, Error> {
        let forecast = self.forecast(cx, depth);
        let loaded = || self.cached.get().filter(|engine| engine.tier() > at_hand);
        let tier_of =
            |engine: &Option<Handle<Optimal>>| engine.as_ref().map_or(at_hand, |it| it.tier());
        let engine = loaded();
        if self.better(cx, tier_of(&engine), &forecast).is_none() {
            self.advise(cx, tier_of(&engine), &forecast);
            return Ok(engine);
        }
        // Whoever holds the lock may be waiting for this handle to end.
        drop(engine);
        let _loading = self.cached.lock(cx.caller.cancel)?;
        let Some(tier) = self.better(cx, tier_of(&loaded()), &forecast) else {
            return Ok(loaded());
        };
        self.load(cx, tier).map(Some)
    }

    /// Replaces its tables, for whoever has their lock.
    pub fn load(&self, cx: &Context<'_>, tier: OptimalTier) -> Result<Handle<Optimal>, Error> {
        self.cached.clear();
        let lease = cx.tables.claim(tier.bytes(), cx.caller.cancel)?;
        let engine = Optimal::load(tier, cx.settings.metric, &cx.tables.store, &cx.caller)?;
        Ok(self.cached.set((engine, lease)))
    }

    fn forecast(&self, cx: &Context<'_>, depth: Depth) -> Forecast {
        // A batch of unknown length is taken to be half done.
        let seen = cx.earlier + 1;
        let to_come = cx.tables.expected_cubes.map_or(seen, |all| all.saturating_sub(cx.earlier));
        let share =
            (self.reached[usize::from(depth)].fetch_add(1, Relaxed) + 1) as f64 / seen as f64;
        let searches = (to_come as f64 * share.min(1.0)).max(1.0);
        Forecast { metric: cx.settings.metric, depth, searches }
    }

    fn better(
        &self,
        cx: &Context<'_>,
        now: OptimalTier,
        forecast: &Forecast,
    ) -> Option<OptimalTier> {
        if forecast.seconds(now) < 0.02 {
            return None;
        }
        // Under a time limit, a table must not cost more than all the searches together may.
        let limit = cx.settings.time_limit.unwrap_or(Duration::MAX);
        let affordable = limit.as_secs_f64() * forecast.searches / 2.0;
        let candidates =
            self.candidates(cx).iter().filter(|&&(tier, price)| tier > now && price < affordable);
        let totals = candidates.map(|&(tier, price)| (tier, price + forecast.seconds(tier)));
        let (tier, total) = totals.min_by(|a, b| a.1.total_cmp(&b.1))?;
        (total < forecast.seconds(now)).then_some(tier)
    }

    /// The tiers that may be taken, each with the core time that it took to get when first asked.
    pub fn candidates(&self, cx: &Context<'_>) -> &[(OptimalTier, f64)] {
        self.candidates.get_or_init(|| self.find_candidates(cx))
    }

    fn find_candidates(&self, cx: &Context<'_>) -> Vec<(OptimalTier, f64)> {
        let (metric, store, free) = (cx.settings.metric, &cx.tables.store, memory::available());
        let budget = (self.unasked + FastTier::Small.bytes()).min(free / 2);
        let unasked = OptimalTier::best_of_each_layer(budget, metric);
        let on_candidate = |tier: &OptimalTier| {
            let is_stored = tier.specs(metric).into_iter().all(|spec| is_stored(spec, store));
            tier.bytes() <= self.room.unwrap_or(free / 10 * 9)
                && (is_stored || unasked.contains(tier))
        };
        let price = |tier: OptimalTier| time_to_get(tier.specs(metric), Some(store)).as_secs_f64();
        OptimalTier::all().filter(on_candidate).map(|tier| (tier, price(tier))).collect()
    }

    /// Says, once, what a table larger than is built unasked would save.
    fn advise(&self, cx: &Context<'_>, now: OptimalTier, forecast: &Forecast) {
        const WORTH_SAYING: f64 = 300.0;
        if cx.settings.time_limit.is_some()
            || forecast.seconds(now) < 2.0 * WORTH_SAYING
            || self.advised.swap(true, Relaxed)
        {
            return;
        }
        let budget = ADVISED.min((memory::available() + now.bytes()) / 4 * 3);
        let Some(tier) = OptimalTier::within(budget) else { return };
        let price = time_to_get(tier.specs(forecast.metric), None).as_secs_f64();
        let saved = forecast.seconds(now) - forecast.seconds(tier) - price;
        if saved < WORTH_SAYING {
            // A deeper or a later cube may change the sum.
            return self.advised.store(false, Relaxed);
        }
        cx.caller.notice(&format!(
            "with --memory {} this batch would search about {:.0} times faster, and end some {:.0} \
             minutes sooner even counting the build",
            Size(tier.budget()).to_string().replace(' ', ""),
            forecast.seconds(now) / forecast.seconds(tier),
            saved / 60.0 / cx.tables.store.threads as f64,
        ));
    }
}
