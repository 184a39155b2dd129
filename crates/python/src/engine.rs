//! A solver for one set of options. Python keeps a few of them.

use std::{
    mem,
    sync::{Arc, Mutex},
    time::Duration,
};

use pyo3::{prelude::*, types::PyDict};
use tripole::{Cancel, Event, units::Size};

use crate::{
    exception,
    input::Input,
    options::Options,
    record::{Answerer, Recorder},
    stream::{self, Feed, Stream},
    unforked::Unforked,
    waiting::{lock, on_pool},
};

/// A longer build is logged as a warning, which Python shows by default, lest it look like a hang.
const LONG_BUILD: Duration = Duration::from_secs(10);

/// A message for Python's `logging`, with the name of the method that logs it.
type News = (&'static str, String);

#[pyclass(module = "tripole._native", frozen)]
pub struct Engine {
    answerer: Unforked<Arc<Answerer>>,
    pub recorder: Recorder,
    news: Arc<Mutex<Vec<News>>>,
}

#[pymethods]
impl Engine {
    #[new]
    fn new(options: &Bound<'_, PyDict>, expected_cubes: Option<u64>) -> PyResult<Engine> {
        let Options { mut builder, reading } = Options::of(options)?;
        if let Some(cubes) = expected_cubes {
            builder = builder.expected_cubes(cubes);
        }
        let news = Arc::<Mutex<Vec<News>>>::default();
        let inbox = Arc::clone(&news);
        let listener = move |event: Event<'_>| {
            if let Some(news) = worth_telling(event) {
                lock(&inbox).push(news);
            }
        };
        let solver = builder.on_event(listener).build().map_err(exception)?;
        let recorder = Recorder::new(options.py(), &solver)?;
        Ok(Engine {
            answerer: Unforked::new(Arc::new(Answerer { solver, reading })),
            recorder,
            news,
        })
    }

    fn solve<'py>(&self, cube: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyDict>> {
        let (py, input, cancel) = (cube.py(), Input::strictly(cube)?, Cancel::new());
        let answerer = self.answerer.get()?;
        let (worker, stop) = (answerer.clone(), cancel.clone());
        let work = move || worker.answer(0, input, &stop);
        let answer = on_pool(py, &answerer.solver, work, || self.attend(py))
            .inspect_err(|_| cancel.cancel())?;
        match answer.error() {
            Some(error) => Err(exception(error.clone())),
            None => self.recorder.record(py, answer),
        }
    }

    /// Starts a batch, or the part of one that has `earlier` cubes before it.
    fn start(this: Py<Engine>, earlier: u64) -> PyResult<(Feed, Stream)> {
        let answerer = this.get().answerer.get()?.clone();
        Ok(stream::start(this, answerer, earlier))
    }
}

impl Engine {
    /// Logs what has happened on the workers, and lets Python handle signals.
    pub fn attend(&self, py: Python<'_>) -> PyResult<()> {
        let news = mem::take(&mut *lock(&self.news));
        for (level, message) in news {
            let logger = py.import("logging")?.call_method1("getLogger", ("tripole",))?;
            logger.call_method1(level, (message,))?;
        }
        py.check_signals()
    }
}

fn worth_telling(event: Event<'_>) -> Option<News> {
    match event {
        Event::BuildStarted { table, bytes, path, expected, .. } => {
            let (size, seconds) = (Size(bytes), expected.as_secs() + 1);
            let text =
                format!("building {table} ({size}, about {seconds} s) in {}", path.display());
            Some((if expected > LONG_BUILD { "warning" } else { "info" }, text))
        }
        Event::Notice(text) => Some(("warning", text.to_owned())),
        _ => None,
    }
}
