//! Values that must not be used after a fork.

use std::process;

use pyo3::{exceptions::PyRuntimeError, prelude::*};

/// A value that shares locks with threads, none of which exist in a forked child.
pub struct Unforked<T> {
    /// Only `drop` takes it.
    value: Option<T>,
    owner: u32,
}

impl<T> Unforked<T> {
    pub fn new(value: T) -> Self {
        Unforked { value: Some(value), owner: process::id() }
    }

    /// The value, or in a child an error instead of a wait without end.
    pub fn get(&self) -> PyResult<&T> {
        let value = self.value.as_ref().filter(|_| self.owner == process::id());
        value.ok_or_else(|| {
            PyRuntimeError::new_err("solve_many cannot go on after a fork; call it in the child")
        })
    }
}

impl<T> Drop for Unforked<T> {
    fn drop(&mut self) {
        if self.owner != process::id() {
            std::mem::forget(self.value.take());
        }
    }
}
