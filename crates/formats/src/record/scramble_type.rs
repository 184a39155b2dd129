//! The groups in which an analysis is summed up.

use std::fmt;

use crate::read::Event;

/// What an analysed scramble is for. Figures of different types are never pooled. Events sort first.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum ScrambleType {
    /// One of the WCA's. A scramble without a label is for the 3x3x3 itself.
    Event(Event),
    /// A timer's drill, by the timer's name for it.
    Drill(String),
}

impl ScrambleType {
    /// The type that a record's `scramble_type` names.
    pub fn new(name: Option<&str>) -> ScrambleType {
        let Some(name) = name else { return ScrambleType::Event(Event::Speed) };
        name.parse().map_or_else(|_| ScrambleType::Drill(name.to_owned()), ScrambleType::Event)
    }
}

impl fmt::Display for ScrambleType {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = |event| match event {
            Event::Speed => "3x3x3",
            Event::OneHanded => "One-handed",
            Event::Blindfolded => "Blindfolded",
            Event::FewestMoves => "Fewest moves",
            Event::MultiBlind => "Multi-blind",
            Event::OldMultiBlind => "Old multi-blind",
            Event::Feet => "With feet",
        };
        match self {
            ScrambleType::Event(event) => write!(f, "{} ({event})", name(*event)),
            ScrambleType::Drill(name) => write!(f, "Drill ({name})"),
        }
    }
}
