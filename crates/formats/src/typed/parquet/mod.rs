//! Parquet, through Apache Arrow's crate.
//!
//! That is built without its Arrow half, and unoptimised in the release profile: either would take three
//! times as long. So the loops over each byte of a page are here.

mod leaf;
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
