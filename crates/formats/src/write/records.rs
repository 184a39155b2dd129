//! Result records, written without allocating: a cube may take less time than its record.

use std::borrow::Cow;

use serde::Serialize;

use super::{Format, escape};
use crate::record::Record;

/// How a file of records is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Layout {
    /// Its format.
    pub format: Format,
    /// Whether cubes have lists of solutions. In text, an empty line then follows each cube.
    pub lists: bool,
}

impl Layout {
    /// What comes before the first record.
    pub fn header(self) -> Vec<u8> {
        let mut out = Vec::new();
        super::header(self.format, &Record::default(), &mut out);
        out
    }

    /// Appends `record`, with its line ending.
    pub fn write(self, record: &Record<'_>, out: &mut Vec<u8>) {
        match self.format {
            Format::Text => self.write_text(record, out),
            Format::Jsonl => Line::<true> { out, delimiter: b',' }.write(record),
            _ => Line::<false> { out, delimiter: self.format.delimiter() }.write(record),
        }
    }

    fn write_text(self, record: &Record<'_>, out: &mut Vec<u8>) {
        let mut line = |text: &str| {
            escape::printable(text, out);
            out.push(b'\n');
        };
        match (&record.solution, record.solutions.as_deref()) {
            (_, Some(list @ [_, ..])) if self.lists => list.iter().for_each(|moves| line(moves)),
            (Some(moves), _) => line(moves),
            (None, _) => line(&format!("# {}: {}", record.status, record.cause())),
        }
        if self.lists {
            out.push(b'\n');
        }
    }
}

/// A record on its way to being a JSON object or a row of cells.
struct Line<'a, const JSON: bool> {
    out: &'a mut Vec<u8>,
    delimiter: u8,
}

impl<const JSON: bool> Line<'_, JSON> {
    fn write(mut self, record: &Record<'_>) {
        if JSON {
            self.out.push(b'{');
        }
        self.scalar("index", Some(record.index));
        self.text("source", &record.source);
        self.scalar("line", record.line);
        self.text("id", &record.id);
        self.text("input", &record.input);
        self.text("facelets", &record.facelets);
        self.text("status", &Some(Cow::Borrowed(&record.status)));
        self.text("solution", &record.solution);
        self.scalar("length", record.length);
        self.text("metric", &record.metric);
        self.text("goal", &record.goal);
        self.text("orientation", &record.orientation);
        self.field("solutions", record.solutions.as_deref(), Self::list);
        self.scalar("optimal", record.optimal);
        self.scalar("lower_bound", record.lower_bound);
        self.scalar("nodes", record.nodes);
        self.scalar("seconds", record.seconds);
        self.text("error", &record.error);
        self.out.pop();
        self.out.extend_from_slice(if JSON { b"}\n" } else { b"\n" });
    }

    /// Appends a field and the delimiter after it. Inlining makes each name a constant.
    #[inline(always)]
    fn field<V>(&mut self, name: &str, value: Option<V>, write: impl FnOnce(&mut Self, V)) {
        if JSON {
            self.out.push(b'"');
            self.out.extend_from_slice(name.as_bytes());
            self.out.extend_from_slice(b"\":");
        }
        match value {
            Some(value) => write(self, value),
            None if JSON => self.out.extend_from_slice(b"null"),
            None => {}
        }
        self.out.push(self.delimiter);
    }

    #[inline(always)]
    fn scalar(&mut self, name: &str, value: Option<impl Serialize>) {
        self.field(name, value, |line, value| {
            serde_json::to_writer(&mut *line.out, &value).expect("a vector takes any number");
        });
    }

    #[inline(always)]
    fn text(&mut self, name: &str, value: &Option<Cow<'_, str>>) {
        self.field(name, value.as_deref(), |line, text| match JSON {
            true => escape::json_string(text, line.out),
            false => escape::cell(text, line.delimiter, line.out),
        });
    }

    fn list(&mut self, list: &[String]) {
        if !JSON {
            return escape::cell(&list.join("|"), self.delimiter, self.out);
        }
        self.out.push(b'[');
        for (place, text) in list.iter().enumerate() {
            if place > 0 {
                self.out.push(b',');
            }
            escape::json_string(text, self.out);
        }
        self.out.push(b']');
    }
}
