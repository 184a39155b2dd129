//! From row groups to rows of text, a few at a time.

use std::{
    io,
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
const BATCH: usize = 512;

/// A file's rows. Each part of a struct is a column of its own, and a list is one cell.
pub struct Reader {
    /// The title and the type of each.
    pub columns: Vec<(String, Kind)>,
    /// How many rows the file says that it has.
    pub count: Option<u64>,
    state: State,
}

struct State {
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
        Ok(Reader { columns, count, state: State { file, groups, leaves: Vec::new(), left: 0 } })
    }

    /// Some more rows, unless there are none. Null is an empty cell, and a list is what `join` makes of its
    /// column's title and its items.
    #[inline]
    pub fn next_rows(
        &mut self,
        join: fn(&str, &[String]) -> String,
    ) -> io::Result<Vec<Vec<String>>> {
        // The library panics on some damaged pages.
        catch_unwind(AssertUnwindSafe(|| self.read_rows(join)))
            .unwrap_or_else(|_| Err(ParquetError::General("a page makes no sense".into())))
            .map_err(damaged)
    }

    #[inline]
    fn read_rows(&mut self, join: fn(&str, &[String]) -> String) -> Result<Vec<Vec<String>>> {
        let count = self.state.take_batch()?;
        let mut rows = Vec::from_iter((0..count).map(|_| Vec::with_capacity(self.columns.len())));
        for (leaf, (title, _)) in self.state.leaves.iter_mut().zip(&self.columns) {
            let cells = leaf.cells(count, &|items| join(title, items))?;
            if cells.len() != count {
                return Err(ParquetError::General("a column lacks some rows".into()));
            }
            rows.iter_mut().zip(cells).for_each(|(row, cell)| row.push(cell));
        }
        Ok(rows)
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

impl State {
    /// How many rows to read next, from this row group or from the next that has any.
    fn take_batch(&mut self) -> Result<usize> {
        while self.left == 0 {
            self.leaves.clear();
            let Some(group) = self.groups.next() else { break };
            self.left = group.num_rows().try_into()?;
            for chunk in group.columns() {
                let (column, pages) =
                    (chunk.column_descr_ptr(), pages::of(&self.file, chunk, self.left)?);
                self.leaves.push(Leaf { reader: get_column_reader(column.clone(), pages), column });
            }
        }
        let count = self.left.min(BATCH);
        self.left -= count;
        Ok(count)
    }
}

impl Leaf {
    /// Its text in each of the next `rows`.
    #[inline]
    fn cells(&mut self, rows: usize, join: &dyn Fn(&[String]) -> String) -> Result<Vec<String>> {
        let (column, mut levels) = (&*self.column, Levels::default());
        let meaning = Meaning::of(column);
        let values = match &mut self.reader {
            ColumnReader::Int64ColumnReader(it) => levels.read(it, rows, |&it| meaning.integer(it)),
            ColumnReader::ByteArrayColumnReader(it) => {
                levels.read(it, rows, |it| meaning.bytes(it.as_ref()))
            }
            other => levels.read_rarer(other, rows, meaning),
        }?;
        let (there, mut values) = (column.max_def_level(), values.into_iter());
        let value = |&level: &i16| {
            if level == there { values.next().unwrap_or_default() } else { String::new() }
        };
        let items = if there == 0 {
            values.collect()
        } else {
            Vec::from_iter(levels.definitions.iter().map(value))
        };
        if column.max_rep_level() == 0 {
            return Ok(items);
        }
        let mut items = &items[..];
        let list = |row: &[i16]| join(items.split_off(..row.len()).unwrap_or_default());
        Ok(levels.repetitions.chunk_by(|_, &next| next > 0).map(list).collect())
    }
}

impl Levels {
    /// The `text` of each value that is not null in the next `rows`.
    fn read<T: DataType>(
        &mut self,
        reader: &mut ColumnReaderImpl<T>,
        rows: usize,
        text: impl Fn(&T::T) -> String,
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

    fn read_rarer(
        &mut self,
        reader: &mut ColumnReader,
        rows: usize,
        meaning: Meaning,
    ) -> Result<Vec<String>> {
        match reader {
            ColumnReader::BoolColumnReader(it) => self.read(it, rows, bool::to_string),
            ColumnReader::Int32ColumnReader(it) => {
                self.read(it, rows, |&it| meaning.integer(it.into()))
            }
            ColumnReader::Int96ColumnReader(it) => self.read(it, rows, old_timestamp),
            ColumnReader::FloatColumnReader(it) => self.read(it, rows, f32::to_string),
            ColumnReader::DoubleColumnReader(it) => self.read(it, rows, f64::to_string),
            ColumnReader::FixedLenByteArrayColumnReader(it) => {
                self.read(it, rows, |it| meaning.bytes(it.data()))
            }
            _ => unreachable!("the caller reads the others"),
        }
    }
}
