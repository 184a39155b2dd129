//! How an entry ended.

use std::fmt;

use serde::Deserialize;

/// A record's `status`. It displays as its name in files.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(from = "String")]
pub enum Status {
    /// It has a solution, or in an analysis a length for every step.
    Solved,
    /// An exhaustive search found nothing within the limits.
    None,
    /// Nothing was found in time.
    Timeout,
    /// The entry is not a position. This is the default, so that a blank record claims nothing.
    #[default]
    Invalid,
    /// One that a later release added.
    Unknown(Box<str>),
}

impl Status {
    /// Its name in files.
    pub fn name(&self) -> &str {
        match self {
            Status::Solved => "solved",
            Status::None => "none",
            Status::Timeout => "timeout",
            Status::Invalid => "invalid",
            Status::Unknown(name) => name,
        }
    }
}

impl From<&str> for Status {
    fn from(name: &str) -> Status {
        let known = [Status::Solved, Status::None, Status::Timeout, Status::Invalid];
        known
            .into_iter()
            .find(|it| it.name() == name)
            .unwrap_or_else(|| Status::Unknown(name.into()))
    }
}

impl From<String> for Status {
    fn from(name: String) -> Status {
        name.as_str().into()
    }
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
