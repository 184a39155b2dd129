//! A table of scrambles and of solutions that people wrote. The notation reads them, and the model judges.

use std::{fmt, path::Path};

use anyhow::{Result, bail};
use serde::Serialize;
use tripole_core::{
    Alg, Metric,
    notation::{self, Turn, fixed_moves},
};
use tripole_formats::{
    read::{self, Entry, Keep, Note, Source},
    write::Printable,
};
use tripole_model::{Cube, Sequence, SmallPuzzle};
use tripole_puzzles::Puzzle;
use tripole_solve::PuzzleChoice;

use super::{Audit, Failure, opened::Opened, require};
use crate::InputOptions;

/// The name of the column or field, in any case.
const SOLUTION: &str = "solution";
/// A file has no solutions if none of so many entries has that field. In JSON, some may lack it.
const FIRST_ENTRIES: usize = 100;

/// How to read and count written solutions.
pub struct Written {
    reading: read::Options,
    metric: Metric,
}

impl Written {
    /// Without a `puzzle`, each row is of the one that it names, or else of the 3x3x3.
    pub fn new(
        input: InputOptions,
        puzzle: Option<&PuzzleChoice>,
        metric: Metric,
    ) -> Result<Written> {
        let input = input.of_puzzle(puzzle.unwrap_or(&PuzzleChoice::All));
        input.check().map_err(anyhow::Error::msg)?;
        let keep = Keep::Only(vec![SOLUTION.to_owned()]);
        Ok(Written { reading: read::Options { keep, ..input.reading() }, metric })
    }

    fn verdict<'a>(&self, entry: &'a Entry) -> Verdict<'a> {
        let text = entry.extra.first().map_or("", |(_, text)| text.trim());
        let given_up = ["DNF", "DNS"].into_iter().find(|word| {
            text.get(..word.len()).is_some_and(|start| start.eq_ignore_ascii_case(word))
        });
        let played =
            self.play(entry, if given_up.is_some() { "" } else { text }, self.reading.niss);
        let (status, played, error) = match played {
            Err(cause) => (Status::Invalid, None, Some(cause)),
            Ok(_) if given_up.is_some() => {
                (Status::None, None, given_up.map(|it| format!("it is a {it}")))
            }
            Ok(it) if it.left.is_none() => (Status::Solved, Some(it), None),
            Ok(it) if it.length == 0 => (Status::None, None, Some("it has no moves".to_owned())),
            Ok(it) => {
                let solves = |niss| self.play(entry, text, niss).is_ok_and(|it| it.left.is_none());
                let hint = match self.reading.niss {
                    true => "it solves without --niss",
                    false => "it solves with --niss",
                };
                (Status::Unsolved, Some(it), solves(!self.reading.niss).then(|| hint.to_owned()))
            }
        };
        Verdict {
            source: &entry.source,
            line: entry.line,
            id: entry.id.as_deref(),
            status,
            length: played.as_ref().map(|it| it.length),
            shortened: played
                .as_ref()
                .and_then(|it| (it.shortened < it.length).then_some(it.shortened)),
            metric: self.metric.name(),
            left: played.and_then(|it| it.left),
            error,
        }
    }

    fn play(&self, entry: &Entry, solution: &str, niss: bool) -> Result<Played, String> {
        entry.damage().map_or(Ok(()), |cause| Err(cause.to_owned()))?;
        match entry.puzzle {
            read::Puzzle::Defined => Err("only the built-in puzzles have a model".to_owned()),
            read::Puzzle::BuiltIn(id) => match Puzzle::built_in(id) {
                Some(puzzle) => self.play_other((puzzle, id.id), &entry.input, solution),
                None => self.play_cube(entry, solution, niss),
            },
        }
    }

    fn play_cube(&self, entry: &Entry, solution: &str, niss: bool) -> Result<Played, String> {
        let start: Cube =
            entry.position().map_err(of("scramble"))?.stickers().to_string().parse()?;
        let (moves, undone) = notation::parse_solution(solution, niss).map_err(of(SOLUTION))?;
        let modelled = |turns: &[Turn]| notation::write_turns(turns).parse::<Sequence>();
        // Both parts start with the cube held in the same way, so the second is read from its end.
        let on_inverse = Alg::from_iter(fixed_moves(undone.iter().rev().map(|it| it.inverse())));
        let mut merged = Alg::from_iter(fixed_moves(moves.iter().copied()));
        merged.extend(on_inverse.inverse().moves());
        Ok(Played {
            length: modelled(&[&moves[..], &undone].concat())?.length(self.metric.name().parse()?),
            shortened: merged.length(self.metric),
            left: start.after_solution(&modelled(&moves)?, &modelled(&undone)?).leftovers(),
        })
    }

    fn play_other(
        &self,
        (puzzle, id): (&Puzzle, &str),
        scramble: &str,
        solution: &str,
    ) -> Result<Played, String> {
        require(!self.metric.is_axial(), format!("the metric {} is for the 3x3x3", self.metric))?;
        let facelets = puzzle.facelets(&puzzle.position(scramble).map_err(of("scramble"))?);
        let (solved, facelets) = SmallPuzzle::solved(id).zip(facelets).ok_or("it has no model")?;
        let (start, metric) = (solved.showing(&facelets)?, self.metric.name().parse()?);
        let turns = puzzle.turns(solution).map_err(of(SOLUTION))?;
        let after = |turns: &[_]| start.after(&puzzle.text(turns), metric).map_err(of(SOLUTION));
        let ((end, length), (_, shortened)) = (after(&turns)?, after(&puzzle.cancelled(&turns))?);
        Ok(Played { length, shortened, left: end.leftovers() })
    }
}

/// Says which `cell` an error is of.
fn of<E: fmt::Display>(cell: &str) -> impl Fn(E) -> String {
    move |cause| format!("in the {cell}, {cause}")
}

/// What some moves come to.
struct Played {
    length: u32,
    /// Their length after cancellations.
    shortened: u32,
    left: Option<String>,
}

impl Audit {
    /// Checks a file of either kind. `fail` is shown the records of results that do not hold, and `show`
    /// every row of a table of `written` solutions. `say` is told how such a table was read.
    pub fn file(
        &mut self,
        path: &Path,
        written: &Written,
        fail: impl FnMut(&Failure<'_>),
        mut show: impl FnMut(&Verdict<'_>),
        say: impl FnMut(Note),
    ) -> Result<()> {
        let mut reader = match Opened::new(path, &written.reading)? {
            Opened::Results(results) => return Ok(self.results(*results, fail)?),
            Opened::Other(reader) => reader,
        };
        let mut first = Vec::new();
        let has_solutions = reader
            .by_ref()
            .take(FIRST_ENTRIES)
            .any(|entry| first.push_mut(entry).as_ref().is_ok_and(|it| !it.extra.is_empty()));
        if !has_solutions {
            let cause = first.into_iter().find_map(Result::err).map(|it| format!(": {}", it.cause));
            let skipped = (reader.progress().skipped() > 0)
                .then(|| ": its scrambles are of another puzzle".to_owned());
            bail!(
                "{} is neither a result file, as `tripole solve` writes with `--output results.jsonl` or \
                 `--format jsonl`, nor a table with a column of scrambles and a column `{SOLUTION}`{}",
                Printable(Source::from_argument(path).name()),
                Printable(cause.or(skipped).unwrap_or_default())
            );
        }
        let read = first.into_iter().chain(reader.by_ref()).try_for_each(|entry| {
            entry.map(|entry| {
                let verdict = written.verdict(&entry);
                match verdict.status {
                    Status::Solved => self.verified += 1,
                    Status::None => self.unwritten += 1,
                    Status::Unsolved | Status::Invalid => self.failed += 1,
                }
                show(&verdict);
            })
        });
        reader.notes().for_each(say);
        Ok(read?)
    }
}

/// What is found of one row.
#[derive(Serialize)]
pub struct Verdict<'a> {
    source: &'a str,
    line: u64,
    id: Option<&'a str>,
    status: Status,
    length: Option<u32>,
    /// The length after cancellations, if that is less.
    shortened: Option<u32>,
    metric: &'static str,
    left: Option<String>,
    error: Option<String>,
}

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
enum Status {
    Solved,
    Unsolved,
    /// No solution was written.
    None,
    Invalid,
}

impl fmt::Display for Verdict<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}, line {}: ", self.source, self.line)?;
        self.id.map_or(Ok(()), |id| write!(f, "{id}: "))?;
        f.write_str(match self.status {
            Status::Solved => "solved in ",
            Status::Unsolved => "not solved after ",
            Status::None => "no solution",
            Status::Invalid => "invalid",
        })?;
        if let Some(length) = self.length {
            write!(f, "{length} move{}", if length == 1 { "" } else { "s" })?;
        }
        self.shortened.map_or(Ok(()), |it| write!(f, " ({it} after cancellations)"))?;
        self.left.iter().try_for_each(|left| write!(f, ": {left}"))?;
        let joint = if self.left.is_some() { ";" } else { ":" };
        self.error.iter().try_for_each(|error| write!(f, "{joint} {error}"))
    }
}
