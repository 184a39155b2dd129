//! A typed file that is made in memory.

use std::{
    io::{self, Write},
    sync::{Arc, Mutex, MutexGuard},
};

use super::{Columns, TableWriter, journal, writer_of};
use crate::write::Format;

/// The rows so far, until it is finished.
pub struct MemoryFile {
    writer: Box<dyn TableWriter>,
    bytes: SharedBytes,
}

/// A sink that can be read after its writer has been consumed.
#[derive(Clone, Default)]
struct SharedBytes(Arc<Mutex<Vec<u8>>>);

impl SharedBytes {
    fn lock(&self) -> MutexGuard<'_, Vec<u8>> {
        self.0.lock().expect("nothing panics under this lock")
    }
}

impl Write for SharedBytes {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.lock().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl MemoryFile {
    /// An empty table with these `columns`.
    pub fn new(format: Format, columns: Columns) -> io::Result<MemoryFile> {
        let bytes = SharedBytes::default();
        Ok(MemoryFile { writer: writer_of(format)?(columns, Box::new(bytes.clone()))?, bytes })
    }

    /// Adds whole `rows` of a journal.
    pub fn write(&mut self, mut rows: &[u8]) -> io::Result<()> {
        std::iter::from_fn(|| journal::take(&mut rows)).try_for_each(|row| self.writer.write(row))
    }

    /// The file, and a warning if it does not hold all that was written.
    pub fn finish(self) -> io::Result<(Vec<u8>, Option<String>)> {
        let warning = self.writer.finish()?;
        Ok((std::mem::take(&mut self.bytes.lock()), warning))
    }
}
