//! News of long work, for progress displays.

use std::{path::Path, time::Duration};

/// Something that a user who is waiting would like to know.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Event<'a> {
    /// A table is about to be built.
    #[non_exhaustive]
    BuildStarted {
        /// The table's name.
        table: &'a str,
        /// Its size.
        bytes: u64,
        /// The file that will keep it.
        path: &'a Path,
        /// A rough estimate of the time that it will take.
        expected: Duration,
    },
    /// The build has advanced.
    #[non_exhaustive]
    BuildAdvanced {
        /// The share that is done, from 0 to 1.
        done: f64,
    },
    /// The build has ended.
    BuildEnded,
    /// A long search has proved that no solution is shorter than `depth`, and is trying that length.
    #[non_exhaustive]
    Searching {
        /// The length being tried.
        depth: u32,
    },
    /// A sentence for the user: a damaged table, a folder that cannot be written, some advice.
    Notice(&'a str),
}
