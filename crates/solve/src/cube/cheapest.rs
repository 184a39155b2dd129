//! The search for the cheapest solution of all, with its tables from the table manager.

use std::sync::Arc;

use tripole_core::{Cube, Depth, Face, Goal, Path, Stickers, notation::Turn};
use tripole_search::{
    Meter, Stop,
    cheapest::{
        BoundTables, Cheapest, CheapestGoal, GROWTH, PricedRuns, SolutionSink, TableSource,
    },
    estimate,
};

use super::{CubeStep, Problem, Solution, plan::free_turns, replay::turn_of_u};
use crate::{
    context::Context,
    cost::Ranking,
    tables::{GoalTables, Handle, LoadedTable, NextSearch, OptimalHandle, WholeEngines},
};

/// A read of this search takes about as long as this many of the engines', whose reads overlap.
const SLOWER: u64 = 6;

/// The goals of a plan, each with tables in the rounded costs. They are made for its first cube.
///
/// Costs have no symmetry, so each side of the cube needs its own. A plan of whole cubes has one:
/// the solved cube, to which `target⁻¹ · cube` is taken.
pub(super) struct Aims(Vec<(CheapestGoal, Arc<GoalTables>)>);

impl Aims {
    fn new(problem: &Problem<'_>, runs: &PricedRuns) -> Aims {
        let is_whole = !problem.whole_targets().is_empty();
        let aim = |goal: &Goal| {
            let last_turns = Vec::from_iter(free_turns(problem.request.auf && !is_whole, Face::U));
            let (target, engine) =
                CheapestGoal::new(goal, &last_turns, runs, problem.cx.tables.simd());
            (target, GoalTables::new(engine, is_whole))
        };
        Aims(match is_whole {
            true => vec![aim(&Goal::showing(&Stickers::from(&Cube::SOLVED)))],
            false => problem.plan.ways.iter().map(|way| aim(&way.goal)).collect(),
        })
    }
}

/// Gives `ranking` solutions until none is left that it would put among its first.
pub(super) fn prove(
    problem: &Problem<'_>,
    runs: &PricedRuns,
    ranking: &mut Ranking<'_, CubeStep>,
    meter: &mut Meter<'_>,
) -> Result<(), Stop> {
    if problem.is_finished() {
        // The first search took any solution, which need not have been the empty one.
        ranking.offer(Solution::new(None, Vec::new()));
        return Ok(());
    }
    let (cx, targets) = (problem.cx, problem.whole_targets());
    let aims = meter.paused(|_| problem.plan.aims.get_or_init(|| Aims::new(problem, runs)));
    let whole =
        (!targets.is_empty()).then(|| meter.paused(|_| cx.tables.whole(cx.earlier, cx.caller)));
    // On five faces in stm they count face turns, which the runs do not.
    let whole = whole.transpose()?.filter(|engines| engines.metric == cx.settings.metric);
    let targets = if targets.is_empty() { &[Cube::SOLVED] } else { targets };
    let starts = problem.starts().flat_map(|(before, start)| {
        targets.iter().map(move |target| (before, target.inverse() * start))
    });
    let starts: Vec<(u8, Cube)> = starts.collect();
    let turns_of_u = (1..4).filter(|_| problem.request.auf).filter_map(turn_of_u);
    let free_first_turns = &Vec::from_iter(turns_of_u);
    let wanted = ranking.to_prove();

    for (target, tables) in &aims.0 {
        let (engine, simd) = (&tables.engine, cx.tables.simd());
        let (befores, roots): (Vec<u8>, Vec<Cube>) =
            starts.iter().copied().filter(|(_, cube)| engine.can_solve(cube)).unzip();
        let (roots, most_nodes) = (&roots, cx.tables.most_nodes());
        let search =
            Cheapest { runs, target, engine, roots, free_first_turns, wanted, most_nodes, simd };
        let mut handles =
            Handles { cx, tables, engines: whole.as_deref(), goal: None, whole: None };
        search.run(&mut handles, &mut Offers { ranking, befores: &befores, wanted }, meter)?;
    }
    Ok(())
}

struct Offers<'a, 'r> {
    ranking: &'a mut Ranking<'r, CubeStep>,
    /// For each root, the quarters of its free first turn.
    befores: &'a [u8],
    wanted: usize,
}

impl SolutionSink for Offers<'_, '_> {
    fn limit(&self) -> f64 {
        self.ranking.limit_for(self.wanted)
    }

    fn take(&mut self, root: usize, turns: Vec<Turn>) {
        self.ranking.offer(Solution::new(turn_of_u(self.befores[root]), turns));
    }
}

/// The tables of one search, which grow as it does.
struct Handles<'a> {
    cx: Context<'a>,
    tables: &'a Arc<GoalTables>,
    engines: Option<&'a WholeEngines>,
    goal: Option<Handle<LoadedTable>>,
    whole: Option<OptimalHandle<&'a WholeEngines>>,
}

impl TableSource for Handles<'_> {
    fn after(&mut self, reads: u64, meter: &mut Meter<'_>) -> Result<BoundTables<'_>, Stop> {
        let (cx, reads) = (&self.cx, SLOWER * reads);
        // Both handles are dropped here, since a larger table may have to wait for their room.
        let pruning = self.goal.take().filter(|table| !table.candidate.is_exact());
        let work = pruning.map_or(0.0, |table| self.tables.account(&table, reads));
        let tier = self.whole.take().map(|optimal| optimal.tier());
        meter.paused(|_| {
            if let Some(engines) = self.engines {
                let (tier, next) =
                    (tier.unwrap_or(engines.optimal.tier()), (GROWTH * reads) as f64);
                let is_as_hard =
                    |&depth: &Depth| estimate::exhaustive(engines.metric, depth, tier) <= next;
                let depth = (0..=Path::CAPACITY as Depth).rfind(is_as_hard).unwrap_or(0);
                self.whole = Some(cx.deep_engine(engines, depth)?);
            }
            let search = NextSearch { depth: 0, work: GROWTH as f64 * work };
            let goal = &self.goal.insert(self.tables.table(cx, search)?).table;
            Ok(BoundTables { goal, whole: self.whole.as_deref() })
        })
    }
}
