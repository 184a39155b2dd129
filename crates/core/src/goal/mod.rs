//! Goals: sets of cubes, of which a search may reach any.

mod constraint;
mod draw;
mod marks;
mod mask;
mod named;
mod obstacle;

pub(crate) use constraint::{Constraint, bits, has_matching, lane, places, turned};
pub use marks::{Mark, Slot};
pub use mask::{Equivalence, GoalMask};
pub use named::NamedGoal;

use crate::{ColdSort, Cube, Stickers, Symmetry, piece::Piece};

/// A set of cubes: those that satisfy any of some constraints.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Goal(Vec<Constraint>);

impl Goal {
    fn any_of(constraints: impl IntoIterator<Item = Constraint>) -> Goal {
        let mut constraints: Vec<Constraint> = constraints.into_iter().collect();
        constraints.cold_sort();
        constraints.dedup();
        Goal(constraints)
    }

    /// The cubes that meet any of `goals`.
    pub fn union(goals: impl IntoIterator<Item = Goal>) -> Goal {
        Goal::any_of(goals.into_iter().flat_map(|goal| goal.0))
    }

    /// The cubes that meet all of `goals`, of which there is at least one.
    pub fn intersection(goals: impl IntoIterator<Item = Goal>) -> Goal {
        let both = |a: Goal, b: Goal| {
            Goal::any_of(a.0.iter().flat_map(|own| b.0.iter().filter_map(|other| own.and(other))))
        };
        goals.into_iter().reduce(both).expect("there is a goal")
    }

    /// The cubes that show every coloured sticker of `wanted`.
    pub fn showing(wanted: &Stickers) -> Goal {
        Goal::painted(&Stickers::from(&Cube::SOLVED), wanted)
    }

    /// As [`Goal::showing`], for a cube with gray stickers. `paint` is that cube with every piece
    /// home.
    ///
    /// If `wanted` has no gray, a gray sticker of the cube matches any colour. If it has, each of
    /// its coloured stickers must be matched by a sticker of that colour.
    pub fn painted(paint: &Stickers, wanted: &Stickers) -> Goal {
        let lenient = !wanted.has_gray();
        let constraint = Constraint::new(|place, piece, twist| {
            let asked = Stickers::indices(place).cycle().skip(twist.into()).map(|i| wanted.0[i]);
            let mut pairs = Stickers::indices(piece).map(|i| paint.0[i]).zip(asked);
            pairs.all(|(seen, asked)| seen == asked || asked.is_none() || lenient && seen.is_none())
        });
        Goal(vec![constraint.tightened()])
    }

    /// Whether `cube` meets it.
    #[inline]
    pub fn contains(&self, cube: &Cube) -> bool {
        self.0.iter().any(|constraint| constraint.contains(cube))
    }

    /// Whether each of its cubes meets `other`. It misses a case where no one constraint of `other` has
    /// all of one of its own.
    pub fn implies(&self, other: &Goal) -> bool {
        self.0.iter().all(|own| other.0.iter().any(|wider| own.implies(wider)))
    }

    /// Whether it only asks that some classes of pieces be home, as the solved cube has them. Its cubes
    /// are then a group.
    pub fn is_group(&self) -> bool {
        self.0.len() == 1 && self.contains(&Cube::SOLVED) && self.mask(1).exact
    }

    /// The cubes on which `pieces` are home.
    pub fn home(pieces: &[Piece]) -> Goal {
        let allows = |place, piece, twist| !pieces.contains(&place) || (piece, twist) == (place, 0);
        Goal(vec![Constraint::new(allows).tightened()])
    }

    /// Its cubes, each after each of `turns`.
    pub fn after_any(&self, turns: &[Cube]) -> Goal {
        Goal::any_of(
            self.0.iter().flat_map(|constraint| turns.iter().map(|turn| constraint.after(turn))),
        )
    }

    /// The cubes that meet it once they are turned over by `rotation`.
    pub fn under(&self, rotation: Symmetry) -> Goal {
        Goal::any_of(self.0.iter().map(|constraint| constraint.under(rotation)))
    }

    /// What it allows at each place, in a form that run files hash and so must never change.
    pub fn to_bytes(&self) -> Vec<u8> {
        let allowed = |constraint: &Constraint| {
            let pairs =
                Piece::all().flat_map(|place| place.kind.pieces().map(move |it| (place, it)));
            let twists = |(place, piece): (Piece, Piece)| {
                (0..place.kind.sides())
                    .map(|it| u8::from(constraint.allows_piece(place, piece, it)) << it)
                    .sum()
            };
            pairs.map(twists).collect::<Vec<u8>>()
        };
        let mut constraints: Vec<Vec<u8>> = self.0.iter().map(allowed).collect();
        constraints.cold_sort();
        constraints.concat()
    }

    pub(crate) fn constraints(&self) -> &[Constraint] {
        &self.0
    }
}

impl Stickers {
    /// These stickers with every piece put home, given the real `cube` that lies under them.
    pub fn paint(&self, cube: &Cube) -> Stickers {
        let mut paint = *self;
        for place in Piece::all() {
            let (piece, twist) = cube.at(place);
            let seen = Stickers::indices(place).cycle().skip(twist.into());
            Stickers::indices(piece).zip(seen).for_each(|(home, at)| paint.0[home] = self.0[at]);
        }
        paint
    }

    /// Their image under `rotation`, which carries colours along with places.
    pub fn rotated(&self, rotation: Symmetry) -> Stickers {
        let mut image = *self;
        for place in Piece::all() {
            let (new_place, slot) = rotation.place(place);
            let landings = Stickers::indices(new_place).cycle().skip(slot.into());
            for (from, to) in Stickers::indices(place).zip(landings) {
                image.0[to] = self.0[from].map(|colour| rotation.face(colour));
            }
        }
        image
    }
}
