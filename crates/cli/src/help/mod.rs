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
    match shell {
        Shell::PowerShell => print(without_usings(&String::from_utf8_lossy(&script)).as_bytes()),
        _ => print(&script),
    }
}

/// PowerShell takes `using` only at the top of a file, so a script to be added to a profile names its
/// types in full.
fn without_usings(script: &str) -> String {
    let lines = script.lines().filter(|line| !line.starts_with("using namespace"));
    let script: String = lines.flat_map(|line| [line, "\n"]).collect();
    script
        .replace("[CompletionResult", "[System.Management.Automation.CompletionResult")
        .replace("[StringConstant", "[System.Management.Automation.Language.StringConstant")
}

/// `tripole man`.
pub fn man() -> Result<ExitCode> {
    print(man::page(Cli::command())?.as_bytes())
}

fn print(text: &[u8]) -> Result<ExitCode> {
    io::stdout().write_all(text)?;
    Ok(ExitCode::SUCCESS)
}
