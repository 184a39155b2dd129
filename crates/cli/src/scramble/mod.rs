//! `tripole scramble`: an order of cubes, made on all threads.

mod keep;

use std::{process::ExitCode, sync::Arc};

use anyhow::{Result, ensure};
use tripole_batch::{Ordered, Output, SizeOf};
use tripole_formats::{
    read::Source,
    typed::{MAX_SHEET_ROWS, too_many_rows},
    write::Format,
};
use tripole_scramble::{Drawn, Order, Row, ScrambleOptions, Speller, shortfall};
use tripole_solve::Error;

use crate::{
    args::{Global, OutputFlags},
    events, interrupt,
};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    options: ScrambleOptions,
    #[command(flatten)]
    output: OutputFlags,
}

type Cubes = Box<dyn Iterator<Item = Result<Drawn>> + Send>;

pub fn run(global: &Global, Args { options, output }: &Args) -> Result<ExitCode> {
    let definition = options.puzzle.file().map(Source::from_argument);
    tripole_batch::output::check_stdout(definition.as_slice())?;
    let Order { series, mut speller } = Order::new(options, &random_seed, &global.resources())?;
    let destination = output.destination(global);
    let format = destination.format()?.unwrap_or_default();
    let most = options.count.saturating_mul(series.len()) as u64;
    ensure!(format != Format::Xlsx || options.unique || most <= MAX_SHEET_ROWS, too_many_rows());
    let mut output = Output::open(destination, format, definition.as_slice())?;
    let (table, mut index, mut line) = (options.table(format), 0, Vec::new());
    output.write(&table.header())?;
    let interrupt = interrupt::cancel_on_signals()?;
    let ended = series.into_iter().try_for_each(|series| {
        let (distance, mut written) = (series.distance, 0);
        for cube in spelled(keep::wanted(series, options.count, &interrupt), speller.take()) {
            ensure!(!interrupt.is_cancelled(), Error::Cancelled);
            let cube = cube?;
            (index, written) = (index + 1, written + 1);
            if format == Format::Text {
                let scramble = cube.scramble.filter(|_| !options.facelets);
                let text = scramble.or_else(|| cube.position.facelets()).unwrap_or_default();
                line = (text + "\n").into();
            } else {
                line.clear();
                Row::new(index, cube, distance, options).write(options, &table, &mut line);
            }
            output.write(&line)?;
        }
        if written < options.count {
            events::say(format_args!("note: {}", shortfall(written, options.count, distance)));
        }
        Ok(())
    });
    // The output is completed with the cubes that it has, however their search ended.
    output.finish(ended, &events::voice()).map(|()| ExitCode::SUCCESS)
}

fn spelled(cubes: Cubes, speller: Option<Speller>) -> Cubes {
    let Some(speller) = speller else { return cubes };
    let pool = if let Speller::Solving(it) = &speller { Some(Arc::clone(it.pool())) } else { None };
    let spell = move |cube: Result<Drawn>| speller.spell(cube?);
    match pool {
        Some(pool) => {
            Box::new(Ordered::new(&pool, cubes, SizeOf { item: |_| 0, result: |_| 0 }, spell))
        }
        None => Box::new(cubes.map(spell)),
    }
}

fn random_seed() -> u64 {
    let seed = rand::random::<u32>().into();
    events::say(format_args!("seed {seed}"));
    seed
}
