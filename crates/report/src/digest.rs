//! What the page keeps of a result file.

use std::{cmp::Reverse, collections::BTreeMap};

use serde::Serialize;
use tripole_formats::record::Record;

use super::{
    job::JobFacts,
    lengths::{Distribution, Lengths},
    rows::{Leaders, Listing, Row, Turns, clip, file_name, other_puzzle, seconds},
};

/// Causes beyond this many kinds are counted together.
const MOST_CAUSES: usize = 200;

/// A solved cube's length, nanoseconds and nodes.
type Difficulty = (u32, u64, Option<u64>);

/// A result file, as far as it has been read.
#[derive(Default)]
pub struct Digest {
    source: String,
    job: Option<JobFacts>,
    totals: Totals,
    metrics: BTreeMap<String, Lengths>,
    /// Counts by status and cause.
    causes: BTreeMap<(String, String), u64>,
    easiest: Leaders<Difficulty>,
    hardest: Leaders<Reverse<Difficulty>>,
    results: Listing,
    failures: Listing,
    turns: Turns,
}

/// What the page's script is given.
#[derive(Serialize)]
pub struct Summary {
    source: String,
    job: Option<JobFacts>,
    totals: Totals,
    metrics: Vec<Distribution>,
    causes: Vec<Cause>,
    easiest: Vec<Row>,
    hardest: Vec<Row>,
    results: Vec<Row>,
    failures: Vec<Row>,
    turns: Turns,
}

#[derive(Default, Serialize)]
struct Totals {
    cubes: u64,
    solved: u64,
    optimal: u64,
    /// Counts by status.
    failures: BTreeMap<String, u64>,
    unreadable: u64,
    seconds: f64,
    nodes: u64,
}

#[derive(Serialize)]
struct Cause {
    count: u64,
    status: String,
    cause: String,
}

impl Digest {
    pub fn new(source: &str, job: Option<JobFacts>) -> Digest {
        Digest { source: file_name(source).to_owned(), job, ..Digest::default() }
    }

    pub fn add(&mut self, record: &Record) {
        self.totals.cubes += 1;
        self.totals.seconds += seconds(record).unwrap_or(0.0);
        self.totals.nodes = self.totals.nodes.saturating_add(record.nodes.unwrap_or(0));
        self.results.offer(record, &mut self.turns);
        if record.is_solved() { self.add_solved(record) } else { self.add_failed(record) }
    }

    pub fn add_unreadable(&mut self) {
        self.totals.unreadable += 1;
    }

    fn add_solved(&mut self, record: &Record) {
        self.totals.solved += 1;
        self.totals.optimal += u64::from(record.optimal == Some(true));
        let Some(length) = record.length else { return };
        let metric = clip(record.metric.as_deref().unwrap_or("moves"));
        let metric = match other_puzzle(record) {
            Some(puzzle) => format!("{metric} on {}", clip(puzzle)),
            None => metric,
        };
        self.metrics.entry(metric).or_default().add(length, record);
        let difficulty = (length, (seconds(record).unwrap_or(0.0) * 1e9) as u64, record.nodes);
        self.easiest.offer(difficulty, record);
        self.hardest.offer(Reverse(difficulty), record);
    }

    fn add_failed(&mut self, record: &Record) {
        let status = clip(&record.status);
        *self.totals.failures.entry(status.clone()).or_default() += 1;
        let mut kind = (status, clip(without_column(&record.cause())));
        if self.causes.len() >= MOST_CAUSES && !self.causes.contains_key(&kind) {
            kind.1 = "other causes".to_owned();
        }
        *self.causes.entry(kind).or_default() += 1;
        self.failures.offer(record, &mut self.turns);
    }

    pub fn finish(mut self) -> Summary {
        let causes = self.causes.into_iter();
        let mut causes: Vec<_> =
            causes.map(|((status, cause), count)| Cause { count, status, cause }).collect();
        causes.sort_by_key(|cause| Reverse(cause.count));
        let is_plain = self.job.as_ref().is_none_or(|job| job.is_plain);
        Summary {
            source: self.source,
            job: self.job,
            totals: self.totals,
            metrics: self
                .metrics
                .into_iter()
                .map(|(name, all)| all.finish(name, is_plain))
                .collect(),
            causes,
            easiest: self.easiest.rows(&mut self.turns),
            hardest: self.hardest.rows(&mut self.turns),
            results: self.results.rows,
            failures: self.failures.rows,
            turns: self.turns,
        }
    }
}

/// The same fault in another column is the same cause.
fn without_column(cause: &str) -> &str {
    let rest = cause.strip_prefix("column ").and_then(|rest| rest.split_once(": "));
    rest.map_or(cause, |(_, cause)| cause)
}
