//! Scrambles as the WCA wants them: of positions that are all as likely, and none too easy.

use std::{ops::ControlFlow, sync::atomic::AtomicBool};

use tripole_core::{Depth, Scrambler};
use tripole_search::Effort;

use super::{Event, Position};
use crate::{ExactTable, Path, Pattern, Problem, layout::orbits};

/// The length of a scramble without a Pyraminx's tips. It is the most that any position needs, so
/// that a scramble does not give away a short solution.
const LENGTH: Depth = 11;

/// An endless, seeded stream of random positions, each with moves that make it.
pub struct Scrambles<'a> {
    event: Event,
    problem: &'a Problem,
    table: &'a ExactTable,
    /// The places among which the moves shift pieces, and whether they twist any there.
    parts: Vec<(Vec<usize>, bool)>,
    random: Scrambler,
}

impl Event {
    /// The fewest moves that a scrambled position may need, by the WCA's regulation 4b3.
    pub const fn least_distance(self) -> Depth {
        [4, 6, 7][self as usize]
    }
}

impl<'a> Scrambles<'a> {
    /// The stream for `seed`. The problem is the event's usual one, and `table` is its own.
    pub fn new(event: Event, problem: &'a Problem, table: &'a ExactTable, seed: u64) -> Self {
        let effects: Vec<_> = problem.steps.iter().map(|step| step.effect.clone()).collect();
        let part = |places: Vec<usize>| {
            let twists = effects.iter().any(|it| places.iter().any(|&at| it.0[at].twist != 0));
            (places, twists)
        };
        let parts = orbits(event.puzzle().solved.0.len(), &effects).into_iter().map(part).collect();
        Scrambles { event, problem, table, parts, random: Scrambler::new(seed) }
    }

    /// The puzzle taken apart and put together at random, which may be impossible to solve.
    fn assembly(&mut self) -> Pattern {
        let mut pattern = self.event.puzzle().solved.clone();
        for (places, twists) in &self.parts {
            let mut pieces = pattern.restricted(places).0;
            self.random.shuffle(&mut pieces);
            for (&place, piece) in places.iter().zip(pieces) {
                let twist = if *twists { self.random.below(piece.class.modulus.into()) } else { 0 };
                pattern.0[place] = piece.twisted(twist as u8);
            }
        }
        pattern
    }

    /// A random one of the usual length's solutions of a new assembly, if that is a fit position.
    fn attempt(&mut self) -> Option<Path> {
        let start = self.problem.start(self.assembly())?;
        let never = AtomicBool::new(false);
        let effort = Effort::new(&never, None);
        let meter = &mut effort.meter();
        let descent = self.table.descend(self.problem, &start, meter);
        let mut descent = descent.filter(|it| it.length() >= self.event.least_distance())?;
        let mut paths = Vec::new();
        for length in (LENGTH..).map(|length| length + start.spent) {
            let mut keep = |path| {
                paths.push(path);
                ControlFlow::Continue(())
            };
            let from = (self.problem, &start, &mut descent);
            let _ = self.table.search(from, (length, usize::MAX), meter, &mut keep);
            if !paths.is_empty() {
                break;
            }
        }
        Some(paths.swap_remove(self.random.below(paths.len())))
    }
}

impl Iterator for Scrambles<'_> {
    type Item = (Position, String);

    /// What solves a position makes its inverse, which is as random and as far from solved.
    fn next(&mut self) -> Option<(Position, String)> {
        let path = std::iter::repeat_with(|| self.attempt()).flatten().next()?;
        let turns = path.iter().map(|&step| self.problem.step(step).turn);
        Some((
            self.event.data().packing.after(&self.event.solved(), turns),
            self.problem.text(&path),
        ))
    }
}
