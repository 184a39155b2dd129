//! The shortest length of each step on each colour.

use std::sync::Arc;

use tripole_solve::{
    Position,
    analysis::{self, AnalysisOptions},
};

use crate::{Cancel, Cube, Error, SolverBuilder, solver::position_in};

impl SolverBuilder {
    /// Meets the goal with one of these colours down: `white`, `yellow`, `green`, `blue`, `red` or
    /// `orange`, between commas. A [`Cube`] has white up and green in front.
    ///
    /// ```
    /// # let tables = std::env::temp_dir().join("tripole-examples");
    /// # let builder = tripole::Solver::builder().tables(tables);
    /// let solver = builder.goal("cross").colors("white,green").build()?;
    /// let outcome = solver.solve(&"D".parse()?)?;
    /// assert_eq!((outcome.length, outcome.orientation.as_deref()), (Some(0), Some("x2")));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn colors(mut self, list: impl Into<String>) -> Self {
        self.options.colors = vec![list.into()];
        self
    }

    /// The analyzer of `steps`, which are goals between commas, as in `tripole analyze`. With
    /// `solutions` it gives one for each length. Of the options that affect results, it takes the
    /// puzzle, the colours, the metric, the moves and the memory.
    pub fn analyzer(self, steps: impl Into<String>, solutions: bool) -> Result<Analyzer, Error> {
        let puzzle = self.puzzle.as_deref().map(str::parse).transpose()?;
        let tripole_solve::Options { colors, metric, moves, memory, .. } = self.options;
        let steps = vec![steps.into()];
        let options = AnalysisOptions { puzzle, steps, colors, solutions, metric, moves, memory };
        analysis::Analyzer::new(options, self.resources).map(|analyzer| Analyzer(analyzer.into()))
    }
}

/// Finds the shortest length of some steps on some colours. Clones use the same tables and threads.
///
/// ```
/// # let tables = std::env::temp_dir().join("tripole-examples");
/// # let builder = tripole::Solver::builder().tables(tables);
/// let analyzer = builder.colors("white,yellow").analyzer("cross", true)?;
/// let steps = analyzer.analyze(&"R D".parse()?)?;
/// assert_eq!((steps[0].color, steps[0].length), ("white", Some(1)));
/// assert_eq!((steps[1].color, steps[1].solution.as_deref()), ("yellow", Some("D' R'")));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Analyzer(Arc<analysis::Analyzer>);

/// One step on one colour, from [`Analyzer::analyze`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct StepLength {
    /// The step's name.
    pub step: String,
    /// The colour that is held down. It is empty for the Megaminx and for a definition.
    pub color: &'static str,
    /// The length of a shortest solution, unless the moves have none.
    pub length: Option<u32>,
    /// One of them, if solutions were asked for.
    pub solution: Option<String>,
}

impl Analyzer {
    /// Each step on each colour, in that order.
    pub fn analyze(&self, cube: &Cube) -> Result<Vec<StepLength>, Error> {
        self.analyze_until(cube, &Cancel::new())
    }

    /// The same, unless `cancel` stops it first.
    pub fn analyze_until(&self, cube: &Cube, cancel: &Cancel) -> Result<Vec<StepLength>, Error> {
        self.lengths(&(&cube.0).into(), cancel)
    }

    /// The same for a position of the builder's [puzzle](SolverBuilder::puzzle), given as text.
    ///
    /// ```
    /// # let tables = std::env::temp_dir().join("tripole-examples");
    /// # let builder = tripole::Solver::builder().tables(tables);
    /// let analyzer = builder.puzzle("222").colors("white").analyzer("first-layer", false)?;
    /// assert_eq!(analyzer.analyze_text("R")?[0].length, Some(1));
    /// # Ok::<(), tripole::Error>(())
    /// ```
    pub fn analyze_text(&self, text: &str) -> Result<Vec<StepLength>, Error> {
        self.lengths(&position_in(self.0.solver().puzzle(), text)?, &Cancel::new())
    }

    fn lengths(&self, position: &Position, cancel: &Cancel) -> Result<Vec<StepLength>, Error> {
        let Analyzer(analyzer) = self;
        let findings =
            analyzer.solver().pool().install(|| analyzer.analyze(position, 0, &cancel.0))?;
        let mut colours = Vec::from_iter(analyzer.colours().iter().map(|it| it.name()));
        colours.resize(colours.len().max(1), "");
        let names =
            analyzer.names().iter().flat_map(|step| colours.iter().map(move |&it| (step, it)));
        let named = |((step, color), finding): ((&String, _), analysis::Finding)| StepLength {
            step: step.clone(),
            color,
            length: finding.length.map(u32::from),
            solution: finding.solution,
        };
        Ok(names.zip(findings).map(named).collect())
    }
}
