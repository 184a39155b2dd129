//! The files of a running job, which anyone may read and no other job may replace.
//!
//! Unix has advisory locks for this. A lock on Windows would keep readers out too, so there a file is
//! opened without leave for others to write it.

use std::{
    fs::{File, OpenOptions, TryLockError},
    io::{self, ErrorKind},
    path::Path,
};

use anyhow::{Context, Result, bail};
use tripole_formats::{read::Source, write::Printable};

/// An open file that is locked until it is dropped.
pub struct LockedFile {
    pub file: File,
}

impl LockedFile {
    /// The ordinary file at `path`, to write. It is made if it is missing, and its content is left alone.
    pub fn for_writing(path: &Path, must_be_new: bool) -> Result<LockedFile> {
        let mut options = File::options();
        options.read(true).write(true).create(true).create_new(must_be_new);
        match open(path, &mut options, File::try_lock) {
            Err(error) if error.kind() == ErrorKind::WouldBlock => bail!(in_use(path)),
            locked => locked.with_context(|| format!("cannot write {}", Printable(path.display()))),
        }
    }

    /// The file of `input`, unless it is no ordinary file or some job is writing it.
    pub fn for_reading(input: &Source) -> Option<LockedFile> {
        let Source::Path(path) = input else { return None };
        path.is_file()
            .then(|| open(path, File::options().read(true), File::try_lock_shared).ok())?
    }
}

/// Whether a running job has locked the file at `path`.
pub fn is_locked(path: &Path) -> bool {
    let locked = || open(path, File::options().write(true), File::try_lock);
    path.is_file() && locked().is_err_and(|it| it.kind() == ErrorKind::WouldBlock)
}

/// The refusal of a file that a running job holds.
pub fn in_use(path: &Path) -> String {
    let name = Printable(path.display());
    format!("another run is writing {name}, or reading it; wait for it, or choose another output")
}

type Lock = fn(&File) -> Result<(), TryLockError>;

#[cfg(not(windows))]
fn open(path: &Path, options: &mut OpenOptions, lock: Lock) -> io::Result<LockedFile> {
    let file = options.open(path)?;
    match lock(&file) {
        Err(TryLockError::WouldBlock) => Err(ErrorKind::WouldBlock.into()),
        // Some network file systems have no locks, which is no reason to refuse the job.
        _ => Ok(LockedFile { file }),
    }
}

#[cfg(windows)]
fn open(path: &Path, options: &mut OpenOptions, _: Lock) -> io::Result<LockedFile> {
    use std::os::windows::fs::OpenOptionsExt;
    const FILE_SHARE_READ: u32 = 1;
    const ERROR_SHARING_VIOLATION: i32 = 32;
    match options.share_mode(FILE_SHARE_READ).open(path) {
        Err(error) if error.raw_os_error() == Some(ERROR_SHARING_VIOLATION) => {
            Err(ErrorKind::WouldBlock.into())
        }
        file => file.map(|file| LockedFile { file }),
    }
}

impl Drop for LockedFile {
    fn drop(&mut self) {
        // Closing the file would leave the lock with any child that was forked meanwhile.
        let _ = self.file.unlock();
    }
}
