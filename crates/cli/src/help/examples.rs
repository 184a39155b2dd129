//! The examples that lead each command's help.

/// Paragraphs that each start with a command's name.
const EXAMPLES: &str = include_str!("examples.txt");

/// The lines of shell that show the command called `path`, such as `tripole tables build`.
pub fn of(path: &str) -> Option<String> {
    among(EXAMPLES, path)
}

fn among(paragraphs: &str, path: &str) -> Option<String> {
    let mut lines = paragraphs.lines().skip_while(|line| line.strip_suffix(':') != Some(path));
    lines.next()?;
    Some(lines.take_while(|line| !line.is_empty()).flat_map(|line| [line, "\n"]).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_checkout_with_crlf_has_the_same_examples() {
        let windows: String = EXAMPLES.lines().flat_map(|line| [line, "\r\n"]).collect();
        assert!(of("tripole solve").is_some_and(|it| it.starts_with("tripole solve ")));
        assert_eq!(among(&windows, "tripole solve"), of("tripole solve"));
    }
}
