//! A request worked out for one painting of the cube: every way to meet it, and what searches for each.

use std::{
    collections::HashMap,
    sync::{Arc, LazyLock},
};

use indexmap::IndexSet;
use tripole_core::{
    Cube, Face, Goal, Grip, Group, Metric, Move, MoveSet, Stickers, Symmetry, notation::Turn,
    simd::Simd,
};
use tripole_search::goal::GoalEngine;

use super::request::{Request, Target};
use crate::{Error, tables::GoalTables};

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

/// A goal's tables, and how to turn a cube over so that they serve for one of the ways.
pub(super) struct View {
    pub tables: Arc<GoalTables>,
    pub there: Symmetry,
    pub back: Symmetry,
}

pub(super) struct Plan {
    pub ways: Vec<Way>,
    /// The cubes that the whole-cube engines aim at.
    pub targets: Vec<Cube>,
    /// The goals that the goal engine aims at.
    pub views: Vec<View>,
    /// Every cube that meets the request, if each way has only one apart from its free turns. Such a
    /// plan is for a whole cube, which need not get a shortest solution.
    pub pinned: Vec<Cube>,
}

impl Plan {
    /// The plan for whole cubes, or for those that look like `paint` when they are solved.
    pub fn new(request: &Request, paint: Option<&Stickers>, simd: Simd) -> Result<Plan, Error> {
        let ways = ways(request, paint)?;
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
        let mut shared = HashMap::new();
        let view = |way: &Way| {
            // With every move allowed, all sides of the cube can share one table.
            let there = if is_complete { way.grip.symmetry } else { Symmetry::IDENTITY };
            let back = there.inverse();
            let last_turns: Vec<Cube> = free_turns(request.auf, there.face(Face::U)).collect();
            let entry = shared.entry((way.goal.under(back), last_turns));
            let tables = entry.or_insert_with_key(|(goal, last_turns)| {
                GoalTables::new(
                    GoalEngine::new(goal, last_turns, &request.moves, simd),
                    beside_whole,
                )
            });
            View { tables: tables.clone(), there, back }
        };
        let broad = ways.iter().zip(&few).filter(|(_, few)| few.is_none() || !is_complete);
        let views = broad.map(|(way, _)| way).map(view).collect();
        Ok(Plan { ways, targets, views, pinned })
    }

    /// The `goal` and `orientation` of a result whose solutions meet these `ways`.
    pub fn names(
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
        let joined = |name: &dyn Fn(&Way) -> String| {
            Vec::from_iter(met().map(name).collect::<IndexSet<_>>()).join("|")
        };
        let rotation =
            |way: &Way| Vec::from_iter(way.grip.turns.iter().map(Turn::to_string)).join(" ");
        (
            met().any(is_labelled).then(|| joined(&|way| request.targets[way.target].name())),
            (request.any_orientation && met().len() > 0).then(|| joined(&rotation)),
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
fn ways(request: &Request, paint: Option<&Stickers>) -> Result<Vec<Way>, Error> {
    let grips = &Grip::all()[..if request.any_orientation { 24 } else { 1 }];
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
        for (goal, grip) in goals.into_iter().zip(grips) {
            if ways.iter().all(|way| way.goal != goal) && (paint.is_none() || is_possible(&goal)) {
                ways.push(Way { target, grip, goal });
            }
        }
    }
    let hidden = || Error::InvalidCube("gray stickers hide what the goal asks for".to_owned());
    (!ways.is_empty()).then_some(ways).ok_or_else(hidden)
}

fn is_possible(goal: &Goal) -> bool {
    static ALL: LazyLock<Group> =
        LazyLock::new(|| Group::new(MoveSet::all(Metric::Htm).generators()));
    ALL.reaches(&Cube::SOLVED, goal)
}
