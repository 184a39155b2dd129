//! The sheets of an .xlsx, .xls or .ods file, as rows of text. An error is its cause, in words.
//!
//! This crate knows nothing of cubes. Its libraries are large and generic, so it is a crate of its
//! own, which a build can leave out or leave unoptimised.
//! It is internal to Tripole and may change in any release; use the `tripole` crate.

mod extent;
#[cfg(feature = "write")]
pub mod write;

use std::{
    collections::BTreeMap,
    io::{BufReader, Read, Seek},
};

use calamine::{Data, Ods, Reader, SheetVisible, Sheets, Xls, XlsOptions, Xlsx, XlsxError};
use extent::{MAX_SHEET_CELLS, Merge, damaged, within_limit};

/// The bytes of a spreadsheet.
pub trait File: Read + Seek + Send {}

impl<T: Read + Seek + Send> File for T {}

/// The rows that are not empty, by their number from 0.
type Sheet = BTreeMap<u32, Vec<String>>;

/// A spreadsheet that is within the limits.
pub struct Workbook {
    sheets: Sheets<BufReader<Box<dyn File>>>,
    /// The merged cells of an .ods by sheet, which the library does not give.
    merges: BTreeMap<usize, Vec<Merge>>,
}

impl Workbook {
    /// Opens an .xlsx file.
    pub fn xlsx(mut file: Box<dyn File>) -> Result<Workbook, String> {
        extent::check_zip(&mut file)?;
        let sheets = Sheets::Xlsx(Xlsx::new(rewound(file)?).map_err(damaged)?);
        Ok(Workbook { sheets, merges: BTreeMap::new() })
    }

    /// Opens an .ods file.
    pub fn ods(mut file: Box<dyn File>) -> Result<Workbook, String> {
        let merges = extent::check_ods(&mut file)?;
        let sheets = Sheets::Ods(Ods::new(rewound(file)?).map_err(damaged)?);
        Ok(Workbook { sheets, merges })
    }

    /// Opens an .xls file.
    pub fn xls(mut file: Box<dyn File>) -> Result<Workbook, String> {
        extent::check_xls(&mut file)?;
        let mut options = XlsOptions::default();
        options.max_cells = MAX_SHEET_CELLS / 4;
        let sheets = Sheets::Xls(Xls::new_with_options(rewound(file)?, options).map_err(damaged)?);
        Ok(Workbook { sheets, merges: BTreeMap::new() })
    }

    /// Each sheet's name, and whether it is visible.
    pub fn names(&self) -> Vec<(String, bool)> {
        let sheets = self.sheets.sheets_metadata().iter();
        sheets.map(|sheet| (sheet.name.clone(), sheet.visible == SheetVisible::Visible)).collect()
    }

    /// The rows of the sheet called `name` that are not empty, by their number from 0.
    pub fn sheet(&mut self, name: &str) -> Result<Vec<(u32, Vec<String>)>, String> {
        let (mut sheet, mut bytes) = (Sheet::new(), 0);
        let mut put = |sheet: &mut Sheet, (row, column): (u32, u32), text: String| {
            if !text.is_empty() {
                let (cells, column) = (sheet.entry(row).or_default(), column as usize);
                let added = (column + 1).saturating_sub(cells.len());
                bytes += text.len() + added * size_of::<String>();
                within_limit(bytes)?;
                cells.resize(cells.len() + added, String::new());
                cells[column] = text;
            }
            Ok::<_, String>(())
        };
        // A range would take memory for every empty cell between two that are far apart.
        if let Sheets::Xlsx(workbook) = &mut self.sheets {
            let mut cells = match workbook.worksheet_cells_reader(name) {
                Err(XlsxError::NotAWorksheet(_)) => return Ok(Vec::new()),
                cells => cells.map_err(damaged)?,
            };
            while let Some(cell) = cells.next_cell().map_err(damaged)? {
                put(&mut sheet, cell.get_position(), text_of(&cell.get_value().clone().into()))?;
            }
        } else {
            let range = self.sheets.worksheet_range(name).map_err(damaged)?;
            let (top, left) = range.start().unwrap_or_default();
            for (row, column, data) in range.used_cells() {
                put(&mut sheet, (top + row as u32, left + column as u32), text_of(data))?;
            }
        }
        // A merged cell holds for each of its rows.
        for Merge { start: (top, column), end: (bottom, _) } in self.merges(name)? {
            let Some(text) = sheet.get(&top).and_then(|row| row.get(column as usize)) else {
                continue;
            };
            let (text, rows) = (text.clone(), sheet.range(top..=bottom.max(top)).skip(1));
            for row in Vec::from_iter(rows.map(|(&row, _)| row)) {
                put(&mut sheet, (row, column), text.clone())?;
            }
        }
        Ok(sheet.into_iter().collect())
    }

    fn merges(&mut self, name: &str) -> Result<Vec<Merge>, String> {
        match &mut self.sheets {
            Sheets::Xlsx(workbook) => workbook.merge_cells_by_sheet_name(name).map_err(damaged),
            Sheets::Xls(workbook) => workbook.merge_cells_by_sheet_name(name).map_err(damaged),
            sheets => {
                let nth = sheets.sheet_names().iter().position(|it| it == name);
                Ok(nth.and_then(|nth| self.merges.remove(&nth)).unwrap_or_default())
            }
        }
    }
}

fn rewound(mut file: Box<dyn File>) -> Result<BufReader<Box<dyn File>>, String> {
    file.rewind().map_err(damaged)?;
    Ok(BufReader::new(file))
}

/// A time without a date is a solve's, which is wanted in seconds.
fn text_of(data: &Data) -> String {
    match data {
        Data::DateTime(time) if time.is_duration() || time.as_f64() < 1.0 => {
            format!("{:.3}", time.as_f64() * 86_400.0)
        }
        Data::DateTime(time) => {
            let (year, month, day, hour, minute, second, _) = time.to_ymd_hms_milli();
            format!("{year}-{month:02}-{day:02}T{hour:02}:{minute:02}:{second:02}")
        }
        Data::DurationIso(iso) => {
            let parts = iso.trim_start_matches("PT").to_lowercase();
            let time = humantime::parse_duration(&parts);
            time.map_or(iso.clone(), |time| format!("{:.3}", time.as_secs_f64()))
        }
        data => data.to_string().replace("\r\n", "\n"),
    }
}
