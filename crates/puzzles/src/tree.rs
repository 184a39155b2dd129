//! A depth-first walk over canonical sequences that takes its nodes some hundreds at a time.
//!
//! Both the search and the build of its table are this walk. Children are made in batches so that
//! their table reads overlap, and yet the leaves come in the order of their branches.

use std::ops::ControlFlow;

use tripole_core::{
    Depth,
    simd::{Bytes, Simd},
};

use crate::{
    Moves, Path,
    layout::{Child, StateLayout},
};

/// A batch is closed once it has this many children. Their states and table lines fit the cache.
const BATCH: usize = 256;

/// What a walk is for.
pub(crate) trait Visitor {
    /// Why it may end early.
    type Break;

    /// Sees a batch of new `states`, each with the cost that is `left`. Writes to `kept`, in order,
    /// the numbers of those that are to be walked on from, and returns how many.
    fn batch(
        &mut self,
        states: &[Bytes],
        left: &[Depth],
        kept: &mut [u32],
    ) -> ControlFlow<Self::Break, usize>;

    /// Sees a kept state that has nothing left, and may ask for the branches from its root.
    fn leaf(&mut self, _state: &[Bytes], _path: impl FnOnce() -> Path) -> ControlFlow<Self::Break> {
        ControlFlow::Continue(())
    }
}

#[derive(Clone, Copy, Default)]
struct Node {
    /// The families that may not come next.
    barred: u64,
    /// Its parent's place in the level above.
    parent: u32,
    branch: u16,
    left: Depth,
}

#[derive(Default)]
struct Level {
    nodes: Vec<Node>,
    states: Vec<Bytes>,
}

/// A walk's room, which may be used for one walk after another.
pub(crate) struct Tree<'a> {
    moves: &'a Moves,
    layout: &'a StateLayout,
    simd: Simd,
    costs: Vec<Depth>,
    /// The roots, and below each level the kept children of one batch of it.
    levels: Vec<Level>,
    children: Vec<Child>,
    left: Vec<Depth>,
    made: Vec<Bytes>,
    kept: Vec<u32>,
}

impl<'a> Tree<'a> {
    pub fn new(moves: &'a Moves, layout: &'a StateLayout, simd: Simd) -> Tree<'a> {
        let room = BATCH + moves.branches.len();
        Tree {
            moves,
            layout,
            simd,
            costs: moves.branches.iter().map(|branch| branch.cost).collect(),
            levels: vec![Level::default()],
            children: vec![Child::default(); room],
            left: vec![0; room],
            made: Vec::new(),
            kept: vec![0; room],
        }
    }

    /// Walks every canonical sequence that costs `left` from each of `roots`, which are states
    /// one after another. `barred` gives the families that may not come first, by root.
    pub fn walk<V: Visitor>(
        &mut self,
        roots: &[Bytes],
        barred: &[u64],
        left: Depth,
        visitor: &mut V,
    ) -> ControlFlow<V::Break> {
        let Level { nodes, states } = &mut self.levels[0];
        nodes.clear();
        nodes.extend(barred.iter().map(|&barred| Node { barred, left, ..Node::default() }));
        roots.clone_into(states);
        self.descend(0, visitor)
    }

    fn descend<V: Visitor>(&mut self, level: usize, visitor: &mut V) -> ControlFlow<V::Break> {
        let (width, mut first) = (self.layout.width, 0);
        if self.levels.len() == level + 1 {
            self.levels.push(Level::default());
        }
        while let Some(node) = self.levels[level].nodes.get(first) {
            if node.left == 0 {
                let state = &self.levels[level].states[first * width..][..width];
                visitor.leaf(state, || self.path(level, first))?;
                first += 1;
                continue;
            }
            let (parents, count) = self.list_children(level, first);
            let [above, below] = &mut self.levels[level..level + 2] else { unreachable!() };
            let children = &self.children[..count];
            self.layout.expand(self.simd, &above.states[first * width..], children, &mut self.made);
            let kept = visitor.batch(&self.made, &self.left[..count], &mut self.kept)?;

            below.nodes.clear();
            below.states.clear();
            for at in self.kept[..kept].iter().map(|&at| at as usize) {
                let (parent, branch) =
                    (first + usize::from(children[at].parent), children[at].branch);
                let barred = self.moves.barred_after(above.nodes[parent].barred, branch.into());
                below.nodes.push(Node {
                    barred,
                    parent: parent as u32,
                    branch,
                    left: self.left[at],
                });
                match width {
                    1 => below.states.push(self.made[at]),
                    _ => below.states.extend_from_slice(&self.made[at * width..][..width]),
                }
            }
            first += parents;
            if kept > 0 {
                self.descend(level + 1, visitor)?;
            }
        }
        ControlFlow::Continue(())
    }

    /// Lists a batch of children of the nodes from `first` on, up to the next leaf, which must wait
    /// for their leaves. Returns how many parents and how many children it has.
    fn list_children(&mut self, level: usize, first: usize) -> (usize, usize) {
        let (families, mut count) = (&self.moves.families[..], 0);
        let all = u64::MAX >> (64 - families.len());
        let (children, left) = (&mut self.children[..], &mut self.left[..]);
        let mut parent = 0;
        for node in self.levels[level].nodes[first..].iter().take(BATCH) {
            if node.left == 0 || count >= BATCH {
                break;
            }
            let mut allowed = all & !node.barred;
            while allowed != 0 {
                let branches = families[allowed.trailing_zeros() as usize].branches.clone();
                allowed &= allowed - 1;
                for (branch, &cost) in (branches.start as u16..).zip(&self.costs[branches]) {
                    children[count] = Child { parent, branch };
                    left[count] = node.left.wrapping_sub(cost);
                    count += usize::from(cost <= node.left);
                }
            }
            parent += 1;
        }
        (parent.into(), count)
    }

    fn path(&self, level: usize, mut at: usize) -> Path {
        let mut path = vec![0; level];
        for (branch, Level { nodes, .. }) in path.iter_mut().zip(&self.levels[1..level + 1]).rev() {
            (*branch, at) = (nodes[at].branch, nodes[at].parent as usize);
        }
        path
    }
}
