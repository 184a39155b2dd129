//! The one way in which a thread waits, be it for a table or for memory.

use std::{
    sync::atomic::{AtomicBool, Ordering::SeqCst},
    time::Duration,
};

use parking_lot::{Condvar, Mutex};
use tripole_tables::{Error, platform::Instant};

use crate::Cancel;

/// A signal handler can set a [`Cancel`] but cannot wake a thread, so a sleeper looks this often.
const CANCEL_CHECK: Duration = Duration::from_millis(100);

/// How often memory or a lock has been released. That is rare, so all solvers share one count.
static RELEASES: Mutex<u64> = Mutex::new(0);
static RELEASED: Condvar = Condvar::new();

/// Wakes every thread that is in [`until`].
pub(super) fn notify() {
    *RELEASES.lock() += 1;
    RELEASED.notify_all();
}

/// Sleeps until `is_ready`, which is asked again after each release, or until `patience` runs out.
pub(super) fn until(
    cancel: &Cancel,
    patience: Duration,
    mut is_ready: impl FnMut() -> bool,
) -> Result<(), Error> {
    let start = Instant::now();
    loop {
        let seen = *RELEASES.lock();
        // A browser has no other thread to wait for.
        if is_ready() || cfg!(target_family = "wasm") {
            return Ok(());
        }
        let mut releases = RELEASES.lock();
        while *releases == seen {
            let Some(left) = patience.checked_sub(start.elapsed()) else { return Ok(()) };
            if cancel.is_cancelled() {
                return Err(Error::Cancelled);
            }
            RELEASED.wait_for(&mut releases, left.min(CANCEL_CHECK));
        }
    }
}

/// A lock that may be held for minutes, so that the wait for it can be cancelled.
#[derive(Default)]
pub(crate) struct Lock(AtomicBool);

pub(crate) struct Guard<'a>(&'a Lock);

impl Lock {
    pub fn acquire(&self, cancel: &Cancel) -> Result<Guard<'_>, Error> {
        until(cancel, Duration::MAX, || !self.0.swap(true, SeqCst)).map(|()| Guard(self))
    }
}

impl Drop for Guard<'_> {
    fn drop(&mut self) {
        self.0.0.store(false, SeqCst);
        notify();
    }
}
