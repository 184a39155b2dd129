//! A method: a chain of steps, each of which keeps what those before it reached.
//!
//! `chain` reads what users write. A puzzle gives the steps their meaning, as a `Walk`: the 3x3x3's is in
//! `cube`, and any other's in `puzzle`. `beam` searches them, and this module chooses its width and makes
//! the outcome. `docs/inside/methods.md` explains the search.

mod beam;
mod chain;
mod cube;
mod lengths;
mod puzzle;

use beam::{Beam, Halt, Walk, Written};
use chain::{Chain, Niss};
pub use chain::{NamedMethod, goals_of_method};
use cube::CubeChain;
use hashbrown::HashSet;
use puzzle::PuzzleChain;
use tripole_core::{Depth, simd::Simd};
use tripole_registry::{BuiltIn, CUBE3};
use tripole_search::{Effort, Meter, Stop};

use crate::{
    EngineChoice, Error, MAX_SOLUTIONS, Options, Outcome, Position, Status,
    context::Context,
    settings::{NO_LIMIT, Settings},
    step::{Listing, joined},
    tables::Demand,
};

/// The greatest width. A search holds about a kilobyte for each.
pub const MAX_WIDTH: usize = 1_000_000;
const BYTES_OF_A_WIDTH: u64 = 1000;
/// The width of a chain that has no better one of its own.
const USUAL_WIDTH: usize = 20;
/// Unless a width is given, a search that finds nothing is tried again with up to this many times its own,
/// and at most this.
const MAX_WIDENING: usize = 64;
const MAX_WIDENED: usize = 64_000;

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

/// The solutions of one beam search, in print.
struct Round {
    solutions: Vec<(Written, f32)>,
    is_cut: bool,
    first_total: Option<Depth>,
    dead_end: Option<usize>,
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
                self.outcome(cx, &chain.walk(cx, position)?, beam)
            }
            _ => Err(position.is_of_another_puzzle()),
        }
    }

    /// Searches at one width after another, and keeps the best round.
    fn outcome(&self, cx: Context<'_>, walk: &impl Walk, mut beam: Beam) -> Result<Outcome, Error> {
        let time_limit = cx.settings.time_limit;
        let (effort, own_width) = (Effort::new(cx.caller.cancel.flag(), time_limit), beam.width);
        let widest =
            (cx.tables.bytes_for_a_search() / BYTES_OF_A_WIDTH).min(MAX_WIDTH as u64) as usize;
        // Some solution must be in hand before time runs out.
        beam.width = if time_limit.is_some() { 1 } else { own_width };
        let mut best: Option<Round> = None;
        loop {
            let before = effort.time();
            let round = match self.round(cx, walk, beam, &mut effort.meter()) {
                Ok(round) => round,
                Err(Halt::Stop(Stop::OutOfTime)) => break,
                Err(Halt::Stop(Stop::NoTable(error))) => return Err(Error::from_table(error)),
                Err(Halt::Stop(_)) => return Err(Error::Cancelled),
                Err(Halt::Fault(error)) => return Err(error),
            };
            let is_cut = round.is_cut;
            let best = match &mut best {
                Some(best) if !round.is_better_than(best, beam) => best,
                best => best.insert(round),
            };
            let shortest = best.solutions.first().map(|it| it.0.length as Depth);
            let width = match time_limit {
                // A round takes about as long as it is wide, and one that is cut off is lost.
                Some(limit) => {
                    let fits = 0.8
                        * limit
                            .saturating_sub(effort.time())
                            .div_duration_f64(effort.time() - before);
                    let least = if shortest.is_some() { 1.0 } else { 2.0 };
                    let grown = (beam.width as f64 * fits.max(least).min(8.0)) as usize;
                    grown.min(widest).max(self.given.0.unwrap_or(1))
                }
                None if shortest.is_some() || self.given.0.is_some() => break,
                None => (8 * beam.width).min(MAX_WIDENING * own_width).min(MAX_WIDENED),
            };
            if !is_cut || width <= beam.width + beam.width / 4 {
                best.is_cut = is_cut;
                break;
            }
            beam.width = width;
            if let Some(length) = shortest.filter(|_| !beam.is_by_cost && beam.listing.is_none()) {
                beam.limit = length.saturating_sub(1);
            }
        }
        Ok(self.print(cx, best, beam, &effort))
    }

    /// One beam search, with its solutions in print and in order.
    fn round<W: Walk>(
        &self,
        cx: Context<'_>,
        walk: &W,
        beam: Beam,
        meter: &mut Meter<'_>,
    ) -> Result<Round, Halt> {
        let Listing { slack, most } = beam.listing.unwrap_or(Listing { slack: 0, most: 1 });
        let mut asked = most;
        let (layers, mut solutions) = loop {
            let listing = beam.listing.map(|_| Listing { slack, most: asked });
            let layers = Beam { listing, ..beam }.search(walk, meter)?;
            let (found, mut texts) = (layers.solutions(), HashSet::new());
            if found.len() > MAX_SOLUTIONS {
                return Err(Halt::Fault(Error::too_many_solutions()));
            }
            let mut solutions = Vec::new();
            for node in found.iter().take(if listing.is_some() { usize::MAX } else { 1 }) {
                let written = meter.paused(|_| walk.write(&layers.path(node), listing.is_some()));
                let written = written.map_err(Halt::Fault)?;
                solutions
                    .extend(texts.insert(written.solution.clone()).then_some((written, node.cost)));
            }
            // Different steps may add up to the same moves, so a list of a given size may need more.
            if solutions.len() >= most || found.len() < asked || asked >= MAX_SOLUTIONS {
                break (layers, solutions);
            }
            asked = MAX_SOLUTIONS.min(2 * asked);
        };
        let shortest = solutions.iter().map(|it| it.0.length).min().unwrap_or(0);
        solutions.retain(|it| it.0.length <= shortest + u32::from(slack));
        let costing = cx.settings.costing.as_ref();
        if costing.is_none() {
            solutions.sort_by_cached_key(|(it, _)| (it.length, it.solution.contains('(')));
        }
        let is_cut = layers.is_cut || solutions.len() > most;
        solutions.truncate(most.min(costing.and_then(|it| it.best).unwrap_or(most)));
        Ok(Round {
            solutions,
            is_cut,
            first_total: layers.first_total,
            dead_end: layers.dead_end(),
        })
    }

    /// No solution of its goal is shorter than this. Only the first step's search proves anything.
    fn lower_bound(&self, first_total: Depth) -> Depth {
        let (steps, first) = (&self.chain.steps, &self.chain.steps[0]);
        let is_proved = match &self.steps {
            // Moves on the inverse may reach a later goal sooner than the first step could reach its own.
            Steps::Cube(chain) => {
                chain.proves(first_total)
                    && (chain.is_whole() || steps[1..].iter().all(|it| it.niss == Niss::None))
            }
            Steps::Puzzle(_) => true,
        };
        if is_proved && first.is_unrestricted() { first_total } else { 0 }
    }

    fn print(
        &self,
        cx: Context<'_>,
        best: Option<Round>,
        beam: Beam,
        effort: &Effort<'_>,
    ) -> Outcome {
        let unsolved = |status| Outcome::unsolved(status, effort.nodes(), effort.time());
        let is_timed = cx.settings.time_limit.is_some();
        let Some(round) = best.filter(|it| !(is_timed && it.is_cut && it.solutions.is_empty()))
        else {
            return Outcome {
                lower_bound: Some(0),
                complete: beam.listing.map(|_| false),
                ..unsolved(Status::Timeout)
            };
        };
        let (all, complete) =
            (|| round.solutions.iter().map(|it| &it.0), beam.listing.map(|_| !round.is_cut));
        let Some(first) = all().next() else {
            let step = match &self.steps {
                Steps::Cube(chain) => &chain.steps[round.dead_end.unwrap_or(0)].goal,
                Steps::Puzzle(_) => &self.chain.steps[round.dead_end.unwrap_or(0)].goal,
            };
            let reason = match round.is_cut {
                true => format!(
                    "the step {step} has no solution within the limits at width {}; a greater --width may find one",
                    beam.width
                ),
                false => {
                    format!("the step {step} has no solution with its moves and within the limits")
                }
            };
            return Outcome { reason: Some(reason), complete, ..unsolved(Status::None) };
        };
        let shortest = all().map(|it| it.length).min().unwrap_or(0);
        let lower_bound =
            u32::from(round.first_total.map_or(0, |it| self.lower_bound(it))).min(shortest);
        let costs = round.solutions.iter().filter(|_| cx.settings.costing.is_some());
        let costs = Vec::from_iter(costs.map(|it| (f64::from(it.1) * 100.0).round() / 100.0));
        let is_listed = beam.listing.is_some();
        Outcome {
            solution: Some(first.solution.clone()),
            length: Some(first.length),
            goal: first.goal.clone(),
            orientation: first
                .orientation
                .as_ref()
                .map(|_| joined(all().filter_map(|it| it.orientation.clone()))),
            solutions: is_listed.then(|| all().map(|it| it.solution.clone()).collect()),
            optimal: first.length == lower_bound,
            lower_bound: Some(lower_bound),
            colours: all()
                .filter_map(|it| it.colour)
                .filter(|_| !cx.settings.colours.is_empty())
                .collect(),
            cost: costs.first().copied(),
            costs: (is_listed && !costs.is_empty()).then_some(costs),
            complete,
            variants: is_listed.then(|| all().map(|it| it.variant.clone()).collect()),
            steps: Some(first.steps.clone()),
            ..unsolved(Status::Solved)
        }
    }
}

impl Round {
    /// A wider list is better unless it has lost the best solution.
    fn is_better_than(&self, earlier: &Round, beam: Beam) -> bool {
        let rank = |round: &Round| match round.solutions.first() {
            Some((_, cost)) if beam.is_by_cost => *cost,
            Some((written, _)) => written.length as f32,
            None => f32::INFINITY,
        };
        rank(self) <= rank(earlier)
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
