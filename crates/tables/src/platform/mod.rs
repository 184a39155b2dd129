//! The clock, the threads and the memory, which a browser gives in other ways than a system does.

#[cfg(not(target_family = "wasm"))]
mod cgroup;
#[cfg_attr(target_family = "wasm", path = "browser.rs")]
mod system;

#[cfg(not(target_family = "wasm"))]
pub use system::limit_arenas;
pub(crate) use system::{Allocation, on_own_threads};
pub use system::{Instant, available_memory, thread_pool};

/// How many of so many `threads` can work at once.
pub fn cores_for(threads: usize) -> usize {
    std::thread::available_parallelism().map_or(1, usize::from).min(threads)
}
