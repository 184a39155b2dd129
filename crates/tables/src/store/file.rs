//! One table as one file.
//!
//! ```text
//! 0     "TRIPOLE\0"
//! 8     format version                  numbers are little-endian u64
//! 16    words in the body
//! 24    entries
//! 32    parameters (64 bytes)
//! 96    checksum of all the above, the table's name and the body
//! 4096  the body
//! ```
//!
//! Every version starts with the first two fields, so any release can tell any other's files.

use std::io::{self, Write};

use bytemuck::{Pod, Zeroable, bytes_of, bytes_of_mut, cast_slice, cast_slice_mut};
use positioned_io::ReadAt;
use rayon::prelude::*;
use xxhash_rust::xxh3::{Xxh3, xxh3_64};

use crate::{
    Error, Monitor, Table, Wait,
    memory::{Pages, Words},
};

/// The format version of the table called `name`. Raise it whenever that would get other contents.
///
/// Each kind has its own, so that a change to one rebuilds no other.
pub fn version_of(name: &str) -> u64 {
    if name.starts_with("poles-") { 4 } else { 2 }
}

const MAGIC: [u8; 8] = *b"TRIPOLE\0";
pub(super) const BODY_OFFSET: usize = 4096;
/// The body is read, hashed and written in blocks of this many words.
const BLOCK: usize = 1 << 20;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct TableHeader {
    magic: [u8; 8],
    pub version: u64,
    pub words: u64,
    pub entries: u64,
    parameters: [u8; 64],
    checksum: u64,
}

/// Why a file cannot be used as a table.
#[derive(Debug, thiserror::Error)]
pub enum TableFault {
    /// There is no such file.
    #[error("is missing")]
    Missing,
    /// It does not start as a table does.
    #[error("is damaged: it has no table header")]
    NoHeader,
    /// Another release wrote it.
    #[error("has format version {0}, and this release uses version {1}")]
    OtherVersion(u64, u64),
    /// It is shorter or longer than its header says.
    #[error("is damaged: it is truncated or has the wrong length")]
    WrongLength,
    /// Its contents have changed.
    #[error("is damaged: its checksum is wrong")]
    WrongChecksum,
    /// The system would not read it.
    #[error("cannot be read: {0}")]
    Unreadable(io::Error),
    /// Reading was cancelled, or memory was refused; the file may be sound.
    #[error(transparent)]
    Stopped(#[from] Error),
}

impl From<io::Error> for TableFault {
    fn from(error: io::Error) -> TableFault {
        match error.kind() {
            io::ErrorKind::NotFound | io::ErrorKind::NotADirectory => TableFault::Missing,
            io::ErrorKind::UnexpectedEof => TableFault::WrongLength,
            _ => TableFault::Unreadable(error),
        }
    }
}

impl TableHeader {
    pub fn read(file: &impl ReadAt) -> Result<TableHeader, TableFault> {
        let mut header = TableHeader::zeroed();
        file.read_exact_at(0, bytes_of_mut(&mut header))?;
        if header.magic == MAGIC { Ok(header) } else { Err(TableFault::NoHeader) }
    }

    /// Whether `file` starts as the table called `name` does in this release.
    pub fn is_current(file: &impl ReadAt, name: &str) -> bool {
        TableHeader::read(file).is_ok_and(|header| header.version == version_of(name))
    }

    fn checksum(&self, name: &str, block_hashes: &[u64]) -> u64 {
        let mut hasher = Xxh3::new();
        hasher.update(bytes_of(&TableHeader { checksum: 0, ..*self }));
        hasher.update(name.as_bytes());
        hasher.update(cast_slice(block_hashes));
        hasher.digest()
    }
}

/// A table's words, and the hash of each block of them.
pub(super) type Body = (Words, Vec<u64>);

/// Reads the table in a `file` of `length` bytes, and checks all of it. `body` gets so many words.
pub(super) fn read(
    (file, length): (&impl ReadAt, u64),
    name: &str,
    body: impl FnOnce(usize) -> Result<Body, TableFault>,
) -> Result<Table, TableFault> {
    let header = TableHeader::read(file)?;
    if header.version != version_of(name) {
        return Err(TableFault::OtherVersion(header.version, version_of(name)));
    }
    let body_length = length.checked_sub(BODY_OFFSET as u64);
    if body_length.is_none() || body_length != header.words.checked_mul(8) {
        return Err(TableFault::WrongLength);
    }
    let (words, block_hashes) = body(header.words as usize)?;
    if header.checksum != header.checksum(name, &block_hashes) {
        return Err(TableFault::WrongChecksum);
    }
    Ok(Table { words, entries: header.entries, parameters: header.parameters })
}

fn hash_block(block: &[u64], monitor: &dyn Monitor) -> Result<u64, Error> {
    if monitor.is_cancelled() { Err(Error::Cancelled) } else { Ok(xxh3_64(cast_slice(block))) }
}

/// The hash of a block that has just been read.
fn note_block(block: &[u64], monitor: &dyn Monitor) -> Result<u64, Error> {
    monitor.waiting(Wait::Read(size_of_val(block) as u64));
    hash_block(block, monitor)
}

/// The hash of each block of a mapped body, which is thereby read.
#[cfg(not(target_family = "wasm"))]
pub(super) fn hash_blocks(words: &[u64], monitor: &dyn Monitor) -> Result<Vec<u64>, Error> {
    words.par_chunks(BLOCK).map(|block| note_block(block, monitor)).collect()
}

/// The body, copied to the process's own memory.
pub(super) fn copy_body(
    file: &(impl ReadAt + Sync),
    words: usize,
    monitor: &dyn Monitor,
) -> Result<Body, TableFault> {
    let mut pages = Pages::new(words)?;
    let blocks = pages.as_mut_slice().par_chunks_mut(BLOCK).enumerate();
    let block_hashes = blocks
        .map(|(i, block)| {
            file.read_exact_at((BODY_OFFSET + 8 * BLOCK * i) as u64, cast_slice_mut(block))?;
            Ok(note_block(block, monitor)?)
        })
        .collect::<Result<_, TableFault>>()?;
    Ok((Words::Private(pages), block_hashes))
}

/// Writes `table` to an empty `file`.
pub(super) fn write(
    mut file: impl Write,
    name: &str,
    table: &Table,
    monitor: &dyn Monitor,
) -> io::Result<()> {
    let mut header = TableHeader {
        magic: MAGIC,
        version: version_of(name),
        words: table.words.len() as u64,
        entries: table.entries,
        parameters: table.parameters,
        checksum: 0,
    };
    let block_hashes = table.words.par_chunks(BLOCK).map(|block| hash_block(block, monitor));
    let block_hashes: Vec<u64> =
        block_hashes.collect::<Result<_, _>>().map_err(io::Error::other)?;
    header.checksum = header.checksum(name, &block_hashes);
    let mut start = bytes_of(&header).to_vec();
    start.resize(BODY_OFFSET, 0);

    file.write_all(&start)?;
    table.words.chunks(BLOCK).try_for_each(|block| {
        if monitor.is_cancelled() {
            return Err(io::Error::other(Error::Cancelled));
        }
        file.write_all(cast_slice(block))
    })
}
