//! The exact distance of every key, for goals that have few.

use std::time::Duration;

use tripole_core::{
    Cube, Depth,
    simd::{Kernel, Routine, Simd},
};

use super::GoalSpace;
use crate::{
    Error, Monitor,
    coordinate::{Coordinate, Key, scale},
};

/// A hash table with linear probing that holds every key from which the goal can be reached.
///
/// Keys are stored whole, so unlike a pruning table it is never wrong by chance.
pub struct HashedTable {
    /// For each slot: a byte of its key's hash that is never zero, and its distance. Most questions
    /// are settled by this small array alone.
    marks: Vec<(u8, Depth)>,
    keys: Vec<Option<Key>>,
}

impl HashedTable {
    /// The most keys that are worth holding one by one.
    pub(super) const MOST_KEYS: f64 = 1.5e6;

    fn slots(space: &GoalSpace) -> usize {
        (1.5 * space.keys) as usize + 2
    }

    /// The size of the table of `space`.
    pub(super) fn bytes(space: &GoalSpace) -> u64 {
        (HashedTable::slots(space) * (size_of::<Option<Key>>() + 2)) as u64
    }

    /// Roughly how long it takes to build.
    pub(super) fn build_time(space: &GoalSpace) -> Duration {
        Duration::from_secs_f64(
            space.keys * (100.0 + 15.0 * space.branches.all().count() as f64) * 1e-9,
        )
    }

    /// Searches all of `space`, breadth first.
    pub fn build(
        space: &GoalSpace,
        simd: Simd,
        monitor: &dyn Monitor,
    ) -> Result<HashedTable, Error> {
        simd.run(Flood { space, monitor })
    }

    /// How far `key` is from the goal, unless no branches lead there.
    #[inline(always)]
    pub fn get(&self, key: Key) -> Option<Depth> {
        self.find(key, Depth::MAX).ok().map(|slot| self.marks[slot].1)
    }

    /// Whether `key` is at most `depth` from the goal.
    #[inline(always)]
    pub fn is_within(&self, key: Key, depth: Depth) -> bool {
        self.find(key, depth).is_ok()
    }

    /// The slot that has `key` at no more than `depth`, or else the first free one after its own.
    #[inline(always)]
    fn find(&self, key: Key, depth: Depth) -> Result<usize, usize> {
        let hash = key.hash64();
        let mut slot = scale(hash, self.marks.len());
        loop {
            match self.marks[slot] {
                (0, _) => return Err(slot),
                (mark, distance)
                    if mark == tag(hash) && distance <= depth && self.keys[slot] == Some(key) =>
                {
                    return Ok(slot);
                }
                _ => slot = if slot + 1 == self.marks.len() { 0 } else { slot + 1 },
            }
        }
    }

    /// Notes a way of `distance` moves to `key`. False if one as short is known.
    #[inline(always)]
    fn improve(&mut self, key: Key, distance: Depth) -> bool {
        let slot = match self.find(key, Depth::MAX) {
            Ok(slot) if self.marks[slot].1 <= distance => return false,
            Ok(slot) | Err(slot) => slot,
        };
        (self.marks[slot], self.keys[slot]) = ((tag(key.hash64()), distance), Some(key));
        true
    }
}

#[inline(always)]
fn tag(hash: u64) -> u8 {
    (hash as u8).max(1)
}

struct Flood<'a> {
    space: &'a GoalSpace,
    monitor: &'a dyn Monitor,
}

impl Routine for Flood<'_> {
    type Output = Result<HashedTable, Error>;

    #[inline(always)]
    fn run<K: Kernel>(self, k: K) -> Self::Output {
        let GoalSpace { coord, goals, branches, .. } = self.space;
        let slots = HashedTable::slots(self.space);
        let mut table = HashedTable { marks: vec![(0, 0); slots], keys: vec![None; slots] };
        let mut levels: Vec<Vec<Cube>> = vec![Vec::new(); 256];
        levels[0].extend(goals.iter().filter(|goal| table.improve(coord.key_of(goal), 0)));
        let mut children = Vec::new();
        for distance in 0..Depth::MAX - 8 {
            for parents in std::mem::take(&mut levels[usize::from(distance)]).chunks(8) {
                if self.monitor.is_cancelled() {
                    return Err(Error::Cancelled);
                }
                for parent in parents {
                    let labels = coord.labels(k, parent);
                    for branch in branches.all() {
                        let key = coord.key(k, labels, branches.cube(branch));
                        k.prefetch(&table.keys, scale(key.hash64(), slots));
                        children.push((key, *parent, branch));
                    }
                }
                for (key, parent, branch) in children.drain(..) {
                    let distance = distance + branches.cost(branch);
                    if table.improve(key, distance) {
                        levels[usize::from(distance)]
                            .push(parent.compose(branches.cube(branch), k));
                    }
                }
            }
        }
        Ok(table)
    }
}
