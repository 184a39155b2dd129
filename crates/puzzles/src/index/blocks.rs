//! Shrinking an index where one coordinate limits another, as the corners' parity does the edges'.
//!
//! Take the finest partition of a coordinate's values that the branches respect, and in which values
//! that occur beside the same value of an earlier coordinate share a block. The earlier value then
//! names the block, and only the place within the block needs a digit.

use super::{IndexCoordinate, MoveTable, Values};
use crate::Space;

/// Gives each listed coordinate the earlier one that leaves it the fewest values, if any limits it.
pub(super) fn narrow(coordinates: &mut [IndexCoordinate], space: &Space, branches: usize) {
    for at in 1..coordinates.len() {
        let (earlier, [own, ..]) = coordinates.split_at_mut(at) else { continue };
        let blocks = earlier.iter().enumerate().filter_map(|(number, leader)| {
            let start = |target| Some((leader.value(target)? as u32, own.value(target)? as u32));
            let starts = space.targets.iter().filter_map(start);
            Some((number, Blocks::find(leader.list()?, own.list()?, starts, branches)?))
        });
        let best = blocks.min_by_key(|(_, blocks)| blocks.len);
        if let (Some((leader, blocks)), Values::Listed(list)) = (best, &mut own.values) {
            let renumbered = |old: &u32| blocks.values[*old as usize];
            let mut after = vec![0; list.after.len()];
            for (old, &new) in list.after.chunks_exact(branches).zip(&blocks.values) {
                let new = &mut after[new as usize * branches..];
                new.iter_mut().zip(old).for_each(|(new, old)| *new = renumbered(old));
            }
            let first = |partner| renumbered(partner) / blocks.len * blocks.len;
            own.leader = Some((leader, blocks.partners.iter().map(first).collect()));
            own.radix = blocks.len.into();
            (list.values, list.after) = (blocks.values, after);
        }
    }
}

struct Blocks {
    /// The values in each.
    len: u32,
    /// By old value, a new one, such that each block is a run.
    values: Vec<u32>,
    /// By the leader's value, an old value that occurs beside it.
    partners: Vec<u32>,
}

impl Blocks {
    /// The blocks of `own`, if there are several and they are of one size.
    fn find(
        leader: &MoveTable,
        own: &MoveTable,
        starts: impl Iterator<Item = (u32, u32)>,
        branches: usize,
    ) -> Option<Blocks> {
        let after =
            |list: &MoveTable, value: u32, branch| list.after[value as usize * branches + branch];
        let mut sets = Sets((0..own.values.len() as u32).collect());
        let mut partners = vec![None; leader.values.len()];
        let (mut pairs, mut alike): (Vec<_>, Vec<_>) = (starts.collect(), Vec::new());
        while let Some((led, value)) = pairs.pop() {
            if let Some(partner) = partners[led as usize] {
                alike.push((partner, value));
            } else {
                partners[led as usize] = Some(value);
                pairs.extend(
                    (0..branches).map(|it| (after(leader, led, it), after(own, value, it))),
                );
            }
            while let Some((a, b)) = alike.pop() {
                if sets.join(a, b) {
                    alike.extend((0..branches).map(|it| (after(own, a, it), after(own, b, it))));
                }
            }
        }
        let mut order: Vec<(u32, u32)> =
            (0..own.values.len() as u32).map(|value| (sets.root(value), value)).collect();
        order.sort_unstable();
        let mut lens = order.chunk_by(|a, b| a.0 == b.0).map(<[_]>::len);
        let len = lens.next().filter(|&len| len < order.len() && lens.all(|other| other == len))?;
        let mut values = vec![0; order.len()];
        (0..).zip(order).for_each(|(new, (_, old))| values[old as usize] = new);
        Some(Blocks {
            len: len as u32,
            values,
            partners: partners.into_iter().collect::<Option<_>>()?,
        })
    }
}

/// Disjoint sets, as each member's parent.
struct Sets(Vec<u32>);

impl Sets {
    fn root(&mut self, mut member: u32) -> u32 {
        while self.0[member as usize] != member {
            self.0[member as usize] = self.0[self.0[member as usize] as usize];
            member = self.0[member as usize];
        }
        member
    }

    /// Joins the sets of `a` and `b`. Returns whether they were apart.
    fn join(&mut self, a: u32, b: u32) -> bool {
        let (a, b) = (self.root(a), self.root(b));
        self.0[a.max(b) as usize] = a.min(b);
        a != b
    }
}
