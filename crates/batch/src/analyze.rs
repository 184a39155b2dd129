//! The task of `analyze`: from an entry to the length of each step on each colour.

use std::sync::Arc;

use rayon::ThreadPool;
use serde_json::Value;
use tripole_core::{Metric, Position, Sides};
use tripole_formats::{
    read::Entry,
    record::{Record, SCRAMBLE_TYPE, StepColumns},
};
use tripole_solve::{
    Attempt, Cancel, Error,
    analysis::{Analyzer, Finding},
};

use crate::{
    CubeTask, Task,
    run::{Flags, flags_of},
    task::cube_of,
};

/// The fields of `solve` that an analysis has too.
const FIELDS: [&str; 8] = ["index", "source", "line", "id", "input", "facelets", "status", "error"];

/// Analyses each entry.
#[derive(Clone)]
pub struct Analyze {
    analyzer: Arc<Analyzer>,
    steps: Vec<StepColumns>,
    /// For each step its colours' lengths and the least; then any solutions.
    further: Vec<Arc<str>>,
}

impl Analyze {
    /// The task that `analyzer` does.
    pub fn new(analyzer: Analyzer) -> Analyze {
        let (options, colours) = (analyzer.options(), analyzer.colours());
        let step = |name: &String| StepColumns::new(name, colours.iter().copied());
        let steps: Vec<StepColumns> = options.steps.iter().map(step).collect();
        let lengths = steps
            .iter()
            .flat_map(|step| step.colours.iter().map(|it| &it.length).chain([&step.name]));
        let solutions = steps.iter().flat_map(|step| &step.colours).map(|it| &it.solution);
        let names = lengths.chain(solutions.filter(|_| options.solutions));
        let further = names.map(|name| Arc::from(&**name)).collect();
        Analyze { analyzer: analyzer.into(), steps, further }
    }

    /// The columns of its steps. The lengths of a [`Verdict`](crate::Verdict) are in their order:
    /// for each step, its colours and then the least.
    pub fn steps(&self) -> &[StepColumns] {
        &self.steps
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
        let options = self.analyzer.options();
        record.moves.clone_from(&options.moves);
        let (cube, sides) = cube?;
        record.facelets = String::from_utf8(cube.stickers().letters().into()).ok();
        let findings = self.analyzer.analyze((&cube, sides), record.index - 1, attempt.cancel)?;
        let is_complete = findings.iter().all(|finding| finding.length.is_some());
        record.status = if is_complete { "solved" } else { "none" }.into();

        let mut names = self.further.iter().cloned();
        record.further.reserve(self.further.len());
        let mut push = |value: Value| record.further.extend(names.next().map(|name| (name, value)));
        for step in findings.chunks(self.analyzer.colours().len()) {
            step.iter().for_each(|finding| push(finding.length.into()));
            push(step.iter().filter_map(|finding| finding.length).min().into());
        }
        if options.solutions {
            findings.into_iter().for_each(|Finding { solution, .. }| push(solution.into()));
        }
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

    fn columns(&self) -> Vec<String> {
        let moves = self.analyzer.options().moves.as_ref().map(|_| "moves");
        let metric = (self.metric() != Metric::Htm).then_some("metric");
        let further = self.further.iter().map(|name| &**name);
        let last = moves.into_iter().chain(metric).chain([SCRAMBLE_TYPE]);
        FIELDS.into_iter().chain(further).chain(last).map(str::to_owned).collect()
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
        let answered = self.answer_cube(cube_of(entry), record, attempt);
        record.further.extend(entry.scramble_type.map(|it| (SCRAMBLE_TYPE.into(), it.into())));
        answered
    }
}
