//! Table memory, and how much of it the machine can give.
#![allow(unsafe_code)]

use std::{fs::File, io, ops::Deref, sync::atomic::AtomicU64};

use memmap2::{Mmap, MmapOptions};

pub use crate::platform::available_memory as available;
use crate::{Error, platform::Allocation};

/// How many reads of a table to start together.
///
/// A read that misses the TLB holds up the instructions behind it until its page is found, even as a
/// prefetch. Only reads that start close together have their pages looked up at the same time.
pub const BURST: usize = 64;

/// Zeroed words, on huge pages where the system has them.
pub struct Pages {
    allocation: Allocation,
    words: usize,
}

impl Pages {
    /// Reserves `words` words.
    pub fn new(words: usize) -> Result<Pages, Error> {
        let allocation = words.checked_mul(8).and_then(Allocation::new);
        Ok(Pages { allocation: allocation.ok_or(Error::NoMemory(8 * words as u64))?, words })
    }

    /// The words.
    #[inline]
    pub fn as_slice(&self) -> &[u64] {
        bytemuck::cast_slice(&self.allocation.bytes()[..8 * self.words])
    }

    /// The words, for one writer.
    #[inline]
    pub fn as_mut_slice(&mut self) -> &mut [u64] {
        bytemuck::cast_slice_mut(&mut self.allocation.bytes_mut()[..8 * self.words])
    }

    /// The words, for many writers.
    pub fn as_atomic(&mut self) -> &[AtomicU64] {
        // SAFETY: `AtomicU64` has the size of `u64`, the allocation aligns it, and the unique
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
    pub fn map(file: &File, offset: u64, words: usize) -> io::Result<Words> {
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
        match self {
            Words::Private(pages) => pages.as_slice(),
            Words::Shared(map) => bytemuck::cast_slice(map),
        }
    }
}
