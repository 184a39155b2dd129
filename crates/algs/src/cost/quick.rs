//! The model of two hands from a table of its transitions, for the many short sequences of a method.

use std::sync::{LazyLock, OnceLock};

use tripole_core::notation::{Layers, Turn};

use super::{
    Model,
    hands::{Hands, Pose, rotation},
};

/// Every price of the model is a multiple of this.
const UNIT: f64 = 0.05;
/// A pose that is this many units dearer than the cheapest is dropped. That is over a regrip of each hand,
/// after which the cheapest can do all that it can.
const HOPELESS: u32 = 80;
/// Each turn of each kind of layers and each face, after a parallel one or not.
const LETTERS: usize = 2 * 3 * 6 * 3;

/// The number of a pose, and a price in units.
type Priced = (u16, u32);

fn priced(pose: Pose, price: f64) -> Priced {
    (Hands::number(pose) as u16, (price / UNIT).round() as u32)
}

/// By pose, the poses that `turn` leads to.
fn transitions(turn: Turn, parallel: bool) -> &'static [Vec<Priced>] {
    static KNOWN: [OnceLock<Vec<Vec<Priced>>>; LETTERS] = [const { OnceLock::new() }; _];
    let layer = 6 * turn.layers() as usize + turn.face() as usize;
    let letter = 2 * (3 * layer + usize::from(turn.quarters()) - 1) + usize::from(parallel);
    KNOWN[letter].get_or_init(|| {
        let mut all = vec![Vec::new(); Hands::STATES];
        for from in Pose::all() {
            Hands.turn(from, turn, parallel, |to, price| {
                all[Hands::number(from)].push(priced(to, price))
            });
        }
        all
    })
}

pub(super) fn cost(turns: &[Turn]) -> f32 {
    let is_rotation = |turn: &Turn| turn.layers() == Layers::Rotation;
    let rotations: f64 = turns.iter().filter(|turn| is_rotation(turn)).map(rotation).sum();
    (rotations + UNIT * f64::from(turns.split(is_rotation).map(units).sum::<u32>())) as f32
}

fn units(turns: &[Turn]) -> u32 {
    static FIRST: LazyLock<Vec<Priced>> = LazyLock::new(|| {
        let mut poses = Vec::new();
        Hands.begin(|grip, pose, price| {
            poses.extend(grip.turns.is_empty().then(|| priced(pose, price)))
        });
        poses
    });
    let (mut poses, mut reached) = (Vec::with_capacity(64), Vec::with_capacity(64));
    poses.extend_from_slice(&FIRST);
    let (mut prices, mut least, mut last_axis) = ([u32::MAX; Hands::STATES], 0, None);
    for &turn in turns {
        let axis = Some(turn.face().axis());
        let transitions = transitions(turn, std::mem::replace(&mut last_axis, axis) == axis);
        least = u32::MAX;
        for (from, so_far) in poses.drain(..) {
            for &(to, price) in &transitions[usize::from(from)] {
                let known = &mut prices[usize::from(to)];
                reached.extend((*known == u32::MAX).then_some(to));
                *known = (so_far + price).min(*known);
                least = least.min(*known);
            }
        }
        let priced = reached
            .drain(..)
            .map(|pose| (pose, std::mem::replace(&mut prices[usize::from(pose)], u32::MAX)));
        poses.extend(priced.filter(|it| it.1 < least + HOPELESS));
    }
    least
}
