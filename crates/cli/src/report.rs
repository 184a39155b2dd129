//! `tripole report`: one self-contained page about a result file.

use std::{path::PathBuf, process::ExitCode};

use anyhow::{Result, ensure};
use tripole_batch::run::Run;
use tripole_formats::record::Reader;

use crate::{
    args::Global,
    events::say,
    overwrite::{Kind, Overwrite},
    show,
};

/// The arguments of `tripole report`.
#[derive(clap::Args)]
pub struct Args {
    /// A result file in jsonl, csv or tsv; `-` reads standard input
    results: PathBuf,
    /// The page to write
    #[arg(short, long, value_name = "PAGE.html")]
    output: PathBuf,
    #[command(flatten)]
    overwrite: Overwrite,
    #[command(flatten)]
    colours: show::Colours,
}

/// Writes the page. A damaged record is left out and named, and makes the exit code 1.
pub fn run(global: &Global, args: Args) -> Result<ExitCode> {
    let Args { results, output, overwrite, colours } = args;
    let reader = Reader::open(&results)?;
    ensure!(
        !same_file::is_same_file(&results, &output).unwrap_or(false),
        "{output:?} is the result file itself; give the page another name"
    );
    overwrite.check(&output, Kind::Html)?;
    let run = Run::load(&results).unwrap_or_else(|error| {
        say(format_args!("note: {error:#}; the page will not show the job's flags"));
        None
    });
    let mut code = ExitCode::SUCCESS;
    let page =
        tripole_report::page(reader, run.as_ref(), colours.scheme, global.resources(), |damage| {
            say(damage);
            code = ExitCode::FAILURE;
        })?;
    overwrite.write(&output, Kind::Html, page)?;
    Ok(code)
}
