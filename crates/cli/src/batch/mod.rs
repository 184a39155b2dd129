//! What the commands that answer lists share: their flags, a bar and a summary.

mod progress;
mod steps;
mod summary;

use std::{
    io::{self, IsTerminal},
    path::{Path, PathBuf},
    process::ExitCode,
};

use anyhow::{Result, ensure};
pub use summary::{Summary, rate};
use tripole_batch::{Input, InputOptions, Job, Observer, Shard, Task, Verdict, output::Existing};
use tripole_formats::{read::Source, write::Printable};
use tripole_solve::{Error, Resources};

use self::progress::BatchBar;
use crate::{
    args::Global,
    events::{say, voice},
    interrupt,
};

/// Where the cubes are, and where their records go.
#[derive(clap::Args)]
pub struct JobFlags {
    /// Files of cubes. Standard input is read for `-`, or when no cube is given
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// A cube, as moves, 54 stickers or Reid's pieces; may be repeated
    #[arg(short, long, value_name = "TEXT", allow_hyphen_values = true)]
    scramble: Vec<String>,
    #[command(flatten)]
    pub reading: InputOptions,
    /// Write the results to this file (.csv, .jsonl, .parquet, .xlsx; compressed if its name ends in
    /// .gz), and what --resume and merge need to FILE.run
    #[arg(short, long, value_name = "FILE", help_heading = "Output")]
    output: Option<PathBuf>,
    /// Continue an interrupted output file, or start it if there is none
    #[arg(long, requires = "output", conflicts_with = "force", help_heading = "Output")]
    resume: bool,
    /// Overwrite the output file
    #[arg(long, help_heading = "Output")]
    force: bool,
    /// Take only the cubes whose index is I modulo N, with I from 0
    #[arg(long, value_name = "I/N", default_value = "0/1", help_heading = "Output")]
    shard: Shard,
}

impl JobFlags {
    /// Runs the job of the task that `start` makes, and tells the user how it went.
    pub fn run<T: Task>(
        &self,
        global: &Global,
        start: impl FnOnce(Resources) -> Result<(T, Summary)>,
    ) -> Result<ExitCode> {
        let cancel = interrupt::cancel_on_signals()?;
        let sources = self.sources();
        let is_typed = sources.contains(&Source::Stdin) && io::stdin().is_terminal();
        let input = Input::open(sources, self.reading.clone(), self.shard)?;
        let expected_cubes = input.expected().map(|cubes| cubes.max(1));
        let (task, mut summary) = start(Resources { expected_cubes, ..global.resources() })?;
        let existing = match (self.resume, self.force) {
            (true, _) => Existing::Resume,
            (_, true) => Existing::Overwrite,
            _ => Existing::Refuse("--resume continues it, and --force overwrites it"),
        };
        let destination = global.destination(self.output.clone(), existing);
        let mut job = Job::open(task, input, destination, voice(), &cancel)?;
        summary.prepared(job.earlier(), job.prepare()?);
        if is_typed {
            say("type one cube a line; Ctrl-D ends");
        }
        let (progress, resumable) = (job.progress(), job.resumable());
        let ended = summary.watch(|observer| job.run(observer));
        summary.skipped = progress.lock().skipped();
        conclude(ended, &summary, resumable.as_deref())?;
        let unreadable = progress.lock().errors.len();
        ensure!(unreadable == 0, "{unreadable} of the inputs could not be read to the end");
        Ok(summary.exit_code())
    }

    /// The files, then the cubes on the command line.
    fn sources(&self) -> Vec<Source> {
        let files = self.files.iter().map(Source::from_argument);
        let sources: Vec<_> =
            files.chain(self.scramble.iter().cloned().map(Source::Text)).collect();
        if sources.is_empty() { vec![Source::Stdin] } else { sources }
    }
}

/// Tells the user how the batch ended.
fn conclude(ended: Result<()>, summary: &Summary, resumable: Option<&Path>) -> Result<()> {
    let advice = resumable.map(|path| {
        format!("the same command with --resume continues {}", Printable(path.display()))
    });
    match &ended {
        Ok(()) => say(summary),
        Err(error) if error.downcast_ref() == Some(&Error::Cancelled) => {
            say(summary);
            say(advice.map_or("interrupted".to_owned(), |advice| format!("interrupted; {advice}")));
        }
        Err(_) => advice.iter().for_each(|advice| say(format_args!("stopped; {advice}"))),
    }
    ended
}

impl Summary {
    /// Counts and times the batch that `run` runs, under a bar.
    pub fn watch(&mut self, run: impl FnOnce(&mut dyn Observer) -> Result<()>) -> Result<()> {
        self.start_clock();
        let ended = run(&mut Watcher { summary: self, progress: BatchBar::default() });
        self.stop_clock();
        ended
    }
}

struct Watcher<'a> {
    summary: &'a mut Summary,
    progress: BatchBar,
}

impl Observer for Watcher<'_> {
    fn count(&mut self, verdict: Verdict, nodes: u64) {
        self.summary.count(verdict, nodes);
    }

    fn tick(&mut self, expected: &dyn Fn() -> Option<u64>) {
        self.progress.show(self.summary, expected);
    }
}
