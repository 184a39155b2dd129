//! The task of `solve`: from an entry to its solution.

use std::sync::Arc;

use rayon::ThreadPool;
use tripole_core::Position;
use tripole_formats::{
    read::Entry,
    record::{FIELDS, FieldType, Record},
};
use tripole_solve::{Cancel, Error, Solver};

use crate::{
    Task,
    input::CARRIED,
    run::{Flags, flags_of},
};

/// Solves each entry.
#[derive(Clone)]
pub struct Solve(pub Solver);

impl Solve {
    /// Fills in `record`, which has its `index`, for a cube that has been read or could not be.
    pub fn answer_cube(
        &self,
        cube: Result<Position, Error>,
        record: &mut Record,
        cancel: &Cancel,
    ) -> Result<(), Error> {
        record.metric = Some(self.0.metric().name().into());
        record.puzzle = Some("333".into());
        let cube = cube?;
        record.facelets = String::from_utf8(cube.stickers().letters().into()).ok();
        let outcome = self.0.solve(&cube, record.index - 1, cancel)?;
        record.status = outcome.status.name().into();
        (record.solution, record.solutions) = (outcome.solution, outcome.solutions);
        (record.length, record.lower_bound) = (outcome.length, outcome.lower_bound);
        (record.goal, record.orientation) = (outcome.goal, outcome.orientation);
        (record.optimal, record.nodes) = (Some(outcome.optimal), Some(outcome.nodes));
        // One division gives the float with the shortest spelling; `as_secs_f64` may not.
        record.seconds = Some(outcome.time.as_nanos() as f64 / 1e9);
        Ok(())
    }
}

impl Task for Solve {
    fn pool(&self) -> &Arc<ThreadPool> {
        self.0.pool()
    }

    fn flags(&self) -> Flags {
        flags_of(self.0.options())
    }

    fn columns(&self) -> Vec<String> {
        FIELDS.iter().map(|field| field.name.to_owned()).collect()
    }

    fn lists(&self) -> bool {
        self.0.options().lists()
    }

    fn prepare(&self, cancel: &Cancel) -> Result<Vec<String>, Error> {
        self.0.prepare(cancel)
    }

    fn answer(&self, entry: &Entry, record: &mut Record, cancel: &Cancel) -> Result<(), Error> {
        let carried = |name: &str| entry.extra.iter().find(|(it, _)| it.eq_ignore_ascii_case(name));
        let [group, probability] = CARRIED.map(|name| carried(name).map(|(_, text)| text));
        record.group = group.filter(|text| !text.is_empty()).cloned();
        record.probability =
            probability.and_then(|text| f64::parse(text)).filter(|it| it.is_finite());
        let cube = entry.position().map_err(|cause| Error::InvalidCube(cause.to_string()));
        self.answer_cube(cube, record, cancel)
    }
}
