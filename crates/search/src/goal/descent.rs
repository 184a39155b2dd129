//! Going down an exact table, which leaves next to nothing to search.

use std::ops::ControlFlow;

use tripole_core::{
    Cube, Depth, Path, Step,
    simd::{Kernel, Routine},
};
use tripole_tables::{
    coordinate::Coordinate,
    goal::{Distances, Space},
};

use super::{GoalEngine, Visit};
use crate::{Meter, Stop};

/// Lists the solutions of `depth` moves in order. Unlike a [`Path`], they may have any length.
pub(super) struct Descent<'a, 'm, 'v> {
    pub engine: &'a GoalEngine,
    pub distances: &'a Distances,
    pub cube: &'a Cube,
    pub depth: Depth,
    pub meter: &'a mut Meter<'m>,
    pub visit: Visit<'v, [Step]>,
}

impl Routine for Descent<'_, '_, '_> {
    type Output = Result<ControlFlow<()>, Stop>;

    #[inline(always)]
    fn run<K: Kernel>(self, k: K) -> Self::Output {
        let Descent { engine, distances, cube, depth, meter, visit } = self;
        let Space { coord, steps, .. } = &engine.space;
        let mut path: Vec<Step> = Vec::with_capacity(depth.into());
        // For each node on the path: its cube, its moves left, and the steps not yet tried from it.
        let mut nodes = Vec::with_capacity(usize::from(depth) + 1);
        nodes.push((*cube, depth, steps.all() & steps.within(depth)));
        'nodes: while let Some(&mut (cube, left, ref mut untried)) = nodes.last_mut() {
            if left == 0 && engine.goal.contains(&cube) && visit(&path).is_break() {
                return Ok(ControlFlow::Break(()));
            }
            let labels = coord.labels(k, &cube);
            for step in untried {
                meter.charge(1)?;
                let left = left - steps.cost(step);
                if distances.is_within(coord.key(k, labels, steps.cube(step)), left) {
                    let next = steps.next(&Path::default().then(step)) & steps.within(left);
                    nodes.push((cube.compose(steps.cube(step), k), left, next));
                    path.push(step);
                    continue 'nodes;
                }
            }
            nodes.pop();
            path.pop();
        }
        Ok(ControlFlow::Continue(()))
    }
}
