//! The puzzles whose entries are asked for.

use std::{fmt, str::FromStr};

use super::kind::Puzzle;

/// Which puzzles to take. Entries that are labelled as another are skipped.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Puzzles {
    /// This one, which is also what an entry without a label is of.
    One(Puzzle),
    /// All that have an id. An entry without a label is of the 3x3x3.
    All,
    /// A puzzle of the user's own.
    Defined {
        /// The names of its moves, by which its scrambles are found.
        moves: Vec<String>,
        /// The WCA's id for it, if it is one of theirs.
        id: Option<&'static str>,
    },
}

impl Puzzles {
    /// What an entry without a label is of.
    pub(crate) fn usual(&self) -> Puzzle {
        match self {
            Puzzles::One(puzzle) => *puzzle,
            Puzzles::All => Puzzle::Cube3,
            Puzzles::Defined { .. } => Puzzle::Defined,
        }
    }
}

impl Default for Puzzles {
    fn default() -> Puzzles {
        Puzzles::One(Puzzle::Cube3)
    }
}

impl FromStr for Puzzles {
    type Err = String;

    fn from_str(text: &str) -> Result<Puzzles, String> {
        if text.eq_ignore_ascii_case("all") {
            return Ok(Puzzles::All);
        }
        text.parse().map(Puzzles::One).map_err(|choices| format!("{choices}, or all"))
    }
}

impl fmt::Display for Puzzles {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(if *self == Puzzles::All { "all" } else { self.usual().id() })
    }
}
