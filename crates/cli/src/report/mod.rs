//! `tripole report`: one self-contained page about a result file.
//!
//! The file is read once into a [`digest`] of bounded size, which the page's script draws.

mod digest;
mod job;
mod lengths;
mod marks;
mod page;
mod rows;

use std::{path::PathBuf, process::ExitCode};

use anyhow::{Result, ensure};
use tripole_batch::run::Run;
use tripole_formats::record::{Error, Reader};

use crate::{
    events::say,
    overwrite::{Kind, Overwrite},
    show,
};
use digest::Digest;
use job::JobFacts;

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
pub fn run(args: Args) -> Result<ExitCode> {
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
    let mut digest = Digest::new(reader.name(), run.as_ref().map(JobFacts::new));
    let mut code = ExitCode::SUCCESS;
    for record in reader {
        match record {
            Ok(record) => digest.add(&record),
            Err(damage @ Error::Record { .. }) => {
                say(&damage);
                digest.add_unreadable();
                code = ExitCode::FAILURE;
            }
            Err(fatal) => return Err(fatal.into()),
        }
    }
    let page = page::render(digest.finish(), &colours.scheme);
    overwrite.write(&output, Kind::Html, page)?;
    Ok(code)
}
