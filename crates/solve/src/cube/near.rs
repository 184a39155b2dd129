//! The near engine as the driver's engine, for whole cubes and for goals.

use std::ops::ControlFlow;

use tripole_core::{Depth, Path};
use tripole_search::{Meter, Stop, near::NearEngine};

use super::{
    Problem, Solution, goal,
    whole::{self, Root},
};
use crate::{
    Error,
    driver::{Aim, Driver, Engine, Searched},
    tables::Handle,
};

/// The default length limit is this many moves more than the table reaches.
const BEYOND_THE_TABLE: Depth = 5;

/// A search from each root.
pub(super) fn driver<'a>(problem: &'a Problem<'a>) -> Result<Driver<'a, Solution>, Error> {
    let Problem { cx, request, plan, .. } = problem;
    if plan.views.iter().any(|view| !view.tables.engine.sees_all()) {
        let cause = "the goal can be met in too many ways for the near engine; use the default one";
        return Err(Error::InvalidCube(cause.to_owned()));
    }
    // The whole cube's table comes first, since it may have to wait until the others are out of use.
    let roots = whole::roots(problem, &plan.targets).into_iter();
    let whole: Vec<_> = roots.map(|root| (cx.tables.near(cx.caller), root)).collect();
    let goals = goal::roots(problem).map(|(view, root)| (view.tables.near(cx), root));

    let (mut engines, mut reach) = (Vec::<Box<dyn Engine<Solution>>>::new(), 0);
    for (engine, root) in goals.chain(whole) {
        let engine = engine.map_err(Error::from_table)?;
        reach = engine.table().recipe().depth.max(reach);
        let bound = engine.lower_bound(&root.cube);
        engines.push(Box::new(NearSearch { problem, engine, root, bound }));
    }
    let limit = match (problem.limit.or(request.max_length), request.aim) {
        (None, Aim::First) => reach + BEYOND_THE_TABLE,
        (limit, _) => limit.unwrap_or(request.limit()),
    };
    Ok(Driver::exhaustive(engines, limit))
}

struct NearSearch<'a> {
    problem: &'a Problem<'a>,
    engine: Handle<NearEngine>,
    root: Root,
    bound: Depth,
}

impl Engine<Solution> for NearSearch<'_> {
    fn next_length(&self, length: Depth) -> Depth {
        length.max(self.bound)
    }

    fn search(
        &mut self,
        length: Depth,
        meter: &mut Meter<'_>,
        visit: &mut dyn FnMut(Solution) -> ControlFlow<()>,
    ) -> Result<Searched, Stop> {
        if usize::from(length) > Path::CAPACITY {
            return Ok(Searched::Partly);
        }
        let found = self.engine.search(&self.root.cube, length, meter)?;
        Ok(found.iter().try_for_each(|alg| self.root.visit(self.problem, alg, visit)).into())
    }
}
