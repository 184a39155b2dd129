//! Which tables a solver uses, and keeping them once they are loaded.

mod deep;
mod slot;

use std::{sync::Arc, time::Duration};

use deep::Deep;
pub(crate) use slot::{Slot, wait_for};
use tripole_core::Depth;
use tripole_search::{
    Stop, cost,
    near::NearEngine,
    optimal::Optimal,
    quest::{Aim, DeepTables, shallow_depth},
    two_phase::TwoPhase,
};
use tripole_tables::{
    Error, Recipe,
    catalog::{FastTier, OptimalTier, Spec},
    memory,
    near::{NearRecipe, NearTable},
};

use crate::{Event, event::Caller, settings::Settings};

/// The engines that every whole cube goes through.
pub(crate) struct Fast {
    pub two_phase: TwoPhase,
    pub shallow: Arc<Optimal>,
    /// The names of their tables.
    pub tables: Vec<String>,
}

pub(crate) struct Shelf {
    /// The first cube of a batch that gets the large tier.
    large_from: u64,
    /// The optimal tables that the memory budget fixes, if deep searches are to be expected.
    fixed: Option<OptimalTier>,
    fast: [Slot<Fast>; 2],
    near: Slot<NearEngine>,
    deep: Deep,
}

impl Shelf {
    pub fn new(settings: &Settings) -> Shelf {
        let (metric, limit) = (settings.metric.core(), settings.limit());
        let proves = settings.aim == Aim::Proof
            || (limit > shallow_depth(metric) && !cost::has_many_solutions(metric, limit));
        let fixed = settings.memory.filter(|_| proves).and_then(OptimalTier::within);
        let large_from = match settings.memory {
            _ if proves || limit <= shallow_depth(metric) => u64::MAX,
            Some(bytes) if FastTier::within(bytes) == Some(FastTier::Large) => 0,
            Some(_) => u64::MAX,
            None => large_tier_pays_from(settings),
        };
        let beside = if large_from == u64::MAX { FastTier::Small } else { FastTier::Large };
        let deep = Deep::new(settings.memory.map(|bytes| bytes.saturating_sub(beside.bytes())));
        Shelf { large_from, fixed, fast: Default::default(), near: Slot::default(), deep }
    }

    /// The engines for the cube that has `earlier` cubes before it in its batch.
    pub fn fast(
        &self,
        settings: &Settings,
        earlier: u64,
        caller: Caller<'_>,
    ) -> Result<&Fast, Error> {
        let tier = if earlier >= self.large_from { FastTier::Large } else { FastTier::Small };
        self.fast[tier as usize].get(caller.cancel, || {
            let (metric, store) = (settings.metric.core(), &settings.store);
            let shallow = self.fixed.unwrap_or(tier.optimal());
            let specs = tier.specs(metric).into_iter().chain(shallow.specs(metric));
            Ok(Fast {
                two_phase: TwoPhase::load(tier, metric, store, &caller)?,
                shallow: Arc::new(Optimal::load(shallow, metric, store, &caller)?),
                tables: specs.map(Spec::name).collect(),
            })
        })
    }

    /// The near engine, on the deepest table that the budget allows, or else that is stored.
    pub fn near(&self, settings: &Settings, caller: Caller<'_>) -> Result<&NearEngine, Error> {
        self.near.get(caller.cancel, || {
            let at_hand = |plan: &NearRecipe| {
                settings.store.path(&plan.name()).exists()
                    && plan.bytes() <= memory::available() / 2
            };
            let deeper = (NearRecipe::DEFAULT_DEPTH + 1..=NearRecipe::MAX_DEPTH).rev();
            let by_memory = settings.memory.map(NearRecipe::within);
            let plan = by_memory.or_else(|| deeper.map(NearRecipe::solved).find(at_hand));
            let plan = plan.unwrap_or_default();
            let table = settings.store.get(&plan, &caller)?;
            Ok(NearEngine::new(NearTable::new(plan, table), settings.store.simd))
        })
    }

    /// The source of optimal tables for one cube.
    pub fn deep<'a>(
        &'a self,
        settings: &'a Settings,
        fast: &'a Fast,
        earlier: u64,
        caller: Caller<'a>,
    ) -> impl DeepTables {
        DeepFor { shelf: self, settings, fast, earlier, caller }
    }
}

struct DeepFor<'a> {
    shelf: &'a Shelf,
    settings: &'a Settings,
    fast: &'a Fast,
    earlier: u64,
    caller: Caller<'a>,
}

impl DeepTables for DeepFor<'_> {
    fn planned(&self) -> OptimalTier {
        // Tables that come and go must not change a solution, so plans are made for a typical one.
        const TYPICAL: u64 = 2_000_000_000;
        match self.shelf.fixed {
            Some(tier) => tier,
            None if self.settings.time_limit.is_some() => {
                self.shelf.deep.loaded(&self.fast.shallow).tier()
            }
            None => OptimalTier::within(TYPICAL).unwrap_or(OptimalTier::LEAST),
        }
    }

    fn engine(&self, depth: Depth) -> Result<Arc<Optimal>, Stop> {
        let DeepFor { shelf, settings, fast, earlier, caller } = *self;
        let engine = match shelf.fixed {
            Some(_) => fast.shallow.clone(),
            None => shelf.deep.engine(settings, &fast.shallow, depth, earlier, caller)?,
        };
        let reads = cost::exhaustive(settings.metric.core(), depth, engine.tier());
        let expected = cost::time(reads).min(settings.time_limit.unwrap_or(Duration::MAX));
        caller.tell(Event::Searching { depth: depth.into(), expected });
        Ok(engine)
    }
}

/// The thread time to get these tables into memory.
fn time_to_get(specs: impl IntoIterator<Item = Spec>, stored: impl Fn(Spec) -> bool) -> Duration {
    let load = |spec: Spec| Duration::from_nanos(spec.bytes());
    let time = |spec| load(spec) + if stored(spec) { Duration::ZERO } else { spec.build_time() };
    specs.into_iter().map(time).sum()
}

/// The first cube that should get the large tier: the very first if the batch is known to be long
/// enough to repay it, and otherwise the one by which the small tier has wasted the tier's price.
fn large_tier_pays_from(settings: &Settings) -> u64 {
    let metric = settings.metric.core();
    let saved = settings.time_limit.map_or_else(
        || cost::saved_by_large_tier(metric, settings.limit()),
        |limit| (limit / 10).max(Duration::from_nanos(1)),
    );
    let specs = FastTier::Large.specs(metric);
    let stored = |spec: Spec| settings.store.path(&spec.name()).exists();
    let cubes = |price: Duration| price.div_duration_f64(saved) as u64;
    let from = match settings.expected_cubes {
        Some(expected) if expected > cubes(time_to_get(specs, stored)) => 0,
        Some(_) => return u64::MAX,
        None => cubes(time_to_get(specs, |_| false)).max(1),
    };
    if FastTier::Large.bytes() <= memory::available() / 2 { from } else { u64::MAX }
}
