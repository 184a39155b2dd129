//! A Parquet or Excel file as it is written, and the journal that keeps its records until it is whole.

use std::{
    fs::{self, File},
    io::{self, BufReader, BufWriter, ErrorKind, Seek, SeekFrom, Write},
    path::{Path, PathBuf},
    thread::{self, JoinHandle},
};

use anyhow::{Context, Result};
use tripole_formats::{
    typed::{self, Sink, Start, TableWriter, journal},
    write::{Format, Printable},
};

use super::ResultFile;

/// Where the journal of `results` is.
pub fn journal_for(results: &Path) -> PathBuf {
    results.with_added_extension("journal")
}

/// Whether `results` have a journal with a whole header. Fails if another file has that name.
pub fn has_journal(results: &Path) -> Result<bool> {
    let path = journal_for(results);
    match File::open(&path).and_then(|mut file| journal::read_header(&mut file)) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(false),
        header => {
            let header =
                header.with_context(|| format!("cannot read {}", Printable(path.display())));
            Ok(header?.is_some())
        }
    }
}

/// Takes a header and rows as a journal has them. The file is left alone until it gets some.
pub struct TableOutput {
    start: Start,
    /// Until the writer has it.
    sink: Option<Sink>,
    writer: Option<Box<dyn TableWriter>>,
    /// The file that the sink is, if it is an ordinary one.
    pub file: Option<ResultFile>,
    /// Whether its journal is yet to be opened, and whether that has rows from an earlier run.
    wants_journal: bool,
    is_resumed: bool,
    journal: Option<File>,
    /// Puts the file on its disk meanwhile, so that little is left of that at the end.
    syncing: Option<(u64, JoinHandle<io::Result<()>>)>,
}

impl TableOutput {
    pub fn new(format: Format, sink: Sink, file: Option<ResultFile>) -> io::Result<TableOutput> {
        let (start, sink) = (typed::writer_of(format)?, Some(sink));
        let (writer, journal, wants_journal, is_resumed, syncing) = Default::default();
        Ok(TableOutput { start, sink, writer, file, wants_journal, is_resumed, journal, syncing })
    }

    /// Keeps a journal, if this is an ordinary file, and goes on with any that is there.
    pub fn keep_journal(&mut self) -> Result<()> {
        if let Some(file) = &mut self.file {
            (self.wants_journal, self.is_resumed) = (true, has_journal(&file.path)?);
            file.length = file.lock.file.metadata()?.len().max(self.is_resumed.into());
        }
        Ok(())
    }

    /// Makes a journal of the `rows` that a whole file has, so that more can follow them.
    pub fn restore_journal(&self, rows: &mut dyn Iterator<Item = Result<Vec<u8>>>) -> Result<()> {
        let path = journal_for(&self.file.as_ref().expect("only a file is resumed").path);
        let mut journal =
            tempfile::NamedTempFile::new_in(std::path::absolute(&path)?.with_file_name(""))?;
        let mut out = BufWriter::new(journal.as_file_mut());
        for row in rows {
            out.write_all(&row?)?;
        }
        out.into_inner().map_err(io::Error::from)?.sync_all()?;
        journal.persist(path)?;
        Ok(())
    }

    /// Adds whole rows, which the header comes before unless the journal has it.
    pub fn write(&mut self, mut rows: &[u8]) -> io::Result<()> {
        if self.wants_journal && (self.is_resumed || !rows.is_empty()) {
            // After a failure it is never opened again, which could cut it short.
            self.wants_journal = false;
            self.open_journal()?;
        }
        self.journal.iter_mut().try_for_each(|journal| journal.write_all(rows))?;
        if self.sink.is_some() && !rows.is_empty() {
            self.start_writer(&mut rows)?;
        }
        while let Some(row) = journal::take(&mut rows) {
            self.write_row(row)?;
        }
        self.sync_ahead()
    }

    /// Starts to sync the file if it has grown since that was last done.
    fn sync_ahead(&mut self) -> io::Result<()> {
        let Some((file, _)) = self.file.as_ref().zip(self.journal.as_ref()) else { return Ok(()) };
        let length = file.lock.file.metadata()?.len();
        if self.syncing.as_ref().map_or(length > 0, |it| length > it.0 && it.1.is_finished()) {
            let file = file.lock.file.try_clone()?;
            self.wait_for_sync()?;
            self.syncing = Some((length, thread::Builder::new().spawn(move || file.sync_data())?));
        }
        Ok(())
    }

    fn wait_for_sync(&mut self) -> io::Result<()> {
        self.syncing.take().map_or(Ok(()), |it| it.1.join().expect("syncing does not panic"))
    }

    /// Opens the journal at the end of its last whole row, and writes the rows so far to the file again.
    fn open_journal(&mut self) -> io::Result<()> {
        let path = journal_for(&self.file.as_ref().expect("only a file has a journal").path);
        let mut journal =
            File::options().read(true).write(true).create(true).truncate(false).open(path)?;
        let mut end = 0;
        if self.is_resumed {
            let (mut earlier, mut row) = (BufReader::new(&journal), Vec::new());
            self.start_writer(&mut earlier)?;
            end = earlier.stream_position()?;
            while journal::read_row(&mut earlier, &mut row)? {
                self.write_row(&row)?;
                end += (size_of::<u32>() + row.len()) as u64;
            }
        }
        // Some file systems write all of a file out when it is closed, if it has been emptied.
        if journal.metadata()?.len() > end {
            journal.set_len(end)?;
        }
        journal.seek(SeekFrom::Start(end))?;
        self.journal = Some(journal);
        Ok(())
    }

    fn start_writer(&mut self, header: &mut dyn io::Read) -> io::Result<()> {
        let (_, columns) = journal::read_header(header)?.ok_or(ErrorKind::InvalidData)?;
        let sink = self.sink.take().expect("a writer is started once");
        self.file.iter_mut().try_for_each(|file| file.cut(0))?;
        self.writer = Some((self.start)(columns, sink)?);
        Ok(())
    }

    /// A writer that has failed is dropped, since it could not make a sound file.
    fn write_row(&mut self, row: &[u8]) -> io::Result<()> {
        let written = self.writer.as_mut().map_or(Ok(()), |writer| writer.write(row));
        written.inspect_err(|_| self.writer = None).map_err(|error| match error.kind() {
            ErrorKind::Other if self.journal.is_some() => {
                io::Error::other(format!("{error}, as `tripole merge` can with the records so far"))
            }
            _ => error,
        })
    }

    /// Completes the file, and returns any warning. If it `has_all` its records, the journal then goes.
    /// Otherwise a long sheet is left empty, and its journal stands for it.
    pub fn finish(&mut self, has_all: bool) -> io::Result<Option<String>> {
        let writer =
            self.writer.take().filter(|it| has_all || it.is_quick() || self.journal.is_none());
        let Some(writer) = writer else { return Ok(None) };
        let warning = writer.finish()?;
        self.wait_for_sync()?;
        let is_redundant = self.journal.take().is_some() && has_all;
        if let Some(file) = self.file.as_ref().filter(|_| is_redundant) {
            file.lock.file.sync_all()?;
            fs::remove_file(journal_for(&file.path))?;
        }
        Ok(warning)
    }
}
