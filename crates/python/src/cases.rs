//! The cases of an algorithm set, as tuples that `tripole.cases` gives their names.

use pyo3::prelude::*;
use tripole_solve::{Case, CaseChoice, cases};

use crate::exception;

/// Without `name`, the cases between the two goals.
#[pyfunction]
pub fn list_cases(
    py: Python<'_>,
    puzzle: &str,
    name: Option<&str>,
    start: &str,
    goal: Option<&str>,
) -> PyResult<Vec<(String, String, f64, String)>> {
    let choice = name.map_or(CaseChoice::Between(start, goal), CaseChoice::Set);
    let cases = py.detach(|| cases(&puzzle.parse()?, choice)).map_err(exception)?;
    let row = |it: Case| (it.id, it.group, it.probability, it.position);
    Ok(cases.into_iter().map(row).collect())
}
