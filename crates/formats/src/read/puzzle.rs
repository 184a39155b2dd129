//! The puzzles whose entries can be asked for.

use std::{fmt, str::FromStr};

use super::options::look_up;

/// The puzzle that an entry is of.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Puzzle {
    /// The 3x3x3.
    #[default]
    Cube3,
    /// The 2x2x2.
    Cube2,
    /// The Pyraminx.
    Pyraminx,
    /// The Skewb.
    Skewb,
    /// The one that the user has defined.
    Defined,
}

const IDS: [(&str, Puzzle); 4] = [
    ("333", Puzzle::Cube3),
    ("222", Puzzle::Cube2),
    ("pyram", Puzzle::Pyraminx),
    ("skewb", Puzzle::Skewb),
];

impl Puzzle {
    /// The WCA's id for it.
    pub fn id(self) -> &'static str {
        IDS.get(self as usize).map_or("defined", |&(id, _)| id)
    }
}

impl FromStr for Puzzle {
    type Err = String;

    fn from_str(text: &str) -> Result<Puzzle, String> {
        look_up(&IDS, text, "puzzles")
    }
}

/// Which puzzles to take. Entries that are labelled as another are skipped.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Puzzles {
    /// This one, which is also what an entry without a label is of.
    One(Puzzle),
    /// All that have an id. An entry without a label is of the 3x3x3.
    All,
    /// A puzzle of the user's own. No label can name it, so every entry is taken.
    Defined {
        /// The names of its moves, by which its scrambles are found.
        moves: Vec<String>,
    },
}

impl Puzzles {
    /// What an entry without a label is of.
    pub(super) fn usual(&self) -> Puzzle {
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
