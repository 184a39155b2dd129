//! Finding the few solutions that the page about an analysis shows, where its file has none.

use std::time::Duration;

use tripole_core::{Colour, Sides, notation};
use tripole_solve::{Cancel, Options, Position, Resources, Solver, units::TimeSpan};

use super::analysis::Question;

/// The page does without a solution that takes longer.
const PATIENCE: Duration = Duration::from_secs(2);
/// About how many solutions of one step are wanted.
const OF_A_STEP: u64 = 10;
const ASKED: Colour = Colour::ALL[0];

pub struct MissingSolutions {
    resources: Resources,
    /// The solver of the last question, and its options. A step's questions come together.
    last: Option<(Options, Solver)>,
}

impl MissingSolutions {
    pub fn new(resources: Resources) -> MissingSolutions {
        MissingSolutions {
            resources: Resources { expected_cubes: Some(OF_A_STEP), ..resources },
            last: None,
        }
    }

    /// A solution of the length that the record gives, if one is found in time.
    pub fn find(
        &mut self,
        Question { record, step, colour, length }: Question<'_>,
    ) -> Option<String> {
        let colour = colour.filter(|_| crate::rows::other_puzzle(record).is_none())?;
        let options = Options {
            goal: vec![step.to_owned()],
            colors: vec![ASKED.to_string()],
            optimal: true,
            time_limit: Some(TimeSpan(PATIENCE)),
            metric: record.metric.as_deref().map(str::parse).transpose().ok()?,
            moves: record.moves.clone(),
            ..Options::default()
        };
        if self.last.as_ref().is_none_or(|(known, _)| *known != options) {
            self.last = None;
            self.last = Some((options.clone(), Solver::new(options, self.resources.clone()).ok()?));
        }
        let (_, solver) = self.last.as_ref()?;
        let cube = notation::parse(record.facelets.as_deref()?, &Default::default()).ok()?;
        // One solver serves every colour, as the one that it asks for changes places with it.
        let sides = record.sides().unwrap_or(Sides::HOME);
        let swapped = Sides::new(|it| {
            sides.of(if it == ASKED {
                colour
            } else if it == colour {
                ASKED
            } else {
                it
            })
        });
        let outcome = solver
            .pool()
            .install(|| solver.solve(Position::Cube(cube, swapped), 0, &Cancel::new()))
            .ok()?;
        outcome.solution.filter(|_| outcome.length == Some(length))
    }
}
