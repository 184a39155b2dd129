//! Records without a solution: a count for each cause, and the first of them one by one.

use std::{cmp::Reverse, collections::BTreeMap};

use serde::Serialize;
use tripole_formats::record::Record;

use super::rows::{Row, RowList, Turns, clip};

/// Causes beyond this many kinds are counted together.
const MAX_CAUSES: usize = 200;

#[derive(Default)]
pub struct Unsolved {
    /// Counts by status and cause.
    causes: BTreeMap<(String, String), u64>,
    listing: RowList,
}

/// What the page's script is given of them.
#[derive(Serialize)]
pub struct UnsolvedSummary {
    count: u64,
    /// Counts by status.
    statuses: BTreeMap<String, u64>,
    causes: Vec<Cause>,
    rows: Vec<Row>,
}

#[derive(Serialize)]
struct Cause {
    count: u64,
    status: String,
    cause: String,
}

impl Unsolved {
    pub fn add(&mut self, record: &Record, turns: &mut Turns) {
        let mut kind = (clip(record.status.name()), clip(without_column(&record.cause())));
        if self.causes.len() >= MAX_CAUSES && !self.causes.contains_key(&kind) {
            kind.1 = "other causes".to_owned();
        }
        *self.causes.entry(kind).or_default() += 1;
        self.listing.offer(record, turns);
    }

    pub fn finish(self) -> UnsolvedSummary {
        let (mut statuses, mut causes) = (BTreeMap::new(), Vec::new());
        for ((status, cause), count) in self.causes {
            *statuses.entry(status.clone()).or_default() += count;
            causes.push(Cause { count, status, cause });
        }
        causes.sort_by_key(|cause| Reverse(cause.count));
        UnsolvedSummary {
            count: statuses.values().sum(),
            statuses,
            causes,
            rows: self.listing.rows,
        }
    }
}

/// The same fault in another column is the same cause.
fn without_column(cause: &str) -> &str {
    let rest = cause.strip_prefix("column ").and_then(|rest| rest.split_once(": "));
    rest.map_or(cause, |(_, cause)| cause)
}
