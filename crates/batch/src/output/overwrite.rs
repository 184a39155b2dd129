//! The one decision, for every command, on whether a file may be replaced.
//!
//! | The file that is there | Replaced |
//! |---|---|
//! | An input, or a file that a running job holds | Never |
//! | A page or picture as Tripole wrote it | By another of its kind |
//! | Any other, results included | With `--force` |

use std::{
    io, iter,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, bail, ensure};
use same_file::Handle;
use tripole_formats::{
    read::Source,
    write::{Format, Printable},
};

use super::{
    Media, has_journal, journal_for,
    lock::{in_use, is_locked},
};
use crate::run::{self, Run};

/// What to do if the output file is there already.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Existing {
    /// Stop, and give this advice.
    Refuse(&'static str),
    /// Replace it.
    Overwrite,
    /// Go on with it.
    Resume,
}

/// What is to be written.
#[derive(Clone, Copy)]
pub enum Content {
    /// Records, with a run file beside them, and in a typed format a journal.
    Results(Format),
    /// A page or a picture.
    Document(Media),
}

/// The files that belong to `results`: their run file and their journal.
pub fn files_beside(results: &Path) -> [PathBuf; 2] {
    [run::path_for(results), journal_for(results)]
}

/// Fails unless `content` may go to `path`, or else to standard output, in a command that reads `inputs`.
pub fn check(
    path: Option<&Path>,
    content: Content,
    existing: Existing,
    inputs: &[Source],
) -> Result<()> {
    let Some(path) = path else {
        return check_stdout(inputs);
    };
    let name = Printable(path.display()).to_string();
    ensure!(!path.is_dir(), "{name} is a folder; name a file");
    let beside = match content {
        Content::Results(_) => Vec::from(files_beside(path)),
        Content::Document(_) => Vec::new(),
    };
    for written in [path].into_iter().chain(beside.iter().map(|it| &**it)) {
        let name = Printable(written.display()).to_string();
        spare_inputs(identity(written), &name, inputs)?;
        ensure!(!is_locked(written), in_use(written));
    }
    match (content, existing) {
        (_, Existing::Overwrite) => {}
        _ if is_stream(path) => {}
        (Content::Results(_), Existing::Refuse(advice)) if path.exists() => {
            bail!("{name} already exists; {advice}")
        }
        (Content::Results(format), _) if !path.exists() => {
            let in_the_way = "a file is in the way, which --force would overwrite";
            Run::load(path).context(in_the_way)?;
            let has_journal =
                has_journal(path).or_else(|it| if format.is_typed() { Err(it) } else { Ok(false) });
            if let (true, Existing::Refuse(advice)) = (has_journal.context(in_the_way)?, existing) {
                bail!("{name}.journal holds the records of an unfinished {name}; {advice}");
            }
        }
        (Content::Document(media), Existing::Refuse(advice)) => ensure!(
            path.symlink_metadata().is_err() || media.may_replace(path),
            "{name} already exists, and is not {media} as Tripole wrote it; {advice}"
        ),
        _ => {}
    }
    Ok(())
}

/// Fails if standard output goes to one of `inputs`.
pub fn check_stdout(inputs: &[Source]) -> Result<()> {
    spare_inputs(regular(Handle::stdout()), "standard output", inputs)
}

/// Fails if the file that is to be `written` is one of `inputs`, or the run file or journal of one, under any name.
fn spare_inputs(written: Option<Handle>, name: &str, inputs: &[Source]) -> Result<()> {
    let Some(written) = written else { return Ok(()) };
    for input in inputs {
        let read = match input {
            Source::Path(path) => {
                iter::once(path).chain(&files_beside(path)).map(|it| identity(it)).collect()
            }
            Source::Stdin => vec![regular(Handle::stdin())],
            Source::Text(_) => continue,
        };
        ensure!(
            read.iter().flatten().all(|read| *read != written),
            "{name} is also an input ({}), and inputs are never overwritten; choose another output",
            Printable(input.name()),
        );
    }
    Ok(())
}

/// Whether `path` is a device, a pipe or an open descriptor: a thing to write to, not to own.
pub fn is_stream(path: &Path) -> bool {
    let descriptors = ["/dev/stdout", "/dev/stderr", "/dev/fd", "/proc/self/fd"];
    descriptors.iter().any(|name| path.starts_with(name))
        || path.metadata().is_ok_and(|about| !about.is_file() && !about.is_dir())
}

/// Whether standard output goes to an ordinary file.
pub fn stdout_is_file() -> bool {
    regular(Handle::stdout()).is_some()
}

fn identity(path: &Path) -> Option<Handle> {
    // Opening a named pipe would wait for its other end.
    path.is_file().then(|| regular(Handle::from_path(path)))?
}

fn regular(handle: io::Result<Handle>) -> Option<Handle> {
    let handle = handle.ok()?;
    // Windows calls a pipe a file, and may give two pipes one identity.
    #[cfg(windows)]
    winapi_util::file::typ(handle.as_file()).ok().filter(|kind| kind.is_disk())?;
    handle.as_file().metadata().is_ok_and(|about| about.is_file()).then_some(handle)
}
