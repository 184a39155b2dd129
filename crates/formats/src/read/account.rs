//! What the user is told of a file: how it was read, what was left out, and what was in doubt.

use std::{collections::BTreeMap, fmt, sync::Arc};

use super::error::printable;

/// How many lines of one file are warned of for the same doubt.
const MAX_WARNINGS: u64 = 3;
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

/// A reading that was chosen over another likely one.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Doubt {
    Cycles,
    BiggerCube,
    Small(super::Puzzle),
    Row,
    Id,
}

impl Doubt {
    fn warning(self) -> String {
        match self {
            Doubt::Cycles => "this looks like cycles of pieces, but it is read as moves".into(),
            Doubt::BiggerCube => "this looks like a bigger cube's scramble, but no label says so, and it is read as a 3x3x3's".into(),
            Doubt::Small(puzzle) => format!(
                "every scramble looks like one for --puzzle {}, but no label says so, and they are read as the 3x3x3's", puzzle.id()
            ),
            Doubt::Id => "the first word may be an id, but it is read as a move; put a colon or a tab after each id".into(),
            Doubt::Row => "this is read as a row of cells, and each with several moves as a cube; --column takes only one, and --input-format lines reads the line as one sequence".into(),
        }
    }
}

/// The account of the plain file that is being read.
pub struct Account {
    pub source: Arc<str>,
    /// The kind of file, and where its cubes are.
    pub format: String,
    pub entries: u64,
    /// How many scrambles were judged by their shape, against their label.
    pub overruled: u64,
    /// By what they are for.
    skipped: BTreeMap<&'static str, u64>,
    /// Cubes that are not where the file's cubes are, by their place.
    unread: Vec<(String, u64)>,
    doubts: BTreeMap<Doubt, u64>,
    pub notes: Vec<Note>,
}

impl Account {
    pub fn new(source: Arc<str>, notes: Vec<Note>) -> Account {
        let (skipped, unread, doubts) = Default::default();
        Account {
            source,
            format: String::new(),
            entries: 0,
            overruled: 0,
            skipped,
            unread,
            doubts,
            notes,
        }
    }

    pub fn skip(&mut self, reason: &'static str) {
        *self.skipped.entry(reason).or_default() += 1;
    }

    pub fn doubt(&mut self, line: u64, doubt: Doubt) {
        let count = self.doubts.entry(doubt).or_default();
        *count += 1;
        let more = match (*count, doubt) {
            (1, _) => "",
            (_, Doubt::Row) => return,
            (..MAX_WARNINGS, _) => "",
            (MAX_WARNINGS, _) => "; further such lines are not named",
            _ => return,
        };
        self.note(Some(line), doubt.warning() + more);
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

/// The start of a name from a file, short enough for a message.
pub fn brief(name: &str) -> String {
    name.chars().take(40).collect()
}
