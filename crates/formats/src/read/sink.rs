//! Where every format puts what it finds.

use std::{collections::VecDeque, sync::Arc};

use tripole_core::notation;

use super::{
    Entry, Event, InputFormat, Keep, MAX_LINE, Options, Progress, Puzzle, Puzzles,
    account::{Account, Doubt},
    entry::Reading,
    error::Fault,
    extra::Extra,
    item::{self, Item},
    label::{Kind, Label},
    looks, memory,
    session::SessionFilter,
    shape::Shape,
};

/// The most cubes in one cell.
const MAX_CELL_CUBES: usize = 1000;
/// The most invalid entries that may come before the first thing that is like a cube.
const MAX_HELD: usize = 10_000;

/// The entries that are found and not yet yielded.
pub struct Sink {
    pub options: Options,
    pub progress: Progress,
    pub account: Account,
    /// What the name of the sheet or of the archive's member says.
    pub label: Label,
    sessions: SessionFilter,
    entries: VecDeque<Entry>,
    /// Nothing so far is like a cube. The entries wait, since a file without one gets one message.
    is_holding: bool,
    /// The line of the first scramble and a small puzzle, while all look like that puzzle's.
    all_small: Option<(u64, Puzzle)>,
    /// The bytes of the entries that have piled up since memory was last checked.
    unchecked: usize,
    /// The line of the last scramble, taken or not.
    pub last_line: u64,
    /// How far into the source the last entry to be yielded was, and the last to be found.
    yielded_to: u64,
    found_to: u64,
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

    pub fn line(line: u64) -> About {
        About::new(line, Label::None)
    }
}

impl Sink {
    pub fn new(source: Arc<str>, options: Options, progress: Progress) -> Sink {
        Sink {
            sessions: SessionFilter::new(&options.sessions),
            options,
            progress,
            account: Account::new(source, Vec::new()),
            label: Label::None,
            entries: VecDeque::new(),
            is_holding: false,
            all_small: None,
            unchecked: 0,
            last_line: 0,
            yielded_to: 0,
            found_to: 0,
        }
    }

    /// Starts on a plain file.
    pub fn begin(&mut self, source: Arc<str>, label: Label) {
        self.account = Account::new(source, std::mem::take(&mut self.account.notes));
        self.is_holding = self.options.format != InputFormat::Lines;
        (self.label, self.all_small, self.last_line) = (label, None, 0);
    }

    /// Ends a plain file, which fails if it has only invalid entries that are nothing like cubes.
    pub fn end(&mut self) -> Result<(), Fault> {
        if self.is_holding && self.entries.len() > 1 {
            return Err(self.no_cubes("this file holds no cubes"));
        }
        self.release();
        if let Some((line, puzzle)) = self.all_small.filter(|_| self.account.entries >= 3) {
            self.account.doubt(line, Doubt::Small(puzzle));
        }
        self.account.sum_up();
        Ok(())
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

    /// Whether the file so far is one invalid entry, which has not been let out.
    pub fn holds_only_one(&self) -> bool {
        self.is_holding && self.entries.len() == 1
    }

    /// Lets invalid entries out: the file is known to be about cubes, or its writer is waiting.
    pub fn release(&mut self) {
        self.is_holding = false;
    }

    /// Ends a plain file at `fault`. The entries before it stand, if the file is about cubes.
    pub fn fail(&mut self, fault: &Fault) {
        if std::mem::take(&mut self.is_holding) && fault.holds_no_cubes {
            self.entries.clear();
        }
    }

    /// Fails if too many entries have piled up.
    pub fn check(&mut self) -> Result<(), Fault> {
        if self.is_holding && self.entries.len() > MAX_HELD {
            return Err(self.no_cubes(&format!("there is no cube in the first {MAX_HELD} entries")));
        }
        self.check_memory()
    }

    /// Fails if the entries that have piled up leave no room for more.
    pub fn check_memory(&mut self) -> Result<(), Fault> {
        if self.unchecked >= memory::UNCHECKED {
            let growth = 2 * size_of::<Entry>() * self.entries.capacity();
            let is_nearly_full = self.entries.len() + memory::UNCHECKED / size_of::<Entry>()
                >= self.entries.capacity();
            let bytes =
                std::mem::take(&mut self.unchecked) + if is_nearly_full { growth } else { 0 };
            // Not even the entries so far could be solved in what is left.
            memory::check(bytes).inspect_err(|_| self.entries = VecDeque::new())?;
        }
        Ok(())
    }

    fn no_cubes(&self, problem: &str) -> Fault {
        let first = &self.entries[0];
        let cause = first.position().err().map_or(String::new(), |cause| format!("{cause}; "));
        Fault::no_cubes(format!("{cause}{problem}")).at(first.line)
    }

    /// The next entry. Those of one JSON document take equal shares of its bytes.
    #[inline]
    pub fn pop(&mut self) -> Option<Entry> {
        let entry = if self.is_holding { None } else { self.entries.pop_front() }?;
        self.yielded_to += match self.entries.len() {
            0 => self.found_to.saturating_sub(self.yielded_to),
            waiting => self.found_to.saturating_sub(self.yielded_to) / (waiting as u64 + 1),
        };
        self.unchecked = 0;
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

    /// What `make` gives, if the entries are to carry anything.
    pub fn extra(&self, make: impl FnOnce() -> Extra) -> Option<Box<Extra>> {
        let is_wanted = self.options.keep != Keep::Nothing || !self.options.sessions.is_empty();
        is_wanted.then(|| Box::new(make()))
    }

    /// A cube whose text has `indent` characters before it.
    pub fn cube(&mut self, about: About, text: String, indent: usize) {
        if self.is_holding {
            self.is_holding =
                !self.options.looks().seems_a_cube(&text) && !looks::is_shaped_like_moves(&text);
        }
        self.push(about, text, Reading::Notation { options: self.options.notation(), indent });
    }

    /// A line of nothing but face turns that has no label, as nearly every line of a big file is.
    #[inline]
    pub fn bare_line(&mut self, line: u64, input: String) {
        let needs_a_look = self.is_holding
            || !matches!(self.label, Label::None)
            || !self.options.sessions.is_empty()
            || self.may_raise_doubts(&input);
        if needs_a_look {
            return self.cube(About::line(line), input, 0);
        }
        let reading = Reading::Notation { options: self.options.notation(), indent: 0 };
        self.entries.push_back(self.entry(line, None, input, reading));
        self.account.entries += 1;
        self.last_line = line;
    }

    /// The stickers of one of our own results, which no option reads in another way.
    pub fn own_stickers(&mut self, about: About, text: &str) {
        self.push(
            about,
            text.to_owned(),
            Reading::Notation { options: Default::default(), indent: 0 },
        );
    }

    /// Something that should have been a cube.
    pub fn damaged(&mut self, about: About, text: &str, cause: impl Into<String>) {
        self.push(about, text.chars().take(1000).collect(), Reading::Damaged(cause.into()));
    }

    /// Text that is not where the cubes are. If it holds one all the same, the user is told.
    pub fn pass_over(
        &mut self,
        line: u64,
        text: &str,
        place: impl FnOnce() -> (String, &'static str),
    ) {
        if self.options.looks().holds_cube(text) {
            let (place, advice) = place();
            self.account.unread(line, &place, advice);
        }
    }

    /// A line that is passed over: a comment, a title or a timer's statistics.
    pub fn pass_over_line(&mut self, line: u64, text: &str) {
        let text = looks::trim(text);
        let place = if looks::is_comment(text) { "comments" } else { "titles" };
        self.pass_over(line, text.trim_start_matches(['#', '/', ' ']), || (place.to_owned(), ""));
    }

    /// A cell or a string, which holds one cube or those of a multi-blind attempt.
    pub fn cell(&mut self, mut about: About, text: &str) {
        let text = looks::trim(text);
        if text.is_empty() || looks::is_comment(text) && !text.contains('\n') {
            self.damaged(about, text, "the scramble is missing");
        } else if text.len() > notation::MAX_BYTES {
            self.damaged(about, text, notation::Cause::TooLong.to_string());
        } else if let Some(parts) = several_cubes(text, about.label) {
            // Each part gets a copy of the id and of the other fields.
            let fields = about.extra.iter().flat_map(|extra| &extra.fields);
            let copied = about.id.iter().chain(fields.map(|(_, value)| value)).map(String::len);
            if parts.len() > MAX_CELL_CUBES || parts.len() * copied.sum::<usize>() > MAX_LINE {
                let cause = format!(
                    "the cell is past the limit of {MAX_CELL_CUBES} cubes, or their ids are too long"
                );
                return self.damaged(about, text, cause);
            }
            parts.into_iter().for_each(|part| self.cube(about.clone(), part.to_owned(), 0));
        } else if item::is_bare(text) {
            self.cube(about, text.to_owned(), 0);
        } else {
            // What was pasted into a cell may have brought a list's decorations along.
            let looks = self.options.looks();
            let item = Item::new(text, looks);
            let is_decorated =
                item.text() != text && !looks.is_cube(text) && item.seems_a_cube(looks);
            about.label = about.label.or(item.label);
            let text = if is_decorated { item.text() } else { item::without_number(text).into() };
            self.cube(about, text.into_owned(), 0);
        }
    }

    #[inline]
    fn entry(&self, line: u64, id: Option<String>, input: String, reading: Reading) -> Entry {
        let (source, puzzle) = (self.account.source.clone(), self.options.puzzles.usual());
        Entry { source, line, id, input, puzzle, scramble_type: None, extra: Vec::new(), reading }
    }

    fn push(&mut self, about: About, input: String, reading: Reading) {
        let About { line, id, label, extra } = about;
        self.last_line = line;
        let mut entry = self.entry(line, id, input, reading);
        if self.admit(&mut entry, label.or(self.label), extra) {
            self.account.entries += 1;
            self.entries.push_back(entry);
        }
    }

    /// Completes `entry` if it is wanted, and else counts it as skipped.
    fn admit(&mut self, entry: &mut Entry, label: Label, extra: Option<Box<Extra>>) -> bool {
        let choice = if !self.sessions.takes(extra.as_ref().map_or("", |extra| extra.session())) {
            Err("other sessions")
        } else if label != Label::None && entry.puzzle != Puzzle::Defined {
            self.choose(label, &entry.input)
        } else {
            Ok((entry.puzzle, None))
        };
        let kind;
        (entry.puzzle, kind) = match choice {
            Ok(choice) => choice,
            Err(reason) => {
                self.release();
                self.account.skip(reason);
                self.progress.skip(1);
                return false;
            }
        };
        entry.scramble_type = match (label, kind) {
            (Label::Practice(drill @ Some(_)), _) => drill,
            (_, Some(Kind::Cube3(event))) => Some(event.id()),
            _ => None,
        };
        if entry.puzzle == Puzzle::Cube3
            && entry.damage().is_none()
            && self.may_raise_doubts(&entry.input)
        {
            self.warn_of_doubts(entry.line, &entry.input, kind.is_some());
        }
        entry.extra = extra.map_or(Vec::new(), |extra| extra.select(&self.options.keep, kind));
        let texts = entry
            .extra
            .iter()
            .flat_map(|(name, value)| [name, value])
            .chain(&entry.id)
            .chain([&entry.input]);
        self.unchecked += size_of::<Entry>() + texts.map(|text| text.len() + 64).sum::<usize>();
        true
    }

    /// The puzzle of a scramble that is wanted, or else what it is for.
    fn choose(
        &mut self,
        label: Label,
        scramble: &str,
    ) -> Result<(Puzzle, Option<Kind>), &'static str> {
        let Options { puzzles, events, .. } = &self.options;
        let kind = label.judge(scramble);
        let puzzle = kind.map_or(Ok(puzzles.usual()), |kind| kind.puzzle().ok_or(kind.name()));
        let claimed = label.kind().map_or(Some(puzzles.usual()), Kind::puzzle);
        self.account.overruled += u64::from(kind.is_some() && puzzle.ok() != claimed);
        let is_event = match (label, kind) {
            _ if events.is_empty() => true,
            (Label::Unknown, _) => false,
            (Label::Hint(_), _) => true,
            (_, Some(Kind::Cube3(event))) => events.contains(&event),
            _ => true,
        };
        match (puzzle?, kind) {
            (puzzle, Some(kind)) if *puzzles != Puzzles::All && puzzle != puzzles.usual() => {
                Err(kind.name())
            }
            (Puzzle::Cube3, _) if !is_event => Err("other events"),
            (puzzle, _) => Ok((puzzle, kind)),
        }
    }

    /// A quick test that nearly every scramble fails.
    fn may_raise_doubts(&self, text: &str) -> bool {
        let starts_like_a_piece = matches!(
            text.as_bytes(),
            [b'(', ..] | [_, b'A'..=b'Z', b' ' | b',', ..] | [_, b'A'..=b'Z', _, b' ' | b',', ..]
        );
        starts_like_a_piece
            || starts_like_an_id(text)
            || text.len() >= 90
            || self.account.entries == 0
            || self.all_small.is_some()
    }

    fn warn_of_doubts(&mut self, line: u64, text: &str, is_labelled: bool) {
        if notation::looks_like_cycles(text) {
            self.account.doubt(line, Doubt::Cycles);
        }
        if starts_like_an_id(text) {
            self.account.doubt(line, Doubt::Id);
        }
        let is_first = self.account.entries == 0;
        if is_labelled {
            self.all_small = None;
        } else {
            let kind = Shape::of(text).kind();
            if kind == Some(Kind::Other(Shape::BIGGER_CUBES)) {
                self.account.doubt(line, Doubt::BiggerCube);
            }
            let small = kind.and_then(Kind::puzzle).filter(|&puzzle| puzzle != Puzzle::Cube3);
            self.all_small = match (self.all_small, small) {
                (None, Some(puzzle)) if is_first => Some((line, puzzle)),
                (Some((_, earlier)), Some(puzzle)) if earlier == puzzle => self.all_small,
                _ => None,
            };
        }
    }
}

/// Whether the first move is spelled as `R1` or `R3` and no other is, as in `R1 F U' D2`.
fn starts_like_an_id(text: &str) -> bool {
    matches!(text.as_bytes(), [_, b'1' | b'3'..=b'9', b' ', ..])
        && text.contains('\'')
        && !text[3..].contains(['1', '3'])
}

/// The scrambles in a cell that has several.
fn several_cubes(text: &str, label: Label) -> Option<Vec<&str>> {
    memchr::memchr3(b'|', b'\n', b'\\', text.as_bytes()).filter(|_| !text.starts_with('{'))?;
    // A database dump spells a line break as two characters.
    let lines = text.split(['|', '\n']).flat_map(|line| line.split("\\n")).map(looks::trim);
    let lines: Vec<&str> = lines.filter(|line| !line.is_empty()).collect();
    let are_numbered = lines.iter().all(|line| item::without_number(line) != *line);
    let are_cubes = match (label, label.kind()) {
        (_, Some(Kind::Cube3(Event::MultiBlind | Event::OldMultiBlind))) => true,
        (Label::Session(_) | Label::Hint(_), _) if are_numbered => true,
        // A megaminx scramble has seven lines, and is one scramble.
        (_, Some(Kind::Other(_))) => false,
        _ if notation::parse_stickers(text, &notation::Options::default()).is_ok() => false,
        // One scramble may be broken into lines too, but not into lines as long as a whole one.
        _ => {
            text.contains('|')
                || lines.iter().all(|line| {
                    item::without_number(line) != *line || line.split_whitespace().count() >= 15
                })
        }
    };
    (are_cubes && !lines.is_empty()).then(|| lines.into_iter().map(item::without_number).collect())
}
