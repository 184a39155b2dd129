//! How to read the input, where detection cannot know.

use std::collections::HashSet;

use serde::{Deserialize, Serialize};
use serde_with::{DisplayFromStr, serde_as};
use tripole_core::ColdSort;
use tripole_formats::read::{self, Event, FaceOrder, InputFormat, Keep, Puzzles};
use tripole_formats::record::Schema;
use tripole_solve::PuzzleChoice;

use crate::Task;

/// As with the solver's options, each field is a flag, a Python keyword and an entry of `FILE.run`.
#[serde_as]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all(serialize = "kebab-case"))]
#[cfg_attr(feature = "clap", derive(clap::Args), command(about = None, long_about = None))]
#[cfg_attr(feature = "clap", command(next_help_heading = "Input"))]
pub struct InputOptions {
    /// Take only this 3x3x3 event (333, 333oh, 333bf, 333fm...) from files that label theirs
    #[cfg_attr(feature = "clap", arg(long, value_name = "ID", value_delimiter = ','))]
    #[serde_as(as = "Vec<DisplayFromStr>")]
    pub event: Vec<Event>,
    /// Take only this session of a timer's file; may be repeated
    #[cfg_attr(feature = "clap", arg(long, value_name = "NAME"))]
    pub session: Vec<String>,
    /// The column or field that holds the cubes, by name or by number from 1
    #[cfg_attr(feature = "clap", arg(long, value_name = "NAME"))]
    pub column: Option<String>,
    /// The kind of input, where detection guesses wrong: moves, lines, csv, tsv, jsonl or json
    #[cfg_attr(feature = "clap", arg(long, value_name = "NAME"))]
    #[serde_as(as = "Option<DisplayFromStr>")]
    pub input_format: Option<InputFormat>,
    /// The order of the faces in strings of stickers, such as ULFRBD [default: URFDLB]
    #[cfg_attr(feature = "clap", arg(long, value_name = "ORDER"))]
    #[serde_as(as = "Option<DisplayFromStr>")]
    pub face_order: Option<FaceOrder>,
    /// Moves in round brackets were made on the inverse scramble, as in fewest-moves solving
    #[cfg_attr(feature = "clap", arg(long))]
    pub niss: bool,
    /// Carry these other columns or fields of the input into each record. A timer's are time,
    /// penalty, date, session, event and comment
    #[cfg_attr(feature = "clap", arg(long, value_name = "all|NAME,..."))]
    #[serde_as(as = "Option<DisplayFromStr>")]
    pub keep: Option<Keep>,
    /// The puzzles to take, which [`InputOptions::of_puzzle`] sets.
    #[cfg_attr(feature = "clap", arg(skip))]
    #[serde(skip)]
    pub puzzles: Puzzles,
}

/// The input's columns that are fields of a record, and so are read whatever is kept.
pub(crate) const CARRIED: [&str; 2] = ["group", "probability"];

impl InputOptions {
    /// The same, for the entries of `puzzle`.
    pub fn of_puzzle(self, puzzle: &PuzzleChoice) -> InputOptions {
        let puzzles = match puzzle {
            PuzzleChoice::BuiltIn(entry) => Puzzles::One(entry),
            PuzzleChoice::All => Puzzles::All,
            PuzzleChoice::Defined(puzzle, _) => {
                Puzzles::Defined { moves: puzzle.move_names().to_vec(), id: puzzle.wca_id() }
            }
        };
        InputOptions { puzzles, ..self }
    }

    /// Refuses what would be silently ignored: the flags for the 3x3x3's notation, without a 3x3x3.
    pub fn check(&self) -> Result<(), String> {
        let has_cubes = [Puzzles::default(), Puzzles::All].contains(&self.puzzles);
        let flags = [
            ("niss", self.niss),
            ("face-order", self.face_order.is_some()),
            ("event", !self.event.is_empty()),
        ];
        match flags.iter().find(|(_, is_given)| *is_given && !has_cubes) {
            Some((name, _)) => Err(format!("--{name} is only for the 3x3x3")),
            None => Ok(()),
        }
    }

    /// What the reader is to know.
    pub fn reading(&self) -> read::Options {
        let mut names = self.kept_names().to_vec();
        let carried = CARRIED.iter().filter(|&name| !self.kept_names().iter().any(|it| it == name));
        names.extend(carried.map(|name| name.to_string()));
        read::Options {
            events: self.event.clone(),
            sessions: self.session.clone(),
            column: self.column.clone(),
            format: self.input_format.unwrap_or_default(),
            face_order: self.face_order.unwrap_or_default(),
            niss: self.niss,
            keep: if self.keep == Some(Keep::All) { Keep::All } else { Keep::Only(names) },
            puzzles: self.puzzles.clone(),
        }
    }

    /// The columns of the records that `task` makes of this input.
    pub fn schema(&self, task: &dyn Task) -> Schema {
        if self.keep.is_some() { task.schema().with_extra() } else { task.schema() }
    }

    /// The names that `keep` lists.
    pub(crate) fn kept_names(&self) -> &[String] {
        if let Some(Keep::Only(names)) = &self.keep { names } else { &[] }
    }

    /// Those of an entry's other `columns` that are kept.
    pub fn kept(&self, mut columns: Vec<(String, String)>) -> Vec<(String, String)> {
        if self.keep != Some(Keep::All) && !columns.is_empty() {
            let names: HashSet<&String> = self.kept_names().iter().collect();
            columns.retain(|(name, _)| names.contains(name));
        }
        columns
    }

    /// These options in the one spelling that `FILE.run` has for them.
    pub(crate) fn respelled(mut self) -> InputOptions {
        self.event.cold_sort_by_key(Event::to_string);
        self.event.dedup();
        self.session.cold_sort();
        self.session.dedup();
        self.input_format.take_if(|format| *format == InputFormat::default());
        self.face_order.take_if(|order| *order == FaceOrder::default());
        self
    }
}
