//! Writing an .xlsx file of one sheet, whose rows wait on disk.

use std::io::{self, Write};

use rust_xlsxwriter::{Format, Workbook, Worksheet, XlsxError};

/// What a cell holds. There is no way to write a formula.
#[allow(missing_docs)]
pub enum Value<'a> {
    Bool(bool),
    Number(f64),
    Text(&'a str),
}

/// A sheet under a header, which stays in view and has filters. Its rows must be filled in order.
pub struct SheetWriter {
    workbook: Workbook,
    sheet: Worksheet,
    /// Keeps a cell as text when somebody edits it.
    literal: Format,
}

impl SheetWriter {
    /// For so many `rows` under `columns`, each a title and a width in characters.
    pub fn new(columns: &[(String, usize)], rows: u32) -> io::Result<SheetWriter> {
        let start = || {
            let (mut workbook, bold) = (Workbook::new(), Format::new().set_bold());
            // A browser has no files.
            let mut sheet = match cfg!(target_family = "wasm") {
                true => Worksheet::new(),
                false => workbook.new_worksheet_with_constant_memory()?,
            };
            for (column, (title, width)) in (0..).zip(columns) {
                sheet.write_string_with_format(0, column, title, &bold)?;
                sheet.set_column_width(column, *width as f64)?;
            }
            sheet.set_freeze_panes(1, 0)?.autofilter(0, 0, rows, columns.len() as u16 - 1)?;
            Ok(SheetWriter { workbook, sheet, literal: Format::new().set_quote_prefix() })
        };
        start().map_err(failure)
    }

    /// Fills a cell. The first row under the header is 1.
    pub fn write(&mut self, row: u32, column: u16, value: Value<'_>) -> io::Result<()> {
        let written = match value {
            Value::Bool(truth) => self.sheet.write_boolean(row, column, truth),
            Value::Number(number) => self.sheet.write_number(row, column, number),
            Value::Text(text) if text.starts_with(['=', '+', '-', '@', '\'']) => {
                self.sheet.write_string_with_format(row, column, text, &self.literal)
            }
            Value::Text(text) => self.sheet.write_string(row, column, text),
        };
        written.map(drop).map_err(failure)
    }

    /// Writes the file.
    pub fn save(mut self, out: &mut (dyn Write + Send)) -> io::Result<()> {
        self.workbook.push_worksheet(self.sheet);
        self.workbook.save_to_writer(out).map_err(failure)
    }
}

fn failure(error: XlsxError) -> io::Error {
    match error {
        XlsxError::IoError(error) | XlsxError::ZipError(zip::result::ZipError::Io(error)) => error,
        other => io::Error::other(other.to_string()),
    }
}
