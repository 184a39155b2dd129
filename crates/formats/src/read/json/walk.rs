//! Finding the cubes in a JSON value of any shape.
//!
//! | Shape | Example |
//! |---|---|
//! | A record, with one field of cubes | `{"id": 1, "scramble": "R U"}` |
//! | A list | `{"scrambles": ["R U", "F D"]}` |
//! | A map from ids to cubes | `{"T": "R U", "Y": "F D"}` |
//! | Cubes as keys | `{"R U": {}, "F D": {}}` |
//! | Rows | `[["333", "R U"], ["222", "F R"]]` |
//!
//! A puzzle's label holds for all that is inside the object that has it.

use std::{borrow::Cow, collections::HashSet};

use super::{
    cstimer,
    frame::Frame,
    sessions::{Scope, Sessions, label_in_settings},
    used::Used,
    value::{Children, Value, too_many_items},
};
use crate::read::{
    MAX_JSON_ITEMS, Options,
    account::brief,
    columns::{Columns, Name, Record},
    error::Fault,
    extra::Extra,
    label::{Kind, Label},
    layout::Layout,
    looks,
    sink::{About, Sink},
};

/// What one value of a file teaches about the next ones.
#[derive(Default)]
pub struct Lessons {
    /// The field that was found to hold the cubes by its content.
    field: Option<String>,
    /// The layout of JSON Lines that are arrays.
    rows: Rows,
    /// Where the first cube was, for the summary.
    pub place: Option<String>,
}

/// The arrays in one array, as far as they have been read as a table.
#[derive(Default)]
struct Rows {
    header: Option<Vec<Cow<'static, str>>>,
    layout: Option<Layout>,
}

pub struct Walk<'a> {
    frame: &'a Frame,
    lessons: &'a mut Lessons,
    sink: &'a mut Sink,
    pass: Pass,
    sessions: Sessions,
    used: Used,
}

/// What is taken as a cube. Each pass is made only if those before it have found nothing.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Pass {
    /// What a field's name declares.
    Names,
    /// Any string that is plainly a cube.
    Strings,
    /// Also arrays and objects that spell one out.
    Structures,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    /// A line of JSON Lines, or an item of an array.
    Item,
    /// If it is an array, its strings are cubes.
    List,
    Other,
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
    pub fn new(frame: &'a Frame, lessons: &'a mut Lessons, sink: &'a mut Sink) -> Walk<'a> {
        Walk {
            frame,
            lessons,
            sink,
            pass: Pass::Names,
            sessions: Sessions::default(),
            used: Used::default(),
        }
    }

    /// Sends every cube in `root` to the sink, and tells whether it is a value that holds cubes.
    pub fn all(mut self, root: Value, is_line: bool) -> Result<bool, Fault> {
        let found = self.root(root, is_line)?;
        self.used.report_the_rest(self.frame, self.sink);
        Ok(found != Found::Nothing)
    }

    fn root(&mut self, root: Value, is_line: bool) -> Result<Found, Fault> {
        let scope = Scope::default();
        if let Some(state) = root.state() {
            return Ok(self.cube(root, &state, None, &scope));
        } else if root.is_array() && root.0[1..].trim_start() == "]" {
            return Ok(Found::Cubes);
        } else if root.is_array() && is_line {
            let mut rows = std::mem::take(&mut self.lessons.rows);
            let is_row = self.row(root, &mut rows, &scope);
            self.lessons.rows = rows;
            if is_row? {
                return Ok(Found::Cubes);
            }
        }
        let role = if root.is_array() {
            Role::List
        } else if is_line {
            Role::Item
        } else {
            Role::Other
        };
        for pass in [Pass::Names, Pass::Strings, Pass::Structures] {
            self.pass = pass;
            let found = self.value(root, &scope, role)?;
            if found != Found::Nothing || self.sink.options.column.is_some() {
                return Ok(found);
            }
        }
        Ok(Found::Nothing)
    }

    fn value(&mut self, value: Value, scope: &Scope, role: Role) -> Result<Found, Fault> {
        if value.is_array() {
            self.array(&value.children()?, scope, role == Role::List, Rows::default())
        } else if value.is_object() {
            self.object(value, scope, role)
        } else {
            Ok(Found::Nothing)
        }
    }

    /// The text of `value`, if it is of a type that this pass takes as a cube.
    fn text<'v>(&self, value: Value<'v>) -> Option<Cow<'v, str>> {
        match self.pass {
            _ if value.is_string() => Some(value.text()),
            Pass::Structures => value.spelt_out().map(Cow::from),
            _ => None,
        }
    }

    fn array(
        &mut self,
        items: &Children,
        scope: &Scope,
        is_list: bool,
        mut rows: Rows,
    ) -> Result<Found, Fault> {
        let looks = self.sink.options.looks();
        let is_cube = |item| self.text(item).is_some_and(|text| looks.is_plainly_cube(&text));
        let is_list =
            is_list || self.pass > Pass::Names && items.iter().any(|&(_, item)| is_cube(item));
        let may_be_rows = self.pass > Pass::Names || self.sink.options.column.is_some();
        let role = if self.pass > Pass::Names && have_other_keys(items)? {
            Role::Other
        } else {
            Role::Item
        };
        let (start, mut found) = (self.sink.len(), Found::Nothing);
        for (nth, &(_, item)) in items.iter().enumerate() {
            self.check()?;
            let here = match self.text(item).filter(|_| is_list) {
                Some(text) => self.cube(item, &text, None, scope),
                None if may_be_rows && item.is_array() && self.row(item, &mut rows, scope)? => {
                    Found::Cubes
                }
                None => self.value(item, scope, role)?,
            };
            match (found, here) {
                (Found::Nothing, Found::Record) if nth > 0 => {
                    let first_new = self.sink.len();
                    items[..nth].iter().try_for_each(|&(_, item)| self.lacks_cube(item, scope))?;
                    self.sink.move_back(first_new, start);
                }
                (Found::Record, Found::Nothing) => self.lacks_cube(item, scope)?,
                _ => {}
            }
            found = found.max(here);
        }
        Ok(found.min(Found::Cubes))
    }

    /// Reads the array `row` if it is a row of a table, and tells whether it was.
    fn row(&mut self, row: Value, rows: &mut Rows, scope: &Scope) -> Result<bool, Fault> {
        let (values, options) = (row.children()?, &self.sink.options);
        let cell = |&(_, value)| self.text(value).unwrap_or_else(|| value.scalar());
        let cells: Vec<Cow<str>> = values.iter().map(cell).collect();
        if rows.layout.is_none() {
            rows.layout = Layout::from_header(&cells, options);
            if rows.layout.is_some() {
                return Ok(true);
            }
            let is_cube = |cell: &Cow<str>| options.looks().is_meant_as_cube(cell);
            let header = rows.header.as_deref().filter(|names| names.len() == cells.len());
            if header.is_none() && options.column.is_none() && cells.iter().all(is_cube) {
                return Ok(false);
            }
            rows.layout = Layout::from_row(&cells, header, options)
                .filter(|_| options.column_name().is_none());
        }
        let Some(layout) = &rows.layout else {
            rows.header = names_in(&values).or(rows.header.take());
            return Ok(false);
        };
        let used = (0..values.len()).filter(|&i| layout.has_cubes(i) && !cells[i].is_empty());
        used.for_each(|i| self.mark(values[i].1));
        self.lessons.place.get_or_insert_with(|| format!("rows, {}", layout.describe()));
        layout.send(&cells, self.about(row, scope), self.sink);
        Ok(true)
    }

    fn object(&mut self, object: Value, scope: &Scope, role: Role) -> Result<Found, Fault> {
        let fields = object.children()?;
        if cstimer::read(&fields, self.frame, self.sink)? {
            self.mark(object);
            self.lessons.place = Some("a csTimer backup".into());
            return Ok(Found::Cubes);
        }
        let names: Vec<Cow<str>> = fields.iter().map(|(name, _)| Cow::from(&**name)).collect();
        let wanted = self.sink.options.column.as_deref().or(self.lessons.field.as_deref());
        let columns = Columns::new(&names, wanted);
        let mut cells: Vec<Cow<str>> = fields.iter().map(|(_, value)| value.text()).collect();
        let texts: Vec<Cow<str>> = match self.pass {
            Pass::Names => Vec::new(),
            _ => fields.iter().map(|&(_, value)| self.text(value).unwrap_or_default()).collect(),
        };
        let is_map = self.is_map(&names, &texts, role);
        if !is_map && let Some((column, text)) = self.cube_field(&fields, &columns, &texts)? {
            cells[column] = text;
            self.record(
                object,
                &fields,
                Record { names: &names, cells: &cells, columns: &columns },
                column,
                scope,
            );
            return Ok(Found::Record);
        }
        let mut scope = scope.clone();
        scope.label = columns.label(&cells).or(label_in_settings(&fields)?).or(scope.label);
        // In WCIF, what has rounds is an event.
        if let Some(id) = columns.id.filter(|_| names.contains(&"rounds".into())) {
            scope.label = Label::from_id(&cells[id]).or(scope.label);
        }
        if let Some(name) = names.iter().position(|name| name == "name") {
            scope.session = brief(&cells[name]);
        }
        self.sessions.note(&fields)?;
        self.contents(&fields, columns.cube, is_map.then_some(&texts), &scope)
    }

    /// Whether an object with these fields maps ids to cubes, rather than describes one cube.
    fn is_map(&self, names: &[Cow<str>], texts: &[Cow<str>], role: Role) -> bool {
        let looks = self.sink.options.looks();
        let cubes = || (0..texts.len()).filter(|&i| looks.is_sequence(&texts[i]));
        let least = match &self.lessons.field {
            // An object of one field, which the records before it did not have.
            Some(field) if names.len() == 1 && names[0] != **field => 1,
            _ if role == Role::Item => 4,
            _ if self.lessons.place.as_deref() == Some(BY_ID) => 1,
            _ => 2,
        };
        cubes().count() >= least
            && !cubes().any(|i| Columns::is_likely(Name::new(&names[i]).as_str()))
            && !looks.has_solution(names, cubes().map(|i| &*texts[i]))
    }

    /// The field that has a record's cube, and its text.
    fn cube_field<'v>(
        &mut self,
        fields: &Children<'v>,
        columns: &Columns,
        texts: &[Cow<'v, str>],
    ) -> Result<Option<(usize, Cow<'v, str>)>, Fault> {
        if let Some(column) = columns.cube {
            let value = fields[column].1;
            let text = match value.is_array() || value.is_object() {
                true => value.state().or(value.joined_moves()?).map(Cow::from),
                false => Some(value.text()),
            };
            return Ok(text.map(|text| (column, text)));
        }
        // Where the records so far had one field, another of this one is not its cube.
        let column = columns
            .by_content(texts, self.sink.options.looks())
            .filter(|_| self.lessons.field.is_none());
        Ok(column.map(|column| {
            self.lessons.field = Some(fields[column].0.to_string());
            (column, texts[column].clone())
        }))
    }

    fn record(
        &mut self,
        object: Value,
        fields: &Children,
        record: Record,
        column: usize,
        scope: &Scope,
    ) {
        let (name, value) = &fields[column];
        self.mark(if record.columns.result.is_some() { object } else { *value });
        self.lessons.place.get_or_insert_with(|| format!("field {}", brief(name)));
        let session = self.sessions.of(&record);
        let mut about = self.about(*value, session.unwrap_or(scope));
        about.label = about.label.or(scope.label);
        record.send(column, about, self.sink);
    }

    /// Reads the fields of an object that is no record. `named` is the one named as the cubes', and
    /// `map` has their texts if the object is a map.
    fn contents(
        &mut self,
        fields: &Children,
        named: Option<usize>,
        map: Option<&Vec<Cow<str>>>,
        scope: &Scope,
    ) -> Result<Found, Fault> {
        // Among cases numbered from 1, the 222nd is not the 2x2x2's.
        let is_number = |name: &str| name.parse::<u32>().is_ok() && Kind::from_id(name).is_none();
        let has_numbers = fields.iter().any(|(name, _)| is_number(name));
        let mut order: Vec<usize> = (0..fields.len()).collect();
        order.sort_by_key(|&i| fields[i].0.starts_with("extra") && map.is_none());
        let mut found = Found::Nothing;
        for i in order {
            self.check()?;
            let (name, value) = (&*fields[i].0, fields[i].1);
            let looks = self.sink.options.looks();
            let is_cube = |text: &&Cow<str>| {
                looks.is_meant_as_cube(text) || looks::is_shaped_like_moves(text)
            };
            let mut here = Found::Nothing;
            if let Some(text) = map.map(|texts| &texts[i]).filter(is_cube) {
                self.lessons.place.get_or_insert_with(|| BY_ID.into());
                here = self.cube(value, text, Some(name), scope);
            } else if value.is_array() || value.is_object() {
                // Lists may be filed under their puzzles' names.
                let own = match Kind::from_id(name).filter(|_| !has_numbers) {
                    Some(kind) if value.is_array() => Label::Firm(kind),
                    kind => kind.map_or(Label::None, Label::Hint).or(scope.label),
                };
                let scope = Scope {
                    label: if own == Label::None { scope.label } else { own },
                    ..scope.clone()
                };
                let is_list = named == Some(i)
                    || self.sink.options.column.is_none()
                        && Name::new(name).as_str().ends_with("scrambles");
                here = match value.is_array() {
                    true => self.array(
                        &value.children()?,
                        &scope,
                        is_list,
                        Rows { header: header_among(fields)?, layout: None },
                    )?,
                    false => self.object(value, &scope, Role::Other)?,
                };
            }
            if here == Found::Nothing
                && self.pass > Pass::Names
                && self.sink.options.looks().is_sequence(name)
            {
                self.lessons.place.get_or_insert_with(|| "cubes as keys".into());
                here = self.cube(self.frame.key_of(value), name, None, scope);
            }
            found = found.max(here);
        }
        Ok(found.min(Found::Cubes))
    }

    /// Sends `value`, which is a cube by itself.
    fn cube(&mut self, value: Value, text: &str, id: Option<&str>, scope: &Scope) -> Found {
        self.mark(value);
        self.sink.cell(
            About { id: id.map(str::to_owned), extra: None, ..self.about(value, scope) },
            text,
        );
        Found::Record
    }

    fn lacks_cube(&mut self, item: Value, scope: &Scope) -> Result<(), Fault> {
        let own = about(item, self.frame.line_of(item.0), self.sink);
        self.sink.damaged(
            About { label: own.label.or(scope.label), ..own },
            item.0,
            "the scramble is missing",
        );
        self.check()
    }

    fn about(&self, value: Value, scope: &Scope) -> About {
        let extra = self.sink.extra(|| Extra::in_session(&scope.session));
        About { extra, ..About::new(self.frame.line_of(value.0), scope.label) }
    }

    fn check(&mut self) -> Result<(), Fault> {
        if self.sink.len() > MAX_JSON_ITEMS {
            Err(too_many_items())
        } else {
            self.sink.check_memory()
        }
    }

    fn mark(&mut self, value: Value) {
        self.used.add(value, self.frame);
    }
}

const BY_ID: &str = "a map from ids to cubes";

/// The strings of an array that has nothing else.
fn names_in(values: &Children) -> Option<Vec<Cow<'static, str>>> {
    values
        .iter()
        .map(|(_, value)| value.is_string().then(|| value.text().into_owned().into()))
        .collect()
}

/// The names of the columns, where an object has them beside its rows, as pandas writes it.
fn header_among(fields: &Children) -> Result<Option<Vec<Cow<'static, str>>>, Fault> {
    let is_header = |name: &str| matches!(name, "columns" | "header" | "headers" | "fields");
    match fields.iter().take(10).find(|(name, _)| is_header(name)) {
        Some((_, names)) => Ok(names_in(&names.children()?)),
        None => Ok(None),
    }
}

/// The id and the puzzle of a record that has no cube.
pub fn about(record: Value, line: u64, sink: &Sink) -> About {
    let fields = record.children().unwrap_or_default().into_iter().filter(|_| record.is_object());
    let (names, cells): (Vec<_>, Vec<_>) = fields.map(|(name, value)| (name, value.text())).unzip();
    let columns = Columns::new(&names, None);
    Record { names: &names, cells: &cells, columns: &columns }.about(
        |_| false,
        About::line(line),
        sink,
    )
}

/// What to say of a value that holds no cube.
pub fn no_field(value: Value, options: &Options) -> String {
    let problem = match &options.column {
        Some(column) => format!("there is no field `{column}` with scrambles"),
        None => "no field holds a scramble; name one with --column".to_owned(),
    };
    let fields = value.children().unwrap_or_default();
    let names = fields.iter().take(30).map(|(name, _)| brief(name).escape_debug().to_string());
    let names: Vec<String> = names.filter(|name| !name.is_empty()).collect();
    if names.is_empty() {
        problem
    } else {
        format!("{problem} (the fields are {})", names.join(", "))
    }
}

/// Whether the first two `items` are objects with no key in common, as records would have.
fn have_other_keys(items: &Children) -> Result<bool, Fault> {
    let [(_, first), (_, second), ..] = items[..] else { return Ok(false) };
    if !first.is_object() || !second.is_object() {
        return Ok(false);
    }
    let keys: HashSet<_> = first.children()?.into_iter().map(|(key, _)| key).collect();
    Ok(second.children()?.iter().all(|(key, _)| !keys.contains(key)))
}
