//! The shards of a job, joined in order.

mod gaps;
mod part;
mod shards;
mod writer;

use std::{cmp::Reverse, collections::BinaryHeap, path::PathBuf};

use anyhow::{Result, bail, ensure};
use tripole_solve::{Cancel, Error};

use self::{gaps::Gaps, part::Part, writer::MergedFile};
use crate::{Destination, Say, output::files_beside};

/// Writes the records of the result files at `paths` in order, and says what is missing.
///
/// Returns whether the job is whole.
pub fn merge(
    paths: &[PathBuf],
    destination: Destination,
    say: &Say,
    cancel: &Cancel,
) -> Result<bool> {
    // A pattern such as `part*` also matches the run files and journals.
    let beside: Vec<_> = paths.iter().flat_map(|it| files_beside(it)).collect();
    let results = paths.iter().filter(|path| !beside.contains(path));
    let mut parts = results.map(|path| Part::open(path, say)).collect::<Result<Vec<_>>>()?;
    shards::check(&parts, cancel)?;
    let known = shards::joint_run(&parts);
    let of_all = known.clone().filter(|_| parts.iter().all(|part| part.run().is_some()));
    let mut writer = MergedFile::open(destination, &parts, of_all.clone(), say)?;

    let (mut gaps, mut last) = (Gaps::default(), None::<(u64, usize)>);
    let heads = parts.iter().enumerate().filter_map(|(place, part)| part.turn(place));
    let mut turns: BinaryHeap<_> = heads.collect();
    while let Some(Reverse((index, place))) = turns.pop() {
        ensure!(!cancel.is_cancelled(), Error::Cancelled);
        let last_index = last.map_or(0, |(index, _)| index);
        if let Some((_, other)) = last.filter(|_| index == last_index) {
            bail!("cube {index} is in both {} and {}", parts[other].name, parts[place].name);
        }
        gaps.add(last_index + 1..index);
        last = Some((index, place));
        writer.write(&mut parts[place])?;
        parts[place].advance(say)?;
        turns.extend(parts[place].turn(place));
    }
    writer.output.finish(Ok(()), say)?;
    let known = known.unwrap_or_default();
    if let Some(rest) = last.map_or(0, |(index, _)| index).checked_add(1) {
        gaps.add(rest..known.cubes().saturating_add(1));
    }

    say(&format!("merged {} records", parts.iter().map(|part| part.records).sum::<u64>()));
    if known.unpadded == Some(false) {
        say(
            "note: some parts were begun by an earlier release, whose lists also had solutions with useless turns",
        );
    }
    if of_all.is_none() {
        say(
            "note: without every part's .run file, another input and records missing from the end \
             cannot be noticed, and the merged file gets no .run file",
        );
    }
    let missing = gaps.describe(&known, of_all.is_some(), &parts);
    missing.iter().for_each(|line| say(line));
    Ok(missing.is_empty() && !parts.iter().any(|part| part.damaged))
}
