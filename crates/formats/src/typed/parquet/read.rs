//! From row groups to rows of text, a few at a time.

use std::{
    io::{self, Seek, SeekFrom},
    sync::Arc,
    vec,
};

use parquet::{
    basic::Compression,
    column::reader::{ColumnReader, ColumnReaderImpl, get_column_reader},
    data_type::DataType as ParquetType,
    errors::{ParquetError, Result},
    file::metadata::{ParquetMetaDataReader, RowGroupMetaData},
    schema::types::{ColumnDescPtr, ColumnDescriptor},
};

use super::{
    pages::{self, Chunks},
    plain,
    text::{Meaning, old_timestamp},
};
use crate::{
    read::{Whole, joined_list},
    record::{DataType, Field, MethodStep, STEP_PARTS},
    typed::TextRows,
    write::Format,
};

/// How many rows are unpacked at once.
const BATCH: usize = 512;

struct Rows {
    file: Arc<Chunks>,
    groups: vec::IntoIter<RowGroupMetaData>,
    /// The columns of the current row group, and how many of its rows they have yet to give.
    leaves: Vec<Leaf>,
    left: usize,
}

struct Leaf {
    reader: ColumnReader,
    column: ColumnDescPtr,
}

/// Where the values of some rows belong.
#[derive(Default)]
struct Levels {
    definitions: Vec<i16>,
    repetitions: Vec<i16>,
}

pub fn read(mut file: Whole) -> io::Result<TextRows> {
    let size = file.seek(SeekFrom::End(0))?;
    let file = Arc::new(Chunks(file, size));
    let metadata = ParquetMetaDataReader::new().parse_and_finish(&*file).map_err(damaged)?;
    let mut chunks = metadata.row_groups().iter().flat_map(RowGroupMetaData::columns);
    if chunks.any(|it| matches!(it.compression(), Compression::BROTLI(_) | Compression::LZO)) {
        let cause = "Parquet in Brotli or LZO is not read; save it with Snappy or Zstandard";
        return Err(io::Error::other(cause));
    }
    let column = |it: &ColumnDescPtr| match it.max_rep_level() {
        0 => (title(it), Meaning::of(it).data_type(it.physical_type())),
        _ => (title(it), DataType::Text),
    };
    let columns = metadata.file_metadata().schema_descr().columns().iter().map(column).collect();
    let count = metadata.file_metadata().num_rows().try_into().ok();
    let groups = metadata.into_builder().take_row_groups().into_iter();
    let mut rows = Rows { file, groups, leaves: Vec::new(), left: 0 };
    let batches = std::iter::from_fn(move || rows.next_batch().map_err(damaged).transpose());
    let rows = batches.flat_map(|batch| match batch {
        Ok(rows) => rows.into_iter().map(Ok).collect(),
        Err(error) => vec![Err(error)],
    });
    let rows = TextRows { format: Format::Parquet, columns, count, rows: Box::new(rows) };
    let parts = STEP_PARTS.iter().map(|(part, _)| format!("steps.{part}"));
    Ok(rows.join(parts, ("steps", DataType::Steps), MethodStep::json_of_parts))
}

fn damaged(error: ParquetError) -> io::Error {
    io::Error::other(format!("the Parquet file is damaged or truncated ({})", plain(error)))
}

/// The names on the way to `column`, less those that only wrap a list's items.
fn title(column: &ColumnDescriptor) -> String {
    let is_wrapper = |name: &str| {
        column.max_rep_level() > 0 && ["list", "element", "item", "array", "bag"].contains(&name)
    };
    let names = column.path().parts().iter().enumerate();
    Vec::from_iter(names.filter(|(at, name)| *at == 0 || !is_wrapper(name)).map(|it| &**it.1))
        .join(".")
}

impl Rows {
    fn next_batch(&mut self) -> Result<Option<Vec<Vec<String>>>> {
        while self.left == 0 {
            let Some(group) = self.groups.next() else { return Ok(None) };
            self.left = group.num_rows().try_into()?;
            self.leaves.clear();
            for chunk in group.columns() {
                let (column, pages) =
                    (chunk.column_descr_ptr(), pages::of(&self.file, chunk, self.left)?);
                self.leaves.push(Leaf { reader: get_column_reader(column.clone(), pages), column });
            }
        }
        let count = self.left.min(BATCH);
        let mut rows = Vec::from_iter((0..count).map(|_| Vec::with_capacity(self.leaves.len())));
        for leaf in &mut self.leaves {
            let cells = leaf.cells(count)?;
            if cells.len() != count {
                return Err(ParquetError::General("a column lacks some rows".into()));
            }
            rows.iter_mut().zip(cells).for_each(|(row, cell)| row.push(cell));
        }
        self.left -= count;
        Ok(Some(rows))
    }
}

impl Leaf {
    /// Its text in each of the next `rows`. Null is empty.
    fn cells(&mut self, rows: usize) -> Result<Vec<String>> {
        let (column, mut levels) = (&*self.column, Levels::default());
        let meaning = Meaning::of(column);
        let values = match &mut self.reader {
            ColumnReader::BoolColumnReader(it) => levels.read(it, rows, &bool::to_string),
            ColumnReader::Int32ColumnReader(it) => {
                levels.read(it, rows, &|&it| meaning.integer(it.into()))
            }
            ColumnReader::Int64ColumnReader(it) => {
                levels.read(it, rows, &|&it| meaning.integer(it))
            }
            ColumnReader::Int96ColumnReader(it) => levels.read(it, rows, &old_timestamp),
            ColumnReader::FloatColumnReader(it) => levels.read(it, rows, &f32::to_string),
            ColumnReader::DoubleColumnReader(it) => levels.read(it, rows, &f64::to_string),
            ColumnReader::ByteArrayColumnReader(it) => {
                levels.read(it, rows, &|it| meaning.bytes(it.data()))
            }
            ColumnReader::FixedLenByteArrayColumnReader(it) => {
                levels.read(it, rows, &|it| meaning.bytes(it.data()))
            }
        }?;
        if column.max_def_level() == 0 {
            return Ok(values);
        }
        let mut values = values.into_iter();
        let mut value = |&level: &i16| match level == column.max_def_level() {
            true => values.next().unwrap_or_default(),
            false => String::new(),
        };
        if column.max_rep_level() == 0 {
            return Ok(levels.definitions.iter().map(value).collect());
        }
        let root = column.path().parts().first().and_then(|name| Field::named(name));
        let is_ours = root.is_some_and(|field| field.data_type.is_list());
        let mut definitions = levels.definitions.iter();
        let list = |row: &[i16]| {
            let items = Vec::from_iter(definitions.by_ref().take(row.len()).map(&mut value));
            if is_ours { items.join("|") } else { joined_list(&items) }
        };
        Ok(levels.repetitions.chunk_by(|_, &next| next > 0).map(list).collect())
    }
}

impl Levels {
    /// The `text` of each value that is not null in the next `rows`.
    fn read<T: ParquetType>(
        &mut self,
        reader: &mut ColumnReaderImpl<T>,
        rows: usize,
        text: &dyn Fn(&T::T) -> String,
    ) -> Result<Vec<String>> {
        let mut values = Vec::new();
        reader.read_records(
            rows,
            Some(&mut self.definitions),
            Some(&mut self.repetitions),
            &mut values,
        )?;
        Ok(values.iter().map(text).collect())
    }
}
