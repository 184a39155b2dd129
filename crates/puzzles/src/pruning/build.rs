//! Filling a pruning table.
//!
//! Near the targets a breadth-first search finds each state once. From its last levels, the *seeds*,
//! every canonical sequence is walked: within a few moves, few of them meet.

use std::{
    ops::ControlFlow,
    sync::atomic::{AtomicUsize, Ordering::Relaxed},
};

use rayon::prelude::*;
use tripole_core::{
    Depth,
    simd::{Bytes, Kernel, Routine, Simd},
};
use tripole_tables::{Error, Monitor, pruning::FilterWriter};

use super::{PruningRecipe, SymmetricHash, hash_all};
use crate::{
    Problem,
    levels::Levels,
    tree::{Tree, Visitor},
};

/// The seeds that a thread takes at a time.
const TASK: usize = 256;

/// Adds every state within the recipe's depth, through clones of `writer`.
pub(super) fn fill(
    recipe: &PruningRecipe<'_>,
    writer: &FilterWriter<'_>,
    simd: Simd,
    monitor: &dyn Monitor,
) -> Result<(), Error> {
    let Problem { moves, space, .. } = recipe.problem;
    let (width, top, symmetric) =
        (space.layout.width, recipe.depth(), recipe.symmetric.map(|it| &**it));
    let marker =
        || Marker { writer: writer.clone(), hashes: Vec::new(), symmetric, top, simd, monitor };

    let (seed_distance, _) = recipe.seeds();
    let (mut levels, mut left, mut near) = (Levels::new(space, simd), top, marker());
    loop {
        for states in levels.latest[0].iter().flat_map(|it| it.set.states.chunks(TASK * width)) {
            near.mark(states, &[left; TASK][..states.len() / width]);
        }
        if top - left == seed_distance {
            break;
        }
        levels.advance(monitor)?;
        left -= 1;
    }
    near.writer.flush();

    // A shortest path to any farther state passes through one of these levels.
    let mut tasks = Vec::new();
    for (level, left) in levels.latest.iter().take(levels.stride).zip(left..) {
        for shard in level {
            let starts = (0..shard.set.len()).step_by(TASK);
            tasks.extend(
                starts.map(|start| (left, shard, start..shard.set.len().min(start + TASK))),
            );
        }
    }
    // Where all branches cost the same, it does not go on in the family that it came by, as those two
    // branches would make one.
    let is_uniform = space.costs.iter().all(|&cost| cost == space.costs[0]);
    let done = AtomicUsize::new(0);
    let room = || (Tree::new(moves, &space.layout, simd), marker());
    tasks.par_iter().try_for_each_init(room, |(tree, marker), (left, shard, seeds)| {
        let (mut roots, mut barred) = (Vec::new(), Vec::new());
        for (seed, state) in
            seeds.clone().zip(shard.set.states[seeds.start * width..].chunks_exact(width))
        {
            // What lies around a seed's images is the image of what lies around it.
            if symmetric.is_none_or(|it| it.is_representative(state)) {
                let last = shard.last_branches.get(seed).filter(|_| is_uniform);
                barred.push(
                    last.map_or(0, |&branch| 1 << moves.branches[usize::from(branch)].family),
                );
                roots.extend_from_slice(state);
            }
        }
        if tree.walk(&roots, &barred, *left, marker).is_break() {
            return Err(Error::Cancelled);
        }
        marker.writer.flush();
        monitor.advanced(done.fetch_add(1, Relaxed) as f64 / tasks.len() as f64);
        Ok(())
    })
}

/// Marks states in the table. A state's distance is the top layer less the moves that it has left.
struct Marker<'a> {
    writer: FilterWriter<'a>,
    hashes: Vec<u64>,

    symmetric: Option<&'a SymmetricHash>,
    top: Depth,
    simd: Simd,
    monitor: &'a dyn Monitor,
}

impl Marker<'_> {
    fn mark(&mut self, states: &[Bytes], left: &[Depth]) {
        if !left.is_empty() {
            self.hashes.resize(left.len(), 0);
            self.simd.run(MarkStates { marker: self, states, left });
        }
    }
}

struct MarkStates<'a, 'b> {
    marker: &'a mut Marker<'b>,
    states: &'a [Bytes],
    left: &'a [Depth],
}

impl Routine for MarkStates<'_, '_> {
    type Output = ();

    #[inline(always)]
    fn run<K: Kernel>(self, _: K) {
        let Marker { writer, hashes, symmetric, top, .. } = self.marker;
        hash_all(*symmetric, self.states, self.states.len() / self.left.len(), hashes);
        for (&hash, left) in hashes.iter().zip(self.left) {
            writer.add(hash, *top - left);
        }
    }
}

impl Visitor for Marker<'_> {
    /// The build was cancelled.
    type Break = ();

    fn batch(
        &mut self,
        states: &[Bytes],
        left: &[Depth],
        kept: &mut [u32],
    ) -> ControlFlow<(), usize> {
        self.mark(states, left);
        let mut count = 0;
        if left.iter().fold(0, |any, left| any | left) != 0 {
            if self.monitor.is_cancelled() {
                return ControlFlow::Break(());
            }
            for (at, &left) in (0..).zip(left) {
                kept[count] = at;
                count += usize::from(left > 0);
            }
        }
        ControlFlow::Continue(count)
    }
}
