//! A solution of the 3x3x3 as it will be printed, and its replay.

use std::{
    fmt,
    hash::{Hash, Hasher},
};

use tripole_core::{
    Cube, Face, Grip,
    notation::{Frame, HeldCube, Layers, Turn},
};

use super::{plan::Plan, request::Request};
use crate::Replay;

/// Some counted turns between two free turns of U. Two with the same counted turns are equal.
#[derive(Clone, Debug)]
pub(super) struct Solution {
    /// The quarters of the free turn before.
    before: u8,
    turns: Vec<Turn>,
    /// The rotations that bring U back on top for the free turn after, and the quarters of that.
    after: (&'static [Turn], u8),
    /// Which of the plan's ways it meets.
    way: usize,
}

impl Solution {
    /// `turns`, after a free turn of `before` quarters. The replay works out the rest.
    pub fn new(before: u8, turns: Vec<Turn>) -> Solution {
        Solution { before, turns, after: (&[], 0), way: 0 }
    }

    /// Its counted turns.
    pub fn turns(&self) -> &[Turn] {
        &self.turns
    }

    /// The same solution with its counted turns written as `turns`, which may begin with a rotation.
    pub fn respelled(&self, turns: Vec<Turn>) -> Solution {
        Solution::new(self.before, turns)
    }

    /// Which of the plan's ways it meets, once it has been replayed.
    pub fn way(&self) -> usize {
        self.way
    }

    /// Plays it on `cube`, with the first free last turn that makes it meet one of the plan's ways.
    pub fn replay(&mut self, cube: &Cube, request: &Request, plan: &Plan) -> Replay {
        let first_turns = turn_of_u(self.before).into_iter().chain(self.turns.iter().copied());
        let held = play(HeldCube::new(*cube), first_turns);
        let ending = |quarters: u8| {
            let regrip = if quarters == 0 { &[] } else { bring_u_up(held.frame) };
            let end = play(held, regrip.iter().copied().chain(turn_of_u(quarters))).fixed;
            Some(((regrip, quarters), plan.ways.iter().position(|way| way.goal.contains(&end))?))
        };
        let is_allowed = self
            .turns
            .iter()
            .skip_while(|turn| turn.layers() == Layers::Rotation)
            .all(|&turn| request.moves.allows(turn));
        let found = (0..if request.auf { 4 } else { 1 }).find_map(ending).filter(|_| is_allowed);
        let Some(found) = found else { return Replay::Wrong };
        (self.after, self.way) = found;
        match request.auf && self.counts_a_free_turn(held.frame) {
            true => Replay::Redundant,
            false => Replay::Sound,
        }
    }

    /// Whether it counts a turn that could be part of a free one, given how it leaves the cube held.
    fn counts_a_free_turn(&self, end: Frame) -> bool {
        let runs = || self.turns.chunk_by(|a, b| a.face().axis() == b.face().axis());
        let turns_face = |run: Option<&[Turn]>, face| {
            run.into_iter().flatten().any(|it| (it.layers(), it.face()) == (Layers::Face, face))
        };
        turns_face(runs().next(), Face::U) || turns_face(runs().next_back(), end.side(Face::U))
    }
}

impl fmt::Display for Solution {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let free = |quarters| turn_of_u(quarters).map(|turn| (turn, true));
        let plain = self.turns.iter().chain(self.after.0).map(|&turn| (turn, false));
        let all = free(self.before).into_iter().chain(plain).chain(free(self.after.1));
        all.enumerate().try_for_each(|(place, (turn, is_free))| {
            if place > 0 {
                f.write_str(" ")?;
            }
            if is_free { write!(f, "({turn})") } else { turn.fmt(f) }
        })
    }
}

impl PartialEq for Solution {
    fn eq(&self, other: &Solution) -> bool {
        self.turns == other.turns
    }
}

impl Eq for Solution {}

impl Hash for Solution {
    fn hash<H: Hasher>(&self, state: &mut H) {
        let byte = |it: &Turn| (it.layers() as u8) << 5 | (it.face() as u8) << 2 | it.quarters();
        self.turns.iter().for_each(|turn| state.write_u8(byte(turn)));
    }
}

fn play(HeldCube { fixed, mut frame }: HeldCube, turns: impl Iterator<Item = Turn>) -> HeldCube {
    HeldCube { fixed: fixed.after(turns.filter_map(|turn| frame.apply(turn))), frame }
}

fn turn_of_u(quarters: u8) -> Option<Turn> {
    (quarters > 0).then(|| Turn::new(Layers::Face, Face::U, quarters))
}

/// The rotations that bring the U centre back on top, after slices have carried it off.
fn bring_u_up(frame: Frame) -> &'static [Turn] {
    let brings = |grip: &&Grip| grip.symmetry.face(frame.side(Face::U)) == Face::U;
    &Grip::all().iter().find(brings).expect("some rotation brings each side up").turns
}
