//! Going down an exact table, which leaves next to nothing to search.

use std::ops::ControlFlow;

use tripole_core::{
    Cube, Depth, Path, Step, StepMask,
    simd::{Kernel, Routine},
};
use tripole_tables::{
    coordinate::Coordinate,
    goal::{GoalTable, Space},
};

use super::{GoalEngine, Visit};
use crate::{Meter, Stop};

/// Lists the solutions of `depth` moves in order. Unlike a [`Path`], they may have any length.
pub(super) struct Descent<'a, 'm, 'v> {
    pub engine: &'a GoalEngine,
    pub table: &'a GoalTable,
    pub cube: &'a Cube,
    pub depth: Depth,
    pub meter: &'a mut Meter<'m>,
    pub visit: Visit<'v, [Step]>,
}

impl Routine for Descent<'_, '_, '_> {
    type Output = Result<ControlFlow<()>, Stop>;

    #[inline(always)]
    fn run<K: Kernel>(self, k: K) -> Self::Output {
        let Descent { engine, table, cube, depth, meter, visit } = self;
        let steps = &engine.space.steps;
        let mut path: Vec<Step> = Vec::with_capacity(depth.into());
        // For each node on the path: its cube, its moves left, and the steps not yet tried from it.
        let mut nodes: Vec<(Cube, Depth, StepMask)> = Vec::with_capacity(usize::from(depth) + 1);
        let (mut cube, mut left, mut allowed) = (*cube, depth, engine.first_steps);
        loop {
            if left == 0 && engine.goal.contains(&cube) {
                if visit(&path).is_break() {
                    return Ok(ControlFlow::Break(()));
                }
                meter.check()?;
            }
            let candidates = allowed & steps.within(left);
            meter.charge(candidates.0.count_ones().into())?;
            nodes.push((cube, left, onward(k, &engine.space, table, &cube, candidates, left)));
            let step = loop {
                let Some((parent, parent_left, untried)) = nodes.last_mut() else {
                    return Ok(ControlFlow::Continue(()));
                };
                if let Some(step) = untried.next() {
                    cube = parent.compose(steps.cube(step), k);
                    left = *parent_left - steps.cost(step);
                    break step;
                }
                nodes.pop();
                path.pop();
            };
            path.push(step);
            allowed = steps.next(&Path::default().then(step));
        }
    }
}

/// Those of `candidates` after which `cube` is still within the rest of `left` moves.
#[inline(always)]
fn onward<K: Kernel>(
    k: K,
    Space { coord, steps, .. }: &Space,
    table: &GoalTable,
    cube: &Cube,
    candidates: StepMask,
    left: Depth,
) -> StepMask {
    match table {
        GoalTable::Dense(dense) => dense.onward(steps, cube, candidates, left),
        GoalTable::Hashed(hashed) => {
            let (labels, mut onward) = (coord.labels(k, cube), StepMask(0));
            for step in candidates {
                let key = coord.key(k, labels, steps.cube(step));
                onward.0 |=
                    u64::from(hashed.is_within(key, left - steps.cost(step))) << step.index();
            }
            onward
        }
        GoalTable::Pruning(_) | GoalTable::Axis(_) => {
            unreachable!("only an exact table is descended")
        }
    }
}
