//! Rows of cells under named columns, in any format but text.

use super::{Format, escape, rows};
use crate::{
    record::Cell,
    typed::{Columns, journal},
};

/// Writes the rows of one table.
#[derive(Clone, Debug)]
pub struct TableEncoder {
    format: Format,
    columns: Columns,
    /// What comes before each column's value in JSON: a brace or a comma, its name and a colon.
    openings: Vec<Vec<u8>>,
}

impl TableEncoder {
    /// For rows that have a cell for each of `columns`.
    pub fn new(format: Format, columns: Columns) -> TableEncoder {
        let opening = |(place, (name, _)): (usize, &(String, _))| {
            let mut opening = vec![if place == 0 { b'{' } else { b',' }];
            escape::json(name, &mut opening);
            opening.push(b':');
            opening
        };
        TableEncoder {
            format,
            openings: columns.iter().enumerate().map(opening).collect(),
            columns,
        }
    }

    /// Its columns.
    pub fn columns(&self) -> &Columns {
        &self.columns
    }

    /// What comes before the first row.
    pub fn header(&self) -> Vec<u8> {
        if self.format.is_typed() {
            return journal::header(self.format, &self.columns);
        }
        let mut out = Vec::new();
        if self.format.has_header() {
            self.write(
                &Vec::from_iter(self.columns.iter().map(|(title, _)| Cell::Text(title))),
                &mut out,
            );
        }
        out
    }

    /// Appends a row, with its line ending.
    pub fn write(&self, cells: &[Cell<'_>], out: &mut Vec<u8>) {
        match self.format {
            Format::Parquet | Format::Xlsx => journal::write_row(cells, out),
            Format::Text | Format::Csv | Format::Tsv => rows::cells(self.format, cells, out),
            Format::Jsonl => {
                for (opening, cell) in self.openings.iter().zip(cells) {
                    out.extend_from_slice(opening);
                    escape::json(cell, out);
                }
                out.extend_from_slice(b"}\n");
            }
        }
    }
}
