//! The optimal search's inner loop: from a chunk to its children, a whole turn of an axis at a time.

use tripole_core::{
    Path, StepMask, Steps,
    simd::{Job, Kernel},
};
use tripole_tables::poles::{Poles, Questions};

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
    pub questions: &'a mut Questions,
}

impl<F: Fn(&Path) -> StepMask> Job for Descend<'_, F> {
    type Output = u64;

    #[inline(always)]
    fn run<K: Kernel>(self, k: K) -> u64 {
        let Descend { poles, turns, onward, chunk: Chunk { left, nodes, below }, questions } = self;
        // These leave more moves than the table knows about.
        let unjudged = turns.within(left.saturating_sub(poles.top() + 1));
        let judged = turns.within(left) & !unjudged;
        if !unjudged.is_empty() {
            for node in nodes {
                for step in onward(&node.path) & unjudged {
                    node.add_child(k, (turns, step), left, below);
                }
            }
        }
        let mut reads = 0;
        questions.ask(nodes.iter().map(|node| onward(&node.path) & judged));
        for hit in poles.sift(k, nodes, left, questions, &mut reads) {
            let node = &nodes[hit.cube];
            for step in onward(&node.path) & judged & hit.turns {
                node.add_child(k, (turns, step), left, below);
            }
        }
        reads
    }
}
