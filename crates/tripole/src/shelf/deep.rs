//! Optimal tables that grow with the job, when no memory budget fixes them.
//!
//! The choice is made anew at each depth of each cube, so a shallow cube never calls for a big
//! table. The exhaustive search gives the same solution on any tables, so the choice is free to
//! depend on what happens to be stored or loaded.

use std::{
    sync::{
        Arc, Mutex, OnceLock, RwLock,
        atomic::{AtomicBool, AtomicU64, Ordering::Relaxed},
    },
    time::Duration,
};

use tripole_core::{Depth, Metric, Path};
use tripole_search::{cost, optimal::Optimal};
use tripole_tables::{
    Error, Monitor, Size,
    catalog::{OptimalTier, Spec},
    memory,
};

use super::{slot::wait_for, time_to_get};
use crate::{event::Caller, settings::Settings};

/// The budgets of the tiers that are built unasked. Few, so that the folder stays tidy.
const UNASKED: [u64; 3] = [50_000_000, 500_000_000, 2_000_000_000];
/// The largest budget that is ever advised.
const ADVISED: u64 = 15_000_000_000;

pub(super) struct Deep {
    /// The most bytes that a memory budget leaves for these tables.
    room: Option<u64>,
    /// The tiers that may be taken, each with the thread time that it takes to get, in seconds.
    offers: OnceLock<Vec<(OptimalTier, f64)>>,
    loaded: RwLock<Option<Arc<Optimal>>>,
    loading: Mutex<()>,
    /// How many cubes have needed each depth.
    reached: [AtomicU64; Path::CAPACITY + 1],
    advised: AtomicBool,
}

/// The searches of one depth that the rest of a batch is expected to need.
struct Demand {
    metric: Metric,
    depth: Depth,
    searches: f64,
}

impl Demand {
    fn seconds(&self, tier: OptimalTier) -> f64 {
        let reads = cost::exhaustive(self.metric, self.depth, tier);
        self.searches * cost::time(reads).as_secs_f64()
    }
}

impl Deep {
    pub fn new(room: Option<u64>) -> Deep {
        Deep {
            room,
            offers: OnceLock::new(),
            loaded: RwLock::new(None),
            loading: Mutex::new(()),
            reached: [const { AtomicU64::new(0) }; _],
            advised: AtomicBool::new(room.is_some()),
        }
    }

    /// The strongest engine in memory.
    pub fn loaded(&self, shallow: &Arc<Optimal>) -> Arc<Optimal> {
        let loaded = self.loaded.read().expect("nothing panics under this lock");
        loaded.as_ref().filter(|engine| engine.tier() > shallow.tier()).unwrap_or(shallow).clone()
    }

    /// The engine that finishes the batch's searches of `depth` soonest, loading time included.
    pub fn engine(
        &self,
        settings: &Settings,
        shallow: &Arc<Optimal>,
        depth: Depth,
        earlier: u64,
        caller: Caller<'_>,
    ) -> Result<Arc<Optimal>, Error> {
        // A batch of unknown length is taken to be half done.
        let seen = earlier + 1;
        let to_come = settings.expected_cubes.map_or(seen, |all| all.saturating_sub(earlier));
        let share =
            (self.reached[usize::from(depth)].fetch_add(1, Relaxed) + 1) as f64 / seen as f64;
        let searches = (to_come as f64 * share.min(1.0)).max(1.0);
        let demand = Demand { metric: settings.metric.core(), depth, searches };

        let engine = self.loaded(shallow);
        if self.better(settings, engine.tier(), &demand).is_none() {
            self.advise(settings, engine.tier(), &demand, caller);
            return Ok(engine);
        }
        let _turn = wait_for(&self.loading, caller.cancel)?;
        let engine = self.loaded(shallow);
        let Some(tier) = self.better(settings, engine.tier(), &demand) else { return Ok(engine) };
        let engine = Arc::new(Optimal::load(tier, demand.metric, &settings.store, &caller)?);
        *self.loaded.write().expect("nothing panics under this lock") = Some(engine.clone());
        Ok(engine)
    }

    fn better(
        &self,
        settings: &Settings,
        now: OptimalTier,
        demand: &Demand,
    ) -> Option<OptimalTier> {
        if demand.seconds(now) < 0.02 {
            return None;
        }
        // Under a time limit, a table must not cost more than all the searches together may.
        let limit = settings.time_limit.unwrap_or(Duration::MAX);
        let affordable = limit.as_secs_f64() * demand.searches / 2.0;
        let offers = self.offers.get_or_init(|| self.offers(settings)).iter();
        let offers = offers.filter(|&&(tier, price)| tier > now && price < affordable);
        let totals = offers.map(|&(tier, price)| (tier, price + demand.seconds(tier)));
        let (tier, total) = totals.min_by(|a, b| a.1.total_cmp(&b.1))?;
        (total < demand.seconds(now)).then_some(tier)
    }

    fn offers(&self, settings: &Settings) -> Vec<(OptimalTier, f64)> {
        let (metric, free) = (settings.metric.core(), memory::available());
        let stored = |spec: Spec| settings.store.path(&spec.name()).exists();
        let unasked = UNASKED.map(|budget| OptimalTier::within(budget.min(free / 2)));
        let on_offer = |tier: &OptimalTier| {
            let is_stored = tier.specs(metric).into_iter().all(stored);
            tier.bytes() <= self.room.unwrap_or(free / 10 * 9)
                && (is_stored || unasked.contains(&Some(*tier)))
        };
        let priced =
            |tier: OptimalTier| (tier, time_to_get(tier.specs(metric), stored).as_secs_f64());
        OptimalTier::all().filter(on_offer).map(priced).collect()
    }

    /// Says, once, what a table larger than is built unasked would save.
    fn advise(&self, settings: &Settings, now: OptimalTier, demand: &Demand, caller: Caller<'_>) {
        const WORTH_SAYING: f64 = 300.0;
        if settings.time_limit.is_some()
            || demand.seconds(now) < 2.0 * WORTH_SAYING
            || self.advised.swap(true, Relaxed)
        {
            return;
        }
        let budget = ADVISED.min((memory::available() + now.bytes()) / 4 * 3);
        let Some(tier) = OptimalTier::within(budget) else { return };
        let price = time_to_get(tier.specs(demand.metric), |_| false).as_secs_f64();
        let saved = demand.seconds(now) - demand.seconds(tier) - price;
        if saved < WORTH_SAYING {
            // A deeper or a later cube may change the sum.
            return self.advised.store(false, Relaxed);
        }
        caller.notice(&format!(
            "with --memory {} this batch would search about {:.0} times faster, and end some {:.0} \
             minutes sooner even counting the build",
            Size(tier.budget()).to_string().replace(' ', ""),
            demand.seconds(now) / demand.seconds(tier),
            saved / 60.0 / settings.store.threads as f64,
        ));
    }
}
