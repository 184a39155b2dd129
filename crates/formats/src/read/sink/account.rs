//! What the user is told of a file: how it was read, what was left out, and what was in doubt.

use std::{collections::BTreeMap, fmt, sync::Arc};

use crate::read::error::printable;

/// How many places of unread cubes are told apart.
const MAX_PLACES: usize = 10;

/// A line for the user, safe to print: a warning, or the summary of a file that has been read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Note {
    source: Arc<str>,
    /// A warning has one, and a summary has none.
    line: Option<u64>,
    text: String,
}

impl Note {
    /// Whether it warns of one line, rather than sums up a file.
    pub fn is_warning(&self) -> bool {
        self.line.is_some()
    }
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (source, text) = (printable(&self.source), printable(&self.text));
        match self.line {
            Some(line) => write!(f, "warning: {source}, line {line}: {text}"),
            None => write!(f, "{source}: {text}"),
        }
    }
}

/// The account of the plain file that is being read.
#[derive(Default)]
pub struct Account {
    pub source: Arc<str>,
    /// The kind of file, and where its cubes are.
    pub format: String,
    pub entries: u64,
    /// How many scrambles were judged by their shape, against their label.
    pub overruled: u64,
    pub headings: u64,
    /// By what they are for.
    skipped: BTreeMap<&'static str, u64>,
    /// Cubes that are not where the file's cubes are, by their place.
    unread: Vec<(String, u64)>,
    warnings: Vec<String>,
    pub notes: Vec<Note>,
}

impl Account {
    pub fn new(source: Arc<str>, notes: Vec<Note>) -> Account {
        Account { source, notes, ..Account::default() }
    }

    pub fn skip(&mut self, reason: &'static str) {
        *self.skipped.entry(reason).or_default() += 1;
    }

    /// Warns of a reading that was chosen over another, the first time that it is.
    pub fn warn(&mut self, line: u64, warning: &str) {
        if !self.warnings.iter().any(|given| given == warning) {
            self.warnings.push(warning.to_owned());
            self.note(Some(line), warning.to_owned());
        }
    }

    /// Counts a cube in `place` that is not read. The first in each place is named, with `advice`.
    pub fn unread(&mut self, line: u64, place: &str, advice: &str) {
        let is_new = |place: &str| self.unread.iter().all(|(known, _)| known != place);
        let place =
            if self.unread.len() >= MAX_PLACES && is_new(place) { "other places" } else { place };
        match self.unread.iter_mut().find(|(known, _)| known == place) {
            Some((_, count)) => *count += 1,
            None => {
                self.unread.push((place.to_owned(), 1));
                self.note(Some(line), format!("a cube in {place} is not read{advice}"));
            }
        }
    }

    /// Notes how the file was read.
    pub fn sum_up(&mut self) {
        let plural = if self.entries == 1 { "" } else { "s" };
        let mut parts = vec![self.format.clone(), format!("{} cube{plural}", self.entries)];
        parts.extend(
            self.skipped.iter().map(|(reason, count)| format!("{count} of {reason} skipped")),
        );
        parts.extend(
            self.unread.iter().map(|(place, count)| format!("{count} in {place} not read")),
        );
        if self.headings > 0 {
            parts.push(format!("{} headings passed over", self.headings));
        }
        if self.overruled > 0 {
            parts.push(format!("{} judged by shape rather than by label", self.overruled));
        }
        parts.retain(|part| !part.is_empty());
        self.note(None, parts.join(", "));
    }

    pub fn note(&mut self, line: Option<u64>, text: String) {
        self.notes.push(Note { source: self.source.clone(), line, text });
    }
}
