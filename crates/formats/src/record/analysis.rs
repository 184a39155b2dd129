//! The columns of an analysis: `STEP_COLOR`, `STEP` and `STEP_COLOR_solution`; or for a puzzle without
//! colours, `STEP` and `STEP_solution`.

use std::sync::Arc;

use tripole_core::{Colour, NamedGoal, Sides, notation};

use super::{EXTRA, Field, Record};

const SOLUTION: &str = "_solution";

/// What an analysis found for a step on one colour, or for the step as a whole.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StepResult {
    /// The name of its length's column: `STEP_COLOR` or `STEP`.
    pub name: Arc<str>,
    /// The length of a shortest solution, unless the moves have none.
    pub length: Option<u32>,
    /// One of them, if solutions were asked for. A step that has colours has it under those.
    pub solution: Option<String>,
}

/// The columns of one step.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StepColumns {
    /// The step's goal, which also names the column of its least length.
    pub name: String,
    /// The name of its solution's column, if it has no colours.
    pub solution: String,
    /// Its columns for each colour, of which there are none if its puzzle has no colours.
    pub colours: Vec<ColourColumns>,
    /// Whether the analysis has the columns for solutions.
    pub has_solutions: bool,
}

/// The columns of one step on one colour.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ColourColumns {
    /// The colour.
    pub colour: Colour,
    /// The name of the length's column.
    pub length: String,
    /// The name of the solution's column.
    pub solution: String,
}

impl StepColumns {
    /// The columns of the steps that have these `names`, each on `colours`.
    ///
    /// A name may be a user's own, so it gets `step_` before it if one of its columns would be a field or
    /// an earlier step's, or if it starts as a failure does in text: `goal` becomes `step_goal`.
    pub fn all(names: &[impl AsRef<str>], colours: &[Colour], has_solutions: bool) -> Vec<Self> {
        let mut steps: Vec<StepColumns> = Vec::new();
        for name in names {
            let is_taken = |name: &str| {
                is_field(name) || name.starts_with('#') || steps.iter().any(|it| it.has(name))
            };
            let mut step = StepColumns::new(name.as_ref(), colours, has_solutions);
            while step.names().any(|(length, solution)| is_taken(length) || is_taken(solution)) {
                step = StepColumns::new(&format!("step_{}", step.name), colours, has_solutions);
            }
            steps.push(step);
        }
        steps
    }

    fn new(name: &str, colours: &[Colour], has_solutions: bool) -> StepColumns {
        let columns = |&colour| ColourColumns {
            colour,
            length: format!("{name}_{colour}"),
            solution: format!("{name}_{colour}{SOLUTION}"),
        };
        let (solution, colours) = (format!("{name}{SOLUTION}"), colours.iter().map(columns));
        StepColumns { name: name.to_owned(), solution, colours: colours.collect(), has_solutions }
    }

    /// Each colour with the name of its length's column. A step without colours has one such column.
    pub fn results(&self) -> impl Iterator<Item = (Option<Colour>, &str)> {
        let colours = self.colours.iter().map(|it| (Some(it.colour), &*it.length));
        colours.chain(self.colours.is_empty().then_some((None, &*self.name)))
    }

    /// The names of the length and the solution of each of its results: its colours', then its own.
    pub(super) fn names(&self) -> impl Iterator<Item = (&str, &str)> {
        let colours = self.colours.iter().map(|it| (&*it.length, &*it.solution));
        colours.chain([(&*self.name, &*self.solution)])
    }

    /// The names of the columns that its solutions go in.
    pub(super) fn solution_names(&self) -> impl Iterator<Item = &str> {
        self.names().take(self.colours.len().max(1)).map(|(_, solution)| solution)
    }

    /// Whether the column `name` is one of its own.
    pub(super) fn has(&self, name: &str) -> bool {
        self.names().any(|(length, _)| length == name) || self.solution_names().any(|it| it == name)
    }

    /// The steps that have columns among `names`. There are none unless those are of an analysis,
    /// which unlike a list of solutions has no column `solution`.
    pub(super) fn among(names: &[impl AsRef<str>]) -> Vec<StepColumns> {
        let names = Vec::from_iter(names.iter().map(AsRef::as_ref));
        if names.contains(&"solution") {
            return Vec::new();
        }
        let on_its_colours = |step: &&str| {
            let colour = |name: &&str| {
                let colour = name.strip_prefix(step)?.strip_prefix('_')?;
                Colour::ALL.into_iter().find(|it| it.name() == colour)
            };
            let colours = Vec::from_iter(names.iter().filter_map(colour));
            (!colours.is_empty()).then(|| StepColumns::new(step, &colours, false))
        };
        let goals = names.iter().filter(|name| name.split('+').all(is_goal));
        let mut steps = Vec::from_iter(goals.filter_map(on_its_colours));
        if steps.is_empty() && names.contains(&"puzzle") {
            steps = colourless(&names);
        }
        for step in &mut steps {
            let has_solutions = step.solution_names().any(|name| names.contains(&name));
            step.has_solutions = has_solutions;
        }
        steps
    }
}

/// A step without colours may have any name, so it is known by its place: after `error`, and before
/// the next field.
fn colourless(names: &[&str]) -> Vec<StepColumns> {
    let after_error = names.iter().skip_while(|&&name| name != "error").skip(1);
    let mut steps: Vec<StepColumns> = Vec::new();
    for name in after_error.take_while(|name| !is_field(name)) {
        if !steps.iter().any(|step| step.has(name)) {
            steps.push(StepColumns::new(name, &[], false));
        }
    }
    steps
}

fn is_field(name: &str) -> bool {
    name == EXTRA || Field::named(name).is_some()
}

/// Whether `text` is the name or the stickers of a goal of some built-in puzzle.
fn is_goal(text: &str) -> bool {
    NamedGoal::find(text).is_some()
        || tripole_registry::ALL.iter().any(|it| it.is_stickers(text) || it.goal(text).is_some())
}

impl Record {
    /// What its analysis found, by the name of the length's column: `STEP_COLOR` or `STEP`.
    pub fn step_result(&self, name: &str) -> Option<&StepResult> {
        self.analysis.iter().find(|result| *result.name == *name)
    }

    /// The length in the column `name` of its analysis.
    pub fn length_in(&self, name: &str) -> Option<u32> {
        self.step_result(name)?.length
    }

    /// Which side of `facelets` has each colour, unless no reading of `input` gives those stickers.
    pub fn sides(&self) -> Option<Sides> {
        let (input, facelets) = (self.input.as_ref()?, self.facelets.as_ref()?);
        let usual = notation::Options::default();
        let readings = [
            usual,
            notation::Options { niss: true, ..usual },
            notation::Options { moves_only: true, ..usual },
            notation::Options { face_order: notation::FaceOrder::ULFRBD, ..usual },
        ];
        let gives_them = |options: &&notation::Options| {
            notation::parse(input, options).is_ok_and(|it| it.stickers().to_string() == *facelets)
        };
        readings.iter().find(gives_them).map(|options| notation::sides(input, options))
    }
}
