//! Where cubes come from.

use std::{path::PathBuf, sync::Arc};

/// Where cubes come from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Source {
    /// A file or a named pipe.
    Path(PathBuf),
    /// Standard input.
    Stdin,
    /// One cube, given on the command line.
    Text(String),
}

impl Source {
    /// The source that a command-line argument names: standard input for `-`.
    pub fn from_argument(path: impl Into<PathBuf>) -> Source {
        let path = path.into();
        if path.as_os_str() == "-" { Source::Stdin } else { Source::Path(path) }
    }

    /// Its name in results and messages.
    pub fn name(&self) -> Arc<str> {
        match self {
            Source::Path(path) => path.to_string_lossy().into(),
            Source::Stdin => "stdin".into(),
            Source::Text(_) => "argument".into(),
        }
    }
}
