//! What happens on the workers, on its way to Python's `logging`.

use std::{mem, sync::Arc, time::Duration};

use parking_lot::Mutex;
use pyo3::prelude::*;
use tripole_batch::Say;
use tripole_solve::{Event, Listener};
use tripole_tables::Size;

/// A longer build is logged as a warning, which Python shows by default, lest it look like a hang.
const LONG_BUILD: Duration = Duration::from_secs(10);

/// Messages, each with the name of the method that logs it. Clones are the same queue.
#[derive(Clone, Default)]
pub struct LogQueue(Arc<Mutex<Vec<(&'static str, String)>>>);

impl LogQueue {
    pub fn listener(&self) -> Listener {
        let queue = self.0.clone();
        Arc::new(move |event| queue.lock().extend(worth_telling(event)))
    }

    /// For what a batch says of its files.
    pub fn say(&self) -> Say {
        let queue = self.0.clone();
        Arc::new(move |line| {
            let is_plain = !["warning", "error", "note"].iter().any(|word| line.starts_with(word));
            queue.lock().push((if is_plain { "info" } else { "warning" }, line.to_owned()));
        })
    }

    /// Logs what has happened, and lets Python handle signals.
    pub fn flush(&self, py: Python<'_>) -> PyResult<()> {
        let messages = mem::take(&mut *self.0.lock());
        for (level, message) in messages {
            let logger = py.import("logging")?.call_method1("getLogger", ("tripole",))?;
            logger.call_method1(level, (message,))?;
        }
        py.check_signals()
    }
}

fn worth_telling(event: Event<'_>) -> Option<(&'static str, String)> {
    match event {
        Event::BuildStarted { table, bytes, path, expected, .. } => {
            let (size, seconds) = (Size(bytes), expected.as_secs() + 1);
            let text =
                format!("building {table} ({size}, about {seconds} s) in {}", path.display());
            Some((if expected > LONG_BUILD { "warning" } else { "info" }, text))
        }
        Event::SweepStarted { cubes: cubes @ 2.., depth, expected, .. } => {
            let seconds = expected.as_secs() + 1;
            let text = format!(
                "searching {cubes} cubes together from depth {depth}, for about {seconds} s"
            );
            Some(("info", text))
        }
        Event::Notice(text) => Some(("warning", text.to_owned())),
        _ => None,
    }
}
