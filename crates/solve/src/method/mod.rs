//! A method: a chain of steps, each of which keeps what those before it reached.
//!
//! `chain` reads what users write. A puzzle gives the steps their meaning, as a `Walk`: the 3x3x3's is in
//! `cube`, and any other's in `puzzle`. `beam` searches them, at the `widths` that the options call for, and
//! `outcome` says what was found. `docs/inside/methods.md` explains the search.

mod beam;
mod chain;
mod cube;
mod lengths;
mod outcome;
mod puzzle;
mod widths;

use beam::Beam;
use chain::{Chain, ChainStep};
pub use chain::{NamedMethod, goals_of_method};
use cube::CubeChain;
use puzzle::PuzzleChain;
use tripole_core::{Depth, simd::Simd};
use tripole_registry::{BuiltIn, CUBE3};

use crate::{
    EngineChoice, Error, Options, Outcome, Position,
    context::Context,
    settings::{NO_LIMIT, Settings},
    step::Listing,
    tables::Demand,
};

/// The greatest width. A search holds about a kilobyte for each.
pub const MAX_WIDTH: usize = 1_000_000;
/// The width of a chain that has no better one of its own.
const USUAL_WIDTH: usize = 20;
/// How much longer than the shortest solution those of `--best` may be under a cost, without `--slack`.
const CHOICE_SLACK: Depth = 2;

/// One step of a method's solution.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SolvedStep {
    /// Its goal, with its colour, slot, axis or case.
    pub name: String,
    /// Its turns, before any cancellation. Those on the inverse are in round brackets.
    pub moves: String,
    /// Their count.
    pub length: u32,
    /// The length of the solution so far, after cancellations.
    pub total: u32,
}

impl SolvedStep {
    /// The step with these fields.
    pub fn new(name: String, moves: String, length: u32, total: u32) -> SolvedStep {
        SolvedStep { name, moves, length, total }
    }
}

/// A chain, and what the options ask of it.
pub(crate) struct Method {
    chain: Chain,
    steps: Steps,
    beam: Beam,
    /// The width and the slack that the options give.
    given: (Option<usize>, Option<u32>),
}

enum Steps {
    Cube(Box<CubeChain>),
    Puzzle(PuzzleChain),
}

impl Method {
    pub fn new(
        text: &str,
        options: &Options,
        settings: &Settings,
        simd: Simd,
    ) -> Result<Method, Error> {
        let puzzle = options.puzzle().definition("a method is for")?;
        check(options, settings, puzzle.is_none()).map_err(Error::InvalidOptions)?;
        let chain = Chain::parse(text, puzzle.is_none())?;
        let steps = match puzzle {
            None => Steps::Cube(CubeChain::new(&chain, options, settings, simd)?.into()),
            Some(puzzle) => {
                Steps::Puzzle(PuzzleChain::new(puzzle, &chain, options, settings, simd)?)
            }
        };
        let last = chain.steps.last().expect("a chain has a step");
        let (count, width, is_by_cost, is_whole) = match &steps {
            Steps::Cube(it) => (it.steps.len(), it.usual_width(), it.is_by_cost, it.is_whole()),
            Steps::Puzzle(_) => (chain.steps.len(), USUAL_WIDTH, false, last.goal == "finish"),
        };
        // A chain that ends early and has a bound lists all that is within it.
        let is_bounded = !is_whole && last.max.or(last.max_total).or(settings.max_length).is_some();
        let most = settings.listing.map_or(usize::MAX, |it| it.most);
        let slack = match (settings.listing, options.slack) {
            (Some(listing), Some(_)) => listing.slack,
            _ if is_bounded || most < usize::MAX => NO_LIMIT,
            _ if options.best.is_some() && !options.all => CHOICE_SLACK,
            _ => 0,
        };
        let listing = (options.lists() || is_bounded).then_some(Listing { slack, most });
        let (width, limit) =
            (options.width.unwrap_or(width), settings.max_length.unwrap_or(NO_LIMIT));
        let beam = Beam { steps: count, width, limit, is_by_cost, listing };
        Ok(Method { chain, steps, beam, given: (options.width, options.slack) })
    }

    /// The entry of its puzzle, unless that is a definition.
    pub fn entry(&self) -> Option<&'static BuiltIn> {
        match &self.steps {
            Steps::Cube(_) => Some(CUBE3),
            Steps::Puzzle(chain) => chain.puzzle().entry(),
        }
    }

    /// Its steps as they are searched.
    fn steps(&self) -> &[ChainStep] {
        match &self.steps {
            Steps::Cube(chain) => &chain.steps,
            Steps::Puzzle(_) => &self.chain.steps,
        }
    }

    /// What it asks of the whole-cube tables.
    pub fn demand(&self, settings: &Settings) -> Demand {
        match &self.steps {
            Steps::Cube(chain) => {
                Demand { beside_goals: true, is_plain: false, ..chain.whole.demand(settings) }
            }
            Steps::Puzzle(_) => Demand::NONE,
        }
    }

    /// `options` in the one spelling that `FILE.run` has for them.
    pub fn respell(&self, options: Options) -> Options {
        let algs = match &self.steps {
            Steps::Cube(chain) => Vec::from_iter(chain.sheet.fingerprint.clone()),
            Steps::Puzzle(_) => Vec::new(),
        };
        Options { method: Some(self.chain.to_string()), algs, slack: self.given.1, ..options }
    }

    /// Tells what there is to tell of the user's algorithms, and loads any tables that decide its solutions.
    pub fn prepare(&self, cx: Context<'_>) -> Result<Vec<String>, tripole_tables::Error> {
        match &self.steps {
            Steps::Cube(chain) => chain.prepare(cx),
            Steps::Puzzle(_) => Ok(Vec::new()),
        }
    }

    pub fn solve(
        &self,
        cx: Context<'_>,
        position: &Position,
        limit: Option<Depth>,
    ) -> Result<Outcome, Error> {
        let beam = Beam { limit: limit.unwrap_or(self.beam.limit), ..self.beam };
        match (&self.steps, position) {
            (Steps::Cube(chain), Position::Cube(cube, sides)) => {
                self.outcome(cx, &chain.walk(cx, cube, *sides)?, beam)
            }
            (Steps::Puzzle(chain), Position::Other(_, position)) => {
                self.outcome(cx, &chain.walk(cx, position), beam)
            }
            _ => Err(position.is_of_another_puzzle()),
        }
    }
}

/// Refuses the options that make no sense with a method.
fn check(options: &Options, settings: &Settings, is_cube: bool) -> Result<(), String> {
    let is_by_file = settings.costing.as_ref().is_some_and(|it| it.is_file());
    let refusals = [
        (
            !options.goal.is_empty() || options.to.is_some(),
            "a method has its own goals; leave out --goal and --to",
        ),
        (
            options.moves.is_some(),
            "a method's moves go with its steps, as in finish[moves=R,U]; leave out --moves",
        ),
        (options.auf, "a method counts its turns of U; leave out --auf"),
        (
            options.optimal,
            "a method does not search for a shortest solution; in place of --optimal, give --width or --time-limit",
        ),
        (settings.engine == EngineChoice::Near, "the near engine knows no methods"),
        (
            is_by_file || options.cost.is_some() && !is_cube,
            "a method takes only --cost hands, and only on the 3x3x3",
        ),
        (!options.algs.is_empty() && !is_cube, "--algs is only for the 3x3x3"),
    ];
    match (refusals.into_iter().find(|it| it.0), options.width) {
        (Some((_, cause)), _) => Err(cause.to_owned()),
        (_, None | Some(1..=MAX_WIDTH)) => Ok(()),
        _ => Err(format!("the width must be from 1 to {MAX_WIDTH}")),
    }
}
