//! From the rows of a journal to a sheet. They wait on disk, since the header depends on the longest list.

use std::io::{self, BufReader, BufWriter, Seek, Write};

use tempfile::SpooledTempFile;
use tripole_spreadsheets::write::{SheetWriter, Value};

use super::{SPREAD, titles};
use crate::{
    record::DataType,
    typed::{
        Columns, MAX_SHEET_ROWS, Sink, TableWriter,
        journal::{self, Stored},
        too_many_rows,
    },
};

/// Excel's limits.
const MAX_COLUMNS: usize = 1 << 14;
const MAX_CHARACTERS: usize = (1 << 15) - 1;
const MAX_DIGITS: usize = 15;
/// A column is as wide as its longest text, up to this.
const MAX_WIDTH: usize = 60;
/// The bytes of rows that may wait in memory. A browser has no other place for them.
const MAX_IN_MEMORY: usize = if cfg!(target_family = "wasm") { usize::MAX } else { 1 << 20 };

struct XlsxWriter {
    columns: Vec<Column>,
    rows: u32,
    waiting: BufWriter<SpooledTempFile>,
    out: Sink,
}

struct Column {
    title: String,
    data_type: DataType,
    /// What an item is called, if it is a list that is spread.
    item: Option<&'static str>,
    /// The most items, and the longest text.
    items: usize,
    width: usize,
}

pub fn start(columns: Columns, out: Sink) -> io::Result<Box<dyn TableWriter>> {
    let column = |(title, data_type): (String, DataType)| {
        let item = SPREAD.iter().find(|it| it.0 == title).map(|it| it.1);
        Column { title, data_type, item, items: 0, width: 0 }
    };
    let waiting = BufWriter::new(SpooledTempFile::new(MAX_IN_MEMORY));
    Ok(Box::new(XlsxWriter {
        columns: columns.into_iter().map(column).collect(),
        rows: 0,
        waiting,
        out,
    }))
}

impl Column {
    /// What goes in its cells of the sheet.
    fn parts<'a>(&self, cell: Stored<'a>) -> Vec<Stored<'a>> {
        if self.item.is_some() { cell.items().collect() } else { vec![cell] }
    }

    fn titles(&self) -> Vec<String> {
        match self.item.filter(|_| self.items > 0) {
            Some(item) => titles(item).take(self.items).collect(),
            None => vec![self.title.clone()],
        }
    }
}

impl TableWriter for XlsxWriter {
    fn write(&mut self, row: &[u8]) -> io::Result<()> {
        if u64::from(self.rows) == MAX_SHEET_ROWS {
            return Err(too_many_rows());
        }
        for (cell, column) in journal::cells(row).zip(&mut self.columns) {
            let parts = column.parts(cell);
            column.items = column.items.max(parts.len());
            column.width = parts.iter().map(|it| it.text().len()).fold(column.width, usize::max);
        }
        if self.columns.iter().map(|it| it.items.max(1)).sum::<usize>() > MAX_COLUMNS {
            return Err(io::Error::other(format!(
                "an Excel sheet has {MAX_COLUMNS} columns, which is too few for record {}; \
                 give --max-solutions, or write .parquet or .csv instead",
                self.rows + 1
            )));
        }
        self.rows += 1;
        self.waiting.write_all(&(row.len() as u32).to_le_bytes())?;
        self.waiting.write_all(row)
    }

    fn is_quick(&self) -> bool {
        self.rows <= 2000
    }

    fn finish(mut self: Box<Self>) -> io::Result<Option<String>> {
        let header = self.columns.iter().flat_map(|column| {
            // A title shares its cell with the filter's button.
            let width = |title: &String| (column.width + 1).max(title.len() + 4).min(MAX_WIDTH);
            column.titles().into_iter().map(move |title| (title.clone(), width(&title)))
        });
        let mut sheet = SheetWriter::new(&Vec::from_iter(header), self.rows)?;
        self.waiting.rewind()?;
        let (mut waiting, mut cells) = (BufReader::new(self.waiting.get_mut()), Vec::new());
        let mut cut = 0;
        for row in 1..=self.rows {
            journal::read_row(&mut waiting, &mut cells)?;
            let mut first = 0;
            for (cell, column) in journal::cells(&cells).zip(&self.columns) {
                for (place, part) in (first..).zip(column.parts(cell)) {
                    let mut text = part.text();
                    cut += u64::from(shorten(&mut text));
                    let value = value(part, &text, column.data_type);
                    value.map_or(Ok(()), |value| sheet.write(row, place, value))?;
                }
                first += column.items.max(1) as u16;
            }
        }
        sheet.save(&mut self.out)?;
        self.out.flush()?;
        Ok((cut > 0).then(|| {
            format!("{cut} of its cells end in … at Excel's limit of {MAX_CHARACTERS} characters; other formats hold them whole")
        }))
    }
}

/// Cuts `text` to what a cell holds, and returns whether it was longer.
fn shorten(text: &mut String) -> bool {
    let is_long = text.len() > MAX_CHARACTERS && text.encode_utf16().count() > MAX_CHARACTERS;
    if is_long {
        let units = Vec::from_iter(text.encode_utf16().take(MAX_CHARACTERS - 1));
        *text = String::from_utf16_lossy(&units) + "…";
    }
    is_long
}

/// The value of `cell`, whose `text` is at hand, unless it is to be empty.
fn value<'t>(cell: Stored<'_>, text: &'t str, data_type: DataType) -> Option<Value<'t>> {
    let number = || text.parse().ok().filter(|it: &f64| it.is_finite());
    let typed = match (cell, data_type) {
        _ if text.is_empty() => return None,
        (_, DataType::Bool) => text.parse().ok().map(Value::Bool),
        (Stored::Count(_), _) | (_, DataType::Number | DataType::Numbers) => {
            number().map(Value::Number)
        }
        (_, DataType::Count | DataType::Json) if is_decimal(text) => number().map(Value::Number),
        _ => None,
    };
    typed.or(Some(Value::Text(text)))
}

/// Whether a user's `text` is a number that Excel would show as it is. `007`, `1e5` and a long id are not.
fn is_decimal(text: &str) -> bool {
    let digits = text.strip_prefix('-').unwrap_or(text);
    let (whole, part) = digits.split_once('.').unwrap_or((digits, "0"));
    let are_digits = |it: &str| !it.is_empty() && it.bytes().all(|byte| byte.is_ascii_digit());
    let is_exact = whole.len() <= MAX_DIGITS && whole.len() + part.len() <= MAX_DIGITS + 3;
    are_digits(whole) && are_digits(part) && is_exact && (whole == "0" || !whole.starts_with('0'))
}
