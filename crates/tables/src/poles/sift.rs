//! Many questions to a pole table at once, so that their reads from memory overlap.

use tripole_core::{Axis, Cube, Depth, StepMask, simd::Kernel};

use super::{Poles, Seats};
use crate::{
    lens::{Glance, Posed},
    line::Shape,
    memory::BURST,
};

/// Room for one round of questions. Keep it and reuse it.
pub struct Questions {
    /// 4 * the index of a cube + an axis.
    asked: [u16; Questions::CAPACITY],
    count: usize,
    glances: [Glance; BURST],
    /// The burst that is being prepared, and the one that is on its way from memory.
    bursts: [Burst; 2],
    found: [Found; Questions::CAPACITY],
}

#[derive(Clone, Copy)]
struct Burst {
    shapes: [Shape; BURST],
    lines: [usize; BURST],
    poses: [u8; BURST],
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
            glances: [Glance::default(); _],
            bursts: [Burst { shapes: [Shape::default(); _], lines: [0; _], poses: [0; _] }; 2],
            found: [Found::default(); _],
        })
    }

    /// Adds a question about the cube with this index for each axis that has one of `turns`.
    #[inline(always)]
    pub fn ask(&mut self, cube: usize, turns: StepMask) {
        let (room, mut count) = (&mut self.asked[self.count..][..3], 0);
        for axis in Axis::ALL {
            room[count % 3] = 4 * cube as u16 + axis as u16;
            count += usize::from(!(turns & StepMask::on(axis)).is_empty());
        }
        self.count += count;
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
        let Questions { asked, count, glances, bursts: [next, last], found } = questions;
        let (lens, table, layout) = (self.lens, self.lines(), self.layout);
        let (asked, landings) = (&asked[..std::mem::take(count)], self.landings(left));
        let (mut next, mut last, mut waiting, mut hits) = (next, last, &asked[..0], 0);
        for asked in asked.chunks(BURST).chain([&asked[..0]]) {
            let size = asked.len().min(BURST);
            for (glance, &question) in glances.iter_mut().zip(asked) {
                let (cube, axis) = (usize::from(question / 4), usize::from(question % 4));
                *glance = lens.glance(k, cubes[cube].as_ref(), axis);
            }
            for i in 0..size {
                let Posed { hash, pose, .. } = lens.settle(k, &glances[i]);
                ((next.lines[i], next.shapes[i]), next.poses[i]) = (Shape::of(hash, table.len()), pose);
            }
            for &line in &next.lines[..size] {
                k.prefetch(table, line);
            }
            for (i, &question) in waiting.iter().enumerate().take(BURST) {
                let (layers, pose) = (layout.seats(last.shapes[i], &table[last.lines[i]]), last.poses[i]);
                let [upper, lower] = landings[usize::from(pose)];
                let seats = layers[0] & upper | layers[1] & lower;
                found[hits % Questions::CAPACITY] = Found { question, seats, pose };
                hits += usize::from(seats != 0);
            }
            (next, last, waiting) = (last, next, asked);
        }
        found[..hits].iter().map(|&Found { question, seats, pose }| Hit {
            cube: usize::from(question / 4),
            turns: self.steps_to(seats, usize::from(question % 4), pose),
        })
    }
}
