//! `tripole merge`: the shards of a job, joined in order.

use std::{path::PathBuf, process::ExitCode};

use anyhow::Result;
use tripole_batch::merge::merge;

use crate::{
    args::{Global, OutputFlags},
    events::voice,
    interrupt,
};

#[derive(clap::Args)]
pub struct Args {
    /// The shards' result files, in any format but text, in any order. The result has their format,
    /// unless the output's extension or --format names another
    #[arg(value_name = "PARTS", required = true)]
    parts: Vec<PathBuf>,
    #[command(flatten)]
    output: OutputFlags,
}

pub fn run(global: &Global, args: &Args) -> Result<ExitCode> {
    let cancel = interrupt::cancel_on_signals()?;
    let is_whole = merge(&args.parts, args.output.destination(global), &voice(), &cancel)?;
    Ok(ExitCode::from(u8::from(!is_whole)))
}
