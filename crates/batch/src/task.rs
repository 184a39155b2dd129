//! What a job does with each entry.

use std::{path::PathBuf, sync::Arc};

use anyhow::{Context, Result};
use rayon::ThreadPool;

use tripole_core::{Position, Sides};
use tripole_formats::{
    read::Entry,
    record::{Record, Schema, Status, Word},
    write::Printable,
};
use tripole_solve::{Attempt, Cancel, Error, Solver};

use crate::{InputOptions, Solve, input::Numbered, run::Flags};

/// A question that is asked of every entry of a list.
pub trait Task: Send + Sync + 'static {
    /// The threads that answer.
    fn pool(&self) -> &Arc<ThreadPool>;

    /// The solver that gets its attempts, if any does.
    fn solver(&self) -> Option<&Solver> {
        None
    }

    /// The flags that affect its results.
    fn flags(&self) -> Flags;

    /// The columns of its records, less what is kept from the input.
    fn schema(&self) -> Schema;

    /// The files that its options were read from.
    fn files(&self) -> &[PathBuf] {
        &[]
    }

    /// Whether its records have lists of solutions.
    fn lists(&self) -> bool {
        false
    }

    /// Loads the tables that the first entry will use, and returns their names.
    fn prepare(&self, cancel: &Cancel) -> Result<Vec<String>, Error>;

    /// Fills in `record`, which has its `index`, on a thread of the pool.
    ///
    /// [`Error::InvalidCube`] makes the record `invalid`, and any other error ends the job.
    fn answer(
        &self,
        entry: &Entry,
        record: &mut Record,
        attempt: &Attempt<'_>,
    ) -> Result<(), Error>;

    /// The whole record of an entry that was read with `options`.
    fn record(
        &self,
        (index, entry): Numbered,
        options: &InputOptions,
        attempt: &Attempt<'_>,
    ) -> Result<Record> {
        let mut record = Record { index, line: Some(entry.line), ..Record::default() };
        let answered = self.answer(&entry, &mut record, attempt);
        (record.source, record.id, record.input) =
            (Some(entry.source), entry.id, Some(entry.input));
        record.scramble_type = entry.scramble_type.map(Word::Borrowed);
        record.extra = options.kept(entry.extra);
        note_invalid(&mut record, answered).with_context(|| describe(&record))?;
        Ok(record)
    }
}

/// A task that can also take a 3x3x3 cube that is in no file.
pub trait CubeTask: Task {
    /// Fills in `record`, which has its `index`, for a cube and the sides of its colours, if they
    /// could be read.
    fn answer_cube(
        &self,
        cube: Result<(Position, Sides), Error>,
        record: &mut Record,
        attempt: &Attempt<'_>,
    ) -> Result<(), Error>;

    /// The task itself, if it solves another puzzle and so takes no cubes after all.
    fn of_other_puzzle(&self) -> Option<&Solve> {
        None
    }
}

/// The 3x3x3 cube of `entry`, and the sides of its colours.
pub(crate) fn cube_of(entry: &Entry) -> Result<(Position, Sides), Error> {
    let cube = entry.position().map_err(|cause| Error::InvalidCube(cause.to_string()))?;
    Ok((cube, entry.sides()))
}

/// Marks `record` as invalid if that is why it was not `answered`. Any other error is passed on.
pub fn note_invalid(record: &mut Record, answered: Result<(), Error>) -> Result<(), Error> {
    let Err(Error::InvalidCube(cause)) = answered else { return answered };
    (record.status, record.error) = (Status::Invalid, Some(cause));
    Ok(())
}

/// The entry of `record`, for messages.
pub(crate) fn describe(record: &Record) -> String {
    let source = Printable(record.source.as_deref().unwrap_or_default());
    format!("cube {} ({source}, line {})", record.index, record.line.unwrap_or_default())
}
