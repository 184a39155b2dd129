//! Finding the cubes in a JSON value of any shape.
//!
//! An object with a field of cubes is a record, as in JSON Lines and CubeDesk's `solves`. An array
//! of strings under `scrambles` is a list, as in WCIF. A puzzle's label holds for all inside it.

use super::{
    cstimer,
    frame::Frame,
    value::{Children, Value, too_many_items},
};
use crate::read::{
    MAX_JSON_ITEMS, Options,
    columns::{Columns, Name},
    error::Fault,
    looks,
    puzzle::Puzzle,
    sink::{About, Sink},
};

pub struct Walk<'a> {
    frame: &'a Frame,
    /// The field that was found to hold the cubes by its content.
    field: &'a mut Option<String>,
    sink: &'a mut Sink,
    /// No name was of help, so any text that is plainly a cube is taken.
    by_content: bool,
}

/// What a value turned out to hold.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Found {
    Nothing,
    Cubes,
    /// It is itself the record of a cube, so its neighbours should be too.
    Record,
}

impl<'a> Walk<'a> {
    pub fn new(frame: &'a Frame, field: &'a mut Option<String>, sink: &'a mut Sink) -> Walk<'a> {
        Walk { frame, field, sink, by_content: false }
    }

    /// Sends every cube in `root` to the sink, and tells whether it is a value that holds cubes.
    pub fn all(&mut self, root: Value) -> Result<bool, Fault> {
        if root.is_array() && root.children()?.is_empty() {
            return Ok(true);
        }
        if self.value(root, Puzzle::Unlabelled, root.is_array())? != Found::Nothing {
            return Ok(true);
        }
        self.by_content = self.sink.options.column.is_none() && self.field.is_none();
        Ok(self.by_content && self.value(root, Puzzle::Unlabelled, false)? != Found::Nothing)
    }

    /// `is_list` says that if this is an array, its strings are cubes.
    fn value(&mut self, value: Value, puzzle: Puzzle, is_list: bool) -> Result<Found, Fault> {
        if self.sink.len() > MAX_JSON_ITEMS {
            Err(too_many_items())
        } else if value.is_array() {
            self.array(&value.children()?, puzzle, is_list)
        } else if value.is_object() {
            self.object(value.children()?, puzzle)
        } else {
            Ok(Found::Nothing)
        }
    }

    fn array(&mut self, items: &Children, puzzle: Puzzle, is_list: bool) -> Result<Found, Fault> {
        let is_list = is_list
            || self.by_content
                && items
                    .iter()
                    .any(|(_, item)| item.is_string() && looks::is_plainly_cube(&item.text()));
        let (start, mut found) = (self.sink.len(), Found::Nothing);
        for (nth, &(_, item)) in items.iter().enumerate() {
            let here = if is_list && item.is_string() {
                let line = self.frame.line_of(item.0);
                self.sink.cell(About { line, id: None, puzzle }, &item.text());
                Found::Record
            } else {
                self.value(item, puzzle, false)?
            };
            match (found, here) {
                (Found::Nothing, Found::Record) if nth > 0 => {
                    let first_new = self.sink.len();
                    items[..nth]
                        .iter()
                        .for_each(|&(_, item)| lacks_cube(item, puzzle, self.frame, self.sink));
                    self.sink.move_back(first_new, start);
                }
                (Found::Record, Found::Nothing) => lacks_cube(item, puzzle, self.frame, self.sink),
                _ => {}
            }
            found = found.max(here);
        }
        Ok(found.min(Found::Cubes))
    }

    fn object(&mut self, mut fields: Children, puzzle: Puzzle) -> Result<Found, Fault> {
        if cstimer::read(&fields, self.frame, self.sink)? {
            return Ok(Found::Cubes);
        }
        let wanted = self.sink.options.column.as_deref().or(self.field.as_deref());
        let columns = Columns::new(fields.iter().map(|(name, _)| &**name), wanted);
        let cell = |i: usize| fields[i].1.text();
        if let Some(column) = self.cube_field(&fields, &columns) {
            let about = About { line: self.frame.line_of(fields[column].1.0), id: None, puzzle };
            self.sink.record(about, &columns, column, cell);
            return Ok(Found::Record);
        }
        let mut puzzle = columns.puzzle(usize::MAX, cell).or(puzzle);
        if let Some(list) = columns.cube.map(|column| fields[column].1)
            && let Some(moves) = joined_moves(list)?
        {
            let about = About { line: self.frame.line_of(list.0), id: columns.id(cell), puzzle };
            self.sink.cell(about, &moves);
            return Ok(Found::Record);
        }
        // In WCIF, what has rounds is an event.
        if let Some(id) = columns.id.filter(|_| fields.iter().any(|(name, _)| name == "rounds")) {
            puzzle = Puzzle::from_label(&cell(id)).or(puzzle);
        }
        let named = columns.cube.map(|column| fields[column].0.clone());
        fields.sort_by_key(|(name, _)| name.starts_with("extra"));
        let mut found = Found::Nothing;
        for (name, value) in
            fields.iter().filter(|(_, value)| value.is_array() || value.is_object())
        {
            let is_list = named.as_ref() == Some(name)
                || self.sink.options.column.is_none()
                    && Name::new(name).as_str().ends_with("scrambles");
            // Lists may be filed under their puzzles' names.
            let own =
                Some(Puzzle::from_label(name)).filter(|own| own.is_known() && value.is_array());
            found = found.max(self.value(*value, own.unwrap_or(puzzle), is_list)?);
        }
        Ok(found.min(Found::Cubes))
    }

    fn cube_field(&mut self, fields: &Children, columns: &Columns) -> Option<usize> {
        let is_plain =
            |&column: &usize| !fields[column].1.is_array() && !fields[column].1.is_object();
        if columns.cube.is_some() || !self.by_content || self.field.is_some() {
            return columns.cube.filter(is_plain);
        }
        let string =
            |i: usize| if fields[i].1.is_string() { fields[i].1.text() } else { "".into() };
        let column = columns.by_content(fields.len(), string)?;
        *self.field = Some(fields[column].0.to_string());
        Some(column)
    }
}

/// One scramble from an array of single moves, such as `["R", "U2"]`.
fn joined_moves(list: Value) -> Result<Option<String>, Fault> {
    let items = if list.is_array() { list.children()? } else { return Ok(None) };
    let moves: Vec<_> = items.iter().map(|(_, item)| item.text()).collect();
    let are_single =
        moves.iter().all(|text| text.chars().count() <= 4 && !text.trim().contains(' '));
    Ok(are_single.then(|| moves.join(" ")))
}

fn lacks_cube(item: Value, puzzle: Puzzle, frame: &Frame, sink: &mut Sink) {
    let own = about(item, frame.line_of(item.0));
    sink.damaged(About { puzzle: own.puzzle.or(puzzle), ..own }, item.0, "the scramble is missing");
}

/// The id and the puzzle of a record that has no cube.
pub fn about(record: Value, line: u64) -> About {
    let fields = record.children().unwrap_or_default();
    let columns = Columns::new(fields.iter().map(|(name, _)| &**name), None);
    let cell = |i: usize| fields[i].1.text();
    About { line, id: columns.id(cell), puzzle: columns.puzzle(usize::MAX, cell) }
}

/// What to say of a value that holds no cube.
pub fn no_field(value: Value, options: &Options) -> String {
    let problem = match &options.column {
        Some(column) => format!("there is no field `{column}` with scrambles"),
        None => "no field holds a scramble; name one with --column".to_owned(),
    };
    let fields = value.children().unwrap_or_default();
    let names = fields
        .iter()
        .take(30)
        .map(|(name, _)| name.chars().take(40).flat_map(char::escape_debug).collect());
    let names: Vec<String> = names.filter(|name: &String| !name.is_empty()).collect();
    if names.is_empty() {
        problem
    } else {
        format!("{problem} (the fields are {})", names.join(", "))
    }
}
