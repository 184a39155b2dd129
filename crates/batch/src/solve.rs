//! The task of `solve`: from an entry to its solution.

use std::{path::PathBuf, sync::Arc};

use rayon::ThreadPool;
use tripole_formats::{
    read::Entry,
    record::{FIELDS, FieldType, HANDS, MethodStep, Record, Schema},
};
use tripole_registry::CUBE3;
use tripole_solve::{
    Attempt, Cancel, Error, Outcome, Position, PuzzleChoice, SolvedStep, Solver, goals_of_method,
};

use crate::{
    Task,
    input::CARRIED,
    run::{Flags, flags_of},
};

/// Solves each entry.
#[derive(Clone)]
pub struct Solve(pub Solver);

impl Solve {
    /// Fills in what every record of the job is a result of.
    fn note_conditions(&self, record: &mut Record) {
        let options = self.0.options();
        record.puzzle.get_or_insert_with(|| match self.puzzle() {
            PuzzleChoice::Defined(puzzle, _) => puzzle.name().to_owned().into(),
            built_in => built_in.entry().unwrap_or(CUBE3).id.into(),
        });
        record.metric = Some(self.0.metric().name().into());
        (record.moves, record.auf) = (options.moves.clone(), options.auf.then_some(true));
        (record.cost_model, record.max_length) = (options.cost_name.clone(), self.cost_limit());
        record.method.clone_from(&options.method);
    }

    /// The length limit, where it narrows what `optimal` means: a longer solution may be cheaper.
    fn cost_limit(&self) -> Option<u32> {
        let options = self.0.options();
        options.max_length.filter(|_| options.cost_name.as_ref().is_some_and(|name| name != HANDS))
    }
}

fn note(outcome: Outcome, record: &mut Record) {
    record.status = outcome.status.name().into();
    (record.solution, record.solutions) = (outcome.solution, outcome.solutions);
    (record.length, record.lower_bound) = (outcome.length, outcome.lower_bound);
    (record.goal, record.orientation) = (outcome.goal, outcome.orientation);
    (record.optimal, record.nodes) = (Some(outcome.optimal), Some(outcome.nodes));
    (record.reason, record.variants) = (outcome.reason, outcome.variants);
    record.next_moves = outcome.next_moves;
    let step =
        |SolvedStep { name, moves, length, total, .. }| MethodStep { name, moves, length, total };
    record.steps = outcome.steps.map(|steps| steps.into_iter().map(step).collect());
    if !outcome.colours.is_empty() {
        record.color = Some(Vec::from_iter(outcome.colours.iter().map(|it| it.name())).join("|"));
    }
    (record.cost, record.costs, record.complete) = (outcome.cost, outcome.costs, outcome.complete);
    // One division gives the float with the shortest spelling; `as_secs_f64` may not.
    record.seconds = Some(outcome.time.as_nanos() as f64 / 1e9);
}

impl Task for Solve {
    fn pool(&self) -> &Arc<ThreadPool> {
        self.0.pool()
    }

    fn puzzle(&self) -> &PuzzleChoice {
        self.0.puzzle()
    }

    fn solver(&self) -> Option<&Solver> {
        Some(&self.0)
    }

    fn flags(&self) -> Flags {
        flags_of(self.0.options())
    }

    fn schema(&self) -> Schema {
        let options = self.0.options();
        let has_reasons =
            options.moves.is_some() || matches!(self.0.puzzle(), PuzzleChoice::Defined(..));
        let applies = |name: &&str| match *name {
            "cost" | "costs" => options.cost.is_some(),
            "color" => !options.colors.is_empty(),
            "reason" => has_reasons || options.method.is_some(),
            "variants" => self.0.has_variants(),
            "method" | "steps" => options.method.is_some(),
            "next_moves" => options.next_moves,
            "scramble_type" => false,
            "max_length" => self.cost_limit().is_some(),
            _ => true,
        };
        let steps = options.method.as_deref().map_or(0, |method| goals_of_method(method).len());
        Schema::new(&Vec::from_iter(FIELDS.iter().map(|field| field.name).filter(applies)))
            .with_method_steps(steps)
    }

    fn files(&self) -> &[PathBuf] {
        self.0.files()
    }

    fn lists(&self) -> bool {
        self.0.options().lists() || self.0.options().method.is_some()
    }

    fn prepare(&self, cancel: &Cancel) -> Result<Vec<String>, Error> {
        self.0.prepare(cancel)
    }

    fn answer(
        &self,
        position: Result<Position, Error>,
        record: &mut Record,
        attempt: &Attempt<'_>,
    ) -> Result<(), Error> {
        self.note_conditions(record);
        let position = position?;
        record.facelets = position.facelets();
        note(self.0.attempt(&position, None, record.index - 1, attempt)?, record);
        Ok(())
    }

    fn carry(&self, entry: &Entry, record: &mut Record) {
        record.puzzle = entry.puzzle.built_in().map(|puzzle| puzzle.id.into());
        let carried = |name: &str| entry.extra.iter().find(|(it, _)| it.eq_ignore_ascii_case(name));
        let [group, probability] = CARRIED.map(|name| carried(name).map(|(_, text)| text));
        record.group = group.filter(|text| !text.is_empty()).cloned();
        record.probability =
            probability.and_then(|text| f64::parse(text)).filter(|it| it.is_finite());
    }
}
