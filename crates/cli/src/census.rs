//! `tripole census`: how many positions lie at each distance.

use std::{io, ops::ControlFlow, path::PathBuf, process::ExitCode};

use anyhow::{Context, Result, anyhow, ensure};
use indicatif::{HumanCount, ProgressBar, ProgressStyle};
use plotters::{coord::Shift, prelude::*};
use tripole_core::{Metric, MoveSet, simd::Simd};
use tripole_formats::{
    read::Source,
    write::{Printable, Rows},
};
use tripole_puzzles::{Census, Ending, Space, Target, TooLarge};
use tripole_scramble::mixing_rules;
use tripole_solve::{Cancel, PuzzleChoice, parse_goal, target_file, target_text, units::ByteSize};
use tripole_tables::{Monitor, Size, memory};

use crate::{
    args::{Force, Global},
    events::{BARS, say},
    interrupt,
    plot::{self, Chart, FONT},
};

#[derive(clap::Args)]
pub struct Args {
    /// 333, 222, pyram, skewb, minx, or a KPuzzle definition
    #[arg(long, value_name = "ID|FILE.json", default_value = "333")]
    puzzle: PuzzleChoice,
    /// Count distances to this instead of the solved puzzle: a named goal or 54 stickers for the
    /// 3x3x3, and a pattern or its file for a definition
    #[arg(long, visible_alias = "to", value_name = "GOAL", allow_hyphen_values = true)]
    goal: Option<String>,
    /// Only these moves: R,U or R2,U2,L2,D2. A quarter turn brings its powers
    #[arg(long, value_name = "LIST")]
    moves: Option<String>,
    /// What counts as one move
    #[arg(long, default_value_t)]
    metric: Metric,
    /// Stop at this distance. The first few can be counted on a puzzle of any size
    #[arg(long, value_name = "N")]
    depth: Option<usize>,
    /// The most memory to use, such as 600MB [default: three quarters of what is free]
    #[arg(long, value_name = "SIZE")]
    memory: Option<ByteSize>,
    /// Also draw the counts
    #[arg(long, value_name = "FILE.svg|FILE.png")]
    plot: Option<PathBuf>,
    #[command(flatten)]
    force: Force,
}

#[derive(Clone, Copy, serde::Serialize)]
struct Row {
    distance: usize,
    count: u64,
}

pub fn run(global: &Global, args: &Args) -> Result<ExitCode> {
    let files = args.puzzle.file().into_iter().chain(args.goal.as_deref().and_then(target_file));
    let inputs = Vec::from_iter(files.map(Source::from_argument));
    tripole_batch::output::check_stdout(&inputs)?;
    let plot = args.plot.as_ref().map(|path| args.force.picture(path, inputs)).transpose()?;
    let (space, ways) = space(args)?;
    let free = memory::available();
    let memory = args.memory.map_or(free / 4 * 3, |bytes| bytes.0);
    ensure!(
        memory <= free,
        "--memory {} is more than the {} that is free",
        Size(memory),
        Size(free)
    );
    let progress = Progress::new(interrupt::cancel_on_signals()?);
    let census = Census::new(&space, args.depth, memory, Simd::from_env()?)
        .map_err(|too_large| anyhow!(refusal(too_large, memory)))?;

    let mut out = Rows::new(global.format.unwrap_or_default(), io::stdout());
    let (mut rows, mut written) = (Vec::new(), Ok(()));
    let threads = global.threads().map_or(0, usize::from);
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
    let ending = pool.context("cannot start threads")?.install(|| {
        census.run(&progress, |distance, count| {
            let row = *rows.push_mut(Row { distance, count: count / ways });
            written = BARS.suspend(|| out.write(&row));
            progress.bar.set_message(format!("distance {}", distance + 1));
            if written.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        })
    });
    progress.bar.finish_and_clear();
    let ending = ending?;
    written?;
    say(summary(&rows, ending));
    if let Some(picture) = &plot {
        plot::write(picture, &Bars(&title(args), &rows))?;
    }
    ensure!(ending != Ending::OutOfMemory, "the next distance does not fit in {}", Size(memory));
    Ok(ExitCode::SUCCESS)
}

/// What to count, and how many of its patterns are one position.
fn space(args: &Args) -> Result<(Space, u64)> {
    let (list, metric) = (args.moves.as_deref(), args.metric);
    let Some(puzzle) = args.puzzle.definition("a census is of")? else {
        let moves = list.map_or(Ok(MoveSet::all(metric)), |list| MoveSet::parse(list, metric));
        let moves = moves.map_err(|cause| anyhow!("--moves: {cause}"))?;
        let goal = args.goal.as_deref().map(parse_goal).transpose()?;
        return Ok((Space::of_cube(goal.as_ref(), &moves).map_err(anyhow::Error::msg)?, 1));
    };
    let rules = mixing_rules(puzzle, list, metric)?;
    let Some(goal) = &args.goal else { return Ok(rules.space()) };
    ensure!(
        puzzle.entry().is_none(),
        "--goal is for the 3x3x3 and for definitions, not for {}",
        puzzle.name()
    );
    let target = target_text(goal).and_then(|goal| Target::new(puzzle, &goal));
    let target = target.map_err(|cause| anyhow!("--goal: {cause}"))?;
    Ok((Space::new(&rules.moves, vec![target.pattern().clone()]), 1))
}

fn refusal(TooLarge { bytes, depth }: TooLarge, memory: u64) -> String {
    let needed = match bytes {
        ..1e15 => format!("about {}", Size(bytes as u64)),
        ..1e300 => format!("about {bytes:.1e} bytes"),
        _ => "over 1e300 bytes".to_owned(),
    };
    format!(
        "a whole census needs {needed} of memory, and may have {}; \
         --depth {depth} counts the first distances",
        Size(memory)
    )
}

fn summary(rows: &[Row], ending: Ending) -> String {
    let total: u64 = rows.iter().map(|row| row.count).sum();
    let moves: f64 = rows.iter().map(|row| row.distance as f64 * row.count as f64).sum();
    let last = rows.last().map_or(0, |row| row.distance);
    let positions = format!("{} position{}", HumanCount(total), if total == 1 { "" } else { "s" });
    match ending {
        Ending::Complete => {
            format!(
                "{positions}; the mean distance is {:.3}, the greatest {last}",
                moves / total as f64
            )
        }
        _ => format!("{positions} up to distance {last}"),
    }
}

fn title(args: &Args) -> String {
    let goal = args.goal.iter().filter(|goal| goal.len() <= 24).map(|goal| format!(", {goal}"));
    let moves = args.moves.iter().map(|moves| format!(", moves {moves}"));
    let parts: String = goal.chain(moves).collect();
    Printable(format!("Positions by distance: {}{parts}, {}", args.puzzle.name(), args.metric))
        .to_string()
}

/// The counts as bars on a logarithmic scale.
struct Bars<'a>(&'a str, &'a [Row]);

impl Chart for Bars<'_> {
    fn draw<B: DrawingBackend<ErrorType: 'static>>(
        &self,
        area: &DrawingArea<B, Shift>,
    ) -> Result<()> {
        let Bars(title, rows) = *self;
        let most = rows.iter().map(|row| row.count).max().unwrap_or(1) as f64;
        let last = rows.last().map_or(0, |row| row.distance);
        let mut chart = ChartBuilder::on(area)
            .caption(title, (FONT, 22))
            .margin(16)
            .x_label_area_size(44)
            .y_label_area_size(116)
            .build_cartesian_2d(-0.6..last as f64 + 0.6, (0.5..2.0 * most).log_scale())?;
        chart
            .configure_mesh()
            .disable_x_mesh()
            .light_line_style(TRANSPARENT)
            .label_style((FONT, 15))
            .x_labels(16.min(last + 2))
            .x_desc("distance")
            .y_desc("positions")
            .x_label_formatter(&|distance| format!("{distance:.0}"))
            .y_label_formatter(&|&count| HumanCount(count as u64).to_string())
            .draw()?;
        chart.draw_series(rows.iter().map(|row| {
            let (x, y) = (row.distance as f64, row.count as f64);
            Rectangle::new([(x - 0.4, 0.5), (x + 0.4, y)], RGBColor(0, 114, 178).filled())
        }))?;
        Ok(())
    }
}

struct Progress {
    bar: ProgressBar,
    cancel: Cancel,
}

impl Progress {
    const STEPS: u64 = 10_000;

    fn new(cancel: Cancel) -> Progress {
        let style = ProgressStyle::with_template("{wide_bar} {percent:>3}%, {msg}");
        let bar = ProgressBar::new(Progress::STEPS).with_style(style.expect("a valid template"));
        Progress { bar: BARS.add(bar), cancel }
    }
}

impl Monitor for Progress {
    fn is_cancelled(&self) -> bool {
        self.cancel.is_cancelled()
    }

    fn advanced(&self, done: f64) {
        self.bar.set_position((done * Progress::STEPS as f64) as u64);
    }
}
