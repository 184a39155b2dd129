//! A value that is slow to make, made once however many threads want it.

use std::{
    sync::{Mutex, MutexGuard, OnceLock, TryLockError},
    time::Duration,
};

use tripole_tables::Error;

use crate::Cancel;

pub(crate) struct Slot<T> {
    value: OnceLock<T>,
    making: Mutex<()>,
}

impl<T> Default for Slot<T> {
    fn default() -> Slot<T> {
        Slot { value: OnceLock::new(), making: Mutex::new(()) }
    }
}

impl<T> Slot<T> {
    /// The value, from `make` if nobody has made it yet. After a failure the next caller tries again.
    pub fn get(
        &self,
        cancel: &Cancel,
        make: impl FnOnce() -> Result<T, Error>,
    ) -> Result<&T, Error> {
        if let Some(value) = self.value.get() {
            return Ok(value);
        }
        let _turn = wait_for(&self.making, cancel)?;
        match self.value.get() {
            Some(value) => Ok(value),
            None => make().map(|value| self.value.get_or_init(|| value)),
        }
    }
}

/// Locks `turn`, unless `cancel` comes first: its holder may be building a table for minutes.
pub(crate) fn wait_for<'a>(
    turn: &'a Mutex<()>,
    cancel: &Cancel,
) -> Result<MutexGuard<'a, ()>, Error> {
    loop {
        match turn.try_lock() {
            Ok(guard) => return Ok(guard),
            Err(TryLockError::Poisoned(poisoned)) => return Ok(poisoned.into_inner()),
            Err(TryLockError::WouldBlock) if cancel.is_cancelled() => return Err(Error::Cancelled),
            Err(TryLockError::WouldBlock) => std::thread::sleep(Duration::from_millis(2)),
        }
    }
}
