//! Splitting a row into cells, as leniently as timers write them.
//!
//! A strict CSV reader would not do. Twisty Timer does not double the quotes inside a cell, csTimer
//! leaves a cell that starts with one unquoted, and one stray quote must not swallow the rest of a
//! batch.

use std::{
    borrow::Cow,
    ops::{Deref, DerefMut},
};

use super::{error::Fault, looks, text::Line};

/// The most cells in a row.
const MAX_COLUMNS: usize = 100_000;

/// The cells of a row, without their quotes or the blanks around them.
pub struct Cells<'a> {
    cells: Vec<Cow<'a, str>>,
    /// A quote was opened and not closed, so the row may go on in the next line. Until it does,
    /// that quote is taken as text.
    pub is_open: bool,
}

impl<'a> Cells<'a> {
    pub fn split(row: &'a str, delimiter: char) -> Cells<'a> {
        let mut split = Cells { cells: Vec::with_capacity(16), is_open: false };
        let mut rest = Some(row.trim_start_matches('\u{feff}'));
        while let Some(text) = rest {
            let inside = text.trim_start_matches(' ').strip_prefix('"').filter(|_| !split.is_open);
            let cell;
            (cell, rest) =
                inside.and_then(|inside| quoted(inside, delimiter)).unwrap_or_else(|| {
                    split.is_open |= inside.is_some();
                    let (cell, rest) = text.split_once(delimiter).unzip();
                    (looks::trim(cell.unwrap_or(text)).into(), rest)
                });
            split.cells.push(cell);
        }
        split
    }

    /// How many cells are not empty.
    pub fn filled(&self) -> usize {
        self.iter().filter(|cell| !cell.is_empty()).count()
    }

    /// The cell at `column`, which is empty if the row is too short.
    pub fn get(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", |cell| cell)
    }
}

impl<'a> Deref for Cells<'a> {
    type Target = Vec<Cow<'a, str>>;

    fn deref(&self) -> &Self::Target {
        &self.cells
    }
}

impl DerefMut for Cells<'_> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.cells
    }
}

/// Refuses a line that has too many delimiters of one kind, before it is split.
pub fn check_width(line: &Line) -> Result<(), Fault> {
    let count = |delimiter| memchr::memchr_iter(delimiter, line.text.as_bytes()).count();
    if line.text.len() >= MAX_COLUMNS && b"\t;,|".iter().any(|&it| count(it) >= MAX_COLUMNS) {
        return Err(Fault::new(format!(
            "the row has more than the limit of {MAX_COLUMNS} columns"
        ))
        .at(line.number));
    }
    Ok(())
}

/// The cell that starts `text`, after its opening quote, and the cells after it if there are any.
fn quoted(text: &str, delimiter: char) -> Option<(Cow<'_, str>, Option<&str>)> {
    let mut from = 0;
    loop {
        let quote = from + text[from..].find('"')?;
        let after = &text[quote + 1..];
        from = quote + 1 + usize::from(after.starts_with('"'));
        let after = after.trim_start_matches(' ');
        if after.is_empty() || after.starts_with(delimiter) {
            let cell = &text[..quote];
            let cell =
                if cell.contains('"') { cell.replace("\"\"", "\"").into() } else { cell.into() };
            return Some((cell, after.strip_prefix(delimiter)));
        }
    }
}
