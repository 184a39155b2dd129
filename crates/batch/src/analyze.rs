//! The task of `analyze`: from an entry to the length of each step on each colour.

use std::sync::Arc;

use rayon::ThreadPool;

use tripole_core::Metric;
use tripole_formats::record::{Record, Schema, StepColumns};
use tripole_solve::{Attempt, Cancel, Error, Position, PuzzleChoice, analysis::Analyzer};

use crate::{
    Task,
    run::{Flags, flags_of},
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
        let steps = StepColumns::all(analyzer.names(), analyzer.colours(), options.solutions);
        let moves = options.moves.as_ref().map(|_| "moves");
        let metric = (analyzer.solver().metric() != Metric::Htm).then_some("metric");
        let kind = if analyzer.solver().puzzle().has_cubes() { "scramble_type" } else { "puzzle" };
        let last = Vec::from_iter([moves, metric, Some(kind)].into_iter().flatten());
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

impl Task for Analyze {
    fn pool(&self) -> &Arc<ThreadPool> {
        self.analyzer.solver().pool()
    }

    fn puzzle(&self) -> &PuzzleChoice {
        self.analyzer.solver().puzzle()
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
        position: Result<Position, Error>,
        record: &mut Record,
        attempt: &Attempt<'_>,
    ) -> Result<(), Error> {
        record.puzzle =
            (!self.puzzle().has_cubes()).then(|| self.puzzle().name().to_owned().into());
        record.metric = Some(self.metric().name().into());
        record.moves.clone_from(&self.analyzer.options().moves);
        let position = position?;
        record.facelets = position.facelets();
        let findings = self.analyzer.analyze(&position, record.index - 1, attempt.cancel)?;
        let found = findings.into_iter().map(|it| (it.length.map(u32::from), it.solution));
        self.schema.fill_analysis(record, found);
        Ok(())
    }
}
