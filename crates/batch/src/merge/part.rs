//! One shard's result file, as it is being merged.

use std::{cmp::Reverse, path::Path};

use anyhow::{Context, Result, ensure};
use tripole_formats::{
    record::{Error, Reader, Record},
    write::Printable,
};

use crate::{
    Say,
    run::{Run, check_beside_its_input},
};

/// One result file, and the record of it that is next.
pub struct Part {
    pub name: String,
    pub run: Option<Run>,
    pub reader: Reader,
    pub head: Option<Record>,
    pub records: u64,
    pub damaged: bool,
}

impl Part {
    pub fn open(path: &Path, say: &Say) -> Result<Part> {
        let reader = Reader::open(path)?;
        let name = Printable(reader.name()).to_string();
        let run = Run::load(path)?;
        let checked = run.as_ref().map_or(Ok(()), |run| check_beside_its_input(run, path));
        checked.with_context(|| format!("cannot merge {name} (solve its shard again)"))?;
        let mut part = Part { name, run, reader, head: None, records: 0, damaged: false };
        part.advance(say)?;
        Ok(part)
    }

    /// Its key in the queue of parts, the lowest index first.
    pub fn turn(&self, place: usize) -> Option<Reverse<(u64, usize)>> {
        self.head.as_ref().map(|record| Reverse((record.index, place)))
    }

    pub fn advance(&mut self, say: &Say) -> Result<()> {
        let last = self.head.take().map_or(0, |record| record.index);
        self.head = loop {
            match self.reader.next().transpose() {
                Err(error @ Error::Record { .. }) => say(&error.to_string()),
                record => break record?,
            }
            self.damaged = true;
        };
        if let Some(Record { index, .. }) = self.head {
            let (name, line) = (&self.name, self.reader.line());
            ensure!(index > last, "{name}, line {line}: cube {index} is out of order");
            self.records += 1;
        }
        Ok(())
    }
}
