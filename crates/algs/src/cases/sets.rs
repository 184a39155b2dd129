//! The sets that have names.

use tripole_core::{
    Face, Goal, Group, Move,
    piece::{Piece, PieceKind},
};

use super::{
    Case, Error, classes,
    mask::{
        Mask,
        Shown::{self, Everything, Nothing, Orientation},
        painted,
    },
    names::{self, Naming},
};

/// An algorithm set: two goals, and how its cases are named.
#[derive(Clone, Copy)]
pub struct Set {
    /// What `tripole cases` calls it.
    pub name: &'static str,
    /// A few words for people.
    pub description: &'static str,
    from: Stage,
    goal: Stage,
    /// Whether it has only the cases that turns of R and U can solve.
    two_gen: bool,
    naming: Naming,
}

/// How far a solve has come: with the top's corners and edges, and in the layers below.
#[derive(Clone, Copy)]
struct Stage(Shown, Shown, Below);

#[derive(Clone, Copy)]
enum Below {
    Solved,
    WithoutFrontRightPair,
    WithoutMiddleSlice,
}

const LAST_SLOT: Stage = Stage(Nothing, Nothing, Below::WithoutFrontRightPair);
const BLOCKS: Stage = Stage(Nothing, Nothing, Below::WithoutMiddleSlice);
const CMLL: Stage = Stage(Everything, Nothing, Below::WithoutMiddleSlice);
const F2L: Stage = Stage(Nothing, Nothing, Below::Solved);
const EO: Stage = Stage(Nothing, Orientation, Below::Solved);
const CLL: Stage = Stage(Everything, Nothing, Below::Solved);
const OLL: Stage = Stage(Orientation, Orientation, Below::Solved);
const COLL: Stage = Stage(Everything, Orientation, Below::Solved);
const SOLVED: Stage = Stage(Everything, Everything, Below::Solved);

const fn set(name: &'static str, goals: [Stage; 2], naming: Naming, about: &'static str) -> Set {
    Set { name, description: about, from: goals[0], goal: goals[1], two_gen: false, naming }
}

impl Set {
    /// Every named set.
    pub const ALL: [Set; 10] = [
        set("f2l", [LAST_SLOT, F2L], Naming::Pair, "the last pair, at the front right"),
        set("oll", [F2L, OLL], Naming::Shape, "orient the last layer"),
        set("pll", [OLL, SOLVED], Naming::Whole, "permute the last layer"),
        set("coll", [EO, COLL], Naming::Corners, "the top's corners, keeping its edges oriented"),
        set("cmll", [BLOCKS, CMLL], Naming::Corners, "the top's corners, after Roux's blocks"),
        set("ell", [CLL, SOLVED], Naming::Whole, "the top's edges, after its corners"),
        Set {
            two_gen: true,
            ..set("2gll", [EO, SOLVED], Naming::Whole, "the ZBLL that R,U solve")
        },
        set("ollcp", [F2L, COLL], Naming::Corners, "orient the last layer and place its corners"),
        set("zbll", [EO, SOLVED], Naming::Whole, "the last layer, with its edges oriented"),
        set("1lll", [F2L, SOLVED], Naming::Whole, "the whole last layer"),
    ];

    /// The set with this name, in either case.
    pub fn find(name: &str) -> Result<Set, Error> {
        let found = Set::ALL.into_iter().find(|set| set.name.eq_ignore_ascii_case(name));
        found.ok_or_else(|| Error::NoSuchSet(name.to_owned()))
    }

    pub(super) fn names() -> [&'static str; 10] {
        Set::ALL.map(|set| set.name)
    }

    pub(super) fn with_masks(from: &Mask, goal: &Mask) -> Option<Set> {
        let mut sets = Set::ALL.into_iter().filter(|set| !set.two_gen);
        sets.find(|set| set.from.mask() == *from && set.goal.mask() == *goal)
    }

    /// Its cases, group by group.
    pub fn cases(&self) -> Vec<Case> {
        let goal = self.goal.mask();
        let mut cubes = self.from.mask().cubes(&goal).expect("named sets are small");
        if self.two_gen {
            let group = Group::new([Face::R, Face::U].map(|face| *Move::turn(face, 1).cube()));
            cubes.retain(|cube| group.contains(cube));
        }
        let classes = classes(cubes, &goal);
        // Where no top edge can be seen flipped, the corners alone make the shape.
        let shape = match (self.from.1, self.goal.1) {
            (Orientation, _) | (_, Nothing) => {
                Stage(Orientation, Nothing, Below::WithoutMiddleSlice)
            }
            _ => OLL,
        };
        names::named(&classes, &self.name.to_uppercase(), self.naming, &goal, &shape.mask())
    }
}

impl Stage {
    fn mask(self) -> Mask {
        let Stage(corners, edges, below) = self;
        let stickers = painted(|piece: Piece| {
            let touches = |face| piece.faces().contains(&face);
            match below {
                _ if touches(Face::U) && piece.kind == PieceKind::Corner => corners,
                _ if touches(Face::U) => edges,
                Below::WithoutFrontRightPair if touches(Face::F) && touches(Face::R) => Nothing,
                Below::WithoutMiddleSlice if !touches(Face::L) && !touches(Face::R) => Nothing,
                _ => Everything,
            }
        });
        Mask::of(&Goal::showing(&stickers)).expect("a stage is met in one way")
    }
}
