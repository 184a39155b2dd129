//! Waiting for other threads without the GIL, and without going deaf to Ctrl-C.

use std::{
    panic::{AssertUnwindSafe, catch_unwind, resume_unwind},
    sync::{
        Mutex, MutexGuard, PoisonError,
        mpsc::{RecvTimeoutError, sync_channel},
    },
    time::Duration,
};

use pyo3::prelude::*;
use tripole::Solver;

/// The longest that Ctrl-C goes unnoticed.
pub const PATIENCE: Duration = Duration::from_millis(50);

/// Runs `work` on a thread of `solver` and waits for it. An error from `attend` ends the wait.
pub fn on_pool<T: Send + 'static>(
    py: Python<'_>,
    solver: &Solver,
    work: impl FnOnce() -> T + Send + 'static,
    attend: impl Fn() -> PyResult<()>,
) -> PyResult<T> {
    let (sender, receiver) = sync_channel(1);
    solver.pool().spawn(move || drop(sender.send(catch_unwind(AssertUnwindSafe(work)))));
    let receiver = Mutex::new(receiver);
    loop {
        let received = py.detach(|| lock(&receiver).recv_timeout(PATIENCE));
        attend()?;
        match received {
            Ok(result) => return Ok(result.unwrap_or_else(|panic| resume_unwind(panic))),
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => unreachable!("the work always reports its end"),
        }
    }
}

/// Locks a value that a panic cannot leave half changed.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
