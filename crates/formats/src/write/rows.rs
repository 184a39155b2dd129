//! Any struct as a row.

use std::io;

use indexmap::IndexMap;
use serde::Serialize;
use serde_json::Value;

use super::{Format, escape};
use crate::record::{Cell, FieldType};

/// Writes structs of one type as rows, under a header if the format has one.
pub struct Rows<W> {
    format: Format,
    out: W,
    started: bool,
}

impl<W: io::Write> Rows<W> {
    /// Rows that go to `out`, each in one write.
    pub fn new(format: Format, out: W) -> Self {
        Rows { format, out, started: false }
    }

    /// Writes a row. The first brings the header with it.
    pub fn write(&mut self, fields: &impl Serialize) -> io::Result<()> {
        let mut bytes = Vec::new();
        if !std::mem::replace(&mut self.started, true) {
            header(self.format, fields, &mut bytes);
        }
        row(self.format, fields, &mut bytes);
        self.out.write_all(&bytes)
    }
}

/// Appends the header line for structs like `sample`, if the format has one.
pub fn header(format: Format, sample: &impl Serialize, out: &mut Vec<u8>) {
    if format.has_header() {
        cells(format, &Vec::from_iter(fields_of(sample).keys().map(|name| Cell::Text(name))), out);
    }
}

/// Appends a struct as a line.
pub fn row(format: Format, fields: &impl Serialize, out: &mut Vec<u8>) {
    if format == Format::Jsonl {
        escape::json(fields, out);
        out.push(b'\n');
    } else {
        cells(format, &Vec::from_iter(fields_of(fields).values().map(Value::cell)), out);
    }
}

/// Appends a line of CSV or TSV. Null is an empty cell, and lists are joined by `|`.
pub(super) fn cells(format: Format, cells: &[Cell<'_>], out: &mut Vec<u8>) {
    let delimiter = format.delimiter();
    for (column, &cell) in cells.iter().enumerate() {
        if column > 0 {
            out.push(delimiter);
        }
        match cell {
            Cell::Null => {}
            Cell::Text(text) => escape::cell(text, delimiter, out),
            Cell::Texts(list) => escape::cell(&list.join("|"), delimiter, out),
            Cell::Numbers(list) => escape::cell(&text_of(&list.into()), delimiter, out),
            Cell::Json(value) if !value.is_number() => {
                escape::cell(&text_of(value), delimiter, out)
            }
            scalar => escape::json(&scalar, out),
        }
    }
    out.push(b'\n');
}

pub(crate) fn text_of(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        Value::Array(list) => list.iter().map(text_of).collect::<Vec<_>>().join("|"),
        other => other.to_string(),
    }
}

/// A struct's fields in the order of their declaration, which `serde_json::Map` would lose.
fn fields_of(fields: &impl Serialize) -> IndexMap<String, Value> {
    let json = serde_json::to_string(fields).expect("a row holds only what JSON can");
    serde_json::from_str(&json).expect("a row is a struct")
}
