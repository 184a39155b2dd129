//! The cubes that no part has, in words.

use std::ops::Range;

use super::part::Part;
use crate::{Shard, run::Run};

/// How many missing cubes or shards are named in a line.
const MAX_NAMED: usize = 20;

/// The missing indices, of which only the first few are kept.
#[derive(Default)]
pub struct Gaps {
    count: u64,
    first: Vec<Range<u64>>,
}

impl Gaps {
    pub fn add(&mut self, indices: Range<u64>) {
        self.count += indices.end.saturating_sub(indices.start);
        // One more than are named shows that the list goes on.
        if !indices.is_empty() && self.first.len() <= MAX_NAMED {
            self.first.push(indices);
        }
    }

    /// A line for each thing that `job` lacks, once `parts` have been read. Which shards it has is
    /// known only if it `is_of_all` the parts.
    pub fn describe(&self, job: &Run, is_of_all: bool, parts: &[Part]) -> Vec<String> {
        let mut lines = Vec::from_iter(absent_shards(job.shards()).filter(|_| is_of_all));
        for part @ Part { name, records, .. } in parts {
            let Some(run) = part.run() else { continue };
            let due = run.share_of(job.cubes());
            let more = if job.total.is_some() { "" } else { " or more" };
            if *records < due {
                let shard = Vec::from_iter(run.shards().iter().map(Shard::to_string)).join(", ");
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

            lines.push(format!(
                "missing records: {} in all, with index {}",
                self.count,
                list(named)
            ));
        }
        if job.total.is_none() && is_of_all {
            lines.push("no part read its input to the end, so more cubes may follow".to_owned());
        }
        lines
    }
}

fn absent_shards(present: &[Shard]) -> Option<String> {
    let any = present.first()?;
    let all = (0..any.parts()).map(|part| any.sibling_with(part.into()));
    let absent = list(all.filter(|shard| !present.contains(shard)).map(|it| it.to_string()));
    (!absent.is_empty()).then(|| format!("missing shards: {absent}"))
}

/// The first few of `items`, and dots for the rest.
fn list(mut items: impl Iterator<Item = String>) -> String {
    let named = Vec::from_iter(items.by_ref().take(MAX_NAMED)).join(", ");
    if items.next().is_some() { named + ", ..." } else { named }
}
