//! A record as an instance of `tripole.Result`, which is a `dict`; that of an analysis as a plain one.

use pyo3::{
    IntoPyObjectExt,
    prelude::*,
    types::{IntoPyDict, PyDict, PyString},
};
use tripole_formats::record::{Cell, EXTRA, Field, FieldType, Record};

/// Makes the results of one task.
pub struct Recorder {
    class: Py<PyAny>,
    /// Every column as `None`. Copying a dictionary is far quicker than growing one.
    blank: Py<PyDict>,
    fields: Vec<(Py<PyString>, &'static Field)>,
    has_extra: bool,
}

impl Recorder {
    pub fn new(py: Python<'_>, columns: &[String]) -> PyResult<Recorder> {
        let keys = || columns.iter().map(|name| PyString::intern(py, name));
        let field =
            |(key, name): (Bound<'_, PyString>, &String)| Some((key.unbind(), Field::named(name)?));
        let class = match columns.iter().any(|name| name == "solution") {
            true => py.import("tripole._result")?.getattr("Result")?,
            false => py.get_type::<PyDict>().into_any(),
        };
        Ok(Recorder {
            class: class.unbind(),
            blank: keys().map(|key| (key, py.None())).into_py_dict(py)?.unbind(),
            fields: keys().zip(columns).filter_map(field).collect(),
            has_extra: columns.iter().any(|name| name == EXTRA),
        })
    }

    pub fn result<'py>(&self, py: Python<'py>, record: &Record) -> PyResult<Bound<'py, PyDict>> {
        let result = self.class.bind(py).call1((&self.blank,))?.cast_into::<PyDict>()?;
        for (key, field) in &self.fields {
            object(py, (field.get)(record))?.map_or(Ok(()), |value| result.set_item(key, value))?;
        }
        for (name, value) in &record.further {
            result.set_item(&**name, object(py, value.cell())?)?;
        }
        if self.has_extra {
            result.set_item(EXTRA, record.extra.iter().into_py_dict(py)?)?;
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
        Cell::Json(value) => value.to_string().into_py_any(py),
    };
    object.map(Some)
}
