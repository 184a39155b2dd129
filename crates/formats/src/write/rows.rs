//! Any struct as a row. This is also the plain twin of the record writer.

use std::{fmt, io};

use serde::{
    Deserializer, Serialize,
    de::{MapAccess, Visitor},
};
use serde_json::Value;

use super::{Format, escape};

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
    if matches!(format, Format::Csv | Format::Tsv) {
        cells(format, fields_of(sample).into_iter().map(|(name, _)| Value::String(name)), out);
    }
}

/// Appends a struct as a line. In cells, null is empty and lists are joined by `|`.
pub fn row(format: Format, fields: &impl Serialize, out: &mut Vec<u8>) {
    if format == Format::Jsonl {
        escape::json_text(&json(fields), out);
        out.push(b'\n');
    } else {
        cells(format, fields_of(fields).into_iter().map(|(_, value)| value), out);
    }
}

fn cells(format: Format, values: impl Iterator<Item = Value>, out: &mut Vec<u8>) {
    for (column, value) in values.enumerate() {
        if column > 0 {
            out.push(format.delimiter());
        }
        match value {
            Value::Number(number) => out.extend_from_slice(number.to_string().as_bytes()),
            _ => escape::cell(&text_of(value), format.delimiter(), out),
        }
    }
    out.push(b'\n');
}

fn text_of(value: Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text,
        Value::Array(list) => list.into_iter().map(text_of).collect::<Vec<_>>().join("|"),
        other => other.to_string(),
    }
}

fn json(fields: &impl Serialize) -> String {
    serde_json::to_string(fields).expect("a row is a struct of plain values")
}

/// A struct's fields in the order of their declaration, which `serde_json::Map` would lose.
fn fields_of(fields: &impl Serialize) -> Vec<(String, Value)> {
    struct InOrder;

    impl<'de> Visitor<'de> for InOrder {
        type Value = Vec<(String, Value)>;

        fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.write_str("a struct")
        }

        fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
            std::iter::from_fn(|| map.next_entry().transpose()).collect()
        }
    }

    let json = json(fields);
    serde_json::Deserializer::from_str(&json).deserialize_map(InOrder).expect("a row is a struct")
}
