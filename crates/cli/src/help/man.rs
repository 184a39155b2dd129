//! One man page for the command and everything under it.

use std::io::{self, Write};

use clap::Command;
use clap_mangen::Man;

use super::examples;

const CLOSING: &str = "\
.SH \"EXIT STATUS\"
.TP\n0\nSuccess: every cube was solved.
.TP\n1\nSome cube was not solved, or a check failed.
.TP\n2\nBad usage, or a fatal error.
.TP\n130\nInterrupted.
.SH ENVIRONMENT
.TP\n.B TRIPOLE_TABLES\nWhere tables live, unless \\-\\-tables says.
.TP\n.B TRIPOLE_SIMD\nForces a code path: scalar, avx2, avx512 or neon.
";

type Section = fn(&Man, &mut dyn Write) -> io::Result<()>;

/// The page, in roff.
pub fn page(command: Command) -> io::Result<String> {
    let mut command = command.disable_help_subcommand(true);
    command.build();
    let man = Man::new(command.clone());
    let mut page = Vec::new();
    man.render_title(&mut page)?;
    man.render_name_section(&mut page)?;
    man.render_synopsis_section(&mut page)?;
    writeln!(page, ".SH EXAMPLES\n{}", examples_of("tripole"))?;
    man.render_options_section(&mut page)?;
    writeln!(page, ".SH COMMANDS")?;
    describe_children(&command, "tripole", &mut page)?;
    Ok(String::from_utf8_lossy(&page).into_owned() + CLOSING)
}

fn describe_children(parent: &Command, path: &str, page: &mut Vec<u8>) -> io::Result<()> {
    for child in parent.get_subcommands() {
        let path = format!("{path} {}", child.get_name());
        // The options that all commands take are described once, at the top.
        let own = child.clone().mut_args(|arg| {
            let is_common = arg.is_global_set() || arg.get_id() == "help";
            arg.hide(is_common).help_heading(None)
        });
        let man = Man::new(own);
        writeln!(page, ".SS \"{path}\"")?;
        append(&man, Man::render_description_section, page)?;
        writeln!(page, "{}", examples_of(&path))?;
        append(&man, Man::render_options_section, page)?;
        describe_children(child, &path, page)?;
    }
    Ok(())
}

/// Adds a section of a command's own page, without its headings.
fn append(man: &Man, section: Section, page: &mut Vec<u8>) -> io::Result<()> {
    let mut text = Vec::new();
    section(man, &mut text)?;
    let text = String::from_utf8_lossy(&text);
    text.lines()
        .filter(|line| !line.starts_with(".SH"))
        .try_for_each(|line| writeln!(page, "{line}"))
}

/// Hyphens and apostrophes are escaped, or they would be typeset as marks that no shell takes.
fn examples_of(path: &str) -> String {
    let examples = examples::of(path).unwrap_or_default();
    let examples =
        examples.trim_end().replace('\\', "\\e").replace('-', "\\-").replace('\'', "\\(aq");
    format!(".PP\n.nf\n{examples}\n.fi")
}
