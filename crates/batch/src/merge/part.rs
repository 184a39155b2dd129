//! One result file, as it is being merged.

use std::{
    cmp::Reverse,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};
use tripole_formats::{
    record::{Error, Record},
    write::Printable,
};

use crate::{
    Say,
    run::{Results, Run},
};

/// One result file, and the record of it that is next.
pub struct Part {
    pub path: PathBuf,
    pub name: String,
    pub results: Results,
    pub head: Option<Record>,
    pub records: u64,
    pub damaged: bool,
}

impl Part {
    pub fn open(path: &Path, say: &Say) -> Result<Part> {
        let (results, fault) = Results::open(path)?;
        let name = Printable(results.reader.name()).to_string();
        fault.map_or(Ok(()), Err).with_context(|| format!("cannot merge {name}"))?;
        let checked = results.run.iter().try_for_each(Run::check_goals);
        checked.with_context(|| format!("cannot merge {name} (solve its shard again)"))?;
        let mut part =
            Part { path: path.into(), name, results, head: None, records: 0, damaged: false };
        part.advance(say)?;
        Ok(part)
    }

    pub fn run(&self) -> Option<&Run> {
        self.results.run.as_ref()
    }

    /// Whether its records have lists of solutions.
    pub fn has_lists(&self) -> bool {
        let has_flag = |name| self.run().is_some_and(|run| run.flags.contains_key(name));
        let has_list = |record: &Record| {
            record.solutions.is_some() || record.complete.is_some() || record.method.is_some()
        };
        ["all", "best", "solutions"].into_iter().any(has_flag) || self.head.iter().any(has_list)
    }

    /// Its key in the queue of parts, the lowest index first.
    pub fn turn(&self, place: usize) -> Option<Reverse<(u64, usize)>> {
        self.head.as_ref().map(|record| Reverse((record.index, place)))
    }

    pub fn advance(&mut self, say: &Say) -> Result<()> {
        let last = self.head.take().map_or(0, |record| record.index);
        self.head = loop {
            match self.results.next().transpose() {
                Err(error @ Error::Record { .. }) => say(&error.to_string()),
                record => break record?,
            }
            self.damaged = true;
        };
        if let Some(Record { index, .. }) = self.head {
            let (name, line) = (&self.name, self.results.reader.line());
            ensure!(index > last, "{name}, line {line}: cube {index} is out of order");
            self.records += 1;
        }
        Ok(())
    }
}
