//! What the page makes of a job's records: a spreadsheet and a report.

use std::io::Cursor;

use anyhow::Result;
use tripole_batch::run::{Results, Run, flags_of};
use tripole_draw::Scheme;
use tripole_formats::{record::Reader, write::Format};
use tripole_solve::Resources;

use crate::job::Job;

/// With a column for each of the input's that is `kept`.
pub fn csv(job: &Job, kept: Vec<String>, lines: Vec<u8>) -> Result<Vec<u8>> {
    let encoder = job.encoder(&*job.task(None)?, Format::Csv).keeping(kept);
    let mut rows = encoder.header();
    for record in Reader::new(&job.name, Cursor::new(lines))? {
        encoder.write(&record?, &mut rows);
    }
    Ok(rows)
}

/// The finished job has `cubes` records.
pub fn report(job: &Job, cubes: u64, lines: Vec<u8>) -> Result<String> {
    let flags = job.task(None)?.flags().into_iter().chain(flags_of(&job.reading)).collect();
    let mut results = Results::new(Reader::new(&job.name, Cursor::new(lines))?);
    results.run = Some(Run { flags, total: Some(cubes), ..Run::default() });
    Ok(tripole_report::page(results, Scheme::default(), Resources::default(), |_| {})?)
}
