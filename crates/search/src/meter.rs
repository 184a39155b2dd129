//! Counting a cube's work across threads, and stopping it.

use std::{
    sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering::Relaxed},
    time::Duration,
};

use tripole_tables::platform::Instant;

/// Why a search ended before it was done.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Stop {
    /// The user asked.
    Cancelled,
    /// The time limit is spent.
    OutOfTime,
    /// An earlier task of the same split has the answer. This never leaves the split.
    Superseded,
    /// The search is put off, to be made together with those of other cubes.
    Deferred,
    /// A table could not be had.
    NoTable(tripole_tables::Error),
}

impl From<tripole_tables::Error> for Stop {
    fn from(error: tripole_tables::Error) -> Stop {
        match error {
            tripole_tables::Error::Cancelled => Stop::Cancelled,
            other => Stop::NoTable(other),
        }
    }
}

/// The work spent on one cube by all threads, and its limits.
pub struct Effort<'a> {
    cancel: &'a AtomicBool,
    limit: Option<Duration>,
    nanos: AtomicU64,
    nodes: AtomicU64,
}

impl<'a> Effort<'a> {
    /// No work yet. It stops when `cancel` is set, or after `limit` of [`Effort::time`].
    pub fn new(cancel: &'a AtomicBool, limit: Option<Duration>) -> Effort<'a> {
        Effort { cancel, limit, nanos: AtomicU64::new(0), nodes: AtomicU64::new(0) }
    }

    /// Starts to count this thread's work, until the meter is dropped.
    pub fn meter(&self) -> Meter<'_> {
        Meter { effort: self, since: Instant::now(), nodes: 0, task: None }
    }

    /// Counts work that was done elsewhere.
    pub fn add(&self, nodes: u64, time: Duration) {
        self.nanos.fetch_add(time.as_nanos() as u64, Relaxed);
        self.nodes.fetch_add(nodes, Relaxed);
    }

    /// Table reads so far.
    pub fn nodes(&self) -> u64 {
        self.nodes.load(Relaxed)
    }

    /// The time so far by the clock, added up over the threads.
    pub fn time(&self) -> Duration {
        Duration::from_nanos(self.nanos.load(Relaxed))
    }
}

/// One thread's share of an [`Effort`].
pub struct Meter<'a> {
    effort: &'a Effort<'a>,
    since: Instant,
    nodes: u64,
    /// In a split: the index of the task in hand, and the least index that has succeeded.
    pub(crate) task: Option<(usize, &'a AtomicUsize)>,
}

impl<'a> Meter<'a> {
    /// The clock is read once in this many nodes: every few tens of microseconds.
    const STRIDE: u64 = 4096;

    /// Counts `nodes` table reads.
    #[inline]
    pub fn count(&mut self, nodes: u64) {
        self.nodes += nodes;
    }

    /// Counts `nodes` table reads, and says whether to go on.
    #[inline]
    pub fn charge(&mut self, nodes: u64) -> Result<(), Stop> {
        self.count(nodes);
        if self.nodes < Meter::STRIDE { Ok(()) } else { self.check() }
    }

    /// Says whether to go on.
    pub fn check(&mut self) -> Result<(), Stop> {
        self.flush();
        if self.effort.cancel.load(Relaxed) {
            Err(Stop::Cancelled)
        } else if self.effort.limit.is_some_and(|limit| self.effort.time() >= limit) {
            Err(Stop::OutOfTime)
        } else if self.task.is_some_and(|(index, first)| first.load(Relaxed) < index) {
            Err(Stop::Superseded)
        } else {
            Ok(())
        }
    }

    /// Runs `work` with this meter's clock stopped.
    pub fn paused<T>(&mut self, work: impl FnOnce(&'a Effort<'a>) -> T) -> T {
        self.flush();
        let result = work(self.effort);
        self.since = Instant::now();
        result
    }

    fn flush(&mut self) {
        let now = Instant::now();
        self.effort.add(std::mem::take(&mut self.nodes), now - self.since);
        self.since = now;
    }
}

impl Drop for Meter<'_> {
    fn drop(&mut self) {
        self.flush();
    }
}
