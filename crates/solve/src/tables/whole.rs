//! The tables of whole cubes, and the engines that hold them.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use parking_lot::Mutex;
use tripole_core::{Face, Metric};
use tripole_search::{
    near::NearEngine,
    optimal::{Optimal, SweepPlan},
    two_phase::TwoPhase,
};
use tripole_tables::{
    Error, Recipe,
    catalog::{Faces, OptimalTier, Spec},
    memory,
    near::{NearRecipe, NearTable},
    platform::Instant,
};

use super::{
    Demand, Handle, Tables, Tiers, chooser::load_seconds, optimal::DeepTables, slot::Slot,
};
use crate::Caller;

/// The engines that every whole cube goes through.
pub struct WholeEngines {
    /// What their lengths count.
    pub metric: Metric,
    /// The one that finds.
    pub two_phase: TwoPhase,
    /// The one that proves, at least up to [`shallow_depth`](crate::shallow_depth).
    pub optimal: Optimal,
    /// The names of their tables.
    pub names: Vec<String>,
}

pub(super) struct WholeTables {
    pub metric: Metric,
    spared_face: Option<Face>,
    /// The optimal tier that a memory budget has now: its own, or that beside a sweep's nodes.
    pub fixed: Mutex<Option<OptimalTier>>,
    /// By fast tier.
    pub engines: [Slot<WholeEngines>; 4],
    near: Slot<NearEngine>,
    pub deep: DeepTables,
    made: Instant,
    /// When a cube last asked for any of them, in microseconds since `made`.
    last_use: AtomicU64,
}

impl WholeTables {
    pub fn new(demand: &Demand, tiers: Tiers, expected_cubes: Option<u64>) -> WholeTables {
        let Demand { metric, spared_face, limit, .. } = *demand;
        // A batch that would turn to sweeps, were its cubes random ones, starts on their tier.
        let fixed = Mutex::new(tiers.optimal.map(|full| match expected_cubes {
            Some(cubes) if tiers.may_defer => SweepPlan::job(metric, (cubes, limit), full).0,
            _ => full,
        }));
        let (engines, near, deep, last_use) = Default::default();
        WholeTables {
            metric,
            spared_face,
            fixed,
            engines,
            near,
            deep,
            made: Instant::now(),
            last_use,
        }
    }

    pub fn note_use(&self) {
        self.last_use.store(self.made.elapsed().as_micros() as u64, Relaxed);
    }
}

impl Tables {
    /// The engines for the cube that has `earlier` cubes before it in its batch.
    pub fn whole(&self, earlier: u64, caller: Caller<'_>) -> Result<Handle<WholeEngines>, Error> {
        let WholeTables { metric, spared_face, .. } = self.whole;
        let fast = self.tiers.fast(earlier);
        self.whole.note_use();
        self.whole.engines[fast as usize].get_or_load(caller.cancel, || {
            let optimal = self.whole.fixed.lock().unwrap_or(fast.optimal());
            let specs =
                [fast.specs(metric, Faces::without(spared_face)), optimal.specs(metric)].concat();
            let reservation = self.claim(specs.iter().map(|it| it.bytes()).sum(), caller.cancel)?;
            let engines = WholeEngines {
                metric,
                two_phase: TwoPhase::load(fast, metric, spared_face, &self.store, &caller)?,
                optimal: Optimal::load(optimal, metric, &self.store, &caller)?,
                names: specs.into_iter().map(Spec::name).collect(),
            };
            Ok((engines, Some(reservation)))
        })
    }

    /// The near engine, on the deepest table that the budget allows, or else that is stored.
    pub fn near(&self, caller: Caller<'_>) -> Result<Handle<NearEngine>, Error> {
        self.whole.note_use();
        self.whole.near.get_or_load(caller.cancel, || {
            let at_hand = |recipe: &NearRecipe| {
                self.store.has(&recipe.name()) && recipe.bytes() <= memory::available() / 2
            };
            let deeper = (NearRecipe::DEFAULT_DEPTH + 1..=NearRecipe::MAX_DEPTH).rev();
            let by_memory = self.budget.given.map(NearRecipe::within);
            let recipe = by_memory.or_else(|| deeper.map(NearRecipe::solved).find(at_hand));
            let recipe = recipe.unwrap_or_default();
            let reservation = self.claim(recipe.bytes(), caller.cancel)?;
            let table = self.store.get(&recipe, &caller)?;
            Ok((NearEngine::new(NearTable::new(recipe, table), self.store.simd), Some(reservation)))
        })
    }

    /// The bytes of the budget that whole cubes would give up to a search that takes so many `seconds`
    /// without them. Taking turns then at most doubles the time of a list that mixes the two kinds.
    pub(super) fn idle_whole_bytes(&self, seconds: f64) -> u64 {
        let bytes = self.budget.usage.lock().whole;
        let last_use = self.whole.last_use.load(Relaxed) as f64 * 1e-6;
        let idle = self.whole.made.elapsed().as_secs_f64() - last_use;
        if idle + seconds > load_seconds(bytes) { bytes.min(self.budget.limit()) } else { 0 }
    }

    /// Lets go of the tables of whole cubes. Returns whether their memory is free.
    pub(super) fn evict_whole(&self) -> bool {
        self.whole.engines.iter().for_each(Slot::clear);
        self.whole.deep.slot.clear();
        self.whole.near.clear();
        self.budget.usage.lock().whole == 0
    }
}
