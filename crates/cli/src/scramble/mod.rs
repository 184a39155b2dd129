//! `tripole scramble`: seeded random cubes, of any kind or to order.
//!
//! A [`source`] draws candidates from one random stream, a [`filter`] keeps those that are wanted,
//! and each is then given a scramble. All three keep the order, so a seed's cubes depend on neither
//! the threads nor the count.

mod filter;
mod source;
mod spell;

use std::{
    io::{self, BufWriter, Write},
    process::ExitCode,
};

use anyhow::{Result, ensure};
use filter::Filter;
use serde::Serialize;
use source::Drawn;
pub use source::{Source, SourceOptions};
use tripole_core::Metric;
use tripole_formats::{
    read,
    write::{Format, Rows},
};
use tripole_solve::{PuzzleChoice, analysis::Condition, units::TimeSpan};

use crate::{args::Global, events};

#[derive(clap::Args)]
pub struct Args {
    /// How many cubes
    #[arg(short = 'n', long, value_name = "N", default_value_t = 1)]
    count: usize,
    /// A seed gives the same cubes in every release [default: a random one, which is printed]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// Random sequences of this many moves, instead of uniformly random cubes
    #[arg(long, value_name = "L", value_parser = clap::value_parser!(u16).range(1..=10_000))]
    length: Option<u16>,
    /// Print each cube's stickers instead of moves
    #[arg(long)]
    facelets: bool,
    /// 333, 222, pyram or skewb; or with --length or --distance, minx or a KPuzzle definition
    #[arg(long, value_name = "ID|FILE.json", default_value = "333")]
    puzzle: PuzzleChoice,
    /// Only cubes whose step has this length: cross_white=4, 'xcross<=5', f2l_yellow=0. Repeat it to
    /// ask for several at once
    #[arg(long = "where", value_name = "CONDITION", help_heading = "To order")]
    conditions: Vec<Condition>,
    /// Only cubes whose shortest solution is proved to have N moves
    #[arg(long, value_name = "N", conflicts_with = "length", help_heading = "To order")]
    distance: Option<u8>,
    /// Only cubes that these moves make: R,U or M,U
    #[arg(long, value_name = "LIST", help_heading = "To order")]
    moves: Option<String>,
    /// What one move is in --where, --distance and --length
    #[arg(
        long,
        value_name = "htm|qtm|axial|axial-qtm|stm",
        default_value = "htm",
        help_heading = "To order"
    )]
    metric: Metric,
    /// Give up when this long has passed, table builds aside, without another cube
    #[arg(long, value_name = "DURATION", default_value = "60s", help_heading = "To order")]
    give_up: TimeSpan,
}

#[derive(Serialize)]
struct Row<'a> {
    index: usize,
    scramble: Option<String>,
    facelets: Option<String>,
    /// Unless it is the 3x3x3.
    #[serde(skip_serializing_if = "Option::is_none")]
    puzzle: Option<&'a str>,
}

type Candidates = Box<dyn Iterator<Item = Result<Drawn>> + Send>;

pub fn run(global: &Global, args: &Args) -> Result<ExitCode> {
    let Args { puzzle, count, metric, .. } = args;
    let definition = puzzle.file().map(read::Source::from_argument);
    tripole_batch::output::check_stdout(definition.as_slice())?;
    puzzle.definition("scrambles are of")?;
    ensure!(
        puzzle.entry().is_some() || !args.facelets,
        "a definition has no stickers for --facelets"
    );
    let filter = Filter::new(args, global)?;
    let length = args.length.or(args.distance.map(u16::from)).map(usize::from);
    let options = SourceOptions { puzzle, length, moves: args.moves.as_deref(), metric: *metric };
    let (source, seed) = (Source::new(options, filter.as_ref())?, seed(args));
    let spelling = spell::Spelling::of(&source).filter(|_| !args.facelets);
    let attempts = source.attempts(seed);
    let mut cubes: Candidates = match filter {
        Some(filter) => Box::new(filter.keep(attempts, *count)),
        None => Box::new(attempts.flatten().take(*count).map(Ok)),
    };
    if let Some(spelling) = spelling {
        cubes = spelling.apply(cubes, (args, seed), global)?;
    }
    write(cubes, args, global.format.unwrap_or(Format::Text))?;
    Ok(ExitCode::SUCCESS)
}

/// The seed that was given, or else a random one, which is told.
fn seed(args: &Args) -> u64 {
    args.seed.unwrap_or_else(|| {
        let seed = rand::random::<u32>().into();
        events::say(format_args!("seed {seed}"));
        seed
    })
}

fn write(cubes: Candidates, args: &Args, format: Format) -> Result<()> {
    let mut out = BufWriter::new(io::stdout().lock());
    let rows = (1..).zip(cubes).map(|(index, made)| {
        let Drawn { position, scramble } = made?;
        let puzzle = (args.puzzle != *PuzzleChoice::CUBE).then(|| args.puzzle.name());
        let scramble = scramble.filter(|_| !args.facelets);
        let shows_stickers = format != Format::Text || scramble.is_none();
        let facelets = shows_stickers.then(|| position.facelets()).flatten();
        anyhow::Ok(Row { index, scramble, facelets, puzzle })
    });
    if format == Format::Text {
        for row in rows {
            let row = row?;
            writeln!(out, "{}", row.scramble.or(row.facelets).unwrap_or_default())?;
        }
    } else {
        let mut written = Rows::new(format, &mut out);
        for row in rows {
            written.write(&row?)?;
        }
    }
    Ok(out.flush()?)
}
