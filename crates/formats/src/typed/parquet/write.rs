//! From the rows of a journal to row groups.

use std::{io, sync::Arc};

use bytes::Bytes;
use parquet::{
    basic::{Compression, Encoding, LogicalType, Repetition, Type as Physical},
    column::{
        page::{CompressedPage, Page, PageWriter},
        writer::ColumnCloseResult,
    },
    errors::Result,
    file::{
        metadata::ColumnChunkMetaData,
        writer::{SerializedFileWriter, SerializedPageWriter, TrackedWrite},
    },
    schema::types::{ColumnDescPtr, Type, TypePtr},
};

use super::{leaf::Leaf, plain};
use crate::{
    record::{Cell, DataType, MethodStep, STEP_PARTS},
    typed::{
        Columns, Sink, TableWriter,
        journal::{self, Stored},
    },
};

/// A row group ends at so many rows or bytes, which bounds the memory.
const GROUP_ROWS: usize = 1 << 15;
const GROUP_BYTES: usize = 16 << 20;

struct ParquetWriter {
    file: SerializedFileWriter<Sink>,
    types: Vec<DataType>,
    leaves: Vec<Leaf>,
    /// The size of the row group so far.
    rows: usize,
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
    Ok(Box::new(ParquetWriter { file, types, leaves, rows: 0, bytes: 0 }))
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
        if self.rows == GROUP_ROWS || self.bytes >= GROUP_BYTES {
            self.write_group().map_err(plain)?;
        }
        Ok(())
    }

    fn finish(mut self: Box<Self>) -> io::Result<Option<String>> {
        if self.rows > 0 {
            self.write_group().map_err(plain)?;
        }
        self.file.close().map(|_| None).map_err(plain)
    }
}

impl ParquetWriter {
    fn write_group(&mut self) -> Result<()> {
        let (columns, rows) = (self.file.schema_descr().columns().to_vec(), self.rows as u64);
        (self.rows, self.bytes) = (0, 0);
        let mut group = self.file.next_row_group()?;
        for (leaf, column) in self.leaves.iter_mut().zip(columns) {
            let (bytes, about) = chunk(leaf, column, rows)?;
            group.append_column(&bytes, about)?;
        }
        group.close().map(drop)
    }
}

/// What `leaf` has of so many `rows`, as a column chunk of one page.
fn chunk(leaf: &mut Leaf, column: ColumnDescPtr, rows: u64) -> Result<(Bytes, ColumnCloseResult)> {
    let (num_values, plain) = (leaf.count, leaf.take_page());
    let page = Page::DataPage {
        buf: snap::raw::Encoder::new().compress_vec(&plain).map_err(io::Error::from)?.into(),
        num_values,
        encoding: Encoding::PLAIN,
        def_level_encoding: Encoding::RLE,
        rep_level_encoding: Encoding::RLE,
        statistics: None,
    };
    let mut bytes = TrackedWrite::new(Vec::new());
    let written =
        SerializedPageWriter::new(&mut bytes).write_page(CompressedPage::new(page, plain.len()))?;
    let metadata = ColumnChunkMetaData::builder(column)
        .set_compression(Compression::SNAPPY)
        .set_encodings(vec![Encoding::PLAIN, Encoding::RLE])
        .set_num_values(num_values.into())
        .set_total_compressed_size(written.compressed_size as i64)
        .set_total_uncompressed_size(written.uncompressed_size as i64)
        .set_data_page_offset(0)
        .build()?;
    let about = ColumnCloseResult {
        bytes_written: written.bytes_written,
        rows_written: rows,
        metadata,
        bloom_filter: None,
        column_index: None,
        offset_index: None,
    };
    Ok((bytes.into_inner()?.into(), about))
}
