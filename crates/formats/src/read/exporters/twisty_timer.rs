//! Twisty Timer's backup and export.

use std::borrow::Cow;

/// Whether `line` is the header of a backup, which has commas while its rows have semicolons.
pub fn is_backup_header(line: &str) -> bool {
    line.trim_start().starts_with("Puzzle,Category,Time")
}

/// The names that an export lacks, if `row` is like `14.20;R U;2025-03-01T10:00:00.000+01:00`.
pub fn export_names(row: &[Cow<str>]) -> Vec<Cow<'static, str>> {
    match row {
        [time, _, date, ..]
            if time.contains(['.', ',', ':']) && date.len() >= 19 && date.as_bytes()[4] == b'-' =>
        {
            ["time", "", "date", "penalty"].map(Cow::from).into()
        }
        _ => Vec::new(),
    }
}
