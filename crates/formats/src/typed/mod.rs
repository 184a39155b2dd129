//! Parquet and Excel files, whose cells have types.
//!
//! Neither can be appended to, so records are first encoded as the rows of a [`journal`], which can.
//! A [`TableWriter`] makes the file of those. All three are read as rows of text.

pub mod journal;
mod memory;
#[cfg(feature = "parquet")]
mod parquet;
#[cfg(feature = "spreadsheets")]
mod xlsx;

use std::io::{self, Write};

pub use memory::MemoryFile;

use crate::{
    read::{Container, Whole},
    record::DataType,
    write::Format,
};

/// How many records fit under the header of a sheet.
pub const MAX_SHEET_ROWS: u64 = (1 << 20) - 1;

/// The title and the type of each column of a table.
pub type Columns = Vec<(String, DataType)>;

/// Where a file's bytes go.
pub type Sink = Box<dyn Write + Send>;

/// The rows of a file, each cell as CSV would have it, but with nothing escaped.
pub(crate) struct TextRows {
    pub format: Format,
    pub columns: Columns,
    /// How many there are, if the file says.
    pub count: Option<u64>,
    pub next: NextRow,
}

/// Puts the next row in a vector, whose memory it may use again, and returns whether there is one.
type NextRow = Box<dyn FnMut(&mut Vec<String>) -> io::Result<bool> + Send>;

impl TextRows {
    /// The rows of a Parquet file, a journal, or the first sheet of an .xlsx file.
    pub fn open(container: Container, file: Whole) -> io::Result<TextRows> {
        match container {
            Container::Journal => journal::read(file),
            #[cfg(feature = "parquet")]
            Container::Parquet => parquet::read(file),
            #[cfg(feature = "spreadsheets")]
            Container::Xlsx => xlsx::read(file),
            other => {
                Err(lacks(if other == Container::Parquet { "parquet" } else { "spreadsheets" }))
            }
        }
    }

    /// Makes one `column` of the first run of those that have `titles`, or as many of them as there are.
    #[cfg(any(feature = "parquet", feature = "spreadsheets"))]
    fn join(
        mut self,
        titles: impl Iterator<Item = String>,
        column: (&str, DataType),
        join: fn(&[String]) -> String,
    ) -> TextRows {
        let mut titles = titles.peekable();
        let Some(start) = self.columns.iter().position(|it| Some(&it.0) == titles.peek()) else {
            return self;
        };
        let run = self.columns[start..].iter().zip(titles).take_while(|(it, title)| it.0 == *title);
        let end = start + run.count();
        self.columns.splice(start..end, [(column.0.to_owned(), column.1)]);
        let mut next = self.next;
        let next = move |cells: &mut Vec<String>| {
            let is_row = next(cells)?;
            if is_row && cells.len() >= end {
                cells[start] = join(&cells[start..end]);
                cells.drain(start + 1..end);
            }
            Ok(is_row)
        };
        TextRows { next: Box::new(next), ..self }
    }
}

/// Makes a file of the rows of a journal.
pub trait TableWriter: Send {
    /// Adds one row, without its length.
    fn write(&mut self, row: &[u8]) -> io::Result<()>;

    /// Whether it would now finish in the moment that an interrupted command has.
    fn is_quick(&self) -> bool {
        true
    }

    /// Completes the file. Returns a warning, if it does not hold all that was written.
    fn finish(self: Box<Self>) -> io::Result<Option<String>>;
}

/// Starts a [`TableWriter`].
pub type Start = fn(Columns, Sink) -> io::Result<Box<dyn TableWriter>>;

/// The way to start a file in `format`, unless this build cannot write it.
pub fn writer_of(format: Format) -> io::Result<Start> {
    match format {
        #[cfg(feature = "parquet")]
        Format::Parquet => Ok(parquet::start),
        #[cfg(feature = "xlsx")]
        Format::Xlsx => Ok(xlsx::start),
        other => Err(lacks(other.into())),
    }
}

/// The refusal of more records than a sheet has rows.
pub fn too_many_rows() -> io::Error {
    io::Error::other(format!(
        "an Excel sheet holds at most {MAX_SHEET_ROWS} records; write .parquet or .csv instead"
    ))
}

fn lacks(feature: &str) -> io::Error {
    io::Error::other(format!("Tripole was built without its `{feature}` feature; use CSV"))
}
