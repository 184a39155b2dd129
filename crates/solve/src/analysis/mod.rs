//! The shortest length of each step, such as the cross, on each colour.

mod conditions;
mod draw;
mod step;

use std::cmp::Reverse;

pub use conditions::{Condition, Conditions};
pub use draw::DirectDraw;
use serde::{Deserialize, Serialize};
use serde_with::{DisplayFromStr, serde_as};
use step::Step;
use tripole_core::{Colour, Depth, Metric, Position, Sides};

use crate::{Cancel, Error, Options, Resources, Solver, cube::Down, units::Bytes};

const DEFAULT_STEPS: [&str; 2] = ["cross", "xcross"];

/// What an analysis asks. As in [`Options`], each field is a flag, a Python keyword and an entry of
/// `FILE.run`.
#[serde_as]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all(serialize = "kebab-case"))]
#[cfg_attr(feature = "clap", derive(clap::Args), command(about = None, long_about = None))]
#[cfg_attr(feature = "clap", group(skip), command(next_help_heading = "Analysis"))]
pub struct AnalysisOptions {
    /// The steps, between commas. Any goal is one (see `tripole goals`), and so is A+B [default:
    /// cross,xcross]
    #[cfg_attr(feature = "clap", arg(long, value_name = "LIST", allow_hyphen_values = true))]
    pub steps: Vec<String>,
    /// The colours to build them on: white, yellow, green, blue, red, orange [default: all]
    #[cfg_attr(feature = "clap", arg(long, alias = "colours", value_name = "LIST"))]
    pub colors: Vec<String>,
    /// Give a shortest solution beside each length
    #[cfg_attr(feature = "clap", arg(long))]
    pub solutions: bool,
    /// What one move is, as in `solve` [default: htm]
    #[cfg_attr(feature = "clap", arg(long, value_name = "htm|qtm|axial|stm"))]
    #[serde_as(as = "Option<DisplayFromStr>")]
    pub metric: Option<Metric>,
    /// Only these moves, as the cube is held after its scramble: U,R,F,L,B
    #[cfg_attr(feature = "clap", arg(long, value_name = "LIST"))]
    pub moves: Option<String>,
    /// The most that all the steps' tables may take together (600MB, 8GiB) [default: 2GB, or half
    /// the free memory if that is less]
    #[cfg_attr(feature = "clap", arg(long, value_name = "SIZE"))]
    pub memory: Option<Bytes>,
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
    steps: Vec<Step>,
    /// The places of the steps, the one with most positions first.
    order: Vec<usize>,
    colours: Vec<Colour>,
}

impl Analyzer {
    /// Checks the options. Tables are built or loaded as the steps turn out to need them.
    pub fn new(options: AnalysisOptions, resources: Resources) -> Result<Analyzer, Error> {
        let colours = Colour::in_lists(&options.colors).map_err(Error::InvalidOptions)?;
        let colours = if colours.is_empty() { Colour::ALL.to_vec() } else { colours };
        let listed = options.steps.iter().flat_map(|list| list.split(',')).map(str::trim);
        let mut goal: Vec<String> = listed.map(str::to_owned).collect();
        if goal.is_empty() {
            goal = DEFAULT_STEPS.map(str::to_owned).into();
        }
        let AnalysisOptions { metric, moves, memory, solutions, .. } = options;
        let asked = Options { goal, optimal: true, metric, moves, memory, ..Options::default() };
        let solver = Solver::new(asked.clone(), resources)?;

        let mut names: Vec<String> = Vec::new();
        for name in &solver.options().goal {
            names.extend((!names.contains(name)).then(|| name.clone()));
        }
        let step = |name: &String| {
            Step::new(&solver, &Options { goal: vec![name.clone()], ..asked.clone() })
        };
        let steps: Vec<Step> = names.iter().map(step).collect::<Result<_, _>>()?;
        let downs = || colours.iter().map(|&colour| Down::only(Sides::HOME.of(colour)));
        let plans = steps.iter().flat_map(|step| downs().map(|down| step.solver.plan_for(down)));
        solver.tables().share_among(plans.flat_map(|plan| &plan.views).map(|it| it.tables.clone()));
        let mut order: Vec<usize> = (0..steps.len()).collect();
        order.sort_by_key(|&step| Reverse(steps[step].positions() as u128));
        let options = AnalysisOptions {
            steps: names,
            colors: colours.iter().map(Colour::to_string).collect(),
            solutions,
            metric: Some(solver.metric()),
            moves: solver.options().moves.clone(),
            memory,
        };
        Ok(Analyzer { options, solver, steps, order, colours })
    }

    /// Its options, in full and in one spelling. `steps` has the name of each step, once.
    pub fn options(&self) -> &AnalysisOptions {
        &self.options
    }

    /// Its colours, in order.
    pub fn colours(&self) -> &[Colour] {
        &self.colours
    }

    /// The solver whose threads and tables it uses.
    pub fn solver(&self) -> &Solver {
        &self.solver
    }

    /// Each step on each colour, in that order, for a cube that has its colours on `sides`.
    ///
    /// It has `earlier` cubes before it in its batch. Call it on a thread of the solver's pool.
    pub fn analyze(
        &self,
        (cube, sides): (&Position, Sides),
        earlier: u64,
        cancel: &Cancel,
    ) -> Result<Vec<Finding>, Error> {
        let cx = self.solver.context(earlier, cancel);
        cx.tables.begin_cube();
        let colours = self.colours.len();
        let mut findings = vec![Finding::default(); self.steps.len() * colours];
        for &step in &self.order {
            let findings = &mut findings[step * colours..][..colours];
            let wanted = self.colours.iter().map(|&colour| sides.of(colour)).zip(findings);
            self.steps[step].find(cx, cube, wanted, self.options.solutions)?;
        }
        Ok(findings)
    }
}
