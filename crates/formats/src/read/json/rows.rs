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

use super::value::{Children, Value};
use crate::read::{
    cube::{Class, classify, is_shaped_like_moves},
    error::Fault,
    limits::MAX_JSON_DEPTH,
    options::Options,
    puzzle::{Kind, Label},
    table::{Columns, is_puzzles_id},
    words::{brief, folded},
};

pub const KEYS: &str = "(keys)";

pub struct Row<'a> {
    pub names: Vec<Cow<'a, str>>,
    pub cells: Vec<Cow<'a, str>>,
    /// The value of each cell, unless it has more rows inside.
    pub values: Vec<Option<Value<'a>>>,
    pub whole: Value<'a>,
    /// The name of the list, if it is an object or an array in one.
    pub list: Option<&'a str>,
    pub scope: &'a Scope,
}

/// What the values around a row say of it.
#[derive(Clone, Default)]
pub struct Scope {
    pub label: Label,
    pub session: String,
}

/// Gives each row to `take`, which tells whether that is a cube's record, with no rows inside.
pub struct Rows<'a> {
    pub options: &'a Options,
    pub take: &'a mut dyn FnMut(Row) -> Result<bool, Fault>,
    /// The names of the cells of arrays.
    pub header: &'a mut Vec<String>,
    /// The sessions that solves refer to, by id.
    pub sessions: HashMap<String, Scope>,
}

impl Rows<'_> {
    /// Takes `value` apart, which is under `name` and `depth` others, and may be an item of a list.
    pub fn of(
        &mut self,
        value: Value,
        name: &str,
        is_item: bool,
        scope: &Scope,
        depth: usize,
    ) -> Result<(), Fault> {
        if depth > MAX_JSON_DEPTH {
            return Err(Fault::new(format!(
                "the JSON nests deeper than the limit of {MAX_JSON_DEPTH}"
            )));
        } else if let Some(text) = value.leaf(is_item || depth > 0 && !is_list(name)) {
            let name = if is_item && is_list(name) { "scramble" } else { name };
            return self.cells(&[(name, text)], value, scope);
        }
        let (children, scope) = (value.children()?, &mut scope.clone());
        let (mut names, mut cells, mut values) = (Vec::new(), Vec::new(), Vec::new());
        for (key, child) in &children {
            let leaf = child.leaf(!is_list(key)).filter(|_| value.is_array() || !is_number(key));
            names.push(Cow::from(&**key));
            values.push(leaf.as_ref().map(|_| *child));
            cells.push(leaf.unwrap_or(child.0.into()));
        }
        if value.is_array() {
            let is_move = |cell: &Cow<str>| {
                is_shaped_like_moves(cell) || classify(cell, self.options) >= Class::Code
            };
            let is_row = is_item
                && (self.header.len() == cells.len()
                    || values.iter().zip(&cells).any(|(it, cell)| it.is_some() && !is_move(cell)));
            let are_names = children.iter().all(|it| it.1.is_string())
                && !cells.iter().any(|it| classify(it, self.options) >= Class::Typo);
            if are_names
                && self.header.is_empty()
                && (is_item || matches!(name, "columns" | "header" | "headers" | "fields"))
            {
                *self.header = cells.iter().map(|cell| cell.to_string()).collect();
                return Ok(());
            } else if !is_row || values.iter().all(Option::is_none) {
                return children
                    .iter()
                    .try_for_each(|it| self.of(it.1, name, true, scope, depth + 1));
            }
            let puzzle =
                (0..cells.len()).find(|&i| children[i].1.is_string() && is_puzzles_id(&cells[i]));
            scope.label =
                puzzle.and_then(|i| Kind::from_id(&cells[i])).map_or(scope.label, Label::Hint);
            let has_id =
                puzzle != Some(0) && cells[0].len() < 40 && !cells[0].contains([' ', '.', ',']);
            let name = |i: usize| match i {
                _ if self.header.len() == cells.len() => self.header[i].clone().into(),
                0 if has_id => "id".into(),
                i => format!("column_{}", i + 1).into(),
            };
            names = (0..cells.len()).map(name).collect();
        }
        let own = Columns::new(&names, None).label(&cells);
        let mut inner =
            self.inside(&children, Scope { label: own.or(scope.label), ..scope.clone() })?;
        let refers = |(name, id): (&Cow<str>, &Cow<str>)| {
            self.sessions
                .get(&**id)
                .filter(|_| is_about_sessions(folded(name).trim_end_matches("id")))
        };
        let session = names
            .iter()
            .zip(&cells)
            .find_map(refers)
            .map(|it| Scope { label: it.label.or(scope.label), ..it.clone() });
        let row = Row {
            names,
            cells,
            values: values.clone(),
            whole: value,
            list: is_item.then_some(name),
            scope: session.as_ref().unwrap_or(scope),
        };
        if (self.take)(row)? {
            return Ok(());
        }
        // Among cases numbered from 1, the 222nd is not the 2x2x2's.
        let has_numbers =
            children.iter().any(|(key, _)| is_number(key) && Kind::from_id(key).is_none());
        let (label, mut order) = (inner.label, Vec::from_iter(children.iter().zip(values)));
        order.sort_by_key(|((key, _), _)| key == "extraScrambles");
        for ((key, child), leaf) in order {
            // Lists may be filed under their puzzles' names.
            inner.label = match Kind::from_id(key).filter(|_| !has_numbers && !child.is_string()) {
                Some(kind) if child.is_array() => Label::Firm(kind),
                kind => kind.map_or(Label::None, Label::Hint).or(label),
            };
            if key.contains([' ', '[', '\'']) && classify(key, self.options) >= Class::Typo {
                self.cells(&[(KEYS, Cow::from(&**key))], *child, &inner)?;
            }
            match child.leaf(false).filter(|_| is_number(key)) {
                Some(text) => {
                    self.cells(&[(name, text), ("id", Cow::from(&**key))], *child, &inner)?
                }
                None if leaf.is_none() => self.of(
                    *child,
                    if is_number(key) { name } else { key },
                    false,
                    &inner,
                    depth + 1,
                )?,
                None => {}
            }
        }
        Ok(())
    }

    fn cells(
        &mut self,
        cells: &[(&str, Cow<str>)],
        whole: Value,
        scope: &Scope,
    ) -> Result<(), Fault> {
        let values = vec![Some(whole); cells.len()];
        let (names, cells) =
            cells.iter().map(|(name, cell)| (Cow::from(*name), Cow::from(&**cell))).unzip();
        (self.take)(Row { names, cells, values, whole, list: None, scope }).map(drop)
    }

    /// Adds what an object's `fields` say of all inside it, and notes the sessions that they list.
    fn inside(&mut self, fields: &Children, mut scope: Scope) -> Result<Scope, Fault> {
        let text = |fields: &Children, wanted: &str| {
            fields.iter().find(|it| it.0 == wanted).map(|it| brief(&it.1.text()))
        };
        let label = |fields: &Children| {
            let (names, cells): (Vec<_>, Vec<_>) =
                fields.iter().map(|it| (it.0.clone(), it.1.text())).unzip();
            Columns::new(&names, None).label(&cells)
        };
        scope.session = text(fields, "name").unwrap_or(scope.session);
        for (name, value) in fields.iter().filter(|it| it.1.is_array() || it.1.is_object()) {
            if name == "rounds" {
                // In WCIF, what has rounds is an event.
                scope.label =
                    Label::from_id(&text(fields, "id").unwrap_or_default()).or(scope.label);
            } else if value.is_object()
                && ["settings", "options", "opt", "config", "puzzle", "event"].contains(&&**name)
            {
                let settings = value.children()?;
                let kind = label(&settings)
                    .kind()
                    .or(text(&settings, "id").and_then(|id| Kind::from_id(&id)));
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
