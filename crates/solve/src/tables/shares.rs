//! How the goals of a job share the budget.
//!
//! Each goal is planned the table that suits a long list of random cubes. The plan depends only on
//! the goals and the budget, so `tables build steps` stores just what a job will look for. A goal that
//! the flags do not name, such as that of a gray cube, has no share and takes what is free.

use std::{ptr, sync::Arc};

use tripole_tables::goal::Candidate;

use super::{GoalTables, Tables, goal::seconds};
use crate::{Cancel, Error, Solver};

/// A planned table must repay its build in this many solves, each for one cube and one colour.
const LONG_LIST: f64 = 4e6;
/// About how many searches a solve makes: one for each length and each way to meet the goal.
const SEARCHES_OF_A_SOLVE: f64 = 10.0;

#[derive(Clone, Copy)]
pub(super) struct Share {
    pub planned: Candidate,
    /// The most that the goal may take: its planned table, and an equal part of what the plan leaves.
    pub bytes: u64,
}

pub(super) struct Shares {
    goals: Vec<Arc<GoalTables>>,
    /// By goal, once any has needed its share.
    plan: Option<Vec<Share>>,
}

impl Shares {
    pub fn among(all: impl Iterator<Item = Arc<GoalTables>>) -> Shares {
        let mut goals: Vec<Arc<GoalTables>> = Vec::new();
        for goal in all {
            goals.extend(goals.iter().all(|it| !Arc::ptr_eq(it, &goal)).then_some(goal));
        }
        Shares { goals, plan: None }
    }
}

/// Starts each goal on its first table, and keeps making the change that saves most time for each
/// byte that it adds, until none fits or saves any.
fn plan(goals: &[Arc<GoalTables>], budget: u64) -> Vec<Share> {
    let total = |goal: &GoalTables, table: &Candidate| {
        // A search from a random cube rules out about one path for each key before it meets the goal.
        let solve = seconds(table, (SEARCHES_OF_A_SOLVE, goal.engine.space().keys));
        LONG_LIST * solve + table.build_time.as_secs_f64()
    };
    let mut plan = Vec::from_iter(goals.iter().map(|it| it.engine.space().first_candidate()));
    loop {
        let free = budget.saturating_sub(plan.iter().map(|table| table.bytes).sum());
        let changes = goals.iter().zip(&plan).enumerate().flat_map(|(place, (goal, old))| {
            let fits = move |new: &&Candidate| new.bytes <= old.bytes + free && new.fits(budget);
            goal.candidates().iter().filter(fits).map(move |new| {
                let added = new.bytes.saturating_sub(old.bytes).max(1);
                ((total(goal, old) - total(goal, new)) / added as f64, place, *new)
            })
        });
        match changes.max_by(|a, b| a.0.total_cmp(&b.0)) {
            Some((saved, place, new)) if saved > 0.0 => plan[place] = new,
            _ => {
                let share = |&planned: &Candidate| Share {
                    planned,
                    bytes: planned.bytes + free / goals.len() as u64,
                };
                return plan.iter().map(share).collect();
            }
        }
    }
}

impl Tables {
    /// Shares the budget among these goals, in place of those of the solver's own options.
    pub(crate) fn share_among(&self, goals: impl Iterator<Item = Arc<GoalTables>>) {
        *self.shares.lock() = Shares::among(goals);
    }

    pub(super) fn share_of(&self, goal: &GoalTables) -> Option<Share> {
        let Shares { goals, plan: shares } = &mut *self.shares.lock();
        let place = goals.iter().position(|it| ptr::eq(&**it, goal))?;
        Some(shares.get_or_insert_with(|| plan(goals, self.budget.limit()))[place])
    }
}

impl Solver {
    /// Stores the planned table of each goal, unless it is quickly built. Returns their names.
    pub fn store_goal_tables(&self, cancel: &Cancel) -> Result<Vec<String>, Error> {
        let (cx, mut names) = (self.context(0, cancel), Vec::new());
        let goals = cx.tables.shares.lock().goals.clone();
        for (goal, Share { planned, .. }) in
            goals.iter().zip(plan(&goals, cx.tables.budget.limit()))
        {
            if planned.is_worth_storing() {
                let space = goal.engine.space();
                space.table(&planned, &cx.tables.store, &cx.caller).map_err(Error::from_table)?;
                names.push(space.name_of(&planned));
            }
        }
        Ok(names)
    }
}
