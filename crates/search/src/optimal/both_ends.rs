//! The deep search: a group of [openings](super::openings) at one end, and a walk from the other.
//!
//! The walk sees only what the group's openings have in common, and the pole table rules out nearly
//! all of its nodes. From the few that it lets through, the search turns round. It takes the group
//! apart move by move, now on the cube itself, and leaves what is left to the
//! [last moves](super::last_moves).

use tripole_core::{
    Alg, Cube, Depth, Path, Step, StepMask, Steps,
    simd::{Kernel, Routine},
};

use super::{Optimal, expand::ExpandAxes};
use crate::{
    Meter, Stop,
    frontier::Frontier,
    node::Node,
    scratch::{self, Scratch},
};

/// Nodes expanded together, at two reads each.
const CHUNK: usize = 128;
/// Meetings turned round together.
const BATCH: usize = 256;

/// A search for the solutions of one cube and one length.
pub(super) struct BothEnds<'a, F> {
    pub engine: &'a Optimal,
    pub cube: &'a Cube,
    pub depth: Depth,
    /// With this many moves left or more, the walk skips runs of two half turns.
    pub skips_from: Depth,
    pub found: F,
}

/// A node of the walk that the pole table has let through.
#[derive(Clone, Copy)]
struct Survivor {
    /// The group's prefix and head, parted from the walk.
    path: Path,
    left: Depth,
}

impl<F: FnMut(Alg)> BothEnds<'_, F> {
    /// Walks on from the roots that `add_roots` adds, for as long as it says that there are more.
    pub fn run(
        &mut self,
        meter: &mut Meter<'_>,
        mut add_roots: impl FnMut(&mut Frontier<Node>) -> bool,
    ) -> Result<(), Stop> {
        let Optimal { poles, turns, turns_without_runs, simd, .. } = self.engine;
        let mut survivors = Vec::new();
        scratch::with(|Scratch { one_sided, probes, .. }| {
            let mut more = true;
            while more {
                more = add_roots(one_sided);
                one_sided.try_drain(CHUNK, |chunk| {
                    let left = chunk.left;
                    if left < poles.top() {
                        survivors.extend(
                            chunk.nodes.iter().map(|node| Survivor { path: node.path, left }),
                        );
                        if survivors.len() >= BATCH {
                            self.switch_to_inverse(&survivors, meter)?;
                            survivors.clear();
                        }
                        return Ok(());
                    }
                    let turns = if left < self.skips_from { turns } else { turns_without_runs };
                    let onward = |path: &Path| turns.next(path);
                    meter.charge(simd.run(ExpandAxes { poles, turns, onward, chunk, probes }))
                })?;
            }
            self.switch_to_inverse(&survivors, meter)
        })
    }

    /// Searches from the survivors' prefixes, through their groups' last moves, towards their walks.
    fn switch_to_inverse(
        &mut self,
        survivors: &[Survivor],
        meter: &mut Meter<'_>,
    ) -> Result<(), Stop> {
        let Optimal { poles, turns, openings, last_moves, simd, .. } = self.engine;
        scratch::with(|Scratch { one_sided, two_sided, probes, rounds }| {
            let (cube, depth) = (self.cube, self.depth);
            simd.run(SwitchToInverse { turns, cube, depth, survivors, roots: one_sided });
            one_sided.try_drain(CHUNK, |chunk| {
                let (left, survivor) =
                    (chunk.left, |path: &Path| &survivors[usize::from(path.root)]);
                let is_open = |path: &Path| left <= survivor(path).left;
                let open = chunk.nodes.iter().filter(|node| is_open(&node.path));
                last_moves.search((open, left), two_sided, rounds, meter, |middle| {
                    if let Some(solution) = survivor(middle).spell(middle) {
                        (self.found)(solution);
                    }
                })?;
                let onward = |path: &Path| match survivor(path).head() {
                    _ if is_open(path) => StepMask::default(),
                    Some(head) if path.steps().is_empty() => openings.family(head),
                    _ => turns.next(path) & openings.half_turns,
                };
                meter.charge(simd.run(ExpandAxes { poles, turns, onward, chunk, probes }))
            })
        })
    }
}

impl Survivor {
    /// A move of its group's family, unless the search is from one end only.
    #[inline(always)]
    fn head(&self) -> Option<Step> {
        self.path.parts().0.last().copied()
    }

    /// Its prefix and its walk.
    #[inline(always)]
    fn ends(&self) -> (&[Step], &[Step]) {
        let (opening, walk) = self.path.parts();
        (opening.split_last().map_or(&[], |(_, prefix)| prefix), walk)
    }

    /// The solution through `middle`, unless that ends on the axis where the walk does. Then the
    /// two turns make one, and a walk that ends with the whole turn spells the solution.
    fn spell(&self, middle: &Path) -> Option<Alg> {
        let (prefix, walk) = self.ends();
        let axis = |steps: &[Step]| steps.last().map(|step| step.axis());
        let undone = walk.iter().rev().map(|step| step.turn().inverse());
        let moves = prefix.iter().map(|step| step.turn()).chain(middle.moves()).chain(undone);
        (walk.is_empty() || axis(walk) != axis(middle.steps())).then(|| moves.collect())
    }
}

/// Adds to `roots`, for each survivor, the cube that lies between its prefix and its walk.
struct SwitchToInverse<'a> {
    turns: &'a Steps,
    cube: &'a Cube,
    depth: Depth,
    survivors: &'a [Survivor],
    roots: &'a mut Frontier<Node>,
}

impl Routine for SwitchToInverse<'_> {
    type Output = ();

    #[inline(always)]
    fn run<K: Kernel>(self, k: K) {
        let SwitchToInverse { turns, cube, depth, survivors, roots } = self;
        for (survivor, index) in survivors.iter().zip(0..) {
            let ((prefix, walk), mut cube, mut left) = (survivor.ends(), *cube, depth);
            for &step in prefix {
                (cube, left) = (cube.compose(turns.cube(step), k), left - turns.cost(step));
            }
            for &step in walk {
                (cube, left) = (turns.inverse(step).compose(&cube, k), left - turns.cost(step));
            }
            roots.level(left).push(Node { cube, path: Path::from_root(index) });
        }
    }
}
