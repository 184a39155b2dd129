//! JSON of any shape as rows of named cells.
//!
//! | Shape | Example | Row |
//! |---|---|---|
//! | An object | `{"id": 1, "alg": "R U"}` | Its fields |
//! | An item of a list | `{"algs": ["R U"]}` | One cell, with the list's name |
//! | The same under a number, as pandas has it | `{"alg": {"7": "R U"}}` | That cell, and the number as its `id` |
//! | An array among others | `[7, "R U"]` | Its items, named by an earlier array of names or else by place |
//! | A key | `{"R U": {}}` | One cell, named [`KEYS`] |

use std::{borrow::Cow, collections::HashMap};

use tripole_core::ColdSort;

use super::value::{Children, Value};
use crate::read::{
    cube::{Class, classify},
    error::Fault,
    limits::MAX_JSON_DEPTH,
    options::Options,
    puzzle::{Label, PuzzleKind},
    table::{Columns, is_puzzles_id},
    words::folded,
};

pub const KEYS: &str = "(keys)";

pub struct Row<'a> {
    pub names: Vec<Cow<'a, str>>,
    pub cells: Vec<Cow<'a, str>>,
    /// The value of each cell, unless it has more rows inside.
    pub values: Vec<Option<Value<'a>>>,
    pub whole: Value<'a>,
    /// The name of the list, if it is an item of one.
    pub list: Option<&'a str>,
    pub scope: Scope,
}

impl<'a> Row<'a> {
    fn new(whole: Value<'a>, children: &'a Children, at: At<'a>) -> Row<'a> {
        let cell = |(key, child): &'a (Cow<str>, Value)| {
            let leaf = if is_number(key) { None } else { child.leaf(!is_list(key)) };
            leaf.map_or((child.0.into(), None), |text| (text, Some(*child)))
        };
        let (cells, values) = children.iter().map(cell).unzip();
        let names = children.iter().map(|(key, _)| Cow::from(&**key)).collect();
        Row {
            names,
            cells,
            values,
            whole,
            list: at.is_item.then_some(at.name),
            scope: at.scope.clone(),
        }
    }

    fn of(cells: &[(&'a str, &'a str)], whole: Value<'a>, scope: &Scope) -> Row<'a> {
        let values = vec![Some(whole); cells.len()];
        let (names, cells) = cells.iter().map(|&(name, cell)| (name.into(), cell.into())).unzip();
        Row { names, cells, values, whole, list: None, scope: scope.clone() }
    }

    /// The names and the cells that have no rows inside.
    pub fn leaves(&self) -> impl Iterator<Item = (&str, &str)> {
        let leaves = (0..self.cells.len()).filter(|&i| self.values[i].is_some());
        leaves.map(|i| (&*self.names[i], &*self.cells[i]))
    }
}

/// What the values around a row say of it.
#[derive(Clone, Default)]
pub struct Scope {
    pub label: Label,
    pub session: String,
}

/// Gives each row to `take`, which tells whether that is a cube's record, with no rows inside.
pub struct Rows<'a> {
    options: &'a Options,
    take: Take<'a>,
    /// How many items of each list are taken.
    most_items: usize,
    /// The names of the cells of arrays.
    header: &'a mut Vec<String>,
    /// The sessions that solves refer to, by id.
    sessions: HashMap<String, Scope>,
}

/// Where a value stands.
#[derive(Clone, Copy)]
struct At<'a> {
    /// The nearest key above it that is no number.
    name: &'a str,
    is_item: bool,
    scope: &'a Scope,
    depth: usize,
}

type Take<'a> = &'a mut dyn FnMut(&Row) -> Result<bool, Fault>;

impl<'a> Rows<'a> {
    pub fn new(
        options: &'a Options,
        take: Take<'a>,
        header: &'a mut Vec<String>,
        most_items: usize,
    ) -> Self {
        Rows { options, take, most_items, header, sessions: HashMap::new() }
    }

    /// Takes apart a document, or the lines of JSON Lines as the items of a list.
    pub fn of_all(&mut self, values: &[Value], are_items: bool) -> Result<(), Fault> {
        let at = At { name: "", is_item: are_items, scope: &Scope::default(), depth: 0 };
        values.iter().try_for_each(|&value| self.of(value, at))
    }

    fn of(&mut self, value: Value, at: At) -> Result<(), Fault> {
        let is_list = is_list(at.name);
        if at.depth > MAX_JSON_DEPTH {
            Err(Fault::new(format!("the JSON nests deeper than the limit of {MAX_JSON_DEPTH}")))
        } else if let Some(text) = value.leaf(at.is_item || at.depth > 0 && !is_list) {
            let mut row =
                Row::of(&[(if is_list { "scramble" } else { at.name }, &text)], value, at.scope);
            row.list = at.is_item.then_some(at.name);
            (self.take)(&row).map(drop)
        } else if value.is_array() {
            self.array(value, at)
        } else {
            self.object(value, at)
        }
    }

    fn array(&mut self, array: Value, at: At) -> Result<(), Fault> {
        let items = array.children()?;
        let mut inner = At { is_item: true, depth: at.depth + 1, ..at };
        if !at.is_item && !matches!(at.name, "columns" | "header" | "headers" | "fields") {
            return items.iter().take(self.most_items).try_for_each(|item| self.of(item.1, inner));
        }
        let mut row = Row::new(array, &items, at);
        let classes: Vec<Class> =
            row.leaves().map(|(_, cell)| classify(cell, self.options)).collect();
        if self.header.is_empty()
            && items.iter().all(|it| it.1.is_string())
            && classes.iter().all(|&it| it < Class::Typo)
        {
            *self.header = row.leaves().map(|(_, name)| name.to_owned()).collect();
            return Ok(());
        } else if self.header.len() != items.len() && classes.iter().all(|&it| it >= Class::Code) {
            return items.iter().try_for_each(|item| self.of(item.1, inner));
        }
        let puzzle =
            (0..items.len()).find(|&i| items[i].1.is_string() && is_puzzles_id(&row.cells[i]));
        let has_id =
            puzzle != Some(0) && row.cells[0].len() < 40 && !row.cells[0].contains([' ', '.', ',']);
        let name = |i: usize| match i {
            _ if self.header.len() == items.len() => self.header[i].clone().into(),
            0 if has_id => "id".into(),
            i => format!("column_{}", i + 1).into(),
        };
        row.names = (0..items.len()).map(name).collect();
        row.scope.label = puzzle
            .and_then(|i| PuzzleKind::from_id(&row.cells[i]))
            .map_or(at.scope.label, Label::Hint);
        inner.scope = &row.scope;
        let mut others = items.iter().zip(&row.values).filter(|(_, leaf)| leaf.is_none());
        if (self.take)(&row)? {
            Ok(())
        } else {
            others.try_for_each(|(item, _)| self.of(item.1, inner))
        }
    }

    fn object(&mut self, object: Value, at: At) -> Result<(), Fault> {
        let fields = object.children()?;
        let mut row = Row::new(object, &fields, at);
        let refers = |(name, id): (&Cow<str>, &Cow<str>)| {
            self.sessions
                .get(&**id)
                .filter(|_| is_about_sessions(folded(name).trim_end_matches("id")))
        };
        if let Some(session) = row.names.iter().zip(&row.cells).find_map(refers) {
            row.scope = Scope { label: session.label.or(at.scope.label), ..session.clone() };
        }
        if (self.take)(&row)? {
            return Ok(());
        }
        let outer = self.inside(&fields, at.scope.clone())?;
        // Among cases numbered from 1, the 222nd is not the 2x2x2's.
        let has_numbers =
            row.names.iter().any(|key| is_number(key) && PuzzleKind::from_id(key).is_none());
        let mut order = Vec::from_iter(fields.iter().zip(&row.values));
        order.cold_sort_by_key(|((key, _), _)| key == "extraScrambles");
        for ((key, value), leaf) in order {
            // Lists may be filed under their puzzles' names.
            let label =
                match PuzzleKind::from_id(key).filter(|_| !has_numbers && !value.is_string()) {
                    Some(kind) if value.is_array() => Label::Firm(kind),
                    kind => kind.map_or(Label::None, Label::Hint).or(outer.label),
                };
            let scope = &Scope { label, ..outer.clone() };
            if key.contains([' ', '[', '\'']) && classify(key, self.options) >= Class::Typo {
                (self.take)(&Row::of(&[(KEYS, key)], *value, scope))?;
            }
            let name = if is_number(key) { at.name } else { key };
            if is_number(key)
                && let Some(text) = value.leaf(false)
            {
                (self.take)(&Row::of(&[(name, &text), ("id", key)], *value, scope))?;
            } else if leaf.is_none() {
                self.of(*value, At { name, is_item: false, scope, depth: at.depth + 1 })?;
            }
        }
        Ok(())
    }

    /// Adds what an object's `fields` say of all inside it, and notes the sessions that they list.
    fn inside(&mut self, fields: &Children, mut scope: Scope) -> Result<Scope, Fault> {
        let text = |fields: &Children, wanted: &str| {
            fields
                .iter()
                .find(|it| it.0 == wanted)
                .map(|it| it.1.text().chars().take(200).collect::<String>())
        };
        let label = |fields: &Children| {
            let (names, cells): (Vec<_>, Vec<_>) =
                fields.iter().map(|it| (it.0.clone(), it.1.text())).unzip();
            Columns::new(&names, None).label(&cells)
        };
        scope.label = label(fields).or(scope.label);
        // In WCIF, what has rounds is an event.
        if let Some(id) = text(fields, "id").filter(|_| fields.iter().any(|it| it.0 == "rounds")) {
            scope.label = Label::from_id(&id).or(scope.label);
        }
        scope.session = text(fields, "name").unwrap_or(scope.session);
        for (name, value) in fields.iter().filter(|it| it.1.is_array() || it.1.is_object()) {
            if value.is_object()
                && ["settings", "options", "opt", "config", "puzzle", "event"].contains(&&**name)
            {
                let settings = value.children()?;
                let kind = label(&settings)
                    .kind()
                    .or(text(&settings, "id").and_then(|id| PuzzleKind::from_id(&id)));
                scope.label = kind.map_or(Label::None, Label::Hint).or(scope.label);
            } else if is_about_sessions(folded(name).trim_end_matches('s')) {
                for (key, session) in value.children()?.into_iter().take(10_000) {
                    let fields = session.children()?;
                    let session = Scope {
                        label: label(&fields),
                        session: text(&fields, "name").unwrap_or_default(),
                    };
                    let id = text(&fields, "id").unwrap_or(key.into());
                    self.sessions.extend((!id.is_empty()).then_some((id, session)));
                }
            }
        }
        Ok(scope)
    }
}

/// Whether `name` declares a list of cubes, each of which may be one move.
fn is_list(name: &str) -> bool {
    name.len() >= 9 && folded(name).ends_with("scrambles")
}

fn is_number(key: &str) -> bool {
    key.parse::<u64>().is_ok()
}

/// Whether a field of this name lists, or refers to, what solves are filed under.
fn is_about_sessions(name: &str) -> bool {
    matches!(name, "session" | "puzzle" | "event" | "cube" | "cubetype" | "category" | "categorie")
}
