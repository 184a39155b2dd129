//! Solving the files that users have, and resuming that.

use std::{path::PathBuf, str::FromStr, sync::Arc, task::Poll, time::Duration};

use tripole_batch::{
    Answers, Destination, Input, InputOptions, Job, JobCounts, Say, Shard, SizeOf, Solve, Task,
    input::{Numbered, ReadProgress},
    offered,
    output::Existing,
    size_of_entry,
};
use tripole_formats::{
    read::{self, Source},
    record,
};
use tripole_solve::Attempt;

use crate::{Cancel, Error, Event, Outcome, Solver, SolverBuilder, many::solutions_size};

impl SolverBuilder {
    /// The job of solving every cube in a file, in any format that `tripole solve` reads.
    ///
    /// ```
    /// # let tables = std::env::temp_dir().join("tripole-examples");
    /// # let builder = tripole::Solver::builder().tables(tables);
    /// # let folder = tempfile::tempdir()?;
    /// # let file = folder.path().join("times.csv");
    /// std::fs::write(&file, "No.;Time;Scramble\n7;9.51;R U\n")?;
    /// let record = builder.file(file).records()?.next().unwrap()?;
    /// assert_eq!((record.id.as_deref(), record.outcome?.length), (Some("7"), Some(2)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn file(self, path: impl Into<PathBuf>) -> Batch {
        let source = Source::Path(path.into());
        Batch {
            builder: self,
            source,
            reading: InputOptions::default(),
            mistake: None,
            force: false,
            cancel: Cancel::new(),
        }
    }
}

/// A file to solve, from [`SolverBuilder::file`]. How it was read is told as an [`Event::Notice`].
///
/// ```
/// # let tables = std::env::temp_dir().join("tripole-examples");
/// # let builder = tripole::Solver::builder().tables(tables);
/// # let folder = tempfile::tempdir()?;
/// # let (file, results) = (folder.path().join("cubes.txt"), folder.path().join("results.csv"));
/// std::fs::write(&file, "R U\nR Q\n")?;
/// let batch = builder.file(file);
/// let summary = batch.clone().resume(&results)?;
/// assert_eq!((summary.solved, summary.failed, summary.resumed), (1, 1, 0));
/// assert_eq!(batch.clone().resume(&results)?.resumed, 2);
/// assert!(batch.clone().write(&results).is_err());
/// assert_eq!(batch.force(true).write(&results)?.resumed, 0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
#[must_use]
pub struct Batch {
    builder: SolverBuilder,
    source: Source,
    pub(crate) reading: InputOptions,
    /// Why a value was refused, which is told when the work is to start.
    mistake: Option<String>,
    force: bool,
    cancel: Cancel,
}

impl Batch {
    /// The column or field that holds the cubes, by name or by number from 1.
    pub fn column(mut self, column: impl Into<String>) -> Self {
        self.reading.column = Some(column.into());
        self
    }

    /// Takes only this session of a timer's file. Call it again to take another too.
    pub fn session(mut self, name: impl Into<String>) -> Self {
        self.reading.session.push(name.into());
        self
    }

    /// Takes only these 3x3x3 events from a file that labels its scrambles: `333`, `333oh`, `333bf` and so
    /// on, between commas.
    pub fn event(mut self, ids: impl Into<String>) -> Self {
        let events =
            Vec::<read::Event>::from_iter(ids.into().split(',').filter_map(|id| self.parse(id)));
        self.reading.event.extend(events);
        self
    }

    /// The kind of file, where detection guesses wrong: `moves`, `lines`, `csv`, `tsv`, `jsonl` or `json`.
    pub fn input_format(mut self, name: impl Into<String>) -> Self {
        self.reading.input_format = self.parse(&name.into());
        self
    }

    /// The order of the faces in strings of stickers, such as `ULFRBD`. The default is `URFDLB`.
    pub fn face_order(mut self, order: impl Into<String>) -> Self {
        self.reading.face_order = self.parse(&order.into());
        self
    }

    /// Whether [`Batch::write`] may overwrite a file that is there already. It never overwrites an input.
    pub fn force(mut self, force: bool) -> Self {
        self.force = force;
        self
    }

    /// Whether moves in round brackets were made on the inverse scramble, as in fewest-moves solving.
    pub fn niss(mut self, niss: bool) -> Self {
        self.reading.niss = niss;
        self
    }

    /// Carries the input's other columns or fields into each record: `all`, or names between commas.
    pub fn keep(mut self, names: impl Into<String>) -> Self {
        self.reading.keep = self.parse(&names.into());
        self
    }

    /// Lets `cancel` stop the work. Records that were written stay, and can be resumed from.
    pub fn until(mut self, cancel: &Cancel) -> Self {
        self.cancel = cancel.clone();
        self
    }

    /// Solves the cubes on all threads, and yields their records in order as they are ready.
    pub fn records(self) -> Result<Records, Error> {
        let (input, solver, say) = self.open()?;
        let (cancel, until) = (Cancel::new(), self.cancel);
        let entries = input.entries(say, until.0.clone());
        let (progress, task) = (entries.progress(), Solve(solver.0.clone()));
        let solve = move |entry, attempt: &Attempt<'_>| {
            task.record(entry, input.options(), attempt).map(Record::of).map_err(offered)
        };

        let sizes = SizeOf {
            item: size_of_entry,
            result: |record: &Result<Record, Error>| record.as_ref().map_or(0, Record::size),
        };
        let workers = (solver.0.pool(), Some(&solver.0));
        let answers = Answers::new(workers, &cancel.0, entries, sizes, solve);
        Ok(Records { answers: Some(answers), progress, cancel, until })
    }

    /// Writes the records to `results`, in the format of its extension, as `tripole solve -o` does.
    /// A file that is there already is an error, without [`Batch::force`].
    pub fn write(self, results: impl Into<PathBuf>) -> Result<Summary, Error> {
        let refusal = Existing::Refuse("`resume` continues it, and `force(true)` overwrites it");
        let existing = if self.force { Existing::Overwrite } else { refusal };
        self.run(Destination::file(results.into(), existing))
    }

    /// The same, but it continues a file that an interrupted run left, whether of the library or of
    /// the command. If that had another input or other options, nothing is changed.
    pub fn resume(self, results: impl Into<PathBuf>) -> Result<Summary, Error> {
        self.run(Destination::file(results.into(), Existing::Resume))
    }

    fn parse<T: FromStr<Err = String>>(&mut self, text: &str) -> Option<T> {
        text.parse().map_err(|cause| self.mistake = Some(cause)).ok()
    }

    fn open(&self) -> Result<(Input, Solver, Say), Error> {
        self.mistake.clone().map_or(Ok(()), |cause| Err(Error::InvalidOptions(cause)))?;
        let mut reading = self.reading.clone();
        let mut builder = self.builder.clone().with_puzzle_read()?;
        reading = reading.of_puzzle(builder.options.puzzle());
        let input = Input::open(vec![self.source.clone()], reading, Shard::default());
        let input = input.map_err(offered)?;
        builder.resources.expected_cubes = builder.resources.expected_cubes.or(input.expected());
        let listener = builder.resources.listener.clone();
        let say = move |line: &str| listener.iter().for_each(|hear| hear(Event::Notice(line)));
        Ok((input, builder.build()?, Arc::new(say)))
    }

    fn run(self, destination: Destination) -> Result<Summary, Error> {
        let (input, solver, say) = self.open()?;
        let job = Job::open(Solve(solver.0), input, destination, say, &self.cancel.0);
        let JobCounts { solved, failed, skipped, resumed } =
            job.and_then(Job::finish).map_err(offered)?;
        Ok(Summary { solved, failed, skipped, resumed })
    }
}

/// One entry of a file, and what became of it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Record {
    /// Its place among the file's cubes, from 1.
    pub index: u64,
    /// The line that it starts on.
    pub line: u64,
    /// The file's own id for it.
    pub id: Option<String>,
    /// Its text.
    pub input: String,
    /// The names and values that [`Batch::keep`] asked for.
    pub extra: Vec<(String, String)>,
    /// What the search found, or an [`Error::InvalidCube`].
    pub outcome: Result<Outcome, Error>,
    /// The file's name.
    pub source: String,
    /// The family of an algorithm set's case, from the file's column of that name.
    pub group: Option<String>,
    /// How likely that case is, from the file's column of that name.
    pub probability: Option<f64>,
    /// The WCA's event or the timer's drill that the scramble is for, if the file says.
    pub scramble_type: Option<String>,
}

impl Record {
    pub(crate) fn of(mut record: record::Record) -> Record {
        Record {
            index: record.index,
            line: record.line.unwrap_or_default(),
            id: record.id.take(),
            input: record.input.take().unwrap_or_default(),
            extra: std::mem::take(&mut record.extra),
            source: record.source.as_deref().unwrap_or_default().to_owned(),
            group: record.group.take(),
            probability: record.probability,
            scramble_type: record.scramble_type.take().map(String::from),
            outcome: Outcome::of(record),
        }
    }

    /// Roughly how many bytes it holds.
    fn size(&self) -> usize {
        self.input.len() + solutions_size(&self.outcome)
    }
}

/// The records of [`Batch::records`]. It ends after an error, and dropping it stops the work.
#[must_use = "dropping the stream stops its work"]
pub struct Records {
    answers: Option<Answers<Numbered, Result<Record, Error>>>,
    progress: ReadProgress,
    /// Stops the searches, as soon as `until` is seen or the stream is dropped.
    cancel: Cancel,
    until: Cancel,
}

impl Iterator for Records {
    type Item = Result<Record, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        let error = loop {
            match self.answers.as_mut()?.next_within(Duration::from_millis(50)) {
                _ if self.until.is_cancelled() => break Some(Error::Cancelled),
                Poll::Pending => {}
                Poll::Ready(None) => break self.progress.lock().check().err(),
                Poll::Ready(Some(Ok(record))) => return Some(Ok(record)),
                Poll::Ready(Some(Err(error))) => break Some(error),
            }
        };
        self.answers = None;
        self.cancel.cancel();
        error.map(Err)
    }
}

impl Drop for Records {
    fn drop(&mut self) {
        self.cancel.cancel();
    }
}

/// What a result file holds once [`Batch::write`] or [`Batch::resume`] is done.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Summary {
    /// Records with a solution.
    pub solved: u64,
    /// Records without one.
    pub failed: u64,
    /// Scrambles of other puzzles, which have no record.
    pub skipped: u64,
    /// How many of the records an earlier run had written.
    pub resumed: u64,
}
