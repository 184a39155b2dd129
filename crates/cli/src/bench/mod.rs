//! `tripole bench`: what each depth limit costs.

mod plot;
mod subject;

use std::{
    io::{self, Write},
    num::NonZeroUsize,
    ops::RangeInclusive,
    path::PathBuf,
    process::ExitCode,
    time::Instant,
};

use anyhow::{Result, ensure};
use serde::Serialize;
use subject::Subject;
use tripole_core::{Cube, Depth, Metric, Path, Scrambler};
use tripole_formats::write::{Format, Rows};
use tripole_tables::Size;

use crate::{
    args::{Global, parse_size},
    events, interrupt,
    overwrite::{Kind, Overwrite},
    tables::Engine,
};

#[derive(clap::Args)]
pub struct Args {
    /// The depth limits, both ends included: 10..18, or 15 [default: a few seconds' worth]
    #[arg(long, value_name = "FROM..TO", value_parser = parse_depths)]
    depths: Option<RangeInclusive<Depth>>,
    /// The engine to measure
    #[arg(long, default_value = "optimal")]
    engine: Engine,
    /// What one move is: htm, qtm, axial, axial-qtm or stm [default: htm; axial for the near engine]
    #[arg(long)]
    metric: Option<Metric>,
    /// Use the strongest tables that fit [default: 30MB; 2MB for the near engine]
    #[arg(long, value_name = "SIZE", value_parser = parse_size)]
    memory: Option<u64>,
    /// How many cubes at each depth limit
    #[arg(short = 'n', long, value_name = "N", default_value = "20")]
    cubes: NonZeroUsize,
    /// The seed of the cubes, as in `tripole scramble`
    #[arg(long, value_name = "S", default_value_t = 1)]
    seed: u64,
    /// Cubes scrambled by this many moves, instead of uniformly random ones
    #[arg(long, value_name = "L")]
    length: Option<u8>,
    /// Also draw time against the depth limit
    #[arg(long, value_name = "FILE.svg")]
    plot: Option<PathBuf>,
    #[command(flatten)]
    overwrite: Overwrite,
}

/// One depth limit on one number of threads.
#[derive(Serialize)]
struct Row {
    engine: &'static str,
    metric: &'static str,
    kernel: &'static str,
    table_bytes: u64,
    threads: usize,
    depth: Depth,
    cubes: usize,
    solved: usize,
    solved_share: f64,
    seconds: f64,
    cubes_per_second: f64,
    nodes: u64,
    /// Thread time, so it stays level when threads scale well.
    ns_per_node: f64,
    /// Nodes over those of the depth before.
    growth: Option<f64>,
    random_reads_per_second: f64,
    share_of_read_limit: f64,
    signature: u64,
}

fn parse_depths(text: &str) -> Result<RangeInclusive<Depth>, String> {
    let (from, to) = text.split_once("..").or(text.split_once('-')).unwrap_or((text, text));
    match (from.trim().parse(), to.trim_start_matches('=').trim().parse()) {
        (Ok(from), Ok(to)) if from <= to && usize::from(to) <= Path::CAPACITY => Ok(from..=to),
        _ => Err(format!("write a rising range up to {}, such as 10..18", Path::CAPACITY)),
    }
}

fn seeded_cubes(seed: u64, count: usize, metric: Metric, length: Option<u8>) -> Vec<Cube> {
    let mut scrambler = Scrambler::new(seed);
    let mut cube = || match length {
        Some(length) => Cube::SOLVED.after(scrambler.moves(metric, length.into())),
        None => scrambler.cube(),
    };
    (0..count).map(|_| cube()).collect()
}

pub fn run(global: &Global, args: &Args) -> Result<ExitCode> {
    if let Some(path) = &args.plot {
        let is_svg = path.extension().is_some_and(|end| end.eq_ignore_ascii_case("svg"));
        ensure!(is_svg, "the plot is an SVG file; end its name with .svg");
        args.overwrite.check(path, Kind::Svg)?;
    }
    let store = global.store()?;
    let subject = Subject::load(args, global.resources(), interrupt::cancel_on_signals()?)?;
    let cubes = seeded_cubes(args.seed, args.cubes.get(), subject.metric, args.length);
    let signature = subject.signature()?;
    let mut counts: Vec<usize> = global.thread_counts.iter().map(|count| count.get()).collect();
    if counts.is_empty() {
        counts.push(store.threads);
    }

    let format = global.format.unwrap_or(Format::Text);
    let mut out = Rows::new(format, io::stdout());
    let mut rows: Vec<Row> = Vec::new();
    let title = format!("{} engine, {}, {}", subject.name(), subject.metric, Size(subject.bytes));
    events::say(format_args!("{title}, {} kernel, {} cubes", store.simd, cubes.len()));
    for threads in counts {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build()?;
        let read_limit = pool.install(|| subject.read_limit(&store))?;
        if format == Format::Text {
            print_heading(threads, read_limit)?;
        }
        let mut before = None;
        for depth in args.depths.clone().unwrap_or_else(|| subject.default_depths()) {
            let start = Instant::now();
            let tally = pool.install(|| subject.solve_all(&cubes, depth))?;
            let (seconds, nodes) = (start.elapsed().as_secs_f64(), tally.nodes.max(1) as f64);
            let row = Row {
                engine: subject.name(),
                metric: subject.metric.name(),
                kernel: store.simd.name(),
                table_bytes: subject.bytes,
                threads,
                depth,
                cubes: cubes.len(),
                solved: tally.solved,
                solved_share: tally.solved as f64 / cubes.len() as f64,
                seconds,
                cubes_per_second: cubes.len() as f64 / seconds,
                nodes: tally.nodes,
                ns_per_node: tally.time.as_nanos() as f64 / nodes,
                growth: before.replace(nodes).map(|before| nodes / before),
                random_reads_per_second: read_limit,
                share_of_read_limit: nodes / seconds / read_limit,
                signature,
            };
            if format == Format::Text { print_row(&row) } else { out.write(&row) }?;
            rows.push(row);
        }
    }
    if format == Format::Text {
        writeln!(io::stdout(), "\nnode signature: {signature}")?;
    }
    if let Some(path) = &args.plot {
        args.overwrite.write(path, Kind::Svg, plot::svg(&title, &rows)?)?;
    }
    Ok(ExitCode::SUCCESS)
}

fn print_heading(threads: usize, read_limit: f64) -> io::Result<()> {
    writeln!(
        io::stdout(),
        "\n{threads} thread{}; random reads of this table: {:.1} million a second\n\
         depth      cubes/s           nodes  ns/node  growth  solved  of read limit",
        if threads == 1 { "" } else { "s" },
        read_limit / 1e6,
    )
}

fn print_row(row: &Row) -> io::Result<()> {
    writeln!(
        io::stdout(),
        "{:>5}{:>13.2}{:>16}{:>9.1}{:>8}{:>7.0}%{:>14.0}%",
        row.depth,
        row.cubes_per_second,
        row.nodes,
        row.ns_per_node,
        row.growth.map_or(String::new(), |growth| format!("{growth:.2}")),
        100.0 * row.solved_share,
        100.0 * row.share_of_read_limit,
    )
}
