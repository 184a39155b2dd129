//! Breadth-first search in two bits a pattern: 0 until it is reached, then its distance modulo 3,
//! plus 1. A neighbour is one branch nearer, as near or one branch farther, so that tells which.

use std::{
    ops::{ControlFlow, Range},
    sync::atomic::{AtomicU64, Ordering::Relaxed},
};

use rayon::prelude::*;
use tripole_tables::{Error, Monitor};

use crate::{
    Pattern,
    index::{Index, Neighbours},
};

/// The entries in a word.
pub(crate) const PER_WORD: u64 = 32;
/// The low bit of each entry.
const LOW: u64 = u64::MAX / 3;
/// About how many entries a thread takes at a time.
const TASK: u64 = 1 << 16;

/// The entry for a pattern this many branches from a target.
pub(crate) fn code(distance: usize) -> u64 {
    distance as u64 % 3 + 1
}

/// Entry `number`, given its word.
#[inline(always)]
pub(crate) fn entry(word: u64, number: u64) -> u64 {
    word >> (number % PER_WORD * 2) & 3
}

/// Fills `words`, which are zero, on rayon's current threads. `level` hears how many patterns lie
/// at each distance in turn, and may end the search. Returns how many were reached.
pub(crate) fn fill(
    index: &Index,
    targets: &[Pattern],
    words: &[AtomicU64],
    monitor: &dyn Monitor,
    mut level: impl FnMut(u64) -> ControlFlow<()>,
) -> Result<u64, Error> {
    let (search, numbers) = (TwoBitSearch { index, words }, index.numbers());
    let number = |target| index.locate(target).expect("an index has its own targets").0;
    let mut found: u64 = targets.iter().map(|target| search.reach(number(target), code(0))).sum();
    // By code, the entries that have it.
    let mut coded = [numbers, 0, 0, 0];
    let task = TASK.next_multiple_of(index.row_len());
    for distance in 0.. {
        coded[0] -= found;
        coded[code(distance) as usize] += found;
        if found == 0 || level(found).is_break() || coded[0] == 0 {
            break;
        }
        // Going backward, from the unreached, can stop at the first neighbour that it looks for.
        let is_forward = coded[0] > 2 * coded[code(distance) as usize];
        let reached = AtomicU64::new(numbers - coded[0]);
        let expand = |at: u64| {
            let new = search.expand(at * task..numbers.min((at + 1) * task), distance, is_forward);
            let so_far = reached.fetch_add(new, Relaxed) + new;
            if at.is_multiple_of(64) {
                monitor.advanced(so_far as f64 / numbers as f64);
            }
            if monitor.is_cancelled() { Err(Error::Cancelled) } else { Ok(new) }
        };
        found = (0..numbers.div_ceil(task)).into_par_iter().map(expand).sum::<Result<_, _>>()?;
    }
    Ok(numbers - coded[0])
}

struct TwoBitSearch<'a> {
    index: &'a Index,
    words: &'a [AtomicU64],
}

/// One thread's room for the row in hand.
#[derive(Default)]
struct RowBuffers {
    number: u64,
    /// The places in the row that are to be expanded.
    chosen: Vec<u32>,
    values: Vec<u64>,
    neighbours: Neighbours,
}

impl TwoBitSearch<'_> {
    #[inline(always)]
    fn get(&self, number: u64) -> u64 {
        entry(self.words[(number / PER_WORD) as usize].load(Relaxed), number)
    }

    /// Gives `code` to an entry that has none, or has just been given it. Returns 1 if it had none.
    #[inline(always)]
    fn reach(&self, number: u64, code: u64) -> u64 {
        let word = &self.words[(number / PER_WORD) as usize];
        (entry(word.fetch_or(code << (number % PER_WORD * 2), Relaxed), number) == 0).into()
    }

    /// Does the part of the level after `distance` that starts in `numbers`, which are whole rows.
    /// Returns how many patterns it reached.
    fn expand(&self, numbers: Range<u64>, distance: usize, is_forward: bool) -> u64 {
        let wanted = if is_forward { code(distance) * LOW } else { 0 };
        let (len, mut row, mut found) = (self.index.row_len(), RowBuffers::default(), 0);
        for at in numbers.start / PER_WORD..numbers.end.div_ceil(PER_WORD) {
            let difference = self.words[at as usize].load(Relaxed) ^ wanted;
            let mut chosen = !(difference | difference >> 1) & LOW;
            while chosen != 0 {
                let number = at * PER_WORD + u64::from(chosen.trailing_zeros() / 2);
                chosen &= chosen - 1;
                if !numbers.contains(&number) {
                    continue;
                }
                if number >= (row.number + 1) * len {
                    found += self.expand_row(&mut row, distance, is_forward);
                    row.number = number / len;
                }
                row.chosen.push((number - row.number * len) as u32);
            }
        }
        found + self.expand_row(&mut row, distance, is_forward)
    }

    fn expand_row(&self, row: &mut RowBuffers, distance: usize, is_forward: bool) -> u64 {
        if row.chosen.is_empty() {
            return 0;
        }
        let (index, mut found) = (self.index, 0);
        let after = index.row(row.number, &mut row.values);
        index.neighbours(&row.values, &mut row.neighbours);
        let (now, next, first) = (code(distance), code(distance + 1), row.number * index.row_len());
        for (branch, &base) in row.neighbours.numbers.iter().enumerate() {
            let neighbour =
                |at: u32| base.wrapping_add(after[at as usize * index.branches + branch].into());
            if is_forward {
                for number in row.chosen.iter().map(|&at| neighbour(at)) {
                    if self.get(number) == 0 {
                        found += self.reach(number, next);
                    }
                }
            } else {
                // No neighbour of an unreached pattern is nearer than `distance`, so its code is sure.
                row.chosen.retain(|&at| {
                    let is_next = self.get(neighbour(at)) == now;
                    if is_next {
                        found += self.reach(first + u64::from(at), next);
                    }
                    !is_next
                });
            }
        }
        row.chosen.clear();
        found
    }
}
