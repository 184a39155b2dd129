//! `tripole._native`: the solver and the batch as Python objects. The package in `python/` is its face.
//!
//! No thread of ours ever touches Python. Work runs on the solver's threads, while the caller waits
//! for it without the GIL and wakes now and then to look for Ctrl-C.

#![cfg(feature = "extension")]

mod cases;
mod cube;
mod engine;
mod file;
mod input;
mod log_queue;
mod marbles;
mod options;
mod record;
mod stream;
mod table;
mod unforked;
mod waiting;

use pyo3::{
    PyClass,
    exceptions::{PyOSError, PyRuntimeError, PyValueError},
    prelude::*,
};
use tripole_formats::record::FIELDS;
use tripole_solve::Error;

#[pymodule]
fn _native(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add("__version__", env!("CARGO_PKG_VERSION"))?;
    module.add("FIELDS", Vec::from_iter(FIELDS.iter().map(|field| field.name)))?;
    module.add_function(wrap_pyfunction!(cases::list_cases, module)?)?;
    module.add_function(wrap_pyfunction!(file::stream_file, module)?)?;
    module.add_function(wrap_pyfunction!(file::write_file, module)?)?;
    add_class::<cube::Cube>(module)?;
    add_class::<engine::Engine>(module)?;
    add_class::<marbles::MarblesBoard>(module)?;
    add_class::<stream::CubeSender>(module)?;
    add_class::<table::Table>(module)?;
    add_class::<stream::Stream>(module)
}

fn add_class<T: PyClass>(module: &Bound<'_, PyModule>) -> PyResult<()> {
    // Python aligns its objects less than a packed cube needs, so a class must box any that it holds.
    const { assert!(align_of::<T>() <= 8) };
    module.add_class::<T>()
}

fn exception(error: Error) -> PyErr {
    match error {
        Error::InvalidCube(cause) | Error::InvalidBoard(cause) | Error::InvalidOptions(cause) => {
            PyValueError::new_err(cause)
        }
        Error::File(cause) => PyOSError::new_err(cause),
        other => PyRuntimeError::new_err(other.to_string()),
    }
}
