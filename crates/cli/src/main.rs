//! The `tripole` command: arguments, progress and pictures. The work is done by the library.

mod analyze;
mod args;
mod batch;
mod bench;
mod cases;
mod census;
mod events;
mod goals;
mod help;
mod interrupt;
mod marbles;
mod merge;
mod play;
mod plot;
mod report;
mod scramble;

mod show;
mod solve;
mod tables;
mod verify;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

/// Solves lists of Rubik's cubes: checked solutions, short or provably shortest.
#[derive(Parser)]
#[command(name = "tripole", version)]
struct Cli {
    #[command(flatten)]
    global: args::Global,
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Solve every cube in the files, on standard input or given with -s
    Solve(Box<solve::Args>),
    /// Give the shortest cross, xcross or other step of every cube, on each colour
    Analyze(Box<analyze::Args>),
    /// Replay results, or solutions that people wrote, on a plain sticker model, apart from the engines
    Verify(verify::Args),
    /// Join the shards of a job in order
    Merge(merge::Args),
    /// List the named goals
    Goals(goals::Args),
    /// List every case of an algorithm set, for `solve` to read
    Cases(cases::Args),
    /// Make random cubes: uniform ones, sequences of moves, or to order
    Scramble(scramble::Args),
    /// Count the positions at each distance, for any puzzle, goal or moves
    Census(census::Args),
    /// Build, list, check and remove the lookup tables
    #[command(subcommand)]
    Tables(tables::Command),
    /// Measure time and nodes at each depth limit
    Bench(bench::Args),
    /// Draw a cube's net in the terminal, or as an SVG or PNG picture
    Show(show::Args),
    /// Turn, paint and solve a cube interactively
    Play(play::Args),
    /// Write one self-contained page about a result file
    Report(report::Args),
    /// The marbles puzzle: sort a row by switching and rotating, in the fewest moves
    #[command(subcommand)]
    Marbles(marbles::Command),
    /// Print a script that makes a shell complete commands and flags
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
    /// Print the man page
    Man,
}

fn main() -> ExitCode {
    tripole_tables::platform::limit_arenas();
    let Cli { global, command } = help::parse();
    interrupt::survive_file_size_limit();
    let in_text = global.format.map_or(Ok(()), args::check_is_text);
    let ended: anyhow::Result<ExitCode> = match command {
        Command::Solve(args) => solve::run(&global, *args),
        Command::Analyze(args) => analyze::run(&global, *args),
        Command::Merge(args) => merge::run(&global, &args),
        Command::Scramble(args) => scramble::run(&global, &args),
        _ if let Err(refusal) = in_text => Err(refusal),
        Command::Verify(args) => verify::run(&global, &args),
        Command::Goals(args) => goals::run(&global, &args),
        Command::Cases(args) => cases::run(&global, &args),
        Command::Census(args) => census::run(&global, &args),
        Command::Tables(command) => tables::run(&global, &command),
        Command::Bench(args) => bench::run(&global, &args),
        Command::Show(args) => show::run(args),
        Command::Play(args) => play::run(&global, args),
        Command::Report(args) => report::run(&global, args),
        Command::Marbles(command) => marbles::run(&global, &command),
        Command::Completions { shell } => help::completions(shell),
        Command::Man => help::man(),
    };
    ended.unwrap_or_else(|error| {
        if is_closed_pipe(&error) {
            return ExitCode::SUCCESS;
        }
        if error.downcast_ref() == Some(&tripole_solve::Error::Cancelled)
            || error.downcast_ref() == Some(&tripole_tables::Error::Cancelled)
        {
            return ExitCode::from(interrupt::EXIT_CODE);
        }
        events::say(format_args!("error: {error:#}"));
        ExitCode::from(2)
    })
}

fn is_closed_pipe(error: &anyhow::Error) -> bool {
    let mut causes = error.chain().filter_map(|cause| cause.downcast_ref::<std::io::Error>());
    causes.any(|cause| cause.kind() == std::io::ErrorKind::BrokenPipe)
}
