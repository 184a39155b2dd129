//! `tripole verify`: replays result files and written solutions on the plain sticker model.

use std::{
    fmt::Display,
    io::{self, Write},
    path::PathBuf,
    process::ExitCode,
};

use anyhow::Result;
use serde::Serialize;
use tripole_batch::{
    InputOptions,
    verify::{Audit, Written},
};
use tripole_core::Metric;
use tripole_formats::{
    read::InputFormat,
    write::{Format, Printable, Rows},
};
use tripole_solve::PuzzleChoice;

use crate::{args::Global, events::say};

#[derive(clap::Args)]
pub struct Args {
    /// Result files in any format but text, or tables with a column of scrambles and a column
    /// `solution`, or `-` for standard input
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// For results, the KPuzzle definition of a puzzle that is not built in. For a table, its
    /// puzzle: 333, 222, pyram, skewb or minx
    #[arg(long, value_name = "ID|FILE.json")]
    puzzle: Option<PuzzleChoice>,
    /// How moves are counted [default: htm]
    #[arg(long, value_name = "htm|qtm|axial|axial-qtm|stm", help_heading = TABLES)]
    metric: Option<Metric>,
    /// Moves in round brackets were made on the inverse scramble, as in fewest-moves solving
    #[arg(long, help_heading = TABLES)]
    niss: bool,
    /// The column or field that holds the scrambles, by name or by number from 1
    #[arg(long, value_name = "NAME", help_heading = TABLES)]
    column: Option<String>,
    /// The kind of table, where detection guesses wrong: moves, csv, tsv, jsonl or json
    #[arg(long, value_name = "NAME", help_heading = TABLES)]
    input_format: Option<InputFormat>,
}

const TABLES: &str = "Written solutions";

pub fn run(global: &Global, args: &Args) -> Result<ExitCode> {
    let Args { niss, input_format, ref column, .. } = *args;
    let input = InputOptions { niss, input_format, column: column.clone(), ..Default::default() };
    let written = Written::new(input, args.puzzle.as_ref(), args.metric.unwrap_or_default())?;
    let format = global.format.filter(|&format| format != Format::Text);
    // Each kind of row has its own header.
    let [mut failures, mut verdicts] =
        [(); 2].map(|()| format.map(|it| Rows::new(it, io::stdout())));
    let (mut audit, mut unreadable) = (Audit::new(args.puzzle.clone()), 0);
    for path in &args.files {
        let checked = audit.file(
            path,
            &written,
            |failure| show(&mut failures, failure),
            |verdict| show(&mut verdicts, verdict),
            say,
        );
        if let Err(error) = checked {
            say(format_args!("error: {error:#}"));
            unreadable += 1;
        }
    }
    let Audit { verified, unsolved, unwritten, failed, .. } = audit;
    let unsolved = unsolved + unwritten;
    if unreadable < args.files.len() || verified + unsolved + failed > 0 {
        say(format_args!("verified {verified}, failed {failed}, without a solution {unsolved}"));
    }
    Ok(ExitCode::from(if unreadable > 0 { 2 } else { u8::from(failed + unwritten > 0) }))
}

/// Writes a row or a line. The exit code is the verdict, and a closed pipe must not turn it into success.
fn show(rows: &mut Option<Rows<io::Stdout>>, row: &(impl Serialize + Display)) {
    let _ = match rows {
        Some(rows) => rows.write(row),
        None => writeln!(io::stdout(), "{}", Printable(row)),
    };
}
