//! Listing the keys at some distances from a goal, so that cubes can be drawn among them.

use std::ops::RangeInclusive;

use hashbrown::HashSet;
use tripole_core::{
    Cube, Depth,
    simd::{Kernel, Routine, Simd},
};

use super::{GoalSpace, GoalTable};
use crate::coordinate::Coordinate;

impl GoalSpace {
    /// One assembly for each key whose distance is in `range`, unless more than `most` keys would
    /// have to be held. A dense `table` has them all; otherwise they are searched for from the
    /// goal.
    pub fn cosets(
        &self,
        table: Option<&GoalTable>,
        range: RangeInclusive<Depth>,
        most: usize,
        simd: Simd,
    ) -> Option<Vec<Cube>> {
        match table {
            Some(GoalTable::Dense(dense)) => dense.cosets(&range, most),
            _ => simd.run(Ball { space: self, range, most }),
        }
    }
}

struct Ball<'a> {
    space: &'a GoalSpace,
    range: RangeInclusive<Depth>,
    most: usize,
}

impl Routine for Ball<'_> {
    type Output = Option<Vec<Cube>>;

    #[inline(always)]
    fn run<K: Kernel>(self, k: K) -> Option<Vec<Cube>> {
        let Ball { space: GoalSpace { coord, goals, branches, .. }, range, most } = self;
        let mut seen = HashSet::new();
        let first = goals.iter().copied().filter(|goal| seen.insert(coord.key_of(goal)));
        let mut levels = vec![first.collect::<Vec<Cube>>()];
        for distance in 1..=*range.end() {
            let mut level = Vec::new();
            for branch in branches.within(distance) {
                let branch_cube = branches.cube(branch);
                for parent in &levels[usize::from(distance - branches.cost(branch))] {
                    if seen.insert(coord.key(k, coord.labels(k, parent), branch_cube)) {
                        level.push(parent.compose(branch_cube, k));
                    }
                }
                if seen.len() > most {
                    return None;
                }
            }
            levels.push(level);
        }
        Some(levels.into_iter().skip((*range.start()).into()).flatten().collect())
    }
}
