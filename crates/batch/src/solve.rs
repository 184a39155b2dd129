//! The task of `solve`: from an entry to its solution.

use std::{path::PathBuf, sync::Arc};

use rayon::ThreadPool;
use tripole_core::{Position, Sides};
use tripole_formats::{
    read::{Entry, Puzzle},
    record::{FIELDS, FieldType, HANDS, Record, Schema},
};
use tripole_puzzles::wca::Event;
use tripole_solve::{Attempt, Cancel, Error, Outcome, PuzzleChoice, Solver};

use crate::{
    CubeTask, Task,
    input::CARRIED,
    run::{Flags, flags_of},
    task::cube_of,
};

/// Solves each entry.
#[derive(Clone)]
pub struct Solve(pub Solver);

impl CubeTask for Solve {
    fn answer_cube(
        &self,
        cube: Result<(Position, Sides), Error>,
        record: &mut Record,
        attempt: &Attempt<'_>,
    ) -> Result<(), Error> {
        self.note_conditions(record);
        record.puzzle = Some("333".into());
        let (cube, sides) = cube?;
        record.facelets = String::from_utf8(cube.stickers().letters().into()).ok();
        let outcome = self.0.solve_held((&cube, sides), record.index - 1, attempt)?;
        if !outcome.down.is_empty() {
            let colours = Vec::from_iter(outcome.down.iter().map(|&it| sides.colour_on(it).name()));
            record.color = Some(colours.join("|"));
        }
        note(outcome, record);
        Ok(())
    }

    fn of_other_puzzle(&self) -> Option<&Solve> {
        (!self.0.puzzle().has_cubes()).then_some(self)
    }
}

impl Solve {
    /// Fills in what every record of the job is a result of.
    fn note_conditions(&self, record: &mut Record) {
        let options = self.0.options();
        record.metric = Some(self.0.metric().name().into());
        (record.moves, record.auf) = (options.moves.clone(), options.auf.then_some(true));
        (record.cost_model, record.max_length) = (options.cost_name.clone(), self.cost_limit());
    }

    /// The length limit, where it narrows what `optimal` means: a longer solution may be cheaper.
    fn cost_limit(&self) -> Option<u32> {
        let options = self.0.options();
        options.max_length.filter(|_| options.cost_name.as_ref().is_some_and(|name| name != HANDS))
    }

    /// Fills in `record` for the text of another puzzle: of `event`, or else of the options' one puzzle.
    pub fn answer_text(
        &self,
        (event, text): (Option<Event>, Result<&str, Error>),
        record: &mut Record,
        cancel: &Cancel,
    ) -> Result<(), Error> {
        self.note_conditions(record);
        record.puzzle = Some(match (event, self.0.puzzle()) {
            (Some(event), _) | (None, &PuzzleChoice::Wca(event)) => event.id().into(),
            (None, other) => other.name().to_owned().into(),
        });
        let (outcome, facelets) = self.0.solve_text(event, text?, cancel)?;
        record.facelets = facelets;
        note(outcome, record);
        Ok(())
    }
}

/// The text of an entry that is not of the 3x3x3, and its event unless it is of a definition.
fn other_puzzle(entry: &Entry) -> Option<(Option<Event>, Result<&str, Error>)> {
    let text =
        || entry.damage().map_or(Ok(&*entry.input), |it| Err(Error::InvalidCube(it.to_owned())));
    (entry.puzzle != Puzzle::CUBE3).then(|| (Event::of_id(entry.puzzle.id()), text()))
}

fn note(outcome: Outcome, record: &mut Record) {
    record.status = outcome.status.name().into();
    (record.solution, record.solutions) = (outcome.solution, outcome.solutions);
    (record.length, record.lower_bound) = (outcome.length, outcome.lower_bound);
    (record.goal, record.orientation) = (outcome.goal, outcome.orientation);
    (record.optimal, record.nodes) = (Some(outcome.optimal), Some(outcome.nodes));
    record.reason = outcome.reason;
    (record.cost, record.costs, record.complete) = (outcome.cost, outcome.costs, outcome.complete);
    // One division gives the float with the shortest spelling; `as_secs_f64` may not.
    record.seconds = Some(outcome.time.as_nanos() as f64 / 1e9);
}

impl Task for Solve {
    fn pool(&self) -> &Arc<ThreadPool> {
        self.0.pool()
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
            "reason" => has_reasons,
            "scramble_type" => false,
            "max_length" => self.cost_limit().is_some(),
            _ => true,
        };
        Schema::new(&Vec::from_iter(FIELDS.iter().map(|field| field.name).filter(applies)))
    }

    fn files(&self) -> &[PathBuf] {
        self.0.files()
    }

    fn lists(&self) -> bool {
        self.0.options().lists()
    }

    fn prepare(&self, cancel: &Cancel) -> Result<Vec<String>, Error> {
        self.0.prepare(cancel)
    }

    fn answer(
        &self,
        entry: &Entry,
        record: &mut Record,
        attempt: &Attempt<'_>,
    ) -> Result<(), Error> {
        let carried = |name: &str| entry.extra.iter().find(|(it, _)| it.eq_ignore_ascii_case(name));
        let [group, probability] = CARRIED.map(|name| carried(name).map(|(_, text)| text));
        record.group = group.filter(|text| !text.is_empty()).cloned();
        record.probability =
            probability.and_then(|text| f64::parse(text)).filter(|it| it.is_finite());
        if let Some(other) = other_puzzle(entry) {
            return self.answer_text(other, record, attempt.cancel);
        }
        self.answer_cube(cube_of(entry), record, attempt)
    }
}
