//! `tripole verify`: replays result files on the plain sticker model.

use std::{
    fmt,
    io::{self, Write},
    path::{Path, PathBuf},
    process::ExitCode,
};

use anyhow::Result;
use serde::Serialize;
use tripole_formats::{
    record::{Error, Reader, Record},
    write::{Format, Printable, Rows},
};
use tripole_model::{Cube, Metric, Sequence, judge};

use crate::{args::Global, events::say};

#[derive(clap::Args)]
pub struct Args {
    /// Result files in jsonl, csv or tsv, or `-` for standard input
    #[arg(value_name = "RESULTS", required = true)]
    files: Vec<PathBuf>,
}

pub fn run(global: &Global, args: &Args) -> Result<ExitCode> {
    let format = global.format_for(None).unwrap_or_default();
    let rows = (format != Format::Text).then(|| Rows::new(format, io::stdout()));
    let mut audit = Audit { rows, verified: 0, unsolved: 0, failed: 0 };
    let mut unreadable = 0;
    for path in &args.files {
        if let Err(error) = audit.file(path) {
            say(format_args!("error: {:#}", anyhow::Error::new(error)));
            unreadable += 1;
        }
    }
    let Audit { verified, unsolved, failed, .. } = audit;
    if unreadable < args.files.len() || verified + unsolved + failed > 0 {
        say(format_args!("verified {verified}, failed {failed}, without a solution {unsolved}"));
    }
    Ok(ExitCode::from(if unreadable > 0 { 2 } else { u8::from(failed > 0) }))
}

struct Audit {
    /// Where failures go, unless they are written as text.
    rows: Option<Rows<io::Stdout>>,
    verified: u64,
    unsolved: u64,
    failed: u64,
}

impl Audit {
    fn file(&mut self, path: &Path) -> Result<(), Error> {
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
                    self.fail(&Failure {
                        source: reader.name(),
                        line: reader.line(),
                        index,
                        error,
                    });
                }
            }
        }
        Ok(())
    }

    fn fail(&mut self, failure: &Failure<'_>) {
        self.failed += 1;
        // The exit code is the verdict, and a closed pipe must not turn it into success.
        let _ = match &mut self.rows {
            Some(rows) => rows.write(failure),
            None => writeln!(io::stdout(), "{}", Printable(failure)),
        };
    }
}

/// A record that does not hold.
#[derive(Serialize)]
struct Failure<'a> {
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

fn check(record: &Record<'_>) -> Result<Claim, String> {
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
fn ways<'a>(record: &'a Record<'_>) -> Vec<Way<'a>> {
    let each =
        |field: Option<&'a str>| field.map_or(vec![None], |it| it.split('|').map(Some).collect());
    let (goals, orientations) = (each(record.goal.as_deref()), each(record.orientation.as_deref()));
    goals.into_iter().flat_map(|goal| orientations.iter().map(move |&it| (goal, it))).collect()
}

fn check_solved(record: &Record<'_>, solution: &str) -> Result<(), String> {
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
