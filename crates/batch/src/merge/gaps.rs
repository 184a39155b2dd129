//! The cubes that no part has, in words.

use std::ops::Range;

use super::{part::Part, shards::Shards};
use crate::shard::Shard;

/// How many missing cubes or shards are named in a line.
const NAMED: usize = 20;

/// The missing indices, of which only the first few are kept.
#[derive(Default)]
pub struct Gaps {
    count: u64,
    first: Vec<Range<u64>>,
    unnamed: bool,
}

impl Gaps {
    pub fn add(&mut self, indices: Range<u64>) {
        if indices.is_empty() {
            return;
        }
        self.count += indices.end - indices.start;
        match self.first.len() {
            ..NAMED => self.first.push(indices),
            _ => self.unnamed = true,
        }
    }

    /// A line for each thing that `job` lacks, once `parts` have been read.
    pub fn describe(&self, job: &Shards, parts: &[Part]) -> Vec<String> {
        let mut lines = Vec::from_iter(absent_shards(&job.present));
        for (run, Part { name, records, .. }) in parts.iter().filter_map(|it| Some((it.run()?, it)))
        {
            let due = run.share_of(job.total.unwrap_or(job.least));
            let more = if job.total.is_some() { "" } else { " or more" };
            if *records < due {
                let shard = list(run.shards().iter().map(Shard::to_string), false);
                lines.push(format!(
                    "{name} (shard {shard}) has {records} of its {due}{more} records"
                ));
            }
        }
        if self.count > 0 {
            let named = self.first.iter().map(|Range { start, end }| match end - start {
                1 => start.to_string(),
                _ => format!("{start}-{}", end - 1),
            });
            let list = list(named, self.unnamed);
            lines.push(format!("missing records: {} in all, with index {list}", self.count));
        }
        if job.total.is_none() && !job.present.is_empty() {
            lines.push("no part read its input to the end, so more cubes may follow".to_owned());
        }
        lines
    }
}

fn absent_shards(present: &[Shard]) -> Option<String> {
    let any = present.first()?;
    let all = (0..any.parts()).map(|part| any.sibling_with(part.into()));
    let mut absent = all.filter(|shard| !present.contains(shard));
    let named: Vec<String> = absent.by_ref().take(NAMED).map(String::from).collect();
    let more = absent.next().is_some();
    (!named.is_empty()).then(|| format!("missing shards: {}", list(named.into_iter(), more)))
}

fn list(named: impl Iterator<Item = String>, more: bool) -> String {
    named.chain(more.then(|| "...".to_owned())).collect::<Vec<_>>().join(", ")
}
