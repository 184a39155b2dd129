//! A solver for one set of options. Python keeps a few of them.

use std::{
    path::PathBuf,
    sync::{Arc, mpsc::channel},
};

use pyo3::{prelude::*, types::PyDict};
use tripole_batch::{Analyze, Answers, SizeOf, Solve, Task};
use tripole_formats::{
    read,
    record::{Record, Status},
};
use tripole_solve::{Attempt, Cancel, Error, Resources, Solver, analysis::Analyzer};

use crate::{
    exception,
    input::{Input, ParsedInput},
    log_queue::LogQueue,
    options::Keywords,
    record::DictBuilder,
    stream::{self, CubeSender, Stream},
    table::Table,
    unforked::Unforked,
    waiting::wait_for,
};

#[pyclass(module = "tripole._native", frozen)]
pub struct Engine {
    answerer: Unforked<Arc<Answerer>>,
    dicts: Arc<DictBuilder>,
    log: LogQueue,
}

/// All that a worker needs to answer an input.
struct Answerer {
    task: Arc<dyn Task>,
    reading: read::Options,
}

#[pymethods]
impl Engine {
    #[new]
    fn new(options: &Bound<'_, PyDict>, expected_cubes: Option<u64>) -> PyResult<Engine> {
        let (keywords, log) = (Keywords::of(options)?, LogQueue::default());
        let reading = keywords.reading()?.reading();
        let task = task(&keywords, expected_cubes, &log)?;
        let dicts = DictBuilder::new(options.py(), &task.schema())?.into();
        Ok(Engine { answerer: Unforked::new(Arc::new(Answerer { task, reading })), dicts, log })
    }

    /// An empty table with its records' columns.
    fn table(&self) -> PyResult<Table> {
        Table::new(self.answerer.get()?.task.schema())
    }

    /// Whether a long batch takes less time for each cube than a short one.
    fn sweeps(&self) -> PyResult<bool> {
        Ok(self.answerer.get()?.task.solver().is_some_and(Solver::may_sweep))
    }

    fn solve<'py>(&self, cube: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyDict>> {
        let (py, input, cancel) = (cube.py(), Input::strictly(cube)?, Cancel::new());
        let answerer = self.answerer.get()?;
        let (worker, stop) = (answerer.clone(), cancel.clone());
        let work = move || worker.answer(1, input, &Attempt::alone(&stop));
        let record = wait_for(py, |work| answerer.task.pool().spawn(work), work, &self.log);
        match record.inspect_err(|_| cancel.cancel())?.map_err(exception)? {
            Record { status: Status::Invalid, error: Some(cause), .. } => {
                Err(exception(Error::InvalidCube(cause)))
            }
            record => self.dicts.result(py, &record),
        }
    }

    /// Starts a batch, or the part of one that has `earlier` cubes before it.
    fn start(&self, earlier: u64) -> PyResult<(CubeSender, Stream)> {
        let (answerer, (sender, inputs)) = (self.answerer.get()?.clone(), channel());
        let (task, cancel) = (answerer.task.clone(), Cancel::new());
        let sizes = SizeOf { item: |(_, input): &(u64, Input)| input.size(), result: stream::size };
        let answer =
            move |(index, input), attempt: &Attempt<'_>| answerer.answer(index, input, attempt);
        let records = Answers::new(
            (task.pool(), task.solver()),
            &cancel,
            (earlier + 1..).zip(inputs),
            sizes,
            answer,
        );
        let stream = Stream::new(records, || Ok(()), self.dicts.clone(), self.log.clone(), cancel);
        Ok((CubeSender::new(sender), stream))
    }
}

/// The task that `keywords` ask for. Its news goes to `log`.
pub fn task(
    keywords: &Keywords,
    expected_cubes: Option<u64>,
    log: &LogQueue,
) -> PyResult<Arc<dyn Task>> {
    if !keywords.has("is_analysis") {
        return Ok(Arc::new(solving(keywords, expected_cubes, log, Vec::new())?));
    }
    let analyzer = Analyzer::new(keywords.take()?, resources(keywords, expected_cubes, log)?);
    Ok(Arc::new(Analyze::new(analyzer.map_err(exception)?)))
}

/// The task of solving. Some of the keywords hold the text of `files`.
pub fn solving(
    keywords: &Keywords,
    expected_cubes: Option<u64>,
    log: &LogQueue,
    files: Vec<PathBuf>,
) -> PyResult<Solve> {
    let resources = Resources { files, ..resources(keywords, expected_cubes, log)? };
    Solver::new(keywords.options()?, resources).map(Solve).map_err(exception)
}

fn resources(
    keywords: &Keywords,
    expected_cubes: Option<u64>,
    log: &LogQueue,
) -> PyResult<Resources> {
    Ok(Resources { expected_cubes, listener: Some(log.listener()), ..keywords.resources()? })
}

impl Answerer {
    /// Call it on a thread of the solver's pool. An error ends the batch.
    fn answer(&self, index: u64, input: Input, attempt: &Attempt<'_>) -> Result<Record, Error> {
        let ParsedInput { id, text, position } = input.read(self.task.puzzle(), &self.reading);
        let mut record = Record { index, id, input: text, ..Record::default() };
        let answered = self.task.answer(position, &mut record, attempt);
        tripole_batch::note_invalid(&mut record, answered).map(|()| record)
    }
}
