//! The marbles board.

use pyo3::{
    exceptions::PyValueError,
    prelude::*,
    types::{PyString, PyType},
};
use tripole::marbles;

use crate::{exception, options::count};

/// The most marbles on a board, as for the command. A solution grows with the square of this.
const MOST: usize = 10_000;

/// A row of marbles: `n` of them in order, or those of a list or of a text such as `"1 3 0 2"`.
#[pyclass(module = "tripole", eq)]
#[derive(PartialEq)]
pub struct MarblesBoard(marbles::MarblesBoard);

#[pymethods]
impl MarblesBoard {
    #[new]
    fn new(n: &Bound<'_, PyAny>) -> PyResult<MarblesBoard> {
        let board = if let Ok(text) = n.cast::<PyString>() {
            text.to_string_lossy().parse()
        } else if let Ok(items) = n.try_iter() {
            let marbles = items.map(|item| count(&item?)).collect::<PyResult<Vec<_>>>()?;
            marbles::MarblesBoard::from_marbles(&marbles)
        } else {
            Ok(marbles::MarblesBoard::new(within_limit(count(n)?)?))
        };
        let board = board.map_err(exception)?;
        within_limit(board.marbles().len()).map(|_| MarblesBoard(board))
    }

    /// The marbles from left to right.
    #[getter]
    fn marbles(&self) -> Vec<usize> {
        self.0.marbles()
    }

    /// Puts the marbles in a random order. A seed gives the same order in every release.
    #[pyo3(signature = (seed = None))]
    fn shuffle(&mut self, seed: Option<&Bound<'_, PyAny>>) -> PyResult<()> {
        match seed {
            Some(seed) => self.0.shuffle_with_seed(count(seed)?),
            None => self.0.shuffle(),
        }
        Ok(())
    }

    /// Swaps the first two marbles.
    fn switch(&mut self) {
        self.0.switch();
    }

    /// Moves the first marble to the end.
    fn rotate(&mut self) {
        self.0.rotate();
    }

    /// Whether the marbles are in order.
    fn is_solved(&self) -> bool {
        self.0.is_solved()
    }

    /// The letters, `S` and `R`, of a shortest solution.
    fn _plan(&self, py: Python<'_>) -> String {
        py.detach(|| marbles::Solver::new(self.0.clone()).moves().collect())
    }

    fn __repr__(&self) -> String {
        self.0.to_string()
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, (Vec<usize>,)) {
        (py.get_type::<MarblesBoard>(), (self.marbles(),))
    }
}

fn within_limit(size: usize) -> PyResult<usize> {
    match size {
        ..=MOST => Ok(size),
        _ => {
            Err(PyValueError::new_err(format!("there are {size} marbles, and the limit is {MOST}")))
        }
    }
}
