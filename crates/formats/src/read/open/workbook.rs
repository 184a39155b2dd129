//! The sheets of a spreadsheet, as rows of text.

use std::{
    collections::BTreeMap,
    io::{BufReader, Seek},
};

use calamine::{Data, Ods, Reader, SheetVisible, Sheets, Xls, XlsOptions, Xlsx, XlsxError};

use super::{
    archive::Zip,
    extent::{self, Merge, damaged, within_limit},
    source::Whole,
};
use crate::read::{error::Fault, limits::MAX_SHEET_CELLS};

/// The rows that are not empty, by their number from 0.
pub type Sheet = BTreeMap<u32, Vec<String>>;

pub struct Workbook {
    sheets: Sheets<BufReader<Whole>>,
    /// The merged cells of an .ods by sheet, which the library does not give.
    merges: BTreeMap<usize, Vec<Merge>>,
}

impl Workbook {
    pub fn xlsx(mut zip: Zip) -> Result<Workbook, Fault> {
        extent::check_zip(&mut zip)?;
        let sheets = Sheets::Xlsx(Xlsx::new(rewound(zip.into_inner())?).map_err(damaged)?);
        Ok(Workbook { sheets, merges: BTreeMap::new() })
    }

    pub fn ods(mut zip: Zip) -> Result<Workbook, Fault> {
        let merges = extent::check_ods(&mut zip)?;
        let sheets = Sheets::Ods(Ods::new(rewound(zip.into_inner())?).map_err(damaged)?);
        Ok(Workbook { sheets, merges })
    }

    pub fn xls(file: Whole) -> Result<Workbook, Fault> {
        extent::check_xls(file.clone())?;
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

    pub fn sheet(&mut self, name: &str) -> Result<Sheet, Fault> {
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
            Ok::<_, Fault>(())
        };
        // A range would take memory for every empty cell between two that are far apart.
        if let Sheets::Xlsx(workbook) = &mut self.sheets {
            let mut cells = match workbook.worksheet_cells_reader(name) {
                Err(XlsxError::NotAWorksheet(_)) => return Ok(sheet),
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
        Ok(sheet)
    }

    fn merges(&mut self, name: &str) -> Result<Vec<Merge>, Fault> {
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

fn rewound(mut file: Whole) -> Result<BufReader<Whole>, Fault> {
    file.rewind()?;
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
