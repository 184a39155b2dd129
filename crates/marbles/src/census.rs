//! Counting the boards at each distance, by breadth-first search with two bits a board.
//!
//! A board is the place of marble 0 (its *plane*) and the rank of the other marbles, read round
//! the ring from there. So a rotation keeps the rank and is made for 32 boards at once, and most
//! switches change two neighbouring digits of the rank, with no need to unrank it.

use std::{
    iter,
    sync::atomic::{AtomicU64, Ordering::Relaxed},
};

use rayon::prelude::*;
use tripole_core::Perm;

use crate::Board;

/// The low bit of each board in a word. A board's two bits are:
///
/// ```text
/// 00 not reached    01 waiting, at an even distance
/// 11 done           10 waiting, at an odd distance
/// ```
const LOW: u64 = u64::MAX / 3;
const PER_WORD: u64 = 32;

/// The words that a thread takes at a time.
const CHUNK: usize = 1 << 12;

/// The memory for a census could not be had.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("there is not enough memory for a census of {0} marbles")]
pub struct TooLarge(usize);

/// The boards that need the same number of moves.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Level {
    /// How many moves they need.
    pub distance: u32,
    /// How many there are.
    pub count: u64,
    /// The first [`Level::EXAMPLES`] of them, in an order that does not depend on the threads.
    pub examples: Vec<Board>,
}

impl Level {
    /// The most boards that a level shows.
    pub const EXAMPLES: usize = 20;
}

/// A search outward from the solved board, on rayon's current threads, that yields each level.
pub struct Census {
    size: usize,
    /// The planes, one after another, each padded to whole words.
    words: Vec<AtomicU64>,
    distance: u32,
}

/// What some words held of the level in hand.
#[derive(Default)]
struct Tally {
    count: u64,
    examples: Vec<(usize, u64)>,
}

impl Census {
    /// The memory that a census of `size` marbles takes. `None` if it is beyond any machine.
    pub fn bytes(size: usize) -> Option<u64> {
        let plane = |others| Perm::count(others).div_ceil(PER_WORD) * 8;
        (size <= Perm::CAPACITY).then(|| size.max(1) as u64 * plane(size.saturating_sub(1)))
    }

    /// Takes the memory for a census of `size` marbles.
    pub fn new(size: usize) -> Result<Census, TooLarge> {
        let len = Census::bytes(size).and_then(|bytes| usize::try_from(bytes / 8).ok());
        let len = len.ok_or(TooLarge(size))?;
        let mut words = Vec::new();
        words.try_reserve_exact(len).map_err(|_| TooLarge(size))?;
        words.resize_with(len, AtomicU64::default);
        words[0] = AtomicU64::new(1);
        Ok(Census { size, words, distance: 0 })
    }

    fn plane(&self, plane: usize) -> &[AtomicU64] {
        let len = self.words.len() / self.size;
        &self.words[plane * len..][..len]
    }

    /// Marks the boards one move before the waiting ones of a plane, and those as done.
    fn expand(&self, plane: usize) -> Tally {
        let switch = Switch::new(self.size, plane);
        let (switched, unrotated) = (self.plane(switch.plane), self.plane((plane + 1) % self.size));
        let (now, next) = (self.distance % 2, 1 - self.distance % 2);
        // While a level is in hand, a board that is not reached can only become `next`, so it does
        // no harm if another thread gets there between the load and the store.
        let reach = |word: &AtomicU64, boards: u64| {
            let bits = word.load(Relaxed);
            let new = boards & !(bits | bits >> 1);
            if new != 0 {
                word.fetch_or(new << next, Relaxed);
            }
        };
        let expand_chunk = |(chunk, words): (usize, &[AtomicU64])| {
            let mut tally = Tally::default();
            for (word, at) in words.iter().zip(chunk * CHUNK..) {
                let bits = word.load(Relaxed);
                let waiting = bits >> now & !(bits >> next) & LOW;
                if waiting == 0 {
                    continue;
                }
                word.fetch_or(waiting << next, Relaxed);
                reach(&unrotated[at], waiting);
                for rank in ranks(at, waiting) {
                    let other = switch.apply(rank);
                    reach(&switched[(other / PER_WORD) as usize], 1 << (other % PER_WORD * 2));
                    tally.add(plane, rank);
                }
            }
            tally
        };
        let chunks = self.plane(plane).par_chunks(CHUNK).enumerate();
        chunks.map(expand_chunk).reduce(Tally::default, Tally::join)
    }

    fn board(&self, (plane, rank): (usize, u64)) -> Board {
        let others = Perm::unrank(self.size - 1, rank).items(self.size - 1).map(|item| item + 1);
        let mut board = Board(iter::once(0).chain(others).collect());
        board.0.rotate_right(plane);
        board
    }
}

impl Iterator for Census {
    type Item = Level;

    fn next(&mut self) -> Option<Level> {
        let distance = self.distance;
        let (count, examples) = if self.size < 2 {
            (u64::from(distance == 0), vec![Board::solved(self.size)])
        } else {
            let planes = (0..self.size).map(|plane| self.expand(plane));
            let Tally { count, examples } = planes.fold(Tally::default(), Tally::join);
            (count, examples.into_iter().map(|example| self.board(example)).collect())
        };
        self.distance += 1;
        (count > 0).then_some(Level { distance, count, examples })
    }
}

/// The ranks of the boards whose low bits are set in `boards`, which is word `at` of a plane.
fn ranks(at: usize, mut boards: u64) -> impl Iterator<Item = u64> {
    iter::from_fn(move || {
        let bit = (boards != 0).then(|| boards.trailing_zeros())?;
        boards &= boards - 1;
        Some(at as u64 * PER_WORD + u64::from(bit / 2))
    })
}

impl Tally {
    fn add(&mut self, plane: usize, rank: u64) {
        self.count += 1;
        if self.examples.len() < Level::EXAMPLES {
            self.examples.push((plane, rank));
        }
    }

    fn join(mut self, later: Tally) -> Tally {
        self.count += later.count;
        self.examples.extend(later.examples);
        self.examples.truncate(Level::EXAMPLES);
        self
    }
}

/// What a switch does to the boards of one plane.
struct Switch {
    /// The plane that they go to.
    plane: usize,
    /// How many marbles a rank describes.
    others: usize,
    /// The value of the lower of the two digits that change.
    unit: u64,
    /// What is added to a rank, for each value of those two digits.
    changes: Vec<i64>,
}

impl Switch {
    fn new(size: usize, plane: usize) -> Switch {
        let others = size - 1;
        if plane < 2 {
            return Switch { plane: 1 - plane, others, unit: 0, changes: Vec::new() };
        }
        // The marbles before marble 0 are the last `plane` of the ring; the first two of them swap.
        let unit = Perm::count(plane - 2);
        let change = |rank| Perm::unrank(plane, rank).swap(0, 1).rank(plane) as i64 - rank as i64;
        let changes = (0..Perm::count(plane) / unit).map(|digits| change(digits * unit)).collect();
        Switch { plane, others, unit, changes }
    }

    #[inline]
    fn apply(&self, rank: u64) -> u64 {
        let others = self.others;
        // When marble 0 itself is switched, the ring is read from one marble later or earlier.
        match self.plane {
            0 => Perm::unrank(others, rank).rotate_right(others).rank(others),
            1 => Perm::unrank(others, rank).rotate_left(others).rank(others),
            _ => {
                let digits = rank / self.unit % self.changes.len() as u64;
                rank.wrapping_add_signed(self.changes[digits as usize])
            }
        }
    }
}
