//! Picking a job up where an earlier run left it.

use std::{iter, path::Path};

use anyhow::{Context, Result, bail, ensure};
use tripole_formats::{
    record::{Reader, Record},
    write::{Encoder, Format, Printable},
};

use super::{
    Job,
    torn::{WholePart, scan_text},
};
use crate::{
    output::{has_journal, journal_for},
    reread::{READ_DIFFERENTLY, check_entries, check_record},
    run::{Results, Run, path_for},
};

const INPUT_CHANGED: &str = "the input has changed";

impl Job {
    /// Checks that the results at `path` are this job's, and moves them and the input to where work goes
    /// on. Returns their run. Nothing is changed on disk unless every check passes.
    pub(super) fn resume(&mut self, path: &Path) -> Result<Run> {
        let (name, now) = (Printable(path.display()).to_string(), self.new_run());
        let caught_up = self.catch_up(path, &now);
        // An input that a signal cut short would pass for a changed one.
        ensure!(!self.cancel.is_cancelled(), tripole_solve::Error::Cancelled);
        let (mut run, end) = caught_up
            .with_context(|| format!("cannot resume {name} (--force would start it again)"))?;
        if now.wca_moves && !run.wca_moves {
            (self.say)(&format!(
                "note: {name} was begun in the definition's own moves and goes on in the WCA's, so \
                 its lengths may not compare; --force starts it again"
            ));
        }
        let is_finished = run.total.is_some_and(|it| self.earlier.resumed >= run.share_of(it));
        if now.unpadded.is_some() && run.unpadded.is_none() && !is_finished {
            run.unpadded = Some(false);
            (self.say)(&format!(
                "note: {name} was begun when lists had solutions whose first moves already meet the \
                 goal, and goes on without those; --force starts it again"
            ));
        }
        let ready = match self.output.file() {
            Some(results) if !run.format.is_typed() => Ok(results.cut(end)?),
            _ => self.reopen_table(path, &run),
        };
        ready.map(|()| run).with_context(|| format!("cannot write {name}"))
    }

    /// Gives a Parquet or Excel file its journal back, if it has lost that and more records are due.
    /// Otherwise it is left as it is, with whatever its user has done to it.
    fn reopen_table(&mut self, path: &Path, run: &Run) -> Result<()> {
        if has_journal(path)? || path.metadata()?.len() == 0 {
            return Ok(());
        } else if self.read_ahead.is_empty() {
            self.read_ahead.extend(self.entries.find(|entry| run.shard.has(entry.0)));
        }
        let Some(table) = self.output.table().filter(|_| !self.read_ahead.is_empty()) else {
            return Ok(());
        };
        let rows = Results::open(path)?.0.map(|record| {
            let mut row = Vec::new();
            self.encoder.write(&record?, &mut row);
            Ok(row)
        });
        table.restore_journal(&mut iter::once(Ok(self.encoder.header())).chain(rows))
    }

    /// Returns the stored run, and where its last whole record ends if it is in text.
    fn catch_up(&mut self, path: &Path, now: &Run) -> Result<(Run, u64)> {
        let results = self.output.file().expect("only a file is resumed");
        let has_journal = now.format.is_typed() && has_journal(path)?;
        let Some(mut run) = (if results.is_new && !has_journal { None } else { Run::load(path)? })
        else {
            let missing = Printable(path_for(path).display()).to_string();
            ensure!(
                path.metadata()?.len() == 0 && !has_journal,
                "{missing}, which tells its job, is missing"
            );
            return Ok((now.clone(), 0));
        };
        check_flags(&run, now)?;
        run.check_goals()?;
        // Hashes of bytes hold only while every run of the job has read those same bytes.
        run.input_hash.take_if(|_| now.input_hash.is_none());
        ensure!(run.input_hash.is_none() || run.input_hash == now.input_hash, INPUT_CHANGED);

        let mut end = 0;
        if !run.format.is_typed() {
            end = self.accept_text(path, &run)?;
        } else if has_journal {
            self.accept_all(Reader::open(&journal_for(path))?, &run)?;
        } else if path.metadata()?.len() > 0 {
            self.accept_all(Reader::open(path)?, &run)?;
        }
        let columns = self.encoder.schema().names().map(str::to_owned).collect();
        let keep =
            |entry: (u64, _)| self.read_ahead.extend(run.shard.has(entry.0).then_some(entry));
        check_entries(&run, &mut self.entries, keep).context(cause_of_change(&run))?;
        Ok((Run { columns, merged: Vec::new(), ..run }, end))
    }

    /// Checks and counts each whole record of a file of text, and returns where the last one ends.
    fn accept_text(&mut self, path: &Path, run: &Run) -> Result<u64> {
        let results = self.output.file().expect("only a file is resumed");
        let WholePart { text, end, is_gzip } = WholePart::of(results.lock.file.try_clone()?)?;
        if end > 0 {
            results.is_gzip = is_gzip;
        }
        if end > 0 && run.format != Format::Text {
            return self
                .accept_all(Reader::new(&path.display().to_string(), text)?, run)
                .map(|()| end);
        }
        // Of a record in text, only the index and the status are known.
        let torn = scan_text(text, self.encoder.lists(), |status| {
            let index = run.shard.index_after(self.earlier.resumed);
            self.accept(&Record { index, status: status.into(), ..Record::default() }, run)
        })?;
        ensure!(torn == 0 || !is_gzip, "it ends inside a record");
        Ok(end - torn)
    }

    /// Checks and counts each record of `reader`, and takes on its columns.
    fn accept_all(&mut self, mut reader: Reader, run: &Run) -> Result<()> {
        reader.set_own_columns(|name| run.is_own_column(name));
        self.encoder = Encoder::new(run.format, self.encoder.lists(), reader.schema().clone())
            .keeping_typed(&mut reader.kept_names().map(str::to_owned), &|it| {
                self.input.kept_type(it)
            });
        let is_ours = match run.format.is_typed() {
            true => reader.titles().eq(self.encoder.columns().iter().map(|it| &it.0)),
            false => reader.header() == self.encoder.header(),
        };
        ensure!(
            is_ours && reader.format() == run.format,
            "its first line is not as Tripole writes it"
        );
        let has_conditions = reader.has_column("auf");
        while let Some(record) = reader.next().transpose()? {
            let (line, found) = (reader.line(), record.index);
            let due = run.shard.index_after(self.earlier.resumed);
            ensure!(found == due, "line {line} has cube {found} in place of {due}");
            ensure!(
                run.format.is_typed() || reader.raw().ends_with(b"\n"),
                "it ends inside line {line}"
            );
            self.accept(&record, run)?;
            ensure!(
                run.fits(&record, has_conditions),
                "its record of cube {found} is of another job"
            );
        }
        Ok(())
    }

    /// Compares a stored `record` with its entry, and counts it.
    fn accept(&mut self, record: &Record, run: &Run) -> Result<()> {
        let Some((_, entry)) = self.entries.find(|(index, _)| *index == record.index) else {
            bail!("{}: it has fewer cubes than there are records", cause_of_change(run));
        };
        check_record(record, &entry, &self.input.options).context(cause_of_change(run))?;
        self.earlier.resumed += 1;
        self.earlier.solved += u64::from(record.is_solved());
        self.earlier.failed += u64::from(!record.is_solved());
        Ok(())
    }
}

/// Why an entry differs from what `run` read. If it has a hash of the input, the bytes are the same.
fn cause_of_change(run: &Run) -> &'static str {
    if run.input_hash.is_some() { READ_DIFFERENTLY } else { INPUT_CHANGED }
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
