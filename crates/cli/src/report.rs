//! `tripole report`: one self-contained page about a result file.

use std::{path::PathBuf, process::ExitCode};

use anyhow::Result;
use tripole_batch::{
    output::{Document, Media},
    run::Results,
};
use tripole_draw::Scheme;
use tripole_formats::read::Source;

use crate::{
    args::{Force, Global},
    events::say,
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
    force: Force,
    #[command(flatten)]
    colours: show::Colours,
}

/// Writes the page. A damaged record is left out and named, and makes the exit code 1.
pub fn run(global: &Global, args: Args) -> Result<ExitCode> {
    let Args { results, output, force: Force { force }, colours } = args;
    let document =
        Document::new(&output, Media::Html, force, vec![Source::from_argument(&results)])?;
    let (results, fault) = Results::open(&results)?;
    if let Some(fault) = fault {
        say(format_args!("note: {fault:#}; the page will say that its job is not known"));
    }
    if colours.scheme != Scheme::default() && !results.reader.schema().steps().is_empty() {
        say("note: an analysis names its colours, so its page has those whatever --scheme says");
    }
    let mut code = ExitCode::SUCCESS;
    let page = tripole_report::page(results, colours.scheme, global.resources(), |damage| {
        say(damage);
        code = ExitCode::FAILURE;
    })?;
    document.write(page)?;
    Ok(code)
}
