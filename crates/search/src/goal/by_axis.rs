//! One iteration of IDA* on an axis table, which moves by whole runs about one axis.

use std::cell::RefCell;

use tripole_core::{
    Cube, Depth, Goal, Path, Steps,
    simd::{Kernel, Routine, Simd},
};
use tripole_tables::{coordinate::PartialAxisKey, goal::AxisReader, memory::BURST};

use crate::{
    Meter, Stop,
    frontier::{Chunk, Frontier},
    node::Node,
};

/// Nodes expanded together. Each asks about one axis at a time, so a few bursts of reads overlap.
const CHUNK: usize = 3 * BURST;
/// In a path's `root`, which here is the axis of its last run: it has none.
const NO_AXIS: u16 = 3;

/// A thread's buffers, kept between searches so that a short one allocates nothing.
struct Buffers {
    frontier: Frontier<Node>,
    round: Round,
}

/// The questions about one axis of each node of a chunk.
struct Round {
    partials: [PartialAxisKey; BURST],
    hashes: [u64; CHUNK],
    /// The places in the chunk of the nodes that are asked about.
    asked: [u8; CHUNK],
    /// The places in `asked` of those that are admitted.
    admitted: [u8; CHUNK],
}

thread_local! {
    static BUFFERS: RefCell<Box<Buffers>> = RefCell::new(Box::new(Buffers {
        frontier: Frontier::default(),
        round: Round { partials: [PartialAxisKey::default(); _], hashes: [0; _], asked: [0; _], admitted: [0; _] },
    }));
}

/// The search for the paths that take a cube to a goal.
pub(super) struct ByAxis<'a> {
    pub table: AxisReader<'a>,
    pub steps: &'a Steps,
    pub goal: &'a Goal,
    pub simd: Simd,
}

impl ByAxis<'_> {
    /// The solutions of `cube` that have `depth` moves and start with `prefix`, in any order.
    pub fn solutions(
        &self,
        cube: &Cube,
        prefix: Path,
        depth: Depth,
        meter: &mut Meter<'_>,
    ) -> Result<Vec<Path>, Stop> {
        BUFFERS.with_borrow_mut(|buffers| {
            let (Buffers { frontier, round }, mut found) = (&mut **buffers, Vec::new());
            self.add_roots(cube, prefix, depth, frontier);
            frontier.try_drain(CHUNK, |chunk| {
                if chunk.left > 0 {
                    return meter.charge(self.simd.run(Expand { table: self.table, chunk, round }));
                }
                let solved = chunk.nodes.iter().filter(|leaf| self.goal.contains(&leaf.cube));
                found.extend(solved.map(|leaf| leaf.path));
                Ok(())
            })?;
            Ok(found)
        })
    }

    /// A prefix may end within a run, so each way to finish that run is a root of its own.
    fn add_roots(&self, cube: &Cube, mut path: Path, depth: Depth, frontier: &mut Frontier<Node>) {
        let Some(left) = depth.checked_sub(self.steps.length(&path)) else { return };
        if left > 0 {
            for longer in self.table.runs.continuations(self.steps, &path) {
                self.add_roots(cube, longer, depth, frontier);
            }
        }
        path.root = path.steps().last().map_or(NO_AXIS, |&it| self.table.runs.axis_of(it) as u16);
        let cube = path.steps().iter().fold(*cube, |cube, &step| cube * *self.steps.cube(step));
        frontier.level(left).push(Node { cube, path });
    }
}

/// Adds a chunk's children that the table admits to the levels below. Yields the number of reads.
struct Expand<'a> {
    table: AxisReader<'a>,
    chunk: Chunk<'a, Node>,
    round: &'a mut Round,
}

/// The axis of the `nth` question about `node`. The third is that of its last run, if it has one.
#[inline(always)]
fn nth_axis(node: &Node, nth: usize) -> usize {
    [1, 2, 0, 1, 2, 0, 1, 2][(usize::from(node.path.root) + nth) % 8]
}

impl Routine for Expand<'_> {
    type Output = u64;

    #[inline(always)]
    fn run<K: Kernel>(self, k: K) -> u64 {
        let Expand { table, chunk: Chunk { left, nodes, below }, round } = self;
        let Round { partials, hashes, asked, admitted } = round;
        let (mut count, mut reads) = (nodes.len(), 0);
        asked.iter_mut().zip(0..=u8::MAX).for_each(|(asked, place)| *asked = place);
        // A node's own distance counts among those of its turns, so within the table's reach one
        // "no" for `left` moves ends it. Just beyond that, a "no" for the top layer ends the axis.
        let layer = if left == table.top + 1 { table.top } else { left.min(table.top + 1) };
        // Only the empty path has a third axis, and it is alone at its level.
        let axes = if nodes[0].path.root == NO_AXIS { 3 } else { 2 };
        for nth in 0..axes {
            for (asked, hashes) in asked[..count].chunks(BURST).zip(hashes.chunks_mut(BURST)) {
                for (partial, &place) in partials.iter_mut().zip(asked) {
                    let node = &nodes[usize::from(place)];
                    *partial = table.coord.partial_key(k, &node.cube, nth_axis(node, nth));
                }
                let hashes = &mut hashes[..asked.len()];
                for (hash, partial) in hashes.iter_mut().zip(&*partials) {
                    *hash = table.hash(k, partial);
                }
                for &hash in &*hashes {
                    table.prefetch(k, hash);
                }
            }
            reads += count as u64;
            let mut survivors = 0;
            for (question, &hash) in hashes[..count].iter().enumerate() {
                admitted[survivors] = question as u8;
                survivors += usize::from(table.admits(hash, layer));
            }
            for &question in &admitted[..survivors] {
                let node = &nodes[usize::from(asked[usize::from(question)])];
                let spare = left - table.least(hashes[usize::from(question)], layer);
                let axis = nth_axis(node, nth);
                for run in table.runs.about(axis).iter().take_while(|run| run.cost <= spare) {
                    let level = &mut below[usize::from(left - run.cost)];
                    level.extend_from_slice(std::slice::from_ref(node));
                    if let Some(child) = level.last_mut() {
                        child.cube = node.cube.compose(&run.cube, k);
                        child.path.push_after(&node.path, run.path.steps()[0]);
                        run.path.steps()[1..].iter().for_each(|&step| child.path.push(step));
                        child.path.root = axis as u16;
                    }
                }
            }
            if left <= table.top {
                for survivor in 0..survivors {
                    asked[survivor] = asked[usize::from(admitted[survivor])];
                }
                count = survivors;
            }
        }
        reads
    }
}
