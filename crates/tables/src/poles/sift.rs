//! Many questions to a pole table at once, so that their reads from memory overlap.

use tripole_core::{Axis, Cube, Depth, StepMask, simd::Kernel};

use super::{Poles, Seats};
use crate::lens::{Glance, Posed, scale};

/// A question's key is settled, and its word asked for, this many questions after it is glanced at.
const SETTLE_AFTER: usize = 8;
/// Its word is read this many questions after that.
const READ_AFTER: usize = 32;

/// Room for one round of questions. Keep it and reuse it.
pub struct Questions {
    /// 4 * the index of a cube + an axis.
    asked: [u16; Questions::CAPACITY],
    count: usize,
    unsettled: [Glance; SETTLE_AFTER],
    unread: [Unread; READ_AFTER],
    found: [Found; Questions::CAPACITY],
}

#[derive(Clone, Copy, Default)]
struct Unread {
    hash: u64,
    word: usize,
    pose: u8,
}

#[derive(Clone, Copy, Default)]
struct Found {
    question: u16,
    seats: Seats,
    pose: u8,
}

/// The turns of one axis that the table does not rule out for one cube.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hit {
    /// The cube's index.
    pub cube: usize,
    /// The turns, of which there is at least one.
    pub turns: StepMask,
}

impl Questions {
    /// The most questions in a round.
    pub const CAPACITY: usize = 1024;

    /// Empty room.
    pub fn new() -> Box<Questions> {
        Box::new(Questions {
            asked: [0; _],
            count: 0,
            unsettled: Default::default(),
            unread: Default::default(),
            found: [Found::default(); _],
        })
    }

    /// Adds a question about the cube with this index, if it is `wanted`.
    #[inline(always)]
    pub fn ask(&mut self, cube: usize, axis: Axis, wanted: bool) {
        self.asked[self.count] = 4 * cube as u16 + axis as u16;
        self.count += usize::from(wanted);
    }

    /// How many wait for an answer.
    pub fn count(&self) -> usize {
        self.count
    }
}

impl Poles {
    /// Answers and removes the `questions` about `cubes`, which have `left` moves left. Each takes
    /// one read. The hits are in the order of their questions, and as [`Poles::turns`] gives them.
    #[inline(always)]
    pub fn sift<K: Kernel>(
        &self,
        k: K,
        cubes: &[impl AsRef<Cube>],
        left: Depth,
        questions: &mut Questions,
    ) -> impl Iterator<Item = Hit> {
        let Questions { asked, count, unsettled, unread, found } = questions;
        let (lens, table, layout) = (self.lens, &*self.words, self.layout);
        let (asked, landings) = (&asked[..std::mem::take(count)], self.landings(left));
        let mut hits = 0;
        // Each stage works on an earlier question than the one after it, and frees its place.
        for now in 0..asked.len() + SETTLE_AFTER + READ_AFTER {
            if let Some(&question) = asked.get(now.wrapping_sub(SETTLE_AFTER + READ_AFTER)) {
                let Unread { hash, word, pose } = unread[now % READ_AFTER];
                let layers = layout.seats(table[word], hash);
                let [upper, lower] = landings[usize::from(lens.seats(pose)[0] % 16)];
                let seats = layers[0] & upper | layers[1] & lower;
                found[hits % Questions::CAPACITY] = Found { question, seats, pose };
                hits += usize::from(seats != 0);
            }
            if now.wrapping_sub(SETTLE_AFTER) < asked.len() {
let Posed { hash, pose, .. } = lens.settle(k, &unsettled[now % SETTLE_AFTER]);
                let word = scale(hash, table.len());
                k.prefetch(table, word);
                unread[now % READ_AFTER] = Unread { hash, word, pose };
            }
            if let Some(&question) = asked.get(now) {
                let (cube, axis) = (usize::from(question / 4), usize::from(question % 4));
                unsettled[now % SETTLE_AFTER] = lens.glance(k, cubes[cube].as_ref(), axis);
            }
        }
        found[..hits].iter().map(|&Found { question, seats, pose }| Hit {
            cube: usize::from(question / 4),
            turns: self.steps_to(seats, usize::from(question % 4), pose),
        })
    }
}
