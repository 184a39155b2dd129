//! Result records as lines, written with little allocating: a cube may take less time than its record.

use indexmap::IndexMap;

use super::{Format, TableEncoder, text};
use crate::{
    record::{Cell, Column, DataType, Record, Schema},
    typed::Columns,
};

/// Turns the records of one [`Schema`] into the lines of one [`Format`].
#[derive(Clone, Debug)]
pub struct Encoder {
    format: Format,
    /// Whether cubes have lists of solutions. In text, an empty line then follows each cube.
    lists: bool,
    schema: Schema,
    /// The job's own columns, as the format has them.
    own: Vec<Column>,
    /// The types of a table's last columns, by the input's names for them.
    kept: IndexMap<String, DataType>,
    table: TableEncoder,
}

impl Encoder {
    /// For records that have `lists` of solutions, or else one each.
    pub fn new(format: Format, lists: bool, schema: Schema) -> Encoder {
        let mut own = match format {
            Format::Jsonl | Format::Parquet => schema.columns().to_vec(),
            _ => schema.flat_columns(),
        };
        own.retain(|column| !format.has_header() || column.data_type() != DataType::Pairs);
        let table = TableEncoder::new(format, Vec::new());
        Encoder { format, lists, schema, own, kept: IndexMap::new(), table }.keeping([])
    }

    /// Adds a column for each of the input's `names`, if the format has a header.
    pub fn keeping(self, names: impl IntoIterator<Item = String>) -> Encoder {
        self.keeping_typed(&mut names.into_iter(), &|_| None)
    }

    /// The same for an input that may say what type a column has.
    pub fn keeping_typed(
        mut self,
        names: &mut dyn Iterator<Item = String>,
        type_of: &dyn Fn(&str) -> Option<DataType>,
    ) -> Encoder {
        for name in names.filter(|_| self.format.has_header()) {
            self.kept.entry(name).or_insert_with_key(|it| type_of(it).unwrap_or(DataType::Json));
        }
        let own = self.own.iter().map(|column| (column.name.to_string(), column.data_type()));
        let kept = self.kept.iter().map(|(name, &it)| (self.schema.kept_title(name), it));
        Encoder { table: TableEncoder::new(self.format, own.chain(kept).collect()), ..self }
    }

    /// Its format.
    pub fn format(&self) -> Format {
        self.format
    }

    /// The job's own columns.
    pub fn schema(&self) -> &Schema {
        &self.schema
    }

    /// Whether cubes have lists of solutions.
    pub fn lists(&self) -> bool {
        self.lists
    }

    /// Whether what was kept from the input under `name` is written.
    pub fn keeps(&self, name: &str) -> bool {
        !self.format.has_header() || self.kept.contains_key(name)
    }

    /// All its columns, as the format has them.
    pub fn columns(&self) -> &Columns {
        self.table.columns()
    }

    /// What comes before the first record.
    pub fn header(&self) -> Vec<u8> {
        self.table.header()
    }

    /// Appends `record`, with its line ending.
    pub fn write(&self, record: &Record, out: &mut Vec<u8>) {
        if self.format == Format::Text {
            return text::write(record, self.schema.steps(), self.lists, out);
        }
        let mut cells = Vec::from_iter(self.own.iter().map(|column| column.cell(record)));
        cells.resize(self.own.len() + self.kept.len(), Cell::Null);
        for (name, text) in record.extra.iter().rev() {
            if let Some(at) = self.kept.get_index_of(name) {
                cells[self.own.len() + at] =
                    if text.is_empty() { Cell::Null } else { Cell::Text(text) };
            }
        }
        self.table.write(&cells, out);
    }
}
