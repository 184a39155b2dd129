//! The steps of a method's solution: one list in JSON, and four columns for each step in a table.

use serde::{Deserialize, Serialize};

use super::{Cell, DataType, FieldType};

/// The name of the field.
pub(super) const STEPS: &str = "steps";
/// The ends of the titles of a step's columns, with their types.
pub const STEP_PARTS: [(&str, DataType); 4] = [
    ("name", DataType::Text),
    ("moves", DataType::Text),
    ("length", DataType::Count),
    ("total", DataType::Count),
];
/// A table with a column of a later step than this is not ours.
const MAX_STEPS: usize = 100;

/// One step of a solution.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct MethodStep {
    /// Its goal, with its colour, slot, axis or case.
    pub name: String,
    /// Its turns, before any cancellation. Those on the inverse are in round brackets.
    pub moves: String,
    /// Their count.
    pub length: u32,
    /// The length of the solution so far, after cancellations.
    pub total: u32,
}

impl MethodStep {
    pub(crate) fn cell(&self, part: usize) -> Cell<'_> {
        [self.name.cell(), self.moves.cell(), self.length.cell(), self.total.cell()][part]
    }

    pub(super) fn set(&mut self, part: usize, cell: &str) -> Option<()> {
        match part {
            0 => self.name = FieldType::parse(cell)?,
            1 => self.moves = FieldType::parse(cell)?,
            2 => self.length = FieldType::parse(cell)?,
            _ => self.total = FieldType::parse(cell)?,
        }
        Some(())
    }

    /// The JSON of the steps that have these `parts`, each a list between `|`.
    pub fn json_of_parts(parts: &[String]) -> String {
        let mut steps: Vec<MethodStep> = Vec::new();
        for (part, list) in parts.iter().enumerate().filter(|it| !it.1.is_empty()) {
            for (step, cell) in list.split('|').enumerate() {
                steps.resize(steps.len().max(step + 1), MethodStep::default());
                steps[step].set(part, cell);
            }
        }
        let json = serde_json::to_string(&steps).expect("they hold only what JSON can");
        if steps.is_empty() { String::new() } else { json }
    }
}

/// The title of a column, such as `step1_name`. Both numbers are from 0.
pub(super) fn title(step: usize, part: usize) -> String {
    format!("step{}_{}", step + 1, STEP_PARTS[part].0)
}

/// The step and the part that have the column `title`.
pub(super) fn parse_title(title: &str) -> Option<(usize, usize)> {
    let (number, part) = title.strip_prefix("step")?.split_once('_')?;
    let step = number.parse::<usize>().ok()?.checked_sub(1).filter(|&it| it < MAX_STEPS)?;
    Some((step, STEP_PARTS.iter().position(|it| it.0 == part)?))
}

/// The field that the column `title` of a table is, or is part of.
pub fn field_of(title: &str) -> &str {
    parse_title(title).map_or(title, |_| STEPS)
}

impl FieldType for Vec<MethodStep> {
    const DATA_TYPE: DataType = DataType::Steps;

    fn cell(&self) -> Cell<'_> {
        Cell::Steps(self)
    }

    fn parse(text: &str) -> Option<Vec<MethodStep>> {
        serde_json::from_str(text).ok()
    }
}
