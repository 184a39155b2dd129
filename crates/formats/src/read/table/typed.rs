//! A Parquet file's rows, of which each is a record: there are no titles, comments or sums among them.

use super::{Row, Table, TableLayout};
use crate::{
    read::{
        error::Fault,
        limits::HEAD,
        sink::{Sink, Solve},
    },
    typed::{Columns, TextRows},
};

pub struct TypedTable {
    table: Table,
    rows: TextRows,
    /// The last row that was read, from 1.
    line: u64,
}

impl TypedTable {
    pub fn new(mut rows: TextRows, sink: &mut Sink) -> Result<TypedTable, Fault> {
        let first = rows.rows.by_ref().take(HEAD).collect::<Result<Vec<_>, _>>()?;
        let titles = rows.columns.iter().map(|column| column.0.clone()).collect();
        let head = [titles].into_iter().chain(first.clone()).zip(0..).map(row);
        let layout = TableLayout::new(&Vec::from_iter(head), Some(0), 1, &sink.options)?;
        sink.account.format = format!("Parquet, {}", layout.describe());
        rows.rows = Box::new(first.into_iter().map(Ok).chain(rows.rows));
        Ok(TypedTable { table: Table::of_cells(layout), rows, line: 0 })
    }

    /// Reads a row. Returns whether there was one.
    pub fn read(&mut self, sink: &mut Sink) -> Result<bool, Fault> {
        let Some(cells) = self.rows.rows.next() else { return Ok(false) };
        self.line += 1;
        let cells = cells.map_err(|error| Fault::from(error).at(self.line))?;
        self.table.send(row((cells, self.line)), sink);
        Ok(true)
    }

    /// The share of the rows that have been read.
    pub fn share(&self) -> f64 {
        self.rows.count.map_or(1.0, |count| self.line as f64 / count.max(self.line) as f64)
    }

    /// The columns whose values are kept as they are. A timer's times and dates are rewritten.
    pub fn columns(&self) -> Columns {
        let fields = self.rows.columns.iter().map(|column| (column.0.clone(), String::new()));
        let is_timers = Solve::take_from(&mut fields.collect()).is_some();
        if is_timers { Vec::new() } else { self.rows.columns.clone() }
    }
}

fn row((cells, line): (Vec<String>, u64)) -> Row<'static> {
    Row { line, cells: cells.into_iter().map(Into::into).collect() }
}
