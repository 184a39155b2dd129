//! The `tripole` command: arguments, progress and pictures. The work is done by the library.

mod args;
mod events;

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
    /// Placeholder until the first command lands
    Version,
}

fn main() -> ExitCode {
    let Cli { global, command } = Cli::parse();
    let _ = global;
    let ended: anyhow::Result<ExitCode> = match command {
        Command::Version => Ok(ExitCode::SUCCESS),
    };
    ended.unwrap_or_else(|error| {
        if is_closed_pipe(&error) {
            return ExitCode::SUCCESS;
        }
        if error.downcast_ref() == Some(&tripole::Error::Cancelled) {
            return ExitCode::from(130);
        }
        events::say(format_args!("error: {error:#}"));
        ExitCode::from(2)
    })
}

fn is_closed_pipe(error: &anyhow::Error) -> bool {
    let mut causes = error.chain().filter_map(|cause| cause.downcast_ref::<std::io::Error>());
    causes.any(|cause| cause.kind() == std::io::ErrorKind::BrokenPipe)
}
