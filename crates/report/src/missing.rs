//! Finding the few solutions that the page about an analysis shows, where its file has none.

use std::time::Duration;

use tripole_core::{Colour, Sides};
use tripole_formats::record::Record;
use tripole_registry::CUBE3;
use tripole_solve::{Cancel, Options, Position, PuzzleChoice, Resources, Solver, units::TimeSpan};

use super::{analysis::Question, rows::built_in};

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
        let puzzle = built_in(record)?;
        let (position, asked) = match Position::parse(puzzle, record.facelets.as_deref()?).ok()? {
            Position::Cube(cube, _) => {
                (Position::Cube(cube, swapped(record, colour?)), Some(ASKED))
            }
            other => (other, colour),
        };
        let options = Options {
            puzzle: (puzzle != CUBE3).then_some(PuzzleChoice::BuiltIn(puzzle)),
            goal: vec![step.to_owned()],
            colors: asked.iter().map(Colour::to_string).collect(),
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
        let outcome = solver.pool().install(|| solver.solve(position, 0, &Cancel::new())).ok()?;
        outcome.solution.filter(|_| outcome.length == Some(length))
    }
}

/// The sides of the record's 3x3x3, with `colour` and [`ASKED`] in each other's places, so that one
/// solver and its large tables serve every colour.
fn swapped(record: &Record, colour: Colour) -> Sides {
    let sides = record.sides().unwrap_or(Sides::HOME);
    Sides::new(|it| match it {
        ASKED => sides.of(colour),
        _ if it == colour => sides.of(ASKED),
        _ => sides.of(it),
    })
}
