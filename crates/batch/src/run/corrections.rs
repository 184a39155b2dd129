//! Stored runs whose input or goal a correction has given another meaning.
//!
//! Their records still open, but new records would not belong with them.

use std::{path::Path, sync::Arc};

use anyhow::{Result, ensure};
use tripole_formats::{
    read::{Entry, Source},
    record::{Reader, Record},
};
use tripole_solve::Cancel;

use super::Run;
use crate::{
    InputOptions,
    input::{Feed, content_hash},
};

/// The revision of the rules. Raise it whenever some input comes to be read differently, or a goal
/// to mean something else.
pub const RULES: u32 = 1;

/// The goals whose meaning has changed, each with the revision that changed it.
const GOALS: [(&str, u32); 1] = [("roux-block", 1)];

pub const READ_DIFFERENTLY: &str = "the release that started it read the input differently";

/// Fails if a goal of `run` no longer means what it did.
pub fn check_goals(run: &Run) -> Result<()> {
    for goal in run.flags.get("goal").into_iter().flat_map(|goals| goals.split(',')) {
        let has_changed = GOALS.iter().any(|&(name, since)| name == goal && run.rules < since);
        ensure!(!has_changed, "the goal {goal} has been corrected since it was started");
    }
    Ok(())
}

/// Fails if `entry` is not the cube that `record` was written for.
pub fn check_record(record: &Record, entry: &Entry) -> Result<()> {
    let now = entry.position().ok().map(|cube| cube.stickers());
    let agrees = match (&record.facelets, now) {
        (Some(then), Some(now)) => *then == now.to_string(),
        // A cube with gray stickers may be invalid for its goal, which text does not tell apart.
        (None, Some(now)) => record.status != "invalid" || now.has_gray(),
        (then, None) => then.is_none() && record.status == "invalid",
    };
    ensure!(agrees, "{READ_DIFFERENTLY}, at line {}", entry.line);
    Ok(())
}

/// Fails if `run`, whose records are in `results`, has been given another meaning. Its input is
/// compared only if that is one file, unchanged and where it was.
pub fn check_beside_its_input(run: &Run, results: &Path) -> Result<()> {
    check_goals(run)?;
    if run.rules >= RULES {
        return Ok(());
    }
    let mut records = Reader::open(results)?.flatten().peekable();
    let source = records.peek().and_then(|record| record.source.as_deref());
    let sources = Vec::from_iter(source.map(|name| Source::Path(name.into())));
    if run.input_hash.is_none() || content_hash(&sources) != run.input_hash {
        return Ok(());
    }
    let flag = |name: &str| run.flags.get(name);
    let events = flag("event").into_iter().flat_map(|events| events.split(','));
    let options = InputOptions {
        event: events.flat_map(str::parse).collect(),
        column: flag("column").cloned(),
        input_format: flag("input-format").and_then(|name| name.parse().ok()),
        face_order: flag("face-order").and_then(|name| name.parse().ok()),
        ..InputOptions::default()
    };
    let mut feed = Feed::new(sources, options.reading(), Arc::new(|_| {}), Cancel::new());
    for (index, entry) in feed.by_ref().take(run.cubes_read.try_into()?) {
        records.next_if(|it| it.index == index).map_or(Ok(()), |it| check_record(&it, &entry))?;
    }
    let is_same = feed.gauge().read().hash() == run.cubes_hash;
    ensure!(is_same && (run.total.is_none() || feed.next().is_none()), READ_DIFFERENTLY);
    Ok(())
}
