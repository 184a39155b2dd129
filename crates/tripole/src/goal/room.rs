//! The memory that all of a solver's goal tables share, and how far its batch has come.

use std::sync::{
    Arc, OnceLock,
    atomic::{AtomicU64, Ordering::Relaxed},
};

use tripole_tables::memory;

use crate::settings::Settings;

const MOST_UNASKED: u64 = 2 << 30;

pub(super) struct Room {
    size: OnceLock<u64>,
    taken: AtomicU64,
    expected: Option<u64>,
    begun: AtomicU64,
}

/// Some of a room's bytes, until it is dropped.
pub(super) struct Lease {
    room: Arc<Room>,
    pub bytes: u64,
}

impl Room {
    /// The room that is left when `beside` bytes of the budget go to other tables.
    pub fn new(settings: &Settings, beside: u64) -> Room {
        let size = settings.memory.map(|bytes| bytes.saturating_sub(beside));
        Room {
            size: size.map_or_else(OnceLock::new, OnceLock::from),
            taken: AtomicU64::new(0),
            expected: settings.expected_cubes,
            begun: AtomicU64::new(0),
        }
    }

    /// The bytes that no table has.
    pub fn free(&self) -> u64 {
        let size = self.size.get_or_init(|| MOST_UNASKED.min(memory::available() / 2));
        size.saturating_sub(self.taken.load(Relaxed))
    }

    /// Whether tables have over half of it.
    pub fn is_crowded(&self) -> bool {
        self.size.get().is_some_and(|size| self.taken.load(Relaxed) > size / 2)
    }

    pub fn lease(self: &Arc<Room>, bytes: u64) -> Lease {
        self.taken.fetch_add(bytes, Relaxed);
        Lease { room: self.clone(), bytes }
    }

    /// Counts a cube.
    pub fn begin(&self) {
        self.begun.fetch_add(1, Relaxed);
    }

    /// The cubes so far, and those that are still to come with the one in hand. A batch of unknown
    /// length is taken to be half done.
    pub fn progress(&self) -> (f64, f64) {
        let begun = self.begun.load(Relaxed).max(1);
        let to_come = self.expected.and_then(|all| all.checked_sub(begun - 1)).filter(|&n| n > 0);
        (begun as f64, to_come.unwrap_or(begun) as f64)
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        self.room.taken.fetch_sub(self.bytes, Relaxed);
    }
}
