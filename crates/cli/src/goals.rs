//! `tripole goals`: the list of named goals.

use std::{
    io::{self, Write},
    process::ExitCode,
};

use anyhow::Result;
use serde::Serialize;
use tripole_core::NamedGoal;
use tripole_formats::write::{Format, Rows};

use crate::args::Global;

#[derive(Serialize)]
struct Row {
    name: &'static str,
    description: &'static str,
    definition: &'static str,
    /// The same goal as 54 stickers, where stickers can say it.
    stickers: Option<String>,
}

pub fn run(global: &Global) -> Result<ExitCode> {
    let mut out = io::stdout().lock();
    match global.format.unwrap_or_default() {
        Format::Text => {
            let width = NamedGoal::all().map(|goal| goal.name.len()).max().unwrap_or(0);
            for NamedGoal { name, description, .. } in NamedGoal::all() {
                writeln!(out, "{name:width$}  {description}")?;
            }
        }
        format => {
            let mut rows = Rows::new(format, out);
            for goal @ NamedGoal { name, description, definition } in NamedGoal::all() {
                let stickers = goal.stickers().map(|stickers| stickers.to_string());
                rows.write(&Row { name, description, definition, stickers })?;
            }
        }
    }
    Ok(ExitCode::SUCCESS)
}
