//! A batch, as two ends: cubes go into a [`Feed`], and records come out of a [`Stream`].

use std::{
    sync::{
        Arc, Mutex,
        mpsc::{Sender, channel},
    },
    task::Poll,
    time::Duration,
};

use pyo3::{prelude::*, types::PyDict};
use tripole::{Cancel, Ordered, Scales};

use crate::{
    engine::Engine,
    input::Input,
    record::{Answer, Answerer},
    unforked::Unforked,
    waiting::{PATIENCE, lock},
};

/// The most records that are handed over at once.
const HANDFUL: usize = 1024;

pub fn start(engine: Py<Engine>, answerer: Arc<Answerer>, earlier: u64) -> (Feed, Stream) {
    let (sender, inputs) = channel();
    let cancel = Cancel::new();
    let (pool, stop) = (answerer.solver.pool().clone(), cancel.clone());
    let scales = Scales { item: |(_, input): &(u64, Input)| input.size(), result: Answer::size };
    let answer = move |(earlier, input)| answerer.answer(earlier, input, &stop);
    let answers = Ordered::new(&pool, (earlier..).zip(inputs), scales, answer);
    let answers = Unforked::new(Mutex::new(Answers { ordered: answers, fatal: None }));
    (Feed(Mutex::new(Some(sender))), Stream { engine, answers, cancel })
}

/// It never blocks: Python's reader decides how far to run ahead.
#[pyclass(module = "tripole._native", frozen)]
pub struct Feed(Mutex<Option<Sender<Input>>>);

#[pymethods]
impl Feed {
    /// Adds a cube. Returns whether more are wanted.
    fn put(&self, cube: &Bound<'_, PyAny>) -> PyResult<bool> {
        let input = Input::of(cube)?;
        Ok(lock(&self.0).as_ref().is_some_and(|sender| sender.send(input).is_ok()))
    }

    /// Ends the input.
    fn close(&self) {
        lock(&self.0).take();
    }
}

#[pyclass(module = "tripole._native", frozen)]
pub struct Stream {
    engine: Py<Engine>,
    answers: Unforked<Mutex<Answers>>,
    cancel: Cancel,
}

#[pymethods]
impl Stream {
    /// The records that are ready or soon will be, which may be none; `None` after the last.
    fn take<'py>(&self, py: Python<'py>) -> PyResult<Option<Vec<Bound<'py, PyDict>>>> {
        let (engine, answers) = (self.engine.get(), self.answers.get()?);
        let ready = py.detach(|| lock(answers).ready());
        engine.attend(py)?;
        let record = |answer| engine.recorder.record(py, answer);
        ready.map(|ready| ready.into_iter().map(record).collect()).transpose()
    }

    /// Stops the searches.
    fn cancel(&self) {
        self.cancel.cancel();
    }
}

struct Answers {
    ordered: Ordered<(u64, Input), Answer>,
    /// An answer that ends the batch, held back until those before it have been handed over.
    fatal: Option<Answer>,
}

impl Answers {
    fn ready(&mut self) -> Option<Vec<Answer>> {
        if let Some(fatal) = self.fatal.take() {
            return Some(vec![fatal]);
        }
        let mut ready = Vec::new();
        while ready.len() < HANDFUL && self.fatal.is_none() {
            let patience = if ready.is_empty() { PATIENCE } else { Duration::ZERO };
            match self.ordered.next_within(patience) {
                Poll::Ready(Some(answer)) if answer.is_fatal() => self.fatal = Some(answer),
                Poll::Ready(Some(answer)) => ready.push(answer),
                Poll::Ready(None) if ready.is_empty() => return None,
                Poll::Ready(None) | Poll::Pending => break,
            }
        }
        Some(ready)
    }
}
