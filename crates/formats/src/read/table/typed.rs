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
    /// The first rows, until they are read again.
    head: std::vec::IntoIter<Vec<String>>,
    /// The last row that was read, and its number from 1.
    cells: Vec<String>,
    line: u64,
}

impl TypedTable {
    pub fn new(mut rows: TextRows, sink: &mut Sink) -> Result<TypedTable, Fault> {
        let mut head = vec![Vec::from_iter(rows.columns.iter().map(|column| column.0.clone()))];
        let mut cells = Vec::new();
        while head.len() <= HEAD && (rows.next)(&mut cells)? {
            head.push(cells.clone());
        }
        let first = Vec::from_iter((0..).zip(&head).map(|(line, cells)| row(line, cells)));
        let layout = TableLayout::new(&first, Some(0), 1, &sink.options)?;
        sink.account.format = format!("Parquet, {}", layout.describe());
        let head = head.split_off(1).into_iter();
        Ok(TypedTable { table: Table::of_cells(layout), rows, head, cells, line: 0 })
    }

    /// Reads a row. Returns whether there was one.
    pub fn read(&mut self, sink: &mut Sink) -> Result<bool, Fault> {
        if let Some(cells) = self.head.next() {
            self.cells = cells;
        } else if !(self.rows.next)(&mut self.cells)
            .map_err(|it| Fault::from(it).at(self.line + 1))?
        {
            return Ok(false);
        }
        self.line += 1;
        self.table.send(row(self.line, &self.cells), sink);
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

fn row(line: u64, cells: &[String]) -> Row<'_> {
    Row { line, cells: cells.iter().map(Into::into).collect() }
}
