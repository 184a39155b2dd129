//! Which field of a JSON file holds the cubes, and reading its rows by that.

use std::{borrow::Cow, collections::HashSet};

use indexmap::IndexMap;

use super::rows::{KEYS, Row};
use crate::read::{
    cube::{Class, are_commutators, bracketed, classify, is_meant_as_cube, is_shaped_like_moves},
    error::Fault,
    limits::HEAD,
    options::Options,
    sink::{About, Extra, Sink},
    table::{Candidates, Column, Columns, Record},
    words::brief,
};

/// How many names are weighed. A map may have millions.
const MAX_NAMES: usize = 1000;

/// The first cells under each name.
#[derive(Default)]
pub struct Survey(IndexMap<String, Field>);

#[derive(Default)]
struct Field {
    declares_cubes: bool,
    cells: Vec<String>,
    /// The lists whose items have it.
    lists: HashSet<String>,
    /// Whether it is in several rows that have other cells too.
    repeats: bool,
}

/// Where the cubes are.
#[derive(Default)]
pub struct Place {
    /// The name of their field, unless the usual ones declare them or the file is a map.
    name: Option<String>,
    /// Whether a cube may have any name, which is its id.
    pub is_map: bool,
    has_commutators: bool,
    /// The lists in which every item should have a cube.
    lists: HashSet<String>,
    /// The same, for the summary.
    pub description: String,
}

impl Survey {
    /// Notes the cells of `row`, and tells whether it is a cube's record.
    pub fn add(&mut self, row: &Row) -> bool {
        let is_record = row.whole.is_object() || row.whole.is_array() && row.cells.len() > 1;
        let mut is_declared = false;
        for (name, cell) in row.leaves() {
            if !self.0.contains_key(name) {
                let declares_cubes = Columns::declares_cubes(name);
                if declares_cubes || self.0.len() < MAX_NAMES {
                    self.0.insert(name.to_string(), Field { declares_cubes, ..Field::default() });
                }
            }
            let Some(field) = self.0.get_mut(name) else { continue };
            is_declared |= field.declares_cubes;
            field.repeats |= is_record && !field.cells.is_empty();
            field.cells.extend((field.cells.len() < HEAD).then(|| cell.to_string()));
            field.lists.extend(row.list.filter(|&it| !field.lists.contains(it)).map(str::to_owned));
        }
        is_declared
    }

    pub fn place(&self, options: &Options) -> Result<Place, Fault> {
        let names: Vec<Cow<str>> = self.0.keys().map(Cow::from).collect();
        let columns: Vec<Column> = self
            .0
            .iter()
            .map(|(name, it)| Column { name, cells: it.cells.iter().map(|it| &**it).collect() })
            .collect();
        let field = |i: usize, name: Option<String>| Place {
            has_commutators: are_commutators(&names[i], &columns[i].cells),
            lists: self.0[i].lists.clone(),
            description: match &*names[i] {
                "" => "lists".into(),
                KEYS => "cubes as keys".into(),
                name => format!("field {}", brief(name)),
            },
            name,
            is_map: false,
        };
        let wanted = options
            .column_number()
            .map(|i| format!("column_{}", i + 1))
            .filter(|it| self.0.contains_key(it));
        let wanted = wanted.or(options.column.clone());
        let no_field = || Fault::no_place("field", options.column.as_deref(), &names);
        match Columns::new(&names, wanted.as_deref()).cube {
            Some(i) => return Ok(field(i, wanted)),
            None if wanted.is_some() => return Err(no_field()),
            None => {}
        }
        let Candidates { named, all, rivals } = Candidates::among(&columns, options);
        let is_map = all.len() > 1 && !all.iter().any(|&i| self.0[i].repeats);
        let has_moves =
            |&i: &usize| columns[i].cells.iter().any(|it| classify(it, options) == Class::Code);
        let only = match rivals[..] {
            _ if named.is_some() => named,
            [only] if !is_map => Some(only),
            [first, second] | [first, second, _] if !is_map && !self.0[first].lists.is_empty() => {
                return Err(Fault::tie("field", &names[first], &names[second]));
            }
            [] if names.is_empty() => return Ok(Place::default()),
            [] => Some(self.0.get_index_of("").filter(has_moves).ok_or_else(no_field)?),
            _ => None,
        };
        let map = || Place {
            is_map: true,
            has_commutators: are_commutators(
                "",
                &Vec::from_iter(all.iter().flat_map(|&i| &columns[i].cells).copied()),
            ),
            description: "a map from ids to cubes".into(),
            ..Place::default()
        };
        Ok(only.map_or_else(map, |i| field(i, Some(names[i].to_string()))))
    }
}

impl Place {
    /// Sends the cubes of `row` and accounts for its other cells. Tells whether it is a cube's record.
    pub fn read(&self, row: &Row, line_of: impl Fn(&str) -> u64, sink: &mut Sink) -> bool {
        let line = |i: usize| line_of(row.values[i].unwrap_or(row.whole).0);
        let about = |line, sink: &Sink| About {
            extra: sink.extra(|| Extra::in_session(&row.scope.session)),
            ..About::new(line, row.scope.label)
        };
        let columns = Columns::new(&row.names, self.name.as_deref());
        let column = columns.cube.filter(|&i| row.values[i].is_some() && !self.is_map);
        let mut cells = Cow::from(&row.cells);
        for (i, cell) in row.cells.iter().enumerate() {
            if self.has_commutators
                && (self.is_map || Some(i) == column)
                && let Some(text) = bracketed(cell)
            {
                cells.to_mut()[i] = text.into();
            }
        }
        let record = Record { names: &row.names, cells: &cells, columns: &columns };
        for (i, (name, cell)) in row.names.iter().zip(&*cells).enumerate() {
            if Some(i) == column {
                record.send(i, about(line(i), sink), sink);
            } else if row.values[i].is_none() && column.is_none() || columns.result.is_some() {
                // Its own rows are still to come, or it is one of our own solutions.
            } else if self.is_map
                && (is_shaped_like_moves(cell) || is_meant_as_cube(cell, &sink.options))
            {
                let id = if row.whole.is_object() {
                    Some(name)
                } else {
                    row.cells.get(1).filter(|_| i == 0)
                };
                sink.cell(About { id: id.map(|id| id.to_string()), ..about(line(i), sink) }, cell);
            } else {
                let place = || (format!("field {}", brief(name)), "; --column chooses the field");
                cell.split('"').for_each(|text| sink.pass_over(line(i), text, place));
            }
            if column.is_some() {
                sink.pass_over(line(i), name, || (format!("field {KEYS}"), ""));
            }
        }
        if column.is_none() && row.list.is_some_and(|list| self.lists.contains(list)) {
            let about = record.about(|_| false, about(line_of(row.whole.0), sink), sink);
            sink.damaged(about, row.whole.0, "the scramble is missing");
        }
        column.is_some()
    }
}
