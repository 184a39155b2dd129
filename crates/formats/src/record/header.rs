//! The header of results in a table: which columns are the job's own, and a row as a record.

use std::sync::Arc;

use super::{CONDITIONS, Column, Field, Record, Schema, StepColumns, method};

/// What each column holds.
#[derive(Default)]
pub struct Header {
    /// The job's own columns.
    pub schema: Schema,
    /// For each column, the input's name if it was kept from there. The others are those of `schema`.
    kept: Vec<Option<String>>,
    own: Vec<Column>,
    has_solution: bool,
    has_input: bool,
    has_next_moves: bool,
}

impl Header {
    /// The header that has these `titles`, of which the job's own are those that are marked.
    pub fn new(titles: &[Arc<str>], is_own: &[bool]) -> Header {
        let marked = || titles.iter().zip(is_own);
        let schema = Schema::new(&Vec::from_iter(marked().filter(|it| *it.1).map(|it| it.0)));
        let kept =
            marked().map(|(title, is_own)| (!is_own).then(|| schema.kept_name(title).into()));
        Header {
            kept: kept.collect(),
            own: marked().filter(|it| *it.1).filter_map(|it| schema.flat_column(it.0)).collect(),
            has_solution: schema.has("solution"),
            has_input: schema.has("input"),
            has_next_moves: schema.has("next_moves"),
            schema,
        }
    }

    /// The same where no run file says which are the job's own. A name such as `color` may be ours or
    /// the input's, so it is ours only in the place where we write it, before all that is kept.
    ///
    /// A table that `has_steps` has those of a method in one column.
    pub fn inferred(titles: &[Arc<str>], has_steps: bool) -> Header {
        let steps = StepColumns::among(titles);
        let has_conditions = CONDITIONS.iter().all(|name| titles.iter().any(|it| **it == **name));
        let optional: &[&str] = match steps.is_empty() {
            true => &["color", "reason"],
            false => &["moves", "metric", "scramble_type"],
        };
        // The place among the fields of the last column, if that is one of the conditions or a later field.
        let (mut due, mut last) = (optional, None);
        let (mut is_own, has_method) =
            (Vec::new(), has_steps || titles.iter().any(|it| **it == method::title(0, 0)));
        for title in titles.iter().map(|title| &**title) {
            let place = due.iter().position(|&name| name == title);
            let is_of_step = due.len() == optional.len() && steps.iter().any(|it| it.has(title));
            let is_usual = is_of_step || Field::is_reserved(title);
            let field = method::field_of(title);
            last = Field::place(field).filter(|&place| {
                let follows = |last| last < place || last == place && field != title;
                // A timer's file may have a column `method` of its own.
                let is_ours = has_method || !["method", method::STEPS].contains(&field);
                has_conditions
                    && is_ours
                    && (CONDITIONS.contains(&title) || last.is_some_and(follows))
            });
            due = match place {
                Some(place) => &due[place + 1..],
                None if is_usual => due,
                None => &[],
            };
            is_own.push(place.is_some() || is_usual || last.is_some());
        }
        Header::new(titles, &is_own)
    }

    /// The input's names for the columns that were kept from it.
    pub fn kept(&self) -> impl Iterator<Item = &str> {
        self.kept.iter().filter_map(Option::as_deref)
    }

    /// The record in a row, whose cells have nothing escaped.
    pub fn record(&self, cells: &[String]) -> Result<Record, String> {
        if cells.len() != self.kept.len() {
            return Err(format!("{} cells under a header of {}", cells.len(), self.kept.len()));
        }
        let mut record = Record { analysis: self.schema.blank_results(), ..Record::default() };
        let mut own = self.own.iter();
        for (kept, cell) in self.kept.iter().zip(cells) {
            match kept {
                Some(name) => record.extra.push((name.clone(), cell.clone())),
                None => own.next().map_or(Ok(()), |column| column.set(&mut record, cell))?,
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
            if self.has_next_moves && record.length == Some(0) {
                record.next_moves.get_or_insert_default();
            }
            if record.color.is_some() {
                record.orientation.get_or_insert_default();
            }
        }
        for result in record.analysis.iter_mut().filter(|it| it.length == Some(0)) {
            if self.schema.has_solution_of(&result.name) {
                result.solution.get_or_insert_default();
            }
        }
    }
}
