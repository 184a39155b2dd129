//! Where every format puts what it finds.

use std::{borrow::Cow, collections::VecDeque, sync::Arc};

use tripole_core::notation;

use super::{
    Entry, Event, MAX_LINE, Options, Progress, columns::Columns, entry::Reading, list, looks,
    puzzle::Puzzle,
};

/// The most cubes in one cell.
const MAX_CELL_CUBES: usize = 1000;

/// The entries that are found and not yet yielded.
pub struct Sink {
    pub source: Arc<str>,
    pub options: Options,
    pub progress: Progress,
    entries: VecDeque<Entry>,
    /// How far into the source the last entry to be yielded was, and the last to be found.
    yielded_to: u64,
    found_to: u64,
}

/// What a file says about a cube besides its text.
#[derive(Clone, Debug)]
pub struct About {
    pub line: u64,
    pub id: Option<String>,
    pub puzzle: Puzzle,
}

impl About {
    pub fn line(line: u64) -> About {
        About { line, id: None, puzzle: Puzzle::Unlabelled }
    }
}

impl Sink {
    pub fn new(source: Arc<str>, options: Options, progress: Progress) -> Sink {
        Sink { source, options, progress, entries: VecDeque::new(), yielded_to: 0, found_to: 0 }
    }

    /// The next entry. Those of one JSON document take equal shares of its bytes.
    pub fn pop(&mut self) -> Option<Entry> {
        let entry = self.entries.pop_front()?;
        self.yielded_to +=
            self.found_to.saturating_sub(self.yielded_to) / (self.entries.len() as u64 + 1);
        self.progress.set_consumed(self.yielded_to);
        Some(entry)
    }

    /// Notes that the entries so far came from the source's first `bytes`.
    pub fn reached(&mut self, bytes: u64) {
        self.found_to = bytes;
        if self.entries.is_empty() {
            self.yielded_to = self.yielded_to.max(bytes);
            self.progress.set_consumed(self.yielded_to);
        }
    }

    /// How many entries wait.
    pub fn len(&self) -> usize {
        self.entries.len()
    }

    /// Moves the entries from the place `from` on to the earlier place `to`.
    pub fn move_back(&mut self, from: usize, to: usize) {
        self.entries.make_contiguous()[to..].rotate_left(from - to);
    }

    /// A cube whose text has `indent` characters before it.
    pub fn cube(&mut self, about: About, text: String, indent: usize) {
        self.push(about, text, Reading::Notation { options: self.options.notation(), indent });
    }

    /// Something that should have been a cube.
    pub fn damaged(&mut self, about: About, text: &str, cause: impl Into<String>) {
        self.push(about, text.chars().take(1000).collect(), Reading::Damaged(cause.into()));
    }

    /// A row or an object, whose cube is in the cell `column`.
    pub fn record<'a>(
        &mut self,
        mut about: About,
        columns: &Columns,
        column: usize,
        cell: impl Fn(usize) -> Cow<'a, str>,
    ) {
        about.puzzle = columns.puzzle(column, &cell).or(about.puzzle);
        about.id = columns.id(&cell);
        let Some(result) = columns.result.filter(|_| columns.cube == Some(column)) else {
            return self.cell(about, &cell(column));
        };
        let (facelets, error) = (cell(column), result.error.map(&cell).unwrap_or_default());
        if facelets.is_empty() && !error.is_empty() {
            return self.damaged(about, &result.input.map(&cell).unwrap_or_default(), error);
        } else if facelets.is_empty() {
            return self.cell(about, "");
        }
        // Our own stickers are written one way, whatever the options say of other files'.
        let options = notation::Options::default();
        self.push(about, facelets.into_owned(), Reading::Notation { options, indent: 0 });
    }

    /// A cell or a string, which holds one cube or those of a multi-blind attempt.
    pub fn cell(&mut self, about: About, text: &str) {
        let text = looks::trim(text);
        if text.is_empty() || looks::is_comment(text) && !text.contains('\n') {
            self.damaged(about, text, "the scramble is missing");
        } else if text.len() > notation::MAX_BYTES {
            self.damaged(about, text, notation::Cause::TooLong.to_string());
        } else if let Some(parts) = several_cubes(text, about.puzzle) {
            // Each part gets a copy of the id.
            if parts.len() > MAX_CELL_CUBES
                || parts.len() * about.id.as_ref().map_or(0, String::len) > MAX_LINE
            {
                let cause = format!(
                    "the cell is past the limit of {MAX_CELL_CUBES} cubes, or their ids are too long"
                );
                return self.damaged(about, text, cause);
            }
            parts.into_iter().for_each(|part| self.cube(about.clone(), part.to_owned(), 0));
        } else {
            self.cube(about, list::without_number(text).to_owned(), 0);
        }
    }

    fn push(&mut self, about: About, input: String, reading: Reading) {
        let About { line, id, puzzle } = about;
        if puzzle.is_among(&self.options.events) {
            self.entries.push_back(Entry { source: self.source.clone(), line, id, input, reading });
        } else {
            self.progress.skip(1);
        }
    }
}

/// The scrambles in a cell that has several.
fn several_cubes(text: &str, puzzle: Puzzle) -> Option<Vec<&str>> {
    memchr::memchr3(b'|', b'\n', b'\\', text.as_bytes())?;
    // A database dump spells a line break as two characters.
    let lines = text.split(['|', '\n']).flat_map(|line| line.split("\\n")).map(looks::trim);
    let lines: Vec<&str> = lines.filter(|line| !line.is_empty()).collect();
    let are_cubes = match puzzle {
        Puzzle::Cube(Event::MultiBlind | Event::OldMultiBlind) => true,
        // A megaminx scramble has seven lines, and is one scramble.
        Puzzle::Other => false,
        _ if notation::parse_stickers(text, &notation::Options::default()).is_ok() => false,
        // One scramble may be broken into lines too, but not into lines as long as a whole one.
        _ => {
            text.contains('|')
                || lines.iter().all(|line| {
                    list::without_number(line) != *line || line.split_whitespace().count() >= 15
                })
        }
    };
    (are_cubes && !lines.is_empty()).then(|| lines.into_iter().map(list::without_number).collect())
}
