//! `tripole bench`: what each depth limit costs.
//!
//! Each [`subject`] solves the same [`cubes`] within each limit. That gives a series of [`row`]s for
//! each thread count, which [`estimate`] continues and [`chart`] draws.

mod chart;
mod cubes;
mod estimate;
mod row;
mod subject;

use std::{num::NonZeroUsize, ops::RangeInclusive, path::PathBuf, process::ExitCode, sync::Arc};

use anyhow::Result;
use cubes::Cubes;
use row::{Output, Row};
use subject::{Setup, Subject};
use tripole_core::{Depth, Metric, Path};
use tripole_formats::{read::Source, write::Format};
use tripole_solve::{PuzzleChoice, Resources, target_file};

use crate::{
    args::{Force, Global, parse_size},
    interrupt, plot,
    tables::Engine,
};

/// Without `--depths`, a goal's limits rise until all cubes are solved or one limit takes this long.
const ENOUGH_SECONDS: f64 = 1.0;

#[derive(clap::Args)]
pub struct Args {
    /// Your own cubes, in any file that `solve` reads [default: seeded random ones]
    #[arg(value_name = "FILE", conflicts_with_all = ["seed", "length"])]
    files: Vec<PathBuf>,
    /// The puzzle: 333, 222, pyram or skewb; or with --length or files, minx or a KPuzzle definition
    #[arg(long, value_name = "ID|FILE.json", default_value = "333")]
    puzzle: PuzzleChoice,
    /// The depth limits, both ends included: 10..18, or 15 [default: a few seconds' worth]
    #[arg(long, value_name = "FROM..TO", value_parser = parse_depths)]
    depths: Option<RangeInclusive<Depth>>,
    /// The engines to measure, between commas
    #[arg(long, default_value = "optimal", value_delimiter = ',')]
    engine: Vec<Engine>,
    /// What one move is: htm, qtm, axial, axial-qtm or stm, or several between commas [default: htm;
    /// axial for the near engine]
    #[arg(long, value_delimiter = ',')]
    metric: Vec<Metric>,
    /// Use the strongest tables that fit, in each of these sizes [default: 30MB; 2MB for the near engine]
    #[arg(long, value_name = "SIZE", value_parser = parse_size, value_delimiter = ',')]
    memory: Vec<u64>,
    /// Reach this goal, as in `tripole solve`. Repeat it to accept any of several
    #[arg(long, allow_hyphen_values = true)]
    goal: Vec<String>,
    /// Only these moves, as in `tripole solve`. They also make the random cubes
    #[arg(long, value_name = "LIST")]
    moves: Option<String>,
    /// How many cubes at each depth limit; from a file, its first ones
    #[arg(short = 'n', long, value_name = "N", default_value = "20")]
    cubes: NonZeroUsize,
    /// The seed of the cubes, as in `tripole scramble`
    #[arg(long, value_name = "S", default_value_t = 1)]
    seed: u64,
    /// Cubes scrambled by this many moves, instead of uniformly random ones
    #[arg(long, value_name = "L")]
    length: Option<u8>,
    /// Estimate the time of a job of this many such cubes
    #[arg(long, value_name = "N", default_value_t = 1_000_000)]
    job: u64,
    /// Write the estimates for deeper limits as rows in jsonl, csv and tsv too
    #[arg(long)]
    estimates: bool,
    /// Also draw time against the depth limit
    #[arg(long, value_name = "FILE.svg|FILE.png")]
    plot: Option<PathBuf>,
    #[command(flatten)]
    force: Force,
}

impl Args {
    /// Whether the question is the plain one: to solve the whole 3x3x3, with any moves.
    fn is_whole(&self) -> bool {
        self.goal.is_empty() && self.moves.is_none() && self.puzzle == *PuzzleChoice::CUBE
    }
}

fn parse_depths(text: &str) -> Result<RangeInclusive<Depth>, String> {
    let (from, to) = text.split_once("..").or(text.split_once('-')).unwrap_or((text, text));
    match (from.trim().parse(), to.trim_start_matches('=').trim().parse()) {
        (Ok(from), Ok(to)) if from <= to && usize::from(to) <= Path::CAPACITY => Ok(from..=to),
        _ => Err(format!("write a rising range up to {}, such as 10..18", Path::CAPACITY)),
    }
}

pub fn run(global: &Global, args: &Args) -> Result<ExitCode> {
    let goals = args.goal.iter().filter_map(|goal| target_file(goal));
    let files = args.files.iter().map(|it| &**it).chain(args.puzzle.file()).chain(goals);
    let inputs = Vec::from_iter(files.map(Source::from_argument));
    tripole_batch::output::check_stdout(&inputs)?;
    let plot = args.plot.as_ref().map(|path| args.force.picture(path, inputs)).transpose()?;
    let (store, cancel) = (global.store()?, interrupt::cancel_on_signals()?);
    let (setups, cubes) = (Setup::all(args)?, Cubes::new(args, &cancel)?);
    let mut counts: Vec<usize> = global.thread_counts.iter().map(|count| count.get()).collect();
    if counts.is_empty() {
        counts.push(store.threads);
    }

    let format = global.format.unwrap_or(Format::Text);
    let (mut output, mut all) = (Output::new(format, args.estimates), Vec::new());
    for setup in setups {
        let resources = Resources { expected_cubes: Some(args.job.max(1)), ..global.resources() };
        let subject = Subject::load(setup, args, resources, cancel.clone())?;
        let (positions, signature) = (cubes.positions(setup.metric)?, subject.signature()?);
        for &threads in &counts {
            let pool =
                rayon::ThreadPoolBuilder::new().num_threads(threads).build().map(Arc::new)?;
            let read_limit = pool.install(|| subject.read_limit(store.simd))?;
            let mut series: Vec<Row> = Vec::new();
            for depth in args.depths.clone().unwrap_or_else(|| subject.default_depths()) {
                let tally = subject.measure(&pool, &positions, depth)?;
                let mut row = Row::new(args, &subject, (threads, depth), &tally, series.last());
                row.describe_machine(store.simd, read_limit, signature);
                if let Some(scrambled) =
                    cubes.scrambled(&subject, depth).filter(|_| tally.solved == 0)
                {
                    let tally = subject.measure(&pool, &scrambled, depth)?;
                    row.seconds_to_find = Some(tally.seconds_each());
                }
                output.row(&row)?;
                series.push(row);
                let is_enough = tally.solved == tally.cubes || tally.seconds > ENOUGH_SECONDS;
                if args.depths.is_none() && !args.is_whole() && is_enough {
                    break;
                }
            }
            let estimate = estimate::beyond(&series, (&subject, &pool), args)?;
            estimate.rows.iter().try_for_each(|row| output.row(row))?;
            output.end_series(&series[series.len() - 1], estimate.job);
            series.extend(estimate.rows);
            all.push(series);
        }
    }
    output.finish()?;
    if let Some(picture) = &plot {
        plot::write(picture, &chart::Times(all))?;
    }
    Ok(ExitCode::SUCCESS)
}
