//! Following an exact table to the goal: every branch that it admits leads there, or nearly.

use std::ops::ControlFlow;

use tripole_core::{
    Branch, BranchSet, Cube, Depth, Path,
    simd::{Kernel, Routine},
};
use tripole_tables::{
    coordinate::Coordinate,
    goal::{GoalSpace, GoalTable},
};

use super::{GoalEngine, Visit};
use crate::{Meter, Stop};

/// Lists the solutions of `depth` moves in order. Unlike a [`Path`], they may have any length.
pub(super) struct TableDescent<'a, 'm, 'v> {
    pub engine: &'a GoalEngine,
    pub table: &'a GoalTable,
    pub cube: &'a Cube,
    pub depth: Depth,
    pub meter: &'a mut Meter<'m>,
    pub visit: Visit<'v, [Branch]>,
}

impl Routine for TableDescent<'_, '_, '_> {
    type Output = Result<ControlFlow<()>, Stop>;

    #[inline(always)]
    fn run<K: Kernel>(self, k: K) -> Self::Output {
        let TableDescent { engine, table, cube, depth, meter, visit } = self;
        let branches = &engine.space.branches;
        let mut path: Vec<Branch> = Vec::with_capacity(depth.into());
        // For each node on the path: its cube, its moves left, and the branches not yet tried from
        // it.
        let mut nodes: Vec<(Cube, Depth, BranchSet)> = Vec::with_capacity(usize::from(depth) + 1);
        let (mut cube, mut left, mut allowed) = (*cube, depth, engine.first_branches);
        loop {
            // The table admitted the last branch, so a path with no moves left is at distance 0.
            let is_met = (left == 0 && depth > 0 || is_at_zero(k, &engine.space, table, &cube))
                && (engine.sees_all() || engine.goal.contains(&cube));
            if is_met && left == 0 {
                if visit(&path).is_break() {
                    return Ok(ControlFlow::Break(()));
                }
                meter.check()?;
            }
            // No solution goes on from the goal (lemma G6).
            if is_met || left == 0 {
                path.pop();
            } else {
                let candidates = allowed & branches.within(left);
                meter.charge(candidates.0.count_ones().into())?;
                nodes.push((cube, left, onward(k, &engine.space, table, &cube, candidates, left)));
            }
            let branch = loop {
                let Some((parent, parent_left, untried)) = nodes.last_mut() else {
                    return Ok(ControlFlow::Continue(()));
                };
                if let Some(branch) = untried.next() {
                    cube = parent.compose(branches.cube(branch), k);
                    left = *parent_left - branches.cost(branch);
                    break branch;
                }
                nodes.pop();
                path.pop();
            };
            path.push(branch);
            allowed = branches.next(&Path::default().then(branch));
        }
    }
}

/// Whether `table` has `cube` at distance 0.
#[inline(always)]
fn is_at_zero<K: Kernel>(
    k: K,
    GoalSpace { coord, .. }: &GoalSpace,
    table: &GoalTable,
    cube: &Cube,
) -> bool {
    match table {
        GoalTable::Dense(dense) => dense.distance(cube) == 0,
        GoalTable::Hashed(hashed) => {
            hashed.is_within(coord.key(k, coord.labels(k, cube), &Cube::SOLVED), 0)
        }
        GoalTable::Pruning(_) | GoalTable::Axis(_) => {
            unreachable!("only an exact table is descended")
        }
    }
}

/// Those of `candidates` after which `cube` is still within the rest of `left` moves.
#[inline(always)]
fn onward<K: Kernel>(
    k: K,
    GoalSpace { coord, branches, .. }: &GoalSpace,
    table: &GoalTable,
    cube: &Cube,
    candidates: BranchSet,
    left: Depth,
) -> BranchSet {
    match table {
        GoalTable::Dense(dense) => dense.onward(k, branches, cube, candidates, left),
        GoalTable::Hashed(hashed) => {
            let (labels, mut onward) = (coord.labels(k, cube), BranchSet(0));
            for branch in candidates {
                let key = coord.key(k, labels, branches.cube(branch));
                onward.0 |= u64::from(hashed.is_within(key, left - branches.cost(branch)))
                    << branch.index();
            }
            onward
        }
        GoalTable::Pruning(_) | GoalTable::Axis(_) => {
            unreachable!("only an exact table is descended")
        }
    }
}
