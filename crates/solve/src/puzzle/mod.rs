//! The step of any puzzle but the 3x3x3. Its solutions are always shortest.
//!
//! The options become [`Rules`] and goals, and those a [`Plan`] for each way in which positions are painted
//! gray. A plan gives a position its roots, and each root gets an [`engine`].

mod cost;
mod engine;
mod plan;

use std::sync::Arc;

use cost::PuzzleCost;
use plan::{Plan, Searches};
use tripole_core::{Colour, Depth, simd::Simd};
use tripole_puzzles::{Goal, GoalSides, Met, Paint, Position, Puzzle, Root, Rules, Turn};
use tripole_registry::Reach;
use tripole_search::Effort;

use crate::{
    EngineChoice, Error, Options, PuzzleChoice,
    context::Context,
    driver::{Aim, Collector, Proof},
    puzzle_choice::own_colours,
    settings::{NO_LIMIT, Settings},
    step::{Labels, PlanCache, Query, Replay, Step, joined},
    target_text,
};

type Solution = crate::step::Solution<PuzzleStep>;

/// What is asked of one puzzle, and its plans.
pub(crate) struct PuzzleStep {
    rules: Rules,
    /// Any of these will do.
    goals: Vec<Goal>,
    sides: GoalSides,
    /// Whether the goals are `--goal`'s, and so have pictures that a result is turned to match.
    has_pictures: bool,
    pub limit: Depth,
    cost: Option<PuzzleCost>,
    searches: Searches,
    /// The plan for whole positions on the options' own sides.
    usual: Arc<Plan>,
    others: PlanCache<(Option<Paint>, GoalSides), Plan>,
    /// For a position that the WCA's moves cannot solve, the step in a definition's own.
    fallback: Option<Box<PuzzleStep>>,
}

/// A position, its plan, and the searches that it needs.
pub(crate) struct Start {
    position: Position,
    plan: Arc<Plan>,
    roots: Vec<Root>,
}

impl PuzzleStep {
    pub fn new(
        puzzle: &Arc<Puzzle>,
        options: &Options,
        settings: &Settings,
        simd: Simd,
    ) -> Result<PuzzleStep, Error> {
        if settings.engine == EngineChoice::Near {
            return Err(Error::InvalidOptions("--engine near is only for the 3x3x3".to_owned()));
        }
        let rules = Rules::new(puzzle, options.moves.as_deref(), settings.metric, options.auf);
        let rules = rules.map_err(Error::InvalidOptions)?;
        let step = |rules| PuzzleStep::with_rules(rules, options, settings, simd);
        let fallback = options.moves.is_none().then(|| rules.beyond_wca(settings.metric)).flatten();
        Ok(PuzzleStep { fallback: fallback.map(step).transpose()?.map(Box::new), ..step(rules)? })
    }

    fn with_rules(
        rules: Rules,
        options: &Options,
        settings: &Settings,
        simd: Simd,
    ) -> Result<PuzzleStep, Error> {
        let puzzle = &rules.puzzle;
        let goals = goals(puzzle, options).map_err(Error::InvalidOptions)?;
        let sides = match &settings.colours[..] {
            [] if options.any_orientation => GoalSides::Any,
            [] => GoalSides::AsPictured,
            colours => sides_of(puzzle, &own_colours(puzzle.entry(), colours)?),
        };
        let is_unlimited = options.moves.is_some() || settings.aim != Aim::First;
        let usual_limit = match puzzle.data().map(|data| data.reach) {
            Some(Reach::Within { moves }) if !is_unlimited => moves,
            _ => NO_LIMIT,
        };
        let may_grow = *options.puzzle() != PuzzleChoice::All;
        let searches = Searches::new(puzzle, rules.moves.clone(), may_grow, simd);
        let cost = settings
            .costing
            .as_ref()
            .map(|it| PuzzleCost::new(it, &rules, settings.metric, &searches));
        Ok(PuzzleStep {
            usual: Plan::new(&rules, &goals, None, sides).map_err(Error::InvalidOptions)?.into(),
            cost: cost.transpose()?,
            has_pictures: !options.goal.is_empty(),
            limit: settings.max_length.unwrap_or(usual_limit),
            others: PlanCache::new(),
            fallback: None,
            rules,
            goals,
            sides,
            searches,
        })
    }

    pub fn puzzle(&self) -> &Puzzle {
        &self.rules.puzzle
    }

    pub fn fallback(&self) -> Option<&PuzzleStep> {
        self.fallback.as_deref()
    }

    /// `options` in the one spelling that `FILE.run` has for them, where this is their only puzzle.
    pub fn respell(&self, options: Options) -> Options {
        let names = || self.goals.iter().filter_map(|goal| goal.name.clone());
        // Solutions are shortest anyway, so the flag matters only where it lifts a limit or proves a cost.
        let has_limit =
            matches!(self.puzzle().data().map(|it| it.reach), Some(Reach::Within { .. }));
        Options {
            optimal: options.optimal && (has_limit || options.cost.is_some()),
            goal: names().take(options.goal.len()).collect(),
            to: options.to.as_ref().and_then(|_| names().next()),
            moves: options.moves.as_ref().map(|_| self.rules.moves.list()),
            ..options
        }
    }

    /// Loads the first table of the solved puzzle's searches.
    pub fn prepare(&self, cx: Context<'_>) -> Result<(), tripole_tables::Error> {
        let solved = self.usual.ways.roots(&self.rules, &self.puzzle().start());
        let root = solved.unwrap_or_default().into_iter().next();
        root.map_or(Ok(()), |root| self.searches.tables(&self.usual, &root).current(&cx).map(drop))
    }

    /// Where the searches for `position` start, with one of `colours` down if those are given.
    pub fn start(
        &self,
        cx: Context<'_>,
        position: &Position,
        colours: Option<&[Colour]>,
    ) -> Result<Start, Error> {
        let sides = colours.map_or(self.sides, |colours| sides_of(self.puzzle(), colours));
        let plan = match position.paint() {
            None if sides == self.sides => self.usual.clone(),
            paint => self.others.get((paint.cloned(), sides), cx.tables, || {
                Plan::new(&self.rules, &self.goals, paint, sides).map_err(Error::InvalidCube)
            })?,
        };
        let roots = plan.ways.roots(&self.rules, position).map_err(Error::InvalidCube)?;
        Ok(Start { position: position.clone(), plan, roots })
    }
}

impl Step for PuzzleStep {
    type Turn = Turn;
    type Start = Start;
    type Way = Met;

    fn aim(&self) -> Aim {
        Aim::Proof
    }

    fn search(
        query: Query<'_, PuzzleStep>,
        solutions: &mut dyn Collector<Solution>,
        effort: &Effort<'_>,
    ) -> Result<Proof, Error> {
        let limit = query.limit.unwrap_or(query.step.limit);
        engine::run(query, &query.step.searches, limit, solutions, &mut effort.meter())
            .map_err(Error::from_table)
    }

    fn replay(
        &self,
        Start { position, plan, .. }: &Start,
        solution: &mut Solution,
        may_be_padded: bool,
    ) -> Replay {
        let (puzzle, turns, moves) = (self.puzzle(), &solution.turns, &self.rules.moves);
        let turned = solution.before.map(|turn| puzzle.after_turns(position, &[turn]));
        let start = turned.as_ref().unwrap_or(position);
        let end = puzzle.after_turns(start, turns);
        let ending = |wanted: &dyn Fn(&Met) -> bool| {
            let met_by = |end: &Position| plan.ways.met_by(puzzle, end, wanted);
            // A first rotation may have carried the free layer off the top, and must then be undone.
            met_by(&end).map(|met| (Vec::new(), met)).or_else(|| {
                let rotations = turns.iter().take_while(|&&turn| moves.length(&[turn]) == 0);
                let mut regrip = Vec::from_iter(rotations.map(|&turn| puzzle.inverse_turn(turn)));
                regrip.reverse();
                met_by(&puzzle.after_turns(&end, &regrip)).map(|met| (regrip, met))
            })
        };
        let is_met_early = |met: &Met| {
            moves.is_done_early((puzzle, start), turns, &|it| {
                plan.ways.is_met_alike(met, puzzle, it)
            })
        };
        let useful = ending(&|met| !may_be_padded || !is_met_early(met));
        let is_redundant = useful.is_none() || self.rules.counts_a_free_turn(turns);
        let Some((regrip, met)) = useful.or_else(|| ending(&|_| true)) else {
            return Replay::Wrong;
        };
        (solution.regrip, solution.after, solution.way) = (regrip, met.free_turn, met);
        if is_redundant { Replay::Redundant } else { Replay::Sound }
    }

    fn write(&self, turn: Turn, text: &mut String) {
        text.push_str(&self.puzzle().spell(turn));
    }

    fn first_moves(&self, solutions: &[Solution]) -> Vec<String> {
        self.rules.moves.first_moves(&mut solutions.iter().map(|it| &*it.turns))
    }

    fn labels(&self, _: &Start, solutions: &[Solution]) -> Labels {
        let (puzzle, ways) = (self.puzzle(), || solutions.iter().map(|it| it.way));
        let goal = match &self.goals[..] {
            [only] => only.name.clone(),
            goals => Some(joined(ways().filter_map(|way| goals[way.goal].name.clone())))
                .filter(|it| !it.is_empty()),
        };
        let is_turned = |way: Met| {
            self.sides != GoalSides::AsPictured
                || self.has_pictures && !way.orientation(puzzle).is_empty()
        };
        let orientation = ways()
            .any(is_turned)
            .then(|| joined(ways().map(|way| way.orientation(puzzle).to_owned())));
        let named = ways().filter(|_| matches!(self.sides, GoalSides::Down(_)));
        let colours =
            named.filter_map(|way| puzzle.entry()?.colours[way.down?].parse().ok()).collect();
        Labels { goal, orientation, colours, variants: None }
    }

    fn obstacle(_: Query<'_, PuzzleStep>) -> String {
        "no sequence of these moves takes this position to the target".to_owned()
    }
}

fn goals(puzzle: &Puzzle, options: &Options) -> Result<Vec<Goal>, String> {
    let read = |value: &str| {
        if puzzle.entry().is_some() { Ok(value.to_owned()) } else { target_text(value) }
    };
    match (&options.to, &options.goal[..]) {
        (None, []) => Ok(vec![Goal::solved(puzzle)]),
        (Some(value), []) => {
            let goal = read(value).and_then(|text| Goal::position(puzzle, &text));
            Ok(vec![goal.map_err(|cause| format!("--to: {cause}"))?])
        }
        (None, values) => values.iter().map(|value| Goal::parse(puzzle, &read(value)?)).collect(),
        (Some(_), _) => Err("give either a position to reach or goals, not both".to_owned()),
    }
}

/// The sides that have `colours` down.
fn sides_of(puzzle: &Puzzle, colours: &[Colour]) -> GoalSides {
    let own = puzzle.entry().map_or(&[][..], |entry| entry.colours);
    let faces = (0..own.len()).filter(|&face| colours.iter().any(|it| it.name() == own[face]));
    GoalSides::Down(faces.map(|face| 1 << face).sum())
}
