//! Where every format puts what it finds: the entries, and the account of all the rest.

mod account;
mod choice;
mod extra;
mod session;
mod solve;

use std::{collections::VecDeque, sync::Arc};

use tripole_core::notation;
use tripole_registry::{BuiltIn, CUBE3};

pub use account::Note;
pub use extra::Extra;
pub use solve::{Solve, iso_date, seconds};

use super::{
    cube::{cube_in_cell, has_insert, holds_cube, resembles_stickers, without_number},
    entry::{Entry, Reading},
    error::Fault,
    limits::{MAX_CELL_CUBES, MAX_ITEMS, MAX_LINE},
    options::{InputFormat, Keep, Options},
    progress::Progress,
    puzzle::{Event, Label, Puzzle, PuzzleKind, Shape, is_megaminx_row},
    words::{is_comment, is_error_value, trim},
};
use account::Account;
use session::SessionFilter;

/// The entries that are found and not yet yielded.
pub struct Sink {
    pub options: Arc<Options>,
    pub progress: Progress,
    pub account: Account,
    pub entries: VecDeque<Entry>,
    /// Whether the source is one cube, which gets an answer whatever it is.
    pub is_one_cube: bool,
    /// The line of the last scramble, taken or not.
    pub last_line: u64,
    /// What the name of the sheet or of the archive's member says.
    label: Label,
    sessions: SessionFilter,
    /// The line of the first scramble and a small puzzle, while all look like that puzzle's.
    all_small: Option<(u64, &'static BuiltIn)>,
}

/// What a file says about a cube besides its text.
#[derive(Clone, Debug, Default)]
pub struct About {
    pub line: u64,
    pub id: Option<String>,
    pub label: Label,
    pub extra: Option<Box<Extra>>,
}

impl About {
    pub fn new(line: u64, label: Label) -> About {
        About { line, label, ..About::default() }
    }
}

impl Sink {
    pub fn new(source: Arc<str>, options: Options, progress: Progress) -> Sink {
        Sink {
            sessions: SessionFilter::new(&options.sessions),
            options: options.into(),
            progress,
            account: Account::new(source, Vec::new()),
            entries: VecDeque::new(),
            is_one_cube: false,
            last_line: 0,
            label: Label::None,
            all_small: None,
        }
    }

    /// Starts on a plain file.
    pub fn begin(&mut self, source: Arc<str>, label: Label) {
        self.account = Account::new(source, std::mem::take(&mut self.account.notes));
        (self.label, self.all_small, self.last_line) = (label, None, 0);
    }

    /// Ends a plain file.
    pub fn end(&mut self) {
        if let Some((line, puzzle)) = self.all_small.filter(|_| self.account.entries >= 3) {
            let likeness = format!("every scramble looks like one for --puzzle {}", puzzle.id);
            let warning = ", but no label says so, and they are read as the 3x3x3's";
            self.account.warn(line, &(likeness + warning));
        }
        self.account.sum_up();
    }

    /// Ends a source, which fails if it has none of the sessions that are asked for.
    pub fn check_sessions(&mut self) -> Result<(), Fault> {
        let Some(complaint) = self.sessions.complaint() else { return Ok(()) };
        if !self.sessions.has_found_some() {
            return Err(Fault::new(complaint));
        }
        self.account.note(None, complaint);
        Ok(())
    }

    /// Fails if one JSON value or sheet has given too many entries.
    pub fn check_size(&self) -> Result<(), Fault> {
        if self.entries.len() > MAX_ITEMS { Err(Fault::too_many_items()) } else { Ok(()) }
    }

    /// What `make` gives, if the entries are to carry anything.
    pub fn extra(&self, make: impl FnOnce() -> Extra) -> Option<Box<Extra>> {
        let is_wanted = self.options.keep != Keep::Nothing || !self.options.sessions.is_empty();
        is_wanted.then(|| Box::new(make()))
    }

    /// A cube whose text has `indent` characters before it.
    pub fn cube(&mut self, about: About, text: String, indent: usize) {
        if text.len() > notation::MAX_BYTES {
            return self.damaged(about, &text, notation::Cause::TooLong.to_string());
        }
        let is_guessed = !matches!(self.options.format, InputFormat::Moves | InputFormat::Lines);
        if is_guessed && !self.is_one_cube && has_insert(&text) {
            let advice =
                "put a commutator in square brackets, or pass --input-format moves for a sequence";
            let cause = format!("this can be read as a commutator or as one sequence; {advice}");
            return self.damaged(about, &text, cause);
        }
        self.push(about, text, Reading::Notation { options: self.options.notation(), indent });
    }

    /// A line of nothing but face turns, as nearly every line of a big file is.
    #[inline]
    pub fn bare_line(&mut self, line: u64, label: Label, input: String) {
        let is_first_or_small = self.account.entries == 0 || self.all_small.is_some();
        if is_first_or_small
            || label.or(self.label) != Label::None
            || !self.options.sessions.is_empty()
        {
            return self.cube(About::new(line, label), input, 0);
        }
        let reading = Reading::Notation { options: self.options.notation(), indent: 0 };
        self.add(line, input, self.options.puzzles.usual(), reading);
    }

    /// The stickers of one of our own results, which no option reads in another way.
    pub fn own_stickers(&mut self, about: About, text: &str) {
        let reading = Reading::Notation { options: Default::default(), indent: 0 };
        self.push(about, text.to_owned(), reading);
    }

    /// Something that should have been a cube.
    pub fn damaged(&mut self, about: About, text: &str, cause: impl Into<String>) {
        self.push(about, text.chars().take(1000).collect(), Reading::Damaged(cause.into()));
    }

    /// A cell or a string, which holds one cube or those of a multi-blind attempt.
    pub fn cell(&mut self, mut about: About, text: &str) {
        let text = trim(text);
        if is_error_value(text) {
            self.damaged(about, text, "the scramble is missing: this is a spreadsheet's error");
        } else if text.is_empty() || is_comment(text) && !text.contains('\n') {
            self.damaged(about, text, "the scramble is missing");
        } else if self.options.puzzles.is_megaminx() && rows(text).all(is_megaminx_row) {
            self.cube(about, Vec::from_iter(rows(text)).join(" "), 0);
        } else if let Some(parts) = several_cubes(text, about.label) {
            // Each part gets a copy of the id and of the other fields.
            let fields = about.extra.iter().flat_map(|extra| &extra.fields);
            let copied = about.id.iter().chain(fields.map(|(_, value)| value)).map(String::len);
            if parts.len() > MAX_CELL_CUBES || parts.len() * copied.sum::<usize>() > MAX_LINE {
                let limit = format!("the limit of {MAX_CELL_CUBES} cubes");
                let cause = format!("the cell is past {limit}, or their ids are too long");
                return self.damaged(about, text, cause);
            }
            parts.into_iter().for_each(|part| self.cube(about.clone(), part.to_owned(), 0));
        } else {
            let (text, label) = cube_in_cell(text, &self.options);
            about.label = about.label.or(label);
            self.cube(about, text.into_owned(), 0);
        }
    }

    /// Text that is not where the cubes are. If it holds one all the same, the user is told.
    pub fn pass_over(
        &mut self,
        line: u64,
        text: &str,
        place: impl FnOnce() -> (String, &'static str),
    ) {
        if holds_cube(text, &self.options) {
            let (place, advice) = place();
            // A column or field that is kept by name is known to the user.
            let is_it = |name: &String| {
                place.split_once(' ').is_some_and(|it| it.1.eq_ignore_ascii_case(name))
            };
            if !matches!(&self.options.keep, Keep::Only(names) if names.iter().any(is_it)) {
                self.account.unread(line, &place, advice);
            }
        }
    }

    /// A line that is passed over: a comment, a title or a timer's statistics.
    pub fn pass_over_line(&mut self, line: u64, text: &str) {
        let place = if is_comment(trim(text)) { "comments" } else { "titles" };
        self.pass_over(line, text.trim_start_matches(['#', '/', ' ']), || (place.to_owned(), ""));
    }

    #[inline]
    fn push(&mut self, about: About, input: String, mut reading: Reading) {
        let About { line, id, label, extra } = about;
        let label = label.or(self.label);
        self.last_line = line;
        let kind = choice::kind(label, &input, &self.options);
        let choice = match self.sessions.takes(extra.as_ref().map_or("", |extra| extra.session())) {
            true => choice::puzzle(label, kind, &input, &self.options),
            false => Err("other sessions"),
        };
        let is_overruled =
            |said: PuzzleKind| kind.is_some_and(|kind| kind.puzzle() != said.puzzle());
        self.account.overruled += u64::from(label.kind().is_some_and(is_overruled));
        let puzzle = match choice {
            Ok(puzzle) => puzzle,
            Err(reason) if self.is_one_cube => {
                match label {
                    Label::None => {
                        self.account.warn(line, "this looks like a bigger cube's scramble")
                    }
                    _ => {
                        reading =
                            Reading::Damaged(format!("its label says that it is for {reason}"))
                    }
                }
                self.options.puzzles.usual()
            }
            Err(reason) => {
                self.account.skip(reason);
                return self.progress.skip();
            }
        };
        if self.account.entries == 0 || self.all_small.is_some() {
            let shown =
                Shape::of(&input).kind().filter(|_| kind.is_none() && puzzle == Puzzle::CUBE3);
            let small = shown
                .and_then(PuzzleKind::puzzle)
                .filter(|&small| small != CUBE3 && small.is_in_all);
            let first = self.all_small.or(small.map(|small| (line, small)));
            self.all_small = first.filter(|&(_, first)| Some(first) == small);
        }
        let extra = extra.map_or(Vec::new(), |extra| extra.select(&self.options.keep, kind));
        let entry = self.add(line, input, puzzle, reading);
        (entry.id, entry.extra) = (id, extra);
        entry.scramble_type = match (label, kind) {
            (Label::Practice(drill @ Some(_)), _) => drill,
            (_, Some(PuzzleKind::Cube3(event))) => Some(event.into()),
            _ => None,
        };
    }

    #[inline]
    fn add(&mut self, line: u64, input: String, puzzle: Puzzle, reading: Reading) -> &mut Entry {
        let (source, id, scramble_type, extra) =
            (self.account.source.clone(), None, None, Vec::new());
        (self.last_line, self.account.entries) = (line, self.account.entries + 1);
        self.entries.push_back_mut(Entry {
            source,
            line,
            id,
            input,
            puzzle,
            scramble_type,
            extra,
            reading,
        })
    }
}

/// The lines of a cell. Exports part them with `|`, and a database dump spells a line break as two characters.
fn rows(text: &str) -> impl Iterator<Item = &str> {
    let lines = text.split(['|', '\n']).flat_map(|line| line.split("\\n")).map(trim);
    lines.filter(|line| !line.is_empty())
}

/// The scrambles in a cell that has several.
fn several_cubes(text: &str, label: Label) -> Option<Vec<&str>> {
    memchr::memchr3(b'|', b'\n', b'\\', text.as_bytes()).filter(|_| !text.starts_with('{'))?;
    let lines: Vec<&str> = rows(text).collect();
    let are_numbered = lines.iter().all(|line| without_number(line) != *line);
    let are_cubes = match (label, label.kind()) {
        (_, Some(PuzzleKind::Cube3(Event::MultiBlind | Event::OldMultiBlind))) => true,
        (Label::Session(_) | Label::Hint(_), _) if are_numbered => true,
        // A megaminx scramble has seven lines, and is one scramble.
        (_, Some(kind)) if kind.is_distinctive() => false,
        _ if resembles_stickers(text) => false,
        // One scramble may be broken into lines too, but not into lines as long as a whole one.
        _ => {
            text.contains('|')
                || lines.iter().all(|line| {
                    without_number(line) != *line || line.split_whitespace().count() >= 15
                })
        }
    };
    (are_cubes && !lines.is_empty()).then(|| lines.into_iter().map(without_number).collect())
}
