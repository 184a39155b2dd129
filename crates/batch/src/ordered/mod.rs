//! A parallel map over a stream, with results in order and bounded memory.
//!
//! A reader thread fills the [`Window`], jobs on the pool work through it, and the caller takes the
//! results. The reader and the caller sleep through many cheap items at a time. A job returns as
//! soon as it finds no work, which frees its thread to help with whatever is holding up the rest.

#[cfg(test)]
mod tests;
mod window;

use std::{
    cell::Cell,
    panic::{AssertUnwindSafe, catch_unwind, resume_unwind},
    sync::{
        Arc,
        atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering::SeqCst},
    },
    task::Poll,
    thread,
    time::{Duration, Instant},
};

use crossbeam_utils::sync::{Parker, Unparker};
use parking_lot::Mutex;
use rayon::ThreadPool;
pub use window::SizeOf;
use window::Window;

/// How far the reader may run ahead of the caller, on all but the largest machines.
const WINDOW: usize = 8192;
const WINDOW_PER_THREAD: usize = 256;
/// About what a usual item or its result holds.
const ITEM_BYTES: u64 = 1000;

/// The longest that a finished result is kept waiting for others to share its wake-up.
const MAX_DELAY: Duration = Duration::from_millis(10);

/// How often a waiting caller looks for work that has no worker.
const RECHECK: Duration = Duration::from_millis(100);

thread_local! {
    /// Whether a worker is on this thread's stack.
    static AT_WORK: Cell<bool> = const { Cell::new(false) };
}

/// The results of a function on each item of a stream, in order. Dropping it starts no more items.
pub struct Ordered<T, U>(Arc<Shared<T, U>>);

struct Shared<T, U> {
    window: Window<T, U>,
    work: Box<dyn Fn(T) -> U + Send + Sync>,
    pool: Arc<ThreadPool>,
    /// Jobs that are queued or running.
    workers: AtomicUsize,
    /// The item whose result wakes the caller.
    awaited: AtomicU64,
    /// Where the caller sleeps. The lock only lets the stream be shared.
    caller_parker: Mutex<Parker>,
    caller: Unparker,
    reader: Unparker,
    /// How the input ended, once it has.
    input_end: Mutex<Option<thread::Result<()>>>,
    paused: AtomicBool,
    dropped: AtomicBool,
}

impl<T: Send + 'static, U: Send + 'static> Ordered<T, U> {
    /// Starts to read `items` and to run `work` on them in `pool`.
    ///
    /// `items` may block. A panic in it or in `work` reaches the caller in that item's place.
    pub fn new(
        pool: &Arc<ThreadPool>,
        items: impl Iterator<Item = T> + Send + 'static,
        sizes: SizeOf<T, U>,
        work: impl Fn(T) -> U + Send + Sync + 'static,
    ) -> Self {
        Ordered::within(None, pool, items, (sizes.item, sizes.result), work)
    }

    /// The same, with no more items read ahead than about so many `bytes` hold.
    pub(crate) fn within(
        bytes: Option<u64>,
        pool: &Arc<ThreadPool>,
        items: impl Iterator<Item = T> + Send + 'static,
        (item, result): (fn(&T) -> usize, impl Fn(&U) -> usize + Send + Sync + 'static),
        work: impl Fn(T) -> U + Send + Sync + 'static,
    ) -> Self {
        let fitting = bytes.map_or(WINDOW, |bytes| 1 << (bytes / ITEM_BYTES).max(1).ilog2());
        let size = fitting.min(WINDOW).max(WINDOW_PER_THREAD * pool.current_num_threads());
        let (caller_parker, reader_parker) = (Parker::new(), Parker::new());
        let shared = Arc::new(Shared {
            window: Window::new(size, (item, Box::new(result))),
            work: Box::new(work),
            pool: Arc::clone(pool),
            workers: AtomicUsize::new(0),
            awaited: AtomicU64::new(0),
            caller: caller_parker.unparker().clone(),
            caller_parker: Mutex::new(caller_parker),
            reader: reader_parker.unparker().clone(),
            input_end: Mutex::new(None),
            paused: AtomicBool::new(false),
            dropped: AtomicBool::new(false),
        });
        let reader = Arc::clone(&shared);
        // Never joined: it may be blocked on a pipe that stays open.
        thread::spawn(move || {
            let end = catch_unwind(AssertUnwindSafe(|| reader.read(items, &reader_parker)));
            *reader.input_end.lock() = Some(end);
            reader.caller.unpark();
        });
        Ordered(shared)
    }

    /// Whether every item that has been read has been handed on.
    pub(crate) fn is_drained(&self) -> bool {
        self.0.window.taken() == self.0.window.read()
    }

    /// Starts no more items while it is `paused`, which leaves the pool to other work.
    pub(crate) fn set_paused(&self, paused: bool) {
        self.0.paused.store(paused, SeqCst);
        self.0.spawn_worker();
    }

    /// The next result, `None` after the last, or `Pending` if it is not ready within `patience`.
    pub fn next_within(&mut self, patience: Duration) -> Poll<Option<U>> {
        let mut next = self.0.poll();
        if next.is_ready() || patience.is_zero() {
            return next;
        }
        let start = Instant::now();
        self.0.wait_for_stride(patience.min(MAX_DELAY));
        loop {
            next = self.0.poll();
            let left = patience.saturating_sub(start.elapsed());
            if next.is_ready() || left.is_zero() {
                return next;
            }
            self.0.spawn_worker();
            self.0.wait_for(self.0.window.taken(), left.min(RECHECK));
        }
    }
}

impl<T: Send + 'static, U: Send + 'static> Iterator for Ordered<T, U> {
    type Item = U;

    fn next(&mut self) -> Option<U> {
        loop {
            if let Poll::Ready(next) = self.next_within(Duration::MAX) {
                return next;
            }
        }
    }
}

impl<T, U> Drop for Ordered<T, U> {
    fn drop(&mut self) {
        self.0.dropped.store(true, SeqCst);
        self.0.reader.unpark();
    }
}

impl<T: Send + 'static, U: Send + 'static> Shared<T, U> {
    fn read(self: &Arc<Self>, mut items: impl Iterator<Item = T>, parker: &Parker) {
        while !self.dropped.load(SeqCst) {
            if !self.window.has_room() {
                parker.park();
                continue;
            }
            // Each item is published before the next is asked for, because asking may block.
            let Some(item) = items.next() else { return };
            self.window.push(item);
            self.spawn_worker();
        }
    }

    fn may_start(&self) -> bool {
        !self.dropped.load(SeqCst) && !self.paused.load(SeqCst)
    }

    /// Starts one more worker, if there is a thread and an item for it.
    fn spawn_worker(self: &Arc<Self>) {
        let one_more = |workers| {
            let wanted = workers < self.pool.current_num_threads() && self.window.has_work();
            (wanted && self.may_start()).then_some(workers + 1)
        };
        if self.workers.fetch_update(SeqCst, SeqCst, one_more).is_ok() {
            let shared = Arc::clone(self);
            self.pool.spawn(move || shared.run_worker());
        }
    }

    fn run_worker(self: &Arc<Self>) {
        // A thread that waits for its helpers runs other jobs meanwhile. Taking items there would
        // bury its own item under them, with any lock that it holds.
        if AT_WORK.replace(true) {
            self.workers.fetch_sub(1, SeqCst);
            return;
        }
        while self.may_start()
            && let Some(item) = self.window.claim()
        {
            if item.made_room {
                self.reader.unpark();
            }
            self.spawn_worker();
            let result = catch_unwind(AssertUnwindSafe(|| (self.work)(item.value)));
            self.window.finish(item.number, result);
            if self.awaited.load(SeqCst) == item.number {
                self.caller.unpark();
            }
        }
        AT_WORK.set(false);
        self.workers.fetch_sub(1, SeqCst);
        // An item may have come while this worker was still counted.
        self.spawn_worker();
    }

    fn poll(self: &Arc<Self>) -> Poll<Option<U>> {
        if let Some(result) = self.window.take() {
            if result.made_room {
                self.reader.unpark();
                self.spawn_worker();
            }
            return Poll::Ready(Some(result.value.unwrap_or_else(|panic| resume_unwind(panic))));
        }
        let mut end = self.input_end.lock();
        if end.is_none() || self.window.taken() < self.window.read() {
            return Poll::Pending;
        }
        end.replace(Ok(())).transpose().unwrap_or_else(|panic| resume_unwind(panic));
        Poll::Ready(None)
    }

    /// Sleeps until a stride of results is done, or all that were asked for: a lone one is not delayed.
    fn wait_for_stride(&self, patience: Duration) {
        let (taken, read) = (self.window.taken(), self.window.read());
        self.wait_for(read.clamp(taken + 1, taken + self.window.stride()) - 1, patience);
    }

    fn wait_for(&self, number: u64, patience: Duration) {
        self.awaited.store(number, SeqCst);
        if !self.window.is_done(number) {
            self.caller_parker.lock().park_timeout(patience);
        }
    }
}
