//! `tripole solve`: files of cubes in, records out.

use std::process::ExitCode;

use anyhow::Result;
use tripole_batch::Solve;
use tripole_core::Metric;
use tripole_registry::MEGAMINX;
use tripole_solve::{Options, Solver, goals_of_method};

use crate::{
    args::Global,
    batch::{JobFlags, Summary},
};

/// The default limit in stm is under what nearly every random cube needs.
const STM_ADVICE: &str = "stm looks no further than 14 moves unless it is asked to: --max-length 20 \
                          answers quickly, and --optimal gives the shortest solutions";

/// The same for the Megaminx, whose twelve faces put a whole scramble out of reach.
const MEGAMINX_ADVICE: &str = "with all its faces, a Megaminx is searched only so far: --moves R,U,F reaches \
    any last layer, and --max-length looks further";

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    job: JobFlags,
    #[command(flatten)]
    options: Options,
}

pub fn run(global: &Global, mut args: Args) -> Result<ExitCode> {
    args.job.reading = args.job.reading.of_puzzle(args.options.puzzle());
    args.job.run(global, |resources| {
        let solver = Solver::new(args.options.clone(), resources)?;
        let goals = args.options.method.as_deref().map_or(Vec::new(), goals_of_method);
        let mut summary = Summary::new("cube", solver.metric().name()).of_method(goals);
        summary.limit_advice = match solver.puzzle().entry() {
            _ if args.options.max_length.is_some() => None,
            Some(entry) if entry == MEGAMINX => Some(MEGAMINX_ADVICE),
            _ => (solver.metric() == Metric::Stm).then_some(STM_ADVICE),
        };
        Ok((Solve(solver), summary))
    })
}
