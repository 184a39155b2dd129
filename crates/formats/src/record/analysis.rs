//! The columns of an analysis: `STEP_COLOR`, `STEP` and `STEP_COLOR_solution`.

use std::fmt;

use tripole_core::{Colour, NamedGoal, Sides, notation};

use super::Record;
use crate::read::Event;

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

    /// Whether the column `name` is one of its own.
    pub fn has(&self, name: &str) -> bool {
        self.name == name || self.colours.iter().any(|it| it.length == name || it.solution == name)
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

/// What an analysed scramble is for. Figures of different types are never pooled. Events sort first.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum ScrambleType {
    /// One of the WCA's. A scramble without a label is for the 3x3x3 itself.
    Event(Event),
    /// A timer's drill, by the timer's name for it.
    Drill(String),
}

impl ScrambleType {
    /// The type that a record's `scramble_type` names.
    pub fn new(name: Option<&str>) -> ScrambleType {
        let Some(name) = name else { return ScrambleType::Event(Event::Speed) };
        name.parse().map_or_else(|_| ScrambleType::Drill(name.to_owned()), ScrambleType::Event)
    }
}

impl fmt::Display for ScrambleType {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = |event| match event {
            Event::Speed => "3x3x3",
            Event::OneHanded => "One-handed",
            Event::Blindfolded => "Blindfolded",
            Event::FewestMoves => "Fewest moves",
            Event::MultiBlind => "Multi-blind",
            Event::OldMultiBlind => "Old multi-blind",
            Event::Feet => "With feet",
        };
        match self {
            ScrambleType::Event(event) => write!(f, "{} ({event})", name(*event)),
            ScrambleType::Drill(name) => write!(f, "Drill ({name})"),
        }
    }
}

impl Record {
    /// The length in the further column `name`, if that has one.
    pub fn length_in(&self, name: &str) -> Option<u32> {
        self.further(name)?.as_u64()?.try_into().ok()
    }

    /// The solution that `columns` have.
    pub fn solution_in(&self, columns: &ColourColumns) -> Option<&str> {
        self.further(&columns.solution)?.as_str()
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
