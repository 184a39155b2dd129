//! Which puzzle a file says that a scramble is for, and how far to believe it.

use super::{
    kind::{Event, PuzzleKind},
    shape::Shape,
};
use crate::read::words::folded;

/// csTimer's names for the scrambles of 3x3x3 drills, which leave a part solved or use few moves.
#[rustfmt::skip]
const DRILLS: [&str; 42] = [
    "edges", "corners", "pll", "oll", "lsll", "lsll2", "ll", "zbll", "coll", "cll", "ell", "2gll",
    "zzll", "zbls", "eols", "wvls", "vls", "f2l", "eoline", "eocross", "easyc", "easyxc", "sbrx",
    "cmll", "lse", "lsemu", "mt3qb", "mteole", "mttdr", "mt6cp", "mtcdrll", "mtl5ep", "ttll",
    "2gen", "2genl", "roux", "3genf", "3genl", "rru", "half", "nocache333patspec", "333custom",
];

/// How csTimer's names start for other puzzles whose scrambles may pass for a cube's.
#[rustfmt::skip]
const LOOKALIKES: [&str; 19] = [
    "8p", "15p", "sfl", "flp", "bic", "crz", "sia", "dino", "dmd", "ufo", "prc", "mpyr", "klm",
    "heli", "cm2", "cm3", "ctico", "ssq", "bsq",
];

/// What a file says of a scramble's puzzle, from the least telling to the most.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Label {
    #[default]
    None,
    /// It names no puzzle that we know, and may name none: a competition in a column `event`.
    Unknown,
    /// A puzzle's name in a place that is not meant for one, such as a session's title.
    Hint(PuzzleKind),
    /// It names a puzzle in a way that only its timer knows.
    Private,
    /// Scrambles for the 3x3x3 that may be as short as a smaller puzzle's, and their drill if any.
    Practice(Option<&'static str>),
    /// The latest setting of a session, whose earlier scrambles may be for something else.
    Session(PuzzleKind),
    Firm(PuzzleKind),
}

impl Label {
    /// Reads a cell of a column that is meant for the puzzle or the event.
    pub fn from_id(label: &str) -> Label {
        match PuzzleKind::from_id(label) {
            Some(kind) => Label::Firm(kind),
            None if folded(label).is_empty() => Label::None,
            None => Label::Unknown,
        }
    }

    /// Reads any text.
    pub fn hinted(text: &str) -> Label {
        PuzzleKind::from_name(text).map_or(Label::None, Label::Hint)
    }

    /// Reads a timer's own type of scramble, which is set for a whole session.
    pub fn from_scrambler(label: &str) -> Label {
        match (folded(label).as_str(), Label::from_id(label)) {
            ("r3ni", _) => Label::Firm(PuzzleKind::Cube3(Event::MultiBlind)),
            ("nocache333bldspec", _) => Label::Session(PuzzleKind::Cube3(Event::Blindfolded)),
            // These turn all six faces of a 2x2x2, so their shape would mislead.
            ("2226", firm) => firm,
            (name, _) if DRILLS.contains(&name) => {
                Label::Practice(DRILLS.into_iter().find(|&drill| drill == name))
            }
            (name, _) if LOOKALIKES.iter().any(|start| name.starts_with(start)) => {
                Label::Firm(PuzzleKind::SOME_OTHER)
            }
            // Scrambles that were typed in or came from a server may be as short as they like.
            (name, _) if ["input", "r3", "mrbl"].contains(&name) || name.starts_with("remote") => {
                Label::Practice(None)
            }
            (_, Label::Firm(kind)) => Label::Session(kind),
            (_, Label::Unknown) => Label::Private,
            (_, label) => label,
        }
    }

    /// The same for a type that is recorded with each solve.
    pub fn from_cube_type(label: &str) -> Label {
        match Label::from_scrambler(label) {
            Label::Session(kind) => Label::Firm(kind),
            label => label,
        }
    }

    /// The more telling of two labels, or else the first.
    pub fn or(self, other: Label) -> Label {
        let weight = |label| match label {
            Label::None => 0,
            Label::Unknown => 1,
            Label::Hint(_) => 2,
            Label::Private => 3,
            Label::Practice(_) => 4,
            Label::Session(_) => 5,
            Label::Firm(PuzzleKind::Cube3(Event::Speed)) => 6,
            Label::Firm(PuzzleKind::Cube3(_)) => 7,
            Label::Firm(_) => 8,
        };
        if weight(other) > weight(self) { other } else { self }
    }

    /// What it says, if it is taken at its word.
    pub fn kind(self) -> Option<PuzzleKind> {
        match self {
            Label::None | Label::Unknown => None,
            Label::Private => Some(PuzzleKind::SOME_OTHER),
            Label::Practice(_) => Some(PuzzleKind::Cube3(Event::Speed)),
            Label::Hint(kind) | Label::Session(kind) | Label::Firm(kind) => Some(kind),
        }
    }

    /// What a scramble of this `shape` is for, if anything tells.
    pub fn judge(self, shape: &Shape) -> Option<PuzzleKind> {
        let (said, shown) = (self.kind(), shape.kind());
        match (self, shown) {
            (Label::Firm(kind), _) if kind.is_distinctive() => said,
            (_, Some(PuzzleKind::BIGGER_CUBE)) => {
                said.filter(|kind| kind.is_bigger_cube()).or(shown)
            }
            (Label::None | Label::Firm(_), _) => said,
            (Label::Hint(kind) | Label::Session(kind), _) if shape.is_small_scramble_of(kind) => {
                said
            }
            // The scrambles of a puzzle that we do not know may look like a small one's.
            (Label::Session(PuzzleKind::SOME_OTHER), _)
                if !matches!(shown, Some(PuzzleKind::Cube3(_))) =>
            {
                said
            }
            (_, Some(kind)) if kind.is_distinctive() => shown,
            (Label::Session(PuzzleKind::Cube3(_)), Some(PuzzleKind::Cube3(_)))
            | (Label::Practice(_) | Label::Hint(PuzzleKind::Cube3(_)), _) => said,
            (Label::Hint(_), _) => shown.filter(|kind| matches!(kind, PuzzleKind::Cube3(_))),
            _ => shown.or(said),
        }
    }
}
