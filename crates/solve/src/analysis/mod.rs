//! The shortest length of each step, such as the cross, on each colour.

mod conditions;
mod draw;
mod lookup;
mod step;

use std::cmp::Reverse;

pub use conditions::{Condition, Conditions};
pub use draw::DirectDraw;
use serde::{Deserialize, Serialize};
use serde_with::{DisplayFromStr, serde_as};
use step::AnalysedStep;
use tripole_core::{ColdSort, Colour, Depth, Metric, Sides};
use xxhash_rust::xxh3::xxh3_64;

use crate::{
    Cancel, Error, Options, Position, PuzzleChoice, Resources, Solver,
    cube::Down,
    puzzle_choice::{colours_of, own_colours},
    target_file,
    units::ByteSize,
};

/// What a definition is analysed for, unless patterns are given.
const SOLVED: &str = "solved";

/// What an analysis asks. As in [`Options`], each field is a flag, a Python keyword and an entry of
/// `FILE.run`.
#[serde_as]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all(serialize = "kebab-case"))]
#[cfg_attr(feature = "clap", derive(clap::Args), command(about = None, long_about = None))]
#[cfg_attr(feature = "clap", group(skip), command(next_help_heading = "Analysis"))]
pub struct AnalysisOptions {
    /// The puzzle: 333, 222, pyram, skewb, minx, or a KPuzzle definition [default: 333]
    #[cfg_attr(feature = "clap", arg(long, value_name = "ID|FILE.json"))]
    #[serde_as(as = "Option<DisplayFromStr>")]
    pub puzzle: Option<PuzzleChoice>,
    /// The steps, between commas. Any goal is one (see `tripole goals`), and so is A+B; for a definition,
    /// the file of a pattern [default: cross,xcross, or another puzzle's usual ones]
    #[cfg_attr(feature = "clap", arg(long, value_name = "LIST", allow_hyphen_values = true))]
    pub steps: Vec<String>,
    /// The colours to build them on: white, yellow, green, blue, red, orange [default: all]
    #[cfg_attr(feature = "clap", arg(long, alias = "colours", value_name = "LIST"))]
    pub colors: Vec<String>,
    /// Give a shortest solution beside each length
    #[cfg_attr(feature = "clap", arg(long))]
    pub solutions: bool,
    /// What one move is, as in `solve` [default: htm]
    #[cfg_attr(feature = "clap", arg(long, value_name = "htm|qtm|axial|axial-qtm|stm"))]
    #[serde_as(as = "Option<DisplayFromStr>")]
    pub metric: Option<Metric>,
    /// Only these moves, as the cube is held after its scramble: U,R,F,L,B
    #[cfg_attr(feature = "clap", arg(long, value_name = "LIST"))]
    pub moves: Option<String>,
    /// The most that all the steps' tables may take together (600MB, 8GiB) [default: 2GB, or half
    /// the free memory if that is less]
    #[cfg_attr(feature = "clap", arg(long, value_name = "SIZE"))]
    pub memory: Option<ByteSize>,
}

/// A step on one colour.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Finding {
    /// The length of a shortest solution, unless the moves have none.
    pub length: Option<Depth>,
    /// One of them, if solutions are wanted.
    pub solution: Option<String>,
}

/// Analyses cubes. Its steps share one solver's threads and memory budget.
pub struct Analyzer {
    options: AnalysisOptions,
    solver: Solver,
    names: Vec<String>,
    steps: Vec<AnalysedStep>,
    /// The places of the steps, the one with most positions first.
    order: Vec<usize>,
    colours: Vec<Colour>,
}

impl Analyzer {
    /// Checks the options. Tables are built or loaded as the steps turn out to need them.
    pub fn new(options: AnalysisOptions, resources: Resources) -> Result<Analyzer, Error> {
        let AnalysisOptions { puzzle, steps, colors, metric, moves, memory, solutions } = options;
        let asked = Options { puzzle, metric, moves, memory, ..Options::default() };
        let (is_cube, entry) =
            (asked.puzzle().definition("an analysis is of")?.is_none(), asked.puzzle().entry());
        let usual = [entry.map_or(SOLVED, |entry| entry.usual_steps).to_owned()];
        let lists = if steps.is_empty() { &usual[..] } else { &steps };
        let goal = Vec::from_iter(
            lists.iter().flat_map(|list| list.split(',')).map(|it| it.trim().to_owned()),
        );
        // No moves are a definition's solved pattern.
        let text =
            |it: &String| if entry.is_none() && it == SOLVED { String::new() } else { it.clone() };
        // Other puzzles' solutions are shortest anyway, and the flag would lift the Megaminx's length limit.
        let asked = Options { goal: goal.iter().map(text).collect(), optimal: is_cube, ..asked };
        let solver = Solver::new(asked.clone(), resources)?;
        let (mut names, mut spellings, mut steps) = (Vec::new(), Vec::new(), Vec::new());
        for (place, (given, goal)) in goal.iter().zip(&solver.options().goal).enumerate() {
            let (name, spelling) = if entry.is_some() {
                (goal.clone(), goal.clone())
            } else {
                pattern_names(given, goal)?
            };
            if !solver.options().goal[..place].contains(goal) {
                if names.contains(&name) {
                    return Err(Error::InvalidOptions(format!(
                        "two steps are called {name:?}; rename one's file"
                    )));
                }
                steps.push(AnalysedStep::new(
                    &solver,
                    &Options { goal: vec![goal.clone()], ..asked.clone() },
                )?);
                names.push(name);
                spellings.push(spelling);
            }
        }
        let mut order: Vec<usize> = (0..steps.len()).collect();
        order.cold_sort_by_key(|&step| {
            Reverse(steps[step].shortcuts.as_ref().map(|it| it.positions as u128))
        });
        let colours = match &Colour::in_lists(&colors).map_err(Error::InvalidOptions)?[..] {
            [] => colours_of(entry),
            listed => own_colours(entry, listed)?,
        };
        let cubes = steps.iter().filter_map(|it| it.step.of_cube());
        let downs = || colours.iter().map(|&colour| Down::only(Sides::HOME.of(colour)));
        let plans = cubes.flat_map(|step| downs().map(|down| step.plan_for(down)));
        solver.tables().share_among(plans.flat_map(|plan| &plan.views).map(|it| it.tables.clone()));
        let options = AnalysisOptions {
            puzzle: solver.options().puzzle.clone(),
            steps: spellings,
            colors: colours.iter().map(Colour::to_string).collect(),
            solutions,
            metric: Some(solver.metric()),
            moves: solver.options().moves.clone(),
            memory,
        };
        Ok(Analyzer { options, solver, names, steps, order, colours })
    }

    /// Its options, in full and in one spelling.
    pub fn options(&self) -> &AnalysisOptions {
        &self.options
    }

    /// The name of each step, once.
    pub fn names(&self) -> &[String] {
        &self.names
    }

    /// Its colours, in order. A definition and the Megaminx have none.
    pub fn colours(&self) -> &[Colour] {
        &self.colours
    }

    /// The solver whose threads and tables it uses.
    pub fn solver(&self) -> &Solver {
        &self.solver
    }

    /// Each step on each colour, in that order.
    ///
    /// The position has `earlier` ones before it in its batch. Call it on a thread of the solver's pool.
    pub fn analyze(
        &self,
        position: &Position,
        earlier: u64,
        cancel: &Cancel,
    ) -> Result<Vec<Finding>, Error> {
        let cx = self.solver.context(earlier, cancel);
        cx.tables.begin_cube();
        let each = self.colours.len().max(1);
        let mut findings = vec![Finding::default(); self.steps.len() * each];
        for &step in &self.order {
            let wanted = (&self.colours[..], &mut findings[step * each..][..each]);
            self.steps[step].find(cx, position, wanted, self.options.solutions)?;
        }
        Ok(findings)
    }
}

/// For a definition's step that was `given` as a file, and has this `pattern`: the name of its column, and
/// what `FILE.run` calls it, so that an edit is noticed.
fn pattern_names(given: &str, pattern: &str) -> Result<(String, String), Error> {
    let stem = target_file(given).and_then(|file| file.file_stem()?.to_str());
    let name = stem.or((given == SOLVED).then_some(SOLVED)).ok_or_else(|| {
        Error::InvalidOptions(format!(
            "a definition's step is `{SOLVED}` or a pattern's file, not {given:?}"
        ))
    })?;
    Ok((name.to_owned(), format!("{name}#{:016x}", xxh3_64(pattern.as_bytes()))))
}
