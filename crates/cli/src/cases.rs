//! `tripole cases`: every case of an algorithm set.

use std::{
    io::{self, BufWriter, Write},
    process::ExitCode,
};

use anyhow::Result;
use clap::builder::{PossibleValue, PossibleValuesParser};
use serde::Serialize;
use tripole_algs::cases::{self, Case, Set};
use tripole_formats::write::{Format, Rows};

use crate::args::Global;

#[derive(clap::Args)]
pub struct Args {
    /// The set
    #[arg(ignore_case = true, required_unless_present = "from", value_parser = set_parser())]
    set: Option<String>,
    /// Instead of a set: the goal that every case meets already, by name or as stickers
    #[arg(long, value_name = "GOAL", conflicts_with = "set")]
    from: Option<String>,
    /// With --from: the goal that the algorithms reach [default: the solved cube]
    #[arg(long, value_name = "GOAL", conflicts_with = "set")]
    goal: Option<String>,
}

fn set_parser() -> PossibleValuesParser {
    Set::ALL.map(|set| PossibleValue::new(set.name).help(set.description)).into()
}

#[derive(Serialize)]
struct Row {
    id: String,
    group: String,
    probability: f64,
    facelets: String,
}

pub fn run(global: &Global, args: &Args) -> Result<ExitCode> {
    let cases = match (&args.set, &args.from) {
        (Some(name), _) => Set::find(name)?.cases(),
        (None, from) => cases::between(from.as_deref().unwrap_or_default(), args.goal.as_deref())?,
    };
    let row = |Case { id, group, probability, stickers }| Row {
        id,
        group,
        probability,
        facelets: stickers.to_string(),
    };
    let mut out = BufWriter::new(io::stdout().lock());
    match global.format.unwrap_or_default() {
        Format::Text => cases.iter().try_for_each(|case| writeln!(out, "{case}"))?,
        format => {
            let mut table = Rows::new(format, &mut out);
            cases.into_iter().try_for_each(|case| table.write(&row(case)))?;
        }
    }
    out.flush()?;
    Ok(ExitCode::SUCCESS)
}
