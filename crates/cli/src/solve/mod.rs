//! `tripole solve`: files of cubes in, records out.

mod answer;
mod feed;
mod goal_flags;
mod input_flags;
mod journal;
mod search_flags;
mod survey;
mod written;

use std::{
    io::{self, IsTerminal},
    path::PathBuf,
    process::ExitCode,
    time::Instant,
};

use anyhow::{Context, Result, ensure};
use tripole::Solver;
use tripole_formats::{
    read::Source,
    write::{Layout, Printable},
};

use self::{
    answer::Answerer,
    feed::Feed,
    input_flags::InputFlags,
    journal::{Journal, Start},
    search_flags::SearchFlags,
    survey::Survey,
};
use crate::{
    args::Global,
    batch::{Batch, Existing, Output, Summary, refuse_to_overwrite},
    events::say,
    interrupt,
    run_file::{self, Run},
    shard::Shard,
};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    input: InputFlags,
    /// Write the results to this file, and what --resume and merge need to FILE.run
    #[arg(short, long, value_name = "FILE", help_heading = "Output")]
    output: Option<PathBuf>,
    /// Continue an interrupted output file, or start it if there is none
    #[arg(long, requires = "output", conflicts_with = "force", help_heading = "Output")]
    resume: bool,
    /// Overwrite the output file
    #[arg(long, help_heading = "Output")]
    force: bool,
    /// Solve only the cubes whose index is I modulo N, with I from 0
    #[arg(long, value_name = "I/N", default_value = "0/1", help_heading = "Output")]
    shard: Shard,
    #[command(flatten)]
    search: SearchFlags,
}

pub fn run(global: &Global, args: &Args) -> Result<ExitCode> {
    let cancel = interrupt::cancel_on_signals()?;
    let (sources, options, shard) = (args.input.sources(), args.input.options(), args.shard);
    let Survey { size, hopeless } = Survey::of(&sources, &options);
    // A mistyped name must not cost the user an output file, nor the wait for tables.
    if let Some(errors) = hopeless {
        errors.iter().for_each(|error| say(format_args!("error: {error}")));
        return Ok(ExitCode::from(2));
    }
    let share = size.map(|(cubes, _)| shard.share_of(cubes));
    let builder = args.search.apply(global.solver());
    let solver = share.into_iter().fold(builder, |it, n| it.expected_cubes(n.max(1))).build()?;
    let format = global.format_for(args.output.as_deref()).unwrap_or_default();
    let layout = Layout { format, lists: args.search.lists() };

    let mut feed = Feed::new(sources.clone(), options);
    let gauge = feed.gauge();
    let mut output = args.open_output(&sources)?;
    let (mut journal, start) = args.open_journal(&mut output, &solver, layout, &mut feed)?;
    let mut summary = Summary::new("cube", solver.metric().name());
    summary.resume(start.written.records, start.written.failed);

    let is_complete = journal.as_ref().is_some_and(|it| it.is_complete(start.written.records));
    if share != Some(0) && !is_complete {
        let started = Instant::now();
        let tables = solver.prepare(&cancel)?;
        summary.preparing = started.elapsed();
        journal.as_mut().map_or(Ok(()), |journal| journal.note_tables(tables))?;
    }
    if let Some(mut journal) = journal {
        let gauge = gauge.clone();
        output.before_write(move || journal.note_reading(&gauge));
    }
    if start.written.bytes == 0 {
        output.write(&layout.header())?;
    }
    if sources.contains(&Source::Stdin) && io::stdin().is_terminal() {
        say("type one cube a line; Ctrl-D ends");
    }

    let expected = || Some(shard.share_of(gauge.read().expected(size.map(|(_, bytes)| bytes))?));
    let cubes = start.backlog.into_iter().chain(feed.filter(move |&(index, _)| shard.has(index)));
    let answerer = Answerer { solver: solver.clone(), cancel: cancel.clone(), layout };
    let (pool, cancel, expected) = (solver.pool(), &cancel, &expected);
    let ended = Batch { pool, cancel, output: &mut output, summary: &mut summary, expected }.run(
        cubes,
        |(_, entry)| entry.input.len() + entry.id.as_ref().map_or(0, String::len),
        move |cube| answerer.answer(cube),
    );
    summary.skipped = gauge.read().skipped();
    let code = conclude(ended, &summary, &mut output)?;
    let unreadable = gauge.read().unreadable;
    ensure!(unreadable == 0, "{unreadable} of the inputs could not be read to the end");
    Ok(code)
}

/// Tells the user how the batch ended.
fn conclude(ended: Result<()>, summary: &Summary, output: &mut Output) -> Result<ExitCode> {
    let advice = output.file().map(|file| {
        format!("the same command with --resume continues {}", Printable(file.path.display()))
    });
    match ended {
        Ok(()) => say(summary),
        Err(error) if error.downcast_ref() == Some(&tripole::Error::Cancelled) => {
            say(summary);
            say(advice.map_or("interrupted".to_owned(), |advice| format!("interrupted; {advice}")));
            return Err(error);
        }
        Err(error) => {
            advice.iter().for_each(|advice| say(format_args!("stopped; {advice}")));
            return Err(error);
        }
    }
    Ok(summary.exit_code())
}

impl Args {
    fn open_output(&self, sources: &[Source]) -> Result<Output> {
        let existing = match (self.resume, self.force) {
            (true, _) => Existing::Keep,
            (_, true) => Existing::Overwrite,
            _ => Existing::Refuse("--resume continues it, and --force overwrites it"),
        };
        if let Some(path) = &self.output {
            refuse_to_overwrite(sources, Some(&run_file::path_for(path)))?;
            if !self.force && !path.exists() {
                Run::load(path).context("a file is in the way, which --force would overwrite")?;
            }
        }
        Output::open(self.output.as_deref(), existing, sources)
    }

    fn open_journal(
        &self,
        output: &mut Output,
        solver: &Solver,
        layout: Layout,
        feed: &mut Feed,
    ) -> Result<(Option<Journal>, Start)> {
        let Some(results) = output.file() else {
            ensure!(!self.resume, "--resume needs --output to be an ordinary file");
            return Ok((None, Start::default()));
        };
        let flags = self.search.fingerprint(solver).into_iter().chain(self.input.fingerprint());
        let run = Run {
            version: run_file::VERSION,
            format: layout.format.name().to_owned(),
            flags: flags.filter_map(|(name, value)| Some((name.to_owned(), value?))).collect(),
            tables: Vec::new(),
            shard: self.shard,
            input_hash: survey::content_hash(&self.input.sources()),
            cubes_read: 0,
            cubes_hash: feed.gauge().read().hash(),
            total: None,
        };
        let (journal, start) = match self.resume {
            true => Journal::resume(results, run, layout, feed)?,
            false => (Journal::start(results, run)?, Start::default()),
        };
        Ok((Some(journal), start))
    }
}
