//! The searches that one cube needs, each of which can be asked for the solutions of one length.

use std::{collections::HashMap, ops::ControlFlow};

use tripole_core::{Alg, Cube, Depth, Face, Path, Step, Symmetry};
use tripole_search::{
    Meter, Stop, cost,
    goal::list_whole,
    near::NearEngine,
    optimal,
    quest::{DeepTables, shallow_depth},
};
use tripole_tables::catalog::OptimalTier;

use super::{
    Job,
    harvest::{Harvest, Moves},
    plan::{Plan, View, free_turns},
};
use crate::{Engine, Error, Event};

/// A search that takes fewer reads than this is not worth announcing.
const WORTH_TELLING: f64 = 1e6;

pub(super) struct Source<'a> {
    /// The cube as the engine sees it.
    pub cube: Cube,
    /// What its solutions stand for: each is turned by a symmetry, and put after a free turn.
    images: Vec<(u8, Symmetry)>,
    /// No solution is shorter than this.
    pub bound: Depth,
    searcher: Searcher<'a>,
}

enum Searcher<'a> {
    Whole,
    /// With the work that its last length took.
    Goal(&'a View, f64),
    Near(&'a NearEngine),
}

/// The searches for `cube`, less those that the moves can never finish.
pub(super) fn all<'a>(
    job: &Job<'a>,
    plan: &'a Plan,
    cube: &Cube,
) -> Result<Vec<Source<'a>>, Error> {
    let Job { settings, caller, shelf, .. } = *job;
    let is_near = settings.engine == Engine::Near;
    let turned = |turn: Cube| if turn.is_solved() { *cube } else { *cube * turn };
    let starts = || (0..).zip(free_turns(settings.request.auf, Face::U).into_iter().map(turned));
    let mut sources = Vec::new();

    for view in &plan.views {
        for (before, start) in starts() {
            let cube =
                if view.there == Symmetry::IDENTITY { start } else { view.there.cube(&start) };
            let (guide, images) = (&view.guide, vec![(before, view.back)]);
            if is_near {
                let searcher = Searcher::Near(guide.near(settings, caller)?);
                sources.push(Source { cube, images, bound: 0, searcher });
            } else if guide.engine.can_solve(&cube) {
                let loan =
                    guide.exact().map_or_else(|| guide.table((0, 0.0), settings, caller), Ok);
                let bound =
                    guide.engine.lower_bound(loan.map_err(Error::from_table)?.table(), &cube);
                sources.push(Source { cube, images, bound, searcher: Searcher::Goal(view, 0.0) });
            }
        }
    }
    if plan.cubes.is_empty() {
        return Ok(sources);
    }
    let roots = starts().flat_map(|(before, start)| {
        plan.cubes.iter().map(move |goal| (before, goal.inverse() * start))
    });
    for (cube, images) in alike(roots) {
        let (bound, searcher) = match is_near {
            true => (0, Searcher::Near(shelf.near(settings, caller).map_err(Error::from_table)?)),
            false => {
                (job.fast().map_err(Error::from_table)?.shallow.lower_bound(&cube), Searcher::Whole)
            }
        };
        sources.push(Source { cube, images, bound, searcher });
    }
    Ok(sources)
}

/// Groups whole cubes that are symmetric to each other, so that one search serves each group.
///
/// The sixteen ways to turn U before and after a last-layer case make four groups at most.
fn alike(roots: impl Iterator<Item = (u8, Cube)>) -> Vec<(Cube, Vec<(u8, Symmetry)>)> {
    let mut groups: Vec<(Cube, Vec<_>)> = Vec::new();
    let mut known: HashMap<Cube, (usize, Symmetry)> = HashMap::new();
    for (before, cube) in roots {
        if !known.contains_key(&cube) {
            for symmetry in Symmetry::all() {
                known.entry(symmetry.cube(&cube)).or_insert((groups.len(), symmetry));
            }
            groups.push((cube, Vec::new()));
        }
        let (group, symmetry) = known[&cube];
        groups[group].1.push((before, symmetry));
    }
    groups
}

impl Source<'_> {
    /// Whether it is for the whole-cube engines.
    pub fn is_whole(&self) -> bool {
        matches!(self.searcher, Searcher::Whole)
    }

    /// How far its table reaches, if it is for the near engine.
    pub fn near_depth(&self) -> Option<Depth> {
        let Searcher::Near(engine) = self.searcher else { return None };
        Some(engine.table().recipe().depth)
    }

    /// The solutions that one of its own stands for.
    pub fn images(&self, job: &Job<'_>, alg: &Alg) -> impl Iterator<Item = Moves> {
        let spell = |symmetry: Symmetry| job.settings.request.moves.spell_alg(&symmetry.alg(alg));
        self.images.iter().map(move |&(before, symmetry)| Moves { before, turns: spell(symmetry) })
    }

    /// Gives `harvest` the solutions of `depth` moves. Yields nothing if that is too deep to search.
    pub fn search(
        &mut self,
        job: &Job<'_>,
        depth: Depth,
        meter: &mut Meter<'_>,
        harvest: &mut Harvest<'_>,
    ) -> Result<Option<ControlFlow<()>>, Stop> {
        let mut take = |alg: &Alg| self.images(job, alg).try_for_each(|moves| harvest.take(moves));
        match self.searcher {
            _ if depth < self.bound => Ok(Some(ControlFlow::Continue(()))),
            Searcher::Goal(view, work) => {
                self.search_goal(job, (view, work), depth, meter, harvest)
            }
            _ if usize::from(depth) > Path::CAPACITY => Ok(None),
            Searcher::Whole => self.search_whole(job, depth, meter, &mut take).map(Some),
            Searcher::Near(engine) => {
                let answer = engine.solve(&self.cube, depth, meter);
                let flow = answer.solution.iter().try_for_each(take);
                answer.stop.filter(|_| flow.is_continue()).map_or(Ok(Some(flow)), Err)
            }
        }
    }

    fn search_whole(
        &self,
        job: &Job<'_>,
        depth: Depth,
        meter: &mut Meter<'_>,
        take: &mut dyn FnMut(&Alg) -> ControlFlow<()>,
    ) -> Result<ControlFlow<()>, Stop> {
        let Job { settings, shelf, earlier, caller, .. } = *job;
        let metric = settings.metric.core();
        if metric.keeps_parity() && (depth - self.bound) % 2 == 1 {
            return Ok(ControlFlow::Continue(()));
        }
        let fast = job.fast()?;
        let deep = shelf.deep(settings, fast, earlier, caller);
        let (engine, planned) = match depth <= shallow_depth(metric) {
            true => (fast.shallow.clone(), OptimalTier::LEAST),
            false => (meter.paused(|_| deep.engine(depth))?, deep.planned()),
        };
        match settings.request.listing {
            Some(_) => list_whole((&engine, metric), &self.cube, depth, meter, take),
            None => {
                let plan = optimal::PassPlan::new(metric, depth, planned);
                Ok(engine.search(&self.cube, depth, plan, meter)?.iter().try_for_each(take))
            }
        }
    }

    fn search_goal(
        &mut self,
        job: &Job<'_>,
        (view, last_work): (&View, f64),
        depth: Depth,
        meter: &mut Meter<'_>,
        harvest: &mut Harvest<'_>,
    ) -> Result<Option<ControlFlow<()>>, Stop> {
        let Job { settings, caller, .. } = *job;
        let (guide, (before, back)) = (&view.guide, self.images[0]);
        let mut take = |path: &[Step]| match back {
            Symmetry::IDENTITY => {
                harvest.take(Moves { before, turns: settings.request.moves.spell(path) })
            }
            _ => {
                let alg = path.iter().map(|step| step.turn()).collect();
                self.images(job, &alg).try_for_each(|moves| harvest.take(moves))
            }
        };
        if let Some(loan) = guide.exact() {
            return guide
                .engine
                .list(loan.table(), &self.cube, (depth, 0.0), meter, &mut take)
                .map(Some);
        }

        let space = guide.engine.space();
        let work = last_work * space.paths(depth) / space.paths(depth.saturating_sub(1));
        let (loan, before) =
            meter.paused(|effort| (guide.table((depth, work), settings, caller), effort.nodes()));
        let loan = loan?;
        if usize::from(depth) > Path::CAPACITY && loan.sieve_bytes() > 0.0 {
            return Ok(None);
        }
        let reads = if loan.sieve_bytes() > 0.0 { work / loan.sieve_bytes() } else { 0.0 };
        if reads > WORTH_TELLING {
            caller.tell(Event::Searching { depth: depth.into(), expected: cost::time(reads) });
        }
        let flow = guide.engine.list(loan.table(), &self.cube, (depth, reads), meter, &mut take);
        let work = guide.account(&loan, (meter.paused(|effort| effort.nodes()) - before) as f64);
        if let Searcher::Goal(_, last_work) = &mut self.searcher {
            *last_work = work;
        }
        flow.map(Some)
    }
}
