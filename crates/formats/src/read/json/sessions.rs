//! The sessions that timers file their solves under, with their names and puzzles.

use std::collections::HashMap;

use super::value::Children;
use crate::read::{
    account::brief,
    columns::{Columns, Name, Record},
    error::Fault,
    label::{Kind, Label},
};

/// A longer list is not one of sessions.
const MAX_SESSIONS: usize = 10_000;

/// What the values around a value say of it.
#[derive(Clone, Default)]
pub struct Scope {
    pub label: Label,
    pub session: String,
}

/// The sessions that solves refer to, by id.
#[derive(Default)]
pub struct Sessions(HashMap<String, Scope>);

impl Sessions {
    /// Notes those that are listed among `fields`.
    pub fn note(&mut self, fields: &Children) -> Result<(), Fault> {
        let is_list = |name| is_about_sessions(Name::new(name).as_str().trim_end_matches('s'));
        for (_, list) in fields.iter().filter(|(name, _)| is_list(name)) {
            let sessions = list.children()?.into_iter().take(MAX_SESSIONS);
            for (key, session) in sessions.filter(|(_, session)| session.is_object()) {
                let (names, cells) = session.scalars()?;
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
        let refers = |name| is_about_sessions(Name::new(name).as_str().trim_end_matches("id"));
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

/// The label of a session that has its puzzle in an object of its own.
pub fn label_in_settings(fields: &Children) -> Result<Label, Fault> {
    let is_settings =
        |name: &str| matches!(name, "settings" | "options" | "opt" | "config" | "puzzle" | "event");
    let mut label = Label::None;
    for (_, settings) in
        fields.iter().filter(|(name, value)| is_settings(name) && value.is_object())
    {
        let (names, cells) = settings.scalars()?;
        let columns = Columns::new(&names, None);
        let id = columns.id.and_then(|id| Kind::from_id(&cells[id]));
        label = label.or(columns.label(&cells).kind().or(id).map_or(Label::None, Label::Hint));
    }
    Ok(label)
}
