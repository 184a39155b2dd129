//! Shortcuts for a whole 3x3x3: sides on which a step is one goal, and every side's length from one table.

use std::{
    array::from_fn,
    ops::Range,
    sync::{Arc, OnceLock},
};

use tripole_core::{Cube, Depth, Face, Symmetry, simd::Simd};
use tripole_tables::goal::{DenseTable, DenseViews, GoalTable};

use crate::{
    cube::{CubeStep, Down, Plan},
    tables::GoalTables,
};

pub(super) struct Shortcuts {
    /// By side: the first side on which the step is the same goal, as `dr` is on U and on D.
    pub same_as: [Face; 6],
    /// How many positions its tables tell apart. A whole cube counts as none: its tables are not chosen by need.
    pub positions: f64,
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

impl Shortcuts {
    pub fn new(step: &CubeStep, simd: Simd) -> Shortcuts {
        let plans = Face::ALL.map(|side| &**step.plan_for(Down::only(side)));
        let same_as = from_fn(|side| {
            let first = plans.iter().position(|other| other.has_the_goals_of(plans[side]));
            Face::ALL[first.unwrap_or(side)]
        });
        let keys = plans[Face::D as usize].views.iter().map(|view| view.tables.engine.space().keys);
        Shortcuts { same_as, positions: keys.fold(0.0, f64::max), lookup: Lookup::new(plans), simd }
    }

    /// The length on each side, if a dense table has them.
    pub fn look_up(&self, cube: &Cube) -> Option<[Depth; 6]> {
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
