//! Tables as the files of one folder, which processes may share.

use std::{
    fs::{self, File, TryLockError},
    io,
    path::{Path, PathBuf},
    thread,
    time::{Duration, SystemTime},
};

use etcetera::BaseStrategy;

use tripole_core::ColdSort;

use super::{
    EXTENSION, Store, TableFault,
    file::{self, BODY_OFFSET, TableHeader, version_of},
};
use crate::{Error, Monitor, Table, memory::Words};

/// In the name of a table file that is being written.
const PARTIAL: &str = ".partial-";

/// A table file, of this release or another, whole or not.
#[derive(Clone, Debug)]
pub struct TableFile {
    /// The table's name.
    pub name: String,
    /// Its file.
    pub path: PathBuf,
    /// The file's size.
    pub bytes: u64,
    /// Its format version, if it has a header.
    pub version: Option<u64>,
    /// How many positions it holds, if this release can tell.
    pub entries: Option<u64>,
}

/// The right to build one table.
pub(super) struct BuildLock(File);

impl Drop for BuildLock {
    fn drop(&mut self) {
        // Closing the file would leave the lock with any child that was forked meanwhile.
        let _ = self.0.unlock();
    }
}

/// `TRIPOLE_TABLES`, or else a place in the platform's cache folder.
pub(super) fn usual_folder() -> PathBuf {
    let from_env = std::env::var_os("TRIPOLE_TABLES").filter(|name| !name.is_empty());
    from_env.map(PathBuf::from).unwrap_or_else(|| {
        let platform = etcetera::base_strategy::choose_native_strategy();
        platform.map_or_else(|_| std::env::temp_dir(), |p| p.cache_dir()).join("tripole")
    })
}

impl Store {
    /// Whether a table called `name` is kept in this release's format, sound or not.
    pub fn has(&self, name: &str) -> bool {
        File::open(self.path(name)).is_ok_and(|file| TableHeader::is_current(&file, name))
    }

    /// Every table file, by name.
    pub fn list(&self) -> io::Result<Vec<TableFile>> {
        let mut listings = Vec::new();
        for path in self.files()? {
            if let (Some(name), Some(extension)) = (path.file_stem(), path.extension())
                && extension == EXTENSION
                && let Ok(metadata) = fs::metadata(&path)
            {
                let header = File::open(&path).ok().and_then(|file| TableHeader::read(&file).ok());
                let name = name.to_string_lossy().into_owned();
                // A file with neither a table's header nor a table's name is somebody else's.
                if header.is_none() && !is_name_of_a_table(&name) {
                    continue;
                }
                listings.push(TableFile {
                    bytes: metadata.len(),
                    version: header.map(|header| header.version),
                    entries: header.filter(|h| h.version == version_of(&name)).map(|h| h.entries),
                    name,
                    path,
                });
            }
        }
        listings.cold_sort_by_key(|it| it.name.clone());
        Ok(listings)
    }

    /// Deletes a listed table. Processes that have loaded it go on undisturbed.
    pub fn remove(&self, listing: &TableFile) -> io::Result<()> {
        fs::remove_file(&listing.path)
    }

    fn files(&self) -> io::Result<Vec<PathBuf>> {
        match fs::read_dir(&self.folder) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(Vec::new()),
            entries => entries?.map(|entry| Ok(entry?.path())).collect(),
        }
    }

    pub(super) fn read(&self, name: &str, monitor: &dyn Monitor) -> Result<Table, TableFault> {
        let file = File::open(self.path(name))?;
        file::read((&file, file.metadata()?.len()), name, |words| {
            if !self.shared {
                return file::copy_body(&file, words, monitor);
            }
            let words = Words::map(&file, BODY_OFFSET as u64, words)?;
            let block_hashes = file::hash_blocks(&words, monitor)?;
            Ok((words, block_hashes))
        })
    }

    /// When the file of `name` was written, if there is one.
    pub(super) fn saved_at(&self, name: &str) -> Option<SystemTime> {
        fs::metadata(self.path(name)).and_then(|about| about.modified()).ok()
    }

    /// Waits for the right to build `name`, or yields `None` once its file is not the one that was
    /// `seen`. The inner error says why the folder cannot be written.
    pub(super) fn lock(
        &self,
        name: &str,
        seen: Option<SystemTime>,
        monitor: &dyn Monitor,
    ) -> Result<Option<io::Result<BuildLock>>, Error> {
        let path = self.folder.join(format!(".{name}.lock"));
        let file = match fs::create_dir_all(&self.folder).and_then(|()| File::create(path)) {
            Ok(file) => file,
            Err(error) => return Ok(Some(Err(error))),
        };
        // Any other error means a file system without locks, where a table may be built twice.
        for tries in 0u64.. {
            if !matches!(file.try_lock(), Err(TryLockError::WouldBlock)) {
                break;
            } else if monitor.is_cancelled() {
                return Err(Error::Cancelled);
            } else if self.saved_at(name) != seen {
                return Ok(None);
            } else if tries == 50 {
                monitor.notice(&format!("waiting for another process to build {name}"));
            }
            thread::sleep(Duration::from_millis(20));
        }
        Ok(Some(Ok(BuildLock(file))))
    }

    /// Writes beside the table's place and then renames, so that readers see all of it or none.
    pub(super) fn save(&self, name: &str, table: &Table, monitor: &dyn Monitor) -> io::Result<()> {
        for leftover in self.files()?.iter().filter(|path| is_abandoned(path)) {
            let _ = fs::remove_file(leftover);
        }
        let prefix = format!(".{name}{PARTIAL}");
        let mut builder = tempfile::Builder::new();
        // Read-only, since writing to a table would change it under any process that has it mapped.
        // Windows forbids that by itself.
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o444));
        let partial = builder.prefix(&prefix).tempfile_in(&self.folder)?;
        file::write(partial.as_file(), name, table, monitor)?;
        partial.persist(self.path(name))?;
        Ok(())
    }
}

fn is_name_of_a_table(name: &str) -> bool {
    const KINDS: [&str; 9] =
        ["near", "phase1", "compass", "phase2", "poles", "optimal", "places", "goal", "puzzle"];
    name.split_once('-').is_some_and(|(kind, _)| KINDS.contains(&kind))
}

/// Whether `path` is a partial file that a killed build left. This goes by its age, because on a
/// network file system a lock may be granted while another host is still writing.
fn is_abandoned(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let idle = || fs::metadata(path).ok()?.modified().ok()?.elapsed().ok();
    name.starts_with('.') && name.contains(PARTIAL) && idle() > Some(Duration::from_secs(3600))
}
