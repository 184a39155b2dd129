//! A position: the piece at each place. Pieces may be identical, and their orientations ignored.

use tripole_core::ColdSort;

use crate::transformation::{Source, Transformation, add_twists};

/// A position of a puzzle, which KPuzzle calls a pattern.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Pattern(pub(crate) Vec<Piece>);

/// What lies at one place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(align(4))]
pub(crate) struct Piece {
    pub class: Class,
    /// Its orientation, below the modulus of its class.
    pub twist: u8,
}

/// What a piece keeps wherever it goes. Two pieces of an orbit and of one class are identical.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Class {
    /// The orientations that can be told apart: 1 if they are ignored. It divides the orbit's.
    pub modulus: u8,
    /// Its number in the pattern's `pieces`.
    pub label: u8,
}

impl Piece {
    /// A piece of which nothing can be seen.
    pub const BLANK: Piece = Piece { class: Class { modulus: 1, label: 0 }, twist: 0 };

    #[inline(always)]
    pub fn twisted(self, twist: u8) -> Piece {
        Piece { twist: add_twists(self.twist, twist, self.class.modulus), ..self }
    }
}

impl Pattern {
    /// The piece that `source` brings.
    #[inline(always)]
    pub(crate) fn brought(&self, source: Source) -> Piece {
        self.0[usize::from(source.from)].twisted(source.twist)
    }

    pub(crate) fn after(&self, effect: &Transformation) -> Pattern {
        Pattern(effect.0.iter().map(|&source| self.brought(source)).collect())
    }

    /// This pattern after each of `effects` in turn.
    pub(crate) fn after_all(
        &self,
        effects: impl IntoIterator<Item: AsRef<Transformation>>,
    ) -> Self {
        let (mut now, mut next) = (self.clone(), self.clone());
        for effect in effects {
            for (piece, &source) in next.0.iter_mut().zip(&effect.as_ref().0) {
                *piece = now.brought(source);
            }
            std::mem::swap(&mut now, &mut next);
        }
        now
    }

    /// The classes of the pieces at `places`, in order.
    pub(crate) fn classes(&self, places: impl IntoIterator<Item = usize>) -> Vec<Class> {
        let mut classes: Vec<Class> = places.into_iter().map(|at| self.0[at].class).collect();
        classes.cold_sort();
        classes
    }

    /// The pieces at `places`, numbered as they are listed.
    pub(crate) fn restricted(&self, places: &[usize]) -> Pattern {
        Pattern(places.iter().map(|&place| self.0[place]).collect())
    }
}

impl AsRef<Transformation> for Transformation {
    fn as_ref(&self) -> &Transformation {
        self
    }
}
