//! The moves that a solution could start with, if its first turns were spelled in another way.
//!
//! A search gives parallel turns in one order, and each layer once. So `U D` may also start with `D`,
//! and in quarter turns `U2` with `U` or `U'`.

use std::collections::BTreeMap;

use crate::{
    Axis, Branch, BranchSet, Cube, Depth, Move, MoveSet,
    notation::{Frame, Turn},
};

/// The first moves of the cheapest spellings of all that one axis can do.
pub struct FirstMoves {
    /// Whether effects are seen against fixed centres, as in a set of every move.
    has_fixed_centres: bool,
    /// By their effect: what those spellings cost, and their first branches.
    runs: BTreeMap<Cube, (Depth, BranchSet)>,
    /// The branches that are not two cheaper ones.
    basic: BranchSet,
}

impl FirstMoves {
    /// Those of `moves`.
    pub fn new(moves: &MoveSet) -> FirstMoves {
        let branches = moves.branches();
        let mut runs = BTreeMap::from([(Cube::SOLVED, (0, BranchSet::default()))]);
        for axis in Axis::ALL {
            let is_parallel = |&it: &Branch| moves.spell(&[it])[0].face().axis() == axis;
            let parallel = BranchSet::from_iter(branches.all().filter(is_parallel));
            let mut waiting = vec![(Cube::SOLVED, 0)];
            while let Some((rest, cost)) = waiting.pop() {
                for first in parallel {
                    let (effect, cost) =
                        (*branches.cube(first) * rest, cost + branches.cost(first));
                    let known = runs.entry(effect).or_insert((Depth::MAX, BranchSet::default()));
                    if cost < known.0 {
                        *known = (cost, BranchSet::default());
                        waiting.push((effect, cost));
                    }
                    if cost == known.0 {
                        known.1 = known.1 | BranchSet::from_iter([first]);
                    }
                }
            }
        }
        let is_basic = |&branch: &Branch| {
            { runs[branches.cube(branch)].1 }.all(|it| branches.cost(it) >= branches.cost(branch))
        };
        let basic = branches.all().filter(is_basic).collect();
        FirstMoves { has_fixed_centres: moves.is_complete(), runs, basic }
    }

    /// The basic branches that a shortest `solution` may start with.
    pub fn of(&self, solution: &[Turn]) -> BranchSet {
        let run =
            solution.chunk_by(|a, b| a.face().axis() == b.face().axis()).next().unwrap_or(&[]);
        let effect = match self.has_fixed_centres {
            true => Cube::SOLVED.after(Move::of_run(run, &mut { Frame::START })),
            false => crate::move_set::effect(run),
        };
        self.runs[&effect].1 & self.basic
    }
}
