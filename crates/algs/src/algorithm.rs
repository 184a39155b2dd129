//! An algorithm as a method uses it.

use tripole_core::{
    Alg, Cube, Symmetry,
    notation::{Frame, Turn},
};

use crate::cost::by_hands;

/// Some turns, with what they do and what they cost worked out.
#[derive(Clone, Debug)]
pub struct Algorithm {
    /// As they are written.
    pub turns: Vec<Turn>,
    /// The same about fixed centres.
    pub moves: Alg,
    /// What those do.
    pub effect: Cube,
    /// How the turns leave the cube held.
    pub rotation: Symmetry,
    /// What they cost two hands.
    pub cost: f32,
}

impl Algorithm {
    /// The algorithm of `turns`.
    pub fn new(turns: Vec<Turn>) -> Algorithm {
        let mut frame = Frame::START;
        let moves: Alg = turns.iter().filter_map(|&turn| frame.apply(turn)).collect();
        let (effect, cost) = (moves.cube(), by_hands(&turns));
        Algorithm { turns, moves, effect, rotation: frame.rotation(), cost }
    }
}
