//! A partial solution of the 3x3x3: its cube, its last step, and what the next step may cancel with.

use std::borrow::Cow;

use tripole_core::{Branch, BranchSet, Cube, Depth, Metric, Move, Symmetry, notation::Turn};

/// The scramble, or its inverse. It indexes a pair of values.
pub(super) type Side = usize;
pub(super) const NORMAL: Side = 0;
pub(super) const INVERSE: Side = 1;

/// `cube` as `side` sees it.
pub(super) fn seen_from(side: Side, cube: &Cube) -> Cube {
    if side == NORMAL { *cube } else { cube.inverse() }
}

pub(super) fn after(cube: &Cube, moves: &[Move]) -> Cube {
    cube.after(moves.iter().copied())
}

pub(in crate::method) struct Partial<'a> {
    /// In the frame: the inverse's moves undone, the scramble, and the normal moves.
    pub cube: Cube,
    /// The rotation from the scramble to the frame, and that from the frame to the hands.
    pub frame: Symmetry,
    pub grip: Symmetry,
    pub stage: u16,
    /// The number of the link that led here, among those of the stage before.
    pub link: u8,
    /// The side on which the last step ended.
    pub side: u8,
    pub tails: [Tail; 2],
    /// By side: its last move, if that ends a reduction and may still be made the other way.
    pub flippable: [Option<Move>; 2],
    /// By side: the half turns that this step found should be added to such a move.
    pub flips: [Option<Move>; 2],
    /// The last step's moves, and their length with that of any hidden step before it.
    pub moves: Moves<'a>,
    pub length: Depth,
}

pub(in crate::method) enum Moves<'a> {
    /// By side, about fixed centres and in the frame.
    Fixed(Sides),
    /// As they are written, once the cube is held in `grip`.
    Held { grip: Symmetry, turns: Cow<'a, [Turn]>, case: Option<&'static str> },
}

impl Partial<'_> {
    pub fn new(frame: Symmetry, scramble: &Cube) -> Self {
        Partial {
            cube: frame.cube(scramble),
            frame,
            grip: Symmetry::IDENTITY,
            stage: 0,
            link: 0,
            side: 0,
            tails: Default::default(),
            flippable: [None; 2],
            flips: [None; 2],
            moves: Moves::Fixed(Sides::default()),
            length: 0,
        }
    }
}

/// The moves of one step on each side, held in place since a wide search has millions.
#[derive(Clone, Copy)]
pub(in crate::method) struct Sides {
    moves: [Move; 30],
    /// Where the normal moves end, and where the others do.
    ends: [u8; 2],
}

impl Default for Sides {
    fn default() -> Sides {
        Sides { moves: [Move::from_index(0); _], ends: [0; 2] }
    }
}

impl Sides {
    /// With parallel neighbours merged. There is none if they are too many.
    pub fn new(by_side: [&mut dyn Iterator<Item = Move>; 2]) -> Option<Sides> {
        let (mut sides, mut end) = (Sides::default(), 0);
        for (side, moves) in by_side.into_iter().enumerate() {
            let start = end;
            for turn in moves {
                let merged = match sides.moves[start..end].last() {
                    Some(last) if last.axis() == turn.axis() => {
                        end -= 1;
                        last.merged(turn)
                    }
                    _ => Some(turn),
                };
                if let Some(turn) = merged {
                    *sides.moves.get_mut(end)? = turn;
                    end += 1;
                }
            }
            sides.ends[side] = end as u8;
        }
        Some(sides)
    }

    pub fn get(&self) -> [&[Move]; 2] {
        let (normal, inverse) = self.moves[..self.ends[1].into()].split_at(self.ends[0].into());
        [normal, inverse]
    }
}

/// The last eight moves of one side, a byte each, after cancellations.
#[derive(Clone, Copy, Default)]
pub(in crate::method) struct Tail(u64);

impl Tail {
    pub fn last(self) -> Option<Move> {
        (self.0 as u8).checked_sub(1).map(|index| Move::from_index(index.into()))
    }

    /// Appends `turn`, and returns how much longer that makes the solution.
    pub fn push(&mut self, turn: Move, metric: Metric) -> i32 {
        let last = self.last().filter(|last| last.axis() == turn.axis());
        let merged = last.map_or(Some(turn), |last| last.merged(turn));
        self.0 >>= 8 * u32::from(last.is_some());
        merged.into_iter().for_each(|it| self.0 = self.0 << 8 | (it.index() as u64 + 1));
        let cost = |turn: Option<Move>| turn.map_or(0, |it| i32::from(metric.cost(it)));
        cost(merged) - cost(last)
    }

    /// The moves that are saved where these normal ones meet those of the `inverse`, undone.
    pub fn seam(mut self, mut inverse: Tail, metric: Metric) -> i32 {
        let mut saved = 0;
        while let Some(turn) =
            inverse.last().filter(|it| self.last().is_some_and(|last| last.axis() == it.axis()))
        {
            saved += i32::from(metric.cost(turn)) - self.push(turn.inverse(), metric);
            inverse.0 >>= 8;
        }
        saved
    }
}

/// The half turns that reverse some quarter turns of `turn`, and leave its length as it is.
///
/// If a goal is kept by half turns, `F` and `F'` reach it alike. A step lists only the first, and the steps
/// after it try both.
pub(super) fn reversals(turn: Move, metric: Metric) -> BranchSet {
    let of_quarters = |half: &Move| {
        half.axis() == turn.axis()
            && half
                .quarters()
                .into_iter()
                .zip(turn.quarters())
                .all(|(by, made)| by == 0 || by == 2 && made % 2 == 1)
    };
    let is_as_long =
        |&half: &Move| turn.merged(half).is_some_and(|it| metric.cost(it) == metric.cost(turn));
    Move::all().filter(of_quarters).filter(is_as_long).map(Branch::of).collect()
}
