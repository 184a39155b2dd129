//! A job as the page describes it, and one worker's share of the work.

use std::ops::RangeInclusive;

use anyhow::{Context, Result, bail};
use serde::Deserialize;
use serde_json::{Value, json};
use tripole_batch::{Analyze, InputOptions, Solve, Task};
use tripole_core::Metric;
use tripole_formats::{
    read::Reader,
    record::{ColourColumns, StepColumns},
    write::{Encoder, Format},
};
use tripole_scramble::ScrambleOptions;
use tripole_solve::{
    Attempt, Cancel, Options, Solver,
    analysis::{AnalysisOptions, Analyzer},
};

use super::{Reading, resources, scrambles::Scrambles};

/// A length in slice turns within which any cube is soon solved.
const ANY_CUBE_IN_STM: u32 = 20;

#[derive(Deserialize)]
pub struct Job {
    pub input: Reading,
    pub task: TaskOptions,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum TaskOptions {
    Solve(Box<Options>),
    Analyze(AnalysisOptions),
    Scramble(ScrambleOptions),
}

/// A job that a worker has begun.
pub trait Answering {
    /// What the page cannot know of it as it begins: an analysis's `steps`, or how many `cubes` an order has.
    fn about(&self) -> Value;

    /// The records with these indices, which follow all that it has answered so far.
    fn answer(&mut self, indices: RangeInclusive<u64>) -> Result<Vec<u8>>;
}

impl Job {
    /// Its task, for about so many cubes. That loads no table yet.
    pub fn task(&self, expected_cubes: Option<u64>) -> Result<Box<dyn Task>> {
        let resources = resources(expected_cubes);
        Ok(match &self.task {
            TaskOptions::Solve(it) => Box::new(Solve(Solver::new(for_any_cube(it), resources)?)),
            TaskOptions::Analyze(it) => {
                Box::new(Analyze::new(Analyzer::new(it.clone(), resources)?))
            }
            TaskOptions::Scramble(_) => bail!("scrambles have no input"),
        })
    }

    /// How the records of `task` are written in `format`.
    pub fn encoder(&self, task: &dyn Task, format: Format) -> Encoder {
        Encoder::new(format, task.lists(), self.input.options.schema(task))
    }

    /// Starts on `bytes`, of whose entries this worker will get about `cubes`.
    pub fn open(self, bytes: Vec<u8>, cubes: u64) -> Result<Box<dyn Answering>> {
        if let TaskOptions::Scramble(options) = self.task {
            return Ok(Box::new(Scrambles::new(options)?));
        }
        let task = self.task(Some(cubes))?;
        // That is when a solver tells which of the user's algorithms it cannot use.
        if task.solver().is_some_and(|solver| !solver.options().algs.is_empty()) {
            task.prepare(&Cancel::new())?;
        }
        let (reader, encoder) = (self.input.reader(bytes)?, self.encoder(&*task, Format::Jsonl));
        Ok(Box::new(Entries { task, reader, read: 0, encoder, reading: self.input.options }))
    }
}

/// `options` without the command's usual limit in slice turns, which is for algorithms and not for scrambles.
fn for_any_cube(options: &Options) -> Options {
    let has_usual_limit = options.metric == Some(Metric::Stm)
        && options.puzzle().has_cubes()
        && !(options.optimal || options.next_moves)
        && options.goal.is_empty()
        && (options.time_limit, &options.moves, &options.method) == (None, &None, &None);
    let max_length = options.max_length.or(has_usual_limit.then_some(ANY_CUBE_IN_STM));
    Options { max_length, ..options.clone() }
}

struct Entries {
    task: Box<dyn Task>,
    reader: Reader,
    /// How many entries have been taken from the reader.
    read: u64,
    encoder: Encoder,
    reading: InputOptions,
}

impl Answering for Entries {
    fn about(&self) -> Value {
        let colour = |it: &ColourColumns| json!([it.colour.name(), it.length, it.solution]);
        let step = |step: &StepColumns| {
            let own = step.colours.is_empty().then(|| json!(["", step.name, step.solution]));
            let columns = Vec::from_iter(step.colours.iter().map(colour).chain(own));
            json!({ "name": step.name, "columns": columns })
        };
        json!({ "steps": Vec::from_iter(self.encoder.schema().steps().iter().map(step)) })
    }

    fn answer(&mut self, indices: RangeInclusive<u64>) -> Result<Vec<u8>> {
        // The page stops a job by ending its workers.
        let (mut lines, never) = (Vec::new(), Cancel::new());
        for index in indices {
            let entry = self.reader.nth((index - self.read - 1).try_into()?);
            self.read = index;
            let entry = (index, entry.context("the input has ended")??);
            self.encoder.write(
                &self.task.record(entry, &self.reading, &Attempt::alone(&never))?,
                &mut lines,
            );
        }
        Ok(lines)
    }
}
