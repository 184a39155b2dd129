//! The columns of a job's records: their names, their types and their values.
//!
//! A writer needs nothing else. It declares each [`Column`] with its [`DataType`], and asks it for its
//! [`Cell`] in each record.

use std::sync::Arc;

use indexmap::IndexSet;
use serde_json::Value;

use super::{
    Cell, DataType, EXTRA, Field, FieldType, Record, Status, StepColumns, StepResult,
    cell::parse_count, method,
};

/// What stands before a kept column's name that is also one of ours.
const KEPT_PREFIX: &str = "input_";

/// The columns of a job's records, in order. All that is kept from the input is the one column [`EXTRA`].
#[derive(Clone, Debug, Default)]
pub struct Schema {
    columns: Vec<Column>,
    steps: Vec<StepColumns>,
    /// The names of the length and the solution of each of a record's [`StepResult`]s.
    results: Vec<(Arc<str>, String)>,
    /// How many steps its method has. Only a table needs to know.
    method_steps: usize,
}

/// One column of a [`Schema`].
#[derive(Clone, Debug)]
pub struct Column {
    /// Its name in every format.
    pub name: Arc<str>,
    location: Location,
}

/// Where a record has a column's value. Each number is its place in a record of this very schema,
/// which spares a search by name.
#[derive(Clone, Debug)]
enum Location {
    Field(&'static Field),
    Length(usize),
    /// With the name of its length's column.
    Solution(usize, Arc<str>),
    /// In a table, one part of one of a method's steps.
    MethodStep(usize, usize),
    Extra,
    Unknown(usize),
}

impl Schema {
    /// With a column for each of `names`, as a file or a run file lists them.
    pub fn new(names: &[impl AsRef<str>]) -> Schema {
        let steps = names.iter().filter_map(|name| method::parse_title(name.as_ref()));
        let count = steps.map(|(step, _)| step + 1).max().unwrap_or(0);
        let fields = Vec::from_iter(IndexSet::<&str>::from_iter(
            names.iter().map(|it| method::field_of(it.as_ref())),
        ));
        Schema::with_steps(&fields, StepColumns::among(names)).with_method_steps(count)
    }

    /// The same for a method of so many steps.
    pub fn with_method_steps(self, method_steps: usize) -> Schema {
        Schema { method_steps, ..self }
    }

    /// How many steps its method has, if it is a table's or a job's own.
    pub fn method_steps(&self) -> usize {
        self.method_steps
    }

    /// The job's own columns of a table, in which each part of a method's steps has one.
    pub fn flat_columns(&self) -> Vec<Column> {
        let parts = (0..self.method_steps)
            .flat_map(|step| (0..method::STEP_PARTS.len()).map(move |part| (step, part)));
        let flatten = |column: &Column| match column.data_type() {
            DataType::Pairs => Vec::new(),
            DataType::Steps => parts.clone().map(Column::of_method_step).collect(),
            _ => vec![column.clone()],
        };
        self.columns.iter().flat_map(flatten).collect()
    }

    /// The column of a table that has `title`.
    pub(super) fn flat_column(&self, title: &str) -> Option<Column> {
        let own = || self.columns.iter().find(|it| *it.name == *title).cloned();
        method::parse_title(title).map(Column::of_method_step).or_else(own)
    }

    /// That of an analysis: the fields that tell of the entry; for each step its colours' lengths and
    /// the least; any solutions; and the `last` fields. With colourless steps, `puzzle` must be
    /// among those, because that is how a reader knows such a file.
    pub fn of_analysis(steps: Vec<StepColumns>, last: &[&str]) -> Schema {
        let first = ["index", "source", "line", "id", "input", "facelets", "status", "error"];
        let lengths = steps.iter().flat_map(StepColumns::names).map(|(length, _)| length);
        let solutions =
            steps.iter().filter(|step| step.has_solutions).flat_map(StepColumns::solution_names);
        let names = first.into_iter().chain(lengths).chain(solutions).chain(last.iter().copied());
        Schema::with_steps(&Vec::from_iter(names), steps.clone())
    }

    fn with_steps(names: &[impl AsRef<str>], steps: Vec<StepColumns>) -> Schema {
        let results = steps.iter().flat_map(StepColumns::names);
        let results: Vec<(Arc<str>, String)> =
            results.map(|(length, solution)| (length.into(), solution.to_owned())).collect();
        let mut unknown = 0..;
        let mut column = |name: &str| {
            let place = results.iter().position(|it| *it.0 == *name || it.1 == name);
            let location = match (Field::named(name), place.map(|at| (at, results[at].0.clone()))) {
                (Some(field), _) => Location::Field(field),
                (_, Some((at, name_of_length))) if *name_of_length == *name => {
                    return Column { name: name_of_length, location: Location::Length(at) };
                }
                (_, Some((at, name_of_length))) => Location::Solution(at, name_of_length),
                _ if name == EXTRA => Location::Extra,
                _ => Location::Unknown(unknown.next().unwrap_or_default()),
            };
            Column { name: name.into(), location }
        };
        let columns = names.iter().map(|name| column(name.as_ref())).collect();
        Schema { columns, steps, results, method_steps: 0 }
    }

    /// The same with [`EXTRA`] at its end, for a job that keeps columns of its input.
    pub fn with_extra(mut self) -> Schema {
        self.columns.push(Column { name: EXTRA.into(), location: Location::Extra });
        self
    }

    /// Its columns.
    pub fn columns(&self) -> &[Column] {
        &self.columns
    }

    /// Their names.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.columns.iter().map(|column| &*column.name)
    }

    /// Whether one of them is called `name`.
    pub fn has(&self, name: &str) -> bool {
        self.names().any(|known| known == name)
    }

    /// Its steps. There are none unless it is that of an analysis.
    pub fn steps(&self) -> &[StepColumns] {
        &self.steps
    }

    /// Fills in the `analysis` and the `status` of `record`. There is a length and a solution in `found`
    /// for each step on each of its colours, in that order, and one for a step without colours.
    pub fn fill_analysis(
        &self,
        record: &mut Record,
        found: impl IntoIterator<Item = (Option<u32>, Option<String>)>,
    ) {
        let (mut found, mut results) = (found.into_iter(), self.blank_results());
        let mut rest = results.iter_mut();
        for step in &self.steps {
            let mut least = None;
            for (it, result) in found.by_ref().take(step.colours.len().max(1)).zip(&mut rest) {
                (result.length, result.solution) = it;
                least = least.into_iter().chain(result.length).min();
            }
            if !step.colours.is_empty() {
                rest.next().expect("a step's least length follows its colours").length = least;
            }
        }
        let is_complete = results.iter().all(|result| result.length.is_some());
        record.status = if is_complete { Status::Solved } else { Status::None };
        record.analysis = results;
    }

    pub(super) fn blank_results(&self) -> Vec<StepResult> {
        let blank = |(name, _): &(Arc<str>, _)| StepResult {
            name: name.clone(),
            length: None,
            solution: None,
        };
        self.results.iter().map(blank).collect()
    }

    /// Whether the length's column `name` has one for its solution.
    pub(super) fn has_solution_of(&self, name: &str) -> bool {
        self.columns
            .iter()
            .any(|it| matches!(&it.location, Location::Solution(_, of) if **of == *name))
    }

    /// Moves the steps' members of a JSON object, which no field takes, to the record's `analysis`.
    pub(super) fn take_steps(&self, record: &mut Record) {
        let mut take = |name: &str| {
            let place = record.unknown.iter().position(|(known, _)| **known == *name)?;
            Some(record.unknown.remove(place).1)
        };
        let result = |(name, solution): &(Arc<str>, String)| StepResult {
            name: name.clone(),
            length: take(name).and_then(|it| it.as_u64()?.try_into().ok()),
            solution: take(solution).and_then(|it| serde_json::from_value(it).ok()),
        };
        record.analysis = self.results.iter().map(result).collect();
    }

    /// The title, in a table, of the column that was kept from the input under `name`.
    pub fn kept_title(&self, name: &str) -> String {
        if self.claims(name) { format!("{KEPT_PREFIX}{name}") } else { name.to_owned() }
    }

    /// The input's name for the kept column that has `title`.
    pub fn kept_name<'t>(&self, title: &'t str) -> &'t str {
        title.strip_prefix(KEPT_PREFIX).filter(|name| self.claims(name)).unwrap_or(title)
    }

    /// Whether a kept column's `name` needs the prefix. One that only looks prefixed does too, so that
    /// no two kept columns get the same title.
    fn claims(&self, name: &str) -> bool {
        let name = name.trim_start_matches(KEPT_PREFIX);
        name == EXTRA || Field::is_reserved(name) || self.has(method::field_of(name))
    }
}

impl Column {
    fn of_method_step((step, part): (usize, usize)) -> Column {
        Column {
            name: method::title(step, part).into(),
            location: Location::MethodStep(step, part),
        }
    }

    /// The type of its values, any of which may also be null.
    pub fn data_type(&self) -> DataType {
        match self.location {
            Location::Field(field) => field.data_type,
            Location::Length(_) => DataType::Count,
            Location::Solution(..) => DataType::Text,
            Location::MethodStep(_, part) => method::STEP_PARTS[part].1,
            Location::Extra => DataType::Pairs,
            Location::Unknown(_) => DataType::Json,
        }
    }

    /// Its value in `record`.
    #[inline]
    pub fn cell<'r>(&self, record: &'r Record) -> Cell<'r> {
        let result = |place, name: &Arc<str>| find(&record.analysis, place, |it| it.name == *name);
        let cell = match &self.location {
            Location::Field(field) => return (field.get)(record),
            Location::Length(place) => result(*place, &self.name).map(|it| it.length.cell()),
            Location::Solution(place, name) => result(*place, name).map(|it| it.solution.cell()),
            Location::MethodStep(step, part) => {
                record.steps.iter().flatten().nth(*step).map(|it| it.cell(*part))
            }
            Location::Extra => Some(Cell::Pairs(&record.extra)),
            Location::Unknown(place) => {
                find(&record.unknown, *place, |it| it.0 == self.name).map(|it| it.1.cell())
            }
        };
        cell.unwrap_or(Cell::Null)
    }

    /// Sets it from a table's cell, in a record that has its schema's blank results.
    pub(super) fn set(&self, record: &mut Record, cell: &str) -> Result<(), String> {
        let (name, text) = (&self.name, Some(cell).filter(|cell| !cell.is_empty()));
        match (&self.location, text) {
            (Location::Field(Field { name: "index" | "status", .. }), None) => {
                return Err(format!("`{name}` is empty"));
            }
            (Location::Extra | Location::Unknown(_), _) => {
                record
                    .unknown
                    .push((name.clone(), text.and_then(Value::parse).unwrap_or_default()));
            }
            (_, None) => {}
            (Location::Field(field), _) => {
                (field.set)(record, cell).ok_or_else(|| format!("`{name}` is {cell:?}"))?;
            }
            (&Location::MethodStep(step, part), _) => {
                let steps = record.steps.get_or_insert_default();
                steps.resize(steps.len().max(step + 1), Default::default());
                steps[step].set(part, cell).ok_or_else(|| format!("`{name}` is {cell:?}"))?;
            }
            (Location::Length(place), _) => record.analysis[*place].length = parse_count(cell),
            (Location::Solution(place, _), _) => {
                record.analysis[*place].solution = String::parse(cell)
            }
        }
        Ok(())
    }
}

/// The item of `list` that `is_wanted`, which is most often at `place`.
#[inline]
fn find<T>(list: &[T], place: usize, is_wanted: impl Fn(&&T) -> bool) -> Option<&T> {
    list.get(place).filter(&is_wanted).or_else(|| list.iter().find(is_wanted))
}
