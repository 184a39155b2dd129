//! Tables that a page keeps for its next visit, byte for byte as their files would be.
#![allow(unsafe_code)]

use std::{
    io::{self, Write},
    path::PathBuf,
    time::SystemTime,
};

use positioned_io::ReadAt;

use super::{Store, TableFault, file};
use crate::{Error, Monitor, Table};

#[link(wasm_import_module = "host")]
unsafe extern "C" {
    /// Makes the table of this name the one that is read. Returns its size, or -1 if there is none.
    fn open_table(name: *const u8, length: usize) -> f64;
    /// Copies up to `length` of its bytes from `offset` on, and returns how many.
    fn read_table(offset: f64, into: *mut u8, length: usize) -> usize;
    /// Appends bytes to the table that is being written.
    fn write_table(bytes: *const u8, length: usize);
    /// Keeps what has been written, under this name.
    fn keep_table(name: *const u8, length: usize);
}

/// The table that the script has open.
struct OpenTable;

impl ReadAt for OpenTable {
    fn read_at(&self, offset: u64, buffer: &mut [u8]) -> io::Result<usize> {
        // SAFETY: the script writes at most `buffer.len()` bytes there, before it returns.
        Ok(unsafe { read_table(offset as f64, buffer.as_mut_ptr(), buffer.len()) })
    }
}

impl Write for OpenTable {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        // SAFETY: the script only reads those bytes, before it returns.
        unsafe { write_table(bytes.as_ptr(), bytes.len()) };
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

fn open(name: &str) -> Option<u64> {
    // SAFETY: the script only reads the name, before it returns.
    let size = unsafe { open_table(name.as_ptr(), name.len()) };
    (size >= 0.0).then_some(size as u64)
}

pub(super) fn usual_folder() -> PathBuf {
    PathBuf::new()
}

impl Store {
    /// Whether a table called `name` is kept in this release's format, sound or not.
    pub fn has(&self, name: &str) -> bool {
        open(name).is_some() && file::TableHeader::is_current(&OpenTable, name)
    }

    pub(super) fn read(&self, name: &str, monitor: &dyn Monitor) -> Result<Table, TableFault> {
        let size = open(name).ok_or(TableFault::Missing)?;
        file::read((&OpenTable, size), name, |words| file::copy_body(&OpenTable, words, monitor))
    }

    pub(super) fn saved_at(&self, _: &str) -> Option<SystemTime> {
        None
    }

    /// Each worker builds for itself, since they share no memory.
    pub(super) fn lock(
        &self,
        _: &str,
        _: Option<SystemTime>,
        _: &dyn Monitor,
    ) -> Result<Option<io::Result<()>>, Error> {
        Ok(Some(Ok(())))
    }

    pub(super) fn save(&self, name: &str, table: &Table, monitor: &dyn Monitor) -> io::Result<()> {
        file::write(OpenTable, name, table, monitor)?;
        // SAFETY: the script only reads the name, before it returns.
        unsafe { keep_table(name.as_ptr(), name.len()) };
        Ok(())
    }
}
