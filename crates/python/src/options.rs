//! From Python's keywords to the options that the flags also set.

use pyo3::{
    exceptions::{PyTypeError, PyValueError},
    prelude::*,
    types::{PyDict, PyString, PyTuple},
};
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};
use tripole_batch::InputOptions;
use tripole_solve::{Options, PuzzleChoice, Resources};

use crate::{exception, input::Input};

/// Keywords as JSON, from which each struct of options takes those that it knows.
pub struct Keywords(Map<String, Value>);

impl Keywords {
    pub fn of(keywords: &Bound<'_, PyDict>) -> PyResult<Keywords> {
        let puzzle = keywords.get_item("puzzle")?.map(|puzzle| puzzle.to_string());
        let has_cubes =
            puzzle.is_none_or(|it| it.parse().is_ok_and(|it: PuzzleChoice| it.has_cubes()));
        let member = |(name, value): (Bound<'_, PyAny>, Bound<'_, PyAny>)| {
            let name: String = name.extract()?;
            let value = keyword(&name, &value, has_cubes).map_err(|error| {
                blame(
                    &name,
                    error.value(value.py()),
                    error.is_instance_of::<PyTypeError>(value.py()),
                )
            })?;
            Ok((name, value))
        };
        keywords.iter().map(member).collect::<PyResult<_>>().map(Keywords)
    }

    pub fn has(&self, name: &str) -> bool {
        self.0.contains_key(name)
    }

    pub fn options(&self) -> PyResult<Options> {
        self.take()
    }

    pub fn reading(&self) -> PyResult<InputOptions> {
        let reading = self.take::<InputOptions>()?.of_puzzle(self.options()?.puzzle());
        reading.check().map_err(PyValueError::new_err)?;
        Ok(reading)
    }

    pub fn resources(&self) -> PyResult<Resources> {
        self.take()
    }

    /// Each keyword is tried alone first, so that an error can name it.
    pub fn take<T: DeserializeOwned>(&self) -> PyResult<T> {
        for (name, value) in &self.0 {
            let alone = Map::from_iter([(name.clone(), value.clone())]);
            T::deserialize(alone).map_err(|error| {
                blame(name, &error, error.to_string().starts_with("invalid type"))
            })?;
        }
        T::deserialize(&self.0).map_err(|error| PyValueError::new_err(error.to_string()))
    }
}

fn blame(name: &str, cause: impl std::fmt::Display, is_of_type: bool) -> PyErr {
    let message = format!("{name}: {cause}");
    if is_of_type { PyTypeError::new_err(message) } else { PyValueError::new_err(message) }
}

/// Python also takes a list where a flag takes commas, one word where a flag may be repeated, and a
/// `Cube` for a cube.
fn keyword(name: &str, value: &Bound<'_, PyAny>, has_cubes: bool) -> PyResult<Value> {
    let words = || match value.extract().map(|word| vec![word]).or_else(|_| value.extract())? {
        words if Vec::<String>::is_empty(&words) => Err(PyValueError::new_err("the list is empty")),
        words => Ok(words),
    };
    Ok(match name {
        "goal" | "event" | "session" | "steps" | "colors" => words()?.into(),
        "algs" if value.is_instance_of::<PyTuple>() => {
            value.try_iter()?.map(|it| scalar(&it?)).collect::<PyResult<_>>()?
        }
        "algs" => vec![scalar(value)?].into(),
        "moves" | "keep" => words()?.join(",").into(),
        "column" | "puzzle" => value.str()?.to_string().into(),
        "threads" => count::<u16>(value)?.into(),
        "to" if has_cubes => {
            let cube = Input::strictly(value)?.cube().map_err(exception)?;
            cube.stickers().to_string().into()
        }
        _ => scalar(value)?,
    })
}

/// A truth value, a number, a text, a path, or a `timedelta` as its seconds.
fn scalar(value: &Bound<'_, PyAny>) -> PyResult<Value> {
    if let Ok(text) = value.cast::<PyString>() {
        Ok(text.to_string_lossy().into())
    } else if let Ok(truth) = value.extract::<bool>() {
        Ok(truth.into())
    } else if value.extract::<i128>().is_ok() {
        count::<u64>(value).map(Value::from)
    } else if let Ok(path) = value.extract::<std::path::PathBuf>() {
        Ok(path.to_string_lossy().into())
    } else {
        let number = value.call_method0("total_seconds").unwrap_or_else(|_| value.clone());
        let number = serde_json::Number::from_f64(number.extract()?);
        number.map(Value::Number).ok_or_else(|| out_of_range(value))
    }
}

/// A whole number that fits `T`.
pub fn count<T: TryFrom<i128>>(value: &Bound<'_, PyAny>) -> PyResult<T> {
    T::try_from(value.extract()?).map_err(|_| out_of_range(value))
}

fn out_of_range(value: &Bound<'_, PyAny>) -> PyErr {
    PyValueError::new_err(format!("{value} is out of range"))
}
