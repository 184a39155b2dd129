//! Users' files as a stream of cubes. `docs/inputs.md` lists the formats and the limits.
//!
//! ```text
//! source ─ unpack ──── text ─ detect ─┬─ list ── item ────┬─ sink ─┬─ entries
//!          gzip, zip,  lines          ├─ table ─┬ layout ─┤ label, └─ account
//!          sheets      in UTF-8       └─ json ──┴─────────┘ extra
//! ```
//!
//! No stage waits for more input than the entry at hand needs, so a pipe is answered line by line.

mod account;
mod cells;
mod columns;
mod decoded;
mod detect;
mod encoding;
mod entry;
mod error;
mod extra;
mod item;
mod json;
mod label;
mod layout;
mod lines;
mod list;
mod looks;
mod memory;
mod options;
mod pattern;
mod progress;
mod puzzle;
mod session;
mod shape;
mod sink;
mod source;
mod table;
mod text;
mod unpack;

use std::{io::Read, sync::Arc};

pub use account::Note;
pub(crate) use decoded::decoded;
pub use entry::{Entry, Invalid};
pub use error::Error;
pub use extra::Keep;
pub use lines::Lines;
pub use options::{Event, InputFormat, Options};
pub use progress::Progress;
pub use puzzle::{Puzzle, Puzzles};
pub use source::Source;
pub use tripole_core::notation::FaceOrder;

use detect::Format;
use error::Fault;
use label::Label;
use sink::Sink;
use source::Opened;
use text::Text;
use unpack::{Member, Members};

/// The most bytes in a line or in a table's row.
pub const MAX_LINE: usize = 1 << 20;
/// The most bytes in one JSON value: a document, or a line of JSON Lines.
pub const MAX_JSON_BYTES: usize = 128 << 20;
/// The most cubes in one JSON value, and the most items in one of its arrays or objects.
pub const MAX_JSON_ITEMS: usize = 2_000_000;
/// The deepest that JSON may nest.
pub const MAX_JSON_DEPTH: usize = 64;
/// The most lines in a row without an entry. A spreadsheet may save a million empty rows.
const MAX_IDLE_LINES: u64 = 2_000_000;

/// The cubes of one source, in order. After an error it yields nothing more.
pub struct Reader {
    name: Arc<str>,
    /// `None` once there is nothing more to read.
    members: Option<Members>,
    current: Option<(Text, Format)>,
    sink: Sink,
    /// The format that the user asked for. A sheet has its own.
    format: InputFormat,
    /// What ended the reading; it is yielded after the entries that came before it.
    failure: Option<Error>,
}

impl Reader {
    /// Opens `source`. Nothing is read until the first entry is asked for.
    pub fn open(source: Source, options: &Options) -> Result<Reader, Error> {
        let name = source.name();
        let opened = match source {
            Source::Path(path) => Opened::path(&path),
            Source::Stdin => Ok(Opened::stdin()),
            Source::Text(text) => {
                let options = Options { sessions: Vec::new(), ..options.clone() };
                let mut reader = Reader::new(name, None, &options);
                list::read_one(&text, &mut reader.sink);
                return Ok(reader);
            }
        };
        let opened = opened.map_err(|why| Fault::from(why).in_source(name.clone()))?;
        Ok(Reader::new(name, Some(opened), options))
    }

    /// Reads `bytes` as it would a pipe.
    pub fn from_stream(name: &str, bytes: impl Read + Send + 'static, options: &Options) -> Reader {
        Reader::new(name.into(), Some(Opened::Stream(Box::new(bytes))), options)
    }

    /// Reads a whole file that is in memory. This needs neither files nor threads.
    pub fn from_bytes(name: &str, bytes: Vec<u8>, options: &Options) -> Reader {
        Reader::new(name.into(), Some(Opened::memory(bytes)), options)
    }

    fn new(name: Arc<str>, opened: Option<Opened>, options: &Options) -> Reader {
        let progress = Progress::new(opened.as_ref().and_then(Opened::size));
        let sink = Sink::new(name.clone(), options.clone(), progress);
        Reader {
            name,
            members: opened.map(Members::new),
            current: None,
            sink,
            format: options.format,
            failure: None,
        }
    }

    /// How many scrambles of other puzzles and events were passed over so far.
    pub fn skipped(&self) -> u64 {
        self.sink.progress.skipped()
    }

    /// A view of how far this reader has come, which stays live.
    pub fn progress(&self) -> Progress {
        self.sink.progress.clone()
    }

    /// Takes what there is to tell the user since the last call: warnings, and how each file that
    /// has ended was read.
    #[inline]
    pub fn notes(&mut self) -> impl Iterator<Item = Note> + use<> {
        // This is called for every entry, and there is hardly ever a note.
        let notes = &mut self.sink.account.notes;
        (!notes.is_empty()).then(|| std::mem::take(notes)).into_iter().flatten()
    }

    /// Reads a line or a value into the sink, or moves on to the next member of an archive.
    fn advance(&mut self) -> Result<(), Fault> {
        let Some(members) = &mut self.members else { return Ok(()) };
        let Some((text, format)) = &mut self.current else { return self.next_member() };
        let sink = &mut self.sink;
        let outcome = step(text, format, sink);
        sink.reached(members.consumed(text.used()));
        match outcome {
            Ok(true) => {}
            Ok(false) => self.current = None,
            Err(fault) => {
                sink.fail(&fault);
                let note = format!("passed over: {}", fault.cause);
                members.excuse(fault)?;
                // An empty sheet is not worth a word.
                if !text.is_empty() {
                    sink.account.note(None, note);
                }
                self.current = None;
            }
        }
        Ok(())
    }

    fn next_member(&mut self) -> Result<(), Fault> {
        let Some(members) = &mut self.members else { return Ok(()) };
        self.sink.account.source = self.name.clone();
        let Some(member) = members.next()? else {
            if let count @ 1.. = members.left_out() {
                let note = format!(
                    "{count} of its files passed over by name, as prose or as other parts of an export"
                );
                self.sink.account.note(None, note);
            }
            self.sink.progress.finish();
            self.members = None;
            return self.sink.check_sessions();
        };
        let Member { name, sheet_width, .. } = &member;
        self.sink.options.format = match self.format {
            InputFormat::Auto | InputFormat::Csv if sheet_width.is_some_and(|width| width > 1) => {
                InputFormat::Tsv
            }
            format => format,
        };
        let source =
            name.as_ref().map_or(self.name.clone(), |name| format!("{}/{name}", self.name).into());
        let title = name.as_deref().and_then(|name| name.rsplit('/').next());
        self.sink.begin(source, title.map_or(Label::None, Label::hinted));
        let format = Format::new(&self.sink.options, members.has_several());
        self.sink.account.format = format.describe();
        self.current = Some((Text::new(member), format));
        Ok(())
    }
}

/// Reads a line, a row or a value within the limits. Returns whether there may be more.
fn step(text: &mut Text, format: &mut Format, sink: &mut Sink) -> Result<bool, Fault> {
    if text.line - sink.last_line.min(text.line) > MAX_IDLE_LINES {
        let cause =
            format!("there is no cube in {MAX_IDLE_LINES} lines in a row, which is the limit");
        return Err(Fault::new(cause).at(text.line));
    }
    if !format.step(text, sink)? {
        return sink.end().map(|()| false);
    }
    if text.has_paused() {
        sink.release();
    }
    sink.check().map(|()| true)
}

impl Iterator for Reader {
    type Item = Result<Entry, Error>;

    fn next(&mut self) -> Option<Result<Entry, Error>> {
        loop {
            if let Some(entry) = self.sink.pop() {
                return Some(Ok(entry));
            } else if self.members.is_none() {
                return self.failure.take().map(Err);
            } else if let Err(fault) = self.advance() {
                self.failure = Some(fault.in_source(self.sink.account.source.clone()));
                self.members = None;
            }
        }
    }
}
