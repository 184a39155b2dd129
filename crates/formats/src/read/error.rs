//! Why a file cannot be read any further.

use std::{fmt, io, sync::Arc};

use super::{limits::MAX_ITEMS, words::brief};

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
        write!(f, "{}", printable(&self.source))?;
        if let Some(line) = self.line {
            write!(f, ", line {line}")?;
        }
        write!(f, ": {}", printable(&self.cause))
    }
}

impl std::error::Error for Error {}

/// A name or a quoted cell must not send commands to the terminal.
pub(super) fn printable(text: &str) -> String {
    text.replace(char::is_control, "\u{fffd}")
}

/// An [`Error`] that does not know its source yet.
#[derive(Clone, Debug)]
pub(super) struct Fault {
    line: Option<u64>,
    pub cause: String,
    /// The file is sound but is about something else, like most members of an archive.
    pub holds_no_cubes: bool,
}

impl Fault {
    pub fn new(cause: impl Into<String>) -> Fault {
        Fault { line: None, cause: cause.into(), holds_no_cubes: false }
    }

    pub fn no_cubes(cause: impl Into<String>) -> Fault {
        Fault { holds_no_cubes: true, ..Fault::new(cause) }
    }

    /// There is no `place` (a column or a field) with cubes among `names`, or not the `wanted` one.
    pub fn no_place(place: &str, wanted: Option<&str>, names: &[impl AsRef<str>]) -> Fault {
        let problem = match wanted {
            Some(wanted) => format!("there is no {place} `{wanted}` with scrambles"),
            None => format!("no {place} holds scrambles; name one with --column"),
        };
        let names = names.iter().map(|name| brief(name.as_ref())).filter(|name| !name.is_empty());
        Fault::no_cubes(match Vec::from_iter(names.take(30)).join(", ") {
            names if names.is_empty() => problem,
            names => format!("{problem} (the {place}s are {names})"),
        })
    }

    /// Two of such a `place` are as likely to be the cubes'.
    pub fn tie(place: &str, first: &str, second: &str) -> Fault {
        let (first, second) = (brief(first), brief(second));
        Fault::new(format!(
            "the {place}s {first} and {second} both hold cubes; choose one with --column"
        ))
    }

    pub fn too_many_items() -> Fault {
        let advice = "JSON Lines and CSV may have any number";
        Fault::new(format!("this has more than the limit of {MAX_ITEMS} items; {advice}"))
    }

    /// Line 0 is the names of a Parquet file's columns, which have no place.
    pub fn at(self, line: u64) -> Fault {
        Fault { line: Some(line).filter(|&line| line > 0), ..self }
    }

    pub fn in_source(self, source: Arc<str>) -> Error {
        Error { source, line: self.line, cause: self.cause }
    }
}

impl From<io::Error> for Fault {
    fn from(error: io::Error) -> Fault {
        Fault::new(match error.kind() {
            io::ErrorKind::NotFound => "there is no such file".into(),
            io::ErrorKind::IsADirectory => "this is a folder; name the files in it".into(),
            io::ErrorKind::UnexpectedEof => "the compressed data is truncated".into(),
            _ => error.to_string(),
        })
    }
}
