//! Replaying result files on the plain sticker model, which shares no code with the engines.
//!
//! A puzzle of the user's own has no model, and is replayed piece by piece on its definition.

mod analysis;

use std::{fmt, path::Path, sync::Arc};

use serde::Serialize;
use tripole_formats::record::{Error, Reader, Record, StepColumns};
use tripole_model::{Cube, Metric, Sequence, SmallPuzzle, judge};
use tripole_puzzles::{Puzzle, Target};
use tripole_solve::PuzzleChoice;

/// The count of the records that have been checked.
#[derive(Default)]
pub struct Audit {
    /// Those whose solutions hold.
    pub verified: u64,
    /// Those that claim no solution.
    pub unsolved: u64,
    /// Those that are false or damaged.
    pub failed: u64,
    definition: Option<Arc<Puzzle>>,
}

impl Audit {
    /// An audit that can also check the records of `puzzle`, if that is a definition.
    pub fn new(puzzle: Option<PuzzleChoice>) -> Audit {
        let Some(PuzzleChoice::Defined(puzzle)) = puzzle else { return Audit::default() };
        Audit { definition: Some(puzzle), ..Audit::default() }
    }

    /// Checks each record of a file, and shows `fail` those that do not hold.
    pub fn file(&mut self, path: &Path, mut fail: impl FnMut(&Failure<'_>)) -> Result<(), Error> {
        let mut reader = Reader::open(path)?;
        let (steps, definition) = (StepColumns::among(reader.names()), self.definition.clone());
        let check = |record: &Record| match &steps[..] {
            [] => check(record, definition.as_deref()),
            steps => analysis::check(record, steps),
        };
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

fn check(record: &Record, definition: Option<&Puzzle>) -> Result<Claim, String> {
    match (&*record.status, record.solution.as_deref()) {
        ("solved", Some(solution)) => {
            check_solved(record, solution, definition).map(|()| Claim::Solved)
        }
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

/// Replays some moves, which are the record's `solution` or else only in its list. Yields their length.
type Replay<'a> = Box<dyn Fn(&str, bool) -> Result<u32, String> + 'a>;

fn cube_replay<'a>(record: &'a Record, facelets: &str, metric: &str) -> Result<Replay<'a>, String> {
    let (cube, metric, ways): (Cube, Metric, _) =
        (facelets.parse()?, metric.parse()?, ways(record));
    Ok(Box::new(move |moves, is_first| {
        let sequence: Sequence = moves.parse()?;
        let (end, ways) = (cube.after(&sequence), if is_first { &ways[..1] } else { &ways });
        let verdicts = ways.iter().map(|&(goal, orientation)| judge(&end, goal, orientation));
        verdicts.reduce(|first, next| first.or_else(|cause| next.or(Err(cause)))).transpose()?;
        Ok(sequence.length(metric))
    }))
}

fn replay_of<'a>(record: &'a Record, definition: Option<&'a Puzzle>) -> Result<Replay<'a>, String> {
    let metric = record.metric.as_deref().ok_or("`metric` is missing")?;
    let (name, goal) = (record.puzzle.as_deref().unwrap_or("333"), record.goal.as_deref());
    let solved = SmallPuzzle::solved(name);
    // A definition may have the name of a built-in puzzle, but its records have no stickers.
    match (record.facelets.as_deref(), solved, definition.filter(|puzzle| puzzle.name() == name)) {
        (Some(facelets), ..) if name == "333" => cube_replay(record, facelets, metric),
        (Some(facelets), Some(solved), _) => {
            let goal = goal.map_or(Ok(solved.clone()), |goal| solved.showing(goal))?;
            let (start, metric) = (solved.showing(facelets)?, metric.parse()?);
            Ok(Box::new(move |moves, _| {
                let (end, length) = start.after(moves, metric)?;
                end.judge(&goal).map(|()| length)
            }))
        }
        (.., Some(puzzle)) => {
            let (target, metric) =
                (Target::new(puzzle, goal.unwrap_or_default())?, metric.parse()?);
            let start =
                target.position(puzzle, record.input.as_deref().ok_or("`input` is missing")?)?;
            Ok(Box::new(move |moves, _| match puzzle.after(&start, moves)? == *target.pattern() {
                true => puzzle.length(moves, metric),
                false => Err("the moves do not reach the target".to_owned()),
            }))
        }
        _ if name == "333" => Err("`facelets` is missing".to_owned()),
        _ => Err(format!("this record of {name:?} needs its definition: give --puzzle FILE.json")),
    }
}

fn check_solved(
    record: &Record,
    solution: &str,
    definition: Option<&Puzzle>,
) -> Result<(), String> {
    let replay = replay_of(record, definition)?;
    let claimed = record.length.ok_or("`length` is missing")?;
    let length = replay(solution, true)?;
    if length != claimed {
        return Err(format!("`length` is {claimed}, but the solution's is {length}"));
    }
    let bound = record.lower_bound.unwrap_or(0);
    if length < bound {
        return Err(format!("`lower_bound` is {bound}, but the solution's length is {length}"));
    }
    check_costs(record)?;
    // Under a cost, `optimal` may say that the solution is cheapest, and others may be shorter.
    let bound = if record.optimal == Some(true) && record.cost.is_none() { length } else { bound };
    for (moves, number) in record.solutions.iter().flatten().zip(1..) {
        let length = replay(moves, false).map_err(|cause| format!("solution {number}: {cause}"))?;
        if length < bound {
            return Err(format!("solution {number} is shorter than the proved bound of {bound}"));
        }
    }
    Ok(())
}

/// The record does not say what its costs were reckoned by, so only their order can be checked.
fn check_costs(record: &Record) -> Result<(), String> {
    match record.costs.as_deref() {
        Some(costs) if costs.len() != record.solutions.as_ref().map_or(1, Vec::len) => {
            Err("`costs` and `solutions` differ in number".to_owned())
        }
        Some(costs) if !costs.is_sorted() || costs.first() != record.cost.as_ref() => {
            Err("`costs` do not rise from `cost`".to_owned())
        }
        _ => Ok(()),
    }
}
