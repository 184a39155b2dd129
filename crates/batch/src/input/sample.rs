//! What can be learned of the inputs before they are solved.

use std::{
    fs::File,
    io::{self, BufReader, Seek, SeekFrom},
    path::Path,
};

use indexmap::IndexSet;
use same_file::Handle;
use tripole_formats::{
    read::{Error, Options, Reader, Source},
    typed::Columns,
};
use tripole_solve::Cancel;
use xxhash_rust::xxh3::{Xxh3, xxh3_128};

/// How many entries of a file are read to estimate the rest.
pub const SAMPLE: usize = 2000;

/// What the start of each source says of the job.
#[derive(Default)]
pub struct Sample {
    /// About how many cubes there are, and in how many bytes. A pipe leaves that open.
    pub size: Option<(u64, u64)>,
    /// The names of the other columns that were read, in the order in which they first come.
    pub names: IndexSet<String>,
    /// For each source with a cube, the types of its columns, if it has any.
    pub columns: Vec<Columns>,
    /// Whether `names` are of every entry, but for those of pipes.
    pub is_whole: bool,
    /// Why each source that fails before its first cube does so.
    pub errors: Vec<Error>,
}

impl Sample {
    /// Reads up to `most` entries of each source that can be read twice.
    pub fn of(sources: &[Source], options: &Options, most: usize, cancel: &Cancel) -> Sample {
        let mut sample = Sample { size: Some((0, 0)), is_whole: true, ..Sample::default() };
        for source in sources {
            let bookmark = StdinBookmark::new();
            if is_pipe(source) && (*source != Source::Stdin || bookmark.is_none()) {
                sample.size = None;
                continue;
            }
            let reader = Reader::open(source.clone(), options);
            let added = reader.and_then(|reader| sample.add(reader, most, cancel));
            sample.errors.extend(added.err());
        }
        sample
    }

    fn add(&mut self, mut reader: Reader, most: usize, cancel: &Cancel) -> Result<(), Error> {
        let first = reader.next().transpose()?;
        self.columns.extend(first.is_some().then(|| reader.typed_columns()));
        let entries = first.into_iter().chain(reader.by_ref().flatten()).take(most);
        let mut seen = 0;
        for entry in entries.take_while(|_| !cancel.is_cancelled()) {
            self.names.extend(entry.extra.into_iter().map(|(name, _)| name));
            seen += 1;
        }
        let (is_whole, progress) = (seen < most as u64, reader.progress());
        let bytes = progress.total().unwrap_or(0);
        let cubes = if is_whole { seen } else { scale(seen, progress.consumed(), bytes) };
        self.is_whole &= is_whole;
        self.size = self.size.map(|sum| (sum.0 + cubes, sum.1 + bytes));
        Ok(())
    }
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
    let mut hash = Xxh3::new();
    io::copy(&mut BufReader::with_capacity(1 << 16, File::open(path)?), &mut hash)?;
    Ok(hash.digest128())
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
            let sample = Sample::of(&sources, &Options::default(), SAMPLE, &Cancel::new());
            let (cubes, _) = sample.size.unwrap();
            assert!(cubes.abs_diff(lines as u64 + 1) <= tolerance, "{cubes} for {lines}");
        }
    }
}
