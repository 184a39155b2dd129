//! Waiting for other threads without the GIL, and without going deaf to Ctrl-C.

use std::{
    panic::{AssertUnwindSafe, catch_unwind, resume_unwind},
    sync::mpsc::{RecvTimeoutError, sync_channel},
    time::Duration,
};

use parking_lot::Mutex;
use pyo3::prelude::*;

use crate::log_queue::LogQueue;

/// The longest that Ctrl-C goes unnoticed.
pub const PATIENCE: Duration = Duration::from_millis(50);

/// Has `spawn` run `work` on another thread, and flushes `log` until it is done or Ctrl-C comes.
pub fn wait_for<T: Send + 'static>(
    py: Python<'_>,
    spawn: impl FnOnce(Box<dyn FnOnce() + Send>),
    work: impl FnOnce() -> T + Send + 'static,
    log: &LogQueue,
) -> PyResult<T> {
    let (sender, receiver) = sync_channel(1);
    spawn(Box::new(move || drop(sender.send(catch_unwind(AssertUnwindSafe(work))))));
    let receiver = Mutex::new(receiver);
    loop {
        let received = py.detach(|| receiver.lock().recv_timeout(PATIENCE));
        log.flush(py)?;
        match received {
            Ok(result) => return Ok(result.unwrap_or_else(|panic| resume_unwind(panic))),
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => unreachable!("the work always reports its end"),
        }
    }
}
