//! From row groups to rows of text, a few at a time.

use std::{
    io,
    ops::Range,
    panic::{AssertUnwindSafe, catch_unwind},
    sync::Arc,
    vec,
};

use parquet::{
    basic::Compression,
    column::reader::{ColumnReader, ColumnReaderImpl, get_column_reader},
    data_type::DataType,
    errors::{ParquetError, Result},
    file::metadata::{ParquetMetaDataReader, RowGroupMetaData},
    schema::types::{ColumnDescPtr, ColumnDescriptor},
};

use crate::{
    Kind,
    pages::{self, BytesFrom, Chunks},
    plain,
    text::{Meaning, old_timestamp},
};

/// How many rows are unpacked at once.
const BATCH: usize = 2048;

type Join = fn(&str, &[&str]) -> String;

/// A file's rows. Each part of a struct is a column of its own, and a list is one cell.
pub struct Reader {
    /// The title and the type of each.
    pub columns: Vec<(String, Kind)>,
    /// How many rows the file says that it has.
    pub count: Option<u64>,
    file: Arc<Chunks>,
    groups: vec::IntoIter<RowGroupMetaData>,
    /// The columns of the current row group, and how many of its rows they have yet to unpack.
    leaves: Vec<(ColumnReader, ColumnDescPtr)>,
    left: usize,
    /// The cells of some rows, column by column, and those of the rows that have yet to be given.
    batch: Vec<Cells>,
    waiting: Range<usize>,
}

/// Texts, end to end.
#[derive(Default)]
struct Cells {
    text: String,
    ends: Vec<usize>,
    /// For each text of a list: 0 if it starts a row.
    repetitions: Vec<i16>,
}

impl Reader {
    /// Opens a file of this `size`.
    pub fn open(bytes: BytesFrom, size: u64) -> io::Result<Reader> {
        let file = Arc::new(Chunks(bytes, size));
        let metadata = ParquetMetaDataReader::new().parse_and_finish(&*file).map_err(damaged)?;
        let mut chunks = metadata.row_groups().iter().flat_map(RowGroupMetaData::columns);
        if chunks.any(|it| matches!(it.compression(), Compression::BROTLI(_) | Compression::LZO)) {
            let cause = "Parquet in Brotli or LZO is not read; save it with Snappy or Zstandard";
            return Err(io::Error::other(cause));
        }
        let column = |it: &ColumnDescPtr| match it.max_rep_level() {
            0 => (title(it), Meaning::of(it).kind(it.physical_type())),
            _ => (title(it), Kind::Text),
        };
        let columns =
            metadata.file_metadata().schema_descr().columns().iter().map(column).collect();
        let count = metadata.file_metadata().num_rows().try_into().ok();
        let groups = metadata.into_builder().take_row_groups().into_iter();
        let (leaves, left, batch, waiting) = Default::default();
        Ok(Reader { columns, count, file, groups, leaves, left, batch, waiting })
    }

    /// Puts the next row in `row`, and returns whether there is one. Null is an empty cell, and a list is
    /// what `join` makes of its column's title and its items.
    #[inline]
    pub fn next_row(&mut self, row: &mut Vec<String>, join: Join) -> io::Result<bool> {
        if self.waiting.is_empty() {
            // The library panics on some damaged pages.
            catch_unwind(AssertUnwindSafe(|| self.unpack_batch(join)))
                .unwrap_or_else(|_| Err(ParquetError::General("a page makes no sense".into())))
                .map_err(damaged)?;
        }
        let Some(place) = self.waiting.next() else { return Ok(false) };
        row.resize(self.batch.len(), String::new());
        row.iter_mut().zip(&self.batch).for_each(|(cell, cells)| cells.get(place).clone_into(cell));
        Ok(true)
    }

    #[inline]
    fn unpack_batch(&mut self, join: Join) -> Result<()> {
        while self.left == 0 && self.start_group()? {}
        let rows = self.left.min(BATCH);
        self.batch.clear();
        for ((reader, column), (title, _)) in self.leaves.iter_mut().zip(&self.columns) {
            let meaning = Meaning::of(column);
            let mut cells = match reader {
                ColumnReader::Int64ColumnReader(it) => {
                    Cells::read(it, column, rows, |&it, text| meaning.integer(it, text))
                }
                ColumnReader::ByteArrayColumnReader(it) => {
                    Cells::read(it, column, rows, |it, text| meaning.bytes(it.as_ref(), text))
                }
                other => Cells::read_rarer(other, column, rows),
            }?;
            if column.max_rep_level() > 0 {
                cells = cells.joined(|items| join(title, items));
            }
            if self.batch.push_mut(cells).ends.len() != rows {
                return Err(ParquetError::General("a column lacks some rows".into()));
            }
        }
        (self.left, self.waiting) = (self.left - rows, 0..rows);
        Ok(())
    }

    /// Goes on to the next row group, and returns whether there is one.
    fn start_group(&mut self) -> Result<bool> {
        self.leaves.clear();
        let Some(group) = self.groups.next() else { return Ok(false) };
        self.left = group.num_rows().try_into()?;
        for chunk in group.columns() {
            let (column, pages) =
                (chunk.column_descr_ptr(), pages::of(&self.file, chunk, self.left)?);
            self.leaves.push((get_column_reader(column.clone(), pages), column));
        }
        Ok(true)
    }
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

impl Cells {
    /// The values of the next `rows`, each as `write` appends it unless it is null.
    fn read<T: DataType>(
        reader: &mut ColumnReaderImpl<T>,
        column: &ColumnDescriptor,
        rows: usize,
        write: impl Fn(&T::T, &mut String),
    ) -> Result<Cells> {
        let (mut cells, mut values, mut definitions) = (Cells::default(), Vec::new(), Vec::new());
        let (.., levels) = reader.read_records(
            rows,
            Some(&mut definitions),
            Some(&mut cells.repetitions),
            &mut values,
        )?;
        definitions.resize(levels, 0);
        let (there, mut values) = (column.max_def_level(), values.iter());
        for level in definitions {
            if level == there
                && let Some(value) = values.next()
            {
                write(value, &mut cells.text);
            }
            cells.ends.push(cells.text.len());
        }
        Ok(cells)
    }

    fn read_rarer(
        reader: &mut ColumnReader,
        column: &ColumnDescriptor,
        rows: usize,
    ) -> Result<Cells> {
        fn shown(value: &impl ToString, text: &mut String) {
            text.push_str(&value.to_string());
        }
        let meaning = Meaning::of(column);
        match reader {
            ColumnReader::BoolColumnReader(it) => Cells::read(it, column, rows, shown),
            ColumnReader::FloatColumnReader(it) => Cells::read(it, column, rows, shown),
            ColumnReader::DoubleColumnReader(it) => Cells::read(it, column, rows, shown),
            ColumnReader::Int32ColumnReader(it) => {
                Cells::read(it, column, rows, |&it, text| meaning.integer(it.into(), text))
            }
            ColumnReader::Int96ColumnReader(it) => {
                Cells::read(it, column, rows, |it, text| text.push_str(&old_timestamp(it)))
            }
            ColumnReader::FixedLenByteArrayColumnReader(it) => {
                Cells::read(it, column, rows, |it, text| meaning.bytes(it.data(), text))
            }
            _ => unreachable!("the caller reads the others"),
        }
    }

    #[inline]
    fn get(&self, place: usize) -> &str {
        &self.text[place.checked_sub(1).map_or(0, |last| self.ends[last])..self.ends[place]]
    }

    /// A cell for each list.
    fn joined(&self, join: impl Fn(&[&str]) -> String) -> Cells {
        let (mut lists, mut items) =
            (Cells::default(), (0..self.ends.len()).map(|it| self.get(it)));
        for list in self.repetitions.chunk_by(|_, &next| next > 0) {
            lists.text.push_str(&join(&Vec::from_iter(items.by_ref().take(list.len()))));
            lists.ends.push(lists.text.len());
        }
        lists
    }
}
