//! The entries of all the sources as one numbered stream.

use std::sync::Arc;

use parking_lot::Mutex;
use tripole_formats::read::{Entry, Error, Options, Progress, Reader, Source};
use tripole_solve::Cancel;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::sample;
use crate::Say;

/// An entry and its index, from 1.
pub type Numbered = (u64, Entry);

/// Roughly how many bytes an entry holds.
pub fn size_of_entry((_, entry): &Numbered) -> usize {
    let kept = entry.extra.iter().map(|pair| size_of_val(pair) + pair.0.len() + pair.1.len());
    entry.input.len() + entry.id.as_ref().map_or(0, String::len) + kept.sum::<usize>()
}

/// Yields every entry in turn. A source that fails is reported, and the next one is read.
pub struct Entries {
    sources: std::vec::IntoIter<Source>,
    options: Options,
    reader: Option<Reader>,
    progress: ReadProgress,
    say: Say,
    cancel: Cancel,
}

/// How far some [`Entries`] have come, for other threads. They wait while it is locked.
pub type ReadProgress = Arc<Mutex<ReadState>>;

/// What some [`Entries`] have read.
#[derive(Default)]
pub struct ReadState {
    /// How many entries it has yielded.
    pub cubes: u64,
    /// Whether there are no more.
    pub ended: bool,
    /// Why each source that could not be read to its end was not.
    pub errors: Vec<Error>,
    hash: u64,
    labels_hash: u64,
    /// Of each source that has been opened.
    sources: Vec<Progress>,
}

impl ReadState {
    /// The hash of the entries so far. Run files store it, so its recipe must never change.
    pub fn hash(&self) -> String {
        format!("{:016x}", self.hash)
    }

    /// The same of their puzzles, and of the other columns that were read with them.
    pub fn labels_hash(&self) -> String {
        format!("{:016x}", self.labels_hash)
    }

    /// Fails if some source could not be read to its end.
    pub fn check(&self) -> Result<(), tripole_solve::Error> {
        self.errors
            .first()
            .map_or(Ok(()), |error| Err(tripole_solve::Error::File(error.to_string())))
    }

    /// How many entries were other puzzles.
    pub fn skipped(&self) -> u64 {
        self.sources.iter().map(Progress::skipped).sum()
    }

    /// The best guess at how many entries there are, if the sources hold `bytes`.
    pub fn expected(&self, bytes: Option<u64>) -> Option<u64> {
        if self.ended {
            return Some(self.cubes);
        }
        Some(sample::scale(self.cubes, self.sources.iter().map(Progress::consumed).sum(), bytes?))
    }

    fn count(&mut self, entry: &Entry) -> u64 {
        for text in entry.id.iter().chain([&entry.input]) {
            self.hash = xxh3_64_with_seed(text.as_bytes(), self.hash);
        }
        let columns = entry.extra.iter().flat_map(|(name, text)| [name.as_str(), text]);
        for text in [entry.puzzle.id()].into_iter().chain(entry.scramble_type).chain(columns) {
            self.labels_hash = xxh3_64_with_seed(text.as_bytes(), self.labels_hash);
        }
        self.cubes += 1;
        self.cubes
    }
}

impl Entries {
    /// Reads nothing until the first entry is asked for, and nothing more after `cancel`.
    pub fn new(sources: Vec<Source>, options: Options, say: Say, cancel: Cancel) -> Entries {
        let (sources, progress) = (sources.into_iter(), ReadProgress::default());
        Entries { sources, options, reader: None, progress, say, cancel }
    }

    /// A view of how far it has come, which stays live.
    pub fn progress(&self) -> ReadProgress {
        self.progress.clone()
    }

    fn next_entry(&mut self) -> Result<Option<Entry>, Error> {
        loop {
            let entry = self.reader.as_mut().and_then(Reader::next);
            self.reader
                .iter_mut()
                .flat_map(Reader::notes)
                .for_each(|note| (self.say)(&note.to_string()));
            if let Some(entry) = entry {
                return entry.map(Some);
            }
            self.reader = None;
            let Some(source) = self.sources.next() else { return Ok(None) };
            let reader = self.reader.insert(Reader::open(source, &self.options)?);
            self.progress.lock().sources.push(reader.progress());
        }
    }
}

impl Iterator for Entries {
    type Item = Numbered;

    fn next(&mut self) -> Option<Numbered> {
        loop {
            match self.next_entry() {
                // Ctrl-C also kills whatever feeds a pipe, so its last line and its end are false.
                _ if self.cancel.is_cancelled() => return None,
                Ok(Some(entry)) => return Some((self.progress.lock().count(&entry), entry)),
                Ok(None) => {
                    self.progress.lock().ended = true;
                    return None;
                }
                Err(error) => {
                    (self.say)(&format!("error: {error}"));
                    self.progress.lock().errors.push(error);
                }
            }
        }
    }
}
