//! What detection cannot know.

use std::{fmt, str::FromStr};

use tripole_core::notation::{self, FaceOrder};

use super::{Keep, Puzzles, looks::Looks};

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

    /// The judge of what looks like a scramble.
    pub(super) fn looks(&self) -> Looks<'_> {
        match &self.puzzles {
            Puzzles::Defined { moves } => Looks { moves: Some(moves) },
            _ => Looks { moves: None },
        }
    }

    /// The cubes' column from 0, if it was given by number.
    pub(super) fn column_number(&self) -> Option<usize> {
        self.column.as_ref()?.parse::<usize>().ok()?.checked_sub(1)
    }

    /// The cubes' column, if it was given by name.
    pub(super) fn column_name(&self) -> Option<&str> {
        self.column.as_deref().filter(|_| self.column_number().is_none())
    }
}

/// A value of `--input-format`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum InputFormat {
    /// Detected from the content.
    #[default]
    Auto,
    /// Detected from the content, but no cube is read as stickers or pieces.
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

const FORMATS: [(&str, InputFormat); 7] = [
    ("auto", InputFormat::Auto),
    ("moves", InputFormat::Moves),
    ("lines", InputFormat::Lines),
    ("csv", InputFormat::Csv),
    ("tsv", InputFormat::Tsv),
    ("jsonl", InputFormat::Jsonl),
    ("json", InputFormat::Json),
];

impl FromStr for InputFormat {
    type Err = String;

    fn from_str(text: &str) -> Result<InputFormat, String> {
        look_up(&FORMATS, text, "input formats")
    }
}

impl fmt::Display for InputFormat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(FORMATS[*self as usize].0)
    }
}

/// A WCA event that is held on the 3x3x3.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[allow(missing_docs)]
pub enum Event {
    Speed,
    OneHanded,
    Blindfolded,
    FewestMoves,
    MultiBlind,
    OldMultiBlind,
    Feet,
}

const EVENTS: [(&str, Event); 7] = [
    ("333", Event::Speed),
    ("333oh", Event::OneHanded),
    ("333bf", Event::Blindfolded),
    ("333fm", Event::FewestMoves),
    ("333mbf", Event::MultiBlind),
    ("333mbo", Event::OldMultiBlind),
    ("333ft", Event::Feet),
];

impl FromStr for Event {
    type Err = String;

    fn from_str(text: &str) -> Result<Event, String> {
        look_up(&EVENTS, text, "3x3x3 events")
    }
}

impl fmt::Display for Event {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.id())
    }
}

impl Event {
    /// The WCA's id for it.
    pub fn id(self) -> &'static str {
        EVENTS[self as usize].0
    }
}

pub(super) fn look_up<T: Copy>(names: &[(&str, T)], text: &str, kinds: &str) -> Result<T, String> {
    let found = names.iter().find(|(name, _)| name.eq_ignore_ascii_case(text));
    found.map(|&(_, value)| value).ok_or_else(|| {
        let names: Vec<&str> = names.iter().map(|&(name, _)| name).collect();
        format!("the {kinds} are {}", names.join(", "))
    })
}
