//! The model of two hands as an automaton, which prices a turn with one lookup.
//!
//! A state is all that matters of the turns so far: what each pose of the hands would cost beyond the
//! cheapest. Few such states occur, so each thread finds them and their transitions as it meets them.

use std::{cell::RefCell, collections::HashMap};

use tripole_core::notation::{Layers, Turn};

use super::{
    Model,
    hands::{Hands, Pose, rotation},
};

/// Every price of the model is a multiple of this.
const UNIT: f64 = 0.05;
/// A pose that is this many units behind is never needed: two regrips and their surcharges make up for less.
const HOPELESS: u32 = 120;
/// A thread that has met so many states starts afresh.
const MAX_STATES: usize = 20_000;
/// Each turn of each kind of layers and each face, after a parallel one or not.
const LETTERS: usize = 2 * 3 * 6 * 3;

#[derive(Default)]
struct Automaton {
    /// Each pose, with the units that it is behind.
    states: Vec<Vec<(Pose, u32)>>,
    numbers: HashMap<Vec<(usize, u32)>, u32>,
    /// By state and letter: the next state and the price, once they are known.
    transitions: Vec<[Option<(u32, u16)>; LETTERS]>,
}

pub(super) fn cost(turns: &[Turn]) -> f32 {
    thread_local!(static AUTOMATON: RefCell<Automaton> = RefCell::default());
    AUTOMATON.with_borrow_mut(|automaton| {
        if !(1..MAX_STATES).contains(&automaton.states.len()) {
            *automaton = Automaton::default();
            let mut poses = Vec::new();
            Hands.begin(|grip, pose, price| {
                poses.extend(grip.turns.is_empty().then_some((pose, units(price))))
            });
            automaton.add(poses);
        }
        let (mut state, mut sum, mut last_axis) = (0, 0, None);
        for turn in turns {
            let axis = Some(turn.face().axis());
            let (next, price) = match turn.layers() {
                Layers::Rotation => (0, units(rotation(turn))),
                _ => automaton.follow(state, *turn, last_axis == axis),
            };
            (state, sum, last_axis) =
                (next, sum + price, axis.filter(|_| turn.layers() != Layers::Rotation));
        }
        (f64::from(sum) * UNIT) as f32
    })
}

fn units(price: f64) -> u32 {
    (price / UNIT).round() as u32
}

impl Automaton {
    fn follow(&mut self, state: u32, turn: Turn, parallel: bool) -> (u32, u32) {
        let layer = 6 * turn.layers() as usize + turn.face() as usize;
        let letter = 2 * (3 * layer + usize::from(turn.quarters()) - 1) + usize::from(parallel);
        let (next, price) = self.transitions[state as usize][letter].unwrap_or_else(|| {
            let mut poses = Vec::new();
            for &(pose, behind) in &self.states[state as usize] {
                Hands.turn(pose, turn, parallel, |pose, price| {
                    poses.push((pose, behind + units(price)))
                });
            }
            let transition = self.add(poses);
            *self.transitions[state as usize][letter].insert(transition)
        });
        (next, price.into())
    }

    /// The number of the state that `poses` make, and the price of the cheapest.
    fn add(&mut self, mut poses: Vec<(Pose, u32)>) -> (u32, u16) {
        let least = poses.iter().map(|it| it.1).min().expect("the hands can make any turn");
        poses.iter_mut().for_each(|it| it.1 -= least);
        poses.retain(|it| it.1 < HOPELESS);
        poses.sort_by_key(|&(pose, behind)| (Hands::number(pose), behind));
        poses.dedup_by_key(|it| Hands::number(it.0));
        let key = poses.iter().map(|&(pose, behind)| (Hands::number(pose), behind)).collect();
        let number = *self.numbers.entry(key).or_insert(self.states.len() as u32);
        if number as usize == self.states.len() {
            self.states.push(poses);
            self.transitions.push([None; LETTERS]);
        }
        (number, least as u16)
    }
}
