//! The goal engine as the driver's engine, for any goal and any move set.

use std::{ops::ControlFlow, time::Duration};

use tripole_core::{Branch, Depth, Path, Symmetry};
use tripole_search::{Meter, Stop};
use tripole_tables::Error;

use super::{Problem, Solution, replay::turn_of_u, views::View, whole::Root};
use crate::{
    Event,
    driver::{Engine, Searched},
    tables::NextSearch,
};

/// A search that takes fewer reads than this is not worth announcing.
const WORTH_TELLING: f64 = 1e6;

/// The cube as each view sees it, after each free first turn.
pub(super) fn roots<'a>(problem: &'a Problem<'a>) -> impl Iterator<Item = (&'a View, Root)> {
    problem.plan.views.iter().flat_map(|view| {
        problem.starts().map(move |(before, start)| {
            let cube =
                if view.there == Symmetry::IDENTITY { start } else { view.there.cube(&start) };
            (view, Root { cube, images: vec![(before, view.back)] })
        })
    })
}

/// A search from each root that the moves can take to the goal at all. No solution is under `floor`.
pub(super) fn engines<'a>(
    problem: &'a Problem<'a>,
    floor: Depth,
) -> Result<Vec<Box<dyn Engine<Solution> + 'a>>, Error> {
    let engine = |(view, root): (&'a View, Root)| -> Result<Box<dyn Engine<Solution>>, Error> {
        let table = view.tables.table(&problem.cx, NextSearch::default())?;
        let bound = view.tables.engine.lower_bound(&table.table, &root.cube).max(floor);
        Ok(Box::new(GoalSearch { problem, view, root, bound, last_work: 0.0 }))
    };
    roots(problem)
        .filter(|(view, root)| view.tables.engine.can_solve(&root.cube))
        .map(engine)
        .collect()
}

/// Why the moves cannot take any root to its goal.
pub(super) fn obstacle(problem: &Problem<'_>) -> String {
    let mut reasons = roots(problem).map(|(view, root)| view.tables.engine.obstacle(&root.cube));
    let first = reasons.next().flatten();
    let shared = first.filter(|first| reasons.all(|other| other.as_ref() == Some(first)));
    shared.unwrap_or_else(|| "no sequence of these moves reaches the goal".to_owned())
}

struct GoalSearch<'a> {
    problem: &'a Problem<'a>,
    view: &'a View,
    root: Root,
    bound: Depth,
    /// What the last length took, from which the next is estimated.
    last_work: f64,
}

impl Engine<Solution> for GoalSearch<'_> {
    fn next_length(&self, length: Depth) -> Depth {
        length.max(self.bound)
    }

    fn search(
        &mut self,
        depth: Depth,
        meter: &mut Meter<'_>,
        visit: &mut dyn FnMut(Solution) -> ControlFlow<()>,
    ) -> Result<Searched, Stop> {
        let GoalSearch { problem, view: View { tables, back, .. }, ref root, .. } = *self;
        let (cx, space) = (&problem.cx, tables.engine.space());
        let work = self.last_work * space.paths(depth) / space.paths(depth.saturating_sub(1));
        let search = NextSearch { depth, work };
        let (table, reads_before) =
            meter.paused(|effort| (tables.table(cx, search), effort.nodes()));
        let table = table?;
        if usize::from(depth) > Path::CAPACITY && !table.candidate.is_exact() {
            return Ok(Searched::Partly);
        }
        let reads = search.reads_of(&table);
        if reads > WORTH_TELLING {
            // Every root has this length to search.
            let roots = problem.plan.views.len() * problem.starts().count();
            let expected = search.time_on(&table).saturating_mul(roots as u32);
            let expected = expected.min(cx.settings.time_limit.unwrap_or(Duration::MAX));
            cx.caller.tell(Event::Searching { depth: depth.into(), expected });
        }
        let mut take = |path: &[Branch]| match *back {
            Symmetry::IDENTITY => {
                visit(Solution::new(turn_of_u(root.images[0].0), problem.request.moves.spell(path)))
            }
            _ => root.visit(problem, &path.iter().map(|step| step.turn()).collect(), visit),
        };
        let flow = tables.engine.list(&table.table, &root.cube, (depth, reads), meter, &mut take);
        if !table.candidate.is_exact() {
            let reads = meter.paused(|effort| effort.nodes()) - reads_before;
            self.last_work = tables.account(&table, reads);
        }
        Ok(flow?.into())
    }
}
