//! Results as text, JSON Lines, CSV and TSV.
//!
//! Whatever users' text holds, a row is one line, has no control characters, and has no cell that
//! a spreadsheet would run.

mod escape;
mod records;
mod rows;

use std::path::Path;

pub use escape::{Printable, unguard};
pub use records::Layout;
pub use rows::{Rows, header, row};

/// A way to write results.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Format {
    #[default]
    Text,
    Jsonl,
    Csv,
    Tsv,
}

impl Format {
    /// The format that a file's extension asks for, if any.
    pub fn of_path(path: &Path) -> Option<Format> {
        match path.extension()?.to_ascii_lowercase().to_str()? {
            "jsonl" | "ndjson" | "json" => Some(Format::Jsonl),
            "csv" => Some(Format::Csv),
            "tsv" | "tab" => Some(Format::Tsv),
            "txt" => Some(Format::Text),
            _ => None,
        }
    }

    /// Its name in `--format`.
    pub fn name(self) -> &'static str {
        match self {
            Format::Text => "text",
            Format::Jsonl => "jsonl",
            Format::Csv => "csv",
            Format::Tsv => "tsv",
        }
    }

    /// What stands between cells. Rows that are asked for as text are spaced with tabs.
    fn delimiter(self) -> u8 {
        if self == Format::Csv { b',' } else { b'\t' }
    }
}
