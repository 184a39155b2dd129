//! The 3x3x3's step: from a cube and the options to the driver's engines.
//!
//! The options become a [`Request`], and that a [`Plan`] for each way in which cubes are painted
//! gray. A plan has targets for the [`whole`]-cube engines, and goals for the [`goal`] engine.

mod cheapest;
mod cost;
mod goal;
mod near;
mod plan;
mod problem;
mod replay;
mod request;
mod views;
mod whole;

use std::{
    fmt::Write,
    sync::{Arc, OnceLock},
};

pub(crate) use plan::{Down, Plan, is_possible};
use problem::Problem;
use request::Request;
pub use request::parse_goal;
pub(crate) use request::whole_limit;
use tripole_core::{
    Colour, Cube, Depth, Face, FirstMoves, Goal, Metric, MoveSet, Path, Position, Sides, Stickers,
    Symmetry,
    notation::{HeldCube, Turn, write_turns},
    simd::Simd,
};
use tripole_search::Effort;
use tripole_tables::Recipe;
use views::Views;
pub use whole::shallow_depth;

use crate::{
    EngineChoice, Error, Options,
    context::Context,
    driver::{Aim, Collector, Proof},
    settings::Settings,
    step::{Labels, Listing, PlanCache, Query, Replay, Step},
    tables::{Demand, GoalTables},
};

type Solution = crate::step::Solution<CubeStep>;

/// A request and its plans.
pub(crate) struct CubeStep {
    request: Request,
    /// The plans for whole cubes, by the sides that may be down.
    whole: [OnceLock<Arc<Plan>>; Down::COUNT],
    painted: PlanCache<(Stickers, Down), Plan>,
    views: Views,
    first_moves: OnceLock<FirstMoves>,
}

/// A real cube, which under gray stickers is any that fits, and its plan.
pub(crate) struct Start {
    cube: Cube,
    sides: Sides,
    plan: Arc<Plan>,
}

impl CubeStep {
    pub fn new(options: &Options, settings: &Settings, simd: Simd) -> Result<CubeStep, Error> {
        Ok(CubeStep::of(Request::new(options, settings)?, simd))
    }

    /// The step of a chain: to `goal`, with the moves in `list`, which has been checked, or else with all.
    pub fn of_goal(goal: Goal, list: Option<&str>, metric: Metric, simd: Simd) -> CubeStep {
        CubeStep::of(Request::of_goal(goal, list, metric), simd)
    }

    fn of(request: Request, simd: Simd) -> CubeStep {
        let whole = [const { OnceLock::new() }; _];
        let (painted, first_moves) = (PlanCache::new(), OnceLock::new());
        CubeStep { request, whole, painted, views: Views::new(simd), first_moves }
    }

    pub fn moves(&self) -> &MoveSet {
        &self.request.moves
    }

    /// Whether the whole cube's engines search for its goal.
    pub fn is_whole(&self) -> bool {
        !self.usual_plan().targets.is_empty()
    }

    /// The tables of its goal, if one search on the cube as it is held finds every solution.
    pub fn goal_tables(&self) -> Option<&Arc<GoalTables>> {
        let [view] = &self.usual_plan().views[..] else { return None };
        (view.there == Symmetry::IDENTITY).then_some(&view.tables)
    }

    /// Whether its solutions may differ in their slot, their axis or the place of their block.
    pub fn has_variants(&self) -> bool {
        let mut goals = self.request.targets.iter().flat_map(|it| it.shape.names());
        goals.any(|goal| goal.has_variants() || goal.has_marks() && self.request.any_orientation)
    }

    /// The sides that may be down on a cube that has its colours on `sides`: those of `colours`, or else
    /// those that the request allows.
    fn down(&self, sides: Sides, colours: Option<&[Colour]>) -> Down {
        match colours.unwrap_or(&self.request.colours) {
            [] => Face::ALL.into_iter().filter(|_| self.request.any_orientation).collect(),
            colours => colours.iter().map(|&colour| sides.of(colour)).collect(),
        }
    }

    /// The plan for whole cubes that may have any of these sides `down`.
    pub fn plan_for(&self, down: Down) -> &Arc<Plan> {
        let plan = || Plan::new(&self.request, None, down, &self.views);
        self.whole[down.index()]
            .get_or_init(|| plan().expect("only gray stickers can hide a goal").into())
    }

    /// The plan for whole cubes that have their colours at home.
    fn usual_plan(&self) -> &Plan {
        self.plan_for(self.down(Sides::HOME, None))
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
            is_plain: settings.listing.is_none_or(Listing::is_every_shortest)
                && settings.costing.is_none()
                && !self.request.auf
                && settings.engine == EngineChoice::Auto
                && self.usual_plan().targets.len() == 1,
            proves_cost: self.request.runs().is_some(),
            beside_goals: !self.usual_plan().targets.is_empty()
                && (!self.usual_plan().views.is_empty() || self.request.runs().is_some()),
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

    /// Whether `cube` is searched on goals' tables.
    pub fn grows_tables(&self, cube: &Position, sides: Sides) -> bool {
        matches!(cube, Position::Partial(_))
            || !self.plan_for(self.down(sides, None)).views.is_empty()
            || self.request.runs().is_some()
    }

    /// Where the searches for `position` start, with one of `colours` down if those are given.
    pub fn start(
        &self,
        cx: Context<'_>,
        (position, sides): (&Position, Sides),
        colours: Option<&[Colour]>,
    ) -> Result<Start, Error> {
        let down = self.down(sides, colours);
        Ok(match position {
            &Position::Whole(cube) => Start { cube, sides, plan: self.plan_for(down).clone() },
            Position::Partial(stickers) => {
                let cube = stickers.fit().map_err(|cause| Error::InvalidCube(cause.to_string()))?;
                let paint = stickers.paint(&cube);
                let plan = || Plan::new(&self.request, Some(&paint), down, &self.views);
                Start { cube, sides, plan: self.painted.get((paint, down), cx.tables, plan)? }
            }
        })
    }
}

impl Step for CubeStep {
    type Turn = Turn;
    type Start = Start;
    /// Its place among the plan's.
    type Way = usize;

    fn aim(&self) -> Aim {
        self.request.aim
    }

    fn search(
        query: Query<'_, CubeStep>,
        solutions: &mut dyn Collector<Solution>,
        effort: &Effort<'_>,
    ) -> Result<Proof, Error> {
        match query.cx.settings.engine {
            EngineChoice::Near => {
                Ok(near::driver(&query.into())?.run(solutions, &mut effort.meter()))
            }
            EngineChoice::Auto => Problem::from(query).search(solutions, effort),
        }
    }

    fn replay(&self, start: &Start, solution: &mut Solution, may_be_padded: bool) -> Replay {
        replay::replay(&self.request, start, solution, may_be_padded)
    }

    fn write(&self, turn: Turn, text: &mut String) {
        write!(text, "{turn}").expect("a string takes any text");
    }

    fn first_moves(&self, solutions: &[Solution]) -> Vec<String> {
        let first = self.first_moves.get_or_init(|| FirstMoves::new(self.moves()));
        let all = solutions.iter().map(|it| first.of(&it.turns)).reduce(|a, b| a | b);
        all.into_iter().flatten().map(|it| write_turns(&self.moves().spell(&[it]))).collect()
    }

    fn labels(&self, Start { cube, plan, sides }: &Start, solutions: &[Solution]) -> Labels {
        let (goal, orientation) = plan.names(&self.request, solutions.iter().map(|it| it.way));
        let named = solutions.iter().filter(|_| !self.request.colours.is_empty());
        let colours = named.map(|it| sides.colour_on(plan.ways[it.way].down())).collect();
        let variant = |solution: &Solution| {
            let turns = solution
                .before
                .iter()
                .chain(&solution.turns)
                .chain(&solution.regrip)
                .chain(&solution.after);
            let end = *cube * HeldCube::after(turns.copied()).fixed;
            plan.variant(&self.request, solution.way, &end)
        };
        let variants = (!solutions.is_empty() && self.has_variants())
            .then(|| solutions.iter().map(variant).collect());
        Labels { goal, orientation, colours, variants }
    }

    fn obstacle(query: Query<'_, CubeStep>) -> String {
        goal::obstacle(&query.into())
    }
}
