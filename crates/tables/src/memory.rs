//! Table memory, and how much of it the machine can give.
#![allow(unsafe_code)]

use std::{fs::File, io, ops::Deref, sync::atomic::AtomicU64};

use memmap2::{Mmap, MmapMut, MmapOptions};
use sysinfo::{ProcessRefreshKind, ProcessesToUpdate, System};

use crate::Error;

/// How many reads of a table to start together.
///
/// A read that misses the TLB holds up the instructions behind it until its page is found, even as a
/// prefetch. Only reads that start close together have their pages looked up at the same time.
pub const BURST: usize = 64;

const HUGE_PAGE: usize = 2 << 20;

/// The bytes that this process could still take, within its container's limit if it has one.
///
/// Where the system does not say, there is no limit.
pub fn available() -> u64 {
    let Ok(mut system) = System::new() else { return u64::MAX };
    system.refresh_memory();
    let own_group = sysinfo::get_current_pid().ok().and_then(|pid| {
        let only_this = ProcessesToUpdate::Some(&[pid]);
        system.refresh_processes_specifics(only_this, false, ProcessRefreshKind::nothing());
        system.process(pid)?.cgroup_limits()
    });
    // A group's own count of free memory leaves out the file cache, which gives way on demand.
    let groups = own_group.into_iter().chain(system.cgroup_limits());
    let rooms = groups.map(|limits| limits.total_memory.saturating_sub(limits.rss));
    rooms.fold(system.available_memory(), u64::min)
}

/// Zeroed words that start on a huge page boundary, and are on huge pages where the system has them.
pub struct Pages {
    map: MmapMut,
    start: usize,
    words: usize,
}

impl Pages {
    /// Reserves `words` words. Nothing is taken from the system until it is touched.
    pub fn new(words: usize) -> Result<Pages, Error> {
        let length = (8 * words).next_multiple_of(HUGE_PAGE) + HUGE_PAGE;
        let map = MmapMut::map_anon(length).map_err(|_| Error::NoMemory(8 * words as u64))?;
        // A refusal only costs speed. Goals may have many tiny tables, each far under a page.
        #[cfg(target_os = "linux")]
        if 8 * words >= HUGE_PAGE / 4 {
            let _ = map.advise(memmap2::Advice::HugePage);
        }
        Ok(Pages { start: map.as_ptr().align_offset(HUGE_PAGE), map, words })
    }

    /// The words, for one writer.
    pub fn as_mut_slice(&mut self) -> &mut [u64] {
        bytemuck::cast_slice_mut(&mut self.map[self.start..][..8 * self.words])
    }

    /// The words, for many writers.
    pub fn as_atomic(&mut self) -> &[AtomicU64] {
        // SAFETY: `AtomicU64` has the size of `u64`, the page boundary aligns it, and the unique
        // borrow rules out plain access for as long as the result lives.
        unsafe { &*(std::ptr::from_mut(self.as_mut_slice()) as *const [AtomicU64]) }
    }
}

/// The body of a finished table.
pub enum Words {
    /// In this process's own memory: the fastest to read.
    Private(Pages),
    /// In the file cache, where every process shares one copy.
    Shared(Mmap),
}

impl Words {
    /// Maps `words` words of `file`, from `offset` on.
    pub(crate) fn map(file: &File, offset: u64, words: usize) -> io::Result<Words> {
        // SAFETY: the store replaces a table by renaming and never writes to one in place, so the
        // mapped bytes do not change.
        unsafe { MmapOptions::new().offset(offset).len(8 * words).populate().map(file) }
            .map(Words::Shared)
    }
}

impl Deref for Words {
    type Target = [u64];

    #[inline]
    fn deref(&self) -> &[u64] {
        bytemuck::cast_slice(match self {
            Words::Private(pages) => &pages.map[pages.start..][..8 * pages.words],
            Words::Shared(map) => map,
        })
    }
}
