//! A model of two hands on a cube. `docs/inside/hands.md` explains it, and quotes some of these numbers.
//!
//! The unit is a flick of U with the index finger. The tables are for the right hand; the left
//! makes the mirror images of the same turns.

use tripole_core::{
    Face::{self, B, D, F, L, R, U},
    Grip,
    notation::{Frame, Layers, Turn},
};

use super::Model;

/// A quarter turn of R or L with the wrist.
const WRIST_QUARTER: f64 = 0.9;
/// A half turn with the wrist.
const WRIST_HALF: f64 = 1.4;
/// Added to a wrist turn of the left hand: the model is right-handed.
const LEFT_WRIST: f64 = 0.15;
/// Added to a wide wrist turn.
const WIDE_WRIST: f64 = 0.15;
/// Added to a wide turn with a finger.
const WIDE_FLICK: f64 = 0.6;
/// Added when the wrist that held the cube becomes the one that turns.
const HANDOVER: f64 = 0.4;
/// Added to a wrist turn while the other hand holds the cube away from home.
const POOR_HOLD: f64 = 0.4;
/// Added to any turn that leaves a thumb on the back.
const STRAIN: f64 = 0.3;
/// Added when a finger makes two turns running, and must get back in between.
const RELOAD: f64 = 0.6;
/// Taken off the second of two parallel turns, when two fingers make them together.
const TOGETHER: f64 = 0.5;
/// Letting go with one hand, and taking hold in another way.
const REGRIP: f64 = 1.8;
/// Starting with a hand away from home, which is done while the case is recognised.
const STARTING_GRIP: f64 = 0.3;
/// A quarter rotation before the first turn: y, x and z. A half costs half as much again.
const ROTATION: [f64; 3] = [1.8, 1.2, 1.8];
/// Ending with another side on top.
const TURNING_BACK: f64 = 0.8;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Finger {
    Thumb,
    Index,
    Ring,
}

use Finger::{Index, Ring, Thumb};

/// Out of the finger's reach.
const NO: f64 = f64::INFINITY;

/// The ways in which the right hand's fingers make a face or slice turn, each with its cost for a
/// thumb on the bottom, on the front and on top.
#[rustfmt::skip]
fn finger_tricks(is_slice: bool, face: Face, quarters: u8) -> &'static [(Finger, [f64; 3])] {
    match (is_slice, face, quarters) {
        (false, U, 1) => &[(Index, [1.3, 1.0, 1.0])],
        (false, U, 2) => &[(Index, [2.0, 1.6, 1.6])],
        (false, U, 3) => &[(Index, [NO, 1.5, 1.7])],
        (false, D, 1) => &[(Ring, [NO, 1.5, NO])],
        (false, D, 2) => &[(Ring, [NO, 1.9, NO])],
        (false, D, 3) => &[(Ring, [1.6, 1.2, 1.6])],
        (false, F, 1) => &[(Index, [1.1, 1.7, NO])],
        (false, F, 2) => &[(Index, [1.9, 2.9, NO])],
        (false, F, 3) => &[(Thumb, [1.7, 1.5, NO]), (Ring, [NO, NO, 2.2])],
        (false, B, 1) => &[(Index, [NO, 2.8, 2.0])],
        (false, B, 2) => &[(Index, [NO, NO, 2.9]), (Ring, [2.9, NO, NO])],
        (false, B, 3) => &[(Ring, [2.0, 2.8, NO])],
        // M, E and S.
        (true, L, 1) => &[(Ring, [NO, 1.7, NO])],
        (true, L, 2) => &[(Ring, [NO, 1.8, NO])],
        (true, L, 3) => &[(Ring, [NO, 1.2, NO])],
        (true, D, 1) => &[(Index, [NO, 2.6, NO])],
        (true, D, 2) => &[(Index, [NO, 3.2, NO])],
        (true, D, 3) => &[(Index, [NO, 2.1, 2.1])],
        (true, F, 1) => &[(Index, [1.8, 2.0, NO])],
        (true, F, 2) => &[(Index, [3.0, 3.4, NO])],
        (true, F, 3) => &[(Index, [2.2, 2.2, NO])],
        _ => &[],
    }
}

const RIGHT: usize = 0;
const LEFT: usize = 1;

/// How far a hand is rolled from home, in quarters: the thumb is on the bottom at -1, on the front
/// at 0, on top at 1, and on the back at -2 and 2.
type Wrist = i8;

/// The wrists that a hand can take hold with.
const HOLDS: [Wrist; 3] = [0, -1, 1];

/// Where the hands are.
#[derive(Clone, Copy)]
pub(super) struct Pose {
    /// By hand.
    wrists: [Wrist; 2],
    /// The hand and finger that made the last turn, unless a wrist did.
    busy: Option<(usize, Finger)>,
    /// The hand whose wrist turned last. The other one is holding the cube.
    turning: usize,
}

impl Pose {
    /// Every pose.
    pub(super) fn all() -> impl Iterator<Item = Pose> {
        let fingers = [RIGHT, LEFT]
            .into_iter()
            .flat_map(|hand| [Thumb, Index, Ring].map(|it| Some((hand, it))));
        let wrists = (-2..=2).flat_map(|right| (-2..=2).map(move |left| [right, left]));
        let both = wrists
            .flat_map(move |wrists| fingers.clone().chain([None]).map(move |busy| (wrists, busy)));
        both.flat_map(|(wrists, busy)| [RIGHT, LEFT].map(|turning| Pose { wrists, busy, turning }))
    }

    /// The ways for `hand` to be ready for a turn, as it is or after a regrip, and what each costs.
    fn holds(self, hand: usize) -> impl Iterator<Item = (Wrist, f64)> {
        let now = self.wrists[hand];
        let others = HOLDS.into_iter().filter(move |&wrist| wrist != now);
        [(now, 0.0)].into_iter().chain(others.map(|wrist| (wrist, REGRIP)))
    }

    fn with_wrist(mut self, hand: usize, wrist: Wrist) -> Pose {
        self.wrists[hand] = wrist;
        self
    }

    fn strain(self) -> f64 {
        added(self.wrists[RIGHT].abs() == 2 || self.wrists[LEFT].abs() == 2, STRAIN)
    }

    fn wrist_turn(self, hand: usize, turn: Turn, mut each: impl FnMut(Pose, f64)) {
        let (rolls, price): (&[Wrist], f64) = match quarters_for(hand, turn) {
            1 => (&[1], WRIST_QUARTER),
            2 => (&[2, -2], WRIST_HALF),
            _ => (&[-1], WRIST_QUARTER),
        };
        let price = price
            + added(hand == LEFT, LEFT_WRIST)
            + added(turn.layers() == Layers::Wide, WIDE_WRIST)
            + added(hand != self.turning, HANDOVER)
            + added(self.wrists[1 - hand] != 0, POOR_HOLD);
        for (wrist, regrip) in self.holds(hand) {
            for wrist in rolls.iter().map(|roll| wrist + roll).filter(|wrist| wrist.abs() <= 2) {
                let pose = Pose { busy: None, turning: hand, ..self.with_wrist(hand, wrist) };
                each(pose, regrip + price + pose.strain());
            }
        }
    }

    fn finger_turn(self, hand: usize, turn: Turn, parallel: bool, mut each: impl FnMut(Pose, f64)) {
        let is_slice = turn.layers() == Layers::Slice;
        for &(finger, prices) in finger_tricks(is_slice, turn.face(), quarters_for(hand, turn)) {
            let timing = match self.busy {
                Some(busy) if busy == (hand, finger) => RELOAD,
                Some(_) if parallel => -TOGETHER,
                _ => 0.0,
            };
            let extra = timing + added(turn.layers() == Layers::Wide, WIDE_FLICK);
            for (wrist, regrip) in self.holds(hand).filter(|hold| hold.0.abs() < 2) {
                let price = prices[(wrist + 1) as usize];
                if price < NO {
                    let pose = Pose { busy: Some((hand, finger)), ..self.with_wrist(hand, wrist) };
                    each(pose, regrip + price + extra + pose.strain());
                }
            }
        }
    }
}

/// The price of a rotation.
pub(super) fn rotation(turn: &Turn) -> f64 {
    ROTATION[turn.face().axis() as usize] * if turn.quarters() == 2 { 1.5 } else { 1.0 }
}

fn added(condition: bool, cost: f64) -> f64 {
    if condition { cost } else { 0.0 }
}

/// The quarters of the turn by the right hand that is like `turn` by `hand`. A mirror between the
/// hands swaps R with L' and reverses every other turn but M.
fn quarters_for(hand: usize, turn: Turn) -> u8 {
    let is_m = (turn.layers(), turn.face()) == (Layers::Slice, L);
    if hand == RIGHT || is_m { turn.quarters() } else { 4 - turn.quarters() }
}

pub(super) struct Hands;

impl Model for Hands {
    type State = Pose;
    const STATES: usize = 5 * 5 * 7 * 2;

    fn number(Pose { wrists, busy, turning }: Pose) -> usize {
        let wrists = (5 * (wrists[RIGHT] + 2) + wrists[LEFT] + 2) as usize;
        let busy = busy.map_or(6, |(hand, finger)| 3 * hand + finger as usize);
        2 * (7 * wrists + busy) + turning
    }

    fn begin(&self, mut each: impl FnMut(&'static Grip, Pose, f64)) {
        let home = Pose { wrists: [0, 0], busy: None, turning: RIGHT };
        for grip in Grip::all() {
            let price: f64 = grip.turns.iter().map(rotation).sum();
            for (hand, wrist) in
                [RIGHT, LEFT].into_iter().flat_map(|hand| HOLDS.map(|it| (hand, it)))
            {
                let pose = Pose { turning: hand, ..home.with_wrist(hand, wrist) };
                each(grip, pose, price + added(wrist != 0, STARTING_GRIP));
            }
        }
    }

    fn turn(&self, pose: Pose, turn: Turn, parallel: bool, mut each: impl FnMut(Pose, f64)) {
        match (turn.layers(), turn.face()) {
            (Layers::Face | Layers::Wide, R) => pose.wrist_turn(RIGHT, turn, each),
            (Layers::Face | Layers::Wide, L) => pose.wrist_turn(LEFT, turn, each),
            _ => {
                pose.finger_turn(RIGHT, turn, parallel, &mut each);
                pose.finger_turn(LEFT, turn, parallel, &mut each);
            }
        }
    }

    fn end(&self, frame: Frame) -> f64 {
        added(frame.centre(U) != U, TURNING_BACK)
    }

    fn least(&self) -> f64 {
        WRIST_QUARTER
    }
}
