//! `tripole marbles solve`: boards in, shortest solutions out.

use std::{
    io::{self, IsTerminal},
    path::PathBuf,
    process::ExitCode,
};

use anyhow::{Result, ensure};
use tripole_batch::{AnswerWriter, Output};
use tripole_formats::{read::Source, write::Format};
use tripole_marbles::{Board, Solution};
use tripole_solve::{Cancel, Error};

use super::{
    counted,
    entry::{self, BoardEntry},
    list::List,
};
use crate::{
    args::{Global, OutputFlags},
    batch::Summary,
    events::say,
    interrupt,
};

#[derive(clap::Args)]
pub struct Args {
    /// Boards, such as "1 3 0 2" or "[2, 4, 1, 3]" [default: one a line on standard input]
    #[arg(value_name = "BOARD", conflicts_with = "file", allow_negative_numbers = true)]
    boards: Vec<String>,
    /// Solve the boards in this file, one a line, and print one line for each; - is standard input
    #[arg(short, long)]
    file: Vec<PathBuf>,
    /// Print the letters S and R, not the board after every move
    #[arg(long)]
    moves_only: bool,
    /// Prove each solution shortest, which is always done
    #[arg(long)]
    optimal: bool,
    #[command(flatten)]
    output: OutputFlags,
}

/// Where and how the results go.
struct Printer<'a> {
    global: &'a Global,
    format: Format,
    output: Output,
    cancel: Cancel,
}

pub fn run(global: &Global, args: &Args) -> Result<ExitCode> {
    let sources = args.sources();
    if sources.is_empty() {
        let (mut printer, entries) = (Printer::new(global, args, &sources)?, args.entries());
        if printer.format == Format::Text {
            return printer.show_each(&entries, args.moves_only);
        }
        let count = entries.len() as u64;
        return printer.solve_all(entries.into_iter(), &|| Some(count));
    }
    // A mistyped name must not cost the user an output file.
    let Some(list) = List::open(&sources) else { return Ok(ExitCode::from(2)) };
    if sources.contains(&Source::Stdin) && io::stdin().is_terminal() {
        say("type one board a line; Ctrl-D ends");
    }
    let gauge = list.gauge();
    let code = Printer::new(global, args, &sources)?.solve_all(list, &|| gauge.expected())?;
    let unreadable = gauge.unreadable();
    ensure!(unreadable == 0, "{} could not be read to the end", counted(unreadable, "input"));
    Ok(code)
}

impl Args {
    /// The lists to read, of which there are none if boards are given.
    fn sources(&self) -> Vec<Source> {
        if self.file.is_empty() && (self.boards.is_empty() || self.boards == ["-"]) {
            return vec![Source::Stdin];
        }
        self.file.iter().map(Source::from_argument).collect()
    }

    fn entries(&self) -> Vec<BoardEntry> {
        // A board without quotes comes as one marble an argument.
        let is_split = self.boards.iter().all(|text| Board::words(text).nth(1).is_none());
        let texts = if is_split { vec![self.boards.join(" ")] } else { self.boards.clone() };
        let entry =
            |(text, index)| BoardEntry { index, source: "argument".into(), line: None, text };
        texts.into_iter().zip(1..).map(entry).collect()
    }
}

impl<'a> Printer<'a> {
    fn new(global: &'a Global, args: &Args, sources: &[Source]) -> Result<Printer<'a>> {
        let (cancel, destination) =
            (interrupt::cancel_on_signals()?, args.output.destination(global));
        let format = destination.format()?.unwrap_or_default();
        crate::args::check_is_text(format)?;
        Ok(Printer { global, format, output: Output::open(destination, format, sources)?, cancel })
    }

    /// Writes a record for each entry, and the summary.
    fn solve_all(
        &mut self,
        entries: impl Iterator<Item = BoardEntry> + Send + 'static,
        expected: &dyn Fn() -> Option<u64>,
    ) -> Result<ExitCode> {
        let (format, pool) = (self.format, &super::pool(self.global)?.into());
        let mut summary = Summary::new("board", "moves");
        self.output.write(&entry::header(format))?;
        let (cancel, output) = (&self.cancel, &mut self.output);
        let ended = summary.watch(|observer| {
            let writer = AnswerWriter { pool, solver: None, cancel, output, observer, expected };
            writer.run(entries, |entry| entry.text.len(), move |entry, _| entry.answer(format))
        });
        if ended.is_ok() {
            say(&summary);
        } else if cancel.is_cancelled() {
            say(format_args!("{summary}\ninterrupted"));
        }
        ended.map(|()| summary.exit_code())
    }

    /// Streams each solution in turn, as its boards or its letters.
    fn show_each(&mut self, entries: &[BoardEntry], moves_only: bool) -> Result<ExitCode> {
        let mut code = ExitCode::SUCCESS;
        for entry in entries {
            if entry.index > 1 && !moves_only {
                self.write(b"\n")?;
            }
            let remark = match entry.board() {
                Ok(board) => {
                    let solution = board.solve()?;
                    match moves_only {
                        true => self.show_letters(&solution)?,
                        false => self.show_boards(board, &solution)?,
                    }
                    format!("{}, the fewest possible", counted(solution.length(), "move"))
                }
                Err(cause) => {
                    code = ExitCode::FAILURE;
                    self.write(&entry.invalid(Format::Text, &cause).record)?;
                    entry.complaint(&cause)
                }
            };
            self.output.flush()?;
            say(remark);
        }
        Ok(code)
    }

    fn show_letters(&mut self, solution: &Solution) -> Result<()> {
        solution.in_pieces(|letters| self.write(letters.as_bytes()))?;
        self.write(b"\n")
    }

    fn show_boards(&mut self, mut board: Board, solution: &Solution) -> Result<()> {
        solution.moves().try_for_each(|step| {
            board.play(step);
            self.write(format!("{board}\n").as_bytes())
        })
    }

    fn write(&mut self, bytes: &[u8]) -> Result<()> {
        if self.cancel.is_cancelled() {
            return Err(Error::Cancelled.into());
        }
        self.output.write(bytes)
    }
}
