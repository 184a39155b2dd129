//! One cube's access to its solver.

use tripole_core::{Cube, Depth};
use tripole_search::{
    Meter,
    quest::{Aim, Answer, Quest},
};
use tripole_tables::Error;

use crate::{
    event::Caller,
    goal::Goals,
    settings::Settings,
    shelf::{Fast, Shelf},
};

#[derive(Clone, Copy)]
pub(crate) struct Job<'a> {
    pub settings: &'a Settings,
    pub shelf: &'a Shelf,
    pub goals: &'a Goals,
    /// How many cubes come before this one in its batch.
    pub earlier: u64,
    pub caller: Caller<'a>,
}

impl<'a> Job<'a> {
    /// The engines that every whole cube goes through.
    pub fn fast(&self) -> Result<&'a Fast, Error> {
        self.shelf.fast(self.settings, self.earlier, self.caller)
    }

    /// Solves a whole cube with every move.
    pub fn quest(
        &self,
        fast: &Fast,
        cube: &Cube,
        aim: Aim,
        limit: Depth,
        meter: &mut Meter<'_>,
    ) -> Answer {
        let Job { settings, shelf, earlier, caller, .. } = *self;
        let quest = Quest {
            metric: settings.metric.core(),
            aim,
            limit,
            hurried: settings.time_limit.is_some(),
            two_phase: &fast.two_phase,
            shallow: &fast.shallow,
            deep: &shelf.deep(settings, fast, earlier, caller),
        };
        quest.solve(cube, meter)
    }
}
