//! A batch, as two ends: cubes go into a [`CubeSender`], and records come out of a [`Stream`].

use std::{
    sync::{Arc, mpsc::Sender},
    task::Poll,
    time::Duration,
};

use parking_lot::Mutex;
use pyo3::{prelude::*, types::PyDict};
use tripole_formats::record::Record;
use tripole_solve::{Cancel, Error};

use crate::{
    exception, input::Input, log_queue::LogQueue, record::DictBuilder, table::Table,
    unforked::Unforked, waiting::PATIENCE,
};

/// The most records that are handed over at once.
const HANDFUL: usize = 1024;

/// A record, or an error that ends the batch.
type Answer = Result<Record, Error>;

type Next = Poll<Option<Answer>>;

/// Roughly how many bytes `answer` holds.
pub fn size(answer: &Answer) -> usize {
    let Ok(Record { solutions, id, input, .. }) = answer else { return 0 };
    solutions.iter().flatten().chain(id).chain(input).map(String::len).sum()
}

/// It never blocks: Python's reader decides how far to run ahead.
#[pyclass(module = "tripole._native", frozen)]
pub struct CubeSender(Mutex<Option<Sender<Input>>>);

impl CubeSender {
    pub fn new(sender: Sender<Input>) -> CubeSender {
        CubeSender(Mutex::new(Some(sender)))
    }
}

#[pymethods]
impl CubeSender {
    /// Adds a cube. Returns whether more are wanted.
    fn put(&self, cube: &Bound<'_, PyAny>) -> PyResult<bool> {
        let input = Input::of(cube)?;
        Ok(self.0.lock().as_ref().is_some_and(|sender| sender.send(input).is_ok()))
    }

    /// Ends the input.
    fn close(&self) {
        self.0.lock().take();
    }
}

#[pyclass(module = "tripole._native", frozen)]
pub struct Stream {
    answers: Unforked<Mutex<RecordQueue>>,
    dicts: Arc<DictBuilder>,
    log: LogQueue,
    cancel: Cancel,
}

impl Stream {
    /// The stream of `answers`, after the last of which `check` may still fail.
    pub fn new<T: Clone + Send + 'static>(
        mut answers: tripole_batch::Answers<T, Answer>,
        check: impl Fn() -> Result<(), Error> + Send + 'static,
        dicts: Arc<DictBuilder>,
        log: LogQueue,
        cancel: Cancel,
    ) -> Stream {
        let next = move |patience| {
            let next = answers.next_within(patience);
            (next.map(|next| next.or_else(|| check().err().map(Err))), answers.held())
        };
        let answers =
            Unforked::new(Mutex::new(RecordQueue { next: Box::new(next), held: 0, fatal: None }));
        Stream { answers, dicts, log, cancel }
    }

    fn ready(&self, py: Python<'_>) -> PyResult<Option<Vec<Record>>> {
        let answers = self.answers.get()?;
        let ready = py.detach(|| answers.lock().ready());
        self.log.flush(py)?;
        ready.map_err(exception)
    }
}

#[pymethods]
impl Stream {
    /// The records that are ready or soon will be, which may be none; `None` after the last.
    fn take<'py>(&self, py: Python<'py>) -> PyResult<Option<Vec<Bound<'py, PyDict>>>> {
        let results =
            |ready: Vec<Record>| ready.iter().map(|it| self.dicts.result(py, it)).collect();
        self.ready(py)?.map(results).transpose()
    }

    /// Adds the same to `table` instead, and returns how many they are.
    fn move_to(&self, py: Python<'_>, table: &Table) -> PyResult<Option<usize>> {
        let Some(ready) = self.ready(py)? else { return Ok(None) };
        let count = ready.len();
        py.detach(|| table.add(ready))?;
        Ok(Some(count))
    }

    /// How many cubes wait to be searched together. Their memory is the solver's to bound.
    fn held(&self) -> PyResult<usize> {
        Ok(self.answers.get()?.lock().held)
    }

    /// Stops the searches.
    fn cancel(&self) {
        self.cancel.cancel();
    }
}

impl Drop for Stream {
    fn drop(&mut self) {
        self.cancel.cancel();
    }
}

struct RecordQueue {
    next: Box<dyn FnMut(Duration) -> (Next, usize) + Send>,
    /// How many cubes were held for a sweep, when it last gave a record or none.
    held: usize,
    /// An error that ends the batch, held back until the records before it have been handed over.
    fatal: Option<Error>,
}

impl RecordQueue {
    fn ready(&mut self) -> Result<Option<Vec<Record>>, Error> {
        self.fatal.take().map_or(Ok(()), Err)?;
        let mut ready = Vec::new();
        while ready.len() < HANDFUL && self.fatal.is_none() {
            let next;
            (next, self.held) =
                (self.next)(if ready.is_empty() { PATIENCE } else { Duration::ZERO });
            match next {
                Poll::Ready(Some(Err(error))) => self.fatal = Some(error),
                Poll::Ready(Some(Ok(record))) => ready.push(record),
                Poll::Ready(None) if ready.is_empty() => return Ok(None),
                Poll::Ready(None) | Poll::Pending => break,
            }
        }
        Ok(Some(ready))
    }
}
