//! Splitting a row into cells, as leniently as timers write them.
//!
//! A strict CSV reader would not do. Twisty Timer does not double the quotes inside a cell, csTimer
//! leaves a cell that starts with one unquoted, and one stray quote must not swallow the rest of a
//! batch.

use std::borrow::Cow;

use super::looks;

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

    pub fn len(&self) -> usize {
        self.cells.len()
    }

    /// How many cells are not empty.
    pub fn filled(&self) -> usize {
        self.iter().filter(|cell| !cell.is_empty()).count()
    }

    /// The cell at `column`, which is empty if the row is too short.
    pub fn get(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", |cell| cell)
    }

    pub fn iter(&self) -> impl Iterator<Item = &str> + Clone {
        self.cells.iter().map(|cell| &**cell)
    }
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
