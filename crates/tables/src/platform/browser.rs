//! What a browser's worker gives: one thread, and a clock and an allowance of memory from its script.
#![allow(unsafe_code)]

use std::{
    ops::Sub,
    sync::{
        Arc, LazyLock,
        atomic::{AtomicU64, Ordering::Relaxed},
    },
    time::Duration,
};

use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::Error;

#[link(wasm_import_module = "host")]
unsafe extern "C" {
    /// Milliseconds since the worker started.
    safe fn now() -> f64;
    /// The most bytes that this worker's tables may have together.
    safe fn allowance() -> f64;
}

/// A cache line, on which tables start.
const LINE: usize = 64;

/// The bytes of all live allocations.
static TAKEN: AtomicU64 = AtomicU64::new(0);

/// As `std::time::Instant`, which has no clock to read here.
#[derive(Clone, Copy, Debug)]
pub struct Instant(f64);

impl Instant {
    /// The present.
    pub fn now() -> Instant {
        Instant(now())
    }

    /// The time since.
    pub fn elapsed(self) -> Duration {
        Instant::now() - self
    }
}

impl Sub for Instant {
    type Output = Duration;

    fn sub(self, earlier: Instant) -> Duration {
        Duration::from_nanos(((self.0 - earlier.0) * 1e6) as u64)
    }
}

/// The one pool, whose one thread is the worker's own.
pub fn thread_pool(_: usize) -> Result<Arc<ThreadPool>, Error> {
    static POOL: LazyLock<Result<Arc<ThreadPool>, Error>> = LazyLock::new(|| {
        let pool = ThreadPoolBuilder::new().num_threads(1).use_current_thread().build();
        pool.map(Arc::new).map_err(|error| Error::NoThreads(error.to_string()))
    });
    POOL.clone()
}

pub fn on_own_threads<T: Send>(
    threads: usize,
    work: impl FnOnce() -> T + Send,
) -> Result<T, Error> {
    Ok(thread_pool(threads)?.install(work))
}

/// The bytes that tables could still take.
pub fn available_memory() -> u64 {
    (allowance() as u64).saturating_sub(TAKEN.load(Relaxed))
}

/// Zeroed bytes that start on a cache line, and count against the allowance.
pub struct Allocation {
    heap: Vec<u8>,
    start: usize,
}

impl Allocation {
    /// At least `bytes`.
    pub fn new(bytes: usize) -> Option<Allocation> {
        let length = bytes.checked_add(LINE).filter(|&it| it as u64 <= available_memory())?;
        let heap: Vec<u8> = bytemuck::try_zeroed_vec(length).ok()?;
        TAKEN.fetch_add(length as u64, Relaxed);
        Some(Allocation { start: heap.as_ptr().align_offset(LINE), heap })
    }

    #[inline]
    pub fn bytes(&self) -> &[u8] {
        &self.heap[self.start..]
    }

    pub fn bytes_mut(&mut self) -> &mut [u8] {
        &mut self.heap[self.start..]
    }
}

impl Drop for Allocation {
    fn drop(&mut self) {
        TAKEN.fetch_sub(self.heap.len() as u64, Relaxed);
    }
}
