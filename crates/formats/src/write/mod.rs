//! Results as text, JSON Lines, CSV and TSV, or as the rows of a [journal](crate::typed::journal).
//!
//! Whatever users' text holds, a row of text is one line, has no control characters, and has no cell that
//! a spreadsheet would run.

mod encoder;
mod escape;
mod rows;
mod table;
mod text;

use serde::{Deserialize, Serialize};

pub use encoder::Encoder;
pub use escape::{Printable, text_in};
pub(crate) use rows::text_of;
pub use rows::{Rows, header, row};
pub use table::TableEncoder;

/// A way to write results. It displays as its name in `--format`.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    strum::Display,
    strum::EnumString,
    strum::IntoStaticStr,
    strum::VariantNames,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
#[allow(missing_docs)]
pub enum Format {
    #[default]
    Text,
    Jsonl,
    Csv,
    Tsv,
    Parquet,
    Xlsx,
}

impl Format {
    /// The format that a file's extension, in lower case, asks for.
    pub fn of_extension(extension: &str) -> Option<Format> {
        match extension {
            "jsonl" | "ndjson" | "json" => Some(Format::Jsonl),
            "csv" => Some(Format::Csv),
            "tsv" | "tab" => Some(Format::Tsv),
            "parquet" | "pq" => Some(Format::Parquet),
            "xlsx" => Some(Format::Xlsx),
            "txt" => Some(Format::Text),
            _ => None,
        }
    }

    /// Whether its columns are named once, above the rows.
    pub fn has_header(self) -> bool {
        !matches!(self, Format::Text | Format::Jsonl)
    }

    /// Whether its cells have types. Such a file is made of a journal's rows.
    pub fn is_typed(self) -> bool {
        matches!(self, Format::Parquet | Format::Xlsx)
    }

    /// What stands between cells. Rows that are asked for as text are spaced with tabs.
    fn delimiter(self) -> u8 {
        if self == Format::Csv { b',' } else { b'\t' }
    }
}
