//! Many questions to a pole table at once, so that their reads from memory overlap.
//!
//! Questions go through in bursts. Each stage is a short loop of its own over a burst, which keeps
//! its constants in registers and lets the compiler test several keys in one vector.

use tripole_core::{
    Axis, Cube, Depth, StepMask,
    simd::{Bytes, Kernel},
};

use super::{Layered, Poles};
use crate::{
    lens::Posed,
    line::{Line, Shape},
    memory::BURST,
};

/// Room for one round of questions. Keep it and reuse it.
pub struct Questions {
    /// The index of each cube, and a bit for each axis that is asked about.
    asked: Vec<(u16, u8)>,
    /// The framed labels of a burst, and the numbers of their corners.
    labels: [Bytes; BURST],
    numbers: [u32; BURST],
    /// The burst that is being prepared, and the one that is on its way from memory.
    bursts: [Burst; 2],
    /// The three words of each key of a burst, and the seats that they give.
    words: [[u64; BURST]; 3],
    seats: [Layered; BURST],
    hits: Vec<Hit>,
}

#[derive(Clone, Copy)]
struct Burst {
    size: usize,
    /// 4 * the index of a cube + an axis.
    questions: [u16; BURST],
    poses: [u8; BURST],
    lines: [usize; BURST],
    shapes: [Shape; BURST],
}

/// The turns of one axis that the table does not rule out for one cube.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hit {
    /// The cube's index.
    pub cube: usize,
    /// The turns, and perhaps a step that is no turn.
    pub turns: StepMask,
}

impl Questions {
    /// Empty room.
    pub fn new() -> Box<Questions> {
        let shapes = [Shape::default(); _];
        Box::new(Questions {
            asked: Vec::new(),
            labels: [Bytes::default(); _],
            numbers: [0; _],
            bursts: [Burst { size: 0, questions: [0; _], poses: [0; _], lines: [0; _], shapes }; 2],
            words: [[0; _]; _],
            seats: [0; _],
            hits: Vec::new(),
        })
    }

    /// Asks, for each of up to 2^14 cubes in order, about every axis that has one of its `turns`.
    #[inline(always)]
    pub fn ask(&mut self, turns: impl Iterator<Item = StepMask>) {
        let bit = |turns: StepMask, axis| {
            u8::from(!(turns & StepMask::on(axis)).is_empty()) << axis as u8
        };
        let axes = |turns| bit(turns, Axis::UD) | bit(turns, Axis::RL) | bit(turns, Axis::FB);
        self.asked.clear();
        self.asked.extend(turns.enumerate().map(|(cube, turns)| (cube as u16, axes(turns))));
    }
}

impl Poles {
    /// Answers the `questions` about `cubes`, which have `left` moves left, and counts the `reads`.
    ///
    /// The hits are as [`Poles::turns`] gives them. But within the table's reach, a read also says
    /// whether a way home can begin on another axis, and mostly spares the cube's other questions.
    #[inline(always)]
    pub fn sift<'q, K: Kernel>(
        &self,
        k: K,
        cubes: &[impl AsRef<Cube>],
        left: Depth,
        questions: &'q mut Questions,
        reads: &mut u64,
    ) -> &'q [Hit] {
        questions.hits.clear();
        let mut first_only = left <= self.top();
        loop {
            *reads += self.round(k, cubes, left, first_only, questions);
            let Questions { asked, hits, .. } = &mut *questions;
            if !std::mem::take(&mut first_only) {
                return &questions.hits;
            }
            // The hits are in the order of the questions, so none is overwritten before its use.
            let mut count = 0;
            for hit in hits.iter().filter(|hit| hit.turns.contains(Poles::NO_TURN)) {
                let (cube, axes) = asked[hit.cube];
                (asked[count], count) = ((cube, axes & (axes - 1)), count + 1);
            }
            asked.truncate(count);
        }
    }

    /// Adds the hits for each question, or for each cube's first. Yields the number of reads.
    #[inline(always)]
    fn round<K: Kernel>(
        &self,
        k: K,
        cubes: &[impl AsRef<Cube>],
        left: Depth,
        first_only: bool,
        questions: &mut Questions,
    ) -> u64 {
        let Questions { asked, labels, numbers, bursts: [next, last], words, seats, hits } =
            questions;
        let (lens, table) = (self.lens, self.lines());
        let (mut next, mut last, mut asked, mut reads) = (next, last, asked.iter(), 0);
        last.size = 0;
        loop {
            let mut size = 0;
            while size + Axis::ALL.len() <= BURST
                && let Some(&(cube, axes)) = asked.next()
            {
                let unframed = lens.labels(k, cubes[usize::from(cube)].as_ref());
                let mut axes = if first_only { axes & axes.wrapping_neg() } else { axes };
                while axes != 0 {
                    let axis = axes.trailing_zeros() as usize;
                    (labels[size % BURST], numbers[size % BURST]) = lens.frame(k, unframed, axis);
                    next.questions[size % BURST] = 4 * cube + axis as u16;
                    (size, axes) = (size + 1, axes & (axes - 1));
                }
            }
            for (pose, &number) in next.poses.iter_mut().zip(&numbers[..size]) {
                *pose = lens.pose(number);
            }
            for (i, labels) in labels[..size].iter().enumerate() {
                let Posed { hash, pose, .. } = lens.settle(k, labels, next.poses[i]);
                ((next.lines[i], next.shapes[i]), next.poses[i]) =
                    (Shape::of(hash, table.len()), pose);
            }
            for &line in &next.lines[..size] {
                k.prefetch(table, line);
            }
            self.read(table, last, words, seats);
            self.collect(last, seats, left, hits);
            if size == 0 {
                return reads;
            }
            (next.size, reads) = (size, reads + size as u64);
            (next, last) = (last, next);
        }
    }

    /// Finds the seats of each key.
    #[inline(always)]
    fn read(
        &self,
        table: &[Line],
        burst: &Burst,
        words: &mut [[u64; BURST]; 3],
        seats: &mut [Layered; BURST],
    ) {
        let (size, layout) = (burst.size.min(BURST), self.layout);
        for i in 0..size {
            [words[0][i], words[1][i], words[2][i]] = burst.shapes[i].words(&table[burst.lines[i]]);
        }
        for i in 0..size.next_multiple_of(8).min(BURST) {
            seats[i] = layout.read(burst.shapes[i], [words[0][i], words[1][i], words[2][i]]);
        }
    }

    /// Keeps the seats that a turn lands on, and names the turns.
    #[inline(always)]
    fn collect(
        &self,
        burst: &Burst,
        seats: &mut [Layered; BURST],
        left: Depth,
        hits: &mut Vec<Hit>,
    ) {
        const { assert!(BURST <= u64::BITS as usize) };
        let (landings, mut found) = (self.landings(left), 0u64);
        for i in (0..burst.size.min(BURST)).rev() {
            seats[i] &= landings[usize::from(burst.poses[i])];
            found = 2 * found + u64::from(seats[i] != 0);
        }
        while found != 0 {
            let i = found.trailing_zeros() as usize % BURST;
            let question = usize::from(burst.questions[i]);
            let turns = self.steps_to(seats[i], question % 4, burst.poses[i]);
            hits.push(Hit { cube: question / 4, turns });
            found &= found - 1;
        }
    }
}
