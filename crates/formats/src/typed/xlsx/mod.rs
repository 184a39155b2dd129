//! Results as an Excel sheet, where each solution of a list has a column, and so has its cost.

#[cfg(feature = "xlsx")]
mod write;

use std::io;

use tripole_spreadsheets::Workbook;
#[cfg(feature = "xlsx")]
pub(super) use write::start;

use super::TextRows;
use crate::{read::Whole, record::DataType, write::Format};

/// The lists that are spread over columns, and what one of their items is called.
const SPREAD: [(&str, &str); 2] = [("solutions", "solution"), ("costs", "cost")];

/// The titles of the columns of a list's items.
fn titles(item: &str) -> impl Iterator<Item = String> {
    (1..).map(move |number: usize| format!("{item}_{number}"))
}

pub fn read(file: Whole) -> io::Result<TextRows> {
    let mut workbook = Workbook::xlsx(Box::new(file)).map_err(io::Error::other)?;
    let (name, _) = workbook.names().into_iter().next().unwrap_or_default();
    let mut rows = workbook.sheet(&name).map_err(io::Error::other)?.into_iter().map(|row| row.1);
    let header = rows.next().unwrap_or_default();
    let columns = Vec::from_iter(header.into_iter().map(|title| (title, DataType::Json)));
    let width = columns.len();
    let next = move |cells: &mut Vec<String>| {
        let Some(row) = rows.next() else { return Ok(false) };
        *cells = row;
        cells.resize(width, String::new());
        Ok(true)
    };
    let mut rows = TextRows { format: Format::Xlsx, columns, count: None, next: Box::new(next) };
    for (list, item) in SPREAD {
        let has = |title| rows.columns.iter().any(|it| it.0 == title);
        // Otherwise any such columns were kept from the input.
        if has(item) && has("solution") && !has(list) {
            let join = |items: &[String]| items.join("|").trim_end_matches('|').to_owned();
            rows = rows.join(titles(item), (list, DataType::Json), join);
        }
    }
    Ok(rows)
}
