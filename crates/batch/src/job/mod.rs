//! One run of a task over an input, from opening the output to the last record.

mod resume;
mod torn;

use std::{
    path::PathBuf,
    sync::{Arc, OnceLock},
    time::{Duration, Instant},
};

use anyhow::{Result, ensure};
use tripole_formats::{
    read::{Keep, Puzzles, Source},
    typed,
    write::{Encoder, Format, Printable},
};
use tripole_solve::Cancel;

use crate::{
    Answer, AnswerWriter, Destination, Input, Observer, Output, Say, Task, Verdict,
    input::{Entries, Numbered, ReadProgress, ReadState, content_hash, size_of_entry},
    output::{Existing, LateColumns, LockedFile, RunFile, TableOutput},
    run::{FirstRecord, Flags, Run, flags_of},
};

/// How many inputs a job locks against being replaced. Each takes a file descriptor.
const MAX_LOCKED_INPUTS: usize = 64;

/// A job whose output is open, and whose input has been read as far as an earlier run had come.
pub struct Job {
    /// Boxed, so that the loop over the entries is compiled in this crate, which is optimised.
    task: Box<dyn Task>,
    input: Input,
    /// The entries that are still to do, and have already been taken from `entries`.
    read_ahead: Vec<Numbered>,
    entries: Entries,
    /// How records are written: as the job says, or as its file was started.
    encoder: Encoder,
    output: Output,
    run_file: Option<RunFile>,
    /// The records that an earlier run left.
    earlier: JobCounts,
    _locked_inputs: Vec<LockedFile>,
    say: Say,
    cancel: Cancel,
}

/// What a job's output holds.
#[derive(Clone, Copy, Debug, Default)]
pub struct JobCounts {
    /// Records with an answer.
    pub solved: u64,
    /// Records without one.
    pub failed: u64,
    /// Entries of other puzzles, which have no record.
    pub skipped: u64,
    /// How many of the records an earlier run had written.
    pub resumed: u64,
}

impl Observer for JobCounts {
    fn count(&mut self, verdict: Verdict, _: u64) {
        match verdict {
            Verdict::Solved { .. } => self.solved += 1,
            Verdict::Analysed { lengths, .. } if !lengths.contains(&None) => self.solved += 1,
            _ => self.failed += 1,
        }
    }
}

impl Job {
    /// Opens the output. If that is to be resumed and cannot be, nothing is changed.
    pub fn open(
        task: impl Task,
        input: Input,
        destination: Destination,
        say: Say,
        cancel: &Cancel,
    ) -> Result<Job> {
        let is_resumed = destination.existing == Existing::Resume;
        let format = destination.format()?.unwrap_or_default();
        if format == Format::Xlsx && input.has_more_than(typed::MAX_SHEET_ROWS, cancel) {
            return Err(typed::too_many_rows().into());
        }
        let files = task.files().iter().cloned().map(Source::Path);
        let read: Vec<Source> = input.sources.iter().cloned().chain(files).collect();
        let output = Output::open(destination, format, &read)?;
        let locked = read.iter().filter_map(LockedFile::for_reading).take(MAX_LOCKED_INPUTS);
        let _locked_inputs = locked.collect();
        let kept = if format.has_header() { input.kept_names(cancel) } else { Vec::new() };
        for name in input.absent_names().map(Printable) {
            say(&format!("warning: --keep names `{name}`, which the input does not have"));
        }
        let mut job = Job {
            read_ahead: Vec::new(),
            entries: input.entries(say.clone(), cancel.clone()),
            encoder: Encoder::new(format, task.lists(), input.options.schema(&task))
                .keeping_typed(&mut kept.into_iter(), &|name| input.kept_type(name)),
            run_file: None,
            earlier: JobCounts::default(),
            cancel: cancel.clone(),
            task: Box::new(task),
            input,
            output,
            _locked_inputs,
            say,
        };
        let Some(path) = job.resumable() else {
            ensure!(!is_resumed, "--resume needs --output to be an ordinary file");
            return Ok(job);
        };
        let run = if is_resumed { job.resume(&path)? } else { job.new_run() };
        job.output.table().map_or(Ok(()), TableOutput::keep_journal)?;
        job.run_file = Some(RunFile::start(&path, run)?);
        Ok(job)
    }

    /// Its run, before anything has been read.
    fn new_run(&self) -> Run {
        let options = &self.input.options;
        let flags: Flags = self.task.flags().into_iter().chain(flags_of(options)).collect();
        let columns = self.encoder.schema().names().map(str::to_owned).collect();
        Run {
            shard: self.input.shard,
            wca_moves: matches!(options.puzzles, Puzzles::Defined { id: Some(_), .. })
                && !flags.contains_key("moves"),
            input_hash: content_hash(&self.input.sources),
            cubes_hash: ReadState::default().hash(),
            ..Run::new(self.encoder.format(), flags, columns)
        }
    }

    /// The file that a later run could resume.
    pub fn resumable(&mut self) -> Option<PathBuf> {
        self.output.file().map(|file| file.path.clone())
    }

    /// A view of how far the input has been read, which stays live.
    pub fn progress(&self) -> ReadProgress {
        self.entries.progress()
    }

    /// The records that an earlier run left.
    pub fn earlier(&self) -> JobCounts {
        self.earlier
    }

    /// Loads the first entry's tables, unless there is nothing left to do. Returns how long that took.
    pub fn prepare(&mut self) -> Result<Duration> {
        let (total, started) = (self.run_file.as_ref().and_then(|it| it.run.total), Instant::now());
        let is_complete =
            total.is_some_and(|it| self.earlier.resumed >= self.input.shard.share_of(it));
        if is_complete || self.input.expected() == Some(0) {
            return Ok(Duration::ZERO);
        }
        let mut tables = self.task.prepare(&self.cancel)?;
        if let (Some(run_file), Some(results)) = (&mut self.run_file, self.output.file()) {
            tables.retain(|table| !run_file.run.tables.contains(table));
            if !tables.is_empty() && !run_file.run.tables.is_empty() {
                (self.say)(&format!(
                    "note: {} was begun on other tables, so its solutions may differ from those of \
                     an unbroken run; --memory fixes the tables",
                    Printable(results.path.display())
                ));
            }
            run_file.run.tables.extend(tables);
            run_file.save()?;
        }
        Ok(started.elapsed())
    }

    /// Prepares and runs it, for a caller that shows no progress. Fails if some source does.
    pub fn finish(mut self) -> Result<JobCounts> {
        self.prepare()?;
        let (mut counts, progress) = (self.earlier, self.progress());
        self.run(&mut counts)?;
        let state = progress.lock();
        state.check()?;
        Ok(JobCounts { skipped: state.skipped(), ..counts })
    }

    /// Writes the records that are missing. Sources that fail are counted in its [`ReadProgress`].
    pub fn run(mut self, observer: &mut dyn Observer) -> Result<()> {
        let (shard, progress) = (self.input.shard, self.progress());
        let first_record = Arc::new(OnceLock::new());
        if let Some(mut run_file) = self.run_file.take() {
            let (progress, first) = (progress.clone(), first_record.clone());
            self.output.before_write(move || {
                let has_changed = note_progress(&mut run_file.run, &progress.lock(), first.get());
                if has_changed { run_file.save() } else { Ok(()) }
            });
        }
        if self.output.file().is_none_or(|file| file.is_empty()) {
            // A pipe cannot be sampled, so its first entry tells which columns it has.
            if self.input.options.keep == Some(Keep::All) && self.input.sample.size.is_none() {
                if self.read_ahead.is_empty() {
                    self.read_ahead.extend(self.entries.next());
                }
                let first = self.read_ahead.iter().take(1).flat_map(|(_, entry)| &entry.extra);
                self.encoder = self.encoder.keeping(first.map(|(name, _)| name.clone()));
            }
            self.output.write(&self.encoder.header())?;
        }
        let bytes = self.input.sample.size.map(|(_, bytes)| bytes);
        let (pool, solver) = (self.task.pool().clone(), self.task.solver().cloned());
        let writer = AnswerWriter {
            pool: &pool,
            solver: solver.as_ref(),
            cancel: &self.cancel,
            output: &mut self.output,
            observer,
            expected: &|| Some(shard.share_of(progress.lock().expected(bytes)?)),
        };
        let entries = self.read_ahead.into_iter().chain(self.entries);
        let late = LateColumns::new(self.say.clone());
        let ended = writer.run(
            entries.filter(move |it| shard.has(it.0)),
            size_of_entry,
            move |entry, attempt| {
                let record = self.task.record(entry, &self.input.options, attempt)?;
                if record.index == shard.index_after(0) {
                    first_record.get_or_init(|| (&record).into());
                }
                late.check(&record, &self.encoder);
                Ok(Answer::of(record, &self.encoder))
            },
        );
        self.output.finish(ended, &self.say)
    }
}

/// Notes in `run` how far the input has been read, and returns whether that is news.
///
/// The reader is ahead of the writer, so doing this before each write leaves a hash that covers every
/// record, even if the input is a pipe.
fn note_progress(run: &mut Run, state: &ReadState, first: Option<&FirstRecord>) -> bool {
    let is_first = first.is_some() && first != run.first.as_ref();
    if is_first {
        run.first = first.cloned();
    }
    let total = (state.ended && state.errors.is_empty()).then_some(state.cubes);
    let is_further = run.total.is_none() && (state.cubes > run.cubes_read || total.is_some());
    if is_further {
        (run.cubes_read, run.cubes_hash) = (state.cubes, state.hash());
        (run.labels_hash, run.total) = (Some(state.labels_hash()), total);
    }
    is_first || is_further
}
