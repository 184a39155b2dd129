//! The values of one column, or of one part of a method's steps, as a page in plain encoding.
//!
//! The library's own encoders would do this too, but take seconds more to build, and are slower.

use std::{mem::take, str::FromStr};

use crate::{record::DataType, typed::journal::Stored};

#[derive(Default)]
pub struct Leaf {
    /// For each value, null or not: how much of the way to it is there, and whether it goes on a list.
    definitions: Runs,
    repetitions: Runs,
    count: u32,
    values: Vec<u8>,
    /// Truth values take a bit each.
    truths: usize,
}

/// Levels in run-length encoding.
#[derive(Default)]
struct Runs {
    bytes: Vec<u8>,
    level: u8,
    length: u32,
}

impl Leaf {
    /// Adds a value that lies in `depth` things that may be missing, itself included.
    ///
    /// A column that was kept from the input has its numbers and truth values as text.
    #[inline(always)]
    pub fn add(&mut self, cell: Stored<'_>, data_type: DataType, depth: u8) {
        fn parsed<T: FromStr>(cell: Stored<'_>) -> Option<T> {
            cell.text().parse().ok()
        }
        let added = match (data_type, cell) {
            (_, Stored::Null) => None,
            (DataType::Bool, Stored::Bool(truth)) => self.add_truth(truth),
            (DataType::Count, Stored::Count(count)) => self.add_bytes(&count.to_le_bytes()),
            (DataType::Number, Stored::Number(number)) => self.add_bytes(&number.to_le_bytes()),
            (DataType::Bool, _) => parsed(cell).and_then(|it| self.add_truth(it)),
            (DataType::Count, _) => {
                parsed(cell).and_then(|it| self.add_bytes(&i64::to_le_bytes(it)))
            }
            (DataType::Number, _) => {
                parsed(cell).and_then(|it| self.add_bytes(&f64::to_le_bytes(it)))
            }
            (_, Stored::Text(text)) => self.add_text(text),
            _ => self.add_text(cell.text().as_bytes()),
        };
        self.define(depth - u8::from(added.is_none()));
    }

    /// Adds the `items` of a `list`, which may also be null.
    pub fn add_list(
        &mut self,
        list: Stored<'_>,
        items: &mut dyn Iterator<Item = Stored<'_>>,
        data_type: DataType,
        depth: u8,
    ) {
        self.repetitions.push(0);
        match items.next() {
            Some(first) => self.add(first, data_type, depth),
            None => self.define(u8::from(!matches!(list, Stored::Null))),
        }
        for item in items {
            self.repetitions.push(1);
            self.add(item, data_type, depth);
        }
    }

    /// Adds a value of which so many `level`s are there.
    #[inline]
    pub fn define(&mut self, level: u8) {
        self.definitions.push(level);
        self.count += 1;
    }

    #[inline]
    fn add_bytes(&mut self, bytes: &[u8]) -> Option<()> {
        self.values.extend_from_slice(bytes);
        Some(())
    }

    #[inline]
    fn add_text(&mut self, text: &[u8]) -> Option<()> {
        self.add_bytes(&(text.len() as u32).to_le_bytes()).and(self.add_bytes(text))
    }

    fn add_truth(&mut self, truth: bool) -> Option<()> {
        self.values.resize(self.truths / 8 + 1, 0);
        self.values[self.truths / 8] |= u8::from(truth) << (self.truths % 8);
        self.truths += 1;
        Some(())
    }

    /// Moves what it has to `page`, and returns how many values that is.
    pub fn take_page(&mut self, page: &mut Vec<u8>) -> u32 {
        page.clear();
        for runs in [&mut self.repetitions, &mut self.definitions] {
            runs.end_run();
            if !runs.bytes.is_empty() {
                page.extend_from_slice(&(runs.bytes.len() as u32).to_le_bytes());
                page.append(&mut runs.bytes);
            }
        }
        page.append(&mut self.values);
        self.truths = 0;
        take(&mut self.count)
    }
}

impl Runs {
    #[inline]
    fn push(&mut self, level: u8) {
        if level != self.level {
            self.end_run();
        }
        (self.level, self.length) = (level, self.length + 1);
    }

    /// A run is twice its length, seven bits to a byte, and then its level.
    fn end_run(&mut self) {
        let mut header = 2 * take(&mut self.length);
        while header >= 0x80 {
            self.bytes.push(header as u8 | 0x80);
            header >>= 7;
        }
        if header > 0 {
            self.bytes.extend([header as u8, self.level]);
        }
    }
}
