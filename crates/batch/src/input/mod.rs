//! The input of a job: its sources, how to read them, and which of their entries are its own.

mod entries;
mod options;
mod sample;

use anyhow::{Result, bail};
pub use entries::{Entries, Numbered, ReadProgress, ReadState, size_of_entry};
pub(crate) use options::CARRIED;
pub use options::InputOptions;
pub(crate) use sample::content_hash;
use sample::{SAMPLE, Sample};
use tripole_formats::{
    read::{Error, Keep, Source},
    record::DataType,
};
use tripole_solve::Cancel;

use crate::{Say, Shard};

/// Sources of which the start has been read, where that can be done twice.
pub struct Input {
    pub(crate) sources: Vec<Source>,
    pub(crate) options: InputOptions,
    pub(crate) shard: Shard,
    pub(crate) sample: Sample,
}

impl Input {
    /// Fails if no source has a cube to give, so that a mistyped name costs the user neither an output
    /// file nor the wait for tables.
    pub fn open(sources: Vec<Source>, options: InputOptions, shard: Shard) -> Result<Input> {
        options.check().map_err(tripole_solve::Error::InvalidOptions)?;
        let sample = Sample::of(&sources, &options.reading(), SAMPLE, &Cancel::new());
        if sample.errors.len() == sources.len() {
            bail!(Vec::from_iter(sample.errors.iter().map(Error::to_string)).join("\nerror: "));
        }
        Ok(Input { sources, options: options.respelled(), shard, sample })
    }

    /// About how many entries are the shard's own, unless a pipe leaves that open.
    pub fn expected(&self) -> Option<u64> {
        self.sample.size.map(|(cubes, _)| self.shard.share_of(cubes))
    }

    /// Whether more than `most` entries are sure to be the shard's own. Files are read to count them.
    pub(crate) fn has_more_than(&self, most: u64, cancel: &Cancel) -> bool {
        let enough = (most + 1).saturating_mul(self.shard.parts().into());
        let count = || {
            let enough = enough.try_into().unwrap_or(usize::MAX);
            Sample::of(&self.sources, &self.options.reading(), enough, cancel).size
        };
        self.expected().is_some_and(|guess| guess > most / 2)
            && count().is_some_and(|(cubes, _)| self.shard.share_of(cubes) > most)
    }

    /// The type of the column that is kept under `name`, if every source has it with that type.
    pub(crate) fn kept_type(&self, name: &str) -> Option<DataType> {
        let mut types = self.sample.columns.iter().map(|columns| {
            let exact = columns.iter().find(|it| it.0 == name);
            Some(exact.or_else(|| columns.iter().find(|it| it.0.eq_ignore_ascii_case(name)))?.1)
        });
        let first = types.next()?;
        first.filter(|_| types.all(|it| it == first) && self.sample.size.is_some())
    }

    /// How it is read.
    pub fn options(&self) -> &InputOptions {
        &self.options
    }

    /// The names of the columns to keep under a header. For all of them, each file is read to its end,
    /// since JSON and lists may bring a new one at any line.
    pub(crate) fn kept_names(&self, cancel: &Cancel) -> Vec<String> {
        let read_all = || Sample::of(&self.sources, &self.options.reading(), usize::MAX, cancel);
        match &self.options.keep {
            Some(Keep::All) if self.sample.is_whole => self.sample.names.iter().cloned().collect(),
            Some(Keep::All) => read_all().names.into_iter().collect(),
            _ => self.options.kept_names().to_vec(),
        }
    }

    /// The names that were asked for, and that the start of no file has.
    pub(crate) fn absent_names(&self) -> impl Iterator<Item = &String> {
        let names = self.options.kept_names().iter();
        names.filter(|&name| self.sample.size.is_some() && !self.sample.names.contains(name))
    }

    /// Every entry from the start, those of other shards too.
    pub fn entries(&self, say: Say, cancel: Cancel) -> Entries {
        Entries::new(self.sources.clone(), self.options.reading(), say, cancel)
    }
}
