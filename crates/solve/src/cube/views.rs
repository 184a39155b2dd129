//! Turning a cube over so that one goal's tables serve for many ways to meet a request.

use std::sync::Arc;

use tripole_core::{Cube, Face, Goal, Symmetry, simd::Simd};
use tripole_search::goal::GoalEngine;

use super::{
    plan::{Way, free_turns},
    request::Request,
};
use crate::{step::SharedTables, tables::GoalTables};

/// A goal's tables, and how to turn a cube over so that they serve for one of the ways.
pub(crate) struct View {
    pub tables: Arc<GoalTables>,
    pub there: Symmetry,
    pub back: Symmetry,
}

/// A goal, its free last turns, and whether its cubes also use the whole-cube tables.
type Purpose = (Goal, Vec<Cube>, bool);

/// Makes the views of a request, so that they share their tables.
pub(super) struct Views {
    tables: SharedTables<Purpose, GoalTables>,
    simd: Simd,
}

impl Views {
    pub fn new(simd: Simd) -> Views {
        Views { tables: SharedTables::new(), simd }
    }

    /// A view for each part of `way`.
    pub fn of(&self, request: &Request, way: &Way, beside_whole: bool) -> Vec<View> {
        let parts = way.goal.parts();
        let view = |part: &Goal| {
            // With every move allowed, all sides of the cube can share one table, and so can the
            // parts that a rotation relates. Solutions are listed in the order that the view sees.
            let there = match (request.moves.is_complete(), parts.len()) {
                (false, _) => Symmetry::IDENTITY,
                (true, 1) => way.grip.symmetry,
                (true, _) => {
                    let least = Symmetry::rotations().min_by_key(|it| part.under(it.inverse()));
                    least.expect("there are rotations")
                }
            };
            let (back, last_turns) =
                (there.inverse(), free_turns(request.auf, there.face(Face::U)));
            let purpose = (part.under(back), last_turns.collect(), beside_whole);
            let tables = self.tables.get(purpose, |(goal, last_turns, _)| {
                GoalTables::new(
                    GoalEngine::new(goal, last_turns, &request.moves, self.simd),
                    beside_whole,
                )
            });
            View { tables, there, back }
        };
        parts.iter().map(view).collect()
    }
}
