//! The nodes that wait to be expanded, and the order in which they are.

use tripole_core::{Depth, Path};

/// Waiting nodes, by how many moves each has left.
///
/// Nodes leave in chunks. A level that has gathered a full chunk goes before any above it, as in a
/// depth-first search, so memory stays small. Otherwise the highest level goes, as in a breadth-first
/// search, so that thin levels fill up before they are expanded.
pub struct Frontier<N> {
    levels: [Vec<N>; Path::CAPACITY + 1],
    /// No level above this one has a node.
    highest: usize,
}

/// Some nodes that have the same number of moves left, and the places for their children.
pub struct Chunk<'a, N> {
    /// The moves that each has left.
    pub left: Depth,
    /// The nodes.
    pub nodes: &'a [N],
    /// The lower levels, by moves left.
    pub below: &'a mut [Vec<N>],
}

impl<N> Default for Frontier<N> {
    fn default() -> Frontier<N> {
        Frontier { levels: std::array::from_fn(|_| Vec::new()), highest: 0 }
    }
}

impl<N> Frontier<N> {
    /// The nodes with `left` moves left, to add roots to.
    #[inline]
    pub fn level(&mut self, left: Depth) -> &mut Vec<N> {
        self.highest = self.highest.max(left.into());
        &mut self.levels[usize::from(left)]
    }

    /// As [`Frontier::drain`], until `visit` fails.
    #[inline]
    pub fn try_drain<E>(
        &mut self,
        size: usize,
        mut visit: impl FnMut(Chunk<'_, N>) -> Result<(), E>,
    ) -> Result<(), E> {
        self.drain(size, |chunk| visit(chunk).err()).map_or(Ok(()), Err)
    }

    /// Hands out chunks of up to `size` nodes until none is left or `visit` yields something.
    /// Either way the frontier ends empty.
    #[inline]
    pub fn drain<T>(
        &mut self,
        size: usize,
        mut visit: impl FnMut(Chunk<'_, N>) -> Option<T>,
    ) -> Option<T> {
        loop {
            while self.levels[self.highest].is_empty() {
                self.highest = self.highest.checked_sub(1)?;
            }
            let full = self.levels[..self.highest].iter().position(|level| level.len() >= size);
            let left = full.unwrap_or(self.highest);
            let (below, rest) = self.levels.split_at_mut(left);
            let start = rest[0].len().saturating_sub(size);
            let ended = visit(Chunk { left: left as Depth, nodes: &rest[0][start..], below });
            rest[0].truncate(start);
            if ended.is_some() {
                self.levels[..=self.highest].iter_mut().for_each(Vec::clear);
                return ended;
            }
        }
    }
}
