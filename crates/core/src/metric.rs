//! Ways to count moves.

use std::{fmt, str::FromStr};

use crate::{Cube, Move, piece::Kind};

/// A length or a distance, in the moves of some metric.
pub type Depth = u8;

/// What counts as one move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Metric {
    /// A face turn.
    #[default]
    Htm,
    /// A quarter turn of a face.
    Qtm,
    /// Any turn of one or both faces of an axis.
    Axial,
    /// A face turn or a slice turn. Against fixed centres, a slice turn is a pair such as `R L'`.
    Stm,
}

impl Metric {
    /// Every metric.
    pub const ALL: [Metric; 4] = [Metric::Htm, Metric::Qtm, Metric::Axial, Metric::Stm];

    /// The name that flags and records use.
    pub const fn name(self) -> &'static str {
        match self {
            Metric::Htm => "htm",
            Metric::Qtm => "qtm",
            Metric::Axial => "axial",
            Metric::Stm => "stm",
        }
    }

    /// What `turn` counts as.
    #[inline]
    pub fn cost(self, turn: Move) -> Depth {
        let [first, second] = turn.quarters();
        match self {
            Metric::Qtm => first.min(4 - first) + second.min(4 - second),
            Metric::Axial => 1,
            Metric::Stm if first + second == 4 => 1,
            Metric::Htm | Metric::Stm => u8::from(first > 0) + u8::from(second > 0),
        }
    }

    /// Whether a search takes `turn` in one step, rather than one face after the other.
    pub fn is_step(self, turn: Move) -> bool {
        turn.quarters().contains(&0) || self.cost(turn) == 1
    }

    /// The moves that a search takes in one step. Only qtm has steps that cost two: half turns.
    pub fn steps(self) -> impl Iterator<Item = Move> + Clone {
        Move::all().filter(move |&turn| self.is_step(turn))
    }

    /// Whether the step `next` may follow the step `last`.
    ///
    /// Turns on one axis commute and add up to a single [`Move`], which has one cheapest spelling:
    /// itself if it is a step, or else its U, R or F face and then the other. Allowing only that
    /// spelling loses no position and lengthens no solution.
    pub fn may_follow(self, last: Move, next: Move) -> bool {
        last.axis() != next.axis()
            || (last.quarters()[1] == 0
                && next.quarters()[0] == 0
                && last.merged(next).is_some_and(|pair| !self.is_step(pair)))
    }

    /// Whether every solution of a cube has the parity of its corner permutation.
    pub const fn keeps_parity(self) -> bool {
        matches!(self, Metric::Qtm)
    }

    /// The length of each solution of `cube`, modulo [`Metric::stride`].
    pub fn parity(self, cube: &Cube) -> Depth {
        Depth::from(self.keeps_parity() && cube.is_odd(Kind::Corner))
    }

    /// The greatest length up to `limit` that has the parity of the solutions of `cube`.
    pub fn longest_within(self, limit: Depth, cube: &Cube) -> Option<Depth> {
        limit.checked_sub((limit + self.parity(cube)) % self.stride())
    }

    /// The least difference between the lengths of two solutions of one cube.
    pub const fn stride(self) -> Depth {
        if self.keeps_parity() { 2 } else { 1 }
    }
}

impl fmt::Display for Metric {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Metric {
    type Err = &'static str;

    fn from_str(name: &str) -> Result<Metric, Self::Err> {
        let named = |metric: &Metric| metric.name().eq_ignore_ascii_case(name);
        Metric::ALL.into_iter().find(named).ok_or("the metrics are htm, qtm, axial and stm")
    }
}
