//! `tripole scramble --puzzle`: the puzzles other than the 3x3x3.

use std::io::{self, BufWriter, Write};

use anyhow::{Error, Result, bail};
use serde::Serialize;
use tripole_core::{Metric, Scrambler};
use tripole_formats::write::{Format, Rows};
use tripole_puzzles::{
    ExactTable, Moves,
    wca::{Aim, Event, Scrambles},
};
use tripole_solve::PuzzleChoice;
use tripole_tables::Silent;

use crate::args::Global;

/// What the flags of `scramble` ask for.
pub struct Order<'a> {
    pub count: usize,
    pub seed: u64,
    pub length: Option<u16>,
    pub moves: Option<&'a str>,
    pub facelets: bool,
}

#[derive(Serialize)]
struct Row<'a> {
    index: usize,
    scramble: Option<String>,
    facelets: Option<String>,
    puzzle: &'a str,
}

/// A scramble, and the stickers that it leaves if the puzzle has any.
type Made = Result<(String, Option<String>)>;

pub fn run(global: &Global, chosen: &PuzzleChoice, order: &Order<'_>) -> Result<()> {
    let mut random = Scrambler::new(order.seed);
    match (chosen, order.length) {
        (&PuzzleChoice::Wca(event), Some(length)) => {
            // Tips are no part of a sequence that is to mix the puzzle.
            let list = order.moves.or((event == Event::Pyraminx).then_some("U,L,R,B"));
            let aim = Aim::new(event, list, Metric::Htm, None).map_err(Error::msg)?;
            print(global, chosen, order, || {
                let moves = aim.moves().random(&mut random, length.into());
                let facelets = event.facelets(&event.position(&moves).map_err(Error::msg)?);
                Ok((moves, Some(facelets)))
            })
        }
        (PuzzleChoice::Wca(_), None) if order.moves.is_some() => {
            bail!("with --puzzle {}, --moves needs --length", chosen.name())
        }
        (&PuzzleChoice::Wca(event), None) => {
            let store = global.store()?;
            let aim = Aim::new(event, None, Metric::Htm, None).map_err(Error::msg)?;
            let problem = aim.problem(store.simd);
            let recipe = problem.exact_recipe().expect("these puzzles have exact tables");
            let table = ExactTable::new(&recipe, store.build_unsaved(&recipe, &Silent)?);
            let mut scrambles = Scrambles::new(event, &problem, &table, order.seed);
            print(global, chosen, order, || {
                let (position, moves) = scrambles.next().expect("the stream is endless");
                Ok((moves, Some(event.facelets(&position))))
            })
        }
        (PuzzleChoice::Defined(puzzle, _), Some(length)) if !order.facelets => {
            let moves = Moves::new(puzzle, order.moves, Metric::Htm).map_err(Error::msg)?;
            print(global, chosen, order, || Ok((moves.random(&mut random, length.into()), None)))
        }
        (PuzzleChoice::All, _) => bail!("scrambles are of one puzzle, not of all"),
        _ => bail!("a definition is scrambled by random moves: give --length, and no --facelets"),
    }
}

fn print(
    global: &Global,
    chosen: &PuzzleChoice,
    order: &Order<'_>,
    mut make: impl FnMut() -> Made,
) -> Result<()> {
    let format = global.format.unwrap_or_default();
    let mut out = BufWriter::new(io::stdout().lock());
    let made = (1..=order.count).map(|index| {
        let (scramble, facelets) = make()?;
        let scramble = (!order.facelets).then_some(scramble);
        anyhow::Ok(Row { index, scramble, facelets, puzzle: chosen.name() })
    });
    if format == Format::Text {
        for row in made {
            let row = row?;
            writeln!(out, "{}", row.scramble.or(row.facelets).unwrap_or_default())?;
        }
    } else {
        let mut rows = Rows::new(format, &mut out);
        for row in made {
            rows.write(&row?)?;
        }
    }
    Ok(out.flush()?)
}
