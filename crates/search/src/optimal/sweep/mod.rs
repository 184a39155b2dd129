//! Searching many cubes at once, against a layer of the pole table that is never stored.
//!
//! 1. Each search [lists](list) the nodes of its next tasks, a few moves before they would be judged.
//! 2. The nodes are sorted by the class of their corners.
//! 3. A [`Join`] makes the layer one block at a time, and looks all their descendants up in it.
//! 4. The few that it admits [go on](matches) as in a single search, on the stored tables.
//!
//! The tasks are those of a single search, so the solutions are too.

mod list;
mod matches;
mod plan;
mod waiting;

use std::{
    ops::Range,
    sync::{
        Mutex,
        atomic::{AtomicBool, AtomicU32, AtomicUsize, Ordering::Relaxed},
    },
    time::Duration,
};

use list::Listed;
pub use plan::{Room, SweepPlan};
use rayon::prelude::*;
use tripole_core::{
    Alg, Cube,
    simd::{Kernel, Routine},
};
use tripole_tables::{
    Error, Monitor,
    blocks::{Bucket, Buckets, CornerClasses, EdgeLabels, Join, Layer, Shelf},
    memory::Pages,
    platform::Instant,
};
use waiting::{SweepTask, Waiting};

use super::{Deepening, Optimal, PassPlans, SolutionTest, both_ends::Origin};
use crate::{Effort, Stop, split::UNPOISONED};

/// The blocks are joined in so many stages, between which needless nodes may be dropped.
const STAGES: usize = 8;

/// One sweep, before it runs.
pub struct Sweep<'a> {
    /// The engine whose tables take the matches up.
    pub engine: &'a Optimal,
    /// Its layer, and how far each search is to come.
    pub plan: &'a SweepPlan,
    /// The plan of each depth.
    pub passes: PassPlans<'a>,
    /// Receives its progress.
    pub monitor: &'a dyn Monitor,
    /// Stops it when set.
    pub cancel: &'a AtomicBool,
}

/// The cube of a search and its inverse, in one cache line.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct CubeAndInverse([Cube; 2]);

/// A sweep that is under way.
struct Running<'a> {
    sweep: &'a Sweep<'a>,
    wanted: SolutionTest<'a>,
    corners: &'static CornerClasses,
    /// By search.
    cubes: Vec<CubeAndInverse>,
    wants_all: Vec<bool>,
    /// By search: the rank of the last task that is still needed, once a solution is known.
    solved: Vec<AtomicU32>,
    /// By height.
    reads_on_one_axis: [f64; 8],
    /// The work on the stored tables.
    effort: Effort<'a>,
    /// Solutions of each task's own cube, which in an inverted pass is the inverse.
    found: Mutex<Vec<(SweepTask, Alg)>>,
}

impl Sweep<'_> {
    /// Takes the first of `searches` further, on the current rayon pool, and returns how many.
    ///
    /// They share its time and its reads, in proportion to their own reads of the layer.
    pub fn run(&self, searches: &mut [&mut Deepening]) -> Result<usize, Stop> {
        self.run_where(searches, &|_| true)
    }

    /// As [`Sweep::run`], for the solutions that `wanted` accepts. Tests reject every solution, to
    /// see all.
    pub(super) fn run_where(
        &self,
        searches: &mut [&mut Deepening],
        wanted: SolutionTest<'_>,
    ) -> Result<usize, Stop> {
        let began = Instant::now();
        let running = self.start(searches, wanted);
        let listed = running.search(searches)?;
        let time = began.elapsed() * rayon::current_num_threads() as u32;
        let all_reads: f64 = listed.iter().map(|it| it.reads).sum::<f64>().max(1.0);
        let mut advanced = 0;
        let mut found = running.found.into_inner().expect(UNPOISONED);
        found.retain(|(task, _)| task.rank() <= running.solved[task.search].load(Relaxed));
        found.sort_unstable();
        let mut found = found.into_iter().peekable();
        for (index, (search, listed)) in searches.iter_mut().zip(listed).enumerate() {
            let share = listed.reads / all_reads;
            search.nodes += (listed.reads + share * running.effort.nodes() as f64) as u64;
            search.time += Duration::from_secs_f64(share * time.as_secs_f64());
            advanced += usize::from(listed.progress != search.progress);
            let own = std::iter::from_fn(|| found.next_if(|(task, _)| task.search == index));
            let mut own = Vec::from_iter(own.map(|(task, alg)| task.restore(alg)));
            own.truncate(if search.wants_all { usize::MAX } else { 1 });
            search.reach(self.engine, listed.progress, own);
        }
        Ok(advanced)
    }

    fn start<'a>(&'a self, searches: &[&mut Deepening], wanted: SolutionTest<'a>) -> Running<'a> {
        let searches = &searches[..self.plan.work.len()];
        Running {
            sweep: self,
            wanted,
            corners: CornerClasses::get(self.engine.simd),
            cubes: searches.iter().map(|it| CubeAndInverse([it.cube, it.cube.inverse()])).collect(),
            wants_all: searches.iter().map(|it| it.wants_all).collect(),
            solved: searches.iter().map(|_| AtomicU32::new(u32::MAX)).collect(),
            reads_on_one_axis: plan::reads_on_one_axis(self.engine.moves.metric, self.plan.height),
            effort: Effort::new(self.cancel, None),
            found: Mutex::default(),
        }
    }
}

impl Running<'_> {
    /// Lists the searches' nodes and joins them. Yields how far each search has then come.
    fn search(&self, searches: &[&mut Deepening]) -> Result<Vec<Listed>, Stop> {
        let Sweep { engine: Optimal { moves, simd, .. }, plan, monitor, .. } = *self.sweep;
        let layer = Layer::new(moves.metric, plan.top, *simd, monitor)?;
        let join =
            Join::new(&layer, (plan.height, &moves.turns_without_runs), plan.part_bits, *simd);
        let mut pages = Pages::new(2 * plan.most_nodes)?;
        let all: &mut [Waiting] = bytemuck::cast_slice_mut(pages.as_mut_slice());
        let (mut listed, count) = self.list_all(searches, all)?;
        let mut nodes = &mut all[..count];
        sort(nodes, monitor)?;
        let mut buckets = self.shelve(nodes)?;
        for stage in 0..STAGES {
            let left = 1.0 - stage as f64 / STAGES as f64;
            if stage > 0 && self.has_many_needless(nodes, left) {
                drop(buckets);
                nodes = self.drop_needless(nodes, left, &mut listed);
                buckets = self.shelve(nodes)?;
            }
            let blocks = join.blocks() * stage / STAGES..join.blocks() * (stage + 1) / STAGES;
            self.join(&join, (nodes, &buckets), blocks)?;
        }
        Ok(listed)
    }

    /// Joins some `blocks` on every thread, and takes their matches up.
    fn join(
        &self,
        join: &Join<'_>,
        (nodes, buckets): (&[Waiting], &Buckets),
        blocks: Range<usize>,
    ) -> Result<(), Stop> {
        let (next, monitor) = (AtomicUsize::new(blocks.start), self.sweep.monitor);
        let take_block = || {
            let block = Some(next.fetch_add(1, Relaxed)).filter(|block| blocks.contains(block))?;
            monitor.advanced(block as f64 / join.blocks() as f64);
            Some(block)
        };
        (0..rayon::current_num_threads()).into_par_iter().with_max_len(1).try_for_each(|_| {
            let take = |matches: &[_]| self.take_up(join, nodes, matches);
            join.run(buckets, std::iter::from_fn(take_block), monitor, take)
        })
    }

    /// Whether a solution of its search has made `task` needless.
    #[inline(always)]
    fn is_needless(&self, task: SweepTask) -> bool {
        self.solved[task.search].load(Relaxed) < task.rank()
    }

    /// The reads that `node` stands for.
    #[inline(always)]
    fn reads(&self, node: Waiting) -> f64 {
        let Shelf { height, axis, .. } = Shelf::numbered(node.shelf());
        self.reads_on_one_axis[usize::from(height)] * if axis.is_some() { 2.0 } else { 3.0 }
    }

    /// Whether it saves time to drop the needless `nodes` and fill the buckets again, when the
    /// share `left` of the blocks is still to be joined.
    fn has_many_needless(&self, nodes: &[Waiting], left: f64) -> bool {
        /// Putting one node in its bucket takes about as long as this many reads, with a margin.
        const READS: f64 = 25.0;
        let sample = nodes.iter().step_by(61);
        let needless = sample.clone().filter(|node| self.is_needless(node.task()));
        left * needless.map(|&node| self.reads(node)).sum::<f64>() > READS * sample.len() as f64
    }

    /// Drops the needless nodes, keeping the order, and subtracts the reads that this saves from
    /// their searches.
    fn drop_needless<'n>(
        &self,
        nodes: &'n mut [Waiting],
        left: f64,
        listed: &mut [Listed],
    ) -> &'n mut [Waiting] {
        let mut kept = 0;
        for at in 0..nodes.len() {
            if self.is_needless(nodes[at].task()) {
                listed[nodes[at].task().search].reads -= left * self.reads(nodes[at]);
            } else {
                (nodes[kept], kept) = (nodes[at], kept + 1);
            }
        }
        &mut nodes[..kept]
    }

    /// Puts the edges of `nodes`, which are sorted by shelf, in one bucket for each shelf.
    fn shelve(&self, nodes: &[Waiting]) -> Result<Buckets, Error> {
        let mut counts = vec![0; Shelf::count(self.sweep.plan.height + 1)];
        nodes.iter().for_each(|node| counts[node.shelf()] += 1);
        Buckets::new(counts.into_iter(), |_, places, bucket| {
            self.sweep.engine.simd.run(Shelve { running: self, nodes: &nodes[places], bucket });
            if self.sweep.monitor.is_cancelled() { Err(Error::Cancelled) } else { Ok(()) }
        })
    }

    /// What `task` solves.
    #[inline(always)]
    fn origin(&self, task: SweepTask) -> Origin<'_> {
        Origin::new(&self.cubes[task.search].0[usize::from(task.inverted)], task.place.depth)
    }

    /// The inverse of the cube that `task` solves.
    #[inline(always)]
    fn inverse(&self, task: SweepTask) -> &Cube {
        &self.cubes[task.search].0[usize::from(!task.inverted)]
    }

    /// Keeps a solution that `task` has.
    fn keep(&self, task: SweepTask, solution: Alg) {
        let last = if self.wants_all[task.search] { task.last_of_its_depth() } else { task };
        if (self.wanted)(&task.restore(solution.clone()))
            && self.solved[task.search].fetch_min(last.rank(), Relaxed) >= task.rank()
        {
            self.found.lock().expect(UNPOISONED).push((task, solution));
        }
    }
}

/// Sorts `nodes` by their shelves, in parts between which it can be stopped.
fn sort(nodes: &mut [Waiting], monitor: &dyn Monitor) -> Result<(), Error> {
    if monitor.is_cancelled() {
        return Err(Error::Cancelled);
    } else if nodes.len() < 1 << 20 {
        nodes.sort_unstable_by_key(|node| node.shelf());
        return Ok(());
    }
    let (low, _, high) = nodes.select_nth_unstable_by_key(nodes.len() / 2, |node| node.shelf());
    let (low, high) = rayon::join(|| sort(low, monitor), || sort(high, monitor));
    low.and(high)
}

/// Fills one bucket.
struct Shelve<'a, 'b> {
    running: &'a Running<'a>,
    nodes: &'a [Waiting],
    bucket: &'a mut Bucket<'b>,
}

impl Routine for Shelve<'_, '_> {
    type Output = ();

    #[inline(always)]
    fn run<K: Kernel>(self, k: K) {
        let Shelve { running, nodes, bucket } = self;
        let turns = &running.sweep.engine.moves.turns;
        for (at, waiting) in nodes.iter().enumerate() {
            k.prefetch(&running.cubes, nodes.get(at + 8).unwrap_or(waiting).task().search);
            let cube = waiting.cube(k, turns, running.inverse(waiting.task()));
            bucket.push(EdgeLabels::of(&running.corners.image(k, &cube, waiting.symmetry())));
        }
    }
}
