//! The luckiest and the hardest cubes of a step.

use tripole_core::{Colour, Face, Sides};
use tripole_formats::record::{Record, StepColumns};

use super::{Extreme, times};
use crate::rows::{Row, Turns};

/// How many are shown at each end.
const SHOWN: usize = 5;

/// A solution that the page would like and the file does not have.
pub struct Question<'a> {
    pub record: &'a Record,
    pub step: &'a str,
    pub colour: Colour,
    pub length: u32,
}

/// Cubes are ranked by their least length, and then by the sum over all colours. Of equals, the
/// earlier one wins.
#[derive(Default)]
pub struct Extremes([Vec<Ranked>; 2]);

struct Ranked {
    rank: (i64, i64),
    lengths: Vec<u32>,
    record: Record,
}

impl Extremes {
    pub fn offer(&mut self, record: &Record, lengths: &[u32]) {
        let all = || lengths.iter().copied().map(i64::from);
        let (least, sum) = (all().min().unwrap_or(0), all().sum::<i64>());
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
            let best =
                step.colours.iter().zip(lengths.iter().copied()).min_by_key(|&(_, length)| length);
            let (columns, length) = best.expect("a step has a colour");
            let question =
                Question { record: &record, step: &step.name, colour: columns.colour, length };
            let solution =
                record.solution_in(columns).map(str::to_owned).or_else(|| solve(question));
            let (time, sides) = (times::of(&record), record.sides());
            let shown = Record {
                facelets: record.facelets.as_deref().map(|facelets| in_colour(facelets, sides)),
                goal: Some(format!("{} on {}", step.name, columns.colour)),
                status: "solved".into(),
                solution,
                length: Some(length),
                ..record
            };
            Extreme { lengths, colour: columns.colour.name(), time, row: Row::new(&shown, turns) }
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
