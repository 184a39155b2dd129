//! The tables of whole cubes, and the engines that hold them.

use std::{
    ops::Deref,
    sync::{
        LazyLock,
        atomic::{AtomicU64, Ordering::Relaxed},
    },
    time::Duration,
};

use parking_lot::Mutex;
use tripole_core::{Depth, Face, Metric};
use tripole_search::{estimate, near::NearEngine, optimal::Optimal, two_phase::TwoPhase};
use tripole_tables::{
    Error, Recipe,
    catalog::{Faces, OptimalTier, Spec},
    memory,
    near::{NearRecipe, NearTable},
    platform::Instant,
};

use super::{Demand, Handle, Tables, Tiers, cached::Cached, deep::DeepTables, tiers::load_time};
use crate::{Caller, Cancel, Event, context::Context};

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

/// The optimal engine for a search or a round: a deeper one than the whole-cube engines have, or theirs.
pub(crate) struct OptimalHandle<E>(pub Option<Handle<Optimal>>, pub E);

impl<E: Deref<Target = WholeEngines>> Deref for OptimalHandle<E> {
    type Target = Optimal;

    fn deref(&self) -> &Optimal {
        self.0.as_deref().unwrap_or(&self.1.optimal)
    }
}

pub(super) struct WholeTables {
    pub metric: Metric,
    spared_face: Option<Face>,
    pub tiers: Tiers,
    /// The optimal tables that a memory budget has now: its own tier, or that beside a sweep's nodes.
    pub fixed: Mutex<Option<OptimalTier>>,
    /// By fast tier.
    pub engines: [Cached<WholeEngines>; 3],
    near: Cached<NearEngine>,
    pub deep: DeepTables,
    made: Instant,
    /// When a cube last asked for any of them, in microseconds since `made`.
    last_use: AtomicU64,
}

impl WholeTables {
    pub fn new(demand: &Demand, tiers: Tiers) -> WholeTables {
        WholeTables {
            metric: demand.metric,
            spared_face: demand.spared_face,
            tiers,
            fixed: Mutex::new(tiers.optimal),
            engines: Default::default(),
            near: Cached::default(),
            deep: DeepTables::new(tiers),
            made: Instant::now(),
            last_use: AtomicU64::new(0),
        }
    }

    fn note_use(&self) {
        self.last_use.store(self.made.elapsed().as_micros() as u64, Relaxed);
    }

    /// The bytes that they would give up for a search that takes `saved` longer without them.
    ///
    /// Taking turns then at most doubles the time of a list that mixes the kinds cube by cube.
    pub fn bytes_to_spare(&self, saved: Duration) -> u64 {
        let fast = self.engines.iter().filter_map(Cached::get).map(|handle| handle.bytes());
        let near = self.near.get().map(|handle| handle.bytes());
        let bytes =
            fast.chain(near).chain(self.deep.cached.get().map(|handle| handle.bytes())).sum();
        if bytes == 0 {
            return 0;
        }
        let last_use = Duration::from_micros(self.last_use.load(Relaxed));
        let idle = self.made.elapsed().saturating_sub(last_use);
        if idle.saturating_add(saved) > load_time(bytes) { bytes } else { 0 }
    }

    /// Frees their memory, as far as the cubes that have them are done within `patience`.
    pub fn evict(&self, patience: Duration, cancel: &Cancel) {
        self.engines.iter().for_each(|engines| engines.evict(patience, cancel));
        self.deep.cached.evict(patience, cancel);
        self.near.evict(patience, cancel);
    }
}

impl Tables {
    /// The tier that deep searches are planned for, if they have no time limit.
    pub(crate) fn planned_tier(&self) -> OptimalTier {
        // Tables that come and go must not change a solution, so plans are made for a typical one.
        static TYPICAL: LazyLock<OptimalTier> =
            LazyLock::new(|| OptimalTier::within(2_000_000_000).unwrap_or(OptimalTier::LEAST));
        self.whole.tiers.optimal.unwrap_or_else(|| *TYPICAL)
    }

    /// The engines for the cube that has `earlier` cubes before it in its batch.
    pub fn whole(&self, earlier: u64, caller: Caller<'_>) -> Result<Handle<WholeEngines>, Error> {
        let WholeTables { metric, spared_face, tiers, .. } = self.whole;
        let fast = tiers.fast(earlier);
        self.whole.note_use();
        self.whole.engines[fast as usize].get_or_load(caller.cancel, || {
            let optimal = self.whole.fixed.lock().unwrap_or(fast.optimal());
            let specs =
                [fast.specs(metric, Faces::without(spared_face)), optimal.specs(metric)].concat();
            let lease = self.claim(specs.iter().map(|spec| spec.bytes()).sum(), caller.cancel)?;
            let engines = WholeEngines {
                metric,
                two_phase: TwoPhase::load(fast, metric, spared_face, &self.store, &caller)?,
                optimal: Optimal::load(optimal, metric, &self.store, &caller)?,
                names: specs.into_iter().map(Spec::name).collect(),
            };
            Ok((engines, lease))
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
            let lease = self.claim(recipe.bytes(), caller.cancel)?;
            let table = self.store.get(&recipe, &caller)?;
            Ok((NearEngine::new(NearTable::new(recipe, table), self.store.simd), lease))
        })
    }
}

impl Context<'_> {
    /// The tier that deep searches are planned for. Equal plans give equal solutions.
    pub(crate) fn planned_tier(&self, engines: &WholeEngines) -> OptimalTier {
        // A browser never has the typical tier, and the passes that suit that find slowly on small ones.
        let is_for_now = self.settings.time_limit.is_some() || cfg!(target_family = "wasm");
        match self.tables.whole.tiers.optimal {
            None if is_for_now => self.tier_at_hand(engines),
            _ => self.tables.planned_tier(),
        }
    }

    /// The strongest optimal tables that are in memory.
    pub(super) fn tier_at_hand(&self, engines: &WholeEngines) -> OptimalTier {
        let deep = self.tables.whole.deep.cached.get().map(|deep| deep.tier());
        engines.optimal.tier().max(deep.unwrap_or(OptimalTier::LEAST))
    }

    /// The engine for a deep search of `depth` moves, which is about to start.
    pub(crate) fn deep_engine<'e>(
        &self,
        engines: &'e WholeEngines,
        depth: Depth,
    ) -> Result<OptimalHandle<&'e WholeEngines>, Error> {
        let whole = &self.tables.whole;
        whole.note_use();
        let deeper = match whole.tiers.optimal {
            Some(_) => None,
            None => whole.deep.engine(self, engines.optimal.tier(), depth)?,
        };
        let engine = OptimalHandle(deeper, engines);
        self.announce(depth, engine.tier());
        Ok(engine)
    }

    /// Tells the caller of a search of `depth` moves on tables of `tier`.
    pub(crate) fn announce(&self, depth: Depth, tier: OptimalTier) {
        let time = estimate::time(estimate::exhaustive(self.tables.whole.metric, depth, tier));
        let expected = time.min(self.settings.time_limit.unwrap_or(Duration::MAX));
        self.caller.tell(Event::Searching { depth: depth.into(), expected });
    }
}
