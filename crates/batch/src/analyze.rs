//! The task of `analyze`: from an entry to the length of each step on each colour.

use std::sync::Arc;

use rayon::ThreadPool;

use tripole_core::{Metric, Position, Sides};
use tripole_formats::{
    read::Entry,
    record::{Record, Schema, StepColumns},
};
use tripole_solve::{Attempt, Cancel, Error, analysis::Analyzer};

use crate::{
    CubeTask, Task,
    run::{Flags, flags_of},
    task::cube_of,
};

/// Analyses each entry.
#[derive(Clone)]
pub struct Analyze {
    analyzer: Arc<Analyzer>,
    schema: Schema,
}

impl Analyze {
    /// The task that `analyzer` does.
    pub fn new(analyzer: Analyzer) -> Analyze {
        let options = analyzer.options();
        let steps = StepColumns::all(&options.steps, analyzer.colours(), options.solutions);
        let moves = options.moves.as_ref().map(|_| "moves");
        let metric = (analyzer.solver().metric() != Metric::Htm).then_some("metric");
        let last = Vec::from_iter([moves, metric, Some("scramble_type")].into_iter().flatten());
        Analyze { schema: Schema::of_analysis(steps, &last), analyzer: analyzer.into() }
    }

    /// The columns of its steps.
    pub fn steps(&self) -> &[StepColumns] {
        self.schema.steps()
    }

    /// What one move is.
    pub fn metric(&self) -> Metric {
        self.analyzer.solver().metric()
    }
}

impl CubeTask for Analyze {
    fn answer_cube(
        &self,
        cube: Result<(Position, Sides), Error>,
        record: &mut Record,
        attempt: &Attempt<'_>,
    ) -> Result<(), Error> {
        record.metric = Some(self.metric().name().into());
        record.moves.clone_from(&self.analyzer.options().moves);
        let (cube, sides) = cube?;
        record.facelets = String::from_utf8(cube.stickers().letters().into()).ok();
        let findings = self.analyzer.analyze((&cube, sides), record.index - 1, attempt.cancel)?;
        let found = findings.into_iter().map(|it| (it.length.map(u32::from), it.solution));
        self.schema.fill_analysis(record, found);
        Ok(())
    }
}

impl Task for Analyze {
    fn pool(&self) -> &Arc<ThreadPool> {
        self.analyzer.solver().pool()
    }

    fn flags(&self) -> Flags {
        flags_of(self.analyzer.options())
    }

    fn schema(&self) -> Schema {
        self.schema.clone()
    }

    fn lists(&self) -> bool {
        self.analyzer.options().solutions
    }

    fn prepare(&self, cancel: &Cancel) -> Result<Vec<String>, Error> {
        self.analyzer.solver().prepare(cancel)
    }

    fn answer(
        &self,
        entry: &Entry,
        record: &mut Record,
        attempt: &Attempt<'_>,
    ) -> Result<(), Error> {
        self.answer_cube(cube_of(entry), record, attempt)
    }
}
