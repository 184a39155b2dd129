//! What the page makes of a job's records: a table and a report.

use std::io::Cursor;

use anyhow::Result;
use tripole_formats::{record::Reader, write::Format};
use tripole_scramble::Row;

use super::job::{Job, TaskOptions};

/// With a column for each of the input's that is `kept`.
pub fn convert(job: &Job, kept: Vec<String>, format: Format, lines: Vec<u8>) -> Result<Vec<u8>> {
    if let TaskOptions::Scramble(options) = &job.task {
        let table = options.table(format);
        let mut rows = table.header();
        for line in lines.split_inclusive(|&byte| byte == b'\n') {
            serde_json::from_slice::<Row>(line)?.write(options, &table, &mut rows);
        }
        return Ok(rows);
    }
    let encoder = job.encoder(&*job.task(None)?, format).keeping(kept);
    let mut rows = encoder.header();
    for record in Reader::new(&job.input.name, Cursor::new(lines))? {
        encoder.write(&record?, &mut rows);
    }
    Ok(rows)
}

/// The finished job has `cubes` records.
#[cfg(feature = "full")]
pub fn report(job: &Job, cubes: u64, lines: Vec<u8>) -> Result<String> {
    use tripole_batch::run::{Results, Run, flags_of};

    let flags = job.task(None)?.flags().into_iter().chain(flags_of(&job.input.options)).collect();
    let mut results = Results::new(Reader::new(&job.input.name, Cursor::new(lines))?);
    results.run = Some(Run { flags, total: Some(cubes), ..Run::default() });
    Ok(match tripole_report::is_of_a_method(&results) {
        true => tripole_report::page_of_methods(vec![results], |_| {})?,
        false => tripole_report::page(results, Default::default(), Default::default(), |_| {})?,
    })
}
