//! The luckiest and the hardest cubes of a step.

use serde::Serialize;
use tripole_core::{Colour, Face, Sides};
use tripole_formats::record::{Record, Status, StepColumns};

use super::times;
use crate::{
    marks::marks_of_step,
    rows::{Row, Turns},
};

/// How many are shown at each end.
const SHOWN: usize = 5;

/// A solution that the page would like and the file does not have.
pub struct Question<'a> {
    pub record: &'a Record,
    pub step: &'a str,
    pub colour: Option<Colour>,
    pub length: u32,
}

/// A lucky or hard cube: its lengths by colour, its time, and its best colour's solution in a row.
#[derive(Serialize)]
pub struct Extreme {
    lengths: Vec<Option<u32>>,
    colour: Option<&'static str>,
    time: Option<f64>,
    row: Row,
}

/// Cubes are ranked by their least length, and then by the sum over all colours. Of equals, the
/// earlier one wins.
#[derive(Default)]
pub struct Extremes([Vec<Ranked>; 2]);

struct Ranked {
    rank: (i64, i64),
    lengths: Vec<Option<u32>>,
    record: Record,
}

impl Extremes {
    /// A colour that the moves cannot reach has no length, and counts as harder than any that they can.
    pub fn offer(&mut self, record: &Record, lengths: &[Option<u32>]) {
        let Some(least) = lengths.iter().flatten().min().copied().map(i64::from) else { return };
        let sum: i64 = lengths.iter().map(|length| i64::from(length.unwrap_or(u32::MAX))).sum();
        for (kept, rank) in self.0.iter_mut().zip([(least, sum), (-least, -sum)]) {
            let place = kept.partition_point(|other| other.rank <= rank);
            if place < SHOWN {
                kept.insert(
                    place,
                    Ranked { rank, lengths: lengths.to_vec(), record: record.clone() },
                );
                kept.truncate(SHOWN);
            }
        }
    }

    /// The luckiest, and the hardest, each with a solution on its best colour.
    pub fn finish(
        self,
        step: &StepColumns,
        turns: &mut Turns,
        solve: &mut dyn FnMut(Question<'_>) -> Option<String>,
    ) -> [Vec<Extreme>; 2] {
        let mut show = |Ranked { lengths, record, .. }| {
            let reached =
                step.results().zip(&lengths).filter_map(|(it, &length)| Some((it, length?)));
            let best = reached.min_by_key(|&(_, length)| length);
            let ((colour, column), length) = best.expect("some colour is reached");
            let stored = record.step_result(column).and_then(|it| it.solution.clone());
            let solution = stored
                .or_else(|| solve(Question { record: &record, step: &step.name, colour, length }));
            // The other puzzles' stickers are named after their colours already.
            let (time, sides) = (times::of(&record), record.sides().unwrap_or(Sides::HOME));
            let solved =
                Record { status: Status::Solved, solution, length: Some(length), ..record };
            let marks = marks_of_step(&solved, &step.name, colour);
            let shown = Record {
                facelets: solved.facelets.as_deref().map(|facelets| in_colour(facelets, sides)),
                goal: Some(colour.map_or(step.name.clone(), |it| format!("{} on {it}", step.name))),
                ..solved
            };
            let mut row = Row::new(&shown, turns);
            row.marks = marks;
            Extreme { lengths, colour: colour.map(Colour::name), time, row }
        };
        self.0.map(|kept| kept.into_iter().map(&mut show).collect())
    }
}

/// `facelets`, which name each sticker after its centre's side, named after its colour's home.
fn in_colour(facelets: &str, sides: Sides) -> String {
    let rename = |letter| {
        Face::from_letter(letter).map_or(letter, |side| sides.colour_on(side).home().letter())
    };
    facelets.chars().map(rename).collect()
}
