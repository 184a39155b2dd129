//! One cube as a file gives it.

use std::sync::Arc;

use tripole_core::{Position, notation};

/// One cube's text, and where it came from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    /// The name of its [`Source`](super::Source).
    pub source: Arc<str>,
    /// The line that it starts on, from 1.
    pub line: u64,
    /// The file's own id for it. It may hold any character.
    pub id: Option<String>,
    /// Its text. It may hold any character.
    pub input: String,
    pub(super) reading: Reading,
}

/// How an entry's text is to be taken.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Reading {
    /// As notation that has `indent` characters before it on its line.
    Notation { options: notation::Options, indent: usize },
    /// Not at all, for this reason.
    Damaged(String),
}

/// Why an entry is not a cube. The rest of its file may be fine.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Invalid {
    /// Its text means no cube.
    #[error(transparent)]
    Notation(#[from] notation::Error),
    /// Its row or record is broken.
    #[error("{0}")]
    Damaged(String),
}

impl Entry {
    /// The cube. The reader leaves the parsing to this call, so that workers share it.
    pub fn position(&self) -> Result<Position, Invalid> {
        match &self.reading {
            Reading::Damaged(cause) => Err(Invalid::Damaged(cause.clone())),
            Reading::Notation { options, indent } => {
                notation::parse(&self.input, options).map_err(|mut error| {
                    error.column = error.column.map(|column| column + indent);
                    error.into()
                })
            }
        }
    }
}
