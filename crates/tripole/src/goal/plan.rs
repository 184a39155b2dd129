//! A request worked out for one painting of the cube: every way to meet it, and what searches for each.

use std::{
    collections::HashMap,
    sync::{Arc, LazyLock},
};

use tripole_core::{Cube, Face, Goal, Grip, Group, Metric, Move, MoveSet, Stickers, Symmetry};
use tripole_search::goal::GoalEngine;

use super::{guide::Guide, request::Target, room::Room};
use crate::{Error, settings::Settings};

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

/// A guide, and how to turn a cube over so that it serves for one of the ways.
pub(super) struct View {
    pub guide: Arc<Guide>,
    pub there: Symmetry,
    pub back: Symmetry,
}

pub(super) struct Plan {
    pub ways: Vec<Way>,
    /// The cubes that the whole-cube engines aim at.
    pub cubes: Vec<Cube>,
    pub views: Vec<View>,
    /// The first way's only cube, if each way has only one. Such a plan is for a whole cube, which
    /// need not get a shortest solution.
    pub pinned: Option<Cube>,
}

impl Plan {
    /// The plan for whole cubes, or for those that look like `paint` when they are solved.
    pub fn new(
        settings: &Settings,
        paint: Option<&Stickers>,
        room: &Arc<Room>,
    ) -> Result<Plan, Error> {
        let request = &settings.request;
        let ways = ways(settings, paint)?;
        let (mut cubes, mut views, mut only_cubes) = (Vec::new(), Vec::new(), Vec::new());
        let mut guides = HashMap::new();
        for way in &ways {
            let few = way.goal.cubes(FEW_CUBES);
            only_cubes.push(few.as_ref().filter(|few| few.len() == 1).map(|few| few[0]));
            if let Some(few) = few.filter(|_| request.moves.is_complete()) {
                let endings = free_turns(request.auf, Face::U);
                cubes.extend(few.iter().flat_map(|&cube| endings.iter().map(move |&it| cube * it)));
                continue;
            }
            // With every move allowed, all sides of the cube can share one table.
            let there =
                if request.moves.is_complete() { way.grip.symmetry } else { Symmetry::IDENTITY };
            let back = there.inverse();
            let key = (way.goal.under(back), free_turns(request.auf, there.face(Face::U)));
            let guide = guides.entry(key).or_insert_with_key(|(goal, endings)| {
                let engine = GoalEngine::new(goal, endings, &request.moves, settings.store.simd);
                Arc::new(Guide::new(engine, room.clone()))
            });
            views.push(View { guide: guide.clone(), there, back });
        }
        let pinned = only_cubes[0].filter(|_| !only_cubes.contains(&None));
        Ok(Plan { ways, cubes, views, pinned })
    }
}

/// No turn, and with `auf` the three turns of `face`, by their quarters.
pub(super) fn free_turns(auf: bool, face: Face) -> Vec<Cube> {
    let turns = (1..4).filter(|_| auf).map(|quarters| *Move::turn(face, quarters).cube());
    [Cube::SOLVED].into_iter().chain(turns).collect()
}

/// The distinct ways that some real cube meets. There is at least one.
fn ways(settings: &Settings, paint: Option<&Stickers>) -> Result<Vec<Way>, Error> {
    let request = &settings.request;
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
