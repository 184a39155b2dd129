//! Breadth-first search that keeps whole states, for the first depths of a space of any size.

use std::{collections::VecDeque, sync::Mutex};

use hashbrown::{HashTable, hash_table::Entry};
use rayon::prelude::*;
use tripole_core::simd::{Bytes, Simd};
use tripole_tables::{Error, Monitor, Silent};

use crate::{
    Space,
    layout::{Child, hash},
};

/// A level is cut by hash into this many shards, which threads fill side by side.
pub(crate) const SHARDS: usize = 64;
/// The children that a thread makes at a time.
const BATCH: usize = 8192;

/// States, numbered as they came.
#[derive(Default)]
pub(crate) struct StateSet {
    /// One after another.
    pub states: Vec<Bytes>,
    numbers: HashTable<u32>,
}

fn nth(states: &[Bytes], number: u32, width: usize) -> &[Bytes] {
    &states[number as usize * width..][..width]
}

impl StateSet {
    pub fn len(&self) -> usize {
        self.numbers.len()
    }

    #[inline]
    pub fn find(&self, state: &[Bytes], hash: u64) -> Option<u32> {
        let is_it = |&number: &u32| match state {
            [vector] => self.states[number as usize] == *vector,
            _ => nth(&self.states, number, state.len()) == state,
        };
        self.numbers.find(hash, is_it).copied()
    }

    /// The number of `state`, which is added if it is new.
    #[inline]
    pub fn insert(&mut self, state: &[Bytes], state_hash: u64) -> u32 {
        let (next, known) = (self.len() as u32, |&n: &u32| nth(&self.states, n, state.len()));
        match self.numbers.entry(state_hash, |n| known(n) == state, |n| hash(known(n))) {
            Entry::Occupied(entry) => *entry.get(),
            Entry::Vacant(entry) => {
                entry.insert(next);
                self.states.extend_from_slice(state);
                next
            }
        }
    }
}

/// Some of the states at one distance.
#[derive(Default)]
pub(crate) struct LevelShard {
    pub set: StateSet,
    /// For each state, the last branch of some shortest path from a target. Empty at distance 0.
    pub last_branches: Vec<u16>,
}

/// The states at one distance.
pub(crate) type StateLevel = Vec<LevelShard>;

pub(crate) fn count(level: &StateLevel) -> u64 {
    level.iter().map(|shard| shard.set.len() as u64).sum()
}

fn shard_of(hash: u64) -> usize {
    // The hash table uses the lowest bits and the top seven.
    (hash >> 48) as usize % SHARDS
}

/// A search outward from a space's targets, on rayon's current threads.
pub(crate) struct Levels<'a> {
    space: &'a Space,
    simd: Simd,
    /// The latest levels, newest first: all that a branch from one of them can lead back to.
    pub latest: VecDeque<StateLevel>,
    /// The states at each distance so far.
    pub counts: Vec<u64>,
    /// What the dearest basic branch costs.
    pub stride: usize,
}

impl<'a> Levels<'a> {
    /// The search with only the targets found.
    pub fn new(space: &'a Space, simd: Simd) -> Levels<'a> {
        let mut first: StateLevel = (0..SHARDS).map(|_| LevelShard::default()).collect();
        for goal in space.goals.chunks_exact(space.layout.width) {
            first[shard_of(hash(goal))].set.insert(goal, hash(goal));
        }
        let stride =
            space.basic.iter().map(|&branch| space.costs[branch].into()).max().unwrap_or(1);
        Levels { space, simd, counts: vec![count(&first)], latest: [first].into(), stride }
    }

    /// About how many bytes a state takes, with the spare room of its vectors and hash table.
    pub fn bytes_per_state(space: &Space) -> f64 {
        (32 * space.layout.width + 2) as f64 * 1.1 + 10.0
    }

    /// Whether there are no more states.
    pub fn is_done(&self) -> bool {
        self.latest.iter().take(self.stride).all(|level| count(level) == 0)
    }

    /// Finds the next level.
    pub fn advance(&mut self, monitor: &dyn Monitor) -> Result<(), Error> {
        let level = self.next_shards(|_| true, monitor)?;
        self.counts.push(count(&level));
        self.latest.push_front(level);
        self.latest.truncate(2 * self.stride);
        Ok(())
    }

    /// The shards of the next level that are `wanted`. The others are left empty.
    pub fn next_shards(
        &self,
        wanted: impl Fn(usize) -> bool + Sync,
        monitor: &dyn Monitor,
    ) -> Result<StateLevel, Error> {
        let (space, width) = (self.space, self.space.layout.width);
        let shards: Vec<Mutex<LevelShard>> = (0..SHARDS).map(|_| Mutex::default()).collect();
        for (cost, level) in (1..).zip(self.latest.iter().take(self.stride)) {
            let branches = space.basic.iter().filter(|&&branch| space.costs[branch] == cost);
            let branches: Vec<u16> = branches.map(|&branch| branch as u16).collect();
            let parents = BATCH / branches.len().max(1);
            let of_parent = |parent| branches.iter().map(move |&branch| Child { parent, branch });
            let children: Vec<Child> =
                (0..(parents as u64).min(count(level)) as u16).flat_map(of_parent).collect();
            let batches = level.iter().flat_map(|shard| shard.set.states.chunks(parents * width));
            let batches: Vec<&[Bytes]> = batches.collect();
            let add = |parents: &&[Bytes]| {
                let children = &children[..parents.len() / width * branches.len()];
                self.add_children(parents, children, &wanted, &shards);
                if monitor.is_cancelled() { Err(Error::Cancelled) } else { Ok(()) }
            };
            // Small levels stay on this thread: they are done before another would wake, and
            // `Growth::survey` may be called under a lock.
            match count(level) < SURVEYED {
                true => batches.iter().try_for_each(add)?,
                false => batches.par_iter().try_for_each(add)?,
            }
        }
        let settled = |shard: Mutex<LevelShard>| {
            let mut shard = shard.into_inner().expect(UNPOISONED);
            shard.set.states.shrink_to_fit();
            shard
        };
        Ok(shards.into_iter().map(settled).collect())
    }

    fn add_children(
        &self,
        parents: &[Bytes],
        children: &[Child],
        wanted: impl Fn(usize) -> bool,
        shards: &[Mutex<LevelShard>],
    ) {
        let mut made = Vec::new();
        self.space.layout.expand(self.simd, parents, children, &mut made);
        let mut new: Vec<(u64, &[Bytes], u16)> = Vec::with_capacity(children.len());
        for (state, child) in made.chunks_exact(self.space.layout.width).zip(children) {
            let hash = hash(state);
            let has = |level: &StateLevel| level[shard_of(hash)].set.find(state, hash).is_some();
            if wanted(shard_of(hash)) && !self.latest.iter().any(has) {
                new.push((hash, state, child.branch));
            }
        }
        new.sort_unstable_by_key(|&(hash, ..)| shard_of(hash));
        for run in new.chunk_by(|a, b| shard_of(a.0) == shard_of(b.0)) {
            let mut shard = shards[shard_of(run[0].0)].lock().expect(UNPOISONED);
            for &(hash, state, branch) in run {
                if shard.set.insert(state, hash) as usize == shard.last_branches.len() {
                    shard.last_branches.push(branch);
                }
            }
        }
    }
}

const UNPOISONED: &str = "nothing panics under this lock";

/// A survey ends with the first level that has this many children.
const SURVEYED: u64 = 4096;

/// How many states lie at each distance: counted near the targets, and extrapolated beyond.
#[derive(Clone, Debug)]
pub(crate) struct Growth {
    counted: Vec<u64>,
    /// What each later level is to the one a `period` before it.
    ratio: f64,
    period: usize,
}

impl Growth {
    /// The growth that a short search shows.
    pub fn survey(space: &Space, simd: Simd) -> Growth {
        let mut levels = Levels::new(space, simd);
        let is_small = |levels: &Levels<'_>| levels.counts.iter().sum::<u64>() < SURVEYED;
        while !levels.is_done() && (is_small(&levels) || levels.counts.len() <= levels.stride) {
            levels.advance(&Silent).expect("nothing cancels it");
        }
        Growth::of(&levels)
    }

    pub fn of(levels: &Levels<'_>) -> Growth {
        let (counted, period) = (levels.counts.clone(), levels.stride);
        let mut sums = counted.rchunks(period).map(|counts| counts.iter().sum::<u64>() as f64);
        let (last, before) = (sums.next().unwrap_or(0.0), sums.next().unwrap_or(1.0));
        Growth { counted, ratio: last / before.max(1.0), period }
    }

    pub fn at(&self, distance: usize) -> f64 {
        let periods = (distance + 1).saturating_sub(self.counted.len()).div_ceil(self.period);
        let known = distance.checked_sub(periods * self.period).map_or(0, |it| self.counted[it]);
        known as f64 * self.ratio.powi(periods as i32)
    }

    pub fn within(&self, distance: usize) -> f64 {
        (0..=distance).map(|distance| self.at(distance)).sum()
    }
}
