//! Parquet files, through Apache Arrow's crate: rows of text out, and encoded pages in.
//!
//! This crate knows nothing of cubes. Its library is large and generic, so it is a crate of its own, which a
//! build can leave out or leave unoptimised. What is done for each string or integer is `#[inline]`, and so is
//! compiled in the caller, with its optimisation.
//! It is internal to Tripole and may change in any release; use the `tripole` crate.

mod pages;
mod read;
mod text;
mod write;

use std::io;

pub use pages::BytesFrom;
use parquet::errors::ParquetError;
pub use read::Reader;
pub use write::Writer;

/// The type of a column, any value of which may be null.
#[derive(Clone, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Kind {
    Bool,
    Integer,
    Number,
    Text,
    List(Box<Kind>),
    Struct(Vec<(&'static str, Kind)>),
}

/// `error`, or the failure to read or write that is behind it.
fn plain(error: ParquetError) -> io::Error {
    match error {
        ParquetError::External(cause) => cause.downcast().map_or_else(io::Error::other, |it| *it),
        ParquetError::General(cause) | ParquetError::EOF(cause) => io::Error::other(cause),
        other => io::Error::other(other),
    }
}
