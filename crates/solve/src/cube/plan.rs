//! A request worked out for one painting of the cube: every way to meet it, and what searches for each.

use std::sync::{LazyLock, OnceLock};

use indexmap::IndexSet;
use tripole_core::{
    Cube, Face, Goal, Grip, Group, Metric, Move, MoveSet, Stickers, notation::write_turns,
};

use super::{
    cheapest::Aims,
    request::{Request, Target},
    views::{View, Views},
};
use crate::{Error, step::joined};

/// A goal of up to this many cubes is solved cube by cube, with the whole cube's stronger tables.
const FEW_CUBES: usize = 24;

/// One target, on one side of the cube.
pub(super) struct Way {
    /// The target's place in the request.
    pub target: usize,
    pub grip: &'static Grip,
    /// The cubes that meet the target once they are turned over by `grip`.
    pub goal: Goal,
}

impl Way {
    /// The side that it brings down.
    pub fn down(&self) -> Face {
        side_down(self.grip)
    }
}

fn side_down(grip: &Grip) -> Face {
    let side = Face::ALL.into_iter().find(|&side| grip.symmetry.face(side) == Face::D);
    side.expect("some side lands at the bottom")
}

/// Some sides of the cube, any of which may be held down.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(crate) struct Down(u8);

impl Down {
    /// How many sets of sides there are.
    pub const COUNT: usize = 64;

    pub fn only(side: Face) -> Down {
        Down(1 << side as u8)
    }

    pub fn index(self) -> usize {
        self.0.into()
    }

    pub fn sides(self) -> impl Iterator<Item = Face> {
        Face::ALL.into_iter().filter(move |&side| self.0 & Down::only(side).0 != 0)
    }
}

impl FromIterator<Face> for Down {
    fn from_iter<I: IntoIterator<Item = Face>>(sides: I) -> Down {
        Down(sides.into_iter().fold(0, |all, side| all | Down::only(side).0))
    }
}

pub(crate) struct Plan {
    pub(super) ways: Vec<Way>,
    /// The cubes that the whole-cube engines aim at.
    pub targets: Vec<Cube>,
    /// The goals that the goal engine aims at.
    pub views: Vec<View>,
    /// Every cube that meets the request, if each way has only one apart from its free turns. Such a
    /// plan is for a whole cube, which need not get a shortest solution.
    pub pinned: Vec<Cube>,
    /// What the search for the cheapest solution aims at.
    pub(super) aims: OnceLock<Aims>,
}

impl Plan {
    /// The plan for whole cubes, or for those that look like `paint` when they are solved.
    ///
    /// The goal may be met with any of the sides `down` at the bottom, or with none, as the cube is held.
    pub(super) fn new(
        request: &Request,
        paint: Option<&Stickers>,
        down: Down,
        views: &Views,
    ) -> Result<Plan, Error> {
        let ways = ways(request, paint, down)?;
        let few: Vec<_> = ways.iter().map(|way| way.goal.cubes(FEW_CUBES)).collect();
        let with_free_turns = |cubes: &mut dyn Iterator<Item = &Vec<Cube>>| -> Vec<Cube> {
            let turned = |&cube| free_turns(request.auf, Face::U).map(move |turn| cube * turn);
            cubes.flatten().flat_map(turned).collect()
        };
        let is_complete = request.moves.is_complete();
        let is_pinned = few.iter().all(|few| few.as_ref().is_some_and(|few| few.len() == 1));
        let targets = with_free_turns(&mut few.iter().flatten().filter(|_| is_complete));
        let pinned = with_free_turns(&mut few.iter().flatten().filter(|_| is_pinned));

        let beside_whole = !targets.is_empty() || (is_pinned && request.spared_face.is_some());
        let broad = ways.iter().zip(&few).filter(|(_, few)| few.is_none() || !is_complete);
        let views = broad.flat_map(|(way, _)| views.of(request, way, beside_whole)).collect();
        Ok(Plan { ways, targets, views, pinned, aims: OnceLock::new() })
    }

    /// Whether the same cubes meet it as meet `other`.
    pub fn has_the_goals_of(&self, other: &Plan) -> bool {
        let has = |way: &Way| other.ways.iter().any(|it| it.goal == way.goal);
        self.ways.len() == other.ways.len() && self.ways.iter().all(has)
    }

    /// The goal that `end` meets in this `way`, with its slots, axis or place as the cube was held at the start.
    pub(super) fn variant(&self, request: &Request, way: usize, end: &Cube) -> String {
        let Way { target, grip, .. } = self.ways[way];
        let (target, seen) = (&request.targets[target], grip.symmetry.cube(end));
        let marks = target.shape.names().into_iter().flat_map(|goal| goal.marks(&seen));
        marks.fold(target.name(), |name, mark| {
            format!("{name} {}", mark.under(grip.symmetry.inverse()))
        })
    }

    /// The `goal` and `orientation` of a result whose solutions meet these `ways`.
    pub(super) fn names(
        &self,
        request: &Request,
        ways: impl Iterator<Item = usize>,
    ) -> (Option<String>, Option<String>) {
        let is_labelled = |way: &Way| request.targets[way.target].label.is_some();
        if !request.any_orientation && !self.ways.iter().any(is_labelled) {
            return (None, None);
        }
        let met: IndexSet<usize> = ways.collect();
        let met = || met.iter().map(|&way| &self.ways[way]);

        let rotation = |way: &Way| write_turns(&way.grip.turns);
        (
            met()
                .any(is_labelled)
                .then(|| joined(met().map(|way| request.targets[way.target].name()))),
            (request.any_orientation && met().len() > 0).then(|| joined(met().map(rotation))),
        )
    }
}

/// No turn, and with `auf` the three turns of `face`, by their quarters.
pub(super) fn free_turns(auf: bool, face: Face) -> impl Iterator<Item = Cube> {
    let turns =
        (1..if auf { 4 } else { 1 }).map(move |quarters| *Move::turn(face, quarters).cube());
    [Cube::SOLVED].into_iter().chain(turns)
}

/// The distinct ways that some real cube meets. There is at least one.
fn ways(request: &Request, paint: Option<&Stickers>, down: Down) -> Result<Vec<Way>, Error> {
    let is_allowed = |grip: &&Grip| down.sides().any(|side| side == side_down(grip));
    let mut grips: Vec<&Grip> = Grip::all().iter().filter(is_allowed).collect();
    if grips.is_empty() {
        grips.push(&Grip::all()[0]);
    }
    let mut ways: Vec<Way> = Vec::new();
    for (target, Target { shape, .. }) in request.targets.iter().enumerate() {
        let goals: Vec<Goal> = match paint {
            None => {
                let goal = shape.goal();
                grips.iter().map(|grip| goal.under(grip.symmetry)).collect()
            }
            Some(paint) => {
                grips.iter().map_while(|grip| shape.painted(paint, grip.symmetry)).collect()
            }
        };
        for (goal, &grip) in goals.into_iter().zip(&grips) {
            if ways.iter().all(|way| way.goal != goal) && (paint.is_none() || is_possible(&goal)) {
                ways.push(Way { target, grip, goal });
            }
        }
    }
    let hidden = || Error::InvalidCube("gray stickers hide what the goal asks for".to_owned());
    (!ways.is_empty()).then_some(ways).ok_or_else(hidden)
}

/// Whether some real cube meets `goal`.
pub(crate) fn is_possible(goal: &Goal) -> bool {
    static ALL: LazyLock<Group> =
        LazyLock::new(|| Group::new(MoveSet::all(Metric::Htm).generators()));
    ALL.reaches(&Cube::SOLVED, goal)
}
