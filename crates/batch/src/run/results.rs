//! A stored result file together with its run file.

use std::path::Path;

use anyhow::{Result, ensure};
use tripole_formats::{
    record::{EXTRA, Error, Reader, Record},
    write::{Format, Printable},
};

use super::{Run, legacy, path_for};
use crate::output::{has_journal, journal_for};

/// The records of a file, each as a run in jsonl would have it today.
pub struct Results {
    /// What reads them.
    pub reader: Reader,
    /// The job that they are of, if that is known.
    pub run: Option<Run>,
    /// The first record, which has been compared with the run file.
    first: Option<Result<Record, Error>>,
    /// Whether the records say what they are results of.
    states_conditions: bool,
}

impl Results {
    /// The records of `reader`, with nothing known of their job.
    pub fn new(mut reader: Reader) -> Results {
        let states_conditions = legacy::states_conditions(reader.schema());
        Results { first: reader.next(), reader, run: None, states_conditions }
    }

    /// Opens the file at `path`, or standard input for `-`. A run file that cannot be read, or is of other
    /// results, is left aside, and the second value says why.
    pub fn open(path: &Path) -> Result<(Results, Option<anyhow::Error>), Error> {
        // A Parquet or Excel file has no records until it is whole.
        let mut reader = match Reader::open(path) {
            Ok(reader) if reader.titles().next().is_some() => reader,
            _ if has_journal(path).unwrap_or(false) => Reader::open(&journal_for(path))?,
            other => other?,
        };
        let loaded = if path == "-" { Ok(None) } else { Run::load(path) };
        if let Ok(Some(run)) = &loaded
            && run.columns.iter().all(|name| name == EXTRA || reader.has_title(name))
        {
            reader.set_own_columns(|name| run.is_own_column(name));
        }
        let mut results = Results::new(reader);
        let fault = loaded.and_then(|run| {
            let name = Printable(path_for(path).display()).to_string();
            let fits = |(run, record): (&Run, &Record)| {
                run.format != Format::Text && run.fits(record, results.reader.has_column("auf"))
            };
            ensure!(
                run.as_ref().zip(results.first()).is_none_or(fits),
                "{name} is of other results"
            );
            results.run = run;
            Ok(())
        });
        Ok((results, fault.err()))
    }

    /// Whether its records say what they are results of, or the run file says it for them.
    pub fn knows_conditions(&self) -> bool {
        self.run.is_some() || self.states_conditions
    }

    /// The next record without taking it, if that is the first.
    pub fn first(&self) -> Option<&Record> {
        self.first.as_ref()?.as_ref().ok()
    }
}

impl Iterator for Results {
    type Item = Result<Record, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        let mut record = self.first.take().or_else(|| self.reader.next())?;
        if let (Ok(record), Some(run)) = (&mut record, &self.run) {
            complete(record, run, &self.reader);
        }
        Some(record)
    }
}

impl Run {
    /// Whether `record` may be of this job. A shell's `>` replaces results and leaves their run file.
    pub(crate) fn fits(&self, record: &Record, has_conditions: bool) -> bool {
        let flag = |name: &str| self.flags.get(name).map(String::as_str);
        let conditions =
            (record.moves.as_deref(), record.auf.is_some(), record.cost_model.is_some());
        let is_asked = |goal| flag("goal").or(flag("to")).is_some_and(|all| all.contains(goal));
        let has_method = flag("method").is_some();
        let must_be_optimal = flag("optimal").is_some() && flag("time-limit").is_none();
        self.shards().iter().any(|shard| shard.has(record.index))
            && self.first.as_ref().is_none_or(|it| it.index != record.index || *it == record.into())
            && record.metric.as_deref().is_none_or(|metric| flag("metric") == Some(metric))
            && (has_method || record.goal.iter().flat_map(|goals| goals.split('|')).all(is_asked))
            && record.method.as_deref() == flag("method")
            && !(must_be_optimal
                && record.is_solved()
                && record.cost.is_none()
                && record.optimal == Some(false))
            && (!has_conditions
                || conditions == (flag("moves"), flag("auf").is_some(), flag("cost").is_some()))
    }
}

/// Adds what only the flags tell: any conditions that the file lacks, and which empty cells are empty texts.
fn complete(record: &mut Record, run: &Run, reader: &Reader) {
    let flag = |name: &str| run.flags.get(name);
    if !reader.has_column("auf") {
        legacy::take_conditions_from_flags(record, &run.flags);
    }
    if reader.format().has_header() && record.solution.is_some() {
        if flag("any-orientation").or(flag("colors")).is_some() {
            record.orientation.get_or_insert_default();
        }
        if flag("all").or(flag("best")).is_some() {
            record.solutions.get_or_insert_with(|| vec![String::new()]);
        }
    }
}
