//! From Python's keywords to a solver's options.

use std::{path::PathBuf, str::FromStr, time::Duration};

use pyo3::{
    exceptions::{PyTypeError, PyValueError},
    prelude::*,
    types::{PyDict, PyString},
};
use tripole::{Cube, Error, SolverBuilder, units};
use tripole_formats::read;

use crate::{exception, input::Input};

type Value<'py> = Bound<'py, PyAny>;

#[derive(Default)]
pub struct Options {
    pub builder: SolverBuilder,
    pub reading: read::Options,
}

impl Options {
    pub fn of(keywords: &Bound<'_, PyDict>) -> PyResult<Options> {
        keywords.iter().try_fold(Options::default(), |options, (name, value)| {
            let name: &str = name.extract()?;
            options.with(name, &value).map_err(|error| blame(value.py(), name, &error))
        })
    }

    fn with(self, name: &str, value: &Value<'_>) -> PyResult<Options> {
        let Options { mut builder, mut reading } = self;
        match name {
            "optimal" => builder = builder.optimal(value.extract()?),
            "metric" => builder = builder.metric(parsed(value)?),
            "max_length" => builder = builder.max_length(count(value)?),
            "time_limit" => builder = builder.time_limit(duration(value)?),
            "engine" => builder = builder.engine(parsed(value)?),
            "goal" => builder = words(value)?.into_iter().fold(builder, SolverBuilder::goal),
            "to" => builder = builder.to(cube(value)?),
            "moves" => builder = builder.moves(words(value)?.join(",")),
            "any_orientation" => builder = builder.any_orientation(value.extract()?),
            "auf" => builder = builder.auf(value.extract()?),
            "all" => builder = builder.all(value.extract()?),
            "slack" => builder = builder.slack(count(value)?),
            "max_solutions" => builder = builder.max_solutions(count(value)?),
            "memory" => builder = builder.memory(size(value)?),
            "tables" => builder = builder.tables(value.extract::<PathBuf>()?),
            "share_tables" => builder = builder.share_tables(value.extract()?),
            "threads" => builder = builder.threads(count::<u16>(value)?.into()),
            "face_order" => reading.face_order = parsed(value)?,
            "input_format" => reading.format = parsed(value)?,
            _ => return Err(PyTypeError::new_err("there is no such option")),
        }
        Ok(Options { builder, reading })
    }
}

/// Names the option in its error.
fn blame(py: Python<'_>, name: &str, error: &PyErr) -> PyErr {
    let message = format!("{name}: {}", error.value(py));
    match error.is_instance_of::<PyTypeError>(py) {
        true => PyTypeError::new_err(message),
        false => PyValueError::new_err(message),
    }
}

fn parsed<T: FromStr<Err: ToString>>(value: &Value<'_>) -> PyResult<T> {
    let text: &str = value.extract()?;
    text.parse().map_err(|cause: T::Err| PyValueError::new_err(cause.to_string()))
}

/// One text, or several.
fn words(value: &Value<'_>) -> PyResult<Vec<String>> {
    match value.extract::<String>().map(|word| vec![word]).or_else(|_| value.extract())? {
        words if words.is_empty() => Err(PyValueError::new_err("the list is empty")),
        words => Ok(words),
    }
}

fn cube(value: &Value<'_>) -> PyResult<Cube> {
    Input::strictly(value)?.read(&read::Options::default()).cube.map_err(exception)
}

/// A whole number that fits `T`.
pub fn count<T: TryFrom<i128>>(value: &Value<'_>) -> PyResult<T> {
    let number: i128 = value.extract()?;
    T::try_from(number).map_err(|_| PyValueError::new_err(format!("{number} is out of range")))
}

/// The value as `read` takes it, if it is text.
fn written<T>(value: &Value<'_>, read: fn(&str) -> Result<T, Error>) -> Option<PyResult<T>> {
    Some(read(&value.cast::<PyString>().ok()?.to_string_lossy()).map_err(exception))
}

/// `"10ms"`, a `timedelta` or a number of seconds.
fn duration(value: &Value<'_>) -> PyResult<Duration> {
    written(value, units::parse_duration).unwrap_or_else(|| {
        let seconds = value.call_method0("total_seconds").unwrap_or_else(|_| value.clone());
        Duration::try_from_secs_f64(seconds.extract()?)
            .map_err(|_| PyValueError::new_err(format!("{value} is out of range")))
    })
}

/// `"8GiB"` or a number of bytes, such as `2e9`.
fn size(value: &Value<'_>) -> PyResult<u64> {
    written(value, units::parse_size).unwrap_or_else(|| Ok(value.extract::<f64>()? as u64))
}
