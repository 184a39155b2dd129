//! Writing `FILE.run`.

use std::{
    io::{Seek, Write},
    path::Path,
};

use anyhow::{Context, Result};
use tripole_formats::write::Printable;

use super::LockedFile;
use crate::run::{Run, path_for};

/// A run file that is locked, and kept up to date.
pub struct RunFile {
    /// What the next save writes.
    pub run: Run,
    lock: LockedFile,
    name: String,
    length: usize,
}

impl RunFile {
    /// Opens or makes the run file of `results`, and saves `run` in it.
    pub fn start(results: &Path, run: Run) -> Result<RunFile> {
        let path = path_for(results);
        let name = Printable(path.display()).to_string();
        let lock = LockedFile::for_writing(&path, false)?;
        let length = lock.file.metadata().with_context(|| format!("cannot write {name}"))?.len();
        let mut run_file = RunFile { run, lock, name, length: length as usize };
        run_file.save().map(|()| run_file)
    }

    /// Overwrites the file in place with one small write, which a kill cannot tear. Unlike a
    /// rename, that is cheap enough to do before every write of results, and needs no free space.
    pub fn save(&mut self) -> Result<()> {
        let mut text = serde_json::to_vec(&self.run)?;
        // Spaces cover the end of a longer predecessor.
        text.resize(text.len().max(self.length.saturating_sub(1)), b' ');
        text.push(b'\n');
        self.length = text.len();
        let saved = self.lock.file.rewind().and_then(|()| self.lock.file.write_all(&text));
        saved.with_context(|| format!("cannot write {}", self.name))
    }
}
