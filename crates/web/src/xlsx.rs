//! The module that only writes Excel files.

use std::{
    io::{self, Write},
    sync::{Arc, Mutex},
};

use anyhow::{Context, Result};
use serde_json::json;
use tripole_formats::typed::{journal, writer_of};

/// A file in memory, which outlives its writer.
#[derive(Clone, Default)]
struct Shared(Arc<Mutex<Vec<u8>>>);

impl Write for Shared {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.lock().expect("there is one thread").write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// The file that has the rows of a journal.
pub fn serve(_: &[u8], bytes: Vec<u8>) -> Result<Vec<u8>> {
    let (mut rows, file) = (&bytes[..], Shared::default());
    let (format, columns) = journal::read_header(&mut rows)?.context("there is no header")?;
    let mut writer = writer_of(format)?(columns, Box::new(file.clone()))?;
    while let Some(row) = journal::take(&mut rows) {
        writer.write(row)?;
    }
    if let Some(warning) = writer.finish()? {
        crate::host::tell(&json!({ "notice": format!("in the Excel file, {warning}") }));
    }
    Ok(std::mem::take(&mut file.0.lock().expect("there is one thread")))
}
