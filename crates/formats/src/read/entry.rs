//! One cube as a file gives it.

use std::sync::Arc;

use tripole_core::{Position, Sides, notation};
use tripole_registry::BuiltIn;

use super::{
    cube::pattern,
    puzzle::{Puzzle, Shape},
};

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
    /// The puzzle that it is of.
    pub puzzle: Puzzle,
    /// The 3x3x3 event or the timer's drill that its file says it is for: `333oh`, `pll`.
    pub scramble_type: Option<&'static str>,
    /// The names and values of the other columns or fields that `--keep` asks for.
    pub extra: Vec<(String, String)>,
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
    /// The 3x3x3 cube. The reader leaves the parsing to this call, so that workers share it.
    pub fn position(&self) -> Result<Position, Invalid> {
        let (options, indent) = match &self.reading {
            Reading::Damaged(cause) => return Err(Invalid::Damaged(cause.clone())),
            _ if self.puzzle != Puzzle::CUBE3 => {
                return Err(Invalid::Damaged("this is not for the 3x3x3".into()));
            }
            Reading::Notation { options, indent } => (options, indent),
        };
        notation::parse(&self.input, options).or_else(|mut error| {
            match pattern::to_reid(&self.input) {
                Some(Ok(pieces)) => Ok(notation::parse(&pieces, &Default::default())?),
                Some(Err(cause)) => Err(Invalid::Damaged(cause.into())),
                None => {
                    error.column = error.column.map(|column| column + indent);
                    Err(error.into())
                }
            }
        })
    }

    /// Which side of that cube has each colour.
    pub fn sides(&self) -> Sides {
        match &self.reading {
            Reading::Notation { options, .. } => notation::sides(&self.input, options),
            Reading::Damaged(_) => Sides::HOME,
        }
    }

    /// The puzzle whose scrambles are like it, if any's are and no label says what 3x3x3 event it is for.
    pub fn resembles(&self) -> Option<&'static BuiltIn> {
        self.scramble_type.is_none().then(|| Shape::of(&self.input).kind()?.puzzle())?
    }

    /// Why its row or record has no text for any puzzle, if that is so.
    pub fn damage(&self) -> Option<&str> {
        match &self.reading {
            Reading::Damaged(cause) => Some(cause),
            Reading::Notation { .. } => None,
        }
    }
}
