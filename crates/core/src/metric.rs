//! Ways to count moves.

use std::{fmt, str::FromStr};

use crate::{
    Cube, Move,
    notation::{Frame, Layers, Turn},
    piece::PieceKind,
};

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
    /// A quarter turn of one or both faces of an axis, as a robot makes them: opposite faces turn
    /// together, and a move that has a half turn takes twice as long.
    AxialQtm,
}

impl Metric {
    /// Every metric.
    pub const ALL: [Metric; 5] =
        [Metric::Htm, Metric::Qtm, Metric::Axial, Metric::Stm, Metric::AxialQtm];

    /// The name that flags and records use.
    pub const fn name(self) -> &'static str {
        match self {
            Metric::Htm => "htm",
            Metric::Qtm => "qtm",
            Metric::Axial => "axial",
            Metric::Stm => "stm",
            Metric::AxialQtm => "axial-qtm",
        }
    }

    /// What `turn` counts as.
    #[inline]
    pub fn cost(self, turn: Move) -> Depth {
        let [first, second] = turn.quarters();
        match self {
            Metric::Qtm => first.min(4 - first) + second.min(4 - second),
            Metric::Axial => 1,
            Metric::AxialQtm => 1 + u8::from(first == 2 || second == 2),
            Metric::Stm if first + second == 4 => 1,
            Metric::Htm | Metric::Stm => u8::from(first > 0) + u8::from(second > 0),
        }
    }

    /// The length of some turns about one axis, as they are written.
    pub fn run_length(self, run: &[Turn]) -> u32 {
        let faces = |turn: &Turn| if turn.layers() == Layers::Slice { 2 } else { 1 };
        let quarters = |turn: &Turn| u32::from(turn.quarters().min(4 - turn.quarters()));
        match self {
            Metric::Htm => run.iter().map(faces).sum(),
            Metric::Qtm => run.iter().map(|turn| faces(turn) * quarters(turn)).sum(),
            Metric::Stm => run.len() as u32,
            Metric::Axial | Metric::AxialQtm => {
                Move::of_run(run, &mut { Frame::START }).map_or(1, |turn| self.cost(turn).into())
            }
        }
    }

    /// The length of `turns` as they are written. Rotations count for nothing.
    pub fn length(self, turns: &[Turn]) -> u32 {
        let of_run = |run: &[Turn]| {
            let moves =
                Vec::from_iter(run.iter().copied().filter(|it| it.layers() != Layers::Rotation));
            if moves.is_empty() { 0 } else { self.run_length(&moves) }
        };
        turns.chunk_by(|a, b| a.face().axis() == b.face().axis()).map(of_run).sum()
    }

    /// Whether all the turns about one axis are made together, as one move.
    pub const fn is_axial(self) -> bool {
        matches!(self, Metric::Axial | Metric::AxialQtm)
    }

    /// Whether a search takes `turn` in one branch, rather than one face after the other.
    pub fn is_branch(self, turn: Move) -> bool {
        self.is_axial() || turn.quarters().contains(&0) || self.cost(turn) == 1
    }

    /// The moves that a search takes in one branch. Those that cost two have a half turn.
    pub fn branches(self) -> impl Iterator<Item = Move> + Clone {
        Move::all().filter(move |&turn| self.is_branch(turn))
    }

    /// Whether the branch `next` may follow the branch `last`.
    ///
    /// Turns on one axis commute and add up to a single [`Move`], which has one cheapest spelling:
    /// itself if it is a branch, or else its U, R or F face and then the other. Allowing only that
    /// spelling loses no position and lengthens no solution.
    pub fn may_follow(self, last: Move, next: Move) -> bool {
        last.axis() != next.axis()
            || (last.quarters()[1] == 0
                && next.quarters()[0] == 0
                && last.merged(next).is_some_and(|pair| !self.is_branch(pair)))
    }

    /// Whether every solution of a cube has the parity of its corner permutation.
    pub const fn keeps_parity(self) -> bool {
        matches!(self, Metric::Qtm)
    }

    /// The length of each solution of `cube`, modulo [`Metric::stride`].
    pub fn parity(self, cube: &Cube) -> Depth {
        Depth::from(self.keeps_parity() && cube.is_odd(PieceKind::Corner))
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
        Metric::ALL
            .into_iter()
            .find(named)
            .ok_or("the metrics are htm, qtm, axial, axial-qtm and stm")
    }
}
