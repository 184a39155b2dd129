//! One iteration of IDA* with a pruning table: every solution of one length, on any idle threads.

use std::{ops::ControlFlow, sync::Mutex};

use tripole_core::{Depth, simd::Bytes};
use tripole_search::{Meter, Stop, split};

use crate::{
    Path, Problem, PruningTable, Start, Visit,
    layout::Child,
    pruning::Probes,
    tree::{Tree, Visitor},
};

/// The reads that make a task worth handing to a thread.
const TASK: f64 = 50_000.0;
/// About the most tasks that one length is cut into.
const MAX_TASKS: f64 = 2_000.0;

/// The start of some paths, as a task.
struct Prefix {
    path: Path,
    state: Vec<Bytes>,
    barred: u64,
    left: Depth,
}

impl PruningTable {
    /// Shows `visit` the solutions of `start` that have exactly `length` moves, in order, until it
    /// breaks. It will break at the `most`th at the latest.
    pub fn search(
        &self,
        (problem, start): (&Problem, &Start),
        (length, most): (Depth, usize),
        meter: &mut Meter<'_>,
        visit: Visit<'_>,
    ) -> Result<ControlFlow<()>, Stop> {
        let root = length.checked_sub(start.spent).zip(problem.space.layout.state(&start.pattern));
        let Some((left, state)) = root.filter(|(left, state)| self.admits(state, *left)) else {
            return meter.charge(1).map(ControlFlow::Continue);
        };
        let reads = self.reads(problem, left);
        let mut prefixes = vec![Prefix { path: Vec::new(), state, barred: start.barred, left }];
        let is_open = |prefix: &Prefix| prefix.left > self.depth();
        while (prefixes.len() as f64) < (reads / TASK).min(MAX_TASKS)
            && prefixes.iter().any(is_open)
        {
            prefixes = prefixes.into_iter().flat_map(|it| it.extended(problem)).collect();
        }

        let found = Mutex::new(Vec::new());
        let task = |number: usize, meter: &mut Meter<'_>| {
            let Prefix { path, state, barred, left } = &prefixes[number];
            let mut search = Search {
                problem,
                table: self,
                probes: Probes::default(),
                meter,
                most,
                found: Vec::new(),
            };
            let mut tree = Tree::new(&problem.moves, &problem.space.layout, problem.simd);
            let ended = tree.walk(state, &[*barred], *left, &mut search);
            let mut found = found.lock().expect("nothing panics under this lock");
            found.extend(search.found.into_iter().map(|rest| [&path[..], &rest].concat()));
            // Later tasks are not needed once enough paths come before theirs.
            let is_enough = found.len() >= most && {
                found.sort();
                found.truncate(most);
                found[most - 1].starts_with(path) || found[most - 1] < *path
            };
            match ended {
                ControlFlow::Break(Some(stop)) => Err(stop),
                _ => Ok(is_enough.then_some(())),
            }
        };
        let ended = split::first(prefixes.len(), reads, meter, task);
        let mut found = found.into_inner().expect("nothing panics under this lock");
        found.sort();
        // What was found before time ran out is still a solution.
        match found.into_iter().try_for_each(|path| visit(start.ended(path))) {
            ControlFlow::Break(()) if matches!(ended, Err(Stop::OutOfTime)) => {
                Ok(ControlFlow::Break(()))
            }
            flow => ended.map(|_| flow),
        }
    }
}

impl Prefix {
    /// Its children, or itself if it has nothing left.
    fn extended(self, problem: &Problem) -> Vec<Prefix> {
        if self.left == 0 {
            return vec![self];
        }
        let child = |branch: usize| {
            let left = self.left.checked_sub(problem.space.costs[branch])?;
            let (child, mut state) = (Child { parent: 0, branch: branch as u16 }, Vec::new());
            problem.space.layout.expand(problem.simd, &self.state, &[child], &mut state);
            let barred = problem.moves.barred_after(self.barred, branch);
            Some(Prefix { path: [&self.path[..], &[child.branch]].concat(), state, barred, left })
        };
        problem.moves.allowed(self.barred).filter_map(child).collect()
    }
}

struct Search<'a, 'm> {
    problem: &'a Problem,
    table: &'a PruningTable,
    probes: Probes,
    meter: &'a mut Meter<'m>,
    most: usize,
    found: Vec<Path>,
}

impl Visitor for Search<'_, '_> {
    /// Nothing, if enough was found.
    type Break = Option<Stop>;

    fn batch(
        &mut self,
        states: &[Bytes],
        left: &[Depth],
        kept: &mut [u32],
    ) -> ControlFlow<Option<Stop>, usize> {
        match self.meter.charge(left.len() as u64) {
            Ok(()) => ControlFlow::Continue(self.probes.filter(
                (self.table, self.problem.simd),
                states,
                left,
                kept,
            )),
            Err(stop) => ControlFlow::Break(Some(stop)),
        }
    }

    fn leaf(&mut self, state: &[Bytes], path: impl FnOnce() -> Path) -> ControlFlow<Option<Stop>> {
        if self.problem.space.is_goal(state) {
            self.found.push(path());
        }
        if self.found.len() < self.most {
            ControlFlow::Continue(())
        } else {
            ControlFlow::Break(None)
        }
    }
}
