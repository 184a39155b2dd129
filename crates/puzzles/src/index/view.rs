//! The part of a pattern that one coordinate follows.

use crate::{
    Pattern,
    pattern::{Class, Piece},
};

/// What a coordinate shows of a place.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Sight {
    Nothing = 0,
    Label = 1,
    Twist = 2,
    Both = 3,
}

/// What a coordinate shows of each place.
#[derive(Clone)]
pub(super) struct View(pub Vec<Sight>);

impl View {
    #[inline]
    pub fn piece(&self, pattern: &Pattern, place: usize) -> Piece {
        let piece @ Piece { class, twist } = pattern.0[place];
        match self.0[place] {
            Sight::Nothing => Piece::BLANK,
            Sight::Label => Piece { class: Class { modulus: 1, ..class }, twist: 0 },
            Sight::Twist => Piece { class: Class { label: 0, ..class }, twist },
            Sight::Both => piece,
        }
    }

    pub fn of(&self, pattern: &Pattern) -> Pattern {
        Pattern((0..self.0.len()).map(|place| self.piece(pattern, place)).collect())
    }

    pub fn joined(&self, other: &View) -> View {
        let both = |(&a, &b): (&Sight, &Sight)| match (a, b) {
            (Sight::Label, Sight::Twist) | (Sight::Twist, Sight::Label) => Sight::Both,
            _ => a.max(b),
        };
        View(self.0.iter().zip(&other.0).map(both).collect())
    }
}
