//! How far a reader has come.

use std::sync::{
    Arc,
    atomic::{AtomicU64, Ordering::Relaxed},
};

/// A live view of a reader, which another thread may watch.
#[derive(Clone, Debug, Default)]
pub struct Progress(Arc<Counts>);

#[derive(Debug, Default)]
struct Counts {
    total: Option<u64>,
    /// The bits of the share that is read.
    share: AtomicU64,
    skipped: AtomicU64,
}

impl Progress {
    /// The size of the file in bytes. A pipe has none.
    pub fn total(&self) -> Option<u64> {
        self.0.total
    }

    /// How many of the file's bytes the entries so far account for; an estimate, if it is packed.
    pub fn consumed(&self) -> u64 {
        (f64::from_bits(self.0.share.load(Relaxed)) * self.0.total.unwrap_or(0) as f64).round()
            as u64
    }

    /// How many scrambles of other puzzles and events were passed over.
    pub fn skipped(&self) -> u64 {
        self.0.skipped.load(Relaxed)
    }

    pub(super) fn new(total: Option<u64>) -> Progress {
        Progress(Arc::new(Counts { total, ..Counts::default() }))
    }

    /// Notes that this share of the file is read.
    pub(super) fn reach(&self, share: f64) {
        self.0.share.store(share.to_bits(), Relaxed);
    }

    pub(super) fn skip(&self) {
        self.0.skipped.fetch_add(1, Relaxed);
    }
}
