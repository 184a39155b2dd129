//! Sending the cubes of a JSON value, once their place is known, and accounting for all other strings.

use std::borrow::Cow;

use super::{
    scope::{Scope, Sessions},
    survey::{Place, name_of, names_a_list, text_of},
    value::{Children, Value, names_and_texts},
};
use crate::read::{
    cube::{Class, classify, classify_cell, is_shaped_like_moves},
    error::Fault,
    exporters::cstimer,
    limits::{HEAD, MAX_JSON_DEPTH},
    options::Options,
    puzzle::Kind,
    sink::{About, Extra, Sink},
    table::{Columns, Layout, Record, Row, Table, bracketed},
    words::brief,
};

pub struct Walk<'a> {
    place: &'a Place,
    sink: &'a mut Sink,
    sessions: Sessions,
    /// The first line, and the address of each line break after it.
    line: u64,
    breaks: Vec<usize>,
    depth: usize,
    /// Where the first cube was, for the summary.
    pub found: Option<String>,
}

impl<'a> Walk<'a> {
    /// A walk through values in `text`, which starts on `line`.
    pub fn new(text: &str, line: u64, place: &'a Place, sink: &'a mut Sink) -> Walk<'a> {
        let breaks =
            memchr::memchr_iter(b'\n', text.as_bytes()).map(|at| text.as_ptr().addr() + at);
        Walk {
            place,
            sink,
            sessions: Sessions::default(),
            line,
            breaks: breaks.collect(),
            depth: 0,
            found: None,
        }
    }

    /// Reads a whole document or line. One without a cube is missing it, if it is one of several.
    pub fn root(&mut self, value: Value, is_item: bool) -> Result<(), Fault> {
        let scope = Scope::default();
        if let Some(state) = value.state() {
            self.send(value, &state, None, &scope, "states");
        } else if !self.value(value, "", None, &scope, is_item)? && is_item {
            self.lacks_cube(value, &scope)?;
        }
        Ok(())
    }

    /// Reads `value`, which is under `name` and has the `key`. Tells whether it holds cubes.
    fn value(
        &mut self,
        value: Value,
        name: &str,
        key: Option<&str>,
        scope: &Scope,
        is_item: bool,
    ) -> Result<bool, Fault> {
        self.sink.check_size()?;
        if let Some(text) = text_of(value, name, is_item) {
            let is_cube = match self.place {
                Place::Map => {
                    is_shaped_like_moves(&text) && !text.chars().all(char::is_alphabetic)
                        || classify_cell(&text, &self.sink.options) >= Class::Typo
                }
                _ => self.is_wanted(name) && key.is_none_or(|key| key != name),
            };
            if is_cube {
                self.send(value, &text, key, scope, "lists");
            } else {
                self.pass_over(value, name, &text);
            }
            return Ok(is_cube);
        } else if self.depth >= MAX_JSON_DEPTH {
            return Err(Fault::too_deep().at(self.line));
        }
        self.depth += 1;
        let children = value.children()?;
        let found = match value.is_array() {
            true => self.array(&children, name, scope, None),
            false => self.object(&children, name, scope),
        };
        self.depth -= 1;
        found
    }

    fn is_wanted(&self, name: &str) -> bool {
        match self.place {
            Place::Declared => names_a_list(name) || Columns::declares_cubes(name),
            Place::Field(field, _) => field == name,
            Place::Map | Place::Keys => false,
        }
    }

    fn array(
        &mut self,
        items: &Children,
        name: &str,
        scope: &Scope,
        header: Option<Value>,
    ) -> Result<bool, Fault> {
        let options = &self.sink.options;
        let values = || header.into_iter().chain(items.iter().map(|item| item.1));
        if (self.is_wanted(name) || *self.place == Place::Map || options.column.is_some())
            && let Some(mut table) = table_of(values(), options).map_err(|it| it.at(self.line))?
        {
            self.found.get_or_insert(format!("rows, {}", table.layout.describe()));
            for (value, nth) in values().zip(0..) {
                table.read(row_of(value, nth)?, self.about(value, scope), self.sink)?;
                self.sink.check_size()?;
            }
            return Ok(true);
        }
        // Beside a cube or its record, whatever is like it should be one too.
        let is_cube = |it: &Value| it.is_string() && classify(&it.text(), options) == Class::Cube;
        let has_cubes = *self.place == Place::Map && values().any(|it| is_cube(&it));
        let mut objects = values().filter(|it| it.is_object()).take(HEAD);
        let has_records =
            objects.any(|it| it.children().is_ok_and(|it| self.cube_field(&it).is_some()));
        let mut found = false;
        for &(_, item) in items {
            if has_cubes && item.is_string() {
                self.send(item, &item.text(), None, scope, "lists");
            } else if !self.value(item, name, None, scope, true)? {
                if !has_records {
                    continue;
                }
                self.lacks_cube(item, scope)?;
            }
            found = true;
        }
        Ok(found)
    }

    /// What the names of `fields` say, and their cube if they are the record of one.
    fn cube_field<'v>(&self, fields: &Children<'v>) -> Option<(Columns, usize, Cow<'v, str>)> {
        let wanted = match self.place {
            Place::Declared => None,
            Place::Field(field, _) => Some(&**field),
            Place::Map | Place::Keys => return None,
        };
        let columns =
            Columns::new(&Vec::from_iter(fields.iter().map(|it| Cow::from(&*it.0))), wanted);
        let (name, value) = &fields[columns.cube?];
        let is_scalar = !value.is_array() && !value.is_object();
        let text = if is_scalar { Some(value.text()) } else { text_of(*value, name, false) };
        Some((columns.clone(), columns.cube?, text?))
    }

    fn object(&mut self, fields: &Children, name: &str, scope: &Scope) -> Result<bool, Fault> {
        if fields.iter().any(|(name, value)| cstimer::session_number(name, value.0).is_some()) {
            self.found = Some("a csTimer backup".into());
            let line_of = |part: &str| line_of(self.line, &self.breaks, part);
            cstimer::read(fields.iter().map(|(name, it)| (&**name, it.0)), line_of, self.sink)?;
            return Ok(true);
        }
        let (names, mut cells) = names_and_texts(fields);
        if let Some((columns, column, text)) = self.cube_field(fields) {
            cells[column] = self.commutator(&text).map_or(text, Cow::from);
            let record = Record { names: &names, cells: &cells, columns: &columns };
            let mut about =
                self.about(fields[column].1, self.sessions.of(&record).unwrap_or(scope));
            about.label = about.label.or(scope.label);
            record.send(column, about, self.sink);
            self.found.get_or_insert_with(|| format!("field {}", brief(&names[column])));
            let others =
                fields.iter().enumerate().filter(|&(i, _)| i != column && columns.result.is_none());
            others.for_each(|(_, (name, value))| self.pass_over(*value, name, &value.text()));
            return Ok(true);
        }
        let columns = Columns::new(&names, None);
        let scope =
            scope.inside(fields, &Record { names: &names, cells: &cells, columns: &columns })?;
        self.sessions.note(fields)?;
        // Among cases numbered from 1, the 222nd is not the 2x2x2's.
        let has_numbers =
            names.iter().any(|key| key.parse::<u32>().is_ok() && Kind::from_id(key).is_none());
        // pandas writes the names of the columns beside the rows.
        let header =
            fields.iter().find(|it| ["columns", "header", "headers", "fields"].contains(&&*it.0));
        let (extras, others): (Vec<_>, Vec<_>) =
            fields.iter().partition(|it| it.0 == "extraScrambles");
        let mut found = false;
        for (key, value) in others.into_iter().chain(extras) {
            let scope = if has_numbers { scope.clone() } else { scope.under(key, *value) };
            let name = name_of(key, name);
            if *self.place == Place::Keys && classify(key, &self.sink.options) == Class::Cube {
                self.send(*value, key, None, &scope, "cubes as keys");
                found = true;
            } else {
                self.pass_over(*value, "", key);
            }
            found |= match header
                .filter(|it| it.0 != *key && value.0.starts_with("[") && it.1.is_array())
            {
                Some((_, header)) => self.array(&value.children()?, name, &scope, Some(*header))?,
                None => self.value(*value, name, Some(key), &scope, false)?,
            };
        }
        Ok(found)
    }

    fn send(&mut self, value: Value, text: &str, id: Option<&str>, scope: &Scope, place: &str) {
        self.found
            .get_or_insert_with(|| id.map_or(place, |_| "a map from ids to cubes").to_owned());
        let about = About { id: id.map(str::to_owned), ..self.about(value, scope) };
        self.sink.cell(about, self.commutator(text).as_deref().unwrap_or(text));
    }

    fn commutator(&self, text: &str) -> Option<String> {
        matches!(self.place, Place::Field(_, true)).then(|| bracketed(text))?
    }

    fn lacks_cube(&mut self, item: Value, scope: &Scope) -> Result<(), Fault> {
        let (names, cells) = names_and_texts(&item.children()?);
        let record = Record { names: &names, cells: &cells, columns: &Columns::new(&names, None) };
        let about = record.about(|_| false, self.about(item, scope), self.sink);
        self.sink.damaged(about, item.0, "the scramble is missing");
        Ok(())
    }

    fn pass_over(&mut self, value: Value, name: &str, text: &str) {
        self.sink.pass_over(line_of(self.line, &self.breaks, value.0), text, || match name {
            "" => ("keys and lists".to_owned(), ""),
            name => (format!("field {}", brief(name)), "; --column chooses the field"),
        });
    }

    fn about(&self, value: Value, scope: &Scope) -> About {
        let extra = self.sink.extra(|| Extra::in_session(&scope.session));
        About { extra, ..About::new(line_of(self.line, &self.breaks, value.0), scope.label) }
    }
}

/// The line of `part`, or the first if it is not a slice of the text.
fn line_of(first: u64, breaks: &[usize], part: &str) -> u64 {
    first + breaks.partition_point(|&at| at < part.as_ptr().addr()) as u64
}

/// The table that `values` are the rows of, unless they are not all arrays or have only cubes.
pub fn table_of<'v>(
    values: impl Iterator<Item = Value<'v>>,
    options: &Options,
) -> Result<Option<Table>, Fault> {
    let mut rows = Vec::new();
    for (value, nth) in values.take(HEAD).zip(0..) {
        if !value.is_array() || value.state().is_some() {
            return Ok(None);
        }
        rows.push(row_of(value, nth)?);
    }
    let is_move = |cell: &str| classify(cell, options) >= Class::Code || is_shaped_like_moves(cell);
    match Layout::guess(&rows, options) {
        _ if options.column.is_none() && rows.iter().all(|row| row.filled().all(is_move)) => {
            Ok(None)
        }
        Err(fault) if fault.holds_no_cubes => Ok(None),
        layout => Ok(Some(Table::new(layout?))),
    }
}

pub fn row_of(array: Value, nth: u64) -> Result<Row, Fault> {
    let cell =
        |(_, value): (_, Value<'_>)| value.cube().unwrap_or(value.text()).into_owned().into();
    Ok(Row { line: nth, cells: array.children()?.into_iter().map(cell).collect() })
}
