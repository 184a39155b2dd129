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

#[cfg(test)]
mod tests {
    use super::*;

    /// Node `n` has the children `3n + 1` to `3n + 3`, which cost one, one and two.
    fn children(node: u64, left: Depth) -> impl Iterator<Item = (u64, Depth)> {
        (1..)
            .zip([1, 1, 2])
            .filter_map(move |(i, cost)| Some((3 * node + i, left.checked_sub(cost)?)))
    }

    #[test]
    fn every_node_is_handed_out_once_in_chunks_of_any_size() {
        let roots = [(0, 9), (1 << 20, 4)];
        let (mut expected, mut stack) = (Vec::new(), roots.to_vec());
        while let Some((node, left)) = stack.pop() {
            expected.push((node, left));
            stack.extend(children(node, left));
        }
        expected.sort();
        for size in [1, 5, 64] {
            let (mut frontier, mut seen) = (Frontier::default(), Vec::new());
            roots.iter().for_each(|&(node, left)| frontier.level(left).push(node));
            let ended: Result<(), ()> = frontier.try_drain(size, |Chunk { left, nodes, below }| {
                assert!((1..=size).contains(&nodes.len()));
                assert!(below.iter().all(|level| level.len() < size));
                seen.extend(nodes.iter().map(|&node| (node, left)));
                for (child, left) in nodes.iter().flat_map(|&node| children(node, left)) {
                    below[usize::from(left)].push(child);
                }
                Ok(())
            });
            seen.sort();
            assert_eq!((ended, &seen), (Ok(()), &expected));
        }
    }

    #[test]
    fn a_drain_that_ends_early_leaves_no_node_for_the_next_search() {
        let mut frontier = Frontier::default();
        (0..3).for_each(|left| frontier.level(left).extend([1, 2, 3]));
        assert_eq!(frontier.try_drain(2, |_| Err("stop")), Err("stop"));
        assert_eq!(frontier.drain(2, |chunk| Some(chunk.left)), None);
    }
}
