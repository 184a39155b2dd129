//! The folder of tables: checked when read, built when absent, and safe to share between processes.

mod file;

use std::{
    fs::{self, File, TryLockError},
    io,
    path::{Path, PathBuf},
    thread,
    time::Duration,
};

use etcetera::BaseStrategy;
use tripole_core::simd::Simd;

use crate::{Error, Monitor, Recipe, Table};
use file::Header;
pub use file::{Fault, VERSION};

const EXTENSION: &str = "table";

/// Where tables live, and how this process builds and holds them.
#[derive(Clone, Debug)]
pub struct Store {
    /// The folder.
    pub folder: PathBuf,
    /// How many threads build and load.
    pub threads: usize,
    /// The kernel that builds.
    pub simd: Simd,
    /// Whether to map files, which is quick to start and shared, rather than copy to huge pages.
    pub shared: bool,
}

/// A table file, of this release or another, whole or not.
#[derive(Clone, Debug)]
pub struct Listing {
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

impl Store {
    /// The store in `folder`, else in `TRIPOLE_TABLES`, else in the platform's cache folder.
    pub fn new(folder: Option<PathBuf>, threads: usize, simd: Simd) -> Store {
        let from_env = || std::env::var_os("TRIPOLE_TABLES").filter(|name| !name.is_empty());
        let folder = folder.or_else(|| from_env().map(PathBuf::from)).unwrap_or_else(|| {
            let platform = etcetera::base_strategy::choose_native_strategy();
            platform.map_or_else(|_| std::env::temp_dir(), |p| p.cache_dir()).join("tripole")
        });
        Store { folder, threads, simd, shared: false }
    }

    /// The file that keeps the table called `name`.
    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.join(format!("{name}.{EXTENSION}"))
    }

    /// The table, from its file if that is sound, and otherwise built and saved.
    ///
    /// A table that cannot be saved is still returned, after a notice.
    pub fn get(&self, recipe: &dyn Recipe, monitor: &dyn Monitor) -> Result<Table, Error> {
        self.on_own_threads(|| match self.read(&recipe.name(), monitor) {
            Ok(table) => Ok(table),
            Err(Fault::Stopped(error)) => Err(error),
            Err(_) => self.build(recipe, monitor),
        })?
    }

    /// Builds the table in memory, and leaves the folder alone.
    pub fn build_unsaved(
        &self,
        recipe: &dyn Recipe,
        monitor: &dyn Monitor,
    ) -> Result<Table, Error> {
        self.on_own_threads(|| recipe.build(self.simd, monitor))?
    }

    /// Reads the table called `name` and checks all of it. Repairs nothing.
    pub fn check(&self, name: &str, monitor: &dyn Monitor) -> Result<Table, Fault> {
        self.on_own_threads(|| self.read(name, monitor))?
    }

    /// Every table file, by name.
    pub fn list(&self) -> io::Result<Vec<Listing>> {
        let mut listings = Vec::new();
        for path in self.files()? {
            if let (Some(name), Some(extension)) = (path.file_stem(), path.extension())
                && extension == EXTENSION
                && let Ok(metadata) = fs::metadata(&path)
            {
                let header = File::open(&path).ok().and_then(|file| Header::read(&file).ok());
                listings.push(Listing {
                    name: name.to_string_lossy().into_owned(),
                    bytes: metadata.len(),
                    version: header.map(|header| header.version),
                    entries: header.filter(|h| h.version == VERSION).map(|h| h.entries),
                    path,
                });
            }
        }
        listings.sort_by(|a, b| a.name.cmp(&b.name));
        Ok(listings)
    }

    /// Deletes a listed table. Processes that have loaded it go on undisturbed.
    pub fn remove(&self, listing: &Listing) -> io::Result<()> {
        fs::remove_file(&listing.path)
    }

    fn files(&self) -> io::Result<Vec<PathBuf>> {
        match fs::read_dir(&self.folder) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(Vec::new()),
            entries => entries?.map(|entry| Ok(entry?.path())).collect(),
        }
    }

    /// Runs `work` on a pool of its own, while this thread sleeps.
    ///
    /// The caller may be a search thread that holds a lock which its fellows wait for. On their
    /// pool the build would get one thread, and that one could steal a search and wait for itself.
    fn on_own_threads<T: Send>(&self, work: impl FnOnce() -> T + Send) -> Result<T, Error> {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(self.threads).build();
        let pool = pool.map_err(|error| Error::NoThreads(error.to_string()))?;
        let ended = thread::scope(|scope| scope.spawn(|| pool.install(work)).join());
        Ok(ended.unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    }

    fn read(&self, name: &str, monitor: &dyn Monitor) -> Result<Table, Fault> {
        file::read(&self.path(name), name, self.shared, monitor)
    }

    fn build(&self, recipe: &dyn Recipe, monitor: &dyn Monitor) -> Result<Table, Error> {
        let name = recipe.name();
        let path = self.path(&name);
        let lock = self.lock(&name, monitor)?;
        // Whoever held the lock may have built it meanwhile.
        match self.read(&name, monitor) {
            Ok(table) => return Ok(table),
            Err(Fault::Stopped(error)) => return Err(error),
            Err(Fault::Missing) => {}
            Err(fault) => monitor.notice(&format!("{} {fault}; rebuilding it", path.display())),
        }
        let cores = thread::available_parallelism().map_or(1, usize::from).min(self.threads);
        monitor.started(&name, recipe.bytes(), &path, recipe.build_time() / cores as u32);
        let built = recipe.build(self.simd, monitor);
        monitor.ended();
        let table = built?;
        match lock.and_then(|_held| self.save(&name, &table, monitor)) {
            _ if monitor.is_cancelled() => return Err(Error::Cancelled),
            Ok(()) if self.shared => return Ok(self.read(&name, monitor).unwrap_or(table)),
            Ok(()) => {}
            Err(error) => monitor.notice(&format!(
                "cannot save {}: {error}; going on from memory. Choose another folder with \
                 --tables or TRIPOLE_TABLES",
                path.display()
            )),
        }
        Ok(table)
    }

    /// Waits for the right to build `name`. The inner error says why the folder cannot be written.
    fn lock(&self, name: &str, monitor: &dyn Monitor) -> Result<io::Result<File>, Error> {
        let path = self.folder.join(format!(".{name}.lock"));
        let opened = fs::create_dir_all(&self.folder).and_then(|()| File::create(path));
        let Ok(file) = opened else { return Ok(opened) };
        // Any other error means a file system without locks, where a table may be built twice.
        for tries in 0u64.. {
            if !matches!(file.try_lock(), Err(TryLockError::WouldBlock)) {
                break;
            } else if monitor.is_cancelled() {
                return Err(Error::Cancelled);
            } else if tries == 50 {
                monitor.notice(&format!("waiting for another process to build {name}"));
            }
            thread::sleep(Duration::from_millis(20));
        }
        Ok(Ok(file))
    }

    /// Writes beside the table's place and then renames, so that readers see all of it or none.
    fn save(&self, name: &str, table: &Table, monitor: &dyn Monitor) -> io::Result<()> {
        let prefix = format!(".{name}.partial-");
        let is_leftover = |path: &&PathBuf| has_prefix(path, &prefix);
        for leftover in self.files()?.iter().filter(is_leftover) {
            let _ = fs::remove_file(leftover);
        }
        let partial = self.folder.join(format!("{prefix}{}", std::process::id()));
        file::write(&partial, name, table, monitor)
            .and_then(|()| fs::rename(&partial, self.path(name)))
            .inspect_err(|_| drop(fs::remove_file(&partial)))
    }
}

fn has_prefix(path: &Path, prefix: &str) -> bool {
    path.file_name().is_some_and(|name| name.to_string_lossy().starts_with(prefix))
}
