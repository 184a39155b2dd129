//! What the command says about itself: `--help`, the man page and shell completions.

mod examples;
mod man;

use std::{
    io::{self, Write},
    process::ExitCode,
};

use anyhow::Result;
use clap::{Command, CommandFactory, FromArgMatches, builder::Styles};
use clap_complete::Shell;

use crate::Cli;

/// The arguments of this process. Asked for help, or given bad ones, it says so and exits.
pub fn parse() -> Cli {
    let mut command = with_examples(Cli::command(), "tripole");
    let parsed = Cli::from_arg_matches(&command.get_matches_mut());
    parsed.unwrap_or_else(|error| error.format(&mut command).exit())
}

/// Puts examples before the usage, in the help of the command called `path` and of all under it.
fn with_examples(command: Command, path: &str) -> Command {
    let command = command.mut_subcommands(|child| {
        let path = format!("{path} {}", child.get_name());
        with_examples(child, &path)
    });
    let Some(examples) = examples::of(path) else { return command };
    let header = *Styles::default().get_header();
    let examples: String = examples.lines().map(|line| format!("  {line}\n")).collect();
    // The template is printed as it is, whereas other texts are wrapped, which would break commands.
    command.help_template(format!(
        "{{about-with-newline}}\n{header}Examples:{header:#}\n{examples}\n\
         {{usage-heading}} {{usage}}\n\n{{all-args}}{{after-help}}"
    ))
}

/// `tripole completions`.
pub fn completions(shell: Shell) -> Result<ExitCode> {
    // The generator panics on a failed write, so it does not get the real output.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "tripole", &mut script);
    print(&script)
}

/// `tripole man`.
pub fn man() -> Result<ExitCode> {
    print(man::page(Cli::command())?.as_bytes())
}

fn print(text: &[u8]) -> Result<ExitCode> {
    io::stdout().write_all(text)?;
    Ok(ExitCode::SUCCESS)
}
