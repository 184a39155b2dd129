//! From the rows of a journal to row groups.

use std::{io, mem::take};

use tripole_parquet::Writer;

use super::{kind_of, leaf::Leaf};
use crate::{
    record::{Cell, DataType, MethodStep, STEP_PARTS},
    typed::{
        Columns, Sink, TableWriter,
        journal::{self, Stored},
    },
};

/// The columns' pages end after so many bytes of rows, and so a batch never waits long for them.
const PAGE_BYTES: usize = 1 << 20;
/// The pages of a row group, which bound the memory.
const GROUP_PAGES: usize = 16;

struct ParquetWriter {
    file: Writer,
    types: Vec<DataType>,
    leaves: Vec<Leaf>,
    page: Vec<u8>,
    /// The size of the row group so far, and of its last page.
    rows: u64,
    pages: usize,
    bytes: usize,
}

pub fn start(columns: Columns, out: Sink) -> io::Result<Box<dyn TableWriter>> {
    let file = Writer::new(&Vec::from_iter(columns.iter().map(|it| (&*it.0, kind_of(it.1)))), out)?;
    let leaves = (0..file.leaves()).map(|_| Leaf::default()).collect();
    let types = columns.iter().map(|column| column.1).collect();
    Ok(Box::new(ParquetWriter {
        file,
        types,
        leaves,
        page: Vec::new(),
        rows: 0,
        pages: 0,
        bytes: 0,
    }))
}

impl TableWriter for ParquetWriter {
    fn write(&mut self, row: &[u8]) -> io::Result<()> {
        let mut leaves = self.leaves.iter_mut();
        let mut leaf = || leaves.next().expect("the leaves are those of the types");
        for (cell, &data_type) in journal::cells(row).zip(&self.types) {
            match data_type {
                _ if matches!(cell, Stored::Null) && !data_type.is_list() => leaf().define(0),
                DataType::Texts => leaf().add_list(cell, &mut cell.items(), DataType::Text, 3),
                DataType::Numbers => leaf().add_list(cell, &mut cell.items(), DataType::Number, 3),
                DataType::Steps => {
                    let steps: Vec<MethodStep> =
                        serde_json::from_str(&cell.text()).unwrap_or_default();
                    for (part, (_, data_type)) in STEP_PARTS.into_iter().enumerate() {
                        let mut items = steps.iter().map(|step| match step.cell(part) {
                            Cell::Text(text) => Stored::Text(text.as_bytes()),
                            Cell::Count(count) => Stored::Count(count),
                            _ => Stored::Null,
                        });
                        leaf().add_list(cell, &mut items, data_type, 4);
                    }
                }
                _ => leaf().add(cell, data_type, 1),
            }
        }
        (self.rows, self.bytes) = (self.rows + 1, self.bytes + row.len());
        if self.bytes >= PAGE_BYTES {
            self.end_page()?;
        }
        Ok(())
    }

    fn finish(mut self: Box<Self>) -> io::Result<Option<String>> {
        if self.bytes > 0 {
            self.end_page()?;
        }
        if self.rows > 0 {
            self.file.end_group(self.rows)?;
        }
        self.file.close().map(|()| None)
    }
}

impl ParquetWriter {
    fn end_page(&mut self) -> io::Result<()> {
        for (place, leaf) in self.leaves.iter_mut().enumerate() {
            let values = leaf.take_page(&mut self.page);
            self.file.add_page(place, values, &self.page)?;
        }
        (self.pages, self.bytes) = ((self.pages + 1) % GROUP_PAGES, 0);
        if self.pages == 0 { self.file.end_group(take(&mut self.rows)) } else { Ok(()) }
    }
}
