//! A step of whichever puzzle the options name, or a chain of them.

use tripole_core::{Colour, Depth, simd::Simd};
use tripole_puzzles::Puzzle;
use tripole_registry::{ALL, BuiltIn, CUBE3};

use super::Query;
use crate::{
    Error, Options, Outcome, Position, PuzzleChoice, context::Context, cube::CubeStep,
    method::Method, puzzle::PuzzleStep, settings::Settings, tables::Demand,
};

pub(crate) enum AnyStep {
    Cube(Box<CubeStep>),
    Puzzle(Box<PuzzleStep>),
    Method(Box<Method>),
}

impl AnyStep {
    /// The step that `options` ask for on each of their puzzles. The 3x3x3's comes first.
    pub fn all(options: &Options, settings: &Settings, simd: Simd) -> Result<Vec<AnyStep>, Error> {
        if let Some(chain) = &options.method {
            return Ok(vec![AnyStep::Method(Method::new(chain, options, settings, simd)?.into())]);
        } else if options.width.is_some() || !options.algs.is_empty() {
            return Err(Error::InvalidOptions("--width and --algs need --method".to_owned()));
        }
        let of_puzzle = |puzzle| {
            PuzzleStep::new(puzzle, options, settings, simd).map(|it| AnyStep::Puzzle(it.into()))
        };
        let of_entry = |entry: &'static BuiltIn| match Puzzle::built_in(entry) {
            Some(puzzle) => of_puzzle(puzzle),
            None => CubeStep::new(options, settings, simd).map(|it| AnyStep::Cube(it.into())),
        };
        match options.puzzle() {
            PuzzleChoice::BuiltIn(entry) => Ok(vec![of_entry(entry)?]),
            PuzzleChoice::Defined(puzzle, _) => Ok(vec![of_puzzle(puzzle)?]),
            PuzzleChoice::All if options.to.is_some() => {
                Err(Error::InvalidOptions("--to needs one puzzle, not all".to_owned()))
            }
            PuzzleChoice::All => {
                let named = |entry: &'static BuiltIn| {
                    of_entry(entry)
                        .map_err(|it| Error::InvalidOptions(format!("for {}, {it}", entry.id)))
                };
                ALL.into_iter().filter(|entry| entry.is_in_all).map(named).collect()
            }
        }
    }

    /// The entry of its puzzle, unless that is a definition.
    pub fn entry(&self) -> Option<&'static BuiltIn> {
        match self {
            AnyStep::Cube(_) => Some(CUBE3),
            AnyStep::Puzzle(step) => step.puzzle().entry(),
            AnyStep::Method(method) => method.entry(),
        }
    }

    /// The step itself, if it is of the 3x3x3.
    pub fn of_cube(&self) -> Option<&CubeStep> {
        let AnyStep::Cube(step) = self else { return None };
        Some(step)
    }

    /// What it asks of the whole-cube tables.
    pub fn demand(&self, settings: &Settings) -> Demand {
        match self {
            AnyStep::Cube(step) => step.demand(settings),
            AnyStep::Puzzle(_) => Demand::NONE,
            AnyStep::Method(method) => method.demand(settings),
        }
    }

    /// `options` with their goals and moves in the one spelling that `FILE.run` has for them.
    pub fn respell(&self, options: Options) -> Options {
        match self {
            AnyStep::Cube(step) => step.respell(options),
            AnyStep::Puzzle(step) => step.respell(options),
            AnyStep::Method(method) => method.respell(options),
        }
    }

    /// Loads the tables that its first position will use. Returns the names of those that decide its solutions.
    pub fn prepare(&self, cx: Context<'_>) -> Result<Vec<String>, tripole_tables::Error> {
        match self {
            AnyStep::Cube(step) => step.prepare(cx),
            AnyStep::Puzzle(step) => step.prepare(cx).map(|()| Vec::new()),
            AnyStep::Method(method) => method.prepare(cx),
        }
    }

    /// Whether `position` is searched on tables that grow with the number of such positions.
    pub fn grows_tables(&self, position: &Position) -> bool {
        match (self, position) {
            (AnyStep::Cube(step), Position::Cube(cube, sides)) => step.grows_tables(cube, *sides),
            _ => true,
        }
    }

    /// Solves `position` within `limit` and with one of `colours` down, each in place of the options' own.
    pub fn solve(
        &self,
        cx: Context<'_>,
        position: &Position,
        colours: Option<&[Colour]>,
        limit: Option<Depth>,
    ) -> Result<Outcome, Error> {
        match (self, position) {
            (AnyStep::Cube(step), Position::Cube(cube, sides)) => {
                Query::new(cx, &**step, &step.start(cx, (cube, *sides), colours)?, limit).outcome()
            }
            (AnyStep::Puzzle(step), Position::Other(entry, position)) if *entry == self.entry() => {
                let solve = |step: &PuzzleStep| {
                    Query::new(cx, step, &step.start(cx, position, colours)?, limit).outcome()
                };
                let outcome = solve(step)?;
                step.fallback().filter(|_| outcome.reason.is_some()).map_or(Ok(outcome), solve)
            }
            (AnyStep::Method(method), _) => method.solve(cx, position, limit),
            _ => Err(position.is_of_another_puzzle()),
        }
    }
}
