//! Which sizes of the whole-cube tables suit a job.

use std::time::Duration;

use tripole_core::{Depth, Face, Metric};
use tripole_search::estimate;
use tripole_tables::{
    Store,
    catalog::{Faces, FastTier, OptimalTier, Spec},
    memory,
};

use super::budget::UNASKED;
use crate::{driver::Aim, shallow_depth};

/// What a job asks of the whole-cube tables.
pub(crate) struct Demand {
    pub metric: Metric,
    pub aim: Aim,
    pub limit: Depth,
    pub time_limit: Option<Duration>,
    /// The face that the two-phase search may not turn.
    pub spared_face: Option<Face>,
    /// Whether a whole cube gets one solution, from one exhaustive search.
    pub is_plain: bool,
    /// Whether it searches for the cheapest solution of all.
    pub proves_cost: bool,
    /// Whether one cube needs goals' tables as well, so that the two kinds cannot take turns.
    pub beside_goals: bool,
}

/// The tiers of a job.
#[derive(Clone, Copy)]
pub(crate) struct Tiers {
    /// The fast tier that a batch starts on.
    first: FastTier,
    /// The first cube of a batch that gets the large fast tier.
    large_from: u64,
    /// The optimal tables that the memory budget fixes, if deep searches are to be expected.
    pub optimal: Option<OptimalTier>,
    /// Whether deep searches are to be expected, and may wait for each other.
    pub may_defer: bool,
    /// What a memory budget leaves to the optimal tables if it does not fix them.
    pub room: Option<u64>,
    /// What the default budget leaves to the optimal tables that are built unasked.
    pub unasked: u64,
}

impl Tiers {
    pub fn fixed(fast: FastTier) -> Tiers {
        let (large_from, optimal) = (u64::MAX, Some(fast.optimal()));
        Tiers { first: fast, large_from, optimal, may_defer: false, room: None, unasked: 0 }
    }

    /// The strongest tiers that fit `memory`, or else those that should finish the job soonest.
    pub fn choose(
        demand: &Demand,
        memory: Option<u64>,
        expected_cubes: Option<u64>,
        store: &Store,
    ) -> Tiers {
        let Demand { metric, aim, limit, .. } = *demand;
        let faces = Faces::without(demand.spared_face);
        let share = |bytes: u64| if demand.beside_goals { bytes / 2 } else { bytes };
        let memory = memory.map(share);
        let is_shallow = limit <= shallow_depth(metric);
        // On five faces it is the goal engine that proves, and two phases that have to meet a limit.
        let is_tight =
            faces == Faces::Six && !is_shallow && !estimate::has_many_solutions(metric, limit);
        let proves = aim == Aim::Proof || is_tight;
        let is_robot = demand.time_limit.is_some() && FastTier::Medium.serves(metric, faces);
        let (first, large_from) = match memory {
            _ if proves || is_shallow => (FastTier::Small, u64::MAX),
            Some(bytes) => {
                (FastTier::within(bytes, metric, faces).unwrap_or(FastTier::Small), u64::MAX)
            }
            None if is_robot => (tier_for_a_robot(demand, expected_cubes, store), u64::MAX),
            None => (FastTier::Small, large_tier_pays_from(demand, expected_cubes, store)),
        };
        let beside = if large_from == u64::MAX { first } else { FastTier::Large };
        Tiers {
            first,
            large_from,
            optimal: memory.filter(|_| proves && faces == Faces::Six).and_then(OptimalTier::within),
            may_defer: proves
                && !is_shallow
                && faces == Faces::Six
                && demand.is_plain
                && !demand.beside_goals
                && demand.time_limit.is_none(),
            room: memory.map(|bytes| bytes.saturating_sub(beside.bytes())),
            unasked: share(UNASKED) - beside.bytes(),
        }
    }

    /// The fast tier of the cube that has `earlier` cubes before it in its batch.
    pub fn fast(&self, earlier: u64) -> FastTier {
        if earlier >= self.large_from { FastTier::Large } else { self.first }
    }
}

/// The core time to read `bytes` of stored tables into memory.
pub(super) fn load_time(bytes: u64) -> Duration {
    Duration::from_nanos(bytes)
}

/// The core time to get these tables into memory, from `store` or else from nothing.
pub(super) fn time_to_get(specs: [Spec; 3], store: Option<&Store>) -> Duration {
    let build = |spec: Spec| match store.is_some_and(|store| is_stored(spec, store)) {
        true => Duration::ZERO,
        false => spec.build_time(),
    };
    specs.into_iter().map(|spec| load_time(spec.bytes()) + build(spec)).sum()
}

pub(super) fn is_stored(spec: Spec, store: &Store) -> bool {
    store.has(&spec.name())
}

/// A robot must never wait for a table between two cubes, so it gets one tier for good: the large
/// one if that is needed, stored or known to repay its build, and otherwise the medium one.
fn tier_for_a_robot(demand: &Demand, expected_cubes: Option<u64>, store: &Store) -> FastTier {
    /// On five faces, the medium tier leaves a cube in some thousands unsolved after this long.
    const TIGHT: Duration = Duration::from_millis(20);
    const FEW_CUBES: u64 = 200;
    let specs = FastTier::Large.specs(demand.metric, Faces::without(demand.spared_face));
    let is_needed = demand.spared_face.is_some()
        && demand.time_limit.is_some_and(|limit| limit <= TIGHT)
        && expected_cubes.is_none_or(|cubes| cubes > FEW_CUBES);
    let is_at_hand = expected_cubes.is_none() && specs.iter().all(|&spec| is_stored(spec, store));
    let fits = FastTier::Large.bytes() <= memory::available() / 2;
    let pays = large_tier_pays_from(demand, expected_cubes, store) == 0;
    if pays || fits && (is_needed || is_at_hand) { FastTier::Large } else { FastTier::Medium }
}

/// The first cube that should get the large tier: the very first if the batch is known to be long
/// enough to repay it, and otherwise the one by which the small tier has wasted the tier's price.
fn large_tier_pays_from(demand: &Demand, expected_cubes: Option<u64>, store: &Store) -> u64 {
    /// On five faces, the small tier takes about this long over a first solution.
    const ON_FIVE_FACES: Duration = Duration::from_millis(2);
    let faces = Faces::without(demand.spared_face);
    let saved = match (demand.time_limit, faces) {
        (Some(limit), Faces::Six) => (limit / 10).max(Duration::from_nanos(1)),
        (Some(limit), Faces::Five) => (limit / 2).max(Duration::from_nanos(1)),
        (None, Faces::Six) => estimate::saved_by_large_tier(demand.metric, demand.limit),
        (None, Faces::Five) => ON_FIVE_FACES,
    };
    let specs = FastTier::Large.specs(demand.metric, faces);
    let cubes_to_repay = |store| time_to_get(specs, store).div_duration_f64(saved) as u64;
    let from = match expected_cubes {
        Some(expected) if expected > cubes_to_repay(Some(store)) => 0,
        Some(_) => return u64::MAX,
        None => cubes_to_repay(None).max(1),
    };
    if FastTier::Large.bytes() <= memory::available() / 2 { from } else { u64::MAX }
}
