//! Replaying result files on the plain sticker model, which shares no code with the engines.

use std::{fmt, path::Path};

use serde::Serialize;
use tripole_formats::record::{Error, Reader, Record};
use tripole_model::{Cube, Metric, Sequence, judge};

/// The count of the records that have been checked.
#[derive(Default)]
pub struct Audit {
    /// Those whose solutions hold.
    pub verified: u64,
    /// Those that claim no solution.
    pub unsolved: u64,
    /// Those that are false or damaged.
    pub failed: u64,
}

impl Audit {
    /// Checks each record of a file, and shows `fail` those that do not hold.
    pub fn file(&mut self, path: &Path, mut fail: impl FnMut(&Failure<'_>)) -> Result<(), Error> {
        let mut reader = Reader::open(path)?;
        while let Some(record) = reader.next() {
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
                    fail(&Failure { source: reader.name(), line: reader.line(), index, error });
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

fn check(record: &Record) -> Result<Claim, String> {
    match (&*record.status, record.solution.as_deref()) {
        ("solved", Some(solution)) => check_solved(record, solution).map(|()| Claim::Solved),
        ("solved", None) => Err("`solution` is missing".to_owned()),
        ("none" | "timeout" | "invalid", None) => Ok(Claim::Nothing),
        (status, _) => Err(format!("the status {status:?} does not fit the record")),
    }
}

/// A goal, and the rotation under which it is met.
type Way<'a> = (Option<&'a str>, Option<&'a str>);

/// What the record's solutions may meet: at least one way, and first that of `solution`.
fn ways<'a>(record: &'a Record) -> Vec<Way<'a>> {
    let each =
        |field: Option<&'a str>| field.map_or(vec![None], |it| it.split('|').map(Some).collect());
    let (goals, orientations) = (each(record.goal.as_deref()), each(record.orientation.as_deref()));
    goals.into_iter().flat_map(|goal| orientations.iter().map(move |&it| (goal, it))).collect()
}

fn check_solved(record: &Record, solution: &str) -> Result<(), String> {
    let cube: Cube = record.facelets.as_deref().ok_or("`facelets` is missing")?.parse()?;
    let metric: Metric = record.metric.as_deref().ok_or("`metric` is missing")?.parse()?;
    let claimed = record.length.ok_or("`length` is missing")?;
    let ways = ways(record);
    let replay = |moves: &str, ways: &[Way<'_>]| -> Result<u32, String> {
        let sequence: Sequence = moves.parse()?;
        let end = cube.after(&sequence);
        let verdicts = ways.iter().map(|&(goal, orientation)| judge(&end, goal, orientation));
        verdicts.reduce(|first, next| first.or_else(|cause| next.or(Err(cause)))).transpose()?;
        Ok(sequence.length(metric))
    };

    let length = replay(solution, &ways[..1])?;
    if length != claimed {
        return Err(format!("`length` is {claimed}, but the solution's is {length}"));
    }
    let bound = record.lower_bound.unwrap_or(0);
    if length < bound {
        return Err(format!("`lower_bound` is {bound}, but the solution's length is {length}"));
    }
    let bound = if record.optimal == Some(true) { length } else { bound };
    for (moves, number) in record.solutions.iter().flatten().zip(1..) {
        let length = replay(moves, &ways).map_err(|cause| format!("solution {number}: {cause}"))?;
        if length < bound {
            return Err(format!("solution {number} is shorter than the proved bound of {bound}"));
        }
    }
    Ok(())
}
