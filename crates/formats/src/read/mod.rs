//! Users' files as a stream of cubes. `docs/inputs.md` lists the formats and the limits.
//!
//! ```text
//! source ─ unpack ─ encoding ─ text ─ detect ─┬─ list ──┬─ sink ─ entries
//!          gzip, zip   UTF-8   lines          ├─ table ─┤
//!                                             └─ json ──┘
//! ```
//!
//! No stage waits for more input than the entry at hand needs, so a pipe is answered line by line.

mod cells;
mod columns;
mod decoded;
mod detect;
mod encoding;
mod entry;
mod error;
mod json;
mod lines;
mod list;
mod looks;
mod options;
mod progress;
mod puzzle;
mod sink;
mod source;
mod table;
mod text;
mod unpack;

use std::{io::Read, sync::Arc};

pub(crate) use decoded::decoded;
pub use entry::{Entry, Invalid};
pub use error::Error;
pub use lines::Lines;
pub use options::{Event, InputFormat, Options};
pub use progress::Progress;
pub use source::Source;
pub use tripole_core::notation::FaceOrder;

use detect::Format;
use error::Fault;
use sink::Sink;
use source::Opened;
use text::Text;
use unpack::Members;

/// The most bytes in a line or in a table's row.
pub const MAX_LINE: usize = 1 << 20;
/// The most bytes in one JSON value: a document, or a line of JSON Lines.
pub const MAX_JSON_BYTES: usize = 128 << 20;
/// The most cubes in one JSON value, and the most items in one of its arrays or objects.
pub const MAX_JSON_ITEMS: usize = 2_000_000;
/// The deepest that JSON may nest.
pub const MAX_JSON_DEPTH: usize = 64;

/// The cubes of one source, in order. After an error it yields nothing more.
pub struct Reader {
    name: Arc<str>,
    /// `None` once there is nothing more to read.
    members: Option<Members>,
    current: Option<(Text, Format)>,
    sink: Sink,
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
                let mut reader = Reader::new(name, None, options);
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

    fn new(name: Arc<str>, opened: Option<Opened>, options: &Options) -> Reader {
        let progress = Progress::new(opened.as_ref().and_then(Opened::size));
        let sink = Sink::new(name.clone(), options.clone(), progress);
        Reader { name, members: opened.map(Members::new), current: None, sink, failure: None }
    }

    /// How many scrambles of other puzzles and events were passed over so far.
    pub fn skipped(&self) -> u64 {
        self.sink.progress.skipped()
    }

    /// A view of how far this reader has come, which stays live.
    pub fn progress(&self) -> Progress {
        self.sink.progress.clone()
    }

    /// Reads a line or a value into the sink, or moves on to the next member of an archive.
    fn advance(&mut self, members: &mut Members) -> Result<bool, Fault> {
        let Some((text, format)) = &mut self.current else {
            self.sink.source = self.name.clone();
            let Some(member) = members.next()? else { return Ok(false) };
            if let Some(inner) = &member.name {
                self.sink.source = format!("{}/{inner}", self.name).into();
            }
            let format = Format::new(&self.sink.options, member.name.is_some());
            self.current = Some((Text::new(member), format));
            return Ok(true);
        };
        let outcome = format.step(text, &mut self.sink);
        self.sink.reached(members.consumed(text.share_consumed()));
        match outcome {
            Ok(true) => {}
            Ok(false) => self.current = None,
            Err(fault) => {
                members.excuse(fault)?;
                self.current = None;
            }
        }
        Ok(true)
    }
}

impl Iterator for Reader {
    type Item = Result<Entry, Error>;

    fn next(&mut self) -> Option<Result<Entry, Error>> {
        loop {
            if let Some(entry) = self.sink.pop() {
                return Some(Ok(entry));
            }
            let Some(mut members) = self.members.take() else {
                return self.failure.take().map(Err);
            };
            match self.advance(&mut members) {
                Ok(true) => self.members = Some(members),
                Ok(false) => self.sink.progress.finish(),
                Err(fault) => self.failure = Some(fault.in_source(self.sink.source.clone())),
            }
        }
    }
}
