//! Keeping `FILE.run` up to date, and picking a job up from it.

use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};
use tripole_formats::write::{Layout, Printable};

use super::{
    feed::{Feed, Gauge, Numbered},
    written::Written,
};
use crate::{
    batch::OwnedFile,
    events::say,
    interrupt,
    run_file::{self, Run, RunFile},
};

/// The run file of the job in hand.
pub struct Journal {
    results: PathBuf,
    run: Run,
    file: RunFile,
}

/// Where a job stands before its first cube is solved.
#[derive(Default)]
pub struct Start {
    pub written: Written,
    /// Cubes that are still to do, and were taken from the feed to check it.
    pub backlog: Vec<Numbered>,
}

impl Journal {
    /// Starts the journal of `run`, whose results will go to the empty file `results`.
    pub fn start(results: &OwnedFile, run: Run) -> Result<Journal> {
        let file = RunFile::start(&results.path, &run)?;
        Ok(Journal { results: results.path.clone(), run, file })
    }

    /// Checks that `results` are those of `run`, and moves them and `feed` to where work goes on.
    ///
    /// Nothing is changed on disk unless every check passes.
    pub fn resume(
        results: &mut OwnedFile,
        run: Run,
        layout: Layout,
        feed: &mut Feed,
    ) -> Result<(Journal, Start)> {
        let name = Printable(results.path.display()).to_string();
        let caught_up = catch_up(results, run, layout, feed);
        // A feed that a signal cut short would pass for a changed input.
        ensure!(!interrupt::is_signalled(), tripole::Error::Cancelled);
        let (run, start) = caught_up
            .with_context(|| format!("cannot resume {name} (--force would start it again)"))?;
        results.cut(start.written.bytes).with_context(|| format!("cannot write {name}"))?;
        Ok((Journal::start(results, run)?, start))
    }

    /// Whether `records` are known to be all that the job has.
    pub fn is_complete(&self, records: u64) -> bool {
        self.run.total.is_some_and(|total| records >= self.run.shard.share_of(total))
    }

    /// Records the tables in use, after any that an earlier run used.
    pub fn note_tables(&mut self, mut tables: Vec<String>) -> Result<()> {
        tables.retain(|table| !self.run.tables.contains(table));
        if !tables.is_empty() && !self.run.tables.is_empty() {
            say(format_args!(
                "note: {} was begun on other tables, so its solutions may differ from those of \
                 an unbroken run; --memory fixes the tables",
                Printable(self.results.display())
            ));
        }
        self.run.tables.extend(tables);
        self.file.save(&self.run)
    }

    /// Records how far the input has been read. The reader is ahead of the writer, so doing this
    /// before each write leaves a hash that covers every record, even if the input is a pipe.
    pub fn note_reading(&mut self, gauge: &Gauge) -> Result<()> {
        let reading = gauge.read();
        let total = (reading.ended && reading.unreadable == 0).then_some(reading.cubes);
        if self.run.total.is_some() || (reading.cubes <= self.run.cubes_read && total.is_none()) {
            return Ok(());
        }
        (self.run.cubes_read, self.run.cubes_hash) = (reading.cubes, reading.hash());
        self.run.total = total;
        drop(reading);
        self.file.save(&self.run)
    }
}

fn catch_up(
    results: &OwnedFile,
    run: Run,
    layout: Layout,
    feed: &mut Feed,
) -> Result<(Run, Start)> {
    let earlier = if results.is_new { None } else { Run::load(&results.path)? };
    let Some(earlier) = earlier else {
        let run_file = run_file::path_for(&results.path);
        let is_empty = results.file.metadata()?.len() == 0;
        ensure!(is_empty, "{}, which tells its job, is missing", Printable(run_file.display()));
        return Ok((run, Start::default()));
    };
    check_flags(&earlier, &run)?;
    let same_files = match (&earlier.input_hash, &run.input_hash) {
        (Some(then), Some(now)) if then != now => bail!("the input has changed"),
        (then, now) => then.is_some() && now.is_some(),
    };
    let name = results.path.display().to_string();
    let written = Written::scan(results.file.try_clone()?, &name, layout, run.shard)?;
    let last = written.records.checked_sub(1).map_or(0, |before| run.shard.index_after(before));
    let backlog = if same_files { Vec::new() } else { check_cubes(&earlier, feed, last)? };
    let gauge = feed.gauge();
    while gauge.read().cubes < last {
        feed.next().context("it has more records than the input has cubes")?;
    }
    // Hashes of bytes hold only while every run of the job has read those same bytes.
    let input_hash = earlier.input_hash.filter(|_| same_files);
    Ok((Run { input_hash, ..earlier }, Start { written, backlog }))
}

fn check_flags(earlier: &Run, now: &Run) -> Result<()> {
    let pair = |flag: &str, then: String, now: String| {
        (then != now).then(|| [then, now].map(|value| format!("--{flag} {}", Printable(value))))
    };
    let change = pair("format", earlier.format.clone(), now.format.clone())
        .or_else(|| pair("shard", earlier.shard.to_string(), now.shard.to_string()))
        .or_else(|| earlier.flag_change(now, &[]));
    match change {
        Some([then, now]) => bail!("the flags have changed: it had {then}, and this run has {now}"),
        None => Ok(()),
    }
}

/// Reads the cubes that `earlier` had read and compares them. Returns its own that follow `last`.
fn check_cubes(earlier: &Run, feed: &mut Feed, last: u64) -> Result<Vec<Numbered>> {
    let gauge = feed.gauge();
    let seen = feed.by_ref().take(earlier.cubes_read.try_into()?);
    let backlog = seen.filter(|&(index, _)| index > last && earlier.shard.has(index)).collect();
    ensure!(gauge.read().hash() == earlier.cubes_hash, "the input has changed");
    ensure!(
        earlier.total.is_none() || feed.next().is_none(),
        "the input has changed: it is longer"
    );
    Ok(backlog)
}
