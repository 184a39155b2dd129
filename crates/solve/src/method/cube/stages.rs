//! Every way through a chain's steps, as a graph that does not depend on the cube.
//!
//! A *stage* is all that the steps so far have reached, and a *link* is one way to make the next step from
//! there: on one axis, or for one slot. CFOP has a stage for each set of solved pairs.

use std::sync::{Arc, OnceLock};

use tripole_algs::{last_layer::LastLayerSet, pairs::PairTable};
use tripole_core::{Cube, Face, Goal, NamedGoal, Slot, Symmetry, piece::Piece};

use super::{engine::Views, triggers::Triggers};

/// The moves that keep the edges oriented on F/B.
pub(super) const KEEPING_EO: &str = "U,D,R,L,F2,B2";

/// The moves that keep what has been reached.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Reduction {
    /// As they are once the cube is turned over by `to_picture`.
    pub moves: &'static str,
    pub to_picture: Symmetry,
}

#[derive(Default)]
pub(super) struct Stage {
    /// The number of the step that comes next.
    pub step: usize,
    /// What every cube here meets, unless no step has been made.
    pub goal: Option<Goal>,
    pub reduction: Option<Reduction>,
    /// Whether a half turn, before or after, leaves the goal met. So it is with `eo`, `dr` and `htr` alone.
    pub absorbs_half_turns: bool,
    /// Whether Roux's first block is held at DL, with the centres wherever they come.
    pub has_block: bool,
    pub has_f2l: bool,
    pub is_solved: bool,
    pub links: Vec<Link>,
}

pub(super) struct Link {
    pub next: usize,
    /// The rotation under which the step's goal is as its picture has it.
    pub to_picture: Symmetry,
    /// The slot that a `pair` fills.
    pub slot: Option<Slot>,
    pub triggers: Option<Triggers>,
    pub action: Action,
}

pub(super) enum Action {
    Search(Views),
    /// Any moves that keep the goal.
    Any(Views),
    /// With its table for each grip.
    Pair(Slot, Box<[OnceLock<Arc<PairTable>>; Symmetry::COUNT]>),
    Case(LastLayerSet),
}

pub(super) fn solved() -> Goal {
    Goal::showing(&(&Cube::SOLVED).into())
}

pub(super) fn named(name: &str) -> Goal {
    NamedGoal::find(name).expect("there is a goal of this name").goal()
}

impl Stage {
    /// Whether `cube` meets its goal.
    pub fn contains(&self, cube: &Cube) -> bool {
        self.goal.as_ref().is_none_or(|goal| goal.contains(cube))
    }

    /// How `cube` is to be held here, if it was held in `grip`.
    pub fn grip(&self, cube: &Cube, grip: Symmetry) -> Symmetry {
        if !self.has_block {
            return grip;
        }
        let home = Piece::with_faces(&[Face::D, Face::L]).expect("this is an edge").0;
        let place = cube.inverse().at(home).0;
        let brings_it_home =
            |it: &Symmetry| it.face(Face::L) == Face::L && it.place(place).0 == home;
        Symmetry::rotations().find(brings_it_home).unwrap_or(grip)
    }
}
