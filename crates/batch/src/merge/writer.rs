//! The merged file, which keeps the columns that the parts were started with.

use std::{fs, path::PathBuf};

use anyhow::{Context, Result};
use indexmap::IndexSet;
use tripole_formats::{
    read::Source,
    record::{EXTRA, FIELDS, Record},
    write::{Format, Layout},
};

use super::part::Part;
use crate::{
    Destination, Output,
    run::{self, Run},
};

pub struct Writer {
    pub output: Output,
    layout: Layout,
    /// Whether rows are copied as they are.
    verbatim: bool,
    row: Vec<u8>,
}

impl Writer {
    pub fn open(destination: Destination, paths: &[PathBuf], parts: &[Part]) -> Result<Writer> {
        let mut filled: Vec<&Part> = parts.iter().filter(|part| part.head.is_some()).collect();
        filled.extend(parts.first().filter(|_| filled.is_empty()));
        let first = &filled[0].reader;
        let format = destination.format()?.unwrap_or(first.format());
        let verbatim = filled.iter().map(|part| &part.reader).all(|it| {
            it.format() == format && it.header() == first.header() && it.names() == first.names()
        });
        let layout = layout(format, &filled);

        let inputs = paths.iter().flat_map(|path| [path.clone(), run::path_for(path)]);
        let inputs: Vec<Source> = inputs.map(Source::from_argument).collect();
        let mut output = Output::open(destination, &inputs)?;
        if let Some(file) = output.file().filter(|it| matches!(Run::load(&it.path), Ok(Some(_)))) {
            // It tells of results that are no longer there.
            fs::remove_file(run::path_for(&file.path)).context("cannot remove a run file")?;
        }
        output.write(&if verbatim { first.header().to_vec() } else { layout.header() })?;
        Ok(Writer { output, layout, verbatim, row: Vec::new() })
    }

    /// Writes the record that is next in `part`.
    pub fn write(&mut self, part: &mut Part) -> Result<()> {
        let Some(record) = &mut part.head else { return Ok(()) };
        self.row.clear();
        if self.verbatim {
            self.row.extend_from_slice(part.reader.raw());
            self.row.extend(Some(b'\n').filter(|_| !part.reader.raw().ends_with(b"\n")));
        } else {
            part.run.iter().for_each(|run| sort_out_kept(record, run, &self.layout));
            self.layout.write(record, &mut self.row);
        }
        self.output.write(&self.row)
    }
}

/// The layout with every column that any of `parts` has.
fn layout(format: Format, parts: &[&Part]) -> Layout {
    let (mut own, mut titles, mut kept) = (IndexSet::new(), Vec::new(), IndexSet::new());
    for part in parts {
        for name in part.reader.names() {
            match part.run.as_ref().is_none_or(|run| run.is_own_column(name)) {
                true => own.extend([&**name]),
                false => titles.push(name),
            }
        }
        kept.extend(part.head.iter().flat_map(|it| &it.extra).map(|(name, _)| name.clone()));
    }
    // A damaged first line of jsonl names no columns.
    if own.is_empty() {
        own.extend(FIELDS.iter().map(|field| field.name));
    }
    own.extend((!titles.is_empty()).then_some(EXTRA));
    let lists = parts.iter().any(|part| {
        part.run.as_ref().is_some_and(|run| run.flags.contains_key("all"))
            || part.head.as_ref().is_some_and(|record| record.solutions.is_some())
    });
    let layout = Layout::new(format, lists, &Vec::from_iter(own));
    kept.extend(titles.iter().map(|title| layout.input_name(title).to_owned()));
    layout.keeping(kept)
}

/// Moves what a row of CSV or TSV kept from the input out of the further columns, where it was read.
fn sort_out_kept(record: &mut Record, run: &Run, layout: &Layout) {
    for (title, value) in record.further.extract_if(.., |(title, _)| !run.is_own_column(title)) {
        let text = value.as_str().map_or_else(|| value.to_string(), str::to_owned);
        let text = if value.is_null() { String::new() } else { text };
        record.extra.push((layout.input_name(&title).to_owned(), text));
    }
}
