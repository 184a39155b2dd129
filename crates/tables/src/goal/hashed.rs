//! A breadth-first search of a goal's keys, and the hash table of their distances that it fills.
//!
//! For a goal that has few keys, the table of a whole search is its exact table. For any goal, the
//! first levels list the cosets at some distances, so that cubes can be drawn from them.

use std::{ops::RangeInclusive, time::Duration};

use tripole_core::{
    Cube, Depth,
    simd::{Kernel, Routine, Simd},
};

use super::{GoalSpace, GoalTable};
use crate::{
    Error, Monitor, Silent,
    coordinate::{Coordinate, Key, scale},
    memory::BURST,
};

/// A hash table with linear probing that holds every key from which the goal can be reached.
///
/// Keys are stored whole, so unlike a pruning table it is never wrong by chance.
pub struct HashedTable {
    /// For each slot: a byte of its key's hash that is never zero, and its distance. Most questions
    /// are settled by this small array alone.
    marks: Vec<(u8, Depth)>,
    keys: Vec<Option<Key>>,
    len: usize,
}

impl HashedTable {
    /// The most keys that are worth holding one by one.
    pub(super) const MAX_KEYS: f64 = 1.5e6;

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
        let mut table = HashedTable::empty(HashedTable::slots(space));
        let (listed, most) = (Depth::MAX..=Depth::MAX, usize::MAX);
        simd.run(BreadthFirst { space, table: &mut table, listed, most, monitor })?;
        Ok(table)
    }

    fn empty(slots: usize) -> HashedTable {
        HashedTable { marks: vec![(0, 0); slots], keys: vec![None; slots], len: 0 }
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

    /// Adds `key` at `distance`, unless it is there. Returns whether it was new.
    #[inline(always)]
    fn insert(&mut self, key: Key, distance: Depth) -> bool {
        let Err(slot) = self.find(key, Depth::MAX) else { return false };
        (self.marks[slot], self.keys[slot]) = ((tag(key.hash64()), distance), Some(key));
        self.len += 1;
        if 3 * self.len > 2 * self.marks.len() {
            self.grow();
        }
        true
    }

    /// Doubles its slots. A table that was sized for its whole space never needs to.
    #[cold]
    fn grow(&mut self) {
        let old = std::mem::replace(self, HashedTable::empty(2 * self.marks.len()));
        for (key, (_, distance)) in old.keys.into_iter().zip(old.marks) {
            if let Some(key) = key {
                self.insert(key, distance);
            }
        }
    }
}

#[inline(always)]
fn tag(hash: u64) -> u8 {
    (hash as u8).max(1)
}

impl GoalSpace {
    /// One cube, solvable or not, from each coset whose distance is in `range`, unless more than
    /// `most` keys would have to be held. A dense `table` has them all; otherwise they are searched
    /// for from the goal.
    pub fn cosets(
        &self,
        table: Option<&GoalTable>,
        range: RangeInclusive<Depth>,
        most: usize,
        simd: Simd,
    ) -> Option<Vec<Cube>> {
        if let Some(GoalTable::Dense(dense)) = table {
            return dense.cosets(&range, most);
        }
        let table = &mut HashedTable::empty(1024);
        let search = BreadthFirst { space: self, table, listed: range, most, monitor: &Silent };
        simd.run(search).expect("only a monitor can stop it")
    }
}

/// Adds to `table` every key up to the end of `listed`. Yields a cube for each key whose distance
/// is in `listed`, or `None` once the table has over `most`.
///
/// A seed's scrambles depend on the order of the cubes: by distance, then by last branch, then by
/// parent.
struct BreadthFirst<'a> {
    space: &'a GoalSpace,
    table: &'a mut HashedTable,
    listed: RangeInclusive<Depth>,
    most: usize,
    monitor: &'a dyn Monitor,
}

impl Routine for BreadthFirst<'_> {
    type Output = Result<Option<Vec<Cube>>, Error>;

    #[inline(always)]
    fn run<K: Kernel>(self, k: K) -> Self::Output {
        let BreadthFirst { space, table, listed, most, monitor } = self;
        let GoalSpace { coord, goals, branches, .. } = space;
        let first = goals.iter().copied().filter(|goal| table.insert(coord.key_of(goal), 0));
        let (mut levels, mut keys) = (vec![Vec::from_iter(first)], Vec::new());
        for distance in 1..=*listed.end() {
            let mut level = Vec::new();
            for branch in branches.within(distance) {
                let effect = branches.cube(branch);
                for parents in levels[usize::from(distance - branches.cost(branch))].chunks(BURST) {
                    keys.clear();
                    for parent in parents {
                        let key = *keys.push_mut(coord.key(k, coord.labels(k, parent), effect));
                        k.prefetch(&table.keys, scale(key.hash64(), table.keys.len()));
                    }
                    for (parent, &key) in parents.iter().zip(&keys) {
                        if table.insert(key, distance) {
                            level.push(parent.compose(effect, k));
                        }
                    }
                    if monitor.is_cancelled() {
                        return Err(Error::Cancelled);
                    } else if table.len > most {
                        return Ok(None);
                    }
                }
            }
            levels.push(level);
            // No branch leads from this level to a later one than the last.
            if let Some(spent) = distance.checked_sub(branches.max_cost())
                && spent < *listed.start()
            {
                levels[usize::from(spent)] = Vec::new();
            }
        }
        Ok(Some(levels.into_iter().skip((*listed.start()).into()).flatten().collect()))
    }
}
