//! One step of an analysis: a goal, with a plan for each side of the cube that may be held down.

use std::{
    array::from_fn,
    ops::Range,
    sync::{Arc, OnceLock},
};

use tripole_core::{Cube, Depth, Face, Position, Symmetry, simd::Simd};
use tripole_tables::goal::{DenseTable, DenseViews, GoalTable};

use super::Finding;
use crate::{
    Error, Options, Solver,
    context::Context,
    cube::{CubeSolver, Down, Plan},
    tables::GoalTables,
};

pub(super) struct Step {
    pub solver: CubeSolver,
    /// By side: the first side on which the step is the same goal, as `dr` is on U and on D.
    same_as: [Face; 6],
    lookup: Option<Lookup>,
    simd: Simd,
}

/// Reading every side's length from one dense table, once the searches have earned that table.
struct Lookup {
    tables: Arc<GoalTables>,
    symmetries: Vec<Symmetry>,
    /// By side, its places among the symmetries.
    sides: [Range<usize>; 6],
    views: OnceLock<DenseViews>,
}

impl Step {
    /// The step of the one goal in `options`, on the tables of `shared`.
    pub fn new(shared: &Solver, options: &Options) -> Result<Step, Error> {
        let (settings, simd) = shared.settings();
        let solver = CubeSolver::new(options, settings, simd)?;
        let plans = Face::ALL.map(|side| solver.plan_for(Down::only(side)));
        let same_as = from_fn(|side| {
            let first = plans.iter().position(|other| other.has_the_goals_of(plans[side]));
            Face::ALL[first.unwrap_or(side)]
        });
        Ok(Step { lookup: Lookup::new(plans), solver, same_as, simd })
    }

    /// How many positions its tables tell apart. A whole cube counts as none: its tables are not
    /// chosen by need.
    pub fn positions(&self) -> f64 {
        let views = &self.solver.plan_for(Down::only(Face::D)).views;
        views.iter().map(|view| view.tables.engine.space().keys).fold(0.0, f64::max)
    }

    /// Fills in the finding for each of the `wanted` sides.
    pub fn find<'f>(
        &self,
        cx: Context<'_>,
        cube: &Position,
        wanted: impl Iterator<Item = (Face, &'f mut Finding)>,
        with_solutions: bool,
    ) -> Result<(), Error> {
        if let (Position::Whole(cube), false) = (cube, with_solutions)
            && let Some(lengths) = self.look_up(cube)
        {
            wanted.for_each(|(side, finding)| finding.length = Some(lengths[side as usize]));
            return Ok(());
        }
        let mut known: [Option<Finding>; 6] = Default::default();
        for (side, finding) in wanted {
            let side =
                if matches!(cube, Position::Whole(_)) { self.same_as[side as usize] } else { side };
            if known[side as usize].is_none() {
                let outcome = self.solver.solve_down(cx, cube, Down::only(side), None)?;
                let length = outcome.length.map(|length| length as Depth);
                let solution = outcome.solution.filter(|_| with_solutions);
                known[side as usize] = Some(Finding { length, solution });
            }
            *finding = known[side as usize].clone().unwrap_or_default();
        }
        Ok(())
    }

    /// The least length with any of some sides `down`, unless that is over `limit`.
    pub fn least(
        &self,
        cx: Context<'_>,
        cube: &Cube,
        down: Down,
        limit: Depth,
    ) -> Result<Option<Depth>, Error> {
        let length = match self.look_up(cube) {
            Some(lengths) => down.sides().map(|side| lengths[side as usize]).min(),
            None => {
                let outcome =
                    self.solver.solve_down(cx, &Position::Whole(*cube), down, Some(limit))?;
                outcome.length.map(|length| length as Depth)
            }
        };
        Ok(length.filter(|&length| length <= limit))
    }

    /// The length on each side, if a dense table has them.
    fn look_up(&self, cube: &Cube) -> Option<[Depth; 6]> {
        let lookup = self.lookup.as_ref()?;
        let stored = lookup.tables.at_hand()?;
        let GoalTable::Dense(table) = &stored.table else { return None };
        let views = lookup.views.get_or_init(|| table.views(&lookup.symmetries));
        let distances = table.distances(views, cube, self.simd);
        let mut lengths = [DenseTable::FAR; 6];
        for (length, views) in lengths.iter_mut().zip(&lookup.sides) {
            *length = distances[views.clone()].iter().copied().fold(*length, Depth::min);
        }
        (!lengths.contains(&DenseTable::FAR)).then_some(lengths)
    }
}

impl Lookup {
    /// The lookup for the `plans` of the six sides, if one table that sees the whole goal serves all.
    fn new(plans: [&Plan; 6]) -> Option<Lookup> {
        let views = || plans.iter().flat_map(|plan| &plan.views);
        let tables = views().next()?.tables.clone();
        let is_served = views().all(|view| Arc::ptr_eq(&view.tables, &tables))
            && plans.iter().all(|plan| plan.targets.is_empty())
            && views().count() <= DenseViews::MOST;
        let mut end = 0;
        let sides = plans.map(|plan| {
            end += plan.views.len();
            end - plan.views.len()..end
        });
        let symmetries = views().map(|view| view.there).collect();
        (is_served && tables.engine.sees_all()).then(|| Lookup {
            tables,
            symmetries,
            sides,
            views: OnceLock::new(),
        })
    }
}
