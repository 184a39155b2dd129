//! Where records go, whole.

use std::{
    fs::{File, OpenOptions},
    io::{self, IsTerminal, Seek, SeekFrom, Write},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};
use tripole_formats::{read::Source, write::Printable};

use super::destination::{self, Existing};
use crate::events::BARS;

/// A pipe takes a write of this size whole or not at all, so an interrupt cannot tear a record.
const PIPE_BUFFER: usize = 4096;
const FILE_BUFFER: usize = 1 << 17;

/// A buffered destination for records. Nothing is written on drop: call [`Output::flush`].
pub struct Output {
    sink: Sink,
    name: String,
    buffer: Vec<u8>,
    buffer_size: usize,
    before_write: Option<Box<dyn FnMut() -> Result<()>>>,
}

enum Sink {
    Terminal,
    Stream(Box<dyn Write>),
    File(OwnedFile),
}

/// An ordinary file that this process has locked.
pub struct OwnedFile {
    pub path: PathBuf,
    pub file: File,
    /// Whether it was made just now.
    pub is_new: bool,
    /// Where the last whole record ends.
    length: u64,
}

impl OwnedFile {
    /// Drops everything past the first `length` bytes, and writes on from there.
    pub fn cut(&mut self, length: u64) -> io::Result<()> {
        self.length = length;
        self.file.set_len(length)?;
        self.file.seek(SeekFrom::Start(length)).map(drop)
    }

    fn append(&mut self, records: &[u8]) -> io::Result<()> {
        // If the torn record cannot be cut off now, it will be when the run is resumed.
        self.file.write_all(records).inspect_err(|_| _ = self.cut(self.length))?;
        self.length += records.len() as u64;
        Ok(())
    }
}

impl Output {
    /// Standard output.
    pub fn stdout() -> Output {
        let stdout = io::stdout();
        let sink =
            if stdout.is_terminal() { Sink::Terminal } else { Sink::Stream(Box::new(stdout)) };
        let size = if destination::stdout_is_file() { FILE_BUFFER } else { PIPE_BUFFER };
        Output::new(sink, "standard output".to_owned(), size)
    }

    /// The file at `path`, or standard output for none or `-`. It may not be one of `inputs`.
    pub fn open(path: Option<&Path>, existing: Existing, inputs: &[Source]) -> Result<Output> {
        let path = path.filter(|&path| path != "-" && path != "/dev/stdout");
        destination::refuse_to_overwrite(inputs, path)?;
        let Some(path) = path else { return Ok(Output::stdout()) };
        let name = Printable(path.display()).to_string();
        let failure = || format!("cannot write {name}");
        if destination::is_stream(path) {
            let stream = OpenOptions::new().append(true).open(path).with_context(failure)?;
            return Ok(Output::new(Sink::Stream(Box::new(stream)), name, PIPE_BUFFER));
        }
        let (file, is_new) = destination::claim(path, existing)?;
        let mut owned = OwnedFile { path: path.to_owned(), file, is_new, length: 0 };
        if existing == Existing::Overwrite {
            owned.cut(0).with_context(failure)?;
        }
        Ok(Output::new(Sink::File(owned), name, FILE_BUFFER))
    }

    fn new(sink: Sink, name: String, buffer_size: usize) -> Output {
        Output { sink, name, buffer: Vec::new(), buffer_size, before_write: None }
    }

    /// The ordinary file that this goes to, if it does.
    pub fn file(&mut self) -> Option<&mut OwnedFile> {
        match &mut self.sink {
            Sink::File(file) => Some(file),
            _ => None,
        }
    }

    /// Calls `hook` at each flush, before any record leaves.
    pub fn before_write(&mut self, hook: impl FnMut() -> Result<()> + 'static) {
        self.before_write = Some(Box::new(hook));
    }

    /// Adds a whole record or header, with its line ending.
    pub fn write(&mut self, record: &[u8]) -> Result<()> {
        if self.buffer.len() + record.len() > self.buffer_size {
            self.flush()?;
        }
        self.buffer.extend_from_slice(record);
        Ok(())
    }

    /// Hands what was written to the system. After a failure it is dropped, never written twice.
    pub fn flush(&mut self) -> Result<()> {
        let hooked = self.before_write.as_mut().map_or(Ok(()), |hook| hook());
        let sent = hooked.and_then(|()| {
            let sent = if self.buffer.is_empty() { Ok(()) } else { self.sink.send(&self.buffer) };
            sent.with_context(|| format!("cannot write {}", self.name))
        });
        self.buffer.clear();
        sent
    }
}

impl Sink {
    fn send(&mut self, records: &[u8]) -> io::Result<()> {
        match self {
            Sink::Terminal => BARS.suspend(|| io::stdout().write_all(records)),
            Sink::Stream(stream) => stream.write_all(records).and_then(|()| stream.flush()),
            Sink::File(file) => file.append(records),
        }
    }
}
