//! Where records, pages and pictures go, whole and without destroying anything.

mod destination;
mod document;
mod late_columns;
mod lock;
mod overwrite;
mod run_file;
mod table;

use std::{
    fs::{self, OpenOptions},
    io::{self, IsTerminal, Seek, SeekFrom, Write},
    path::PathBuf,
};

pub(crate) use self::{
    late_columns::LateColumns,
    lock::LockedFile,
    overwrite::files_beside,
    run_file::RunFile,
    table::{TableOutput, has_journal, journal_for},
};
use anyhow::{Context, Result, ensure};
pub use destination::Destination;
pub use document::{Document, Media};
use flate2::{Compression, write::GzEncoder};
use overwrite::Content;
pub use overwrite::{Existing, check_stdout};
use tripole_formats::{
    read::Source,
    typed,
    write::{Format, Printable},
};

use crate::{
    Say,
    run::{self, Run},
};

/// A pipe takes a write of this size whole or not at all, so an interrupt cannot tear a record.
const PIPE_BUFFER: usize = 4096;
const FILE_BUFFER: usize = 1 << 17;

/// A buffered destination for records. Nothing is written on drop: call [`Output::finish`].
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
    Table(Box<TableOutput>),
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

    /// Empties it, and removes what tells of the results that were there.
    fn start_afresh(&mut self, format: Format) -> io::Result<()> {
        self.cut(0)?;
        if let Ok(Some(_)) = Run::load(&self.path) {
            fs::remove_file(run::path_for(&self.path))?;
        }
        let journal = journal_for(&self.path);
        if has_journal(&self.path).unwrap_or(format.is_typed()) {
            fs::remove_file(journal)?;
        }
        Ok(())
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
    /// Opens `destination`, which may not be one of `inputs`, for records in `format`.
    pub fn open(destination: Destination, format: Format, inputs: &[Source]) -> Result<Output> {
        let is_gzip = destination.is_gzip();
        let Destination { path, existing, stdout, .. } = destination;
        let path = path.filter(|path| path != "-" && path != "/dev/stdout");
        let name = path
            .as_ref()
            .map_or("standard output".into(), |it| Printable(it.display()).to_string());
        let failure = || format!("cannot write {name}");
        if format.is_typed() {
            typed::writer_of(format).with_context(failure)?;
            ensure!(!is_gzip, "cannot write {name}: {format} is compressed already; leave out .gz");
            let is_shown = path.is_none() && io::stdout().is_terminal();
            ensure!(!is_shown, "{format} is not text; name a file with --output");
        }
        overwrite::check(path.as_deref(), Content::Results(format), existing, inputs)?;
        let (sink, buffer_size) = match path {
            None if overwrite::stdout_is_file() => (Sink::Stream(stdout), FILE_BUFFER),
            None => (Sink::Stream(stdout), PIPE_BUFFER),
            Some(path) if overwrite::is_stream(&path) => {
                let stream = OpenOptions::new().append(true).open(path).with_context(failure)?;
                let stream: Box<dyn Write + Send> = match is_gzip {
                    true => Box::new(GzEncoder::new(stream, Compression::new(2))),
                    false => Box::new(stream),
                };
                (Sink::Stream(stream), PIPE_BUFFER)
            }
            Some(path) => {
                let is_new = !path.exists();
                let lock = LockedFile::for_writing(&path, matches!(existing, Existing::Refuse(_)))?;
                let mut file = ResultFile { path, lock, is_new, is_gzip, length: 0 };
                if existing != Existing::Resume {
                    file.start_afresh(format).with_context(failure)?;
                }
                (Sink::File(file), FILE_BUFFER)
            }
        };
        let sink = match sink {
            Sink::Stream(stream) if format.is_typed() => {
                Sink::Table(TableOutput::new(format, stream, None)?.into())
            }
            Sink::File(file) if format.is_typed() => {
                let bytes = Box::new(file.lock.file.try_clone()?);
                Sink::Table(TableOutput::new(format, bytes, Some(file))?.into())
            }
            plain => plain,
        };
        Ok(Output { sink, name, buffer: Vec::new(), buffer_size, before_write: None })
    }

    /// The ordinary file that this goes to, if it does.
    pub(crate) fn file(&mut self) -> Option<&mut ResultFile> {
        match &mut self.sink {
            Sink::File(file) => Some(file),
            Sink::Table(table) => table.file.as_mut(),
            Sink::Stream(_) => None,
        }
    }

    /// What makes its file, if that is Parquet or Excel.
    pub(crate) fn table(&mut self) -> Option<&mut TableOutput> {
        if let Sink::Table(table) = &mut self.sink { Some(table) } else { None }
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
            Sink::Table(table) => table.write(&self.buffer),
        };
        let sent = hooked
            .map(send)
            .and_then(|sent| sent.with_context(|| format!("cannot write {}", self.name)));
        self.buffer.clear();
        sent
    }

    /// Completes the output, however its records `ended`, and returns the first failure.
    pub fn finish(&mut self, ended: Result<()>, say: &Say) -> Result<()> {
        let ended = self.flush().and(ended);
        let Sink::Table(table) = &mut self.sink else { return ended };
        let warning = table.finish(ended.is_ok());
        ended?;
        let warning = warning.with_context(|| format!("cannot write {}", self.name))?;
        warning.iter().for_each(|warning| say(&format!("warning: {}: {warning}", self.name)));
        Ok(())
    }
}
