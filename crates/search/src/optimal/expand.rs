//! The optimal search's inner loop: from a chunk to its children, by moves of whole axes.

use tripole_core::{
    BranchSet, Branches, Path,
    simd::{Kernel, Routine},
};
use tripole_tables::poles::{Hit, PoleProbes, PoleTable};

use crate::{frontier::Chunk, node::Node};

/// Adds a chunk's children that the pole table does not rule out to the levels below. Yields the
/// number of reads.
pub(super) struct ExpandAxes<'a, F> {
    pub poles: &'a PoleTable,
    /// All 45 moves.
    pub turns: &'a Branches,
    /// The moves that may extend a path.
    pub onward: F,
    pub chunk: Chunk<'a, Node>,
    pub probes: &'a mut PoleProbes,
}

impl<F: Fn(&Path) -> BranchSet> Routine for ExpandAxes<'_, F> {
    type Output = u64;

    #[inline(always)]
    fn run<K: Kernel>(self, k: K) -> u64 {
        let ExpandAxes { poles, turns, onward, chunk: Chunk { left, nodes, below }, probes } = self;
        // These leave more moves than the table's top layer, so it cannot prune them.
        let unjudged = turns.within(left.saturating_sub(poles.top() + 1));
        let judged = turns.within(left) & !unjudged;
        if !unjudged.is_empty() {
            for node in nodes {
                for branch in onward(&node.path) & unjudged {
                    node.add_child(k, (turns, branch), left, below);
                }
            }
        }
        let mut reads = 0;
        probes.ask(nodes.iter().map(|node| onward(&node.path) & judged));
        for &Hit { cube, branch } in poles.probe(k, nodes, left, probes, &mut reads) {
            nodes[usize::from(cube)].add_child(k, (turns, branch), left, below);
        }
        reads
    }
}
