//! The goals that have names, read from `data/goals.txt`.

use std::{collections::BTreeSet, sync::LazyLock};

use super::{Constraint, Goal};
use crate::{
    Cube, Face, Group, Stickers, Symmetry,
    notation::{HeldCube, parse_turns},
    piece::{Piece, PieceKind},
};

const DATA: &str = include_str!("../../data/goals.txt");

/// One line of the list of goals.
#[derive(Clone, Copy, Debug)]
pub struct NamedGoal {
    /// What flags and records call it.
    pub name: &'static str,
    /// Its classes of pieces, or its generators in angle brackets.
    pub definition: &'static str,
    /// What tells apart the ways to meet it.
    pub(super) marks: &'static str,
    /// A few words for people.
    pub description: &'static str,
}

impl NamedGoal {
    /// Every named goal.
    pub fn all() -> impl Iterator<Item = NamedGoal> {
        static ALL: LazyLock<Vec<NamedGoal>> = LazyLock::new(|| {
            let goal = |line: &'static str| {
                let mut fields = line.split('|').map(str::trim);
                let mut field = || fields.next().expect("a goal's line has four fields");
                NamedGoal {
                    name: field(),
                    definition: field(),
                    marks: field(),
                    description: field(),
                }
            };
            DATA.lines()
                .filter(|line| !line.is_empty() && !line.starts_with('#'))
                .map(goal)
                .collect()
        });
        ALL.iter().copied()
    }

    /// The goal with this name, in either case.
    pub fn find(name: &str) -> Option<NamedGoal> {
        NamedGoal::all().find(|goal| goal.name.eq_ignore_ascii_case(name))
    }

    /// The cubes that meet it.
    pub fn goal(&self) -> Goal {
        if let Some(generators) = self.generators() {
            return subgroup(&generators);
        }
        let constraint = |classes: &Classes| {
            let allows = |place, piece, twist| {
                let mut classes = classes.iter().filter(|class| class.contains(&place));
                classes.all(|class| twist == 0 && class.contains(&piece))
            };
            Constraint::new(allows).tightened()
        };
        Goal::any_of(self.choices().iter().map(constraint)).after_any(&self.offsets())
    }

    /// The same for a cube with gray stickers, which look like `paint` when every piece is home,
    /// and which is first turned over by `rotation`. There is none if stickers cannot show the
    /// goal.
    pub fn painted(&self, paint: &Stickers, rotation: Symmetry) -> Option<Goal> {
        let (pictures, offsets, back) = (self.pictures(), self.offsets(), rotation.inverse());
        let shown = Goal::union(pictures.iter().map(Goal::showing));
        (shown.after_any(&offsets) == self.goal()).then(|| {
            let offsets: Vec<Cube> = offsets.iter().map(|offset| back.cube(offset)).collect();
            let each = pictures.iter().map(|picture| Goal::painted(paint, &picture.rotated(back)));
            Goal::union(each).after_any(&offsets)
        })
    }

    /// A solved cube with only the stickers that matter: all of a piece that must be home, and the
    /// one that shows the orientation of a piece that may move. In a subgroup all of them matter.
    /// Of a goal with a choice of pieces, it shows the first choice.
    pub fn picture(&self) -> Stickers {
        self.pictures()[0]
    }

    /// The picture of the way in which `cube` meets it: with that choice of pieces, where they then
    /// are.
    pub fn picture_met_by(&self, cube: &Cube) -> Option<Stickers> {
        let (pictures, offsets) = (self.pictures(), self.offsets());
        let mut ways =
            pictures.iter().flat_map(|picture| offsets.iter().map(move |it| (picture, it)));
        let is_only = pictures.len() * offsets.len() == 1;
        let (picture, offset) = ways.find(|&(picture, &it)| {
            is_only || Goal::showing(picture).after_any(&[it]).contains(cube)
        })?;
        let mut moved = *picture;
        for place in Piece::all() {
            let (piece, twist) = offset.at(place);
            let landings = Stickers::indices(place).cycle().skip(twist.into());
            Stickers::indices(piece)
                .zip(landings)
                .for_each(|(home, at)| moved.0[at] = picture.0[home]);
        }
        Some(moved)
    }

    /// What must always hold, and what follows `any`, if it has that word.
    fn choices_text(&self) -> Option<(&'static str, &'static str)> {
        self.parts().0.split_once(" any ")
    }

    fn pictures(&self) -> Vec<Stickers> {
        let solved = Stickers::from(&Cube::SOLVED);
        if self.generators().is_some() {
            return vec![solved];
        }
        let picture = |classes: &Classes| {
            let mut picture = solved;
            for piece in Piece::all() {
                let sizes = classes.iter().filter(|class| class.contains(&piece)).map(Vec::len);
                let shown = sizes.min().map_or(0, |size| if size == 1 { 3 } else { 1 });
                Stickers::indices(piece).skip(shown).for_each(|index| picture.0[index] = None);
            }
            picture
        };
        self.choices().iter().map(picture).collect()
    }

    /// The stickers that ask for exactly this goal, if any do.
    pub fn stickers(&self) -> Option<Stickers> {
        Some(self.picture()).filter(|picture| Goal::showing(picture) == self.goal())
    }

    fn generators(&self) -> Option<Vec<Cube>> {
        let turns = parse_turns(self.definition.strip_prefix('<')?.strip_suffix('>')?);
        Some(turns.expect("generators are moves").into_iter().map(Cube::of_turn).collect())
    }

    /// The definition's pieces, and all that follows its first `then`.
    fn parts(&self) -> (&'static str, &'static str) {
        self.definition.split_once(" then ").unwrap_or((self.definition, ""))
    }

    /// All that the moves after each `then` can do, by which the pieces may be away from home.
    fn offsets(&self) -> Vec<Cube> {
        let effect =
            |text: &str| HeldCube::after(parse_turns(text).expect("moves follow `then`")).fixed;
        let choices = |text: &str| match text.strip_prefix('<') {
            Some(list) => {
                closure(&Vec::from_iter(list.trim_end_matches('>').split(' ').map(effect)))
            }
            None if text.contains('/') => {
                [""].into_iter().chain(text.split('/')).map(effect).collect()
            }
            None => closure(&[effect(text)]),
        };
        self.parts().1.split(" then ").map(choices).fold(vec![Cube::SOLVED], |earlier, later| {
            earlier.iter().flat_map(|&a| later.iter().map(move |&b| a * b)).collect()
        })
    }

    /// What must hold, for each way to choose among the groups after `any`.
    fn choices(&self) -> Vec<Classes> {
        let pieces = self.parts().0;
        let Some((always, choice)) = self.choices_text() else {
            return vec![classes(pieces)];
        };
        let (count, groups) = choice.split_once(" of ").expect("`any` is followed by `N of`");
        let groups: Vec<&str> = groups.split('/').collect();
        let chosen = |set: u32| {
            let groups = (0..).zip(&groups).filter(move |(bit, _)| set >> bit & 1 == 1);
            [always].into_iter().chain(groups.map(|(_, &group)| group)).flat_map(classes).collect()
        };
        (0..1_u32 << groups.len())
            .filter(|set| count.parse() == Ok(set.count_ones()))
            .map(chosen)
            .collect()
    }
}

/// Every product of `generators`, the shortest first. They must be few.
fn closure(generators: &[Cube]) -> Vec<Cube> {
    let (mut all, mut known) = (vec![Cube::SOLVED], BTreeSet::from([Cube::SOLVED]));
    for next in 0.. {
        let Some(&cube) = all.get(next) else { break };
        all.extend(generators.iter().map(|&it| cube * it).filter(|&it| known.insert(it)));
    }
    all
}

/// Sets of pieces that fill each other's places, each one oriented.
type Classes = Vec<Vec<Piece>>;

fn classes(words: &str) -> Classes {
    let piece = |name: &str| {
        let faces: Vec<Face> = name.chars().filter_map(Face::from_letter).collect();
        Piece::with_faces(&faces).expect("a definition names pieces and earlier goals").0
    };
    let of_word = |word: &str| match NamedGoal::all().find(|goal| goal.name == word) {
        Some(earlier) => classes(earlier.parts().0),
        None => vec![word.split('+').map(piece).collect()],
    };
    words.split_whitespace().flat_map(of_word).collect()
}

/// A constraint for each arrangement of the corners, with the edges anywhere in their orbits.
///
/// That is the whole subgroup only if it puts no other condition on the edges than parity does. A
/// test counts the cubes of each subgroup in the list.
fn subgroup(generators: &[Cube]) -> Goal {
    let group = Group::new(generators.iter().copied());
    let corners =
        |cube: &Cube| PieceKind::Corner.pieces().map(|at| cube.at(at)).collect::<Vec<_>>();
    let mut arrangements = BTreeSet::from([corners(&Cube::SOLVED)]);
    let mut waiting = vec![Cube::SOLVED];
    while let Some(cube) = waiting.pop() {
        let next = generators.iter().map(|&generator| cube * generator);
        waiting.extend(next.filter(|next| arrangements.insert(corners(next))));
    }
    Goal::any_of(arrangements.iter().map(|corners| {
        Constraint::new(|place, piece, twist| match place.kind {
            PieceKind::Corner => corners[usize::from(place.number)] == (piece, twist),
            PieceKind::Edge => group.orbit(place.byte()) >> (piece.number + 16 * twist) & 1 == 1,
        })
    }))
}
