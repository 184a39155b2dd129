//! The optimal search's inner loop: three rounds of questions between a chunk and its children.
//!
//! A cube and its inverse are equally far from solved, so a child is kept only if the sieves admit
//! both. Every round is a lower bound in its own right, and none depends on the metric.

use tripole_core::{
    Step, StepMask, Steps,
    simd::{Bytes, Job, Kernel, Plain},
};
use tripole_tables::lens::Lens;

use super::{Node, Optimal};
use crate::{
    frontier::Chunk,
    scratch::Rounds,
    walk::{tag, untag},
};

/// The steps whose children share one answer on the inverse side.
///
/// A child's inverse starts with its step undone, and the main lens cannot see half turns at the
/// start. So R and R' share a key, all half turns share the parent's, and five or six reads judge
/// all 13 to 15 children.
pub(super) struct Families {
    /// For each step, the members of its family. They all cost the same.
    members: [StepMask; 64],
    /// For each step, the labels of its inverse.
    undone: [Bytes; 64],
    /// The family of steps that the lens cannot see at all.
    pub half_turns: StepMask,
}

impl Families {
    pub fn new(steps: &Steps, lens: &impl Lens) -> Families {
        let likeness = |step: Step| {
            let odd = step.turn().quarters().map(|quarters| quarters % 2 == 1);
            (odd.contains(&true).then_some((step.turn().axis(), odd)), steps.cost(step))
        };
        let (mut members, mut undone) = ([StepMask::default(); 64], [Bytes::default(); 64]);
        for step in steps.all() {
            members[step.index()] =
                steps.all().filter(|&s| likeness(s) == likeness(step)).collect();
            undone[step.index()] = Plain.store(lens.labels(Plain, steps.inverse(step)));
        }
        let half_turns = steps.all().filter(|&step| likeness(step).0.is_none()).collect();
        Families { members, undone, half_turns }
    }

    /// The family of `step`.
    #[inline(always)]
    pub fn of(&self, step: Step) -> StepMask {
        self.members[step.index()]
    }

    /// One step of each family that has any of `steps`.
    #[inline(always)]
    pub fn heads(&self, mut steps: StepMask) -> impl Iterator<Item = Step> {
        std::iter::from_fn(move || steps.next().inspect(|&head| steps.0 &= !self.of(head).0))
    }
}

/// Adds a chunk's surviving children to the levels below. Yields the number of reads.
pub(super) struct Expand<'a> {
    pub engine: &'a Optimal,
    pub chunk: Chunk<'a, Node>,
    pub rounds: &'a mut Rounds,
}

impl Job for Expand<'_> {
    type Output = u64;

    #[inline(always)]
    fn run<K: Kernel>(self, k: K) -> u64 {
        let Expand { engine: Optimal { main, places, steps, families, .. }, chunk, rounds } = self;
        let Chunk { left, nodes, below } = chunk;
        let [kept, spare] = &mut *rounds.kept;
        let mut reads = 0;

        // The inverse, once for each family.
        let mut round = rounds.probes.round(k, main);
        for (parent, node) in nodes.iter().enumerate() {
            for head in families.heads(steps.next(&node.path) & steps.within(left)) {
                let undone = k.load(&families.undone[head.index()]);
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
            for step in steps.next(path) & families.of(head) {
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
