//! From the rows of a journal to row groups.

use std::{io, sync::Arc};

use parquet::{
    basic::{LogicalType, Repetition, Type as Physical},
    errors::Result,
    file::writer::SerializedFileWriter,
    schema::types::{Type, TypePtr},
};

use super::{leaf::Leaf, plain};
use crate::{
    record::{Cell, DataType, MethodStep, STEP_PARTS},
    typed::{
        Columns, Sink, TableWriter,
        journal::{self, Stored},
    },
};

/// The columns' pages end after so many bytes of rows, and so a batch never waits long for them.
const PAGE_BYTES: usize = 1 << 19;
/// The pages of a row group, which bound the memory.
const GROUP_PAGES: usize = 32;

struct ParquetWriter {
    file: SerializedFileWriter<Sink>,
    types: Vec<DataType>,
    leaves: Vec<Leaf>,
    snappy: snap::raw::Encoder,
    /// The size of the row group so far, and of its last page.
    rows: u64,
    pages: usize,
    bytes: usize,
}

pub fn start(columns: Columns, out: Sink) -> io::Result<Box<dyn TableWriter>> {
    let start = || {
        let fields = columns.iter().map(|(title, data_type)| field(title, *data_type));
        let schema = Type::group_type_builder("schema").with_fields(fields.collect::<Result<_>>()?);
        SerializedFileWriter::new(out, schema.build()?.into(), Default::default())
    };
    let file = start().map_err(plain)?;
    let leaves = file.schema_descr().columns().iter().map(|_| Leaf::default()).collect();
    let types = columns.iter().map(|column| column.1).collect();
    let snappy = snap::raw::Encoder::new();
    Ok(Box::new(ParquetWriter { file, types, leaves, snappy, rows: 0, pages: 0, bytes: 0 }))
}

/// Everything may be null, and lists have the three levels that the format asks for.
fn field(name: &str, data_type: DataType) -> Result<TypePtr> {
    let group = |name, repetition, fields| {
        Type::group_type_builder(name).with_repetition(repetition).with_fields(fields)
    };
    let list = |element| {
        let items = group("list", Repetition::REPEATED, vec![element]).build()?;
        let list = group(name, Repetition::OPTIONAL, vec![items.into()]);
        list.with_logical_type(Some(LogicalType::List)).build().map(Arc::new)
    };
    let (physical, logical) = match data_type {
        DataType::Texts => return list(field("element", DataType::Text)?),
        DataType::Numbers => return list(field("element", DataType::Number)?),
        DataType::Steps => {
            let parts = STEP_PARTS.iter().map(|&(name, data_type)| field(name, data_type));
            let step = group("element", Repetition::OPTIONAL, parts.collect::<Result<_>>()?);
            return list(step.build()?.into());
        }
        DataType::Bool => (Physical::BOOLEAN, None),
        DataType::Count => (Physical::INT64, None),
        DataType::Number => (Physical::DOUBLE, None),
        _ => (Physical::BYTE_ARRAY, Some(LogicalType::String)),
    };
    Type::primitive_type_builder(name, physical).with_logical_type(logical).build().map(Arc::new)
}

impl TableWriter for ParquetWriter {
    fn write(&mut self, row: &[u8]) -> io::Result<()> {
        let mut leaves = self.leaves.iter_mut();
        let mut leaf = || leaves.next().expect("the leaves are those of the types");
        for (cell, &data_type) in journal::cells(row).zip(&self.types) {
            match data_type {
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
            self.end_page().map_err(plain)?;
        }
        if self.pages == GROUP_PAGES {
            self.end_group().map_err(plain)?;
        }
        Ok(())
    }

    fn finish(mut self: Box<Self>) -> io::Result<Option<String>> {
        if self.bytes > 0 {
            self.end_page().map_err(plain)?;
        }
        if self.pages > 0 {
            self.end_group().map_err(plain)?;
        }
        self.file.close().map(|_| None).map_err(plain)
    }
}

impl ParquetWriter {
    fn end_page(&mut self) -> Result<()> {
        (self.pages, self.bytes) = (self.pages + 1, 0);
        self.leaves.iter_mut().try_for_each(|leaf| leaf.end_page(&mut self.snappy))
    }

    fn end_group(&mut self) -> Result<()> {
        let columns = self.file.schema_descr().columns().to_vec();
        let mut group = self.file.next_row_group()?;
        for (leaf, column) in self.leaves.iter_mut().zip(columns) {
            let (pages, about) = std::mem::take(leaf).into_chunk(column, self.rows)?;
            group.append_column(&pages, about)?;
        }
        (self.rows, self.pages) = (0, 0);
        group.close().map(drop)
    }
}
