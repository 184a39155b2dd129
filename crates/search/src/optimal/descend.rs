//! The optimal search's inner loop: from a chunk to its children, a whole turn of an axis at a time.

use tripole_core::{
    Depth, Path, StepMask, Steps,
    simd::{Job, Kernel},
};
use tripole_tables::poles::{Hit, Poles, Questions};

use crate::{frontier::Chunk, walk::Node};

/// Adds a chunk's children that the pole table does not rule out to the levels below. Yields the
/// number of reads.
pub(super) struct Descend<'a, F> {
    pub poles: &'a Poles,
    /// All 45 moves.
    pub turns: &'a Steps,
    /// The moves that may extend a path.
    pub onward: F,
    pub chunk: Chunk<'a, Node>,
    pub questions: &'a mut [Box<Questions>; 2],
}

impl<F: Fn(&Path) -> StepMask> Job for Descend<'_, F> {
    type Output = u64;

    #[inline(always)]
    fn run<K: Kernel>(self, k: K) -> u64 {
        let Descend { poles, turns, onward, chunk: Chunk { left, nodes, below }, questions } = self;
        // These leave more moves than the table knows about.
        let unjudged = turns.within(left.saturating_sub(poles.top() + 1));
        let judged = turns.within(left) & !unjudged;
        // Within the table's reach, a read about one axis mostly rules out the other two as well.
        let first_asked = |turns: StepMask| match { turns }.next() {
            Some(step) if left <= poles.top() => turns & StepMask::on(step.axis()),
            _ => turns,
        };
        for (index, node) in nodes.iter().enumerate() {
            let onward = onward(&node.path);
            questions[0].ask(index, first_asked(onward & judged));
            add_children(k, turns, node, onward & unjudged, left, below);
        }
        let [first, second] = questions;
        let mut reads = first.count();
        for Hit { cube, turns: admitted } in poles.sift(k, nodes, left, first) {
            let onward = onward(&nodes[cube].path) & judged;
            add_children(k, turns, &nodes[cube], onward & admitted, left, below);
            if admitted.contains(Poles::NO_TURN) {
                second.ask(cube, onward & !first_asked(onward));
            }
        }
        reads += second.count();
        for Hit { cube, turns: admitted } in poles.sift(k, nodes, left, second) {
            let onward = onward(&nodes[cube].path) & judged;
            add_children(k, turns, &nodes[cube], onward & admitted, left, below);
        }
        reads as u64
    }
}

#[inline(always)]
fn add_children<K: Kernel>(
    k: K,
    turns: &Steps,
    node: &Node,
    steps: StepMask,
    left: Depth,
    below: &mut [Vec<Node>],
) {
    for step in steps {
node.add_child(k, (turns, step), left, below);
    }
}
