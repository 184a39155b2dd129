//! One run of a task over an input, from opening the output to the last record.

use std::{
    collections::HashSet,
    path::PathBuf,
    sync::{Arc, OnceLock},
    time::{Duration, Instant},
};

use anyhow::{Result, ensure};
use parking_lot::Mutex;
use tripole_formats::{
    read::{Entry, Keep, Puzzles, Source},
    record::Record,
    write::{Encoder, Printable},
};
use tripole_solve::Cancel;

use crate::{
    Answer, AnswerWriter, Destination, Input, Observer, Output, Say, Task, Verdict,
    input::{Entries, ReadProgress, content_hash},
    output::{Existing, LockedFile},
    run::{Flags, Journal, Run, Start, Written, flags_of},
};

/// How many inputs a job holds against being replaced. Each takes a file descriptor.
const MAX_HELD_INPUTS: usize = 64;

/// A job whose output is open, and whose input has been read as far as an earlier run had come.
pub struct Job<T> {
    task: T,
    input: Input,
    feed: Entries,
    output: Output,
    journal: Option<Journal>,
    start: Start,
    held_inputs: Vec<LockedFile>,
    say: Say,
    cancel: Cancel,
}

/// What was done before a job's first entry.
pub struct Preparation {
    /// The records that an earlier run left.
    pub earlier: Written,
    /// The time that loading tables took.
    pub time: Duration,
}

/// What a job's output holds in the end.
#[derive(Clone, Copy, Debug, Default, serde::Serialize)]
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

impl<T: Task> Job<T> {
    /// Opens the output. If that is to be resumed and cannot be, nothing is changed.
    pub fn open(
        task: T,
        input: Input,
        destination: Destination,
        say: Say,
        cancel: &Cancel,
    ) -> Result<Job<T>> {
        let is_resumed = destination.existing == Existing::Resume;
        let format = match destination.resumed_format() {
            Some(format) => format,
            None => destination.format()?.unwrap_or_default(),
        };
        let files = task.files().iter().cloned().map(Source::Path);
        let read: Vec<Source> = input.sources.iter().cloned().chain(files).collect();
        let mut output = Output::open(destination, &read)?;
        let hold = |source: &Source| match source {
            Source::Path(path) => LockedFile::for_reading(path),
            _ => None,
        };
        let held_inputs = read.iter().filter_map(hold).take(MAX_HELD_INPUTS).collect();
        let mut feed = input.entries(say.clone(), cancel.clone());
        let schema = input.options().schema(&task);
        let columns = schema.names().map(str::to_owned).collect();
        let kept = if format.has_header() { input.kept_names(cancel) } else { Vec::new() };
        let encoder = Encoder::new(format, task.lists(), schema).keeping(kept);
        for name in input.absent_names() {
            say(&format!(
                "warning: --keep names `{}`, which the input does not have",
                Printable(name)
            ));
        }
        let mut start = Start { encoder, written: Written::default(), backlog: Vec::new() };

        let journal = output.file().map(|results| {
            let flags: Flags = task.flags().into_iter().chain(flags_of(&input.options)).collect();
            let run = Run {
                shard: input.shard,
                wca_moves: matches!(input.options.puzzles, Puzzles::Defined { id: Some(_), .. })
                    && !flags.contains_key("moves"),
                input_hash: content_hash(&input.sources),
                cubes_hash: feed.progress().lock().hash(),
                ..Run::new(format, flags, columns)
            };
            match is_resumed {
                true => Journal::resume(
                    results,
                    run,
                    &mut start,
                    (&mut feed, &input.options),
                    say.clone(),
                ),
                false => Journal::start(results, run, say.clone()),
            }
        });
        ensure!(journal.is_some() || !is_resumed, "--resume needs --output to be an ordinary file");
        let (journal, cancel) = (journal.transpose()?, cancel.clone());
        Ok(Job { task, input, feed, output, journal, start, held_inputs, say, cancel })
    }

    /// The file that a later run could resume.
    pub fn resumable(&mut self) -> Option<PathBuf> {
        self.output.file().map(|file| file.path.clone())
    }

    /// A view of how far the input has been read, which stays live.
    pub fn progress(&self) -> ReadProgress {
        self.feed.progress()
    }

    /// Loads the first entry's tables, unless there is nothing left to do.
    pub fn prepare(&mut self) -> Result<Preparation> {
        let (earlier, started) = (self.start.written, Instant::now());
        let is_complete = self.journal.as_ref().is_some_and(|it| it.is_complete(earlier.records));
        if is_complete || self.input.expected() == Some(0) {
            return Ok(Preparation { earlier, time: Duration::ZERO });
        }
        let tables = self.task.prepare(&self.cancel)?;
        self.journal.as_mut().map_or(Ok(()), |journal| journal.note_tables(tables))?;
        Ok(Preparation { earlier, time: started.elapsed() })
    }

    /// Prepares and runs it, for a caller that shows no progress. Fails if some source does.
    pub fn finish(mut self) -> Result<JobCounts> {
        let (Written { records, failed, .. }, progress) =
            (self.prepare()?.earlier, self.progress());
        let mut counts =
            JobCounts { solved: records - failed, failed, skipped: 0, resumed: records };
        self.run(&mut counts)?;
        let reading = progress.lock();
        reading.check()?;
        Ok(JobCounts { skipped: reading.skipped(), ..counts })
    }

    /// Writes the records that are missing. Sources that fail are counted in the [`ReadProgress`].
    pub fn run(self, observer: &mut dyn Observer) -> Result<()> {
        let Job {
            task,
            input,
            mut feed,
            mut output,
            journal,
            start,
            held_inputs: _held,
            say,
            cancel,
        } = self;
        let (Start { mut encoder, written, mut backlog }, shard, progress) =
            (start, input.shard, feed.progress());
        let first_record = Arc::new(OnceLock::new());
        if let Some(mut journal) = journal {
            let (progress, first) = (progress.clone(), first_record.clone());
            output.before_write(move || journal.note_reading(&progress, first.get()));
        }
        if written.bytes == 0 {
            // A pipe cannot be sampled, so its first entry tells which columns it has.
            if input.options.keep == Some(Keep::All) && input.sample.size.is_none() {
                let first = backlog.first().cloned().or_else(|| feed.next());
                let names = first.iter().flat_map(|(_, entry)| &entry.extra).map(|(name, _)| name);
                let new: Vec<String> = names.filter(|name| !encoder.keeps(name)).cloned().collect();
                encoder = encoder.keeping(new);
                backlog.extend(first.filter(|&(index, _)| backlog.is_empty() && shard.has(index)));
            }
            output.write(&encoder.header())?;
        }
        let bytes = input.sample.size.map(|(_, bytes)| bytes);
        let expected = &|| Some(shard.share_of(progress.lock().expected(bytes)?));
        let entries = backlog.into_iter().chain(feed.filter(move |&(index, _)| shard.has(index)));
        let late = LateColumns::new(say);
        let (pool, solver) = (&task.pool().clone(), task.solver().cloned());
        AnswerWriter {
            pool,
            solver: solver.as_ref(),
            cancel: &cancel,
            output: &mut output,
            observer,
            expected,
        }
        .run(
            entries,
            |(_, entry)| size_of_entry(entry),
            move |entry, attempt| {
                let record = task.record(entry, &input.options, attempt)?;
                if record.index == shard.index_after(0) {
                    first_record.get_or_init(|| (&record).into());
                }
                late.check(&record, &encoder);
                Ok(Answer::of(record, &encoder))
            },
        )
    }
}

/// Columns that first come too late in a pipe to be in the header.
pub(crate) struct LateColumns {
    named: Mutex<HashSet<String>>,
    say: Say,
}

impl LateColumns {
    pub fn new(say: Say) -> LateColumns {
        LateColumns { named: Mutex::default(), say }
    }

    pub fn check(&self, record: &Record, encoder: &Encoder) {
        const MOST_NAMED: usize = 20;
        for (name, _) in
            record.extra.iter().filter(|(name, text)| !text.is_empty() && !encoder.keeps(name))
        {
            let mut named = self.named.lock();
            if named.len() < MOST_NAMED && named.insert(name.clone()) {
                (self.say)(&format!(
                    "warning: `{}` is not kept, since it came only after the header was \
                     written; name it in --keep, or write jsonl",
                    Printable(name)
                ));
            }
        }
    }
}

/// Roughly how many bytes `entry` holds.
pub fn size_of_entry(entry: &Entry) -> usize {
    let kept = entry.extra.iter().map(|pair| size_of_val(pair) + pair.0.len() + pair.1.len());
    entry.input.len() + entry.id.as_ref().map_or(0, String::len) + kept.sum::<usize>()
}
