//! From the rows of a journal to row groups.

use std::{io, str::FromStr, sync::Arc};

use bytes::Bytes;
use parquet::{
    basic::{Compression, LogicalType, Repetition, Type as Physical},
    column::writer::ColumnWriter,
    data_type::ByteArray,
    errors::Result,
    file::{
        properties::{EnabledStatistics, WriterProperties},
        writer::SerializedFileWriter,
    },
    schema::types::{Type, TypePtr},
};

use super::plain;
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

/// A row group's values for one column, or for one part of a method's steps.
#[derive(Default)]
struct Leaf {
    definitions: Vec<i16>,
    repetitions: Vec<i16>,
    /// Only those of its type are used.
    truths: Vec<bool>,
    integers: Vec<i64>,
    numbers: Vec<f64>,
    texts: Vec<u8>,
    ends_of_texts: Vec<usize>,
}

pub fn start(columns: Columns, out: Sink) -> io::Result<Box<dyn TableWriter>> {
    let start = || {
        let fields = columns.iter().map(|(title, data_type)| field(title, *data_type));
        let schema = Type::group_type_builder("schema").with_fields(fields.collect::<Result<_>>()?);
        let properties = WriterProperties::builder()
            .set_compression(Compression::SNAPPY)
            .set_statistics_enabled(EnabledStatistics::None)
            .set_offset_index_disabled(true)
            // A column of mostly different values soon stops being looked up.
            .set_dictionary_page_size_limit(1 << 14);
        SerializedFileWriter::new(out, schema.build()?.into(), properties.build().into())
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
        (self.rows, self.bytes) = (0, 0);
        let mut group = self.file.next_row_group()?;
        for leaf in &mut self.leaves {
            let mut column = group.next_column()?.expect("each leaf has a column");
            std::mem::take(leaf).write(column.untyped())?;
            column.close()?;
        }
        group.close().map(drop)
    }
}

impl Leaf {
    /// Adds a value that lies in `depth` things that may be missing, itself included.
    ///
    /// A column that was kept from the input has its numbers and truth values as text.
    #[inline]
    fn add(&mut self, cell: Stored<'_>, data_type: DataType, depth: i16) {
        fn parsed<T: FromStr>(cell: Stored<'_>, values: &mut Vec<T>) -> bool {
            cell.text().parse().map(|value| values.push(value)).is_ok()
        }
        let mut is_there = true;
        match (data_type, cell) {
            (_, Stored::Null) => is_there = false,
            (DataType::Bool, Stored::Bool(truth)) => self.truths.push(truth),
            (DataType::Count, Stored::Count(count)) => self.integers.push(count as i64),
            (DataType::Number, Stored::Number(number)) => self.numbers.push(number),
            (DataType::Bool, _) => is_there = parsed(cell, &mut self.truths),
            (DataType::Count, _) => is_there = parsed(cell, &mut self.integers),
            (DataType::Number, _) => is_there = parsed(cell, &mut self.numbers),
            (_, Stored::Text(text)) => self.add_text(text),
            _ => self.add_text(cell.text().as_bytes()),
        }
        self.definitions.push(depth - i16::from(!is_there));
    }

    fn add_text(&mut self, text: &[u8]) {
        self.texts.extend_from_slice(text);
        self.ends_of_texts.push(self.texts.len());
    }

    fn add_list(
        &mut self,
        list: Stored<'_>,
        items: &mut dyn Iterator<Item = Stored<'_>>,
        data_type: DataType,
        depth: i16,
    ) {
        let start = self.definitions.len();
        items.for_each(|item| self.add(item, data_type, depth));
        if self.definitions.len() == start {
            self.definitions.push(i16::from(!matches!(list, Stored::Null)));
        }
        self.repetitions.push(0);
        self.repetitions.resize(self.definitions.len(), 1);
    }

    fn write(self, column: &mut ColumnWriter<'_>) -> Result<usize> {
        let definitions = Some(&*self.definitions);
        let repetitions = Some(&*self.repetitions).filter(|it| !it.is_empty());
        match column {
            ColumnWriter::BoolColumnWriter(it) => {
                it.write_batch(&self.truths, definitions, repetitions)
            }
            ColumnWriter::Int64ColumnWriter(it) => {
                it.write_batch(&self.integers, definitions, repetitions)
            }
            ColumnWriter::DoubleColumnWriter(it) => {
                it.write_batch(&self.numbers, definitions, repetitions)
            }
            ColumnWriter::ByteArrayColumnWriter(it) => {
                let (bytes, mut start) = (Bytes::from(self.texts), 0);
                let text =
                    |&end| ByteArray::from(bytes.slice(std::mem::replace(&mut start, end)..end));
                let texts = Vec::from_iter(self.ends_of_texts.iter().map(text));
                it.write_batch(&texts, definitions, repetitions)
            }
            _ => unreachable!("no field has another type"),
        }
    }
}
