//! Result records as lines, written without allocating: a cube may take less time than its record.

use indexmap::IndexMap;

use super::{Format, escape, rows, text};
use crate::record::{Cell, Column, Record, Schema};

/// Turns the records of one [`Schema`] into the lines of one [`Format`].
#[derive(Clone, Debug)]
pub struct Encoder {
    format: Format,
    /// Whether cubes have lists of solutions. In text, an empty line then follows each cube.
    lists: bool,
    schema: Schema,
    /// The job's own columns of a table.
    flat: Vec<Column>,
    /// What comes before each column's value in JSON: a brace or a comma, its name and a colon.
    openings: Vec<Vec<u8>>,
    /// The titles of a table's last columns, by the input's names for them.
    kept: IndexMap<String, String>,
}

impl Encoder {
    /// For records that have `lists` of solutions, or else one each.
    pub fn new(format: Format, lists: bool, schema: Schema) -> Encoder {
        let opening = |(place, name): (usize, &str)| {
            let mut opening = vec![if place == 0 { b'{' } else { b',' }];
            escape::json(name, &mut opening);
            opening.push(b':');
            opening
        };
        let openings = schema.names().enumerate().map(opening).collect();
        Encoder {
            format,
            lists,
            flat: schema.flat_columns(),
            schema,
            openings,
            kept: IndexMap::new(),
        }
    }

    /// Adds a column for each of the input's `names`, if the format has a header.
    pub fn keeping(mut self, names: impl IntoIterator<Item = String>) -> Encoder {
        for name in names.into_iter().filter(|_| self.format.has_header()) {
            let title = self.schema.kept_title(&name);
            self.kept.insert(name, title);
        }
        self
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

    /// What comes before the first record.
    pub fn header(&self) -> Vec<u8> {
        let mut out = Vec::new();
        if self.format.has_header() {
            let own = self.flat.iter().map(|column| &*column.name);
            let titles = own.chain(self.kept.values().map(String::as_str));
            rows::cells(self.format, titles.map(Cell::Text), &mut out);
        }
        out
    }

    /// Appends `record`, with its line ending.
    pub fn write(&self, record: &Record, out: &mut Vec<u8>) {
        match self.format {
            Format::Text => text::write(record, self.schema.steps(), self.lists, out),
            Format::Jsonl => self.write_json(record, out),
            Format::Csv | Format::Tsv => {
                let own = self.flat.iter().map(|column| column.cell(record));
                rows::cells(self.format, own.chain(self.kept_cells(record)), out);
            }
        }
    }

    fn kept_cells<'r>(&self, record: &'r Record) -> Vec<Cell<'r>> {
        let mut cells = vec![Cell::Null; self.kept.len()];
        for (name, text) in record.extra.iter().rev() {
            self.kept.get_index_of(name).into_iter().for_each(|at| cells[at] = Cell::Text(text));
        }
        cells
    }

    fn write_json(&self, record: &Record, out: &mut Vec<u8>) {
        for (opening, column) in self.openings.iter().zip(self.schema.columns()) {
            out.extend_from_slice(opening);
            escape::json(&column.cell(record), out);
        }
        out.extend_from_slice(b"}\n");
    }
}
