//! Solving a file, into Python's records or into a result file.

use std::{path::PathBuf, thread};

use pyo3::{prelude::*, types::PyDict};
use tripole_batch::{
    Answers, Destination, Input, Job, JobCounts, Shard, SizeOf, offered, output::Existing,
    size_of_entry,
};
use tripole_formats::read::Source;
use tripole_solve::{Attempt, Cancel};

use crate::{
    engine, exception,
    log_queue::LogQueue,
    options::Keywords,
    record::DictBuilder,
    stream::{self, Stream},
    waiting::wait_for,
};

/// The records of the cubes in the file at `path`.
#[pyfunction]
pub fn stream_file(path: PathBuf, options: &Bound<'_, PyDict>) -> PyResult<Stream> {
    let (log, cancel) = (LogQueue::default(), Cancel::new());
    let (input, keywords) = open(path, options)?;
    let task = engine::task(&keywords, input.expected(), &log)?;
    let dicts = DictBuilder::new(options.py(), &input.options().schema(&*task))?;
    let (entries, worker) = (input.entries(log.say(), cancel.clone()), task.clone());
    let progress = entries.progress();
    let sizes = SizeOf { item: size_of_entry, result: stream::size };
    let answer = move |entry, attempt: &Attempt<'_>| {
        worker.record(entry, input.options(), attempt).map_err(offered)
    };
    let records = Answers::new((task.pool(), task.solver()), &cancel, entries, sizes, answer);
    Ok(Stream::new(records, move || progress.lock().check(), dicts.into(), log, cancel))
}

/// Writes them to `output`, which may not be one of the `files` that the options were read from. Returns
/// the counts of those solved, failed, skipped and resumed.
#[pyfunction]
pub fn write_file(
    path: PathBuf,
    output: PathBuf,
    resume: bool,
    force: bool,
    files: Vec<PathBuf>,
    options: &Bound<'_, PyDict>,
) -> PyResult<[u64; 4]> {
    let (log, cancel) = (LogQueue::default(), Cancel::new());
    let (input, keywords) = open(path, options)?;
    let task = engine::solving(&keywords, input.expected(), &log, files)?;
    let existing = match (resume, force) {
        (true, _) => Existing::Resume,
        (_, true) => Existing::Overwrite,
        _ => Existing::Refuse("resume=True continues it, and force=True overwrites it"),
    };
    let (say, stop) = (log.say(), cancel.clone());
    let work =
        move || Job::open(task, input, Destination::file(output, existing), say, &stop)?.finish();
    let mut writer = None;
    let counts = wait_for(options.py(), |work| writer = Some(thread::spawn(work)), work, &log);
    // After Ctrl-C the file must be whole and unlocked before the caller can resume it.
    cancel.cancel();
    options.py().detach(|| writer.map(thread::JoinHandle::join));
    let JobCounts { solved, failed, skipped, resumed } =
        counts?.map_err(offered).map_err(exception)?;
    Ok([solved, failed, skipped, resumed])
}

fn open(path: PathBuf, options: &Bound<'_, PyDict>) -> PyResult<(Input, Keywords)> {
    let keywords = Keywords::of(options)?;
    let reading = keywords.reading()?;
    let input =
        options.py().detach(|| Input::open(vec![Source::Path(path)], reading, Shard::default()));
    Ok((input.map_err(offered).map_err(exception)?, keywords))
}
