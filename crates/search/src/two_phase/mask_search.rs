//! The last moves of a first phase, read off the move masks.

use tripole_core::{
    BranchSet, Branches, Depth,
    simd::{Kernel, Routine, Simd},
};
use tripole_tables::{
    coordinate::{Coordinate, PartialKey},
    move_masks::{MaskAddress, MoveMasks},
};

use crate::{Meter, Stop, frontier::Chunk, node::Node, scratch};

/// Nodes followed together, at one read each.
pub(super) const CHUNK: usize = 64;

/// The move masks, and those of their branches that may be taken.
pub(super) struct MaskSearch<'a> {
    pub move_masks: &'a MoveMasks,
    pub branches: &'a Branches,
    /// The branches that may be the last.
    pub last_branches: BranchSet,
    pub simd: Simd,
}

impl MaskSearch<'_> {
    /// Follows the masks for `left` moves from `nodes`, until `visit` makes something of the
    /// leaves. A few of those are false positives that are not in the domino group.
    pub fn run<T>(
        &self,
        nodes: &[Node],
        left: Depth,
        meter: &mut Meter<'_>,
        mut visit: impl FnMut(&[Node], &mut Meter<'_>) -> Result<Option<T>, Stop>,
    ) -> Result<Option<T>, Stop> {
        let mut buffers = MaskBuffers {
            partials: [PartialKey::default(); CHUNK],
            addresses: [MaskAddress::default(); CHUNK],
        };
        scratch::with(|scratch| {
            scratch.one_sided.level(left).extend_from_slice(nodes);
            let ended = scratch.one_sided.drain(CHUNK, |chunk| {
                if chunk.left == 0 {
                    return visit(chunk.nodes, meter).transpose();
                }
                let reads = chunk.nodes.len() as u64;
                self.simd.run(Follow { mask_search: self, chunk, buffers: &mut buffers });
                meter.charge(reads).err().map(Err)
            });
            ended.transpose()
        })
    }
}

/// Adds the children that the masks name to the levels below.
struct Follow<'a> {
    mask_search: &'a MaskSearch<'a>,
    chunk: Chunk<'a, Node>,
    buffers: &'a mut MaskBuffers,
}

struct MaskBuffers {
    partials: [PartialKey; CHUNK],
    addresses: [MaskAddress; CHUNK],
}

impl Routine for Follow<'_> {
    type Output = ();

    #[inline(always)]
    fn run<K: Kernel>(self, k: K) {
        let MaskSearch { move_masks, branches, last_branches, .. } = *self.mask_search;
        let Chunk { left, nodes, below } = self.chunk;
        let layer = move_masks.layer(left);
        let allowed = branches.within(left - 1) | last_branches;
        let MaskBuffers { partials, addresses } = self.buffers;
        for (partial, node) in partials.iter_mut().zip(nodes) {
            *partial = move_masks.coord().partial_key_of(k, &node.cube);
        }
        for (address, partial) in addresses.iter_mut().zip(&partials[..nodes.len()]) {
            *address = layer.locate(k, partial);
        }
        layer.prefetch(k, &addresses[..nodes.len()]);
        for (&address, node) in addresses.iter().zip(nodes) {
            for branch in layer.branches(address) {
                if (branches.next(&node.path) & allowed).contains(branch) {
                    node.add_child(k, (branches, branch), left, below);
                }
            }
        }
    }
}
