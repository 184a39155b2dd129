//! `tripole solve`: files of cubes in, records out.

use std::process::ExitCode;

use anyhow::Result;
use tripole_batch::Solve;
use tripole_core::Metric;
use tripole_solve::{Options, Solver};

use crate::{
    args::Global,
    batch::{JobFlags, Summary},
};

/// The default limit in stm is under what nearly every random cube needs.
const STM_ADVICE: &str = "stm looks no further than 14 moves unless it is asked to: --max-length 20 \
                          answers quickly, and --optimal gives the shortest solutions";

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
        let mut summary = Summary::new("cube", solver.metric().name());
        let is_unasked = args.options.max_length.is_none() && solver.metric() == Metric::Stm;
        summary.limit_advice = is_unasked.then_some(STM_ADVICE);
        Ok((Solve(solver), summary))
    })
}
