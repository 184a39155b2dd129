//! Parquet, through the column readers and writers of Apache Arrow's crate.
//!
//! Its Arrow half would take three times as long to build, and records are rows anyway.

mod pages;
mod read;
mod text;
mod write;

use std::io;

use parquet::errors::ParquetError;

pub(super) use self::{read::read, write::start};

/// `error`, or the failure to read or write that is behind it.
fn plain(error: ParquetError) -> io::Error {
    match error {
        ParquetError::External(cause) => cause.downcast().map_or_else(io::Error::other, |it| *it),
        ParquetError::General(cause) | ParquetError::EOF(cause) => io::Error::other(cause),
        other => io::Error::other(other),
    }
}
