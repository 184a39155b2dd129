//! Opening a file for results without destroying anything.

use std::{
    fs::{File, OpenOptions, TryLockError},
    io::{self, ErrorKind},
    path::Path,
};

use anyhow::{Context, Result, bail, ensure};
use same_file::Handle;
use tripole_formats::{read::Source, write::Printable};

/// What to do if the output file is there already.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Existing {
    /// Stop, and give this advice.
    Refuse(&'static str),
    /// Empty it.
    Overwrite,
    /// Go on with it.
    Resume,
}

/// Whether `path` is a device, a pipe or an open descriptor: a thing to write to, not to own.
pub fn is_stream(path: &Path) -> bool {
    let descriptors = ["/dev/stderr", "/dev/fd", "/proc/self/fd"];
    descriptors.iter().any(|name| path.starts_with(name))
        || path.metadata().is_ok_and(|about| !about.is_file() && !about.is_dir())
}

/// Fails if the file at `output`, or else standard output, is one of `inputs` under any name.
pub fn refuse_to_overwrite(inputs: &[Source], output: Option<&Path>) -> Result<()> {
    let Some(written) = output.map_or_else(|| regular(Handle::stdout()), identity) else {
        return Ok(());
    };
    for input in inputs {
        let read = match input {
            Source::Path(path) => identity(path),
            Source::Stdin => regular(Handle::stdin()),
            Source::Text(_) => None,
        };
        ensure!(
            read.as_ref() != Some(&written),
            "{} is also an input ({}), and inputs are never overwritten; choose another output",
            output.map_or("standard output".into(), |path| Printable(path.display()).to_string()),
            Printable(input.name()),
        );
    }
    Ok(())
}

/// Whether standard output goes to an ordinary file.
pub fn stdout_is_file() -> bool {
    regular(Handle::stdout()).is_some()
}

fn identity(path: &Path) -> Option<Handle> {
    // Opening a named pipe would wait for its other end.
    path.is_file().then(|| Handle::from_path(path).ok())?
}

fn regular(handle: io::Result<Handle>) -> Option<Handle> {
    handle.ok().filter(|handle| handle.as_file().metadata().is_ok_and(|about| about.is_file()))
}

/// Opens and locks an ordinary file, whose content is left as it is. Also tells if it is new.
pub fn claim(path: &Path, existing: Existing) -> Result<(File, bool)> {
    let name = Printable(path.display());
    ensure!(!path.is_dir(), "{name} is a folder; name a file for the results");
    let mut options = OpenOptions::new();
    options.read(true).write(true);
    let opened = match (options.clone().create_new(true).open(path), existing) {
        (Err(error), Existing::Refuse(advice)) if error.kind() == ErrorKind::AlreadyExists => {
            bail!("{name} already exists; {advice}")
        }
        (Err(error), _) if error.kind() == ErrorKind::AlreadyExists => {
            options.create(true).open(path).map(|file| (file, false))
        }
        (created, _) => created.map(|file| (file, true)),
    };
    let (file, is_new) = opened.with_context(|| format!("cannot write {name}"))?;
    // Some network file systems have no locks, which is no reason to refuse the job.
    if let Err(TryLockError::WouldBlock) = file.try_lock() {
        bail!("another run is writing {name}; wait for it, or choose another output");
    }
    Ok((file, is_new))
}
