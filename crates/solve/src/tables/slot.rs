//! A place for one table, which is loaded once however many threads want it, and can be replaced.

use std::{
    ops::Deref,
    sync::{Arc, Weak},
};

use parking_lot::{Mutex, RwLock};
use tripole_tables::Error;

use super::{
    budget::Reservation,
    chooser::Choice,
    wait::{self, Guard, Lock},
};
use crate::{Cancel, context::Context};

/// Keeps a table in memory, and its bytes reserved, until the last clone is dropped.
pub struct Handle<T>(Arc<(T, Option<Reservation>)>);

impl<T> Handle<T> {
    /// What it counts against the budget.
    pub(super) fn bytes(&self) -> u64 {
        self.0.1.as_ref().map_or(0, Reservation::bytes)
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

pub(super) struct Slot<T> {
    table: RwLock<Option<Handle<T>>>,
    /// The table even after [`Slot::clear`], so that no copy is loaded while a search still has it.
    last: Mutex<Weak<(T, Option<Reservation>)>>,
    /// Held by whoever loads or replaces the table.
    loading: Lock,
    /// The predicted seconds of the searches on this table, and the sum at which a choice is next due.
    searched: Mutex<(f64, f64)>,
}

impl<T> Default for Slot<T> {
    fn default() -> Slot<T> {
        let (table, last, loading, searched) = Default::default();
        Slot { table, last, loading, searched }
    }
}

impl<T> Slot<T> {
    /// The table, if it is in memory.
    pub fn get(&self) -> Option<Handle<T>> {
        self.table.read().clone()
    }

    /// The table, from `load` if it is not in memory. After a failure the next caller tries again.
    pub fn get_or_load(
        &self,
        cancel: &Cancel,
        load: impl FnOnce() -> Result<(T, Option<Reservation>), Error>,
    ) -> Result<Handle<T>, Error> {
        if let Some(table) = self.get() {
            return Ok(table);
        }
        let _loading = self.loading.acquire(cancel)?;
        self.restore().map_or_else(|| Ok(self.set(load()?)), Ok)
    }

    /// Counts a search of about so many `seconds`, and says whether to choose again before it.
    ///
    /// Choosing looks at the store, so it is due only when the searches have grown by a quarter or
    /// by a tenth of a second.
    pub fn is_choice_due(&self, seconds: f64) -> bool {
        let (sum, due) = &mut *self.searched.lock();
        *sum += seconds;
        let is_due = *sum >= *due;
        if is_due {
            *due = *sum + (*sum / 4.0).min(0.1);
        }
        is_due
    }

    /// Replaces the table if `choose`, which sees the present one, names another for `load` to get.
    /// Returns what the slot then has. The caller must hold no handle, since its memory may be needed.
    pub fn replace<C>(
        &self,
        cx: &Context<'_>,
        choose: impl FnOnce(Option<&Handle<T>>) -> Option<Choice<C>>,
        load: impl FnOnce(C) -> Result<T, Error>,
    ) -> Result<Option<Handle<T>>, Error> {
        let (tables, cancel) = (cx.tables, cx.caller.cancel);
        let _loading = self.loading.acquire(cancel)?;
        let old = self.restore();
        let Some(Choice { candidate, bytes, patience }) = choose(old.as_ref()) else {
            return Ok(old);
        };
        if patience.is_some()
            && bytes > tables.budget.free() + old.as_ref().map_or(0, Handle::bytes)
        {
            return Ok(old);
        }
        drop(old);
        self.clear();
        let mut reservation = None;
        match patience {
            None => reservation = Some(tables.claim(bytes, cancel)?),
            Some(patience) => wait::until(cancel, patience, || {
                let is_held = self.last.lock().strong_count() > 0;
                reservation = tables.budget.reserve(bytes);
                reservation.is_some() || !is_held
            })?,
        }
        match reservation {
            Some(_) => Ok(Some(self.set((load(candidate)?, reservation)))),
            None => Ok(self.restore()),
        }
    }

    /// Lets go of the table. Its memory is free when the last handle is dropped.
    pub fn clear(&self) {
        self.table.write().take();
    }

    /// The same for good. Nothing is loaded while the guard lives.
    pub fn discard(&self, cancel: &Cancel) -> Result<Guard<'_>, Error> {
        let loading = self.loading.acquire(cancel)?;
        (*self.table.write(), *self.last.lock()) = (None, Weak::new());
        Ok(loading)
    }

    fn restore(&self) -> Option<Handle<T>> {
        let table = Handle(self.last.lock().upgrade()?);
        Some(self.table.write().insert(table).clone())
    }

    fn set(&self, table: (T, Option<Reservation>)) -> Handle<T> {
        let table = Arc::new(table);
        (*self.last.lock(), *self.searched.lock()) = (Arc::downgrade(&table), (0.0, 0.0));
        self.table.write().insert(Handle(table)).clone()
    }
}
