//! Records as a Parquet file in memory, which Arrow reads without a Python object for any of them.

use std::io;

use parking_lot::Mutex;
use pyo3::prelude::*;
use tripole_formats::{
    record::{Record, Schema},
    typed::MemoryFile,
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
        Ok(py.detach(|| self.0.lock().take().expect(UNFINISHED).file.finish())?.0)
    }
}

struct TableBuilder {
    encoder: Encoder,
    file: MemoryFile,
}

impl TableBuilder {
    fn new(schema: Schema) -> io::Result<TableBuilder> {
        let encoder = Encoder::new(Format::Parquet, false, schema);
        let file = MemoryFile::new(Format::Parquet, encoder.columns().clone())?;
        Ok(TableBuilder { encoder, file })
    }

    fn add(&mut self, records: Vec<Record>) -> io::Result<()> {
        let mut rows = Vec::new();
        records.into_iter().for_each(|record| self.encoder.write(&record, &mut rows));
        self.file.write(&rows)
    }
}
