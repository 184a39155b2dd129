//! A record as an instance of `tripole.Result`, which is a `dict`; that of an analysis as a plain one.

use pyo3::{
    IntoPyObjectExt,
    prelude::*,
    types::{IntoPyDict, PyDict, PyString},
};
use tripole_formats::record::{Cell, Column, MethodStep, Record, Schema};

/// Makes a dictionary of each record of one schema.
pub struct DictBuilder {
    class: Py<PyAny>,
    /// Every column as `None`. Copying a dictionary is far quicker than growing one.
    blank: Py<PyDict>,
    columns: Vec<(Py<PyString>, Column)>,
}

impl DictBuilder {
    pub fn new(py: Python<'_>, schema: &Schema) -> PyResult<DictBuilder> {
        let keys = || schema.names().map(|name| PyString::intern(py, name));
        let class = match schema.steps().is_empty() {
            true => py.import("tripole._result")?.getattr("Result")?,
            false => py.get_type::<PyDict>().into_any(),
        };
        Ok(DictBuilder {
            class: class.unbind(),
            blank: keys().map(|key| (key, py.None())).into_py_dict(py)?.unbind(),
            columns: keys().map(Bound::unbind).zip(schema.columns().iter().cloned()).collect(),
        })
    }

    pub fn result<'py>(&self, py: Python<'py>, record: &Record) -> PyResult<Bound<'py, PyDict>> {
        let result = self.class.bind(py).call1((&self.blank,))?.cast_into::<PyDict>()?;
        for (key, column) in &self.columns {
            object(py, column.cell(record))?.map_or(Ok(()), |value| result.set_item(key, value))?;
        }
        Ok(result)
    }
}

fn object(py: Python<'_>, cell: Cell<'_>) -> PyResult<Option<Py<PyAny>>> {
    let object = match cell {
        Cell::Null => return Ok(None),
        Cell::Bool(truth) => truth.into_py_any(py),
        Cell::Count(count) => count.into_py_any(py),
        Cell::Number(number) => number.into_py_any(py),
        Cell::Text(text) => text.into_py_any(py),
        Cell::Texts(texts) => texts.into_py_any(py),
        Cell::Numbers(numbers) => numbers.into_py_any(py),
        Cell::Steps(steps) => {
            steps.iter().map(|it| step(py, it)).collect::<PyResult<Vec<_>>>()?.into_py_any(py)
        }
        Cell::Pairs(pairs) => pairs.iter().into_py_dict(py)?.into_py_any(py),
        Cell::Json(value) => value.to_string().into_py_any(py),
    };
    object.map(Some)
}

fn step<'py>(py: Python<'py>, step: &MethodStep) -> PyResult<Bound<'py, PyDict>> {
    let dict = [("name", &step.name), ("moves", &step.moves)].into_py_dict(py)?;
    dict.set_item("length", step.length)?;
    dict.set_item("total", step.total).map(|()| dict)
}
