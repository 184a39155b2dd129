//! A table that is loaded once however many threads want it, and can be dropped again.

use std::{ops::Deref, sync::Arc, time::Duration};

use parking_lot::{Mutex, MutexGuard, RwLock};
use tripole_tables::{
    Error,
    platform::{Instant, pause},
};

use super::budget::Reservation;
use crate::Cancel;

/// How often a thread that waits for a table or for memory looks again.
pub(super) const POLL: Duration = Duration::from_millis(2);

/// Waits for `lock`, unless `cancel` comes first.
pub(super) fn lock_unless<'a>(
    lock: &'a Mutex<()>,
    cancel: &Cancel,
) -> Result<MutexGuard<'a, ()>, Error> {
    loop {
        if let Some(guard) = lock.try_lock_for(POLL) {
            return Ok(guard);
        } else if cancel.is_cancelled() {
            return Err(Error::Cancelled);
        }
    }
}

/// A table that stays in memory, and counts against the budget, for as long as a search has it.
pub struct Handle<T>(Arc<(T, Reservation)>);

impl<T> Handle<T> {
    /// What it counts against the budget.
    pub(super) fn bytes(&self) -> u64 {
        self.0.1.bytes
    }
}

impl<T> Clone for Handle<T> {
    fn clone(&self) -> Handle<T> {
        Handle(self.0.clone())
    }
}

impl<T> Deref for Handle<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0.0
    }
}

pub(super) struct Cached<T> {
    table: RwLock<Option<Handle<T>>>,
    /// Held by whoever replaces the table, which may take minutes.
    loading: Mutex<()>,
}

impl<T> Default for Cached<T> {
    fn default() -> Cached<T> {
        Cached { table: RwLock::new(None), loading: Mutex::new(()) }
    }
}

impl<T> Cached<T> {
    /// The table, if it is in memory.
    pub fn get(&self) -> Option<Handle<T>> {
        self.table.read().clone()
    }

    /// The table, from `load` if it is not in memory. After a failure the next caller tries again.
    pub fn get_or_load(
        &self,
        cancel: &Cancel,
        load: impl FnOnce() -> Result<(T, Reservation), Error>,
    ) -> Result<Handle<T>, Error> {
        if let Some(table) = self.get() {
            return Ok(table);
        }
        let _loading = self.lock(cancel)?;
        self.get().map_or_else(|| Ok(self.set(load()?)), Ok)
    }

    /// Waits for the right to replace the table, unless `cancel` comes first.
    pub fn lock(&self, cancel: &Cancel) -> Result<MutexGuard<'_, ()>, Error> {
        lock_unless(&self.loading, cancel)
    }

    pub fn set(&self, table: (T, Reservation)) -> Handle<T> {
        self.table.write().insert(Handle(Arc::new(table))).clone()
    }

    /// Forgets the table. Its memory is free when the last handle ends.
    pub fn clear(&self) {
        self.table.write().take();
    }

    /// Frees the table's memory, if its loans end within `patience`. No new ones are made meanwhile,
    /// so that there is never a second copy beside one that is still on handle.
    pub fn evict(&self, patience: Duration, cancel: &Cancel) {
        if let Some(_loading) = self.loading.try_lock() {
            self.release(patience, cancel);
        }
    }

    /// The same, for whoever has the [lock](Cached::lock).
    pub fn release(&self, patience: Duration, cancel: &Cancel) {
        let Some(handle) = self.table.write().take() else { return };
        let start = Instant::now();
        while Arc::strong_count(&handle.0) > 1 {
            if start.elapsed() > patience || cancel.is_cancelled() {
                return *self.table.write() = Some(handle);
            }
            pause(POLL);
        }
    }
}
