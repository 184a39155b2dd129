//! The columns of an analysis: `STEP_COLOR`, `STEP` and `STEP_COLOR_solution`.

use serde_json::Value;
use tripole_core::{Colour, NamedGoal, Sides, notation};

use super::Record;

/// The columns of one step.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StepColumns {
    /// The step's goal, which also names the column of its least length.
    pub name: String,
    /// Its columns for each colour.
    pub colours: Vec<ColourColumns>,
}

/// The columns of one step on one colour.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ColourColumns {
    /// The colour.
    pub colour: Colour,
    /// The name of the length's column.
    pub length: String,
    /// The name of the solution's column, which only some analyses have.
    pub solution: String,
}

impl StepColumns {
    /// The columns of the step `name` on `colours`.
    pub fn new(name: &str, colours: impl IntoIterator<Item = Colour>) -> StepColumns {
        let columns = |colour| ColourColumns {
            colour,
            length: format!("{name}_{colour}"),
            solution: format!("{name}_{colour}_solution"),
        };
        StepColumns { name: name.to_owned(), colours: colours.into_iter().map(columns).collect() }
    }

    /// The steps that have columns among `names`. There are none unless those are of an analysis,
    /// which unlike a list of solutions has no column `solution`.
    pub fn among(names: &[impl AsRef<str>]) -> Vec<StepColumns> {
        let names = || names.iter().map(AsRef::as_ref);
        let is_stickers =
            |goal: &str| goal.len() == 54 && goal.chars().all(|c| "URFDLBX".contains(c));
        let is_step = |name: &&str| {
            name.split('+').all(|it| NamedGoal::find(it).is_some() || is_stickers(it))
        };
        let step = |step: &str| {
            let colour = |name: &str| {
                let colour = name.strip_prefix(step)?.strip_prefix('_')?;
                Colour::ALL.into_iter().find(|it| it.name() == colour)
            };
            StepColumns::new(step, names().filter_map(colour))
        };
        let is_analysis = !names().any(|name| name == "solution");
        let steps = names().filter(|_| is_analysis).filter(is_step).map(step);
        steps.filter(|step| !step.colours.is_empty()).collect()
    }
}

impl Record {
    /// The length in the further column `name`, if that has one.
    pub fn length_in(&self, name: &str) -> Option<u32> {
        self.further(name)?.as_u64()?.try_into().ok()
    }

    /// The solution that `columns` have. In CSV the empty one looks like none, but has a length of 0.
    pub fn solution_in(&self, columns: &ColourColumns) -> Option<&str> {
        match self.further(&columns.solution)? {
            Value::Null if self.length_in(&columns.length) == Some(0) => Some(""),
            value => value.as_str(),
        }
    }

    /// Which side of `facelets` has each colour, by the reading of `input` that gives those stickers.
    pub fn sides(&self) -> Sides {
        let (Some(input), Some(facelets)) = (&self.input, &self.facelets) else {
            return Sides::HOME;
        };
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
        readings
            .iter()
            .find(gives_them)
            .map_or(Sides::HOME, |options| notation::sides(input, options))
    }
}
