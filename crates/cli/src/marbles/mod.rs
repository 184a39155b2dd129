//! `tripole marbles`: the marbles puzzle.

mod census;
mod entry;
mod list;
mod play;
mod shuffle;
mod solve;

use std::{num::NonZeroUsize, process::ExitCode, thread};

use anyhow::{Context, Result};
use clap::builder::RangedU64ValueParser;
use rayon::{ThreadPool, ThreadPoolBuilder};
use tripole_core::Scrambler;

use crate::args::Global;

/// The most marbles on a board. The moves grow with the square, and are about 67 million here.
const MAX_MARBLES: usize = 10_000;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Solve boards in the fewest moves
    Solve(solve::Args),
    /// Print random boards
    Shuffle(shuffle::Args),
    /// Solve a random board yourself, with hints
    Play(play::Args),
    /// Count the boards at each distance, and show the hardest
    Census(census::Args),
}

pub fn run(global: &Global, command: &Command) -> Result<ExitCode> {
    match command {
        Command::Solve(args) => return solve::run(global, args),
        Command::Shuffle(args) => shuffle::run(global, args)?,
        Command::Play(args) => play::run(args)?,
        Command::Census(args) => census::run(global, args)?,
    }
    Ok(ExitCode::SUCCESS)
}

/// Reads a number of marbles that is at least `fewest`.
fn size_from(fewest: u64) -> RangedU64ValueParser<usize> {
    RangedU64ValueParser::new().range(fewest..=MAX_MARBLES as u64)
}

fn scrambler(seed: Option<u64>) -> Scrambler {
    Scrambler::new(seed.unwrap_or_else(rand::random))
}

fn pool(global: &Global) -> Result<ThreadPool> {
    let threads = global.threads().or_else(|| thread::available_parallelism().ok());
    let builder = ThreadPoolBuilder::new().num_threads(threads.map_or(1, NonZeroUsize::get));
    builder.build().context("cannot start threads")
}

/// `1 move`, `2 moves`.
fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
