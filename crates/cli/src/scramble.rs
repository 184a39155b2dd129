//! `tripole scramble`: seeded random cubes.

use std::{
    io::{self, BufWriter, Write},
    process::ExitCode,
};

use anyhow::{Context, Result};
use serde::Serialize;
use tripole_batch::{Ordered, Scales};
use tripole_core::{Cube, Metric, Position, Scrambler, Stickers};
use tripole_formats::write::{Format, Rows};
use tripole_solve::{Cancel, Options, PuzzleChoice, Solver, units::Bytes};
use tripole_tables::catalog::FastTier;

use crate::{
    args::Global,
    events,
    scramble_puzzle::{self, Order},
};

#[derive(clap::Args)]
pub struct Args {
    /// How many cubes
    #[arg(short = 'n', long, value_name = "N", default_value_t = 1)]
    count: usize,
    /// A seed gives the same cubes in every release [default: a random one, which is printed]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// Random sequences of this many face turns, instead of uniformly random cubes
    #[arg(long, value_name = "L", value_parser = clap::value_parser!(u16).range(1..=10_000))]
    length: Option<u16>,
    /// Print each cube's 54 stickers instead of moves
    #[arg(long)]
    facelets: bool,
    /// 333, 222, pyram, skewb, or with --length a KPuzzle definition
    #[arg(long, value_name = "ID|FILE.json", default_value = "333")]
    puzzle: PuzzleChoice,
}

#[derive(Serialize)]
struct Row {
    index: usize,
    scramble: Option<String>,
    facelets: String,
}

type Scrambles = Box<dyn Iterator<Item = Result<(Cube, Option<String>)>>>;

pub fn run(global: &Global, args: &Args) -> Result<ExitCode> {
    let seed = args.seed.unwrap_or_else(|| {
        let seed = rand::random::<u32>().into();
        events::say(format_args!("seed {seed}"));
        seed
    });
    if args.puzzle != PuzzleChoice::Cube {
        let Args { count, length, facelets, .. } = *args;
        scramble_puzzle::run(
            global,
            &args.puzzle,
            &Order { count, seed, length, moves: None, facelets },
        )?;
        return Ok(ExitCode::SUCCESS);
    }
    let format = global.format.unwrap_or(Format::Text);
    let mut out = BufWriter::new(io::stdout().lock());
    let scrambles = (1..).zip(scrambles(global, args, seed)?).map(|(index, made)| {
        let (cube, scramble) = made?;
        let facelets = Stickers::from(&cube).to_string();
        anyhow::Ok(Row { index, scramble: scramble.filter(|_| !args.facelets), facelets })
    });
    if format == Format::Text {
        for row in scrambles {
            let row = row?;
            writeln!(out, "{}", row.scramble.unwrap_or(row.facelets))?;
        }
    } else {
        let mut rows = Rows::new(format, &mut out);
        for row in scrambles {
            rows.write(&row?)?;
        }
    }
    out.flush()?;
    Ok(ExitCode::SUCCESS)
}

fn scrambles(global: &Global, args: &Args, seed: u64) -> Result<Scrambles> {
    let count = args.count;
    if let Some(length) = args.length {
        let mut scrambler = Scrambler::new(seed);
        return Ok(Box::new((0..count).map(move |_| {
            let moves = scrambler.moves(Metric::Htm, length.into());
            let text = moves.iter().map(ToString::to_string).collect::<Vec<_>>().join(" ");
            Ok((Cube::SOLVED.after(moves), Some(text)))
        })));
    }
    let cubes = move || {
        let mut scrambler = Scrambler::new(seed);
        (0..count).map(move |_| scrambler.cube())
    };
    if args.facelets {
        return Ok(Box::new(cubes().map(|cube| Ok((cube, None)))));
    }
    // What solves a cube's inverse makes the cube. One tier, so that the count changes no line.
    let options = Options { memory: Some(Bytes(FastTier::Small.bytes())), ..Options::default() };
    let solver = Solver::new(options, global.resources())?;
    let (pool, never) = (solver.pool().clone(), Cancel::new());
    let spell = move |cube: Cube| {
        let outcome = solver.solve(&Position::Whole(cube.inverse()), 0, &never)?;
        Ok((cube, Some(outcome.solution.context("a cube needed more than 20 moves")?)))
    };
    Ok(Box::new(Ordered::new(&pool, cubes(), Scales { item: |_| 0, result: |_| 0 }, spell)))
}
