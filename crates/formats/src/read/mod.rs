//! Users' files as a stream of cubes. `docs/inputs.md` lists the formats and the limits.

mod entry;
mod error;
mod options;
mod progress;
mod source;

use std::{
    fs::File,
    io::{self, BufRead, BufReader, Read},
    sync::{Arc, atomic::Ordering::Relaxed},
};

pub use entry::{Entry, Invalid};
pub use error::Error;
pub use options::{Event, InputFormat, Options};
pub use progress::Progress;
pub use source::Source;
pub use tripole_core::notation::FaceOrder;

/// The cubes of one source, in order. After an error it yields nothing more.
pub struct Reader {
    entries: Box<dyn Iterator<Item = Result<Entry, Error>> + Send>,
    progress: Progress,
}

impl Reader {
    /// Opens `source`. Nothing is read until the first entry is asked for.
    pub fn open(source: Source, options: &Options) -> Result<Reader, Error> {
        let name = source.name();
        let fail =
            |why: io::Error| Error { source: name.clone(), line: None, cause: why.to_string() };
        let (total, bytes): (_, Box<dyn Read + Send>) = match source {
            Source::Path(path) => {
                let file = File::open(path).map_err(fail)?;
                let about = file.metadata().map_err(fail)?;
                (about.is_file().then_some(about.len()), Box::new(file))
            }
            Source::Stdin => (None, Box::new(io::stdin())),
            Source::Text(text) => (Some(text.len() as u64), Box::new(io::Cursor::new(text))),
        };
        let progress = Progress(Arc::new(progress::Counts { total, ..Default::default() }));
        let (counts, options) = (progress.0.clone(), options.notation());
        let entries = BufReader::new(bytes).lines().zip(1..).filter_map(move |(text, line)| {
            let source = name.clone();
            let text = match text {
                Ok(text) => text,
                Err(why) => {
                    return Some(Err(Error { source, line: Some(line), cause: why.to_string() }));
                }
            };
            counts.consumed.fetch_add(text.len() as u64 + 1, Relaxed);
            let input = text.trim().to_owned();
            let reading = match input.as_bytes() {
                [] | [b'#', ..] | [b'/', b'/', ..] => return None,
                _ if input.contains('\0') => entry::Reading::Damaged("this is not text".into()),
                _ => entry::Reading::Notation { options, indent: 0 },
            };
            Some(Ok(Entry { source, line, id: None, input, reading }))
        });
        Ok(Reader { entries: Box::new(entries), progress })
    }

    /// How many scrambles of other puzzles and events were passed over so far.
    pub fn skipped(&self) -> u64 {
        self.progress.skipped()
    }

    /// A view of how far this reader has come, which stays live.
    pub fn progress(&self) -> Progress {
        self.progress.clone()
    }
}

impl Iterator for Reader {
    type Item = Result<Entry, Error>;

    fn next(&mut self) -> Option<Result<Entry, Error>> {
        let next = self.entries.next()?;
        if next.is_err() {
            self.entries = Box::new(std::iter::empty());
        }
        Some(next)
    }
}
