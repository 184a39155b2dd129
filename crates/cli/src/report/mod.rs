//! `tripole report`: one self-contained page about a result file.
//!
//! The file is read once into a [`digest`] of bounded size, which the page's script draws.

mod analysis;
mod digest;
mod job;
mod lengths;
mod marks;
mod missing;
mod page;
mod rows;
mod sheet;

use std::{path::PathBuf, process::ExitCode};

use anyhow::{Result, ensure};
use tripole_batch::run::Run;
use tripole_formats::record::{Error, Reader, Record, StepColumns};

use crate::{
    args::Global,
    events::say,
    overwrite::{Kind, Overwrite},
    show,
};
use analysis::Analysis;
use digest::Digest;
use job::JobFacts;
use missing::MissingSolutions;
use sheet::Sheet;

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
    let job = run.as_ref().map(JobFacts::new);
    let steps = StepColumns::among(reader.names());
    let (name, mut reader) = (reader.name().to_owned(), reader.peekable());
    let (page, unreadable) = if matches!(reader.peek(), Some(Ok(first)) if Sheet::suits(first)) {
        let mut sheet = Sheet::new(&name, colours.scheme);
        let unreadable = read(reader, |record| sheet.add(record))?;
        (sheet.render(unreadable), unreadable)
    } else if steps.is_empty() {
        let mut digest = Digest::new(&name, job);
        let unreadable = read(reader, |record| digest.add(record))?;
        (0..unreadable).for_each(|_| digest.add_unreadable());
        (page::render(digest.finish(), &colours.scheme), unreadable)
    } else {
        let mut analysis = Analysis::new(&name, job, steps);
        let unreadable = read(reader, |record| analysis.add(record))?;
        let mut solutions = MissingSolutions::new(global.resources());
        (analysis.render(unreadable, &colours.scheme, &mut |it| solutions.find(it)), unreadable)
    };
    overwrite.write(&output, Kind::Html, page)?;
    Ok(ExitCode::from(u8::from(unreadable > 0)))
}

/// Shows `add` each record, and returns how many are damaged.
fn read(
    reader: impl Iterator<Item = Result<Record, Error>>,
    mut add: impl FnMut(&Record),
) -> Result<u64> {
    let mut unreadable = 0;
    for record in reader {
        match record {
            Ok(record) => add(&record),
            Err(damage @ Error::Record { .. }) => {
                say(&damage);
                unreadable += 1;
            }
            Err(fatal) => return Err(fatal.into()),
        }
    }
    Ok(unreadable)
}
