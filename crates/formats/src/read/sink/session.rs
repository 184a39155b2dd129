//! `--session`: taking only some of a timer's sessions.

use indexmap::IndexSet;

use crate::read::words::brief;

/// How many of a file's sessions a message names.
const MAX_NAMED: usize = 20;

/// The sessions that are asked for, and those that one file has turned out to have.
pub struct SessionFilter {
    /// Each name, and whether an entry of it has come.
    wanted: Vec<(String, bool)>,
    others: IndexSet<String>,
}

impl SessionFilter {
    pub fn new(names: &[String]) -> SessionFilter {
        let wanted = names.iter().map(|name| (name.clone(), false)).collect();
        SessionFilter { wanted, others: IndexSet::new() }
    }

    /// Whether an entry of `session` is taken.
    pub fn takes(&mut self, session: &str) -> bool {
        if self.wanted.is_empty() {
            return true;
        }
        let folded = |name: &str| name.trim().to_lowercase();
        let mut is_taken = false;
        for (_, is_found) in
            self.wanted.iter_mut().filter(|(name, _)| folded(name) == folded(session))
        {
            (*is_found, is_taken) = (true, true);
        }
        if !is_taken && !session.is_empty() && self.others.len() <= MAX_NAMED {
            self.others.insert(brief(session));
        }
        is_taken
    }

    /// Whether any session that was asked for has come.
    pub fn has_found_some(&self) -> bool {
        self.wanted.iter().any(|&(_, is_found)| is_found)
    }

    /// What to say if some session that was asked for has not come.
    pub fn complaint(&self) -> Option<String> {
        let quoted = |name: &String| format!("`{name}`");
        let absent = self.wanted.iter().filter(|it| !it.1).map(|(name, _)| quoted(name));
        let absent = absent.reduce(|some, name| format!("{some} or {name}"))?;
        let others = Vec::from_iter(self.others.iter().take(MAX_NAMED).map(quoted)).join(", ");
        Some(match self.others.len() {
            0 if self.has_found_some() => format!("there is no session {absent}"),
            0 => format!("there is no session {absent}; this file names no sessions"),
            1..=MAX_NAMED => format!("there is no session {absent}; there are {others}"),
            _ => format!("there is no session {absent}; there are {others} and more"),
        })
    }
}
