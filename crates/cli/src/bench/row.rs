//! One line of a benchmark's table, and how it is written.

use std::io::{self, Stdout, Write};

use serde::Serialize;
use tripole_core::{Depth, simd::Simd};
use tripole_formats::write::{Format, Printable, Rows};
use tripole_registry::CUBE3;
use tripole_tables::Size;

use super::{
    Args,
    subject::{Subject, Tally},
};
use crate::batch::rate;

/// One depth limit on one number of threads. `docs/reference/bench.md` explains the fields.
#[derive(Clone, Default, Serialize)]
pub struct Row {
    pub engine: &'static str,
    pub metric: &'static str,
    pub kernel: &'static str,
    pub table_bytes: u64,
    pub threads: usize,
    pub depth: Depth,
    pub cubes: usize,
    pub solved: Option<usize>,
    pub solved_share: Option<f64>,
    pub seconds: f64,
    pub cubes_per_second: f64,
    pub nodes: u64,
    pub ns_per_node: f64,
    pub growth: Option<f64>,
    pub random_reads_per_second: Option<f64>,
    pub share_of_read_limit: Option<f64>,
    pub signature: Option<u64>,
    pub memory: u64,
    pub goal: Option<String>,
    pub moves: Option<String>,
    pub seconds_to_find: Option<f64>,
    pub job_cubes: u64,
    pub job_core_hours: f64,
    pub is_estimate: bool,
    pub puzzle: String,
}

impl Row {
    pub fn new(
        args: &Args,
        subject: &Subject,
        (threads, depth): (usize, Depth),
        tally: &Tally,
        before: Option<&Row>,
    ) -> Row {
        let nodes = tally.nodes.max(1) as f64;
        // A long job of deep cubes costs each of them less. Scrambles that are all solved may be shallow.
        let is_random =
            args.length.is_none() && (args.files.is_empty() || tally.solved < tally.cubes);
        let expected =
            |cubes| subject.expected_seconds(cubes, depth).filter(|&it| is_random && it > 0.0);
        let times = match expected(args.job).zip(expected(tally.cubes as u64)) {
            Some((job, measured)) => job / measured,
            None => args.job as f64 / tally.cubes as f64,
        };
        Row {
            engine: subject.setup.engine.into(),
            metric: subject.setup.metric.name(),
            table_bytes: subject.bytes(),
            threads,
            depth,
            cubes: tally.cubes,
            solved: Some(tally.solved),
            solved_share: Some(tally.solved as f64 / tally.cubes as f64),
            seconds: tally.seconds,
            cubes_per_second: tally.cubes as f64 / tally.seconds,
            nodes: tally.nodes,
            ns_per_node: tally.time.as_nanos() as f64 / nodes,
            growth: before.map(|before| nodes / before.nodes.max(1) as f64),
            memory: subject.setup.budget,
            goal: (!args.goal.is_empty()).then(|| args.goal.join("|")),
            moves: args.moves.clone(),
            job_cubes: args.job,
            puzzle: args.puzzle.name().to_owned(),
            job_core_hours: tally.time.as_secs_f64() * times / 3600.0,
            ..Row::default()
        }
    }

    pub fn describe_machine(
        &mut self,
        simd: Simd,
        read_limit: Option<f64>,
        signature: Option<u64>,
    ) {
        (self.kernel, self.random_reads_per_second) = (simd.name(), read_limit);
        self.share_of_read_limit = read_limit.map(|limit| self.nodes as f64 / self.seconds / limit);
        self.signature = signature;
    }

    /// The name of its series.
    pub fn label(&self) -> String {
        let Row { engine, metric, memory, threads, .. } = self;
        format!("{engine}, {metric}, {}, threads: {threads}", Size(*memory))
    }

    /// Its goal and moves, if it has any.
    pub fn question(&self) -> String {
        let goal = self.goal.as_deref().unwrap_or("the whole cube");
        let moves = self.moves.as_ref().map_or(String::new(), |moves| format!(" with {moves}"));
        let puzzle =
            if self.puzzle == CUBE3.id { String::new() } else { format!(" ({})", self.puzzle) };
        Printable(format!("{goal}{puzzle}{moves}")).to_string()
    }
}

/// Standard output: a table with notes under it, or else rows for programs.
pub enum Output {
    Table { has_heading: bool, notes: Vec<String> },
    Rows { rows: Box<Rows<Stdout>>, with_estimates: bool },
}

impl Output {
    pub fn new(format: Format, with_estimates: bool) -> Output {
        match format {
            Format::Text => Output::Table { has_heading: false, notes: Vec::new() },
            _ => Output::Rows { rows: Box::new(Rows::new(format, io::stdout())), with_estimates },
        }
    }

    pub fn row(&mut self, row: &Row) -> io::Result<()> {
        match self {
            Output::Rows { with_estimates: false, .. } if row.is_estimate => Ok(()),
            Output::Rows { rows, .. } => rows.write(row),
            Output::Table { has_heading, .. } => {
                if !std::mem::replace(has_heading, true) {
                    let Row { cubes, kernel, .. } = row;
                    writeln!(io::stdout(), "{}: {cubes} cubes, {kernel} kernel\n", row.question())?;
                    print_cells(HEADINGS.map(str::to_owned))?;
                }
                print_cells(cells(row))
            }
        }
    }

    /// Notes what holds for the whole series of `row`, with what its `job` would take.
    pub fn end_series(&mut self, row: &Row, job: String) {
        let Output::Table { notes, .. } = self else { return };
        let facts = row.random_reads_per_second.zip(row.signature).map(|(limit, signature)| {
            format!("; read limit {:.1} million a second; node signature: {signature}", limit / 1e6)
        });
        let (size, facts) = (Size(row.table_bytes), facts.unwrap_or_default());
        notes.push(format!("{}\n  tables of {size}{facts}\n  {job}", row.label()));
    }

    pub fn finish(self) -> io::Result<()> {
        let Output::Table { notes, .. } = self else { return Ok(()) };
        notes.iter().try_for_each(|note| writeln!(io::stdout(), "\n{note}"))
    }
}

const HEADINGS: [&str; 12] = [
    "engine",
    "metric",
    "memory",
    "threads",
    "depth",
    "cubes/s",
    "nodes",
    "ns/node",
    "growth",
    "solved",
    "to find",
    "of read limit",
];
const WIDTHS: [usize; 12] = [7, 9, 7, 7, 5, 10, 15, 7, 7, 6, 8, 13];

fn cells(row: &Row) -> [String; 12] {
    let about = if row.is_estimate { "~" } else { "" };
    let or_blank = |cell: Option<String>| cell.unwrap_or_default();
    let percent = |share: f64| format!("{about}{:.0}%", 100.0 * share);
    [
        row.engine.to_owned(),
        row.metric.to_owned(),
        Size(row.memory).to_string(),
        row.threads.to_string(),
        row.depth.to_string(),
        format!("{about}{}", rate(row.cubes_per_second)),
        format!("{about}{}", row.nodes),
        or_blank((!row.is_estimate && row.nodes > 0).then(|| format!("{:.1}", row.ns_per_node))),
        or_blank(row.growth.filter(|_| row.nodes > 0).map(|growth| format!("{about}{growth:.2}"))),
        or_blank(row.solved_share.map(percent)),
        or_blank(row.seconds_to_find.map(time)),
        if row.is_estimate {
            "estimate".into()
        } else {
            or_blank(row.share_of_read_limit.map(percent))
        },
    ]
}

fn print_cells(cells: [String; 12]) -> io::Result<()> {
    let padded = cells.iter().zip(WIDTHS).map(|(cell, width)| format!("{cell:>width$}"));
    writeln!(io::stdout(), "{}", padded.collect::<Vec<_>>().join(" ").trim_end())
}

/// A time, in the unit that gives it one to three digits.
pub fn time(seconds: f64) -> String {
    match seconds {
        ..0.999e-6 => format!("{:.0} ns", seconds * 1e9),
        ..0.999e-3 => format!("{:.0} µs", seconds * 1e6),
        ..0.999 => format!("{:.0} ms", seconds * 1e3),
        _ => format!("{seconds:.0} s"),
    }
}
