//! The last moves of a solution, under the pole table's layers: three rounds of questions to small
//! sieves between a chunk and its children.
//!
//! A cube and its inverse are equally far from solved, so a child is kept only if the sieves admit
//! both. Every round is a lower bound in its own right, and none depends on the metric.

use tripole_core::{
    Cube, Depth, Path, Step, StepMask, Steps,
    simd::{Bytes, Job, Kernel, Plain, Simd},
};
use tripole_tables::{
    lens::{Lens, Symmetric},
    sieve::Sieve,
};

use super::openings::Openings;
use crate::{
    Meter, Stop,
    frontier::{Chunk, Frontier},
    scratch::Rounds,
    walk::{self, tag, untag},
};

/// Nodes expanded together. With five or six reads each, they fill half of a first-level cache.
const CHUNK: usize = 56;

/// A cube that the search has reached, its inverse, and the way there.
#[derive(Clone, Copy)]
pub(crate) struct Node {
    cube: Cube,
    inverse: Cube,
    path: Path,
}

pub(super) struct LastMoves {
    main: Sieve<Symmetric>,
    places: Sieve<Symmetric>,
    steps: Steps,
    /// For each step, those whose children share its answer on the inverse side, at the same cost.
    ///
    /// A child's inverse starts with its step undone, and the main lens cannot see half turns at the
    /// start. So R and R' share a key, all half turns share the parent's, and five or six reads
    /// judge all 13 to 15 children.
    families: [StepMask; 64],
    /// For each step, the labels of its inverse.
    undone: [Bytes; 64],
    simd: Simd,
}

impl LastMoves {
    pub fn new(
        [main, places]: [Sieve<Symmetric>; 2],
        steps: Steps,
        openings: &Openings,
        simd: Simd,
    ) -> LastMoves {
        let (mut families, mut undone) = ([StepMask::default(); 64], [Bytes::default(); 64]);
        for step in steps.all() {
            let as_dear = |&other: &Step| steps.cost(other) == steps.cost(step);
            families[step.index()] = openings.family(step).filter(as_dear).collect();
            undone[step.index()] = Plain.store(main.lens().labels(Plain, steps.inverse(step)));
        }
        LastMoves { main, places, steps, families, undone, simd }
    }

    pub fn steps(&self) -> &Steps {
        &self.steps
    }

    /// The least length, from `depth` up in steps of `stride`, that is not ruled out for `cube`.
    pub fn lower_bound(&self, cube: &Cube, mut depth: Depth, stride: Depth) -> Depth {
        let keys = [*cube, cube.inverse()].map(|cube| self.main.lens().key_of(&cube));
        while !keys.iter().all(|&key| self.main.admits_key(key, depth)) {
            depth += stride;
        }
        depth
    }

    /// Calls `found` with each path that solves one of `roots` in `left` more moves, the first of
    /// them on another axis than the root's last. The frontier `nodes` starts and ends empty.
    pub fn search<'r>(
        &self,
        (roots, left): (impl Iterator<Item = &'r walk::Node>, Depth),
        nodes: &mut Frontier<Node>,
        rounds: &mut Rounds,
        meter: &mut Meter<'_>,
        mut found: impl FnMut(&Path),
    ) -> Result<(), Stop> {
        let roots: Vec<_> = roots.collect();
        let level = nodes.level(left);
        meter.count(self.simd.run(Plant { engine: self, roots: &roots, left, rounds, level }));
        nodes.try_drain(CHUNK, |chunk| {
            if chunk.left == 0 {
                let solved = chunk.nodes.iter().filter(|node| node.cube.is_solved());
                solved.for_each(|node| found(&node.path));
                return Ok(());
            }
            meter.charge(self.simd.run(Expand { engine: self, chunk, rounds }))
        })
    }
}

/// Adds the roots that the sieves admit to `level`. Yields the number of reads.
///
/// The pole table has let them through on a higher layer than theirs, or from one side only.
struct Plant<'a> {
    engine: &'a LastMoves,
    roots: &'a [&'a walk::Node],
    left: Depth,
    rounds: &'a mut Rounds,
    level: &'a mut Vec<Node>,
}

impl Job for Plant<'_> {
    type Output = u64;

    #[inline(always)]
    fn run<K: Kernel>(self, k: K) -> u64 {
        let Plant { engine: LastMoves { main, places, .. }, roots, left, rounds, level } = self;
        let ([kept, spare], mut reads) = (&mut *rounds.kept, 0);
        let mut round = rounds.probes.round(k, main);
        for (root, index) in roots.iter().zip(0..) {
            round.ask(main.lens().labels(k, &Cube::SOLVED), &root.cube, left, index);
        }
        let admitted = round.finish(kept, &mut reads);
        let mut round = rounds.probes.round(k, places);
        for &index in admitted {
            round.ask(
                places.lens().labels(k, &Cube::SOLVED),
                &roots[index as usize].cube,
                left,
                index,
            );
        }
        for &index in round.finish(spare, &mut reads) {
            let walk::Node { cube, path } = *roots[index as usize];
            level.push(Node { cube, inverse: cube.inverse(), path: path.sealed() });
        }
        reads
    }
}

/// Adds a chunk's surviving children to the levels below. Yields the number of reads.
struct Expand<'a> {
    engine: &'a LastMoves,
    chunk: Chunk<'a, Node>,
    rounds: &'a mut Rounds,
}

impl Job for Expand<'_> {
    type Output = u64;

    #[inline(always)]
    fn run<K: Kernel>(self, k: K) -> u64 {
        let Expand {
            engine: LastMoves { main, places, steps, families, undone, .. },
            chunk,
            rounds,
        } = self;
        let Chunk { left, nodes, below } = chunk;
        let [kept, spare] = &mut *rounds.kept;
        let mut reads = 0;

        // The inverse, once for each family.
        let mut round = rounds.probes.round(k, main);
        for (parent, node) in nodes.iter().enumerate() {
            let mut unasked = steps.next(&node.path) & steps.within(left);
            while let Some(head) = unasked.next() {
                unasked = unasked & !families[head.index()];
                let undone = k.load(&undone[head.index()]);
                round.ask(undone, &node.inverse, left - steps.cost(head), tag(parent, head));
            }
        }
        let admitted = round.finish(kept, &mut reads);

        // The cube itself, for each member of a family that got through.
        let mut round = rounds.probes.round(k, main);
        for &family in admitted {
            let (parent, head) = untag(family);
            let Node { cube, path, .. } = &nodes[parent];
            let (labels, left) = (main.lens().labels(k, cube), left - steps.cost(head));
            for step in steps.next(path) & families[head.index()] {
                round.ask(labels, steps.cube(step), left, tag(parent, step));
            }
        }
        let mut children = round.finish(spare, &mut reads);

        // Near the end, where the pieces are. Without this, a cube that half turns can nearly solve
        // would never be pruned at all.
        if left <= places.top() + 1 {
            let mut round = rounds.probes.round(k, places);
            for &child in children {
                let (parent, step) = untag(child);
                let labels = places.lens().labels(k, &nodes[parent].cube);
                round.ask(labels, steps.cube(step), left - steps.cost(step), child);
            }
            children = round.finish(kept, &mut reads);
        }

        for &child in children {
            let (parent, step) = untag(child);
            let Node { cube, inverse, path } = &nodes[parent];
            let child = Node {
                cube: cube.compose(steps.cube(step), k),
                inverse: steps.inverse(step).compose(inverse, k),
                path: *path,
            };
            below[usize::from(left - steps.cost(step))].push_mut(child).path.push(step);
        }
        reads
    }
}
