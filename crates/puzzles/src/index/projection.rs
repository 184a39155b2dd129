//! The part of a pattern that one coordinate follows.

use crate::{
    Pattern,
    pattern::{Class, Piece},
};

/// Which aspect of the piece at a place a coordinate follows.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Aspect {
    Nothing = 0,
    Label = 1,
    Twist = 2,
    Both = 3,
}

/// The aspect that a coordinate follows at each place.
#[derive(Clone)]
pub(super) struct Projection(pub Vec<Aspect>);

impl Projection {
    #[inline]
    pub fn piece(&self, pattern: &Pattern, place: usize) -> Piece {
        let piece @ Piece { class, twist } = pattern.0[place];
        match self.0[place] {
            Aspect::Nothing => Piece::BLANK,
            Aspect::Label => Piece { class: Class { modulus: 1, ..class }, twist: 0 },
            Aspect::Twist => Piece { class: Class { label: 0, ..class }, twist },
            Aspect::Both => piece,
        }
    }

    pub fn of(&self, pattern: &Pattern) -> Pattern {
        Pattern((0..self.0.len()).map(|place| self.piece(pattern, place)).collect())
    }

    pub fn joined(&self, other: &Projection) -> Projection {
        let both = |(&a, &b): (&Aspect, &Aspect)| match (a, b) {
            (Aspect::Label, Aspect::Twist) | (Aspect::Twist, Aspect::Label) => Aspect::Both,
            _ => a.max(b),
        };
        Projection(self.0.iter().zip(&other.0).map(both).collect())
    }
}
