//! A job as the page describes it, and one worker's share of the work.

use std::{ops::RangeInclusive, sync::Arc};

use anyhow::{Context, Result};
use indexmap::IndexSet;
use serde::{Deserialize, Serialize};
use tripole_batch::{Analyze, InputOptions, Solve, Task};
use tripole_formats::{
    read::Reader,
    write::{Encoder, Format},
};
use tripole_solve::{
    Attempt, Cancel, Options, Resources, Solver,
    analysis::{AnalysisOptions, Analyzer},
};

#[derive(Deserialize)]
pub struct Job {
    /// The input's name.
    pub name: String,
    pub reading: InputOptions,
    task: TaskOptions,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum TaskOptions {
    Solve(Box<Options>),
    Analyze(AnalysisOptions),
}

/// What an input holds.
#[derive(Default, Serialize)]
pub struct Survey {
    cubes: u64,
    /// How it was read, and any warnings.
    notes: Vec<String>,
    /// Why it could not be read to its end.
    error: Option<String>,
    /// The names of the columns that are kept.
    kept: IndexSet<String>,
}

impl Job {
    /// Its task, for about so many cubes. That loads no table yet.
    pub fn task(&self, expected_cubes: Option<u64>) -> Result<Box<dyn Task>> {
        let listener = Some(Arc::new(crate::host::tell) as _);
        let resources = Resources { expected_cubes, listener, ..Resources::default() };
        Ok(match &self.task {
            TaskOptions::Solve(it) => Box::new(Solve(Solver::new((**it).clone(), resources)?)),
            TaskOptions::Analyze(it) => {
                Box::new(Analyze::new(Analyzer::new(it.clone(), resources)?))
            }
        })
    }

    /// How the records of `task` are written in `format`.
    pub fn encoder(&self, task: &dyn Task, format: Format) -> Encoder {
        Encoder::new(format, task.lists(), self.reading.schema(task))
    }

    fn reader(&self, task: &dyn Task, bytes: Vec<u8>) -> Reader {
        let options = self.reading.clone().of_puzzle(task.puzzle());
        Reader::from_bytes(&self.name, bytes, &options.reading())
    }

    pub fn survey(&self, bytes: Vec<u8>) -> Result<Survey> {
        let (mut reader, mut survey) = (self.reader(&*self.task(None)?, bytes), Survey::default());
        for entry in reader.by_ref() {
            match entry {
                Ok(entry) => {
                    survey.cubes += 1;
                    survey.kept.extend(self.reading.kept(entry.extra).into_iter().map(|it| it.0));
                }
                Err(error) => survey.error = Some(error.to_string()),
            }
        }
        survey.notes.extend(reader.notes().map(|note| note.to_string()));
        Ok(survey)
    }

    /// Starts on `bytes`, of whose entries this worker will get about `cubes`.
    pub fn open(self, bytes: Vec<u8>, cubes: u64) -> Result<OpenJob> {
        let task = self.task(Some(cubes))?;
        let (reader, encoder) = (self.reader(&*task, bytes), self.encoder(&*task, Format::Jsonl));
        Ok(OpenJob { task, reader, read: 0, encoder, reading: self.reading })
    }
}

pub struct OpenJob {
    task: Box<dyn Task>,
    reader: Reader,
    /// How many entries have been taken from the reader.
    read: u64,
    encoder: Encoder,
    reading: InputOptions,
}

impl OpenJob {
    /// The records of the entries with these indices, which follow all that it has answered so far.
    pub fn answer(&mut self, indices: RangeInclusive<u64>) -> Result<Vec<u8>> {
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
