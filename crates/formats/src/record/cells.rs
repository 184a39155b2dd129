//! Records from rows of CSV and TSV.

use std::{borrow::Cow, str::FromStr};

use super::Record;
use crate::write::unguard;

/// The record in `cells`, whose columns are called `names`. Unknown columns are ignored.
pub fn record(names: &[String], cells: &[String]) -> Result<Record<'static>, String> {
    if cells.len() != names.len() {
        return Err(format!("{} cells under a header of {}", cells.len(), names.len()));
    }
    let row = Row { names, cells };
    let status = row.text("status").ok_or("`status` is empty")?;
    // An empty cell is null, except for the empty solution of a cube that needs no move.
    let no_moves = (status == "solved" && row.cell("solution").is_some()).then(Cow::default);
    Ok(Record {
        index: row.parsed("index")?.ok_or("`index` is empty")?,
        source: row.text("source"),
        line: row.parsed("line")?,
        id: row.text("id"),
        input: row.text("input"),
        facelets: row.text("facelets"),
        status,
        solution: row.text("solution").or(no_moves),
        length: row.parsed("length")?,
        metric: row.text("metric"),
        goal: row.text("goal"),
        orientation: row.text("orientation"),
        solutions: row.text("solutions").map(|list| list.split('|').map(String::from).collect()),
        optimal: row.parsed("optimal")?,
        lower_bound: row.parsed("lower_bound")?,
        nodes: row.parsed("nodes")?,
        seconds: row.parsed("seconds")?,
        error: row.text("error"),
    })
}

struct Row<'a> {
    names: &'a [String],
    cells: &'a [String],
}

impl Row<'_> {
    fn cell(&self, name: &str) -> Option<&str> {
        Some(&self.cells[self.names.iter().position(|known| known == name)?])
    }

    fn text(&self, name: &str) -> Option<Cow<'static, str>> {
        self.cell(name).filter(|cell| !cell.is_empty()).map(|cell| unguard(cell).to_owned().into())
    }

    /// A number or a truth value, also as a spreadsheet saves it: `TRUE`, or `0,5` for a half.
    fn parsed<T: FromStr>(&self, name: &str) -> Result<Option<T>, String> {
        let parse = |cell: &str| {
            let respelled = || cell.trim().to_lowercase().replace(',', ".").parse();
            cell.parse().or_else(|_| respelled()).map_err(|_| format!("`{name}` is {cell:?}"))
        };
        self.cell(name).filter(|cell| !cell.is_empty()).map(parse).transpose()
    }
}
