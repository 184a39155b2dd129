//! What the values around a cube say of it: its puzzle and its session.

use std::collections::HashMap;

use super::value::{Children, Value, names_and_texts};
use crate::read::{
    error::Fault,
    puzzle::{Kind, Label},
    table::{Columns, Record},
    words::{brief, folded},
};

/// A longer list is not one of sessions.
const MAX_SESSIONS: usize = 10_000;

#[derive(Clone, Default)]
pub struct Scope {
    pub label: Label,
    pub session: String,
}

impl Scope {
    /// The scope inside an object that is no cube's record.
    pub fn inside(&self, fields: &Children, record: &Record) -> Result<Scope, Fault> {
        let text = |wanted: &str| {
            record.names.iter().position(|name| name == wanted).map(|i| &*record.cells[i])
        };
        let mut label = record.columns.label(record.cells);
        // In WCIF, what has rounds is an event.
        if let (Some(id), Some(_)) = (text("id"), text("rounds")) {
            label = Label::from_id(id).or(label);
        }
        let is_settings = |name: &str| {
            matches!(name, "settings" | "options" | "opt" | "config" | "puzzle" | "event")
        };
        for (_, settings) in fields.iter().filter(|(name, it)| is_settings(name) && it.is_object())
        {
            let (names, cells) = names_and_texts(&settings.children()?);
            let columns = Columns::new(&names, None);
            let id = columns.id.and_then(|id| Kind::from_id(&cells[id]));
            label = label.or(columns.label(&cells).kind().or(id).map_or(Label::None, Label::Hint));
        }
        Ok(Scope {
            label: label.or(self.label),
            session: text("name").map_or(self.session.clone(), brief),
        })
    }

    /// The scope under `key`, since lists may be filed under their puzzles' names.
    pub fn under(&self, key: &str, value: Value) -> Scope {
        let label = match Kind::from_id(key) {
            Some(kind) if value.is_array() => Label::Firm(kind),
            Some(kind) if value.is_object() => Label::Hint(kind).or(self.label),
            _ => self.label,
        };
        Scope { label, ..self.clone() }
    }
}

/// The sessions that solves refer to, by id.
#[derive(Default)]
pub struct Sessions(HashMap<String, Scope>);

impl Sessions {
    /// Notes those that are listed among `fields`.
    pub fn note(&mut self, fields: &Children) -> Result<(), Fault> {
        let is_list = |name| is_about_sessions(folded(name).trim_end_matches('s'));
        for (_, list) in fields.iter().filter(|(name, _)| is_list(name)) {
            let sessions = list.children()?.into_iter().take(MAX_SESSIONS);
            for (key, session) in sessions.filter(|(_, session)| session.is_object()) {
                let (names, cells) = names_and_texts(&session.children()?);
                let cell =
                    |wanted| names.iter().position(|name| name == wanted).map(|i| &*cells[i]);
                let label = Columns::new(&names, None).label(&cells);
                let scope = Scope { label, session: brief(cell("name").unwrap_or_default()) };
                let id = cell("id").unwrap_or(&key);
                self.0.extend((!id.is_empty()).then(|| (id.to_owned(), scope)));
            }
        }
        Ok(())
    }

    /// The one that `record` refers to.
    pub fn of(&self, record: &Record) -> Option<&Scope> {
        let refers = |name| is_about_sessions(folded(name).trim_end_matches("id"));
        let fields = record.names.iter().zip(record.cells);
        fields
            .filter(|(name, _)| !self.0.is_empty() && refers(name))
            .find_map(|(_, id)| self.0.get(&**id))
    }
}

/// Whether a field of this name lists, or refers to, what solves are filed under.
fn is_about_sessions(name: &str) -> bool {
    matches!(name, "session" | "puzzle" | "event" | "cube" | "cubetype" | "category" | "categorie")
}
