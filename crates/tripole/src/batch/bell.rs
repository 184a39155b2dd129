//! Waking one thread.

use std::{
    sync::{Condvar, Mutex, MutexGuard, PoisonError},
    time::Duration,
};

/// A wake-up call that is remembered if nobody is waiting yet.
#[derive(Default)]
pub struct Bell {
    rung: Mutex<bool>,
    sound: Condvar,
}

impl Bell {
    pub fn ring(&self) {
        *lock(&self.rung) = true;
        self.sound.notify_one();
    }

    /// Returns once the bell has rung since the last wait, or after `patience`.
    pub fn wait(&self, patience: Duration) {
        let waited = self.sound.wait_timeout_while(lock(&self.rung), patience, |rung| !*rung);
        *waited.unwrap_or_else(PoisonError::into_inner).0 = false;
    }
}

/// Locks a value that is only ever replaced whole, so that a panic cannot leave it half changed.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
