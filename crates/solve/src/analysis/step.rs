//! One step of an analysis, on each colour.

use tripole_core::{Colour, Depth, Position::Whole};

use super::{Finding, lookup::Shortcuts};
use crate::{Error, Options, Position, Solver, context::Context, step::AnyStep};

pub(super) struct AnalysedStep {
    pub step: AnyStep,
    pub shortcuts: Option<Shortcuts>,
}

impl AnalysedStep {
    /// The step of the one goal in `options`, on the tables of `shared`.
    pub fn new(shared: &Solver, options: &Options) -> Result<AnalysedStep, Error> {
        let (settings, simd) = shared.settings();
        let step = AnyStep::all(options, settings, simd)?.remove(0);
        Ok(AnalysedStep { shortcuts: step.of_cube().map(|it| Shortcuts::new(it, simd)), step })
    }

    /// Fills in the finding for each of `colours`, or the only one of a puzzle that has none.
    pub fn find(
        &self,
        cx: Context<'_>,
        position: &Position,
        (colours, findings): (&[Colour], &mut [Finding]),
        with_solutions: bool,
    ) -> Result<(), Error> {
        if !with_solutions && let Some(length_on) = self.look_up(position) {
            colours
                .iter()
                .zip(findings)
                .for_each(|(&it, finding)| finding.length = Some(length_on(it)));
            return Ok(());
        }
        let goal_on = |colour: Colour| match (&self.shortcuts, position) {
            (Some(shortcuts), Position::Cube(Whole(_), sides)) => {
                sides.colour_on(shortcuts.same_as[sides.of(colour) as usize])
            }
            _ => colour,
        };
        for place in 0..findings.len() {
            let colour = colours.get(place).copied().map(goal_on);
            let same = colours[..place].iter().position(|&it| Some(goal_on(it)) == colour);
            findings[place] = match same {
                Some(same) => findings[same].clone(),
                None => self.search(cx, position, colour, with_solutions)?,
            };
        }
        Ok(())
    }

    fn search(
        &self,
        cx: Context<'_>,
        position: &Position,
        colour: Option<Colour>,
        with_solutions: bool,
    ) -> Result<Finding, Error> {
        let outcome =
            self.step.solve(cx, position, colour.as_ref().map(std::slice::from_ref), None)?;
        // A step without a length means that the moves have no solution, which a limit does not show.
        if let (Position::Other(..), None, Some(bound)) =
            (position, outcome.length, outcome.lower_bound)
        {
            return Err(Error::InvalidCube(format!(
                "a step needs at least {bound} moves, which is too many to search in all faces; give --moves"
            )));
        }
        let solution = outcome.solution.filter(|_| with_solutions);
        Ok(Finding { length: outcome.length.map(|length| length as Depth), solution })
    }

    /// The least length with any of `colours` down, unless that is over `limit`.
    pub fn least(
        &self,
        cx: Context<'_>,
        position: &Position,
        colours: &[Colour],
        limit: Depth,
    ) -> Result<Option<Depth>, Error> {
        let length = match self.look_up(position) {
            Some(length_on) => colours.iter().copied().map(length_on).min(),
            None => {
                let colours = Some(colours).filter(|colours| !colours.is_empty());
                self.step.solve(cx, position, colours, Some(limit))?.length.map(|it| it as Depth)
            }
        };
        Ok(length.filter(|&length| length <= limit))
    }

    /// The length on each colour, if a table has them.
    fn look_up(&self, position: &Position) -> Option<impl Fn(Colour) -> Depth> {
        let &Position::Cube(Whole(ref cube), sides) = position else { return None };
        let lengths = self.shortcuts.as_ref()?.look_up(cube)?;
        Some(move |colour| lengths[sides.of(colour) as usize])
    }
}
