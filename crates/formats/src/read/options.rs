//! What the file cannot say.

use std::{fmt, str::FromStr};

use strum::{Display, EnumString, VariantNames};
use tripole_core::notation::{self, FaceOrder};

use super::puzzle::{Event, Puzzles};

/// How to read a file.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Options {
    /// The 3x3x3 events to take from a file that labels its puzzles; all of them, if empty.
    pub events: Vec<Event>,
    /// The sessions to take, by name; all of them, if empty.
    pub sessions: Vec<String>,
    /// The column or field that holds the cubes: its name, or its number from 1.
    pub column: Option<String>,
    /// The kind of file.
    pub format: InputFormat,
    /// The order of the faces in strings of stickers.
    pub face_order: FaceOrder,
    /// Moves in round brackets were made on the inverse scramble.
    pub niss: bool,
    /// The other columns or fields that each entry carries.
    pub keep: Keep,
    /// The puzzles to take.
    pub puzzles: Puzzles,
}

impl Options {
    /// The part of these options that is about a single cube.
    pub fn notation(&self) -> notation::Options {
        let moves_only = self.format == InputFormat::Moves;
        notation::Options { face_order: self.face_order, moves_only, niss: self.niss }
    }

    /// The cubes' column from 0, if it was given by number.
    pub(super) fn column_number(&self) -> Option<usize> {
        self.column.as_ref()?.parse::<usize>().ok()?.checked_sub(1)
    }

    /// The cubes' column, if it was given by name.
    pub(super) fn column_name(&self) -> Option<&str> {
        self.column.as_deref().filter(|_| self.column_number().is_none())
    }

    /// Whether the user has said that the file is a table.
    pub(super) fn names_a_table(&self) -> bool {
        matches!(self.format, InputFormat::Csv | InputFormat::Tsv)
    }
}

/// A value of `--input-format`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Display, EnumString, VariantNames)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
#[strum(parse_err_ty = String, parse_err_fn = no_such_format)]
pub enum InputFormat {
    /// Detected from the content.
    #[default]
    Auto,
    /// Detected from the content, but whatever can be moves of the puzzle is.
    Moves,
    /// One cube a line.
    Lines,
    /// Cells between commas or semicolons.
    Csv,
    /// Cells between tabs.
    Tsv,
    /// One JSON value a line.
    Jsonl,
    /// One JSON document.
    Json,
}

fn no_such_format(_: &str) -> String {
    format!("the input formats are {}", InputFormat::VARIANTS.join(", "))
}

/// Which of the input's other columns or fields an entry carries.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Keep {
    /// None of them.
    #[default]
    Nothing,
    /// All of them, in the file's order.
    All,
    /// Those with these names, in any case. They come in this order and spelling.
    Only(Vec<String>),
}

impl FromStr for Keep {
    type Err = String;

    fn from_str(text: &str) -> Result<Keep, String> {
        let names: Vec<String> = text.split(',').map(|name| name.trim().to_owned()).collect();
        match &names[..] {
            [all] if all.eq_ignore_ascii_case("all") => Ok(Keep::All),
            _ if names.iter().any(String::is_empty) => {
                Err("give `all`, or names parted by commas".into())
            }
            _ => Ok(Keep::Only(names)),
        }
    }
}

impl fmt::Display for Keep {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Keep::Nothing => Ok(()),
            Keep::All => f.pad("all"),
            Keep::Only(names) => f.pad(&names.join(",")),
        }
    }
}
