//! News of long work, for progress displays.

use std::{path::Path, sync::Arc, time::Duration};

use tripole_tables::{Monitor, Wait};

use crate::Cancel;

/// Something that a user who is waiting would like to know.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Event<'a> {
    /// A table is about to be built.
    #[non_exhaustive]
    BuildStarted {
        /// The table's name.
        table: &'a str,
        /// Its size.
        bytes: u64,
        /// The file that will keep it.
        path: &'a Path,
        /// A rough estimate of the time that it will take.
        expected: Duration,
    },
    /// The build has advanced.
    #[non_exhaustive]
    BuildAdvanced {
        /// The share that is done, from 0 to 1.
        done: f64,
    },
    /// The build has ended.
    BuildEnded,
    /// A search has proved that no solution is shorter than `depth`, and is trying that length.
    #[non_exhaustive]
    Searching {
        /// The length being tried.
        depth: u32,
        /// A rough estimate of the core time that ruling that length out would take.
        expected: Duration,
    },
    /// Some cubes of a batch are about to be searched together.
    #[non_exhaustive]
    SweepStarted {
        /// How many.
        cubes: usize,
        /// The least length that is being tried.
        depth: u32,
        /// A rough estimate of the time that it will take.
        expected: Duration,
    },
    /// That search has advanced.
    #[non_exhaustive]
    SweepAdvanced {
        /// The share that is done, from 0 to 1.
        done: f64,
    },
    /// That search has ended.
    SweepEnded,
    /// A sentence for the user: a damaged table, a folder that cannot be written, some advice.
    Notice(&'a str),
}

/// Hears events, from any thread.
pub type Listener = Arc<dyn Fn(Event<'_>) + Send + Sync>;

/// Hears of all the time that goes to tables, from any thread.
pub type WaitListener = Arc<dyn Fn(Wait<'_>) + Send + Sync>;

/// The caller of some work: who hears its news, and who may stop it.
#[derive(Clone, Copy)]
pub struct Caller<'a> {
    /// Who hears.
    pub listener: Option<&'a Listener>,
    /// Who hears of the waits for tables.
    pub waits: Option<&'a WaitListener>,
    /// What stops it.
    pub cancel: &'a Cancel,
}

impl Caller<'_> {
    /// Passes `event` on.
    pub fn tell(&self, event: Event<'_>) {
        if let Some(listener) = self.listener {
            listener(event);
        }
    }
}

impl Monitor for Caller<'_> {
    fn is_cancelled(&self) -> bool {
        self.cancel.is_cancelled()
    }

    fn started(&self, table: &str, bytes: u64, path: &Path, expected: Duration) {
        self.tell(Event::BuildStarted { table, bytes, path, expected });
    }

    fn advanced(&self, done: f64) {
        self.tell(Event::BuildAdvanced { done });
    }

    fn ended(&self) {
        self.tell(Event::BuildEnded);
    }

    fn notice(&self, text: &str) {
        self.tell(Event::Notice(text));
    }

    fn waiting(&self, wait: Wait<'_>) {
        self.waits.iter().for_each(|hear| hear(wait));
    }
}
