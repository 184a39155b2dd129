//! `tripole merge`: the shards of a job, joined in order.

mod gaps;
mod job;

use std::{
    cmp::Reverse,
    collections::BinaryHeap,
    fs,
    path::{Path, PathBuf},
    process::ExitCode,
};

use anyhow::{Context, Result, bail, ensure};
use tripole_formats::{
    read::Source,
    record::{Error, Reader, Record},
    write::{Format, Layout, Printable},
};

use self::{gaps::Gaps, job::Job};
use crate::{
    args::Global,
    batch::{Existing, Output},
    events::say,
    interrupt,
    run_file::{self, Run},
};

#[derive(clap::Args)]
pub struct Args {
    /// The shards' result files, in jsonl, csv or tsv, in any order
    #[arg(value_name = "PARTS", required = true)]
    parts: Vec<PathBuf>,
    /// Write the results to this file. Their format is that of the parts, unless its extension or
    /// --format names another
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Overwrite the output file
    #[arg(long)]
    force: bool,
}

pub fn run(global: &Global, args: &Args) -> Result<ExitCode> {
    let cancel = interrupt::cancel_on_signals()?;
    // A pattern such as `part*` also matches the run files.
    let run_files: Vec<_> = args.parts.iter().map(|path| run_file::path_for(path)).collect();
    let paths = args.parts.iter().filter(|path| !run_files.contains(path));
    let mut parts = paths.map(|path| Part::open(path)).collect::<Result<Vec<_>>>()?;
    let job = Job::of(&parts)?;
    let mut writer = Writer::open(global, args, &parts)?;

    let (mut gaps, mut last) = (Gaps::default(), None::<(u64, usize)>);
    let heads = parts.iter().enumerate().filter_map(|(place, part)| part.turn(place));
    let mut turns: BinaryHeap<_> = heads.collect();
    while let Some(Reverse((index, place))) = turns.pop() {
        if cancel.is_cancelled() {
            bail!(tripole::Error::Cancelled);
        }
        let last_index = last.map_or(0, |(index, _)| index);
        if let Some((_, other)) = last.filter(|_| index == last_index) {
            bail!("cube {index} is in both {} and {}", parts[other].name, parts[place].name);
        }
        gaps.add(last_index + 1..index);
        last = Some((index, place));
        writer.write(&parts[place])?;
        parts[place].advance()?;
        turns.extend(parts[place].turn(place));
    }
    writer.output.flush()?;
    if let Some(rest) = last.map_or(0, |(index, _)| index).checked_add(1) {
        gaps.add(rest..job.total.unwrap_or(job.least).saturating_add(1));
    }
    Ok(conclude(&parts, &job, &gaps))
}

fn conclude(parts: &[Part], job: &Job, gaps: &Gaps) -> ExitCode {
    let records: Vec<u64> = parts.iter().map(|part| part.records).collect();
    say(format_args!("merged {} records", records.iter().sum::<u64>()));
    if job.total.is_none() && job.shards.is_empty() {
        say("note: without the parts' .run files, records missing from the end cannot be noticed");
    }
    let missing = gaps.describe(job, &records);
    missing.iter().for_each(say);
    ExitCode::from(u8::from(!missing.is_empty() || parts.iter().any(|part| part.damaged)))
}

/// One result file, and the record of it that is next.
struct Part {
    name: String,
    run: Option<Run>,
    reader: Reader,
    head: Option<Record<'static>>,
    records: u64,
    damaged: bool,
}

impl Part {
    fn open(path: &Path) -> Result<Part> {
        let reader = Reader::open(path)?;
        let name = Printable(reader.name()).to_string();
        let mut part =
            Part { name, run: Run::load(path)?, reader, head: None, records: 0, damaged: false };
        part.advance()?;
        Ok(part)
    }

    /// Its key in the queue of parts, the lowest index first.
    fn turn(&self, place: usize) -> Option<Reverse<(u64, usize)>> {
        self.head.as_ref().map(|record| Reverse((record.index, place)))
    }

    fn advance(&mut self) -> Result<()> {
        let last = self.head.take().map_or(0, |record| record.index);
        self.head = loop {
            match self.reader.next().transpose() {
                Err(error @ Error::Record { .. }) => say(error),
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

/// The merged file.
struct Writer {
    output: Output,
    format: Format,
    /// Whether rows are copied as they are, which keeps fields that this release does not know.
    verbatim: bool,
    row: Vec<u8>,
}

impl Writer {
    fn open(global: &Global, args: &Args, parts: &[Part]) -> Result<Writer> {
        let mut filled = parts.iter().filter(|part| part.head.is_some()).map(|part| &part.reader);
        let first = filled.next().unwrap_or(&parts[0].reader);
        let format = global.format_for(args.output.as_deref()).unwrap_or(first.format());
        let like_first = |it: &Reader| it.format() == format && it.header() == first.header();
        let verbatim = like_first(first) && filled.all(like_first);

        let refusal = Existing::Refuse("--force overwrites it");
        let existing = if args.force { Existing::Overwrite } else { refusal };
        let inputs = args.parts.iter().flat_map(|path| [path.clone(), run_file::path_for(path)]);
        let inputs: Vec<Source> = inputs.map(Source::from_argument).collect();
        let mut output = Output::open(args.output.as_deref(), existing, &inputs)?;
        if let Some(file) =
            output.file().filter(|file| matches!(Run::load(&file.path), Ok(Some(_))))
        {
            // It tells of results that are no longer there.
            fs::remove_file(run_file::path_for(&file.path)).context("cannot remove a run file")?;
        }
        let header = Layout { format, lists: false }.header();
        output.write(if verbatim { first.header() } else { &header })?;
        Ok(Writer { output, format, verbatim, row: Vec::new() })
    }

    fn write(&mut self, part: &Part) -> Result<()> {
        let Some(record) = &part.head else { return Ok(()) };
        self.row.clear();
        if self.verbatim {
            self.row.extend_from_slice(part.reader.raw());
            self.row.extend(Some(b'\n').filter(|_| !part.reader.raw().ends_with(b"\n")));
        } else {
            let listed = |run: &Run| ["all", "slack"].iter().any(|&it| run.flags.contains_key(it));
            let lists = record.solutions.is_some() || part.run.as_ref().is_some_and(listed);
            Layout { format: self.format, lists }.write(record, &mut self.row);
        }
        self.output.write(&self.row)
    }
}
