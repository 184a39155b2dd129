//! The module that only writes Excel files.

use anyhow::{Context, Result};
use serde_json::json;
use tripole_formats::typed::{MemoryFile, journal};

/// The file that has the rows of a journal.
pub fn serve(_: &[u8], bytes: Vec<u8>) -> Result<Vec<u8>> {
    let mut rows = &bytes[..];
    let (format, columns) = journal::read_header(&mut rows)?.context("there is no header")?;
    let mut file = MemoryFile::new(format, columns)?;
    file.write(rows)?;
    let (file, warning) = file.finish()?;
    if let Some(warning) = warning {
        crate::host::tell(&json!({ "notice": format!("in the Excel file, {warning}") }));
    }
    Ok(file)
}
