//! The merged file, which keeps the columns that the parts were started with, and its run file.

use anyhow::Result;
use indexmap::IndexSet;
use tripole_formats::{
    read::Source,
    record::{EXTRA, FIELDS, Field, Reader, Record, Schema},
    write::{Encoder, Format},
};

use tripole_solve::goals_of_method;

use super::part::Part;
use crate::{
    Destination, Output, Say,
    output::{LateColumns, RunFile},
    run::{Run, legacy},
};

pub struct MergedFile {
    pub output: Output,
    encoder: Encoder,
    /// Whether rows are copied as they are.
    verbatim: bool,
    late: LateColumns,
    /// A record that states the job's conditions, for those of parts that do not.
    stated: Option<Record>,
    row: Vec<u8>,
    _run_file: Option<RunFile>,
}

impl MergedFile {
    /// `run` is that of the parts together, if they all have one.
    pub fn open(
        destination: Destination,
        parts: &[Part],
        run: Option<Run>,
        say: &Say,
    ) -> Result<MergedFile> {
        let mut filled: Vec<&Part> = parts.iter().filter(|part| part.head.is_some()).collect();
        filled.extend(parts.first().filter(|_| filled.is_empty()));
        let first = &filled[0].results.reader;
        let format = destination.format()?.unwrap_or(first.format());
        let columns = own_columns(&filled);
        let verbatim = filled.iter().map(|part| &part.results.reader).all(|it| {
            let has_all = columns.iter().all(|name| name == EXTRA || it.has_column(name));
            it.format() == format
                && !format.is_typed()
                && it.header() == first.header()
                && it.schema().names().eq(first.schema().names())
                && has_all
        });
        let lists = filled.iter().any(|part| part.has_lists());
        let mut kept =
            filled.iter().filter(|_| format.has_header()).flat_map(|part| kept_names(part));
        let method = filled.iter().find_map(|part| part.head.as_ref()?.method.as_deref());
        let steps = method.map_or(first.schema().method_steps(), |it| goals_of_method(it).len());
        let is_shared = |name: &str, it| {
            filled.iter().all(|part| part.results.reader.kept_type(name) == Some(it))
        };
        let encoder = Encoder::new(format, lists, Schema::new(&columns).with_method_steps(steps))
            .keeping_typed(&mut kept, &|name| {
                first.kept_type(name).filter(|&it| is_shared(name, it))
            });

        let inputs: Vec<Source> =
            parts.iter().map(|part| Source::from_argument(&part.path)).collect();
        let mut output = Output::open(destination, format, &inputs)?;
        let run = run.map(|run| Run { format, columns, ..run });
        let run_file = output.file().zip(run).map(|(file, run)| RunFile::start(&file.path, run));
        let _run_file = run_file.transpose()?;
        output.write(&if verbatim { first.header().to_vec() } else { encoder.header() })?;
        let stated = filled.iter().find(|it| it.results.knows_conditions());
        let (stated, late) = (stated.and_then(|it| it.head.clone()), LateColumns::new(say.clone()));
        Ok(MergedFile { output, encoder, verbatim, late, stated, row: Vec::new(), _run_file })
    }

    /// Writes the record that is next in `part`.
    pub fn write(&mut self, part: &mut Part) -> Result<()> {
        let (Some(record), raw) = (&mut part.head, part.results.reader.raw()) else {
            return Ok(());
        };
        self.row.clear();
        if self.verbatim {
            self.row.extend_from_slice(raw);
            self.row.extend(Some(b'\n').filter(|_| !raw.ends_with(b"\n")));
        } else {
            if let (Some(stated), false) = (&self.stated, part.results.knows_conditions()) {
                legacy::take_conditions_from(record, stated);
            }
            self.late.check(record, &self.encoder);
            self.encoder.write(record, &mut self.row);
        }
        self.output.write(&self.row)
    }
}

/// Every column of the job's own that any of `parts` has.
fn own_columns(parts: &[&Part]) -> Vec<String> {
    let mut own: IndexSet<&str> =
        parts.iter().flat_map(|part| part.results.reader.schema().names()).collect();
    // A damaged first line of jsonl names no columns.
    if own.is_empty() {
        own.extend(FIELDS.iter().map(|field| field.name).filter(|name| Field::is_reserved(name)));
    }
    let has_extra = own.shift_remove(EXTRA)
        || parts.iter().any(|it| it.results.reader.kept_names().next().is_some());
    for part in parts {
        legacy::adapt_columns(&mut own, part.results.reader.schema(), part.head.as_ref());
    }
    own.into_iter().chain(has_extra.then_some(EXTRA)).map(str::to_owned).collect()
}

/// The input's names for all that `part` kept. In jsonl any record may bring a new one.
fn kept_names(part: &Part) -> IndexSet<String> {
    let reader = &part.results.reader;
    if reader.format() != Format::Jsonl {
        return reader.kept_names().map(str::to_owned).collect();
    }
    let can_be_reread = reader.has_column(EXTRA) && part.path.is_file();
    let again = can_be_reread.then(|| Reader::open(&part.path).ok()).flatten();
    let records = part.head.iter().cloned().chain(again.into_iter().flatten().flatten());
    records.flat_map(|record| record.extra).map(|(name, _)| name).collect()
}
