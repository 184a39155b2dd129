//! Finding the maps of labels that keep every distance to a goal.

use hashbrown::HashSet;
use tripole_core::{
    Cube, Sight, Steps, Symmetry,
    piece::Piece,
    simd::{Bytes, Plain},
};

use super::view::View;
use crate::coordinate::{Coordinate, MaskedCoordinate};

/// Trying each goal cube against all the others takes too long for more than this many.
const MOST_GOALS_TO_RENAME: usize = 250;

/// Two groups of maps that take the goal's keys onto themselves. Each starts with the identity.
pub(super) struct Stabiliser {
    /// Rotations and reflections that also take each step to one of the same cost.
    pub symmetries: Vec<Symmetry>,
    /// Left factors. They only rename the pieces, so they commute with every step.
    pub renamings: Vec<Cube>,
}

impl Stabiliser {
    pub fn find(sight: &impl Fn(Piece) -> Sight, goals: &[Cube], steps: &Steps) -> Stabiliser {
        let masked = MaskedCoordinate::of_sights(sight);
        let identity = View::new(sight, &Cube::SOLVED, Symmetry::IDENTITY).expect("it always fits");
        let labels = |cube: &Cube| identity.image(&Bytes(masked.labels(Plain, cube)));
        let mut keys = HashSet::new();
        let goals: Vec<Cube> = goals.iter().copied().filter(|it| keys.insert(labels(it))).collect();
        let keeps_goal = |left: &Cube, symmetry| {
            View::new(sight, left, symmetry)
                .is_some_and(|view| keys.iter().all(|key| keys.contains(&view.image(key))))
        };
        let symmetries = Symmetry::all()
            .filter(|&symmetry| keeps_goal(&Cube::SOLVED, symmetry) && keeps_steps(symmetry, steps))
            .collect();
        // A renaming takes the first goal key to another, and that key says what it does to each label.
        let renamings = match &goals[..] {
            [first, ..] if goals.len() <= MOST_GOALS_TO_RENAME => {
                let candidates = goals.iter().map(|&goal| goal * first.inverse());
                candidates.filter(|left| keeps_goal(left, Symmetry::IDENTITY)).collect()
            }
            _ => vec![Cube::SOLVED],
        };
        Stabiliser { symmetries, renamings }
    }
}

fn keeps_steps(symmetry: Symmetry, steps: &Steps) -> bool {
    let clear = |class| Sight { class, twist: Some(0) };
    let view = View::new(&clear, &Cube::SOLVED, symmetry).expect("each piece is its own class");
    steps.all().all(|step| {
        let image = view.image(steps.cube(step).bytes());
        steps.all().any(|it| *steps.cube(it).bytes() == image && steps.cost(it) == steps.cost(step))
    })
}
