//! `tripole verify`: replays result files on the plain sticker model.

use std::{
    io::{self, Write},
    path::PathBuf,
    process::ExitCode,
};

use anyhow::Result;
use tripole_batch::verify::{Audit, Failure};
use tripole_formats::write::{Format, Printable, Rows};
use tripole_solve::PuzzleChoice;

use crate::{args::Global, events::say};

#[derive(clap::Args)]
pub struct Args {
    /// Result files in jsonl, csv or tsv, or `-` for standard input
    #[arg(value_name = "RESULTS", required = true)]
    files: Vec<PathBuf>,
    /// The KPuzzle definition on which to replay the records of a puzzle that is not built in
    #[arg(long, value_name = "FILE.json")]
    puzzle: Option<PuzzleChoice>,
}

pub fn run(global: &Global, args: &Args) -> Result<ExitCode> {
    let format = global.format.filter(|&format| format != Format::Text);
    let mut rows = format.map(|format| Rows::new(format, io::stdout()));
    // The exit code is the verdict, and a closed pipe must not turn it into success.
    let mut show = |failure: &Failure<'_>| {
        let _ = match &mut rows {
            Some(rows) => rows.write(failure),
            None => writeln!(io::stdout(), "{}", Printable(failure)),
        };
    };
    let (mut audit, mut unreadable) = (Audit::new(args.puzzle.clone()), 0);
    for path in &args.files {
        if let Err(error) = audit.file(path, &mut show) {
            say(format_args!("error: {:#}", anyhow::Error::new(error)));
            unreadable += 1;
        }
    }
    let Audit { verified, unsolved, failed, .. } = audit;
    if unreadable < args.files.len() || verified + unsolved + failed > 0 {
        say(format_args!("verified {verified}, failed {failed}, without a solution {unsolved}"));
    }
    Ok(ExitCode::from(if unreadable > 0 { 2 } else { u8::from(failed > 0) }))
}
