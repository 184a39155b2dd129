//! `tripole solve`: files of cubes in, records out.

use std::process::ExitCode;

use anyhow::Result;
use tripole_batch::Solve;
use tripole_solve::{Options, Solver};

use crate::{
    args::Global,
    batch::{JobFlags, Summary},
};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    job: JobFlags,
    #[command(flatten)]
    options: Options,
}

pub fn run(global: &Global, mut args: Args) -> Result<ExitCode> {
    args.job.reading.take_puzzle(&args.options);
    args.job.run(global, |resources| {
        let solver = Solver::new(args.options.clone(), resources)?;
        let summary = Summary::new("cube", solver.metric().name());
        Ok((Solve(solver), summary))
    })
}
