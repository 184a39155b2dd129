//! Keeping `FILE.run` up to date, and picking a job up from it.

use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};
use tripole_formats::write::{Encoder, Format, Printable};

use super::{
    FirstRecord, Run, RunFile, Written, path_for,
    reread::{READ_DIFFERENTLY, check_record},
    written::Remains,
};
use crate::{
    InputOptions, Say,
    input::{Entries, Numbered, ReadProgress},
    output::OwnedFile,
};

/// The run file of the job in hand.
pub struct Journal {
    results: PathBuf,
    run: Run,
    file: RunFile,
    say: Say,
}

/// Where a job stands before its first cube is solved.
pub struct Start {
    /// How records are written: as the job says, or as its file was started.
    pub encoder: Encoder,
    pub written: Written,
    /// Cubes that are still to do, and have been taken from the feed.
    pub backlog: Vec<Numbered>,
}

impl Journal {
    /// Starts the journal of `run`, whose results will go to the empty file `results`.
    pub fn start(results: &OwnedFile, run: Run, say: Say) -> Result<Journal> {
        let file = RunFile::start(&results.path, &run)?;
        Ok(Journal { results: results.path.clone(), run, file, say })
    }

    /// Checks that `results` are those of `run`, and moves them, `start` and `feed` to where work
    /// goes on. Nothing is changed on disk unless every check passes.
    pub fn resume(
        results: &mut OwnedFile,
        run: Run,
        start: &mut Start,
        (feed, options): (&mut Entries, &InputOptions),
        say: Say,
    ) -> Result<Journal> {
        let name = Printable(results.path.display()).to_string();
        let wca_moves = run.wca_moves;
        let caught_up = catch_up(results, run, start, (feed, options));
        // A feed that a signal cut short would pass for a changed input.
        ensure!(!feed.is_cancelled(), tripole_solve::Error::Cancelled);
        let run = caught_up
            .with_context(|| format!("cannot resume {name} (--force would start it again)"))?;
        if wca_moves && !run.wca_moves {
            say(&format!(
                "note: {name} was begun in the definition's own moves and goes on in the WCA's, so \
                 its lengths may not compare; --force starts it again"
            ));
        }
        results.cut(start.written.bytes).with_context(|| format!("cannot write {name}"))?;
        Journal::start(results, run, say)
    }

    /// Whether `records` are known to be all that the job has.
    pub fn is_complete(&self, records: u64) -> bool {
        self.run.total.is_some_and(|total| records >= self.run.shard.share_of(total))
    }

    /// Records the tables in use, after any that an earlier run used.
    pub fn note_tables(&mut self, mut tables: Vec<String>) -> Result<()> {
        tables.retain(|table| !self.run.tables.contains(table));
        if !tables.is_empty() && !self.run.tables.is_empty() {
            (self.say)(&format!(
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
    pub fn note_reading(
        &mut self,
        progress: &ReadProgress,
        first: Option<&FirstRecord>,
    ) -> Result<()> {
        if first.is_some() && first != self.run.first.as_ref() {
            self.run.first = first.cloned();
            self.file.save(&self.run)?;
        }
        let reading = progress.lock();
        let total = (reading.ended && reading.errors.is_empty()).then_some(reading.cubes);
        if self.run.total.is_some() || (reading.cubes <= self.run.cubes_read && total.is_none()) {
            return Ok(());
        }
        (self.run.cubes_read, self.run.cubes_hash) = (reading.cubes, reading.hash());
        (self.run.labels_hash, self.run.total) = (Some(reading.labels_hash()), total);
        drop(reading);
        self.file.save(&self.run)
    }
}

fn catch_up(
    results: &mut OwnedFile,
    run: Run,
    start: &mut Start,
    (feed, options): (&mut Entries, &InputOptions),
) -> Result<Run> {
    let earlier = if results.is_new { None } else { Run::load(&results.path)? };
    let Some(earlier) = earlier else {
        let (run_file, is_empty) = (path_for(&results.path), results.file.metadata()?.len() == 0);
        ensure!(is_empty, "{}, which tells its job, is missing", Printable(run_file.display()));
        return Ok(run);
    };
    check_flags(&earlier, &run)?;
    earlier.check_goals()?;
    let same_files = match (&earlier.input_hash, &run.input_hash) {
        (Some(then), Some(now)) if then != now => bail!("the input has changed"),
        (then, now) => then.is_some() && now.is_some(),
    };
    let name = results.path.display().to_string();
    let remains = Remains::open(results.file.try_clone()?, &name, &earlier)?;
    results.is_gzip = remains.is_gzip.unwrap_or(results.is_gzip);
    let mut columns = run.columns;
    if let Some(reader) = remains.reader() {
        columns = reader.schema().names().map(str::to_owned).collect();
        let kept = reader.kept_names().map(str::to_owned);
        start.encoder =
            Encoder::new(run.format, start.encoder.lists(), reader.schema().clone()).keeping(kept);
    }

    let has_conditions = remains.reader().is_some_and(|reader| reader.has_column("auf"));
    let changed = if same_files { READ_DIFFERENTLY } else { "the input has changed" };
    start.written = remains.scan(&start.encoder, run.shard, |record| {
        let Some((_, entry)) = feed.find(|(index, _)| *index == record.index) else {
            bail!("{changed}: it has fewer cubes than there are records");
        };
        check_record(record, &entry, options).context(changed)?;
        let fits = run.format == Format::Text || earlier.fits(record, has_conditions);
        ensure!(fits, "its record of cube {} is of another job", record.index);
        Ok(())
    })?;
    let keep = |cube: Numbered| start.backlog.extend(earlier.shard.has(cube.0).then_some(cube));
    earlier.check_reading(feed, keep).context(changed)?;
    // Hashes of bytes hold only while every run of the job has read those same bytes.
    let input_hash = earlier.input_hash.filter(|_| same_files);
    Ok(Run { input_hash, columns, merged: Vec::new(), ..earlier })
}

fn check_flags(earlier: &Run, now: &Run) -> Result<()> {
    let pair = |flag: &str, then: String, now: String| {
        (then != now).then(|| [then, now].map(|value| format!("--{flag} {}", Printable(value))))
    };
    let change = pair("format", earlier.format.to_string(), now.format.to_string())
        .or_else(|| pair("shard", earlier.shard.to_string(), now.shard.to_string()))
        .or_else(|| earlier.flag_change(now, &[]));
    match change {
        Some([then, now]) => bail!("the flags have changed: it had {then}, and this run has {now}"),
        None => Ok(()),
    }
}
