//! `tripole analyze`: files of cubes in, the lengths of their steps out.

use std::process::ExitCode;

use anyhow::Result;
use tripole_batch::Analyze;
use tripole_formats::read::Keep;
use tripole_solve::{
    PuzzleChoice,
    analysis::{AnalysisOptions, Analyzer},
};

use crate::{
    args::Global,
    batch::{JobFlags, Summary},
};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    job: JobFlags,
    #[command(flatten)]
    options: AnalysisOptions,
}

pub fn run(global: &Global, mut args: Args) -> Result<ExitCode> {
    args.job.reading.keep.get_or_insert(Keep::All);
    args.job.reading =
        args.job.reading.of_puzzle(args.options.puzzle.as_ref().unwrap_or(PuzzleChoice::CUBE));
    args.job.run(global, |resources| {
        let task = Analyze::new(Analyzer::new(args.options, resources)?);
        let summary = Summary::new("cube", task.metric().name()).of_steps(task.steps());
        Ok((task, summary))
    })
}
