//! The nodes of a search tree.

use tripole_core::{Branch, Branches, Cube, Depth, Path, simd::Kernel};

/// A cube that a search has reached, and how.
#[derive(Clone, Copy, Debug)]
pub struct Node {
    /// The root's cube after the path.
    pub cube: Cube,
    /// The branches from the root.
    pub path: Path,
}

impl Node {
    /// Adds its child by `branch` to the level `below` it, given that it has `left` moves left.
    #[inline(always)]
    pub(crate) fn add_child<K: Kernel>(
        &self,
        k: K,
        (branches, branch): (&Branches, Branch),
        left: Depth,
        below: &mut [Vec<Node>],
    ) {
        let level = &mut below[usize::from(left - branches.cost(branch))];
        level.extend_from_slice(std::slice::from_ref(self));
        if let Some(child) = level.last_mut() {
            child.cube = self.cube.compose(branches.cube(branch), k);
            child.path.push_after(&self.path, branch);
        }
    }
}

impl AsRef<Cube> for Node {
    #[inline(always)]
    fn as_ref(&self) -> &Cube {
        &self.cube
    }
}

/// The same with the cube's inverse, for a search that prunes by both.
#[derive(Clone, Copy)]
pub(crate) struct TwoSidedNode {
    pub cube: Cube,
    pub inverse: Cube,
    pub path: Path,
}

/// Names a child by its parent's place in the chunk and its branch.
#[inline(always)]
pub(crate) fn tag(parent: usize, branch: Branch) -> u32 {
    (64 * parent + branch.index()) as u32
}

#[inline(always)]
pub(crate) fn untag(tag: u32) -> (usize, Branch) {
    (tag as usize / 64, Branch::from_index(tag as usize))
}
