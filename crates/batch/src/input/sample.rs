//! What can be learned of the inputs before they are solved.

use std::{
    fs::File,
    io::{self, Read, Seek, SeekFrom},
    path::Path,
};

use indexmap::IndexSet;
use same_file::Handle;
use tripole_formats::read::{Error, Options, Reader, Source};
use tripole_solve::Cancel;
use xxhash_rust::xxh3::{Xxh3, xxh3_128};

/// How many entries of a file are read to estimate the rest.
const SAMPLE: u64 = 2000;

/// What the start of each source says of the job.
pub struct Sample {
    /// About how many cubes there are, and in how many bytes. A pipe leaves that open.
    pub size: Option<(u64, u64)>,
    /// The names of the other columns that were read, in the order in which they first come.
    pub names: IndexSet<String>,
    /// Whether those are of every entry, but for those of pipes.
    pub has_all_names: bool,
    /// Why each source that fails before its first cube does so.
    pub errors: Vec<Error>,
}

impl Sample {
    /// Reads the start of each source that can be read twice.
    pub fn of(sources: &[Source], options: &Options) -> Sample {
        let (names, errors) = Default::default();
        let mut sample = Sample { size: Some((0, 0)), names, has_all_names: true, errors };
        for source in sources {
            let bookmark = StdinBookmark::new();
            if !can_be_reread(source, bookmark.as_ref()) {
                sample.size = None;
            } else if let Err(error) = sample.add(source, options) {
                sample.errors.push(error);
            }
        }
        sample
    }

    fn add(&mut self, source: &Source, options: &Options) -> Result<(), Error> {
        let mut reader = Reader::open(source.clone(), options)?;
        let first = reader.next().transpose()?;
        let mut seen = 0;
        for entry in first.into_iter().chain(reader.by_ref().flatten()).take(SAMPLE as usize) {
            self.names.extend(entry.extra.into_iter().map(|(name, _)| name));
            seen += 1;
        }
        self.has_all_names &= seen < SAMPLE;
        let progress = reader.progress();
        let bytes = progress.total().unwrap_or(0);
        let cubes = if seen < SAMPLE { seen } else { scale(seen, progress.consumed(), bytes) };
        self.size = self.size.map(|sum| (sum.0 + cubes, sum.1 + bytes));
        Ok(())
    }
}

/// The names of the other columns of every entry, but for those of pipes.
pub fn all_names(sources: &[Source], options: &Options, cancel: &Cancel) -> Vec<String> {
    let mut names = IndexSet::new();
    for source in sources {
        let bookmark = StdinBookmark::new();
        if can_be_reread(source, bookmark.as_ref()) {
            let entries = Reader::open(source.clone(), options).into_iter().flatten().flatten();
            let entries = entries.take_while(|_| !cancel.is_cancelled());
            names.extend(entries.flat_map(|entry| entry.extra).map(|(name, _)| name));
        }
    }
    names.into_iter().collect()
}

fn can_be_reread(source: &Source, stdin: Option<&StdinBookmark>) -> bool {
    !is_pipe(source) || *source == Source::Stdin && stdin.is_some()
}

/// Puts standard input back where it was, when dropped, if it is redirected from a file.
struct StdinBookmark(Handle, u64);

impl StdinBookmark {
    fn new() -> Option<StdinBookmark> {
        // Elsewhere it is read through a buffer, which would not follow.
        let stdin = Handle::stdin().ok().filter(|_| cfg!(unix))?;
        stdin.as_file().metadata().ok().filter(|about| about.is_file())?;
        let position = stdin.as_file().stream_position().ok()?;
        Some(StdinBookmark(stdin, position))
    }
}

impl Drop for StdinBookmark {
    fn drop(&mut self) {
        self.0.as_file().seek(SeekFrom::Start(self.1)).expect("a file can return to where it was");
    }
}

fn is_pipe(source: &Source) -> bool {
    match source {
        Source::Path(path) => path.metadata().is_ok_and(|it| !it.is_file() && !it.is_dir()),
        Source::Stdin => true,
        Source::Text(_) => false,
    }
}

/// How many cubes there are in `total` bytes, if the first `consumed` of them hold `cubes`.
pub fn scale(cubes: u64, consumed: u64, total: u64) -> u64 {
    (cubes as f64 * (total as f64 / consumed.max(1) as f64).max(1.0)) as u64
}

/// A hash of the sources' bytes, unless one is a pipe or cannot be read.
pub fn content_hash(sources: &[Source]) -> Option<String> {
    // On some systems, reading `/dev/stdin` moves standard input.
    let _bookmark = StdinBookmark::new();
    let mut all = Xxh3::new();
    for source in sources {
        let hash = match source {
            Source::Path(path) if !is_pipe(source) => file_hash(path).ok()?,
            Source::Text(text) => xxh3_128(text.as_bytes()),
            _ => return None,
        };
        all.update(&hash.to_le_bytes());
    }
    Some(format!("{:032x}", all.digest128()))
}

fn file_hash(path: &Path) -> io::Result<u128> {
    let (mut file, mut hash, mut block) = (File::open(path)?, Xxh3::new(), vec![0; 1 << 16]);
    loop {
        match file.read(&mut block)? {
            0 => return Ok(hash.digest128()),
            read => hash.update(&block[..read]),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn short_files_are_counted_and_long_ones_estimated() {
        let file = tempfile::NamedTempFile::new().unwrap();
        let sources = [Source::Path(file.path().to_owned()), Source::Text("R".to_owned())];
        for (lines, tolerance) in [(0, 0), (1500, 0), (50_000, 500)] {
            std::fs::write(&file, "R U R' U' F2\n".repeat(lines)).unwrap();
            let (cubes, _) = Sample::of(&sources, &Options::default()).size.unwrap();
            assert!(cubes.abs_diff(lines as u64 + 1) <= tolerance, "{cubes} for {lines}");
        }
    }
}
