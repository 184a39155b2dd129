//! The examples that lead each command's help.

/// Paragraphs that each start with a command's name.
const EXAMPLES: &str = include_str!("examples.txt");

/// The lines of shell that show the command called `path`, such as `tripole tables build`.
pub fn of(path: &str) -> Option<&'static str> {
    EXAMPLES.split("\n\n").find_map(|paragraph| paragraph.strip_prefix(path)?.strip_prefix(":\n"))
}
