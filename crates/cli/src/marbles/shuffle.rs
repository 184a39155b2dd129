//! `tripole marbles shuffle`: random boards.

use anyhow::Result;
use tripole_formats::write::{self, Format};
use tripole_marbles::Board;

use tripole_batch::{Output, output::Existing};

use crate::{args::Global, interrupt};

#[derive(clap::Args)]
pub struct Args {
    /// How many marbles each board has
    #[arg(value_name = "N", value_parser = super::size_from(1))]
    size: usize,
    /// How many boards to print
    #[arg(short = 'n', long, default_value_t = 1)]
    count: u64,
    /// Print the same boards for this number in every release
    #[arg(long)]
    seed: Option<u64>,
}

#[derive(Default, serde::Serialize)]
struct Row {
    index: u64,
    board: String,
}

pub fn run(global: &Global, args: &Args) -> Result<()> {
    let cancel = interrupt::cancel_on_signals()?;
    let format = global.format.unwrap_or_default();
    let (mut random, mut output) = (
        super::scrambler(args.seed),
        Output::open(global.destination(None, Existing::Overwrite), format, &[])?,
    );
    let mut line = Vec::new();
    write::header(format, &Row::default(), &mut line);
    output.write(&line)?;
    for index in 1..=args.count {
        if cancel.is_cancelled() {
            return Err(tripole_solve::Error::Cancelled.into());
        }
        let board = Board::random(args.size, &mut random).to_string();
        line.clear();
        match format {
            Format::Text => line = (board + "\n").into_bytes(),
            _ => write::row(format, &Row { index, board }, &mut line),
        }
        output.write(&line)?;
    }
    output.flush()
}
