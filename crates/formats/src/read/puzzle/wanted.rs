//! The puzzles whose entries are asked for.

use std::{fmt, str::FromStr};

use tripole_registry::{BuiltIn, CUBE3, MEGAMINX};

use super::kind::Puzzle;

/// Which puzzles to take. Entries that are labelled as another are skipped.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Puzzles {
    /// This one, which is also what an entry without a label is of.
    One(&'static BuiltIn),
    /// Those that the registry counts in `all`. An entry without a label is of the 3x3x3.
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
            Puzzles::One(puzzle) => Puzzle::BuiltIn(puzzle),
            Puzzles::All => Puzzle::CUBE3,
            Puzzles::Defined { .. } => Puzzle::Defined,
        }
    }

    pub(crate) fn is_megaminx(&self) -> bool {
        *self == Puzzles::One(MEGAMINX)
    }

    /// Whether the moves have names of their own. All other scrambles look like the 3x3x3's.
    pub(crate) fn has_own_moves(&self) -> bool {
        matches!(self, Puzzles::Defined { .. }) || self.is_megaminx()
    }

    /// Whether the name of any of those moves `fits`.
    pub(crate) fn any_own_move(&self, fits: impl Fn(&str) -> bool) -> bool {
        match self {
            Puzzles::Defined { moves, .. } => moves.iter().any(|name| fits(name)),
            Puzzles::One(puzzle) => puzzle.data.iter().any(|it| it.moves.split(',').any(&fits)),
            Puzzles::All => false,
        }
    }
}

impl Default for Puzzles {
    fn default() -> Puzzles {
        Puzzles::One(CUBE3)
    }
}

impl FromStr for Puzzles {
    type Err = String;

    fn from_str(text: &str) -> Result<Puzzles, String> {
        if text.eq_ignore_ascii_case("all") {
            return Ok(Puzzles::All);
        }
        let choices = || format!("the puzzles are {}, or all", BuiltIn::ids());
        BuiltIn::named(text).map(Puzzles::One).ok_or_else(choices)
    }
}

impl fmt::Display for Puzzles {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(if *self == Puzzles::All { "all" } else { self.usual().id() })
    }
}
