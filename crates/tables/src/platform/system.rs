//! What an operating system gives.

pub use std::time::Instant;
use std::{fs, path::Path, sync::Arc, thread};

use memmap2::MmapMut;
use rayon::{ThreadPool, ThreadPoolBuilder};
use sysinfo::System;

use super::cgroup;
use crate::Error;

const HUGE_PAGE: usize = 2 << 20;

/// A pool of `threads` threads.
pub fn thread_pool(threads: usize) -> Result<Arc<ThreadPool>, Error> {
    let pool = ThreadPoolBuilder::new().num_threads(threads).build();
    pool.map(Arc::new).map_err(|error| Error::NoThreads(error.to_string()))
}

/// Runs `work` on a pool of its own, while this thread sleeps.
///
/// The caller may be a search thread that holds a lock which the other search threads wait for. On
/// their pool the work would get only that one thread, which could also steal a search task and
/// deadlock on its own lock.
pub fn on_own_threads<T: Send>(
    threads: usize,
    work: impl FnOnce() -> T + Send,
) -> Result<T, Error> {
    let pool = thread_pool(threads)?;
    let ended = thread::scope(|scope| scope.spawn(|| pool.install(work)).join());
    Ok(ended.unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
}

/// The bytes that this process could still take, within its container's limit and its own.
///
/// Where the system does not say, there is no limit.
pub fn available_memory() -> u64 {
    let Ok(mut system) = System::new() else { return u64::MAX };
    system.refresh_memory();
    // What macOS calls available includes the pages that programs are using.
    let on_the_machine = match cfg!(target_os = "macos") {
        true => system.total_memory().saturating_sub(system.used_memory()),
        false => system.available_memory(),
    };
    let limits = [cgroup::room(Path::new("/")), address_space_left()];
    limits.into_iter().flatten().fold(on_the_machine, u64::min)
}

/// What `ulimit -v` leaves, where Linux tells of it.
fn address_space_left() -> Option<u64> {
    let number_after = |file: &str, label: &str| {
        let text = fs::read_to_string(file).ok()?;
        text.split_once(label)?.1.split_whitespace().next()?.parse::<u64>().ok()
    };
    let limit = number_after("/proc/self/limits", "Max address space")?;
    Some(limit.saturating_sub(1024 * number_after("/proc/self/status", "VmSize:")?))
}

/// Under `ulimit -v`, keeps glibc's allocator to a small share of it. Call it before any thread
/// starts.
///
/// It would otherwise set 64 MB aside for each thread, and leave none for tables or for itself.
pub fn limit_arenas() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    if let Some(bytes) = address_space_left() {
        const M_ARENA_MAX: i32 = -8;
        // SAFETY: this is glibc's signature, and it refuses a value that it cannot use.
        #[allow(unsafe_code)]
        unsafe extern "C" {
            safe fn mallopt(parameter: i32, value: i32) -> i32;
        }
        mallopt(M_ARENA_MAX, (bytes >> 30).clamp(1, 1024) as i32);
    }
}

/// Zeroed bytes that start on a huge page boundary, and are on huge pages where the system has
/// them.
pub struct Allocation {
    map: MmapMut,
    start: usize,
}

impl Allocation {
    /// At least `bytes`. Nothing is taken from the system until it is touched.
    pub fn new(bytes: usize) -> Option<Allocation> {
        let map = MmapMut::map_anon(bytes.next_multiple_of(HUGE_PAGE) + HUGE_PAGE).ok()?;
        // A refusal only costs speed. Goals may have many tiny tables, each far under a page.
        #[cfg(target_os = "linux")]
        if bytes >= HUGE_PAGE / 4 {
            let _ = map.advise(memmap2::Advice::HugePage);
        }
        Some(Allocation { start: map.as_ptr().align_offset(HUGE_PAGE), map })
    }

    #[inline]
    pub fn bytes(&self) -> &[u8] {
        &self.map[self.start..]
    }

    pub fn bytes_mut(&mut self) -> &mut [u8] {
        &mut self.map[self.start..]
    }
}
