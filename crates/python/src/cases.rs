//! The cases of an algorithm set, as tuples that `tripole.cases` gives their names.

use pyo3::{exceptions::PyValueError, prelude::*};
use tripole_algs::cases::{Case, Set, between};

/// Without `name`, the cases between the two goals.
#[pyfunction]
pub fn list_cases(
    py: Python<'_>,
    name: Option<&str>,
    start: &str,
    goal: Option<&str>,
) -> PyResult<Vec<(String, String, f64, String)>> {
    let cases = py.detach(|| match name {
        Some(name) => Set::find(name).map(|set| set.cases()),
        None => between(start, goal),
    });
    let cases = cases.map_err(|cause| PyValueError::new_err(cause.to_string()))?;
    let row = |it: Case| (it.id, it.group, it.probability, it.stickers.to_string());
    Ok(cases.into_iter().map(row).collect())
}
