//! The puzzles other than the 3x3x3. Their solutions are always shortest.

mod choice;
mod engine;

use std::sync::Arc;

pub use choice::{PuzzleChoice, target_file, target_text};
use engine::{PuzzleSearch, Solution};
use tripole_core::simd::Simd;
use tripole_puzzles::{
    Moves, Pattern, Problem, Puzzle, Target,
    wca::{Aim, Event},
};
use tripole_search::Effort;

use crate::{
    Error, Options, Outcome, Replay, SolutionSet,
    context::Context,
    driver::{Driver, Engine},
    settings::{NO_LIMIT, Settings},
    tables::PuzzleTables,
};

/// The options that mean the same for every puzzle. Any other is the 3x3x3's alone.
const COMMON_OPTIONS: [&str; 11] = [
    "puzzle",
    "optimal",
    "metric",
    "max-length",
    "time-limit",
    "memory",
    "to",
    "moves",
    "all",
    "slack",
    "max-solutions",
];

const UNREACHABLE: &str = "no sequence of these moves takes this position to the target";

/// What is asked of one puzzle, and its table.
pub(crate) struct PuzzleSolver {
    kind: Kind,
    tables: PuzzleTables,
    /// For a position that the WCA's moves cannot solve, a definition's own.
    fallback: Option<PuzzleTables>,
    /// The target as records have it, unless it is the solved puzzle.
    goal: Option<String>,
    /// The moves, unless they are the usual ones.
    moves: Option<String>,
}

enum Kind {
    Wca(Event, Aim),
    Defined(Arc<Puzzle>, Target),
}

impl PuzzleSolver {
    /// A solver for each puzzle that the options name, but for the 3x3x3.
    pub fn all(
        options: &Options,
        settings: &Settings,
        simd: Simd,
    ) -> Result<Vec<PuzzleSolver>, Error> {
        let of_event =
            |event, is_alone| PuzzleSolver::of_event(event, is_alone, options, settings, simd);
        let solvers = match options.puzzle.as_ref().unwrap_or(&PuzzleChoice::Cube) {
            PuzzleChoice::Cube => return Ok(Vec::new()),
            PuzzleChoice::All if options.to.is_some() => {
                Err("--to needs one puzzle, not all".to_owned())
            }
            PuzzleChoice::All => {
                let named = |event: Event| {
                    of_event(event, false).map_err(|it| format!("for {}, {it}", event.id()))
                };
                Event::ALL.into_iter().map(named).collect()
            }
            &PuzzleChoice::Wca(event) => of_event(event, true).map(|solver| vec![solver]),
            PuzzleChoice::Defined(puzzle, _) => {
                PuzzleSolver::of_definition(puzzle, options, settings, simd)
                    .map(|solver| vec![solver])
            }
        };
        refuse_cube_options(options).and(solvers).map_err(Error::InvalidOptions)
    }

    fn of_event(
        event: Event,
        is_alone: bool,
        options: &Options,
        settings: &Settings,
        simd: Simd,
    ) -> Result<PuzzleSolver, String> {
        let target = options.to.as_deref().map(|text| event.position(text)).transpose();
        let target = target.map_err(|cause| format!("--to: {cause}"))?;
        let aim = Aim::new(event, options.moves.as_deref(), settings.metric, target.as_ref())?;
        Ok(PuzzleSolver {
            tables: PuzzleTables::new(aim.problem(simd), true, is_alone),
            fallback: None,
            goal: target.map(|target| event.facelets(&target)),
            moves: options.moves.as_ref().map(|_| aim.moves().list()),
            kind: Kind::Wca(event, aim),
        })
    }

    fn of_definition(
        puzzle: &Arc<Puzzle>,
        options: &Options,
        settings: &Settings,
        simd: Simd,
    ) -> Result<PuzzleSolver, String> {
        let moves = Moves::new(puzzle, options.moves.as_deref(), settings.metric)?;
        let fault = |cause| format!("--to: {cause}");
        let goal = options.to.as_deref().map(target_text).transpose().map_err(fault)?;
        let target = Target::new(puzzle, goal.as_deref().unwrap_or_default()).map_err(fault)?;
        let problem = |moves: &Moves| Problem::new(moves, vec![target.pattern().clone()], simd);
        let own =
            options.moves.is_none().then(|| Moves::beyond_wca(puzzle, settings.metric)).flatten();
        Ok(PuzzleSolver {
            tables: PuzzleTables::new(problem(&moves), false, true),
            fallback: own.map(|own| PuzzleTables::new(problem(&own), false, false)),
            goal,
            moves: options.moves.as_ref().map(|_| moves.list()),
            kind: Kind::Defined(puzzle.clone(), target),
        })
    }

    /// `options` in the one spelling that `FILE.run` has for them, where this is their only puzzle.
    pub fn respell(&self, options: Options) -> Options {
        Options { optimal: false, to: self.goal.clone(), moves: self.moves.clone(), ..options }
    }

    /// Its event, unless it is a definition.
    pub fn event(&self) -> Option<Event> {
        let Kind::Wca(event, _) = self.kind else { return None };
        Some(event)
    }

    /// Loads its first table.
    pub fn prepare(&self, cx: &Context<'_>) -> Result<(), Error> {
        self.tables.current(cx).map(drop).map_err(Error::from_table)
    }

    /// Solves the position in `text`. Returns its stickers too, if the puzzle has any.
    pub fn solve(&self, cx: Context<'_>, text: &str) -> Result<(Outcome, Option<String>), Error> {
        match &self.kind {
            Kind::Wca(event, aim) => {
                let position = event.position(text).map_err(Error::InvalidCube)?;
                let is_sound = |path: &[u16]| aim.replay(&self.tables.problem, &position, path);
                Ok((
                    self.search(cx, &self.tables, aim.renamed(&position), is_sound)?,
                    Some(event.facelets(&position)),
                ))
            }
            Kind::Defined(puzzle, target) => {
                let position = target.position(puzzle, text).map_err(Error::InvalidCube)?;
                let search = |tables: &PuzzleTables| {
                    let is_sound =
                        |path: &[u16]| tables.problem.after(&position, path) == *target.pattern();
                    self.search(cx, tables, position.clone(), is_sound)
                };
                let outcome = search(&self.tables)?;
                let fallback = self.fallback.as_ref().filter(|_| outcome.reason.is_some());
                Ok((fallback.map_or(Ok(outcome), search)?, None))
            }
        }
    }

    fn search(
        &self,
        cx: Context<'_>,
        tables: &PuzzleTables,
        position: Pattern,
        is_sound: impl Fn(&[u16]) -> bool,
    ) -> Result<Outcome, Error> {
        let table = tables.begin(&cx).map_err(Error::from_table)?;
        let effort = Effort::new(cx.caller.cancel.flag(), cx.settings.time_limit);
        let replay =
            |it: &mut Solution<'_>| if is_sound(&it.path) { Replay::Sound } else { Replay::Wrong };
        let mut solutions = SolutionSet::new(cx.settings.listing, replay);
        let proof = {
            let meter = &mut effort.meter();
            let search = PuzzleSearch::new(cx, tables, table, position, meter);
            let engines = search.map(|it| Box::new(it) as Box<dyn Engine<_>>).into_iter().collect();
            Driver::exhaustive(engines, cx.settings.max_length.unwrap_or(NO_LIMIT))
                .run(&mut solutions, meter)
        };
        let reason = proof.lower_bound.is_none().then(|| UNREACHABLE.to_owned());
        Ok(Outcome { goal: self.goal.clone(), reason, ..solutions.outcome(proof, &effort)? })
    }
}

fn refuse_cube_options(options: &Options) -> Result<(), String> {
    let fields =
        |options: &Options| serde_json::to_value(options).expect("options hold only what JSON can");
    let (given, usual) = (fields(options), fields(&Options::default()));
    let mut names = given.as_object().into_iter().flat_map(|fields| fields.keys());
    match names.find(|&name| given[name] != usual[name] && !COMMON_OPTIONS.contains(&name.as_str()))
    {
        Some(name) => Err(format!("--{name} is only for the 3x3x3")),
        None => Ok(()),
    }
}
