//! The optimal engine and the two-phase search, as the driver's engine and finder for a whole cube.

use std::{collections::HashMap, ops::ControlFlow};

use tripole_core::{Alg, Axis, Cube, Depth, Face, Metric, Move, Path, Symmetry, notation::Layers};
use tripole_search::{
    Effort, Meter, Stop, estimate, goal::list_whole, optimal::PassPlan, two_phase::TwoPhaseSearch,
};
use tripole_tables::catalog::OptimalTier;

use super::{Problem, Solution, plan::free_turns, replay::turn_of_u};
use crate::{
    Attempt,
    driver::{Collector, Driver, Engine, Finder, Searched},
    tables::WholeEngines,
};

/// A cube within this many moves always gets a shortest solution, since no finder starts before.
pub fn shallow_depth(metric: Metric) -> Depth {
    match metric {
        Metric::Htm => 10,
        Metric::Qtm => 12,
        Metric::Axial => 6,
        Metric::Stm | Metric::AxialQtm => 9,
    }
}

/// A cube that an engine takes to the solved one, or to a goal.
pub(super) struct Root {
    pub cube: Cube,
    /// What its solutions stand for: each is turned by a symmetry, and put after a free turn.
    pub images: Vec<(u8, Symmetry)>,
}

impl Root {
    /// Shows `visit` the solutions that `alg`, which is one of its own, stands for.
    pub fn visit(
        &self,
        problem: &Problem<'_>,
        alg: &Alg,
        visit: &mut dyn FnMut(Solution) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        self.images.iter().try_for_each(|&(before, symmetry)| {
            visit(Solution::new(
                turn_of_u(before),
                problem.request.moves.spell_alg(&symmetry.alg(alg)),
            ))
        })
    }

    /// One solution that `alg` stands for, with no turn counted that could be free; and its moves.
    pub fn solution(&self, problem: &Problem<'_>, alg: &Alg) -> (Solution, Alg) {
        let (request, (before, symmetry)) = (problem.request, self.images[0]);
        let alg = symmetry.alg(alg);
        let (first, alg) = if request.auf { without_free_turns(&alg) } else { (0, alg) };
        (Solution::new(turn_of_u((before + first) % 4), request.moves.spell_alg(&alg)), alg)
    }
}

impl Problem<'_> {
    /// The cube after each free first turn, with the quarters of that turn.
    pub(super) fn starts(&self) -> impl Iterator<Item = (u8, Cube)> {
        (0..).zip(free_turns(self.request.auf, Face::U).map(|turn| *self.cube * turn))
    }
}

/// The cubes to solve so as to reach any of `targets`: `target⁻¹ · start` for each start.
///
/// Where every move is allowed, cubes that are symmetric to each other share a root. The sixteen
/// ways to turn U before and after a last-layer case make four roots at most.
pub(super) fn roots(problem: &Problem<'_>, targets: &[Cube]) -> Vec<Root> {
    let may_share = problem.request.moves.is_complete() && targets.len() > 1;
    let mut roots: Vec<Root> = Vec::new();
    let mut known: HashMap<Cube, (usize, Symmetry)> = HashMap::new();
    for (before, start) in problem.starts() {
        for cube in targets.iter().map(|target| target.inverse() * start) {
            if let Some(&(root, symmetry)) = known.get(&cube) {
                roots[root].images.push((before, symmetry));
                continue;
            }
            for symmetry in Symmetry::all().filter(|_| may_share) {
                known.entry(symmetry.cube(&cube)).or_insert((roots.len(), symmetry));
            }
            roots.push(Root { cube, images: vec![(before, Symmetry::IDENTITY)] });
        }
    }
    roots
}

/// An exhaustive search from each root, which `attempt` may put aside.
pub(super) fn engines<'a>(
    problem: &'a Problem<'a>,
    tables: &'a WholeEngines,
    roots: &'a [Root],
    attempt: Option<&'a Attempt<'a>>,
) -> Vec<Box<dyn Engine<Solution> + 'a>> {
    let engine = |root| WholeEngine { attempt, ..WholeEngine::new(problem, tables, root) };
    roots.iter().map(|root| Box::new(engine(root)) as _).collect()
}

/// The length up to which solutions in a set of face turns are sought among those with every move.
pub(super) fn filtered_depth(problem: &Problem<'_>, tables: &WholeEngines) -> Depth {
    shallow_depth(tables.metric).min(shallow_depth(problem.cx.settings.metric))
}

/// A search from each root, up to that length, for the solutions that leave the sixth face alone.
///
/// Five whole faces count their turns as all six do, so these are all their solutions of each length.
pub(super) fn filtered_engines<'a>(
    problem: &'a Problem<'a>,
    tables: &'a WholeEngines,
    roots: &'a [Root],
) -> Vec<Box<dyn Engine<Solution> + 'a>> {
    let engine = |root| Box::new(OnFiveFaces(WholeEngine::new(problem, tables, root))) as _;
    roots.iter().map(engine).collect()
}

/// A two-phase search from each root.
pub(super) fn finders<'a>(
    problem: &'a Problem<'a>,
    tables: &'a WholeEngines,
    roots: &'a [Root],
) -> Vec<Box<dyn Finder<Solution> + 'a>> {
    let finder = |root: &'a Root| -> Box<dyn Finder<Solution>> {
        Box::new(TwoPhaseFinder { problem, tables, root, search: None })
    };
    roots.iter().map(finder).collect()
}

/// A length that no solution in a move set of face turns is under, up to just past the shallow depth.
///
/// Such a solution is also one with every move allowed, and no longer there. The optimal engine rules
/// those out in microseconds, where the move set's own would first have to build its tables.
pub(super) fn lower_bound(
    problem: &Problem<'_>,
    tables: &WholeEngines,
    roots: &[Root],
    effort: &Effort<'_>,
) -> Depth {
    if problem.request.turns.iter().any(|turn| turn.layers() != Layers::Face) {
        return 0;
    }
    let limit = filtered_depth(problem, tables);

    let driver = Driver::exhaustive(engines(problem, tables, roots, None), limit);
    driver.run(&mut FirstLength(None), &mut effort.meter()).lower_bound.unwrap_or(0)
}

/// The length of the first solution, which is all that a bound needs of it.
struct FirstLength(Option<Depth>);

impl Collector<Solution> for FirstLength {
    fn take(&mut self, _: Solution, length: Depth) {
        self.0 = Some(length);
    }

    fn shortest(&self) -> Option<Depth> {
        self.0
    }

    fn longest_wanted(&self) -> Option<Depth> {
        self.0.is_none().then_some(Depth::MAX)
    }
}

struct WholeEngine<'a> {
    problem: &'a Problem<'a>,
    tables: &'a WholeEngines,
    root: &'a Root,
    /// A lower bound that has the parity of the solutions.
    bound: Depth,
    attempt: Option<&'a Attempt<'a>>,
}

impl<'a> WholeEngine<'a> {
    fn new(problem: &'a Problem<'a>, tables: &'a WholeEngines, root: &'a Root) -> Self {
        let bound = tables.optimal.lower_bound(&root.cube);
        WholeEngine { problem, tables, root, bound, attempt: None }
    }
}

impl Engine<Solution> for WholeEngine<'_> {
    fn next_length(&self, length: Depth) -> Depth {
        self.bound + length.saturating_sub(self.bound).next_multiple_of(self.tables.metric.stride())
    }

    fn search(
        &mut self,
        length: Depth,
        meter: &mut Meter<'_>,
        visit: &mut dyn FnMut(Solution) -> ControlFlow<()>,
    ) -> Result<Searched, Stop> {
        let WholeEngine { problem, tables, root, .. } = *self;
        let (cx, metric) = (problem.cx, tables.metric);
        if usize::from(length) > Path::CAPACITY {
            return Ok(Searched::Partly);
        }
        let is_deep = length > shallow_depth(metric);
        let mut take = |alg: &Alg| root.visit(problem, alg, visit);
        let is_worth_waiting = |backlog: &_| is_deep && cx.should_wait(backlog, tables, length);
        if let Some(attempt) = self.attempt
            && let Some(found) =
                attempt.ask((&root.cube, length, problem.listing.is_some()), is_worth_waiting)?
        {
            return Ok(found.iter().try_for_each(take).into());
        }
        let deep = is_deep.then(|| meter.paused(|_| cx.deep_engine(tables, length))).transpose()?;
        let engine = deep.as_deref().unwrap_or(&tables.optimal);
        // Passes take half the reads, but have no solution to show until they have them all.
        let may_wait = is_deep && cx.settings.time_limit.is_none();
        if problem.listing.is_some_and(|it| !may_wait || !it.is_every_shortest()) {
            return Ok(list_whole((engine, metric), &root.cube, length, meter, &mut take)?.into());
        }
        let planned = if is_deep { cx.planned_tier(tables) } else { OptimalTier::LEAST };
        let plan = PassPlan::new(metric, length, planned);
        Ok(match problem.listing {
            Some(_) => {
                engine.search_all(&root.cube, length, plan, meter)?.iter().try_for_each(take)
            }
            None => engine.search(&root.cube, length, plan, meter)?.iter().try_for_each(take),
        }
        .into())
    }
}

struct OnFiveFaces<'a>(WholeEngine<'a>);

impl Engine<Solution> for OnFiveFaces<'_> {
    fn next_length(&self, length: Depth) -> Depth {
        let deepest = filtered_depth(self.0.problem, self.0.tables);
        Some(self.0.next_length(length)).filter(|&next| next <= deepest).unwrap_or(Depth::MAX)
    }

    fn search(
        &mut self,
        length: Depth,
        meter: &mut Meter<'_>,
        visit: &mut dyn FnMut(Solution) -> ControlFlow<()>,
    ) -> Result<Searched, Stop> {
        let WholeEngine { problem, tables, root, .. } = self.0;
        let mut filter = |solution: Solution| {
            let is_allowed = solution.turns.iter().all(|&turn| problem.request.moves.allows(turn));
            if is_allowed { visit(solution) } else { ControlFlow::Continue(()) }
        };
        let mut take = |alg: &Alg| root.visit(problem, alg, &mut filter);
        Ok(list_whole((&tables.optimal, tables.metric), &root.cube, length, meter, &mut take)?
            .into())
    }
}

struct TwoPhaseFinder<'a> {
    problem: &'a Problem<'a>,
    tables: &'a WholeEngines,
    root: &'a Root,
    /// Started when it is first needed.
    search: Option<TwoPhaseSearch<'a>>,
}

impl Finder<Solution> for TwoPhaseFinder<'_> {
    fn longest_within(&self, lower_bound: Depth, limit: Depth) -> Option<Depth> {
        /// Longer than any two phases are on five faces.
        const ANY_LENGTH: Depth = 60;
        let Problem { request, cx, .. } = self.problem;
        let any = if request.spared_face.is_some() { ANY_LENGTH } else { Path::CAPACITY as Depth };
        let longest = self.tables.metric.longest_within(limit.min(any), &self.root.cube)?;
        (lower_bound > shallow_depth(cx.settings.metric) && longest >= lower_bound)
            .then_some(longest)
    }

    fn proof_reads(&self, length: Depth) -> f64 {
        let Problem { request, cx, .. } = self.problem;
        match request.moves.missing_face() {
            // Past the shallow depth, the goal engine has no hope on a random cube.
            Some(_) => f64::INFINITY,
            None => estimate::exhaustive(self.tables.metric, length, cx.planned_tier(self.tables)),
        }
    }

    fn solutions(&self, length: Depth) -> f64 {
        estimate::solutions(self.tables.metric, length)
    }

    fn find(
        &mut self,
        longest: Depth,
        reads: f64,
        meter: &mut Meter<'_>,
    ) -> Result<Option<(Solution, Depth)>, Stop> {
        let TwoPhaseFinder { problem, tables, root, .. } = *self;
        let search = self.search.get_or_insert_with(|| tables.two_phase.start(&root.cube));
        let found = search.resume(longest, reads, meter)?.map(|alg| root.solution(problem, &alg));
        Ok(found.map(|(solution, counted)| (solution, counted.length(tables.metric) as Depth)))
    }
}

/// `alg` without a turn of U at either end, and the quarters of the one at its start.
fn without_free_turns(alg: &Alg) -> (u8, Alg) {
    let quarters_of_u = |end: Option<Move>| {
        end.filter(|turn| turn.axis() == Axis::UD).map_or(0, |turn| turn.quarters()[0])
    };
    let undo = |quarters: u8| (quarters > 0).then(|| Move::turn(Face::U, 4 - quarters));
    let first = quarters_of_u(alg.moves().next());
    let mut alg: Alg = undo(first).into_iter().chain(alg.moves()).collect();
    let last = quarters_of_u(alg.moves().next_back());
    alg.extend(undo(last));
    (first, alg)
}
