//! The header of results in CSV or TSV: which columns are the job's own, and a row as a record.

use std::sync::Arc;

use serde_json::Value;

use super::{
    COLOR, CONDITIONS, Field, FieldType, MAX_LENGTH, REASON, Record, SCRAMBLE_TYPE, StepColumns,
};
use crate::write::{Format, Layout, text_in};

/// What each column holds.
#[derive(Default)]
pub struct Header {
    columns: Vec<Column>,
    /// The names of the job's own columns.
    pub own: Vec<Arc<str>>,
    steps: Vec<StepColumns>,
    has_solution: bool,
    has_input: bool,
}

enum Column {
    Field(&'static Field),
    Further(Arc<str>),
    /// What the input had under this name.
    Kept(String),
}

impl Header {
    /// The header that has these `titles`, of which the job's own are those that are marked.
    pub fn new(titles: &[Arc<str>], is_own: &[bool]) -> Header {
        let marked = || titles.iter().zip(is_own);
        let own: Vec<Arc<str>> = marked().filter(|it| *it.1).map(|it| it.0.clone()).collect();
        let layout = Layout::new(Format::Csv, false, &own);
        let column = |(title, &is_own): (&Arc<str>, &bool)| match is_own {
            true => {
                Field::named(title).map_or_else(|| Column::Further(title.clone()), Column::Field)
            }
            false => Column::Kept(layout.input_name(title).to_owned()),
        };
        let has = |name: &str| own.iter().any(|it| **it == *name);
        Header {
            columns: marked().map(column).collect(),
            steps: StepColumns::among(&own),
            has_solution: has("solution"),
            has_input: has("input"),
            own,
        }
    }

    /// The same where no run file says which are the job's own. A name such as `color` may be ours or
    /// the input's, so it is ours only in the place where we write it, before all that is kept.
    pub fn inferred(titles: &[Arc<str>]) -> Header {
        let steps = StepColumns::among(titles);
        let has_conditions = CONDITIONS.iter().all(|name| titles.iter().any(|it| **it == **name));
        let optional: &[&str] = match steps.is_empty() {
            true => &[COLOR, REASON],
            false => &["moves", "metric", SCRAMBLE_TYPE],
        };
        let (mut due, mut last) = (optional, "");
        let mut is_own = Vec::new();
        for title in titles.iter().map(|title| &**title) {
            let place = due.iter().position(|&name| name == title);
            let is_of_step = due.len() == optional.len() && steps.iter().any(|it| it.has(title));
            let is_usual = is_of_step || Field::is_reserved(title);
            let is_condition = has_conditions
                && (CONDITIONS.contains(&title) || (last, title) == ("cost_model", MAX_LENGTH));
            due = match place {
                Some(place) => &due[place + 1..],
                None if is_usual => due,
                None => &[],
            };
            is_own.push(place.is_some() || is_usual || is_condition);
            last = title;
        }
        Header::new(titles, &is_own)
    }

    /// The input's names for the columns that were kept from it.
    pub fn kept(&self) -> impl Iterator<Item = &str> {
        self.columns.iter().filter_map(|column| match column {
            Column::Kept(name) => Some(name.as_str()),
            _ => None,
        })
    }

    /// The record in a row.
    pub fn record(&self, cells: &[String]) -> Result<Record, String> {
        if cells.len() != self.columns.len() {
            return Err(format!("{} cells under a header of {}", cells.len(), self.columns.len()));
        }
        let mut record = Record::default();
        for (column, cell) in self.columns.iter().zip(cells) {
            match column {
                Column::Field(Field { name: name @ ("index" | "status"), .. })
                    if cell.is_empty() =>
                {
                    return Err(format!("`{name}` is empty"));
                }
                Column::Field(_) if cell.is_empty() => {}
                Column::Field(Field { name, set, .. }) => {
                    set(&mut record, cell).ok_or_else(|| format!("`{name}` is {cell:?}"))?;
                }
                Column::Further(name) => {
                    // The type `333` is a name, not a number.
                    let value = if **name == *SCRAMBLE_TYPE {
                        String::parse(cell).map(Value::from)
                    } else {
                        Value::parse(cell)
                    };
                    let value = value.filter(|_| !cell.is_empty());
                    record.further.push((name.clone(), value.unwrap_or_default()));
                }
                Column::Kept(name) => record.extra.push((name.clone(), text_in(cell).into_owned())),
            }
        }
        self.restore_empty_texts(&mut record);
        Ok(record)
    }

    /// An empty cell is null, except where the other cells show that there was a text: no moves, or no
    /// rotation.
    fn restore_empty_texts(&self, record: &mut Record) {
        if self.has_input && record.source.is_some() {
            record.input.get_or_insert_default();
        }
        if self.has_solution && record.is_solved() {
            record.solution.get_or_insert_default();
            if record.complete.is_some() {
                record.solutions.get_or_insert_with(|| vec![String::new()]);
            }
            if record.further(COLOR).is_some_and(Value::is_string) {
                record.orientation.get_or_insert_default();
            }
        }
        for columns in self.steps.iter().flat_map(|step| &step.colours) {
            if record.length_in(&columns.length) == Some(0) {
                let named = record.further.iter_mut().filter(|it| *it.0 == *columns.solution);
                named.filter(|it| it.1.is_null()).for_each(|it| it.1 = "".into());
            }
        }
    }
}
