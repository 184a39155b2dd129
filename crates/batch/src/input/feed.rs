//! The entries of all the sources as one numbered stream.

use std::sync::Arc;

use parking_lot::{Mutex, MutexGuard};
use tripole_formats::read::{Entry, Error, Options, Progress, Reader, Source};
use tripole_solve::Cancel;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::sample;
use crate::Say;

/// An entry and its index, from 1.
pub type Numbered = (u64, Entry);

/// Yields every entry in turn. A source that fails is reported, and the next one is read.
pub struct Feed {
    sources: std::vec::IntoIter<Source>,
    options: Options,
    reader: Option<Reader>,
    gauge: Gauge,
    say: Say,
    cancel: Cancel,
}

/// A live view of a [`Feed`], for other threads.
#[derive(Clone, Default)]
pub struct Gauge(Arc<Mutex<Reading>>);

/// How far a [`Feed`] has come.
#[derive(Default)]
pub struct Reading {
    /// How many entries it has yielded.
    pub cubes: u64,
    /// Whether there are no more.
    pub ended: bool,
    /// Why each source that could not be read to its end was not.
    pub errors: Vec<Error>,
    hash: u64,
    labels_hash: u64,
    current: Progress,
    earlier_bytes: u64,
    earlier_skipped: u64,
}

impl Gauge {
    /// The reading now. The feed waits while it is held.
    pub fn read(&self) -> MutexGuard<'_, Reading> {
        self.0.lock()
    }
}

impl Reading {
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
        self.earlier_skipped + self.current.skipped()
    }

    /// The best guess at how many entries there are, if the sources hold `bytes`.
    pub fn expected(&self, bytes: Option<u64>) -> Option<u64> {
        if self.ended {
            return Some(self.cubes);
        }
        Some(sample::scale(self.cubes, self.earlier_bytes + self.current.consumed(), bytes?))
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

    fn move_on(&mut self, next: Progress) {
        let last = std::mem::replace(&mut self.current, next);
        self.earlier_bytes += last.consumed();
        self.earlier_skipped += last.skipped();
    }
}

impl Feed {
    /// Reads nothing until the first entry is asked for, and nothing more after `cancel`.
    pub fn new(sources: Vec<Source>, options: Options, say: Say, cancel: Cancel) -> Feed {
        let (sources, gauge) = (sources.into_iter(), Gauge::default());
        Feed { sources, options, reader: None, gauge, say, cancel }
    }

    /// Whether it has been cut short.
    pub fn is_cancelled(&self) -> bool {
        self.cancel.is_cancelled()
    }

    /// A view of how far it has come, which stays live.
    pub fn gauge(&self) -> Gauge {
        self.gauge.clone()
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
            self.gauge.read().move_on(reader.progress());
        }
    }
}

impl Iterator for Feed {
    type Item = Numbered;

    fn next(&mut self) -> Option<Numbered> {
        loop {
            match self.next_entry() {
                // Ctrl-C also kills whatever feeds a pipe, so its last line and its end are false.
                _ if self.is_cancelled() => return None,
                Ok(Some(entry)) => return Some((self.gauge.read().count(&entry), entry)),
                Ok(None) => {
                    self.gauge.read().ended = true;
                    return None;
                }
                Err(error) => {
                    (self.say)(&format!("error: {error}"));
                    self.gauge.read().errors.push(error);
                }
            }
        }
    }
}
