//! Replaying result files on the plain sticker model, which shares no code with the engines.
//!
//! A puzzle of the user's own has no model, and is replayed piece by piece on its definition.

mod analysis;
mod claims;
mod modelled;
mod opened;
mod replay;
mod steps;
mod written;

use std::{fmt, sync::Arc};

use serde::Serialize;
use tripole_formats::record::{Error, Record};
use tripole_puzzles::Puzzle;
use tripole_solve::PuzzleChoice;

use crate::run::Results;
pub use modelled::Modelled;
pub use written::{Verdict, Written};

/// The count of the records that have been checked.
#[derive(Default)]
pub struct Audit {
    /// Those whose solutions hold.
    pub verified: u64,
    /// Those that claim no solution.
    pub unsolved: u64,
    /// The rows of a table that have no solution, and so count against it.
    pub unwritten: u64,
    /// Those that are false or damaged.
    pub failed: u64,
    definition: Option<Arc<Puzzle>>,
}

impl Audit {
    /// An audit that can also check the records of `puzzle`, if that is a definition.
    pub fn new(puzzle: Option<PuzzleChoice>) -> Audit {
        let Some(PuzzleChoice::Defined(puzzle, _)) = puzzle else { return Audit::default() };
        Audit { definition: Some(puzzle), ..Audit::default() }
    }

    /// Checks each record, and shows `fail` those that do not hold.
    fn results(
        &mut self,
        mut results: Results,
        mut fail: impl FnMut(&Failure<'_>),
    ) -> Result<(), Error> {
        let (steps, definition) =
            (results.reader.schema().steps().to_vec(), self.definition.clone());
        let knows_conditions = results.knows_conditions();
        let check = |record: &Record| match &steps[..] {
            [] => claims::check(record, definition.as_deref(), knows_conditions),
            steps => analysis::check(record, steps),
        };
        while let Some(record) = results.next() {
            let (index, checked) = match record {
                Ok(record) => (Some(record.index), check(&record)),
                Err(Error::Record { cause, .. }) => {
                    (None, Err(format!("not a whole record: {cause}")))
                }
                Err(error) => return Err(error),
            };
            match checked {
                Ok(Claim::Solved) => self.verified += 1,
                Ok(Claim::Nothing) => self.unsolved += 1,
                Err(error) => {
                    self.failed += 1;
                    let (source, line) = (results.reader.name(), results.reader.line());
                    fail(&Failure { source, line, index, error });
                }
            }
        }
        Ok(())
    }
}

/// A record that does not hold.
#[derive(Serialize)]
pub struct Failure<'a> {
    source: &'a str,
    line: u64,
    index: Option<u64>,
    error: String,
}

impl fmt::Display for Failure<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let cube = self.index.map_or(String::new(), |index| format!("cube {index}: "));
        write!(f, "{}, line {}: {cube}{}", self.source, self.line, self.error)
    }
}

/// What a sound record says.
enum Claim {
    Solved,
    Nothing,
}

/// Fails with `cause` unless a claim `holds`.
fn require(holds: bool, cause: impl fmt::Display) -> Result<(), String> {
    if holds { Ok(()) } else { Err(cause.to_string()) }
}
