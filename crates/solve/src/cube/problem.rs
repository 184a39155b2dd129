//! One cube's search: which engines and finders the driver gets.

use tripole_core::{Cube, Depth, Path};
use tripole_search::Effort;

use super::{CubeStep, Plan, Request, Solution, goal, replay, whole};
use crate::{
    Error,
    context::Context,
    driver::{Aim, Collector, Driver, Proof},
    step::{Listing, Query},
};

/// A query, taken apart for the engines.
#[derive(Clone, Copy)]
pub(super) struct Problem<'a> {
    pub cx: Context<'a>,
    pub request: &'a Request,
    pub plan: &'a Plan,
    pub cube: &'a Cube,
    /// The length limit, if it is not the request's own.
    pub limit: Option<Depth>,
    pub aim: Aim,
    pub listing: Option<Listing>,
}

impl<'a> From<Query<'a, CubeStep>> for Problem<'a> {
    fn from(Query { cx, step, start, limit, aim, listing }: Query<'a, CubeStep>) -> Problem<'a> {
        Problem {
            cx,
            request: &step.request,
            plan: &start.plan,
            cube: &start.cube,
            limit,
            aim,
            listing,
        }
    }
}

impl Problem<'_> {
    /// Runs the driver on the engines that suit the problem.
    pub fn search(
        &self,
        solutions: &mut dyn Collector<Solution>,
        effort: &Effort<'_>,
    ) -> Result<Proof, Error> {
        let Problem { cx, request, plan, .. } = *self;
        let is_timed = cx.settings.time_limit.is_some();
        // Only a way to one certain cube may be longer than the shortest, unless time runs out.
        let aim = if is_timed || !plan.pinned.is_empty() { self.aim } else { Aim::Proof };
        let may_settle = self.listing.is_none() && (is_timed || aim != Aim::Proof);
        // A cost lists the shortest solutions on the tables that found the first.
        let has_settled = cx.settings.listing.is_none() && (is_timed || request.aim != Aim::Proof);
        let on_five_faces =
            (may_settle || has_settled) && request.spared_face.is_some() && !plan.pinned.is_empty();

        let roots = whole::roots(self, if on_five_faces { &plan.pinned } else { &plan.targets });
        let tables = (!roots.is_empty()).then(|| cx.tables.whole(cx.earlier, cx.caller));
        let tables = tables.transpose().map_err(Error::from_table)?;
        let limit = if self.listing.is_some() && self.is_finished() { 0 } else { self.limit() };
        let mut driver = Driver { aim, is_timed, ..Driver::exhaustive(Vec::new(), limit) };
        // Short solutions on five faces are among those on six, which are listed in microseconds.
        let is_filtered = on_five_faces && request.moves.missing_face().is_some();
        let floor = match &tables {
            Some(tables) if is_filtered => whole::filtered_depth(self, tables) + 1,
            Some(tables) if on_five_faces => whole::lower_bound(self, tables, &roots, effort),
            _ => 0,
        };
        driver.engines = goal::engines(self, floor).map_err(Error::from_table)?;
        // A backlog keeps one search for each cube.
        let is_one_search = roots.len() == 1 && driver.engines.is_empty() && !on_five_faces;
        let attempt = cx.attempt.filter(|_| is_one_search);
        if let Some(tables) = &tables {
            if is_filtered {
                driver.engines.extend(whole::filtered_engines(self, tables, &roots));
            } else if !on_five_faces {
                driver.engines.extend(whole::engines(self, tables, &roots, attempt));
            }
            // A finder saves a proof its last length only if that length has no other engine.
            let may_gain = may_settle || (driver.engines.len() == 1 && self.listing.is_none());
            if may_gain && !attempt.is_some_and(|it| it.has_tried_finders(aim)) {
                driver.finders = whole::finders(self, tables, &roots);
            }
        }
        let proof = driver.run(solutions, &mut effort.meter());
        let deepest = solutions.longest_wanted().unwrap_or(0).min(limit);
        attempt.inspect(|it| it.settle(deepest.min(Path::CAPACITY as Depth), effort));
        Ok(proof)
    }

    /// Whether the cube meets every way already, so that any move would only pad the empty solution.
    pub fn is_finished(&self) -> bool {
        self.plan.ways.iter().all(|way| replay::meets(self.request, way, *self.cube))
    }

    pub fn limit(&self) -> Depth {
        self.limit.unwrap_or(self.request.limit())
    }

    /// Every cube that meets the request, if they are few and the two-phase search can reach them.
    pub fn whole_targets(&self) -> &[Cube] {
        match self.request.spared_face {
            Some(_) => &self.plan.pinned,
            None if self.plan.views.is_empty() => &self.plan.targets,
            None => &[],
        }
    }
}
