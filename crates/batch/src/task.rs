//! What a job does with each entry.

use std::{path::PathBuf, sync::Arc};

use anyhow::{Context, Result};
use rayon::ThreadPool;

use tripole_formats::{
    read::{Entry, Puzzle},
    record::{Record, Schema, Status, Word},
    write::Printable,
};
use tripole_solve::{Attempt, Cancel, Error, Position, PuzzleChoice, Solver};

use crate::{InputOptions, input::Numbered, run::Flags};

/// A question that is asked of every entry of a list.
pub trait Task: Send + Sync + 'static {
    /// The threads that answer.
    fn pool(&self) -> &Arc<ThreadPool>;

    /// The puzzle that it is for.
    fn puzzle(&self) -> &PuzzleChoice;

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

    /// Whether its records have several lines in text, as lists of solutions and methods do.
    fn lists(&self) -> bool {
        false
    }

    /// Loads the tables that the first entry will use, and returns their names.
    fn prepare(&self, cancel: &Cancel) -> Result<Vec<String>, Error>;

    /// Fills in `record`, which has its `index`, for a position if it could be read. Call it on a thread of
    /// the pool.
    ///
    /// [`Error::InvalidCube`] makes the record `invalid`, and any other error ends the job.
    fn answer(
        &self,
        position: Result<Position, Error>,
        record: &mut Record,
        attempt: &Attempt<'_>,
    ) -> Result<(), Error>;

    /// Fills in the fields of `record` that only this task takes from the input.
    fn carry(&self, _entry: &Entry, _record: &mut Record) {}

    /// The whole record of an entry that was read with `options`.
    fn record(
        &self,
        (index, entry): Numbered,
        options: &InputOptions,
        attempt: &Attempt<'_>,
    ) -> Result<Record> {
        let mut record = Record { index, line: Some(entry.line), ..Record::default() };
        self.carry(&entry, &mut record);
        let answered = self.answer(position_of(&entry, self.puzzle()), &mut record, attempt);
        (record.source, record.id, record.input) =
            (Some(entry.source), entry.id, Some(entry.input));
        record.scramble_type = entry.scramble_type.map(Word::Borrowed);
        record.extra = options.kept(entry.extra);
        note_invalid(&mut record, answered).with_context(|| describe(&record))?;
        Ok(record)
    }
}

/// The position of an `entry` that was read for `puzzle`.
pub fn position_of(entry: &Entry, puzzle: &PuzzleChoice) -> Result<Position, Error> {
    match (entry.puzzle, entry.damage()) {
        (puzzle, _) if puzzle == Puzzle::CUBE3 => match entry.position() {
            Ok(cube) => Ok(Position::Cube(cube, entry.sides())),
            Err(cause) => Err(Error::InvalidCube(cause.to_string())),
        },
        (_, Some(damage)) => Err(Error::InvalidCube(damage.to_owned())),
        (Puzzle::BuiltIn(labelled), _) => Position::parse(labelled, &entry.input),
        (Puzzle::Defined, _) => puzzle.position(&entry.input),
    }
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
