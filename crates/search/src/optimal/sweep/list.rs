//! The first stage of a sweep: from each search's next tasks to the nodes that wait for the join.

use std::{
    ops::Range,
    sync::{
        Mutex,
        atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed},
    },
};

use rayon::prelude::*;
use tripole_core::{
    Cube, Depth,
    simd::{Kernel, Routine},
};
use tripole_tables::blocks::{Placed, Shelf};

use super::{Running, Sweep, SweepTask, UNPOISONED, Waiting};
use crate::{
    Meter, Stop,
    frontier::{Chunk, Frontier},
    node::Node,
    optimal::{
        Deepening,
        both_ends::{BothEnds, CHUNK},
        deepening::{TaskId, TaskProgress},
        tasks::Tasks,
    },
};

/// What a sweep does for one search.
#[derive(Clone, Copy)]
pub(super) struct Listed {
    /// How far that comes, if it gets no solution.
    pub progress: TaskProgress,
    /// The reads of the layer that its nodes stand for.
    pub reads: f64,
}

/// The memory for nodes that is still free.
struct Free<'a> {
    nodes: Mutex<&'a mut [Waiting]>,
    is_full: AtomicBool,
}

impl Free<'_> {
    /// Takes all of `nodes` or none, and says which.
    fn add(&self, nodes: &[Waiting]) -> bool {
        let room = self.nodes.lock().expect(UNPOISONED).split_off_mut(..nodes.len());
        let fits = room.map(|room| room.copy_from_slice(nodes)).is_some();
        self.is_full.fetch_or(!fits, Relaxed);
        fits
    }
}

/// One thread's buffers, with the nodes of one task.
#[derive(Default)]
struct Nodes {
    frontier: Frontier<Node>,
    placed: Vec<Placed>,
    waiting: Vec<Waiting>,
    /// By the moves that they have left: those that the join cannot take.
    others: Vec<(Depth, Node)>,
}

impl Running<'_> {
    /// Lists nodes of the searches, earliest first, until `nodes` is full. Yields how far each
    /// search comes, and how many nodes there are.
    pub(super) fn list_all(
        &self,
        searches: &[&mut Deepening],
        nodes: &mut [Waiting],
    ) -> Result<(Vec<Listed>, usize), Stop> {
        let (capacity, next) = (nodes.len(), AtomicUsize::new(0));
        let free = Free { nodes: Mutex::new(nodes), is_full: AtomicBool::new(false) };
        let list_some = |_| {
            let (mut all, mut nodes, mut meter) =
                (Vec::new(), Nodes::default(), self.effort.meter());
            while !free.is_full.load(Relaxed)
                && let index = next.fetch_add(1, Relaxed)
                && index < self.cubes.len()
            {
                all.push((
                    index,
                    self.list((index, searches[index]), &free, &mut nodes, &mut meter)?,
                ));
            }
            Ok(all)
        };
        let threads = (0..rayon::current_num_threads()).into_par_iter().with_max_len(1);
        let mut all = threads.map(list_some).collect::<Result<Vec<_>, Stop>>()?.concat();
        all.sort_unstable_by_key(|&(index, _)| index);
        let count = capacity - free.nodes.into_inner().expect(UNPOISONED).len();
        Ok((all.into_iter().map(|(_, listed)| listed).collect(), count))
    }

    /// Lists whole tasks of one search, until it has had its work or no more fit.
    fn list(
        &self,
        (index, search): (usize, &Deepening),
        free: &Free<'_>,
        nodes: &mut Nodes,
        meter: &mut Meter<'_>,
    ) -> Result<Listed, Stop> {
        let Sweep { engine, plan, passes, .. } = *self.sweep;
        let mut reads = 0.0;
        let list = |first: TaskId, tasks: &Tasks<'_>, some: Range<usize>| {
            for (taken, number) in some.clone().enumerate() {
                let place = TaskId { task: number as u16, ..first };
                let task = SweepTask { search: index, place, inverted: tasks.pass.inverted };
                self.list_task(task, tasks, nodes);
                if !free.add(&nodes.waiting) {
                    return Ok(taken);
                }
                self.search_others(task, &mut nodes.others, meter)?;
                reads += nodes.waiting.iter().map(|&node| self.reads(node)).sum::<f64>();
            }
            Ok(some.len())
        };
        let progress = search.offer_tasks(
            (&engine.moves, passes),
            (plan.work[index], plan.deepest()),
            list,
        )?;
        Ok(Listed { progress, reads })
    }

    fn list_task(&self, task: SweepTask, tasks: &Tasks<'_>, nodes: &mut Nodes) {
        let Sweep { engine, plan, .. } = *self.sweep;
        let Nodes { frontier, placed, waiting, others } = nodes;
        waiting.clear();
        others.clear();
        let (highest, skips_from) = (plan.top + 1 + plan.height, tasks.skips_from());
        let mut add_roots =
            tasks.roots(task.place.task.into(), *self.inverse(task), highest, engine.simd);
        let mut more = true;
        while more {
            more = add_roots(frontier);
            frontier.drain(CHUNK, |chunk| {
                engine.simd.run(Descend {
                    running: self,
                    task,
                    skips_from,
                    chunk,
                    placed,
                    waiting,
                    others,
                });
                None::<()>
            });
        }
    }

    /// Searches the nodes that the join cannot take, on the stored tables.
    fn search_others(
        &self,
        task: SweepTask,
        others: &mut Vec<(Depth, Node)>,
        meter: &mut Meter<'_>,
    ) -> Result<(), Stop> {
        if !others.is_empty() {
            let (origins, found) = (&[self.origin(task)], &mut |_, alg| self.keep(task, alg));
            BothEnds::new(self.sweep.engine, origins, found).run(meter, &mut |roots| {
                others.drain(..).for_each(|(left, node)| roots.level(left).push(node));
                false
            })?;
        }
        meter.check()
    }
}

/// Makes a chunk's nodes wait if they are low enough, and else adds their children to the levels
/// below.
struct Descend<'a> {
    running: &'a Running<'a>,
    task: SweepTask,
    skips_from: Depth,
    chunk: Chunk<'a, Node>,
    placed: &'a mut Vec<Placed>,
    waiting: &'a mut Vec<Waiting>,
    others: &'a mut Vec<(Depth, Node)>,
}

impl Routine for Descend<'_> {
    type Output = ();

    #[inline(always)]
    fn run<K: Kernel>(self, k: K) {
        let Descend { running, task, skips_from, chunk, placed, waiting, others } = self;
        let (Chunk { left, nodes, below }, Sweep { engine, plan, .. }) = (chunk, running.sweep);
        let Some(height) = left.checked_sub(plan.top + 1) else {
            others.extend(nodes.iter().map(|&node| (left, node)));
            return;
        };
        if height > plan.height {
            let turns = engine.moves.backward(left, skips_from);
            // Children by moves that count two or more would be most of the nodes but few of the
            // reads. So they are not made, and their parent waits instead.
            let waits = height == plan.height + 1 && turns.max_cost() > 1;
            let made = turns.within(if waits { 1 } else { left });
            for node in nodes {
                for branch in turns.next(&node.path) & made {
                    node.add_child(k, (turns, branch), left, below);
                }
            }
            if !waits {
                return;
            }
        }
        // Every move of a walk has more than `top` moves left after it, so the skipping rule covers
        // all of them or none. A walk of one move has no run of two to skip.
        let is_narrowed = height > 1 && plan.top + 2 >= skips_from;
        running.corners.place_all(k, (&Cube::SOLVED, nodes.iter().map(|node| &node.cube)), placed);
        for (node, &placed) in nodes.iter().zip(&*placed) {
            if node.path.branches().len() > Waiting::BRANCHES {
                others.push((left, *node));
                continue;
            }
            let last = node.path.parts().1.last().map(|branch| branch.axis());
            for symmetry in running.corners.symmetries(placed) {
                let axis = last.map(|axis| symmetry.axis(axis));
                let shelf = Shelf { class: placed.class(), height, is_narrowed, axis };
                waiting.push(Waiting::new(task, &node.path, symmetry, shelf.number()));
            }
        }
    }
}
