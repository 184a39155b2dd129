//! Finding the maps of labels that keep every distance to a goal.

use hashbrown::HashSet;
use tripole_core::{
    Branches, Cube, Equivalence, Symmetry,
    piece::Piece,
    simd::{Bytes, Plain},
};

use super::view::SymmetricView;
use crate::coordinate::{Coordinate, MaskedCoordinate};

/// Trying each goal cube against all the others takes too long for more than this many.
const MAX_GOALS_TO_RENAME: usize = 250;

/// Two groups of maps that take the goal's keys onto themselves. Each starts with the identity.
pub(super) struct Stabiliser {
    /// Rotations and reflections that also take each branch to one of the same cost.
    pub symmetries: Vec<Symmetry>,
    /// Left factors. They only rename the pieces, so they commute with every branch.
    pub renamings: Vec<Cube>,
}

impl Stabiliser {
    pub fn find(
        equivalence: &impl Fn(Piece) -> Equivalence,
        goals: &[Cube],
        branches: &Branches,
    ) -> Stabiliser {
        let masked = MaskedCoordinate::of_equivalences(equivalence);
        let identity = SymmetricView::new(equivalence, &Cube::SOLVED, Symmetry::IDENTITY)
            .expect("it always fits");
        let labels = |cube: &Cube| identity.image(&Bytes(masked.labels(Plain, cube)));
        let mut keys = HashSet::new();
        let goals: Vec<Cube> = goals.iter().copied().filter(|it| keys.insert(labels(it))).collect();
        let keeps_goal = |left: &Cube, symmetry| {
            SymmetricView::new(equivalence, left, symmetry)
                .is_some_and(|view| keys.iter().all(|key| keys.contains(&view.image(key))))
        };
        let symmetries = Symmetry::all()
            .filter(|&symmetry| {
                keeps_goal(&Cube::SOLVED, symmetry) && keeps_branches(symmetry, branches)
            })
            .collect();
        // A renaming takes the first goal key to another, and that key says what it does to each
        // label.
        let renamings = match &goals[..] {
            [first, ..] if goals.len() <= MAX_GOALS_TO_RENAME => {
                let candidates = goals.iter().map(|&goal| goal * first.inverse());
                candidates.filter(|left| keeps_goal(left, Symmetry::IDENTITY)).collect()
            }
            _ => vec![Cube::SOLVED],
        };
        Stabiliser { symmetries, renamings }
    }
}

fn keeps_branches(symmetry: Symmetry, branches: &Branches) -> bool {
    let clear = |class| Equivalence { class, twist: Some(0) };
    let view =
        SymmetricView::new(&clear, &Cube::SOLVED, symmetry).expect("each piece is its own class");
    branches.all().all(|branch| {
        let image = view.image(branches.cube(branch).bytes());
        branches.all().any(|it| {
            *branches.cube(it).bytes() == image && branches.cost(it) == branches.cost(branch)
        })
    })
}
