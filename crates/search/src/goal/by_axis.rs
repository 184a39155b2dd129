//! One iteration of IDA* on an axis table, which moves by whole runs about one axis.

use std::cell::RefCell;

use tripole_core::{
    Branches, Cube, Depth, Goal, Path,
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
/// Here a path's `root` holds the axis of its last run. This value means that it has no run yet.
const NO_AXIS: u16 = 3;

/// A thread's buffers, kept between searches so that a short one allocates nothing.
struct AxisBuffers {
    frontier: Frontier<Node>,
    round: AxisRound,
}

/// The questions about one axis of each node of a chunk.
struct AxisRound {
    partials: [PartialAxisKey; BURST],
    hashes: [u64; CHUNK],
    /// The places in the chunk of the nodes that are asked about.
    asked: [u8; CHUNK],
    /// The places in `asked` of those that are admitted.
    admitted: [u8; CHUNK],
}

thread_local! {
    static BUFFERS: RefCell<Box<AxisBuffers>> = RefCell::new(Box::new(AxisBuffers {
        frontier: Frontier::default(),
        round: AxisRound { partials: [PartialAxisKey::default(); _], hashes: [0; _], asked: [0; _], admitted: [0; _] },
    }));
}

/// The search for the paths that take a cube to a goal.
pub(super) struct ByAxis<'a> {
    pub table: AxisReader<'a>,
    pub branches: &'a Branches,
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
            let (AxisBuffers { frontier, round }, mut found) = (&mut **buffers, Vec::new());
            self.add_roots(cube, prefix, depth, frontier);
            frontier.try_drain(CHUNK, |chunk| {
                if chunk.left > 0 {
                    return meter.charge(self.simd.run(ExpandByAxis {
                        table: self.table,
                        chunk,
                        round,
                    }));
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
        let Some(left) = depth.checked_sub(self.branches.length(&path)) else { return };
        if left > 0 {
            for longer in self.table.runs.continuations(self.branches, &path) {
                self.add_roots(cube, longer, depth, frontier);
            }
        }
        path.root =
            path.branches().last().map_or(NO_AXIS, |&it| self.table.runs.axis_of(it) as u16);
        let cube =
            path.branches().iter().fold(*cube, |cube, &branch| cube * *self.branches.cube(branch));
        frontier.level(left).push(Node { cube, path });
    }
}

/// Adds a chunk's children that the table admits to the levels below. Yields the number of reads.
struct ExpandByAxis<'a> {
    table: AxisReader<'a>,
    chunk: Chunk<'a, Node>,
    round: &'a mut AxisRound,
}

/// The axis of the `nth` question about `node`. The third is that of its last run, if it has one.
#[inline(always)]
fn nth_axis(node: &Node, nth: usize) -> usize {
    [1, 2, 0, 1, 2, 0, 1, 2][(usize::from(node.path.root) + nth) % 8]
}

impl Routine for ExpandByAxis<'_> {
    type Output = u64;

    #[inline(always)]
    fn run<K: Kernel>(self, k: K) -> u64 {
        let ExpandByAxis { table, chunk: Chunk { left, nodes, below }, round } = self;
        let AxisRound { partials, hashes, asked, admitted } = round;
        let (mut count, mut reads) = (nodes.len(), 0);
        asked.iter_mut().zip(0..=u8::MAX).for_each(|(asked, place)| *asked = place);
        // A node shares its key with its turns about the axis. So if `left` is within the table,
        // one "no" for `left` moves rules out the whole node. If `left` is one more than the top
        // layer, a "no" for that layer rules out the turns of this axis.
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
                    table.filter.prefetch(k, hash);
                }
            }
            reads += count as u64;
            let mut survivors = 0;
            for (question, &hash) in hashes[..count].iter().enumerate() {
                admitted[survivors] = question as u8;
                survivors += usize::from(table.filter.admits(hash, layer));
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
                        child.path.push_after(&node.path, run.path.branches()[0]);
                        run.path.branches()[1..].iter().for_each(|&branch| child.path.push(branch));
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
