//! `tripole scramble`: seeded random cubes, of any kind or to order.
//!
//! A [`source`] draws candidates from one random stream, a [`filter`] keeps those that are wanted,
//! and each is then given a scramble. All three keep the order, so a seed's cubes depend on neither
//! the threads nor the count.

mod filter;
mod source;

use std::{
    io::{self, BufWriter, Write},
    process::ExitCode,
};

use anyhow::{Context, Result, anyhow, ensure};
use filter::Filter;
use serde::Serialize;
use source::Candidate;
pub use source::Source;
use tripole_batch::{Ordered, SizeOf};
use tripole_core::{
    Cube, Group, Metric, MoveSet, Position, Stickers,
    notation::{self, Turn},
};
use tripole_formats::write::{Format, Rows};
use tripole_solve::{
    Cancel, Options, PuzzleChoice, Resources, Solver,
    analysis::Condition,
    units::{Bytes, TimeSpan},
};
use tripole_tables::catalog::FastTier;

use crate::{
    args::Global,
    events,
    scramble_puzzle::{self, Order},
};

/// In a larger group, a shortest solution of a random cube takes too long to be its scramble.
const LARGEST_SPELLED_GROUP: u128 = 1_000_000_000_000_000;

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
    /// Print each cube's 54 stickers instead of moves
    #[arg(long)]
    facelets: bool,
    /// 333, 222, pyram, skewb, or with --length a KPuzzle definition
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
        value_name = "htm|qtm|axial|stm",
        default_value = "htm",
        help_heading = "To order"
    )]
    metric: Metric,
    /// Give up when this long has passed, table builds aside, without another cube
    #[arg(long, value_name = "DURATION", default_value = "60s", help_heading = "To order")]
    give_up: TimeSpan,
}

#[derive(Serialize)]
struct Row {
    index: usize,
    scramble: Option<String>,
    facelets: String,
}

type Candidates = Box<dyn Iterator<Item = Result<Candidate>> + Send>;

pub fn run(global: &Global, args: &Args) -> Result<ExitCode> {
    if args.puzzle != PuzzleChoice::Cube {
        let is_plain =
            args.conditions.is_empty() && args.distance.is_none() && args.metric == Metric::Htm;
        ensure!(is_plain, "--where, --distance and --metric are for the 3x3x3");
        let definition = args.puzzle.file().map(tripole_formats::read::Source::from_argument);
        tripole_batch::output::check_stdout(definition.as_slice())?;
        let Args { count, length, facelets, .. } = *args;
        let order =
            Order { count, seed: seed(args), length, moves: args.moves.as_deref(), facelets };
        scramble_puzzle::run(global, &args.puzzle, &order)?;
        return Ok(ExitCode::SUCCESS);
    }
    let moves = match &args.moves {
        None => MoveSet::all(args.metric),
        Some(list) => MoveSet::parse(list, args.metric)
            .map_err(|cause| anyhow!("cannot use the moves {list:?}: {cause}"))?,
    };
    let filter = Filter::new(args, global)?;
    let length = args.length.or(args.distance.map(u16::from)).map(usize::from);
    let source = Source::new(length, moves.clone(), filter.as_ref())?;
    let needs_scrambles = !args.facelets && !source.has_scrambles();
    let attempts = source.attempts(seed(args));
    let mut cubes: Candidates = match filter {
        Some(filter) => Box::new(filter.keep(attempts, args.count)),
        None => Box::new(attempts.flatten().take(args.count).map(Ok)),
    };
    if needs_scrambles {
        cubes = with_scrambles(cubes, args, &moves, global)?;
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
        let Candidate { cube, scramble } = made?;
        let facelets = Stickers::from(&cube).to_string();
        anyhow::Ok(Row { index, scramble: scramble.filter(|_| !args.facelets), facelets })
    });
    if format == Format::Text {
        for row in rows {
            let row = row?;
            writeln!(out, "{}", row.scramble.unwrap_or(row.facelets))?;
        }
    } else {
        let mut written = Rows::new(format, &mut out);
        for row in rows {
            written.write(&row?)?;
        }
    }
    Ok(out.flush()?)
}

/// Gives each cube a scramble: in `moves` where that is quick, and otherwise in any face turns.
fn with_scrambles(
    cubes: Candidates,
    args: &Args,
    moves: &MoveSet,
    global: &Global,
) -> Result<Candidates> {
    let is_in_moves = !moves.is_complete()
        && (moves.missing_face().is_some()
            || Group::new(moves.generators()).order() <= LARGEST_SPELLED_GROUP);
    let solver = if is_in_moves {
        let options = Options { moves: args.moves.clone(), ..Options::default() };
        Solver::new(
            options,
            Resources { expected_cubes: Some(args.count.max(1) as u64), ..global.resources() },
        )?
    } else {
        if !moves.is_complete() {
            events::say(
                "note: the scrambles use every face, as these moves alone would take too long",
            );
        }
        // One tier, so that the count changes no line.
        let options =
            Options { memory: Some(Bytes(FastTier::Small.bytes())), ..Options::default() };
        Solver::new(options, global.resources())?
    };
    let (pool, never) = (solver.pool().clone(), Cancel::new());
    let spell = move |made: Result<Candidate>| {
        let cube = made?.cube;
        let solution = |cube: Cube| {
            solver
                .solve(&Position::Whole(cube), 0, &never)?
                .solution
                .context("a cube needs too many moves")
        };
        // What solves a cube's inverse makes the cube. Slices may leave that rotated, but a solution
        // of the cube itself, undone, always ends as the cube is held.
        let scramble = match is_in_moves {
            true => {
                words(notation::parse_turns(&solution(cube)?)?.into_iter().rev().map(Turn::inverse))
            }
            false => solution(cube.inverse())?,
        };
        let made = notation::parse(
            &scramble,
            &notation::Options { moves_only: true, ..Default::default() },
        )?;
        ensure!(made == Position::Whole(cube), "internal error: `{scramble}` makes another cube");
        Ok(Candidate { cube, scramble: Some(scramble) })
    };
    Ok(Box::new(Ordered::new(&pool, cubes, SizeOf { item: |_| 0, result: |_| 0 }, spell)))
}

fn words(turns: impl Iterator<Item = Turn>) -> String {
    Vec::from_iter(turns.map(|turn| turn.to_string())).join(" ")
}
