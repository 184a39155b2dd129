//! `tripole cases`: every case of an algorithm set.

use std::{
    io::{self, BufWriter, Write},
    process::ExitCode,
};

use anyhow::Result;
use serde::Serialize;
use tripole_algs::cases::Set;
use tripole_formats::{
    read::Source,
    write::{Format, Printable, Rows},
};
use tripole_registry::CUBE3;
use tripole_solve::{Case, CaseChoice, PuzzleChoice, cases, target_file};

use crate::args::Global;

#[derive(clap::Args)]
pub struct Args {
    #[arg(required_unless_present = "from", help = "The set", long_help = sets())]
    set: Option<String>,
    /// The puzzle: 333, 222, pyram, skewb, minx, or with --from a KPuzzle definition
    #[arg(long, value_name = "ID|FILE.json", default_value = "333")]
    puzzle: PuzzleChoice,
    /// Instead of a set: the goal that every case meets already, as `solve --goal` takes it
    #[arg(long, value_name = "GOAL", conflicts_with = "set")]
    from: Option<String>,
    /// With --from: the goal that the algorithms reach [default: the solved puzzle]
    #[arg(long, value_name = "GOAL", conflicts_with = "set")]
    goal: Option<String>,
}

fn sets() -> String {
    let cube_sets = Set::ALL.map(|set| (CUBE3.id, set.name, set.description));
    let others = tripole_registry::ALL
        .into_iter()
        .flat_map(|it| it.sets().map(|set| (it.id, set.name, set.description)));
    let lines = cube_sets
        .into_iter()
        .chain(others)
        .map(|(id, name, about)| format!("\n{id:6}{name:6}{about}"));
    format!("The set, by puzzle:\n{}", lines.collect::<String>())
}

#[derive(Serialize)]
struct Row<'a> {
    id: String,
    group: String,
    probability: f64,
    #[serde(flatten)]
    position: Column,
    /// Unless it is the 3x3x3 or a definition.
    #[serde(skip_serializing_if = "Option::is_none")]
    puzzle: Option<&'a str>,
}

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
enum Column {
    Facelets(String),
    Pattern(String),
}

pub fn run(global: &Global, Args { set, puzzle, from, goal }: &Args) -> Result<ExitCode> {
    let files =
        puzzle.file().into_iter().chain(from.iter().chain(goal).filter_map(|it| target_file(it)));
    tripole_batch::output::check_stdout(&Vec::from_iter(files.map(Source::from_argument)))?;
    let between = CaseChoice::Between(from.as_deref().unwrap_or_default(), goal.as_deref());
    let cases = cases(puzzle, set.as_deref().map_or(between, CaseChoice::Set))?;
    let mut out = BufWriter::new(io::stdout().lock());
    match global.format.unwrap_or_default() {
        Format::Text => cases.iter().try_for_each(|case| writeln!(out, "{}", Printable(case)))?,
        format => {
            let (mut table, entry) = (Rows::new(format, &mut out), puzzle.entry());
            for Case { id, group, probability, position } in cases {
                let position = if entry.is_some() {
                    Column::Facelets(position)
                } else {
                    Column::Pattern(position)
                };
                let puzzle = entry.filter(|&it| it != CUBE3).map(|it| it.id);
                table.write(&Row { id, group, probability, position, puzzle })?;
            }
        }
    }
    out.flush()?;
    Ok(ExitCode::SUCCESS)
}
