//! The store of tables: checked when read, built when absent, and safe to share between processes.

#[cfg_attr(not(target_family = "wasm"), path = "folder.rs")]
#[cfg_attr(target_family = "wasm", path = "browser.rs")]
mod backend;
mod file;

use std::path::PathBuf;

#[cfg(not(target_family = "wasm"))]
pub use backend::TableFile;
pub use file::{TableFault, version_of};
use tripole_core::simd::Simd;

use crate::{
    Error, Monitor, Recipe, Table, Wait,
    platform::{cores_for, on_own_threads},
};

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

impl Store {
    /// The store in `folder`, else in `TRIPOLE_TABLES`, else in the platform's cache folder.
    pub fn new(folder: Option<PathBuf>, threads: usize, simd: Simd) -> Store {
        Store { folder: folder.unwrap_or_else(backend::usual_folder), threads, simd, shared: false }
    }

    /// The file that keeps the table called `name`.
    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.join(format!("{name}.{EXTENSION}"))
    }

    /// The table, from its file if that is sound, and otherwise built and saved.
    ///
    /// A table that cannot be saved is still returned, after a notice.
    pub fn get(&self, recipe: &dyn Recipe, monitor: &dyn Monitor) -> Result<Table, Error> {
        let get = || on_own_threads(self.threads, || self.read_or_build(recipe, monitor));
        Wait::during(monitor, &recipe.name(), recipe.bytes(), get)?
    }

    /// Builds the table in memory, and leaves the folder alone.
    pub fn build_unsaved(
        &self,
        recipe: &dyn Recipe,
        monitor: &dyn Monitor,
    ) -> Result<Table, Error> {
        let build = || on_own_threads(self.threads, || recipe.build(self.simd, monitor));
        Wait::during(monitor, &recipe.name(), recipe.bytes(), build)?
    }

    /// Reads the table called `name` and checks all of it. Repairs nothing.
    pub fn check(&self, name: &str, monitor: &dyn Monitor) -> Result<Table, TableFault> {
        on_own_threads(self.threads, || self.read(name, monitor))?
    }

    fn read_or_build(&self, recipe: &dyn Recipe, monitor: &dyn Monitor) -> Result<Table, Error> {
        let name = recipe.name();
        let (path, mut lock) = (self.path(&name), None);
        // It is read again after each wait, since whoever held the lock may have built it.
        let lock = loop {
            let seen = self.saved_at(&name);
            match (self.read(&name, monitor), lock) {
                (Ok(table), _) => return Ok(table),
                (Err(TableFault::Stopped(error)), _) => return Err(error),
                (Err(_), None) => lock = self.lock(&name, seen, monitor)?,
                (Err(TableFault::Missing), Some(lock)) => break lock,
                (Err(fault), Some(lock)) => {
                    monitor.notice(&format!("{} {fault}; rebuilding it", path.display()));
                    break lock;
                }
            }
        };
        let cores = cores_for(self.threads);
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
}
