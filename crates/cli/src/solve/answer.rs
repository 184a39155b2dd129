//! From an entry to its record. This runs on the workers.

use std::borrow::Cow;

use anyhow::Result;
use tripole::{Cancel, Cube, Error, Outcome, Solver};
use tripole_formats::{
    read::Entry,
    record::Record,
    write::{Format, Layout, Printable},
};

use super::feed::Numbered;
use crate::batch::{Answer, Verdict};

/// Solves entries and writes their records.
pub struct Answerer {
    pub solver: Solver,
    pub cancel: Cancel,
    pub layout: Layout,
}

impl Answerer {
    /// An error here is one that ends the batch.
    pub fn answer(&self, (index, entry): Numbered) -> Result<Answer> {
        let record = Record {
            index,
            source: Some(Cow::Borrowed(&entry.source)),
            line: Some(entry.line),
            id: entry.id.as_deref().map(Cow::Borrowed),
            input: Some(Cow::Borrowed(&entry.input)),
            metric: Some(self.solver.metric().name().into()),
            ..Record::default()
        };
        let position = match entry.position() {
            Ok(position) => position,
            Err(cause) => return Ok(self.invalid(record, &entry, cause.to_string())),
        };
        // Text does not show the stickers, so it need not pay for them.
        let letters = (self.layout.format != Format::Text).then(|| position.stickers().letters());
        let facelets = letters.as_ref().and_then(|letters| str::from_utf8(letters).ok());
        let record = Record { facelets: facelets.map(Cow::Borrowed), ..record };
        match self.solver.solve_nth(&Cube::from_position(position), index - 1, &self.cancel) {
            Ok(outcome) => Ok(self.searched(record, outcome)),
            Err(Error::InvalidCube(cause)) => Ok(self.invalid(record, &entry, cause)),
            Err(error) => Err(anyhow::Error::new(error).context(describe(index, &entry))),
        }
    }

    fn searched(&self, record: Record<'_>, outcome: Outcome) -> Answer {
        let (status, nodes) = (outcome.status.name(), outcome.nodes);
        let verdict =
            outcome.length.map_or(Verdict::Unsolved(status), |n| Verdict::Solved(n.into()));
        let record = Record {
            status: status.into(),
            solution: outcome.solution.map(Cow::Owned),
            length: outcome.length,
            goal: outcome.goal.map(Cow::Owned),
            orientation: outcome.orientation.map(Cow::Owned),
            solutions: outcome.solutions,
            optimal: Some(outcome.optimal),
            lower_bound: outcome.lower_bound,
            nodes: Some(nodes),
            // One division gives the float with the shortest spelling; `as_secs_f64` may not.
            seconds: Some(outcome.time.as_nanos() as f64 / 1e9),
            ..record
        };
        Answer { record: self.bytes(&record), verdict, nodes }
    }

    fn invalid(&self, record: Record<'_>, entry: &Entry, cause: String) -> Answer {
        let complaint =
            format!("{} is invalid: {}", describe(record.index, entry), Printable(&cause));
        let record = Record { status: "invalid".into(), error: Some(cause.into()), ..record };
        Answer { record: self.bytes(&record), verdict: Verdict::Invalid(complaint), nodes: 0 }
    }

    fn bytes(&self, record: &Record<'_>) -> Vec<u8> {
        let usual_size = if self.layout.format == Format::Text { 80 } else { 560 };
        let mut bytes = Vec::with_capacity(usual_size);
        self.layout.write(record, &mut bytes);
        bytes
    }
}

fn describe(index: u64, entry: &Entry) -> String {
    format!("cube {index} ({}, line {})", Printable(&entry.source), entry.line)
}
