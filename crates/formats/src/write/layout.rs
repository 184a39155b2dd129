//! Result records as lines, written without allocating: a cube may take less time than its record.

use std::sync::Arc;

use indexmap::IndexMap;
use serde::{Serialize, Serializer};

use super::{Format, analysis, escape, rows};
use crate::record::{COLOR, Cell, EXTRA, Field, FieldType, Record, StepColumns};

/// What stands before a kept column's name that is also one of ours.
const PREFIX: &str = "input_";

/// How a file of records is written: its format and its columns.
#[derive(Clone, Debug)]
pub struct Layout {
    format: Format,
    /// Whether cubes have lists of solutions. In text, an empty line then follows each cube.
    lists: bool,
    /// The job's own.
    columns: Vec<Column>,
    /// The steps among them, if they are those of an analysis.
    steps: Vec<StepColumns>,
    /// The titles of the columns that follow those, by the input's names for them.
    kept: IndexMap<String, String>,
}

#[derive(Clone, Debug)]
struct Column {
    title: Arc<str>,
    /// What comes before its value in JSON: a brace or a comma, the title and a colon.
    opening: Vec<u8>,
    holds: Content,
}

#[derive(Clone, Debug)]
enum Content {
    Field(&'static Field),
    /// A further column, and its place among those of a record that has them all.
    Further(usize),
    /// All that was kept from the input, as an object.
    Extra,
}

impl Layout {
    /// With a column for each of `names`: a field, [`EXTRA`] or a further column.
    pub fn new(format: Format, lists: bool, names: &[impl AsRef<str>]) -> Layout {
        let (steps, kept) = (StepColumns::among(names), IndexMap::new());
        let mut layout = Layout { format, lists, columns: Vec::new(), steps, kept };
        let mut further = 0..;
        for name in names.iter().map(AsRef::as_ref) {
            let holds = match Field::named(name) {
                Some(field) => Content::Field(field),
                None if name == EXTRA && format.has_header() => continue,
                None if name == EXTRA => Content::Extra,
                None => Content::Further(further.next().unwrap_or_default()),
            };
            layout.push(name.into(), holds);
        }
        layout
    }

    /// Adds a column for each of the input's `names`, if the format has a header.
    pub fn keeping(mut self, names: impl IntoIterator<Item = String>) -> Layout {
        let has_header = self.format.has_header();
        for name in names.into_iter().filter(|_| has_header) {
            let title = if self.is_ours(&name) { format!("{PREFIX}{name}") } else { name.clone() };
            self.kept.insert(name, title);
        }
        self
    }

    /// The input's name for the kept column that has `title`.
    pub fn input_name<'t>(&self, title: &'t str) -> &'t str {
        title.strip_prefix(PREFIX).filter(|name| self.is_ours(name)).unwrap_or(title)
    }

    /// Whether `name` needs the prefix. One that only looks prefixed does too, so that no two kept
    /// columns get the same title.
    fn is_ours(&self, name: &str) -> bool {
        let name = name.trim_start_matches(PREFIX);
        name == EXTRA
            || Field::is_reserved(name)
            || self.columns.iter().any(|it| *it.title == *name)
    }

    fn push(&mut self, title: Arc<str>, holds: Content) {
        let mut opening = vec![if self.columns.is_empty() { b'{' } else { b',' }];
        escape::json(&*title, &mut opening);
        opening.push(b':');
        self.columns.push(Column { title, opening, holds });
    }

    /// Its format.
    pub fn format(&self) -> Format {
        self.format
    }

    /// Whether it is of an analysis.
    pub fn has_steps(&self) -> bool {
        !self.steps.is_empty()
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
            let own = self.columns.iter().map(|it| &*it.title);
            let titles = own.chain(self.kept.values().map(String::as_str));
            rows::cells(self.format, titles.map(Cell::Text), &mut out);
        }
        out
    }

    /// Appends `record`, with its line ending.
    pub fn write(&self, record: &Record, out: &mut Vec<u8>) {
        match self.format {
            Format::Text => self.write_text(record, out),
            Format::Jsonl => self.write_json(record, out),
            _ => {
                let own = self.columns.iter().map(|it| it.cell(record));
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
        for column in &self.columns {
            out.extend_from_slice(&column.opening);
            match column.holds {
                Content::Extra => escape::json(&Object(&record.extra), out),
                _ => escape::json(&column.cell(record), out),
            }
        }
        out.extend_from_slice(b"}\n");
    }

    fn write_text(&self, record: &Record, out: &mut Vec<u8>) {
        match (&record.solution, record.solutions.as_deref()) {
            _ if !self.steps.is_empty() => self.write_steps(record, out),
            (_, Some(list @ [_, ..])) if self.lists => write_solutions(list, record, out),
            (Some(moves), _) => write_solutions(std::slice::from_ref(moves), record, out),
            (None, _) => write_failure(record, out),
        }
        if self.lists {
            out.push(b'\n');
        }
    }

    fn write_steps(&self, record: &Record, out: &mut Vec<u8>) {
        if record.status == "invalid" {
            return write_failure(record, out);
        } else if !record.is_solved() {
            // A resumed run tells a record's status by how it starts.
            out.extend_from_slice(b"# none: ");
            analysis::lengths(&self.steps, record, out);
        }
        if self.lists {
            analysis::solutions(&self.steps, record, out);
        } else if record.is_solved() {
            analysis::lengths(&self.steps, record, out);
        }
    }
}

/// A line for each solution, with its colour if the record names any.
fn write_solutions(list: &[String], record: &Record, out: &mut Vec<u8>) {
    let mut colours = record.further(COLOR).and_then(|it| it.as_str()).map(|it| it.split('|'));
    for moves in list {
        escape::printable(moves, out);
        if let Some(colour) = colours.as_mut().and_then(Iterator::next) {
            out.extend_from_slice(if moves.is_empty() { b"// " } else { b" // " });
            escape::printable(colour, out);
        }
        out.push(b'\n');
    }
}

fn write_failure(record: &Record, out: &mut Vec<u8>) {
    escape::printable(&format!("# {}: {}", record.status, record.cause()), out);
    out.push(b'\n');
}

impl Column {
    #[inline]
    fn cell<'r>(&self, record: &'r Record) -> Cell<'r> {
        match &self.holds {
            Content::Field(field) => (field.get)(record),
            Content::Further(place) => {
                let usual = record.further.get(*place).filter(|(name, _)| *name == self.title);
                let value = usual.map(|(_, value)| value).or_else(|| record.further(&self.title));
                value.map_or(Cell::Null, FieldType::cell)
            }
            Content::Extra => Cell::Null,
        }
    }
}

struct Object<'a>(&'a [(String, String)]);

impl Serialize for Object<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(name, text)| (name, text)))
    }
}
