//! Filling a dense table, breadth first. A row's 24 entries move together, as the bits of a word.

use std::{array::from_fn, time::Duration};

use tripole_core::{
    Branch, Depth,
    simd::{Kernel, Routine, Simd},
};

use super::{
    DenseTable, entry,
    index::{LANES, PieceIndex},
};
use crate::{
    Error, Monitor, Table,
    goal::GoalSpace,
    memory::{Pages, Words},
};

/// Roughly how long one core takes to build the dense table of `space`.
pub(in crate::goal) fn build_time(space: &GoalSpace, index: &PieceIndex) -> Duration {
    let branches = space.branches.all().count() as f64;
    Duration::from_secs_f64(3e-4 + index.rows() as f64 * (200.0 + 8.0 * branches) * 1e-9)
}

/// Builds it, on one thread.
pub(in crate::goal) fn build(
    space: &GoalSpace,
    index: &PieceIndex,
    simd: Simd,
    monitor: &dyn Monitor,
) -> Result<Table, Error> {
    let mut pages = Pages::new(2 * index.rows())?;
    let entries = simd.run(Flood { space, index, words: pages.as_mut_slice(), monitor })?;
    Ok(Table { words: Words::Private(pages), entries, parameters: [0; 64] })
}

/// Yields how many entries it has reached.
struct Flood<'a> {
    space: &'a GoalSpace,
    index: &'a PieceIndex,
    words: &'a mut [u64],
    monitor: &'a dyn Monitor,
}

impl Routine for Flood<'_> {
    type Output = Result<u64, Error>;

    #[inline(always)]
    fn run<K: Kernel>(self, k: K) -> Self::Output {
        let Flood { space, index, words, monitor } = self;
        let (branches, rows) = (&space.branches, index.rows());
        let moved_sets = moved_sets(index);
        // For this distance and the next few in turn, and by row: the entries that a path reaches.
        let levels = usize::from(branches.max_cost()) + 1;
        let mut reached = vec![0u32; levels * rows];
        let mut known = vec![0u32; rows];
        for goal in &space.goals {
            let locations = index.locate(goal);
            reached[index.row_of(&locations)] |= 1 << locations[index.last().0];
        }
        words.fill(u64::MAX);
        let (mut entries, mut farthest) = (0, 0);
        for distance in 0..DenseTable::FAR {
            if monitor.is_cancelled() {
                return Err(Error::Cancelled);
            } else if distance > farthest + branches.max_cost() {
                break;
            }
            let level = |cost: Depth| usize::from(distance + cost) % levels * rows;
            let mut targets = vec![Vec::new(); moved_sets.len()];
            for branch in branches.all() {
                targets[branch.index() / LANES].push((lane(branch), level(branches.cost(branch))));
            }
            let here = level(0);
            for row in 0..rows {
                let new = std::mem::take(&mut reached[here + row]) & !known[row];
                if new == 0 {
                    continue;
                }
                known[row] |= new;
                (entries, farthest) = (entries + u64::from(new.count_ones()), distance);
                write(&mut words[2 * row..][..2], new, distance);
                let locations = index.locations_of(row as u32);
                for (block, (moved, targets)) in moved_sets.iter().zip(&targets).enumerate() {
                    let rows = index.rows_of(k, &index.moved(block, &locations));
                    let mut sets = [0; LANES];
                    for (moved, byte) in moved.iter().zip(new.to_le_bytes()) {
                        for (set, part) in sets.iter_mut().zip(&moved[usize::from(byte)]) {
                            *set |= part;
                        }
                    }
                    for &(lane, level) in targets {
                        reached[level + rows[lane % LANES] as usize] |= sets[lane % LANES];
                    }
                }
            }
            monitor.advanced(entries as f64 / space.keys);
        }
        Ok(entries)
    }
}

fn lane(branch: Branch) -> usize {
    branch.index() % LANES
}

/// Gives `distance` to a set of the entries of a row, which are still [`DenseTable::FAR`].
#[inline(always)]
fn write(row: &mut [u64], mut set: u32, distance: Depth) {
    while set != 0 {
        let (word, shift) = entry(set.trailing_zeros() as u8);
        row[word] ^= u64::from(distance ^ DenseTable::FAR) << shift;
        set &= set - 1;
    }
}

/// By 32 branches, byte of a set of the last piece's locations, and its value: the set after each
/// branch.
fn moved_sets(index: &PieceIndex) -> Vec<[[[u32; LANES]; 256]; 3]> {
    let of_block = |after: &[[[u8; LANES]; 24]; 2]| {
        from_fn(|byte| {
            let locations = &after[index.last().1 as usize][8 * byte..];
            let mut sets = [[0; LANES]; 256];
            for value in 1..256_usize {
                let (lowest, rest) = (value.trailing_zeros() as usize, value & (value - 1));
                sets[value] = from_fn(|lane| sets[rest][lane] | 1 << locations[lowest][lane]);
            }
            sets
        })
    };
    index.after.iter().map(of_block).collect()
}
