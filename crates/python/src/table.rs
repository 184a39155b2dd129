//! Records as a Parquet file in memory, which Arrow reads without a Python object for any of them.

use std::{
    io::{self, Write},
    sync::Arc,
};

use parking_lot::Mutex;
use pyo3::prelude::*;
use tripole_formats::{
    record::{Record, Schema},
    typed::{TableWriter, journal, writer_of},
    write::{Encoder, Format},
};

/// The records so far, until it is finished.
#[pyclass(module = "tripole._native", frozen)]
pub struct Table(Mutex<Option<TableBuilder>>);

impl Table {
    pub fn new(schema: Schema) -> PyResult<Table> {
        Ok(Table(Mutex::new(Some(TableBuilder::new(schema)?))))
    }

    pub fn add(&self, records: Vec<Record>) -> io::Result<()> {
        self.0.lock().as_mut().expect(UNFINISHED).add(records)
    }
}

const UNFINISHED: &str = "a table is finished once, after its last record";

#[pymethods]
impl Table {
    /// The whole file.
    fn finish(&self, py: Python<'_>) -> PyResult<Vec<u8>> {
        Ok(py.detach(|| self.0.lock().take().expect(UNFINISHED).finish())?)
    }
}

struct TableBuilder {
    encoder: Encoder,
    writer: Box<dyn TableWriter>,
    file: SharedBytes,
}

#[derive(Clone, Default)]
struct SharedBytes(Arc<Mutex<Vec<u8>>>);

impl Write for SharedBytes {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.lock().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl TableBuilder {
    fn new(schema: Schema) -> io::Result<TableBuilder> {
        let (encoder, file) =
            (Encoder::new(Format::Parquet, false, schema), SharedBytes::default());
        let writer =
            writer_of(Format::Parquet)?(encoder.columns().clone(), Box::new(file.clone()))?;
        Ok(TableBuilder { encoder, writer, file })
    }

    fn add(&mut self, records: Vec<Record>) -> io::Result<()> {
        let mut rows = Vec::new();
        records.into_iter().for_each(|record| self.encoder.write(&record, &mut rows));
        let mut rows = &rows[..];
        std::iter::from_fn(|| journal::take(&mut rows)).try_for_each(|row| self.writer.write(row))
    }

    fn finish(self) -> io::Result<Vec<u8>> {
        self.writer.finish()?;
        Ok(std::mem::take(&mut self.file.0.lock()))
    }
}
