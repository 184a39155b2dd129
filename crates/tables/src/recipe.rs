//! The interface between a kind of table, the store, and the code that waits for a table.

use std::{path::Path, time::Duration};

use tripole_core::simd::Simd;

use crate::{Size, memory::Words};

/// A table as the store sees it.
pub struct Table {
    /// The body.
    pub words: Words,
    /// How many positions it holds; an estimate where they are not stored one by one.
    pub entries: u64,
    /// What the build decided, in a form that only its own kind of table reads.
    pub parameters: [u8; 64],
}

/// How to make one table.
pub trait Recipe: Sync {
    /// A name, fit for a file, that no table with other contents has.
    fn name(&self) -> String;

    /// The size of the body.
    fn bytes(&self) -> u64;

    /// Roughly how long one core takes to build it.
    fn build_time(&self) -> Duration;

    /// Builds it on the current rayon pool.
    fn build(&self, simd: Simd, monitor: &dyn Monitor) -> Result<Table, Error>;
}

/// Receives the progress of a table, and may cancel it. Its methods are called from any thread.
pub trait Monitor: Sync {
    /// Whether to give up.
    fn is_cancelled(&self) -> bool {
        false
    }

    /// A build is about to start.
    fn started(&self, _name: &str, _bytes: u64, _path: &Path, _expected: Duration) {}

    /// This share of the build, from 0 to 1, is done.
    fn advanced(&self, _done: f64) {}

    /// The build has ended, well or not.
    fn ended(&self) {}

    /// Something went wrong that does not stop the work.
    fn notice(&self, _text: &str) {}

    /// The wait for a table has begun, advanced or ended, whether it is loaded or built.
    fn waiting(&self, _wait: Wait<'_>) {}
}

/// An event in the wait for a table, whether it is loaded, built here or built by another process.
#[derive(Clone, Copy, Debug)]
pub enum Wait<'a> {
    /// The table of this name and size is wanted.
    Began(&'a str, u64),
    /// So many more of its bytes have been read.
    Read(u64),
    /// It is there, or cannot be had.
    Ended,
}

impl<'a> Wait<'a> {
    /// Tells `monitor` of the wait for `get`, which yields the table of this name and size.
    pub fn during<T>(
        monitor: &dyn Monitor,
        name: &'a str,
        bytes: u64,
        get: impl FnOnce() -> T,
    ) -> T {
        monitor.waiting(Wait::Began(name, bytes));
        let table = get();
        monitor.waiting(Wait::Ended);
        table
    }
}

/// The monitor that hears nothing and never cancels.
pub struct Silent;

impl Monitor for Silent {}

/// Why a table cannot be had.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    /// The monitor asked to stop.
    #[error("cancelled")]
    Cancelled,
    /// The system refused this many bytes.
    #[error("the system refused {} of memory for a table; ask for less with --memory", Size(*.0))]
    NoMemory(u64),
    /// The system refused to start threads.
    #[error("cannot start threads: {0}")]
    NoThreads(String),
}
