//! Comparing stored results with their input as it is read now.
//!
//! A release that reads some file in another way then refuses just the runs of such files. Their
//! records still open, but new records would not belong with them.

use std::{
    collections::{HashMap, HashSet},
    str::FromStr,
    sync::Arc,
};

use anyhow::{Result, ensure};
use tripole_core::ColdSort;
use tripole_formats::{
    read::{Entry, Puzzle, Source},
    record::Record,
};
use tripole_solve::{Cancel, PuzzleChoice};

use crate::{
    InputOptions,
    input::{Entries, Numbered, content_hash},
    position_of,
    run::{Flags, Run},
};

pub const READ_DIFFERENTLY: &str = "the release that started it read the input differently";

/// Fails unless `record` is of `entry`: the same puzzle and position, with the same columns kept.
pub fn check_record(record: &Record, entry: &Entry, options: &InputOptions) -> Result<()> {
    let differs = |what: &str| format!("the {what} at line {} is not the record's", entry.line);
    let is_puzzle = |id: &str| entry.puzzle == Puzzle::Defined || id == entry.puzzle.id();
    ensure!(record.puzzle.as_deref().is_none_or(is_puzzle), differs("puzzle"));

    // A definition has no stickers, so its text need not be read.
    let position = entry.puzzle.built_in().map(|it| position_of(entry, &PuzzleChoice::BuiltIn(it)));
    let stickers = position.and_then(|position| position.ok()?.facelets());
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
    // A sheet has `9.50` as the number 9.5.
    let is_kept = |(name, then): &(String, String)| {
        let now = kept.get(name).map_or("", |it| it);
        now == then || now.parse::<f64>().is_ok_and(|number| number.to_string() == *then)
    };
    let mut stored = record.extra.iter().filter(|(name, _)| seen.insert(name));
    ensure!(stored.all(is_kept), differs("kept column"));
    Ok(())
}

/// Reads on as far as `run` had read, shows `visit` each entry, and fails unless all were the same.
pub fn check_entries(run: &Run, entries: &mut Entries, visit: impl FnMut(Numbered)) -> Result<()> {
    let progress = entries.progress();
    let further = run.cubes_read.saturating_sub(progress.lock().cubes);
    entries.by_ref().take(further.try_into()?).for_each(visit);
    let is_same = progress.lock().hash() == run.cubes_hash
        && run.labels_hash.as_ref().is_none_or(|hash| *hash == progress.lock().labels_hash());
    ensure!(is_same, "its cubes, ids, puzzles or kept columns differ");
    ensure!(run.total.is_none() || entries.next().is_none(), "it is longer");
    Ok(())
}

/// Fails if the input of some `runs`, which are of one job, is now read differently. It is compared only
/// if it is one file, unchanged and still called `source`, and the flags alone say how to read it.
pub fn check_beside_their_input(mut runs: Vec<&Run>, source: &str, cancel: &Cancel) -> Result<()> {
    let sources = vec![Source::Path(source.into())];
    runs.retain(|run| run.input_hash.is_some());
    let Some(options) = runs.first().and_then(|run| options_of(&run.flags)) else {
        return Ok(());
    };
    let input_hash = content_hash(&sources);
    runs.retain(|run| run.input_hash == input_hash);
    runs.cold_sort_by_key(|run| run.cubes_read);
    let mut entries = Entries::new(sources, options.reading(), Arc::new(|_| {}), cancel.clone());
    let is_same = runs.iter().all(|run| check_entries(run, &mut entries, drop).is_ok());
    ensure!(!cancel.is_cancelled(), tripole_solve::Error::Cancelled);
    ensure!(is_same, READ_DIFFERENTLY);
    Ok(())
}

/// The options that a run's `flags` stand for. The flags do not hold a definition's moves, nor tell a comma
/// in a session's name from one between names.
fn options_of(flags: &Flags) -> Option<InputOptions> {
    fn parsed<T: FromStr>(flags: &Flags, name: &str) -> Option<Option<T>> {
        flags.get(name).map(|text| text.parse()).transpose().ok()
    }
    let events = flags.get("event").into_iter().flat_map(|events| events.split(','));
    let session = Vec::from_iter(flags.get("session").cloned());
    session.iter().all(|name| !name.contains(',')).then_some(InputOptions {
        event: events.map(|event| event.parse().ok()).collect::<Option<_>>()?,
        session,
        column: flags.get("column").cloned(),
        input_format: parsed(flags, "input-format")?,
        face_order: parsed(flags, "face-order")?,
        niss: flags.contains_key("niss"),
        keep: parsed(flags, "keep")?,
        puzzles: parsed(flags, "puzzle")?.unwrap_or_default(),
    })
}
