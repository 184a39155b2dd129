//! A record of a built-in puzzle other than the 3x3x3, on the model.
//!
//! The model knows stickers alone, so the names of goals and colours are looked up in the registry here.

use tripole_formats::record::Record;
use tripole_model::{Metric, Placing, SmallPuzzle};
use tripole_registry::BuiltIn;

use super::{replay::OUTSIDE, require};

/// The position of such a record.
pub struct Modelled<'a> {
    record: &'a Record,
    puzzle: &'static BuiltIn,
    start: SmallPuzzle,
}

impl<'a> Modelled<'a> {
    /// That of `record`, if it is of such a puzzle. A definition may have one's name, but no stickers.
    pub fn of(record: &'a Record) -> Result<Option<Modelled<'a>>, String> {
        let puzzle = record.puzzle.as_deref().and_then(BuiltIn::of_id);
        let solved = puzzle.and_then(|puzzle| SmallPuzzle::solved(puzzle.id));
        let Some(((puzzle, solved), facelets)) = puzzle.zip(solved).zip(record.facelets.as_deref())
        else {
            return Ok(None);
        };
        Ok(Some(Modelled { record, puzzle, start: solved.showing(facelets)? }))
    }

    /// The puzzle after `moves` and their length, if they keep to the record's list.
    pub fn after(&self, moves: &str) -> Result<(SmallPuzzle, u32), String> {
        let Record { metric, moves: list, cost, .. } = self.record;
        if let Some(list) = list {
            // A cost may choose how the puzzle is held at the start.
            require(self.start.keeps_to(moves, &list.replace(',', " "), cost.is_some())?, OUTSIDE)?;
        }
        self.start.after(moves, metric.as_deref().map_or(Ok(Metric::Htm), str::parse)?)
    }

    /// Checks that `end` meets `goal`, built in `colour` if one is given; no goal is the solved puzzle.
    /// Returns the places that the goal's stickers have at the start.
    pub fn locate(
        &self,
        end: &SmallPuzzle,
        goal: Option<&str>,
        placing: Placing<'_>,
        colour: Option<&str>,
    ) -> Result<Vec<u8>, String> {
        let BuiltIn { faces, colours, title, .. } = self.puzzle;
        let part = |part: &str| {
            let stickers = self.puzzle.goal(part).map_or(part.to_owned(), |goal| goal.stickers);
            end.showing(&stickers)
                .map_err(|cause| format!("cannot judge the goal {part:?}: {cause}"))
        };
        let solved = self.puzzle.solved();
        let parts = goal.unwrap_or(&solved).split('+').map(part).collect::<Result<Vec<_>, _>>()?;
        let face = |colour: &str| {
            let face = faces.chars().zip(*colours).find(|it| *it.1 == colour);
            face.map(|it| it.0).ok_or_else(|| format!("the {title} has no colour {colour:?}"))
        };
        end.locate(&parts, placing, colour.map(face).transpose()?)
    }
}
