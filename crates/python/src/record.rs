//! From an input to its record: the search on a worker, and the dictionary on the caller's thread.

use pyo3::{intern, prelude::*, types::PyDict};
use tripole::{Cancel, Error, Outcome, Solver, Status};
use tripole_formats::read;

use crate::{
    exception,
    input::{Input, Reading},
};

/// What became of one input.
pub struct Answer {
    /// Its place in the batch, from 1.
    index: u64,
    id: Option<String>,
    text: Option<String>,
    facelets: Option<[u8; 54]>,
    outcome: Result<Outcome, Error>,
}

/// All that a worker needs to answer an input.
pub struct Answerer {
    pub solver: Solver,
    pub reading: read::Options,
}

impl Answerer {
    /// Call it on a thread of the solver's pool.
    pub fn answer(&self, earlier: u64, input: Input, cancel: &Cancel) -> Answer {
        let Reading { id, text, cube } = input.read(&self.reading);
        let facelets = cube.as_ref().ok().map(|cube| cube.position().stickers().letters());
        let outcome = cube.and_then(|cube| self.solver.solve_nth(&cube, earlier, cancel));
        Answer { index: earlier + 1, id, text, facelets, outcome }
    }
}

impl Answer {
    pub fn error(&self) -> Option<&Error> {
        self.outcome.as_ref().err()
    }

    /// Whether it ends the batch.
    pub fn is_fatal(&self) -> bool {
        !matches!(self.error(), None | Some(Error::InvalidCube(_)))
    }

    /// Roughly how many bytes it holds.
    pub fn size(&self) -> usize {
        let solutions = self.outcome.iter().flat_map(|outcome| outcome.solutions.iter().flatten());
        solutions.chain(&self.id).chain(&self.text).map(String::len).sum()
    }
}

/// Makes instances of `tripole.Result`, which is a `dict`.
pub struct Recorder {
    class: Py<PyAny>,
    /// Every field with its usual value. Copying a dictionary is far quicker than growing one.
    blank: Py<PyDict>,
}

impl Recorder {
    pub fn new(py: Python<'_>, solver: &Solver) -> PyResult<Recorder> {
        let module = py.import("tripole._result")?;
        let blank = PyDict::new(py);
        for field in module.getattr("FIELDS")?.try_iter()? {
            blank.set_item(field?, py.None())?;
        }
        blank.set_item("status", Status::Solved.name())?;
        blank.set_item("metric", solver.metric().name())?;
        Ok(Recorder { class: module.getattr("Result")?.unbind(), blank: blank.unbind() })
    }

    /// The answer's record, or the exception that it is if it is fatal.
    pub fn record<'py>(&self, py: Python<'py>, answer: Answer) -> PyResult<Bound<'py, PyDict>> {
        let record = self.class.bind(py).call1((&self.blank,))?.cast_into::<PyDict>()?;
        let facelets = answer.facelets.as_ref().and_then(|letters| str::from_utf8(letters).ok());
        record.set_item(intern!(py, "index"), answer.index)?;
        record.set_item(intern!(py, "id"), answer.id)?;
        record.set_item(intern!(py, "input"), answer.text)?;
        record.set_item(intern!(py, "facelets"), facelets)?;
        match answer.outcome {
            Ok(outcome) => fill(&record, outcome)?,
            Err(Error::InvalidCube(cause)) => {
                record.set_item(intern!(py, "status"), intern!(py, "invalid"))?;
                record.set_item(intern!(py, "error"), cause)?;
            }
            Err(error) => return Err(exception(error)),
        }
        Ok(record)
    }
}

fn fill(record: &Bound<'_, PyDict>, outcome: Outcome) -> PyResult<()> {
    macro_rules! set {
        ($field:literal, $value:expr) => {
            if let Some(value) = $value {
                record.set_item(intern!(record.py(), $field), value)?;
            }
        };
    }
    set!("status", (outcome.status != Status::Solved).then(|| outcome.status.name()));
    set!("solution", outcome.solution);
    set!("length", outcome.length);
    set!("goal", outcome.goal);
    set!("orientation", outcome.orientation);
    set!("solutions", outcome.solutions);
    set!("optimal", Some(outcome.optimal));
    set!("lower_bound", outcome.lower_bound);
    set!("nodes", Some(outcome.nodes));
    set!("seconds", Some(outcome.time.as_nanos() as f64 / 1e9));
    Ok(())
}
