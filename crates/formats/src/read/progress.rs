//! How far a reader has come.

use std::sync::{
    Arc,
    atomic::{AtomicU64, Ordering::Relaxed},
};

/// A live view of a reader, which another thread may watch.
#[derive(Clone, Debug, Default)]
pub struct Progress(pub(super) Arc<Counts>);

#[derive(Debug, Default)]
pub(super) struct Counts {
    pub total: Option<u64>,
    pub consumed: AtomicU64,
    pub skipped: AtomicU64,
}

impl Progress {
    /// The size of the file in bytes. A pipe has none.
    pub fn total(&self) -> Option<u64> {
        self.0.total
    }

    /// How many of the file's bytes the entries so far account for; an estimate, if it is packed.
    pub fn consumed(&self) -> u64 {
        self.0.consumed.load(Relaxed)
    }

    /// How many scrambles of other puzzles and events were passed over.
    pub fn skipped(&self) -> u64 {
        self.0.skipped.load(Relaxed)
    }
}
