//! Why a file cannot be read any further.

use std::{fmt, sync::Arc};

/// A file cannot be read any further. The entries before the fault stand.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    /// The name of the [`Source`](super::Source).
    pub source: Arc<str>,
    /// The line of the fault, from 1, if it has one.
    pub line: Option<u64>,
    /// What is wrong.
    pub cause: String,
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // A name or a quoted cell must not send commands to the terminal.
        let safe = |text: &str| text.replace(char::is_control, "\u{fffd}");
        write!(f, "{}", safe(&self.source))?;
        if let Some(line) = self.line {
            write!(f, ", line {line}")?;
        }
        write!(f, ": {}", safe(&self.cause))
    }
}

impl std::error::Error for Error {}
