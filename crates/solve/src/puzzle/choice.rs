//! What `--puzzle` names.

use std::{
    fmt,
    path::{Path, PathBuf},
    str::FromStr,
    sync::Arc,
};

use tripole_puzzles::{MOST_BYTES, Puzzle, wca::Event};

use crate::{Error, text_file};

/// The puzzle of the input. It is parsed from an id, the path of a definition or a definition itself.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum PuzzleChoice {
    /// The 3x3x3.
    #[default]
    Cube,
    /// The 3x3x3 or one of the WCA's three small puzzles, as each entry is labelled.
    All,
    /// One of those three.
    Wca(Event),
    /// A puzzle in KPuzzle format, and its file if it came from one.
    Defined(Arc<Puzzle>, Option<PathBuf>),
}

impl PuzzleChoice {
    /// Whether it takes in the 3x3x3.
    pub fn has_cubes(&self) -> bool {
        matches!(self, PuzzleChoice::Cube | PuzzleChoice::All)
    }

    /// The file that defines it, if one does.
    pub fn file(&self) -> Option<&Path> {
        let PuzzleChoice::Defined(_, file) = self else { return None };
        file.as_deref()
    }

    /// Its id, or the definition's name.
    pub fn name(&self) -> &str {
        match self {
            PuzzleChoice::Cube => "333",
            PuzzleChoice::All => "all",
            PuzzleChoice::Wca(event) => event.id(),
            PuzzleChoice::Defined(puzzle, _) => puzzle.name(),
        }
    }
}

impl FromStr for PuzzleChoice {
    type Err = Error;

    fn from_str(value: &str) -> Result<PuzzleChoice, Error> {
        let is_json = value.trim_start().starts_with('{');
        let lowercase = value.to_ascii_lowercase();
        let id = match lowercase.as_str() {
            "333" | "3x3" | "3x3x3" => return Ok(PuzzleChoice::Cube),
            "all" => return Ok(PuzzleChoice::All),
            "2x2" | "2x2x2" => "222",
            "pyraminx" => "pyram",
            id => id,
        };
        let puzzle = match Event::of_id(id) {
            Some(event) => return Ok(PuzzleChoice::Wca(event)),
            None if is_json => Puzzle::from_json(value),
            None if value.contains(['.', '/']) || Path::new(value).exists() => {
                read(value).and_then(|text| Puzzle::from_json(&text))
            }
            None => {
                Err("it must be 333, 222, pyram, skewb, all, or a KPuzzle definition's file".into())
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
    text_file::read(path, MOST_BYTES).map_err(|error| format!("the file cannot be read: {error}"))
}
