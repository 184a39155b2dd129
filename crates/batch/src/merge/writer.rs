//! The merged file, which keeps the columns that the parts were started with, and its run file.

use anyhow::Result;
use indexmap::IndexSet;
use tripole_formats::{
    read::Source,
    record::{CONDITIONS, EXTRA, FIELDS, Field, Reader, Record, Schema},
    write::{Encoder, Format},
};

use super::part::Part;
use crate::{
    Destination, Output, Say,
    job::LateColumns,
    output::OwnedFile,
    run::{Run, RunFile},
};

pub struct Writer {
    pub output: Output,
    encoder: Encoder,
    /// Whether rows are copied as they are.
    verbatim: bool,
    late: LateColumns,
    /// A record that states the job's conditions, for those of parts that do not.
    stated: Option<Record>,
    row: Vec<u8>,
    _held: Option<RunFile>,
}

impl Writer {
    /// `run` is that of the parts together, if they all have one.
    pub fn open(
        destination: Destination,
        parts: &[Part],
        run: Option<Run>,
        say: &Say,
    ) -> Result<Writer> {
        let mut filled: Vec<&Part> = parts.iter().filter(|part| part.head.is_some()).collect();
        filled.extend(parts.first().filter(|_| filled.is_empty()));
        let first = &filled[0].results.reader;
        let format = destination.format()?.unwrap_or(first.format());
        let columns = own_columns(&filled);
        let verbatim = filled.iter().map(|part| &part.results.reader).all(|it| {
            let has_all = columns.iter().all(|name| name == EXTRA || it.has_column(name));
            it.format() == format
                && it.header() == first.header()
                && it.schema().names().eq(first.schema().names())
                && has_all
        });
        let lists = filled.iter().any(|part| {
            part.run().is_some_and(|run| {
                ["all", "best", "solutions"].iter().any(|it| run.flags.contains_key(*it))
            }) || part
                .head
                .as_ref()
                .is_some_and(|it| it.solutions.is_some() || it.complete.is_some())
        });
        let kept = filled.iter().filter(|_| format.has_header()).flat_map(|part| kept_names(part));
        let encoder = Encoder::new(format, lists, Schema::new(&columns)).keeping(kept);

        let inputs: Vec<Source> =
            parts.iter().map(|part| Source::from_argument(&part.path)).collect();
        let mut output = Output::open(destination, &inputs)?;
        let start = |(file, run): (&mut OwnedFile, Run)| {
            RunFile::start(&file.path, &Run { format, columns, ..run })
        };
        let _held = output.file().zip(run).map(start).transpose()?;
        output.write(&if verbatim { first.header().to_vec() } else { encoder.header() })?;
        Ok(Writer {
            output,
            encoder,
            verbatim,
            late: LateColumns::new(say.clone()),
            stated: filled
                .iter()
                .find(|it| it.results.knows_conditions())
                .and_then(|it| it.head.clone()),
            row: Vec::new(),
            _held,
        })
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
            if let Some(stated) = self.stated.as_ref().filter(|_| !part.results.knows_conditions())
            {
                (record.moves, record.auf) = (stated.moves.clone(), stated.auf);
                record.cost_model.clone_from(&stated.cost_model);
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
    // A null would pass the drills of a part from before this field for scrambles of the 3x3x3.
    if parts.iter().any(|part| !part.results.reader.has_column("scramble_type")) {
        own.shift_remove("scramble_type");
    }
    let has_extra = own.shift_remove(EXTRA)
        || parts.iter().any(|it| it.results.reader.kept_names().next().is_some());
    // Parts from before the conditions were fields have them from their run files.
    let mut heads = parts.iter().flat_map(|part| &part.head);
    if own.contains("solution")
        && heads.any(|it| it.moves.is_some() || it.auf.is_some() || it.cost_model.is_some())
    {
        own.extend(CONDITIONS);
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
