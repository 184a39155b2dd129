//! The 3x3x3: from a cube and the options to the driver's engines.
//!
//! The options become a [`Request`], and that a [`Plan`] for each way in which cubes are painted
//! gray. A plan has targets for the [`whole`]-cube engines, and goals for the [`goal`] engine.

mod cost;
mod goal;
mod near;
mod plan;
mod request;
mod solution;
mod views;
mod whole;

use std::{
    collections::HashMap,
    sync::{Arc, OnceLock},
};

pub(crate) use cost::Costing;
use parking_lot::Mutex;
pub(crate) use plan::{Down, Plan};
use request::Request;
pub use request::parse_goal;
use solution::Solution;
use tripole_core::{Cube, Depth, Face, Metric, Path, Position, Sides, Stickers, simd::Simd};
use tripole_search::Effort;
use tripole_tables::Recipe;
use views::SharedTables;
pub use whole::shallow_depth;

use crate::{
    EngineChoice, Error, Listing, Options, Outcome, Replay, SolutionSet,
    context::Context,
    driver::{Aim, Collector, Driver, Proof},
    settings::Settings,
    tables::Demand,
};

/// The most paintings whose tables are kept.
const MOST_PLANS: usize = 64;

/// A request and its plans.
pub(crate) struct CubeSolver {
    request: Request,
    /// The plans for whole cubes, by the sides that may be down.
    whole: Box<[OnceLock<Plan>; Down::COUNT]>,
    painted: Mutex<HashMap<(Stickers, Down), Arc<Plan>>>,
    shared: SharedTables,
}

impl CubeSolver {
    pub fn new(options: &Options, settings: &Settings, simd: Simd) -> Result<CubeSolver, Error> {
        let request = Request::new(options, settings)?;
        let whole = Box::new(std::array::from_fn(|_| OnceLock::new()));
        Ok(CubeSolver {
            request,
            whole,
            painted: Mutex::default(),
            shared: SharedTables::new(simd),
        })
    }

    /// The sides that the request lets be down, on a cube that has its colours on `sides`.
    fn down(&self, sides: Sides) -> Down {
        match &self.request.colours[..] {
            [] => Face::ALL.into_iter().filter(|_| self.request.any_orientation).collect(),
            colours => colours.iter().map(|&colour| sides.of(colour)).collect(),
        }
    }

    /// The plan for whole cubes that may have any of these sides `down`.
    pub fn plan_for(&self, down: Down) -> &Plan {
        let plan = || Plan::new(&self.request, None, down, &self.shared);
        self.whole[down.index()].get_or_init(|| plan().expect("only gray stickers can hide a goal"))
    }

    /// The plan for whole cubes that have their colours at home.
    fn usual_plan(&self) -> &Plan {
        self.plan_for(self.down(Sides::HOME))
    }

    /// `options` in the one spelling that `FILE.run` has for them.
    pub fn respell(&self, options: Options) -> Options {
        self.request.respell(options)
    }

    /// What the request asks of the whole-cube tables.
    pub fn demand(&self, settings: &Settings) -> Demand {
        let spared_face = self.request.spared_face;
        Demand {
            // Without slices, a move in stm is a face turn.
            metric: match settings.metric {
                Metric::Stm if spared_face.is_some() => Metric::Htm,
                metric => metric,
            },
            aim: self.request.aim,
            limit: self.request.limit().min(Path::CAPACITY as Depth),
            time_limit: settings.time_limit,
            spared_face,
            is_plain: settings.listing.is_none()
                && self.request.costing.is_none()
                && !self.request.auf
                && settings.engine == EngineChoice::Auto
                && self.usual_plan().targets.len() == 1,
            proves_cost: self.request.proves_cost(),
            beside_goals: !self.usual_plan().targets.is_empty()
                && (!self.usual_plan().views.is_empty() || self.request.proves_cost()),
            goals: self.usual_plan().views.iter().map(|view| view.tables.clone()).collect(),
        }
    }

    /// Loads the tables that the first whole cube will use, and returns their names. A goal's tables
    /// are left to grow as its searches need them.
    pub fn prepare(&self, cx: Context<'_>) -> Result<Vec<String>, tripole_tables::Error> {
        let (plan, request) = (self.usual_plan(), &self.request);
        let is_on_five_faces =
            request.spared_face.is_some() && request.aim != Aim::Proof && !plan.pinned.is_empty();
        Ok(match cx.settings.engine {
            _ if plan.targets.is_empty() && !is_on_five_faces => Vec::new(),
            EngineChoice::Near => vec![cx.tables.near(cx.caller)?.table().recipe().name()],
            EngineChoice::Auto => cx.tables.whole(0, cx.caller)?.names.clone(),
        })
    }

    /// Solves `position`, under `limit` if that is given and otherwise under the request's own.
    pub fn solve(
        &self,
        cx: Context<'_>,
        (position, sides): (&Position, Sides),
        limit: Option<Depth>,
    ) -> Result<Outcome, Error> {
        let down = self.down(sides);
        let is_painted = matches!(position, Position::Partial(_));
        if is_painted || !self.plan_for(down).views.is_empty() || self.request.proves_cost() {
            cx.tables.begin_cube();
        }
        self.solve_down(cx, position, down, limit)
    }

    /// The same with any of these sides `down`, for a caller that has counted the cube as begun.
    pub fn solve_down(
        &self,
        cx: Context<'_>,
        position: &Position,
        down: Down,
        limit: Option<Depth>,
    ) -> Result<Outcome, Error> {
        match position {
            Position::Whole(cube) => self.follow(cx, self.plan_for(down), cube, limit),
            Position::Partial(stickers) => {
                let cube = stickers.fit().map_err(|cause| Error::InvalidCube(cause.to_string()))?;
                self.follow(cx, &*self.plan(cx, stickers.paint(&cube), down)?, &cube, limit)
            }
        }
    }

    fn plan(&self, cx: Context<'_>, paint: Stickers, down: Down) -> Result<Arc<Plan>, Error> {
        if let Some(plan) = self.painted.lock().get(&(paint, down)) {
            return Ok(plan.clone());
        }
        let plan = Arc::new(Plan::new(&self.request, Some(&paint), down, &self.shared)?);
        let mut plans = self.painted.lock();
        if plans.len() >= MOST_PLANS || cx.tables.is_crowded() {
            plans.clear();
        }
        Ok(plans.entry((paint, down)).or_insert(plan).clone())
    }

    fn follow(
        &self,
        cx: Context<'_>,
        plan: &Plan,
        cube: &Cube,
        limit: Option<Depth>,
    ) -> Result<Outcome, Error> {
        let (request, listing) = (&self.request, cx.settings.listing);
        let problem = Problem { cx, request, plan, cube, limit, aim: request.aim, listing };
        match &request.costing {
            Some(costing) => cost::solve(&problem, costing),
            None => problem.solve(),
        }
    }
}

/// One cube, and all that its engines need to know.
#[derive(Clone, Copy)]
struct Problem<'a> {
    cx: Context<'a>,
    request: &'a Request,
    plan: &'a Plan,
    cube: &'a Cube,
    /// The length limit, if it is not the request's own.
    limit: Option<Depth>,
    aim: Aim,
    listing: Option<Listing>,
}

impl Problem<'_> {
    fn solve(&self) -> Result<Outcome, Error> {
        let (Problem { cx, request, plan, cube, .. }, effort) = (*self, &self.effort());
        let replay = |solution: &mut Solution| solution.replay(cube, request, plan);
        let mut solutions = SolutionSet::new(self.listing, replay);
        let proof = match cx.settings.engine {
            EngineChoice::Near => near::driver(self)?.run(&mut solutions, &mut effort.meter()),
            EngineChoice::Auto => self.search(&mut solutions, effort)?,
        };
        self.outcome(solutions, proof, effort)
    }

    /// Runs the driver on the engines that suit the problem.
    fn search(
        &self,
        solutions: &mut dyn Collector<Solution>,
        effort: &Effort<'_>,
    ) -> Result<Proof, Error> {
        let Problem { cx, request, plan, .. } = *self;
        let is_timed = cx.settings.time_limit.is_some();
        // Only a way to one certain cube may be longer than the shortest, unless time runs out.
        let aim = if is_timed || !plan.pinned.is_empty() { self.aim } else { Aim::Proof };
        let may_settle = self.listing.is_none() && (is_timed || aim != Aim::Proof);
        // A cost lists the shortest solutions on the tables that found the first.
        let has_settled = cx.settings.listing.is_none() && (is_timed || request.aim != Aim::Proof);
        let on_five_faces =
            (may_settle || has_settled) && request.spared_face.is_some() && !plan.pinned.is_empty();

        let roots = whole::roots(self, if on_five_faces { &plan.pinned } else { &plan.targets });
        let tables = (!roots.is_empty()).then(|| cx.tables.whole(cx.earlier, cx.caller));
        let tables = tables.transpose().map_err(Error::from_table)?;
        let mut driver = Driver { aim, is_timed, ..Driver::exhaustive(Vec::new(), self.limit()) };
        // Short solutions on five faces are among those on six, which are listed in microseconds.
        let is_filtered = on_five_faces && request.moves.missing_face().is_some();
        let floor = match &tables {
            Some(tables) if is_filtered => whole::filtered_depth(self, tables) + 1,
            Some(tables) if on_five_faces => whole::lower_bound(self, tables, &roots, effort),
            _ => 0,
        };
        driver.engines = goal::engines(self, floor).map_err(Error::from_table)?;
        // A backlog keeps one search for each cube.
        let is_one_search = roots.len() == 1 && driver.engines.is_empty() && !on_five_faces;
        let attempt = cx.attempt.filter(|_| is_one_search);
        if let Some(tables) = &tables {
            if is_filtered {
                driver.engines.extend(whole::filtered_engines(self, tables, &roots));
            } else if !on_five_faces {
                driver.engines.extend(whole::engines(self, tables, &roots, attempt));
            }
            // A finder saves a proof its last length only if that length has no other engine.
            let may_gain = may_settle || (driver.engines.len() == 1 && self.listing.is_none());
            if may_gain && !attempt.is_some_and(|it| it.has_tried_finders(aim)) {
                driver.finders = whole::finders(self, tables, &roots);
            }
        }
        let proof = driver.run(solutions, &mut effort.meter());
        let deepest = solutions.longest_wanted().unwrap_or(0).min(self.limit());
        attempt.inspect(|it| it.settle(deepest.min(Path::CAPACITY as Depth), effort));
        Ok(proof)
    }

    fn limit(&self) -> Depth {
        self.limit.unwrap_or(self.request.limit())
    }

    /// Every cube that meets the request, if they are few and the two-phase search can reach them.
    fn whole_targets(&self) -> &[Cube] {
        match self.request.spared_face {
            Some(_) => &self.plan.pinned,
            None if self.plan.views.is_empty() => &self.plan.targets,
            None => &[],
        }
    }

    fn effort(&self) -> Effort<'_> {
        Effort::new(self.cx.caller.cancel.flag(), self.cx.settings.time_limit)
    }

    /// The outcome of the search that filled `solutions`, with the ways that they meet.
    fn outcome<R: FnMut(&mut Solution) -> Replay>(
        &self,
        solutions: SolutionSet<Solution, R>,
        proof: Proof,
        effort: &Effort<'_>,
    ) -> Result<Outcome, Error> {
        let Problem { request, plan, .. } = *self;
        let (goal, orientation) = plan.names(request, solutions.iter().map(Solution::way));
        let down = solutions.iter().map(|solution| plan.ways[solution.way()].down());
        let down = down.filter(|_| !request.colours.is_empty()).collect();
        let reason = proof.lower_bound.is_none().then(|| goal::obstacle(self));
        Ok(Outcome { goal, orientation, down, reason, ..solutions.outcome(proof, effort)? })
    }
}
