//! Where records, pages and pictures go, whole and without destroying anything.

mod destination;
mod document;
mod late_columns;
mod lock;
mod overwrite;
mod run_file;

use std::{
    fs::{self, OpenOptions},
    io::{self, Seek, SeekFrom, Write},
    path::PathBuf,
};

pub(crate) use self::{late_columns::LateColumns, lock::LockedFile, run_file::RunFile};
use anyhow::{Context, Result};
pub use destination::Destination;
pub use document::{Document, Media};
use flate2::{Compression, write::GzEncoder};
use overwrite::Content;
pub use overwrite::{Existing, check_stdout};
use tripole_formats::{read::Source, write::Printable};

use crate::run::{self, Run};

/// A pipe takes a write of this size whole or not at all, so an interrupt cannot tear a record.
const PIPE_BUFFER: usize = 4096;
const FILE_BUFFER: usize = 1 << 17;

/// A buffered destination for records. Nothing is written on drop: call [`Output::flush`].
pub struct Output {
    sink: Sink,
    name: String,
    buffer: Vec<u8>,
    buffer_size: usize,
    before_write: Option<Box<dyn FnMut() -> Result<()> + Send>>,
}

enum Sink {
    Stream(Box<dyn Write + Send>),
    File(ResultFile),
}

/// An ordinary file of results, which this process has locked.
pub(crate) struct ResultFile {
    pub path: PathBuf,
    pub lock: LockedFile,
    /// Whether it was made just now.
    pub is_new: bool,
    /// Whether it is compressed. Each write is then a gzip member of its own, so that the file is
    /// whole after every one, and a run that is killed tears only the last.
    pub is_gzip: bool,
    /// Where the last whole record ends.
    length: u64,
}

impl ResultFile {
    /// Whether it has neither a header nor a record.
    pub fn is_empty(&self) -> bool {
        self.length == 0
    }

    /// Drops everything past the first `length` bytes, and writes on from there.
    pub fn cut(&mut self, length: u64) -> io::Result<()> {
        self.length = length;
        self.lock.file.set_len(length)?;
        self.lock.file.seek(SeekFrom::Start(length)).map(drop)
    }

    fn append(&mut self, records: &[u8]) -> io::Result<()> {
        // An empty file is not gzip, so that gets a member even if there is nothing to put in it.
        if records.is_empty() && (self.length > 0 || !self.is_gzip) {
            return Ok(());
        }
        let member = self.is_gzip.then(|| compress(records)).transpose()?;
        let bytes = member.as_deref().unwrap_or(records);
        // If the torn record cannot be cut off now, it will be when the run is resumed.
        self.lock.file.write_all(bytes).inspect_err(|_| _ = self.cut(self.length))?;
        self.length += bytes.len() as u64;
        Ok(())
    }
}

fn compress(records: &[u8]) -> io::Result<Vec<u8>> {
    let mut member = GzEncoder::new(Vec::new(), Compression::new(2));
    member.write_all(records)?;
    member.finish()
}

impl Output {
    /// Opens `destination`, which may not be one of `inputs`.
    pub fn open(destination: Destination, inputs: &[Source]) -> Result<Output> {
        let is_gzip = destination.is_gzip();
        let Destination { path, existing, stdout, .. } = destination;
        let path = path.filter(|path| path != "-" && path != "/dev/stdout");
        overwrite::check(path.as_deref(), Content::Results, existing, inputs)?;
        let Some(path) = path else {
            let size = if overwrite::stdout_is_file() { FILE_BUFFER } else { PIPE_BUFFER };
            return Ok(Output::new(Sink::Stream(stdout), "standard output".to_owned(), size));
        };
        let name = Printable(path.display()).to_string();
        let failure = || format!("cannot write {name}");
        if overwrite::is_stream(&path) {
            let stream = OpenOptions::new().append(true).open(path).with_context(failure)?;
            let stream: Box<dyn Write + Send> = match is_gzip {
                true => Box::new(GzEncoder::new(stream, Compression::new(2))),
                false => Box::new(stream),
            };
            return Ok(Output::new(Sink::Stream(stream), name, PIPE_BUFFER));
        }
        let is_new = !path.exists();
        let lock = LockedFile::for_writing(&path, matches!(existing, Existing::Refuse(_)))?;
        let mut file = ResultFile { path, lock, is_new, is_gzip, length: 0 };
        if existing != Existing::Resume {
            file.cut(0).with_context(failure)?;
            if let Ok(Some(_)) = Run::load(&file.path) {
                // It tells of results that are no longer there.
                fs::remove_file(run::path_for(&file.path)).context("cannot remove a run file")?;
            }
        }
        Ok(Output::new(Sink::File(file), name, FILE_BUFFER))
    }

    fn new(sink: Sink, name: String, buffer_size: usize) -> Output {
        Output { sink, name, buffer: Vec::new(), buffer_size, before_write: None }
    }

    /// The ordinary file that this goes to, if it does.
    pub(crate) fn file(&mut self) -> Option<&mut ResultFile> {
        match &mut self.sink {
            Sink::File(file) => Some(file),
            Sink::Stream(_) => None,
        }
    }

    /// Calls `hook` at each flush, before any record leaves.
    pub(crate) fn before_write(&mut self, hook: impl FnMut() -> Result<()> + Send + 'static) {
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
        let send = |()| match &mut self.sink {
            Sink::Stream(_) if self.buffer.is_empty() => Ok(()),
            Sink::Stream(stream) => stream.write_all(&self.buffer).and_then(|()| stream.flush()),
            Sink::File(file) => file.append(&self.buffer),
        };
        let sent = hooked
            .map(send)
            .and_then(|sent| sent.with_context(|| format!("cannot write {}", self.name)));
        self.buffer.clear();
        sent
    }
}
