//! The deep search: a group of [openings](super::openings) at one end, and a walk from the other.
//!
//! The walk sees only what the group's openings have in common, and the pole table rules out nearly
//! all of its nodes. From the few that it lets through, the search turns round. It takes the group
//! apart move by move, now on the cube itself, and leaves what is left to the
//! [last moves](super::last_moves).

use tripole_core::{
    Alg, Cube, Depth, Path, Step, StepMask, Steps,
    simd::{Job, Kernel},
};

use super::{Optimal, descend::Descend};
use crate::{
    Meter, Stop,
    frontier::Frontier,
    scratch::{self, Scratch},
    walk::Node,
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
struct Meeting {
    /// The group's front and head, parted from the walk.
    path: Path,
    left: Depth,
}

impl<F: FnMut(Alg)> BothEnds<'_, F> {
    /// Walks on from the roots that `plant` adds, for as long as it says that there are more.
    pub fn run(
        &mut self,
        meter: &mut Meter<'_>,
        mut plant: impl FnMut(&mut Frontier<Node>) -> bool,
    ) -> Result<(), Stop> {
        let Optimal { poles, turns, turns_without_runs, simd, .. } = self.engine;
        let mut meetings = Vec::new();
        scratch::with(|Scratch { one_sided, questions, .. }| {
            let mut more = true;
            while more {
                more = plant(one_sided);
                one_sided.try_drain(CHUNK, |chunk| {
                    let left = chunk.left;
                    if left < poles.top() {
                        meetings.extend(
                            chunk.nodes.iter().map(|node| Meeting { path: node.path, left }),
                        );
                        if meetings.len() >= BATCH {
                            self.turn_round(&meetings, meter)?;
                            meetings.clear();
                        }
                        return Ok(());
                    }
                    let turns = if left < self.skips_from { turns } else { turns_without_runs };
                    let onward = |path: &Path| turns.next(path);
                    meter.charge(simd.run(Descend { poles, turns, onward, chunk, questions }))
                })?;
            }
            self.turn_round(&meetings, meter)
        })
    }

    /// Searches from the meetings' fronts, through their groups' last moves, towards their walks.
    fn turn_round(&mut self, meetings: &[Meeting], meter: &mut Meter<'_>) -> Result<(), Stop> {
        let Optimal { poles, turns, openings, last_moves, simd, .. } = self.engine;
        scratch::with(|Scratch { one_sided, two_sided, questions, rounds }| {
            let (cube, depth) = (self.cube, self.depth);
            simd.run(TurnRound { turns, cube, depth, meetings, roots: one_sided });
            one_sided.try_drain(CHUNK, |chunk| {
                let (left, meeting) = (chunk.left, |path: &Path| &meetings[usize::from(path.root)]);
                let is_open = |path: &Path| left <= meeting(path).left;
                let open = chunk.nodes.iter().filter(|node| is_open(&node.path));
                last_moves.search((open, left), two_sided, rounds, meter, |middle| {
                    if let Some(solution) = meeting(middle).spell(middle) {
                        (self.found)(solution);
                    }
                })?;
                let onward = |path: &Path| match meeting(path).head() {
                    _ if is_open(path) => StepMask::default(),
                    Some(head) if path.steps().is_empty() => openings.family(head),
                    _ => turns.next(path) & openings.half_turns,
                };
                meter.charge(simd.run(Descend { poles, turns, onward, chunk, questions }))
            })
        })
    }
}

impl Meeting {
    /// A move of its group's family, unless the search is from one end only.
    #[inline(always)]
    fn head(&self) -> Option<Step> {
        self.path.parts().0.last().copied()
    }

    /// Its front and its walk.
    #[inline(always)]
    fn ends(&self) -> (&[Step], &[Step]) {
        let (opening, walk) = self.path.parts();
        (opening.split_last().map_or(&[], |(_, front)| front), walk)
    }

    /// The solution through `middle`, unless that ends on the axis where the walk does. Then the
    /// two turns make one, and a walk that ends with the whole turn spells the solution.
    fn spell(&self, middle: &Path) -> Option<Alg> {
        let (front, walk) = self.ends();
        let axis = |steps: &[Step]| steps.last().map(|step| step.axis());
        let undone = walk.iter().rev().map(|step| step.turn().inverse());
        let moves = front.iter().map(|step| step.turn()).chain(middle.moves()).chain(undone);
        (walk.is_empty() || axis(walk) != axis(middle.steps())).then(|| moves.collect())
    }
}

/// Adds to `roots`, for each meeting, the cube that lies between its front and its walk.
struct TurnRound<'a> {
    turns: &'a Steps,
    cube: &'a Cube,
    depth: Depth,
    meetings: &'a [Meeting],
    roots: &'a mut Frontier<Node>,
}

impl Job for TurnRound<'_> {
    type Output = ();

    #[inline(always)]
    fn run<K: Kernel>(self, k: K) {
        let TurnRound { turns, cube, depth, meetings, roots } = self;
        for (meeting, index) in meetings.iter().zip(0..) {
            let ((front, walk), mut cube, mut left) = (meeting.ends(), *cube, depth);
            for &step in front {
                (cube, left) = (cube.compose(turns.cube(step), k), left - turns.cost(step));
            }
            for &step in walk {
                (cube, left) = (turns.inverse(step).compose(&cube, k), left - turns.cost(step));
            }
            roots.level(left).push(Node { cube, path: Path::from_root(index) });
        }
    }
}
