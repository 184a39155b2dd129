//! Comparing stored results with their input as it is read now.
//!
//! A release that reads some file in another way then refuses just the runs of such files. Their
//! records still open, but new records would not belong with them.

use std::{
    collections::{HashMap, HashSet},
    sync::Arc,
};

use anyhow::{Result, ensure};
use tripole_formats::{
    read::{Entry, Puzzle, Source},
    record::Record,
};
use tripole_puzzles::wca::Event;
use tripole_solve::Cancel;

use super::Run;
use crate::{
    InputOptions,
    input::{Entries, Numbered, content_hash},
};

pub const READ_DIFFERENTLY: &str = "the release that started it read the input differently";

/// Fails unless `record` is of `entry`: the same puzzle and position, with the same columns kept.
pub fn check_record(record: &Record, entry: &Entry, options: &InputOptions) -> Result<()> {
    let differs = |what: &str| format!("the {what} at line {} is not the record's", entry.line);
    let is_puzzle = |id: &str| entry.puzzle == Puzzle::Defined || id == entry.puzzle.id();
    ensure!(record.puzzle.as_deref().is_none_or(is_puzzle), differs("puzzle"));

    let stickers = match Event::of_id(entry.puzzle.id()) {
        Some(event) => event.position(&entry.input).ok().map(|it| event.facelets(&it)),
        None => entry.position().ok().map(|cube| cube.stickers().to_string()),
    };
    let is_position = match &record.facelets {
        Some(then) => stickers.as_ref() == Some(then),
        // Text has no stickers, and an invalid record may lack those of a cube that was refused.
        None => record.input.as_ref().is_none_or(|text| *text == entry.input),
    };
    ensure!(is_position, differs("cube"));

    // A header may lack a column that a pipe had only later, and has an empty cell for one that is absent.
    let kept = options.kept(entry.extra.clone());
    let kept: HashMap<_, _> = kept.iter().rev().map(|(name, text)| (name, text)).collect();
    let mut seen = HashSet::new();
    let is_kept = |(name, text): &(String, String)| kept.get(name).map_or("", |it| it) == text;
    let mut stored = record.extra.iter().filter(|(name, _)| seen.insert(name));
    ensure!(stored.all(is_kept), differs("kept column"));
    Ok(())
}

impl Run {
    /// Reads on as far as this run had read, shows `visit` each entry, and fails unless all were the same.
    pub(super) fn check_reading(
        &self,
        feed: &mut Entries,
        visit: impl FnMut(Numbered),
    ) -> Result<()> {
        let progress = feed.progress();
        let further = self.cubes_read.saturating_sub(progress.lock().cubes);
        feed.by_ref().take(further.try_into()?).for_each(visit);
        let is_same = progress.lock().hash() == self.cubes_hash
            && self.labels_hash.as_ref().is_none_or(|hash| *hash == progress.lock().labels_hash());
        ensure!(is_same, "its cubes, ids, puzzles or kept columns differ");
        ensure!(self.total.is_none() || feed.next().is_none(), "it is longer");
        Ok(())
    }
}

/// Fails if the input of some `runs`, which are of one job, is now read differently. It is compared only
/// if it is one file, unchanged and still called `source`, and the flags alone say how to read it.
pub fn check_beside_their_input(mut runs: Vec<&Run>, source: &str, cancel: &Cancel) -> Result<()> {
    let sources = vec![Source::Path(source.into())];
    runs.retain(|run| run.input_hash.is_some());
    let Some(options) = runs.first().and_then(|run| InputOptions::of_flags(&run.flags)) else {
        return Ok(());
    };
    let input_hash = content_hash(&sources);
    runs.retain(|run| run.input_hash == input_hash);
    runs.sort_by_key(|run| run.cubes_read);
    let mut feed = Entries::new(sources, options.reading(), Arc::new(|_| {}), cancel.clone());
    let is_same = runs.iter().all(|run| run.check_reading(&mut feed, drop).is_ok());
    ensure!(!cancel.is_cancelled(), tripole_solve::Error::Cancelled);
    ensure!(is_same, READ_DIFFERENTLY);
    Ok(())
}
