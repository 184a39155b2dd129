//! What `--puzzle` names.

use std::{
    fmt,
    path::{Path, PathBuf},
    str::FromStr,
    sync::Arc,
};

use tripole_core::Colour;
use tripole_puzzles::{MAX_BYTES, Puzzle};
use tripole_registry::{BuiltIn, CUBE3};

use crate::{Error, Position, text_file};

/// The puzzle of the input. It is parsed from an id, the path of a definition or a definition itself.
#[derive(Clone, Debug, PartialEq)]
pub enum PuzzleChoice {
    /// One of the registry's.
    BuiltIn(&'static BuiltIn),
    /// The 3x3x3 or one of the WCA's three small puzzles, as each entry is labelled.
    All,
    /// A puzzle in KPuzzle format, and its file if it came from one.
    Defined(Arc<Puzzle>, Option<PathBuf>),
}

impl PuzzleChoice {
    /// The 3x3x3, which is the choice unless another is made.
    pub const CUBE: &PuzzleChoice = &PuzzleChoice::BuiltIn(CUBE3);

    /// Whether it takes in the 3x3x3.
    pub fn has_cubes(&self) -> bool {
        self == PuzzleChoice::CUBE || *self == PuzzleChoice::All
    }

    /// The entry of its one puzzle, if that is built in.
    pub fn entry(&self) -> Option<&'static BuiltIn> {
        let PuzzleChoice::BuiltIn(entry) = self else { return None };
        Some(entry)
    }

    /// Its one puzzle, or none for the 3x3x3. A command that is `for_one` puzzle refuses them all.
    pub fn definition(&self, for_one: &str) -> Result<Option<&Arc<Puzzle>>, Error> {
        match self {
            PuzzleChoice::BuiltIn(entry) => Ok(Puzzle::built_in(entry)),
            PuzzleChoice::Defined(puzzle, _) => Ok(Some(puzzle)),
            PuzzleChoice::All => {
                Err(Error::InvalidOptions(format!("{for_one} one puzzle, not all")))
            }
        }
    }

    /// The position in a `text` that has no label.
    pub fn position(&self, text: &str) -> Result<Position, Error> {
        match self {
            PuzzleChoice::Defined(puzzle, _) => Position::of(puzzle, text),
            _ => Position::parse(self.entry().unwrap_or(CUBE3), text),
        }
    }

    /// The file that defines it, if one does.
    pub fn file(&self) -> Option<&Path> {
        let PuzzleChoice::Defined(_, file) = self else { return None };
        file.as_deref()
    }

    /// Its id, or the definition's name.
    pub fn name(&self) -> &str {
        match self {
            PuzzleChoice::BuiltIn(entry) => entry.id,
            PuzzleChoice::All => "all",
            PuzzleChoice::Defined(puzzle, _) => puzzle.name(),
        }
    }
}

impl FromStr for PuzzleChoice {
    type Err = Error;

    fn from_str(value: &str) -> Result<PuzzleChoice, Error> {
        let is_json = value.trim_start().starts_with('{');
        let puzzle = match BuiltIn::named(value) {
            Some(entry) => return Ok(PuzzleChoice::BuiltIn(entry)),
            None if value.eq_ignore_ascii_case("all") => return Ok(PuzzleChoice::All),
            None if is_json => Puzzle::from_json(value),
            None if value.contains(['.', '/']) || Path::new(value).exists() => {
                read(value).and_then(|text| Puzzle::from_json(&text))
            }
            None => {
                Err(format!("it must be {}, all, or a KPuzzle definition's file", BuiltIn::ids()))
            }
        };
        let file = (!is_json).then(|| value.into());
        puzzle
            .map(|puzzle| PuzzleChoice::Defined(puzzle.into(), file))
            .map_err(Error::InvalidOptions)
    }
}

/// As `FILE.run` has it. A definition is known by what it defines, wherever its file is.
impl fmt::Display for PuzzleChoice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            PuzzleChoice::Defined(puzzle, _) => {
                write!(f, "{}#{:016x}", puzzle.name(), puzzle.fingerprint())
            }
            _ => f.write_str(self.name()),
        }
    }
}

/// The target that a flag's `value` gives for a definition: moves, a pattern, or the file of one.
/// A pattern comes back on one line, with its keys in order.
pub fn target_text(value: &str) -> Result<String, String> {
    let is_file = target_file(value).is_some();
    let text = if is_file { read(value)? } else { value.to_owned() };
    match serde_json::from_str::<serde_json::Value>(&text) {
        Ok(pattern) if pattern.is_object() => Ok(pattern.to_string()),
        Err(error) if is_file => Err(format!("this is not a pattern: {error}")),
        _ => Ok(Vec::from_iter(text.lines().map(str::trim)).join("\n")),
    }
}

/// The file that such a `value` names, if it names one.
pub fn target_file(value: &str) -> Option<&Path> {
    (value.ends_with(".json") && !value.starts_with('{')).then(|| Path::new(value))
}

fn read(path: &str) -> Result<String, String> {
    text_file::read(path, MAX_BYTES).map_err(|error| format!("the file cannot be read: {error}"))
}

/// The colours that steps can be asked for on. The Megaminx has more than have names, and a definition none.
pub(crate) fn colours_of(entry: Option<&BuiltIn>) -> Vec<Colour> {
    let own = entry.map_or(&[][..], |entry| entry.colours);
    let has = |colour: &Colour| own.len() <= Colour::ALL.len() && own.contains(&colour.name());
    Colour::ALL.into_iter().filter(has).collect()
}

/// Those of them that are `listed`. One list may be for several puzzles, so others are passed over.
pub(crate) fn own_colours(
    entry: Option<&BuiltIn>,
    listed: &[Colour],
) -> Result<Vec<Colour>, Error> {
    let own = colours_of(entry);
    match Vec::from_iter(listed.iter().copied().filter(|colour| own.contains(colour))) {
        colours if !colours.is_empty() => Ok(colours),
        _ if own.is_empty() => {
            Err(Error::InvalidOptions("this puzzle takes no --colors".to_owned()))
        }
        _ => {
            let names = Vec::from_iter(own.into_iter().map(Colour::name)).join(", ");
            Err(Error::InvalidOptions(format!("the colours of this puzzle are {names}")))
        }
    }
}
