//! `tripole report`: one self-contained page about a result file, or about several of methods.

use std::{path::PathBuf, process::ExitCode};

use anyhow::{Result, bail};
use tripole_batch::{
    output::{Document, Media},
    run::Results,
};
use tripole_draw::Scheme;
use tripole_formats::{read::Source, record::Error, write::Printable};

use crate::{
    args::{Force, Global},
    events::say,
    show,
};

/// The arguments of `tripole report`.
#[derive(clap::Args)]
pub struct Args {
    /// A result file in any format but text; `-` reads standard input. Several files of `solve --method` are compared
    #[arg(required = true)]
    results: Vec<PathBuf>,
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
    let inputs = results.iter().map(Source::from_argument).collect();
    let document = Document::new(&output, Media::Html, force, inputs)?;
    if results.iter().filter(|&path| path == "-").count() > 1 {
        bail!("standard input can be read only once");
    }
    let mut files = Vec::new();
    for path in &results {
        let (file, fault) = Results::open(path)?;
        if results.len() > 1 && !tripole_report::is_of_a_method(&file) {
            bail!(
                "{} has no results of `solve --method`, and only those can be compared; report it \
                 alone, or join the shards of one job with `tripole merge`",
                Printable(file.reader.name())
            );
        }
        if let Some(fault) = fault {
            say(format_args!("note: {fault:#}; the page will say that its job is not known"));
        }
        files.push(file);
    }
    let has_methods = tripole_report::is_of_a_method(&files[0]);
    let is_analysis = !files[0].reader.schema().steps().is_empty();
    if colours.scheme != Scheme::default() && (has_methods || is_analysis) {
        let what = if has_methods { "a method" } else { "an analysis" };
        say(format_args!(
            "note: {what} names its colours, so its page has those whatever --scheme says"
        ));
    }
    let mut code = ExitCode::SUCCESS;
    let damaged = |damage: &Error| {
        say(damage);
        code = ExitCode::FAILURE;
    };
    let page = match has_methods {
        true => tripole_report::page_of_methods(files, damaged)?,
        false => {
            tripole_report::page(files.remove(0), colours.scheme, global.resources(), damaged)?
        }
    };
    document.write(page)?;
    Ok(code)
}
