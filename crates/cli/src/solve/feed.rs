//! The entries of all the sources as one numbered stream.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use tripole_formats::read::{Entry, Error, Options, Progress, Reader, Source};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::survey;
use crate::{events::say, interrupt};

/// An entry and its index, from 1.
pub type Numbered = (u64, Entry);

/// Yields every entry in turn. A source that fails is reported, and the next one is read.
pub struct Feed {
    sources: std::vec::IntoIter<Source>,
    options: Options,
    reader: Option<Reader>,
    gauge: Gauge,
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
    /// How many sources could not be read to their end.
    pub unreadable: u64,
    hash: u64,
    current: Progress,
    earlier_bytes: u64,
    earlier_skipped: u64,
}

impl Gauge {
    pub fn read(&self) -> MutexGuard<'_, Reading> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Reading {
    /// The hash of the entries so far. Run files store it, so its recipe must never change.
    pub fn hash(&self) -> String {
        format!("{:016x}", self.hash)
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
        Some(survey::scale(self.cubes, self.earlier_bytes + self.current.consumed(), bytes?))
    }

    fn count(&mut self, entry: &Entry) -> u64 {
        for text in entry.id.iter().chain([&entry.input]) {
            self.hash = xxh3_64_with_seed(text.as_bytes(), self.hash);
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
    pub fn new(sources: Vec<Source>, options: Options) -> Feed {
        Feed { sources: sources.into_iter(), options, reader: None, gauge: Gauge::default() }
    }

    pub fn gauge(&self) -> Gauge {
        self.gauge.clone()
    }

    fn next_entry(&mut self) -> Result<Option<Entry>, Error> {
        loop {
            let entry = self.reader.as_mut().and_then(Reader::next);
            self.reader.iter_mut().flat_map(Reader::notes).for_each(say);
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
                _ if interrupt::is_signalled() => return None,
                Ok(Some(entry)) => return Some((self.gauge.read().count(&entry), entry)),
                Ok(None) => {
                    self.gauge.read().ended = true;
                    return None;
                }
                Err(error) => {
                    say(format_args!("error: {error}"));
                    self.gauge.read().unreadable += 1;
                }
            }
        }
    }
}
