//! A search that can be put aside, and taken further alone or in a [sweep](super::sweep).
//!
//! *Work* is counted in the sequences that it tries, which is the same on any tables.

use std::{
    ops::Range,
    sync::{Mutex, atomic::AtomicBool},
    time::Duration,
};

use tripole_core::{Alg, Cube, Depth, Metric};
use tripole_tables::catalog::OptimalTier;

use super::{Optimal, PassPlan, collect, openings::AxisMoves, passes::Passes, tasks::Tasks};
use crate::{Effort, Stop, estimate, split::UNPOISONED};

/// A search that has done this share of its depth does the rest at once.
const NEARLY_DONE: f64 = 0.8;

/// A task of a pass of a depth. A cube's answer is the least solution of the first task that has
/// any.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct TaskId {
    pub depth: Depth,
    pub pass: u8,
    pub task: u16,
}

/// The task that a search has come to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct TaskProgress {
    pub next: TaskId,
    /// About what share of its depth the tasks before it are.
    done: f64,
    /// The reads that the last tasks took, as a share of those expected. It is small in the first
    /// passes.
    weight: f64,
}

impl TaskProgress {
    pub fn at(depth: Depth) -> TaskProgress {
        TaskProgress { next: TaskId { depth, pass: 0, task: 0 }, done: 0.0, weight: 1.0 }
    }
}

/// The search for a shortest solution of one cube, or for all of them, as far as it has come.
#[derive(Clone, Debug)]
pub struct Deepening {
    pub(super) cube: Cube,
    /// Whether it wants every shortest solution, and so searches their depth to its end.
    pub(super) wants_all: bool,
    /// No earlier task has a solution, other than those `found`.
    pub(super) progress: TaskProgress,
    /// No longer solution is wanted.
    limit: Depth,
    /// Solutions of [`Deepening::depth`] moves, and whether they are all that is wanted.
    found: Vec<Alg>,
    is_solved: bool,
    /// The table reads so far.
    pub nodes: u64,
    /// The time so far, added up over the threads.
    pub time: Duration,
}

/// The plan of each depth.
pub type PassPlans<'a> = &'a (dyn Fn(Depth) -> PassPlan + Sync);

impl Deepening {
    /// A search from `depth` moves on, given that no solution is shorter. That depth is one that
    /// [has passes](PassPlan::least_depth).
    pub fn new(cube: Cube, depth: Depth, wants_all: bool) -> Deepening {
        let (progress, time) = (TaskProgress::at(depth), Duration::ZERO);
        let (found, is_solved) = (Vec::new(), false);
        Deepening { cube, wants_all, progress, limit: depth, found, is_solved, nodes: 0, time }
    }

    /// What [`Optimal::search`] or [`Optimal::search_all`] gives at [`Deepening::depth`], once that is
    /// known to be something.
    pub fn solutions(&self) -> Option<&[Alg]> {
        self.is_solved.then_some(&self.found)
    }

    /// Lets it go on as far as `limit`.
    pub fn set_limit(&mut self, limit: Depth) {
        self.limit = limit;
    }

    /// No longer solution is wanted.
    pub fn deepest(&self) -> Depth {
        if self.found.is_empty() { self.limit } else { self.depth() }
    }

    /// Takes the tasks up to `progress` as done. The shortest solutions that they had are `found`.
    pub(super) fn reach(&mut self, engine: &Optimal, progress: TaskProgress, found: Vec<Alg>) {
        self.progress = progress;
        self.found.extend(found);
        let Some(depth) = self.found.first().map(|it| it.length(engine.moves.metric) as Depth)
        else {
            return;
        };
        if !self.wants_all || progress.next.depth > depth {
            (self.progress, self.is_solved) = (TaskProgress::at(depth), true);
            if self.wants_all {
                self.found = engine.with_images(&self.cube, &self.found);
            }
        }
    }

    /// No solution is shorter than this.
    pub fn depth(&self) -> Depth {
        self.progress.next.depth
    }

    /// Goes on to `depth`, given that no solution is shorter.
    pub fn skip_to(&mut self, depth: Depth) {
        if depth > self.depth() {
            self.progress = TaskProgress::at(depth);
        }
    }

    /// The work that it should do next: the rest of its depth, or a slice that grows with what it
    /// has done.
    pub fn next_work(&self, metric: Metric) -> f64 {
        let (all, done) = (estimate::sequences(metric, self.depth()), self.progress.done);
        let slice = self.first_work(metric, self.depth()).max(done * all);
        slice.min((1.0 - done) * all).max(1.0)
    }

    /// About how many reads so much `work` at `depth` would take it alone, on tables of `tier`.
    pub fn reads_alone(
        &self,
        metric: Metric,
        (depth, work): (Depth, f64),
        tier: OptimalTier,
    ) -> f64 {
        let weight = if depth == self.depth() { self.progress.weight } else { 1.0 };
        weight * estimate::exhaustive(metric, depth, tier) * work
            / estimate::sequences(metric, depth)
    }

    /// The work for the first slice of `depth`.
    ///
    /// That is all of it, unless a random cube has several solutions there, and the first ends
    /// the search.
    pub fn first_work(&self, metric: Metric, depth: Depth) -> f64 {
        let solutions = estimate::solutions(metric, depth) * f64::from(metric.stride());
        estimate::sequences(metric, depth)
            * if solutions < 1.0 || self.wants_all { 1.0 } else { 0.06 / solutions }
    }

    /// Passes the next tasks to `search`, a range of one pass at a time, until they add up to about
    /// `work` or go beyond the depth `deepest`. `search` returns how many of the range it took; if
    /// that is not all, no more are passed. Returns the progress after the tasks that were taken.
    pub(super) fn offer_tasks(
        &self,
        (moves, plans): (&AxisMoves, PassPlans<'_>),
        (mut work, deepest): (f64, Depth),
        mut search: impl FnMut(TaskId, &Tasks<'_>, Range<usize>) -> Result<usize, Stop>,
    ) -> Result<TaskProgress, Stop> {
        let mut at = self.progress;
        while at.next.depth <= deepest.min(self.deepest()) && work > 0.0 {
            let depth = at.next.depth;
            let passes =
                Passes::new(moves, &self.cube, depth, plans(depth)).expect("it is deep enough");
            let (all, sequences) = (passes.all(), estimate::sequences(moves.metric, depth));
            let shares: f64 = all.iter().map(|pass| pass.share).sum();
            let is_last_slice = at.done + work / sequences > NEARLY_DONE;
            for &pass in &all[at.next.pass.into()..] {
                let (tasks, first) = (passes.tasks(pass), usize::from(at.next.task));
                let share = pass.share / shares / tasks.count().max(1) as f64;
                let wanted = if is_last_slice {
                    usize::MAX
                } else {
                    (work / sequences / share).ceil() as usize
                };
                let taken = search(
                    at.next,
                    &tasks,
                    first..tasks.count().min(first.saturating_add(wanted)),
                )?;
                (at.next.task, at.done) = ((first + taken) as u16, at.done + share * taken as f64);
                work -= share * taken as f64 * sequences;
                if first + taken < tasks.count() {
                    return Ok(at);
                }
                (at.next.pass, at.next.task) = (at.next.pass + 1, 0);
            }
            at = TaskProgress::at(depth + moves.metric.stride());
        }
        Ok(at)
    }
}

impl Optimal {
    /// Takes `search` further by about so much `work`, within its depth.
    pub fn advance(
        &self,
        search: &mut Deepening,
        (plans, work): (PassPlans<'_>, f64),
        cancel: &AtomicBool,
    ) -> Result<(), Stop> {
        let (effort, mut solution) = (Effort::new(cancel, None), None);
        let all = Mutex::default();
        let wanted = |alg: &Alg| !search.wants_all || collect(&all, alg);
        let mut progress = search.offer_tasks(
            (&self.moves, plans),
            (work, search.depth()),
            |_, tasks, some| {
                solution = self.search_tasks(
                    &search.cube,
                    tasks,
                    some.clone(),
                    &mut effort.meter(),
                    &wanted,
                )?;
                Ok(if solution.is_some() { 0 } else { some.len() })
            },
        )?;
        let share = progress.done - search.progress.done;
        if share > 0.0 {
            let expected =
                share * estimate::exhaustive(self.moves.metric, search.depth(), self.tier);
            progress.weight = (effort.nodes() as f64 / expected).min(1.0);
        }
        let mut found = all.into_inner().expect(UNPOISONED);
        found.extend(solution);
        search.reach(self, progress, found);
        (search.nodes, search.time) = (search.nodes + effort.nodes(), search.time + effort.time());
        Ok(())
    }
}
