//! Which sizes of the whole-cube tables suit a job.

use std::{sync::Arc, time::Duration};

use tripole_core::{Depth, Face, Metric};
use tripole_search::estimate;
use tripole_tables::{
    Store,
    catalog::{Faces, FastTier, OptimalTier, Spec},
};

use super::{
    GoalTables,
    chooser::{Price, load_seconds},
    default_budget,
};
use crate::{driver::Aim, shallow_depth};

/// Past this many cubes, the tiny tier has lost the time that its quick build saved.
const MAX_CUBES_ON_TINY: u64 = 200;

/// What a job asks of the tables.
pub(crate) struct Demand {
    pub metric: Metric,
    pub aim: Aim,
    pub limit: Depth,
    pub time_limit: Option<Duration>,
    /// The face that the two-phase search may not turn.
    pub spared_face: Option<Face>,
    /// Whether a whole cube gets one solution or every shortest, from one exhaustive search.
    pub is_plain: bool,
    /// Whether it searches for the cheapest solution of all.
    pub proves_cost: bool,
    /// Whether one cube needs goals' tables as well, so that the two kinds cannot take turns.
    pub beside_goals: bool,
    /// The goals that its options name, which share the budget.
    pub goals: Vec<Arc<GoalTables>>,
}

impl Demand {
    /// That of a job without a 3x3x3.
    pub const NONE: Demand = Demand {
        metric: Metric::Htm,
        aim: Aim::Proof,
        limit: 0,
        time_limit: None,
        spared_face: None,
        is_plain: false,
        proves_cost: false,
        beside_goals: false,
        goals: Vec::new(),
    };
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
    /// Whether goals keep half of the budget.
    beside_goals: bool,
}

impl Tiers {
    pub fn fixed(fast: FastTier) -> Tiers {
        let (large_from, optimal) = (u64::MAX, Some(fast.optimal()));
        Tiers { first: fast, large_from, optimal, may_defer: false, beside_goals: false }
    }

    /// The strongest tiers that fit `memory`, or else those that should finish the job soonest.
    pub fn choose(
        demand: &Demand,
        memory: Option<u64>,
        expected_cubes: Option<u64>,
        store: &Store,
    ) -> Tiers {
        let Demand { metric, aim, limit, beside_goals, .. } = *demand;
        let faces = Faces::without(demand.spared_face);
        let memory = memory.map(|bytes| if beside_goals { bytes / 2 } else { bytes });
        let is_shallow = limit <= shallow_depth(metric);
        // On five faces it is the goal engine that proves, and two phases that have to meet a limit.
        let is_tight =
            faces == Faces::Six && !is_shallow && !estimate::has_many_solutions(metric, limit);
        let proves = aim == Aim::Proof || is_tight;
        let is_robot = demand.time_limit.is_some() && FastTier::Medium.serves(metric, faces);
        let is_brief = cfg!(target_family = "wasm")
            && (metric, faces, aim, memory) == (Metric::Htm, Faces::Six, Aim::First, None)
            && limit >= 20
            && expected_cubes.is_some_and(|cubes| cubes <= MAX_CUBES_ON_TINY);
        let (first, large_from) = match memory {
            _ if is_brief => (FastTier::Tiny, u64::MAX),
            _ if proves || is_shallow => (FastTier::Small, u64::MAX),
            Some(bytes) => {
                (FastTier::within(bytes, metric, faces).unwrap_or(FastTier::Small), u64::MAX)
            }
            None if is_robot => (tier_for_a_robot(demand, expected_cubes, store), u64::MAX),
            None => (FastTier::Small, large_tier_pays_from(demand, expected_cubes, store)),
        };

        Tiers {
            first,
            large_from,
            optimal: memory.filter(|_| proves && faces == Faces::Six).and_then(OptimalTier::within),
            may_defer: proves
                && !is_shallow
                && faces == Faces::Six
                && demand.is_plain
                && !beside_goals
                && demand.time_limit.is_none(),
            beside_goals,
        }
    }

    /// What `budget` leaves to the optimal tables that it does not fix.
    pub fn optimal_room(&self, budget: u64) -> u64 {
        let fast = if self.large_from == u64::MAX { self.first } else { FastTier::Large };
        let budget = if self.beside_goals { budget / 2 } else { budget };
        budget.saturating_sub(fast.bytes())
    }

    /// The fast tier of the cube that has `earlier` cubes before it in its batch.
    pub fn fast(&self, earlier: u64) -> FastTier {
        if earlier >= self.large_from { FastTier::Large } else { self.first }
    }
}

/// The price of these tables, from `store` or else from nothing.
pub(super) fn price(specs: [Spec; 3], store: Option<&Store>) -> Price {
    let missing = specs.iter().filter(|spec| !store.is_some_and(|store| store.has(&spec.name())));
    let load = load_seconds(specs.iter().map(|spec| spec.bytes()).sum());
    let build = missing.map(|spec| spec.build_time()).reduce(|a, b| a + b);
    build.map_or(Price::Load(load), |build| Price::BuildAndStore(load + build.as_secs_f64()))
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
    let is_at_hand =
        expected_cubes.is_none() && matches!(price(specs, Some(store)), Price::Load(_));
    let fits = FastTier::Large.bytes() <= default_budget();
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
    let cubes_to_repay = |store| {
        Duration::from_secs_f64(price(specs, store).seconds()).div_duration_f64(saved) as u64
    };
    let from = match expected_cubes {
        Some(expected) if expected > cubes_to_repay(Some(store)) => 0,
        Some(_) => return u64::MAX,
        None => cubes_to_repay(None).max(1),
    };
    if FastTier::Large.bytes() <= default_budget() { from } else { u64::MAX }
}
