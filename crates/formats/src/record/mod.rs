//! The result record, and reading files of them back.

mod cells;
mod reader;

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

pub use reader::{Error, Reader};

/// What became of one cube. Fields are only ever added, at the end.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Record<'a> {
    /// The cube's place in the whole input, from 1.
    pub index: u64,
    /// The file that it came from.
    pub source: Option<Cow<'a, str>>,
    /// Its line there.
    pub line: Option<u64>,
    /// The file's own id for it.
    pub id: Option<Cow<'a, str>>,
    /// Its text.
    pub input: Option<Cow<'a, str>>,
    /// Its 54 stickers.
    pub facelets: Option<Cow<'a, str>>,
    /// `solved`, `none`, `timeout` or `invalid`.
    pub status: Cow<'a, str>,
    /// Moves separated by spaces.
    pub solution: Option<Cow<'a, str>>,
    /// The solution's length in `metric`.
    pub length: Option<u32>,
    /// What one move is.
    pub metric: Option<Cow<'a, str>>,
    /// The name or stickers of the goal that was met, unless it is the solved cube.
    pub goal: Option<Cow<'a, str>>,
    /// The rotation under which the goal was met.
    pub orientation: Option<Cow<'a, str>>,
    /// Every solution, if more than one was asked for.
    pub solutions: Option<Vec<String>>,
    /// Whether the solution is proved shortest.
    pub optimal: Option<bool>,
    /// No solution is shorter than this.
    pub lower_bound: Option<u32>,
    /// The search's work.
    pub nodes: Option<u64>,
    /// The search's thread time.
    pub seconds: Option<f64>,
    /// Why the entry is `invalid`.
    pub error: Option<Cow<'a, str>>,
}

impl Record<'_> {
    /// Whether it claims a solution.
    pub fn is_solved(&self) -> bool {
        self.status == "solved"
    }

    /// Why it has no solution, in words.
    pub fn cause(&self) -> Cow<'_, str> {
        match (&self.error, &*self.status, self.lower_bound) {
            (Some(error), ..) => Cow::Borrowed(error),
            (None, "none", Some(bound)) => {
                format!("no solution within the limits; any would take at least {bound} moves")
                    .into()
            }
            (None, "none", None) => "no solution exists".into(),
            (None, "timeout", _) => "no solution was found in time".into(),
            _ => "no cause was recorded".into(),
        }
    }
}
