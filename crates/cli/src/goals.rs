//! `tripole goals`: the list of named goals, and of named methods.

use std::{
    io::{self, Write},
    process::ExitCode,
};

use anyhow::{Context, Result};
use serde::Serialize;
use tripole_core::NamedGoal;
use tripole_formats::write::{Format, Rows};
use tripole_registry::{CUBE3, StickerGoal};
use tripole_solve::{NamedMethod, PuzzleChoice};

use crate::args::Global;

#[derive(clap::Args)]
pub struct Args {
    /// The puzzle: 333, 222, pyram, skewb or minx
    #[arg(long, value_name = "ID", default_value = "333")]
    puzzle: PuzzleChoice,
}

#[derive(Serialize)]
struct Row {
    name: &'static str,
    description: &'static str,
    definition: String,
    /// The same goal as stickers, where stickers can say it.
    stickers: Option<String>,
}

pub fn run(global: &Global, args: &Args) -> Result<ExitCode> {
    let entry =
        args.puzzle.entry().context("goals have names on each built-in puzzle; give its id")?;
    let of_cube = |goal @ NamedGoal { name, description, definition, .. }| {
        let stickers = goal.stickers().map(|stickers| stickers.to_string());
        Row { name, description, definition: definition.to_owned(), stickers }
    };
    let of_other = |StickerGoal { name, stickers, description }| Row {
        name,
        description,
        definition: stickers.clone(),
        stickers: Some(stickers),
    };
    let cube_goals = NamedGoal::all().filter(|_| entry == CUBE3).map(of_cube);
    let (goals, mut out) =
        (Vec::from_iter(cube_goals.chain(entry.goals().map(of_other))), io::stdout().lock());

    match global.format.unwrap_or_default() {
        Format::Text => {
            let width = goals.iter().map(|goal| goal.name.len()).max().unwrap_or(0);
            for Row { name, description, .. } in goals {
                writeln!(out, "{name:width$}  {description}")?;
            }
            for NamedMethod { name, chain } in
                NamedMethod::ALL.into_iter().filter(|_| entry == CUBE3)
            {
                writeln!(out, "{name:width$}  {chain}")?;
            }
        }
        format => {
            let mut rows = Rows::new(format, out);
            goals.iter().try_for_each(|goal| rows.write(goal))?;
        }
    }
    Ok(ExitCode::SUCCESS)
}
