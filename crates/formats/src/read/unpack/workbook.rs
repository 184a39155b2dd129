//! The sheets of a spreadsheet, each written out as a table with tabs.

use std::{
    io::{BufReader, Cursor, Seek},
    sync::atomic::Ordering::Relaxed,
};

use calamine::{Data, Ods, Reader, Sheets, Xls, XlsOptions, Xlsx, XlsxError};

use super::{Fault, Member, Meter, Whole, extent::Extent};
use crate::read::{memory, text::BREAK_IN_CELL};

/// The most bytes in a spreadsheet once it is unpacked, and in the text of one sheet.
pub(super) const MAX_BYTES: usize = 256 << 20;
/// The most cells in the rectangle around all that a sheet holds.
pub(super) const MAX_CELLS: usize = 20_000_000;

pub(super) type File = BufReader<Whole>;

#[derive(Clone, Copy)]
pub enum Dialect {
    Xlsx,
    Xls,
    Ods,
}

pub struct Workbook {
    sheets: Sheets<File>,
    waiting: std::vec::IntoIter<String>,
    pub count: usize,
    /// How much of the current sheet's text has been taken, and its length.
    current: (Meter, usize),
}

/// A cell that is not empty: its row and its column from 0, and its text.
type Cell = (u32, u32, String);

impl Workbook {
    pub fn open(bytes: Whole, dialect: Dialect) -> Result<Workbook, Fault> {
        let mut file = BufReader::new(bytes);
        let Extent { cells, bytes } = match dialect {
            Dialect::Xlsx => Extent::of_zip(&mut file)?,
            Dialect::Ods => Extent::of_ods(&mut file)?,
            Dialect::Xls => Extent::of_xls(&mut file)?,
        };
        memory::check(3 * bytes + 3 * size_of::<Data>() * cells)?;
        file.rewind()?;
        let sheets = match dialect {
            Dialect::Xlsx => Sheets::Xlsx(Xlsx::new(file).map_err(damaged)?),
            Dialect::Ods => Sheets::Ods(Ods::new(file).map_err(damaged)?),
            Dialect::Xls => {
                let mut options = XlsOptions::default();
                options.max_cells = MAX_CELLS / 4;
                Sheets::Xls(Xls::new_with_options(file, options).map_err(damaged)?)
            }
        };
        let names = sheets.sheet_names();
        Ok(Workbook {
            sheets,
            count: names.len(),
            waiting: names.into_iter(),
            current: Default::default(),
        })
    }

    pub fn next(&mut self) -> Result<Option<Member>, Fault> {
        let Some(name) = self.waiting.next() else { return Ok(None) };
        let (text, width) = as_table(&self.cells(&name)?)?;
        self.current = (Meter::default(), text.len());
        let bytes = Box::new(self.current.0.watch(Cursor::new(text)));
        Ok(Some(Member { name: Some(name), bytes, is_live: false, sheet_width: Some(width) }))
    }

    /// How much of the workbook is read, once `share` of what its current sheet gave has been used.
    pub fn share_read(&self, share: f64) -> f64 {
        let (meter, length) = &self.current;
        let of_sheet = meter.0.load(Relaxed) as f64 * share / *length.max(&1) as f64;
        ((self.count - self.waiting.len()) as f64 - 1.0 + of_sheet) / self.count as f64
    }

    fn cells(&mut self, sheet: &str) -> Result<Vec<Cell>, Fault> {
        let (mut cells, mut bytes) = (Vec::new(), 0);
        let mut add = |(row, column): (u32, u32), data: &Data| {
            let text = text_of(data);
            let before = bytes;
            bytes += text.len() + size_of::<Cell>();
            if bytes > MAX_BYTES {
                return Err(too_many_bytes());
            } else if before / memory::UNCHECKED < bytes / memory::UNCHECKED {
                memory::check(bytes)?;
            }
            cells.extend((!text.is_empty()).then_some((row, column, text)));
            Ok(())
        };
        if let Sheets::Xlsx(workbook) = &mut self.sheets {
            let mut reader = match workbook.worksheet_cells_reader(sheet) {
                Err(XlsxError::NotAWorksheet(_)) => return Ok(Vec::new()),
                reader => reader.map_err(damaged)?,
            };
            while let Some(cell) = reader.next_cell().map_err(damaged)? {
                let data = Data::from(cell.get_value().clone());
                if data != Data::Empty {
                    add(cell.get_position(), &data)?;
                }
            }
        } else {
            let range = self.sheets.worksheet_range(sheet).map_err(damaged)?;
            let (top, left) = range.start().unwrap_or_default();
            for (row, column, data) in range.used_cells() {
                add((top + row as u32, left + column as u32), data)?;
            }
        }
        cells.sort_by_key(|&(row, column, _)| (row, column));
        Ok(cells)
    }
}

fn text_of(data: &Data) -> String {
    match data {
        // A time without a date is a solve's, which is wanted in seconds.
        Data::DateTime(time) if time.is_duration() || time.as_f64() < 1.0 => {
            format!("{:.3}", time.as_f64() * 86_400.0)
        }
        Data::DateTime(time) => {
            let (year, month, day, hour, minute, second, _) = time.to_ymd_hms_milli();
            format!("{year}-{month:02}-{day:02}T{hour:02}:{minute:02}:{second:02}")
        }
        data => data.to_string(),
    }
}

/// The text of a sheet, a line for each row, and how many columns it has. If only one column is
/// filled, that is all the text, so that it is read as a list.
fn as_table(cells: &[Cell]) -> Result<(String, usize), Fault> {
    let columns = || cells.iter().map(|&(_, column, _)| column as usize);
    let last = columns().max().unwrap_or(0);
    let first = if columns().all(|column| column == last) { last } else { 0 };
    let (rows, width) = (|| cells.chunk_by(|a, b| a.0 == b.0), last - first + 1);
    if rows().count().saturating_mul(width) > MAX_CELLS {
        return Err(too_many_cells());
    }
    memory::check(
        2 * (rows().count() * width + cells.iter().map(|cell| cell.2.len()).sum::<usize>()),
    )?;
    let (mut table, mut line) = (String::new(), 0);
    for row in rows() {
        table.extend((line..row[0].0).map(|_| '\n'));
        line = row[0].0;
        let mut at = first;
        for (_, column, text) in row {
            table.extend((at..*column as usize).map(|_| '\t'));
            at = *column as usize;
            let text = text.replace("\r\n", "\n");
            if text.contains(['\r', '\n']) || width > 1 && text.contains(['\t', '"']) {
                table.extend([
                    "\"",
                    &text.replace('"', "\"\"").replace(['\r', '\n'], BREAK_IN_CELL),
                    "\"",
                ]);
            } else {
                table.push_str(&text);
            }
        }
        table.extend((at..last).map(|_| '\t'));
    }
    Ok((table, width))
}

pub(super) fn damaged(why: impl std::fmt::Display) -> Fault {
    Fault::new(format!(
        "this cannot be read as a spreadsheet ({why}); save it as CSV or as plain text"
    ))
}

pub(super) fn too_many_bytes() -> Fault {
    Fault::new(format!(
        "the spreadsheet unpacks to more than the limit of {} MiB; save it as CSV",
        MAX_BYTES >> 20
    ))
}

pub(super) fn too_many_cells() -> Fault {
    Fault::new(format!(
        "the spreadsheet spans more than the limit of {MAX_CELLS} cells; save it as CSV"
    ))
}
