//! The cubes of a benchmark: the user's own, or seeded ones.

use anyhow::{Result, ensure};
use tripole_batch::{Input, InputOptions, Shard, position_of};
use tripole_core::{Cube, Depth, Metric, Scrambler};
use tripole_formats::{read, write::Printable};
use tripole_scramble::{Source, SourceOptions};
use tripole_solve::{Cancel, Error, Position, PuzzleChoice};

use super::{Args, subject::Subject};
use crate::events;

pub struct Cubes<'a> {
    args: &'a Args,
    /// Those of the files, if there are any.
    own: Option<Vec<Position>>,
}

impl<'a> Cubes<'a> {
    pub fn new(args: &'a Args, cancel: &Cancel) -> Result<Cubes<'a>> {
        let own = (!args.files.is_empty()).then(|| read_files(args, cancel)).transpose()?;
        Ok(Cubes { args, own })
    }

    /// The cubes to measure. Only `--length` makes them depend on the metric.
    pub fn positions(&self, metric: Metric) -> Result<Vec<Position>> {
        let Args { seed, cubes, length, ref puzzle, ref moves, .. } = *self.args;
        if let Some(own) = &self.own {
            return Ok(own.clone());
        } else if moves.is_none() && puzzle == PuzzleChoice::CUBE {
            return Ok(seeded(seed, cubes.get(), metric, length));
        }
        let (length, moves) = (length.map(usize::from), moves.as_deref());
        let drawn = Source::new(SourceOptions { puzzle, length, moves, metric }, None)?
            .attempts(tripole_core::Scrambler::new(seed));
        Ok(drawn.flatten().take(cubes.get()).map(|it| it.position).collect())
    }

    /// Random cubes are beyond any small limit, so they show only the time to rule it out. These are
    /// scrambled by `depth` moves, and show the time to find a solution.
    pub fn scrambled(&self, subject: &Subject, depth: Depth) -> Option<Vec<Position>> {
        let Args { seed, cubes, length, .. } = *self.args;
        (self.own.is_none() && length.is_none() && subject.is_exhaustive_on_whole_cubes())
            .then(|| seeded(seed, cubes.get(), subject.setup.metric, Some(depth)))
    }
}

pub fn seeded(seed: u64, count: usize, metric: Metric, length: Option<u8>) -> Vec<Position> {
    let mut scrambler = Scrambler::new(seed);
    let mut cube = || match length {
        Some(length) => Cube::SOLVED.after(scrambler.moves(metric, length.into())),
        None => scrambler.cube(),
    };
    (0..count).map(|_| cube().into()).collect()
}

fn read_files(args: &Args, cancel: &Cancel) -> Result<Vec<Position>> {
    let sources = args.files.iter().map(read::Source::from_argument).collect();
    let reading = InputOptions::default().of_puzzle(&args.puzzle);
    let input = Input::open(sources, reading, Shard::default())?;
    let valid = input.entries(events::voice(), cancel.clone()).filter_map(|(_, entry)| {
        let complain = |cause: &Error| {
            let (source, cause) = (Printable(&entry.source), Printable(cause));
            events::say(format_args!("{source}, line {} is left out: {cause}", entry.line));
        };
        position_of(&entry, &args.puzzle).inspect_err(complain).ok()
    });
    let cubes: Vec<_> = valid.take(args.cubes.get()).collect();
    ensure!(!cubes.is_empty(), "the files have no valid cube to measure");
    Ok(cubes)
}
