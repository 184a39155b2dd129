//! One step's figures over some cubes.

use std::collections::BTreeMap;

use serde::Serialize;
use tripole_core::Colour;
use tripole_formats::record::{Record, StepColumns};

use super::{
    extremes::{Extreme, Extremes, Question},
    times::{Quartiles, Times},
};
use crate::rows::Turns;

/// How many cubes have each length.
type Counts = BTreeMap<u32, u64>;

pub struct StepFigures {
    choices: Vec<Choice>,
    extremes: Extremes,
}

/// The colours that a solver may choose among: one, two opposite ones, or all in the file.
struct Choice {
    /// Places among the step's colours.
    among: Vec<usize>,
    /// Of the cubes on which the moves reach any of them.
    counts: Counts,
    times: BTreeMap<u32, Times>,
}

/// What the page's script is given of it.
#[derive(Serialize)]
pub struct StepSummary {
    name: String,
    choices: Vec<ChoiceSummary>,
    luckiest: Vec<Extreme>,
    hardest: Vec<Extreme>,
}

#[derive(Serialize)]
struct ChoiceSummary {
    colours: Vec<Option<&'static str>>,
    counts: Counts,
    times: BTreeMap<u32, Quartiles>,
}

impl StepFigures {
    pub fn new(columns: &StepColumns, has_opposite_faces: bool) -> StepFigures {
        let colours = Vec::from_iter(columns.results().map(|(colour, _)| colour));
        let singles = (0..colours.len()).map(|place| vec![place]);
        let pairs = Colour::ALL.chunks(2).filter(|_| has_opposite_faces).filter_map(|pair| {
            pair.iter().map(|&colour| colours.iter().position(|&it| it == Some(colour))).collect()
        });
        let mut among: Vec<Vec<usize>> = singles.chain(pairs).collect();
        if among.iter().all(|some| some.len() < colours.len()) {
            among.push((0..colours.len()).collect());
        }
        let choice = |among| Choice { among, counts: Counts::new(), times: BTreeMap::new() };
        StepFigures {
            choices: among.into_iter().map(choice).collect(),
            extremes: Extremes::default(),
        }
    }

    pub fn add(&mut self, columns: &StepColumns, record: &Record, time: Option<f64>) {
        const LONGEST: u32 = 255;
        let length = |name| record.length_in(name).filter(|&length| length <= LONGEST);
        let lengths = Vec::from_iter(columns.results().map(|(_, name)| length(name)));
        for Choice { among, counts, times } in &mut self.choices {
            let Some(least) = among.iter().filter_map(|&place| lengths[place]).min() else {
                continue;
            };
            *counts.entry(least).or_default() += 1;
            time.iter().for_each(|&time| times.entry(least).or_default().add(time));
        }
        self.extremes.offer(record, &lengths);
    }

    pub fn finish(
        self,
        columns: &StepColumns,
        turns: &mut Turns,
        solve: &mut dyn FnMut(Question<'_>) -> Option<String>,
    ) -> StepSummary {
        let summary = |Choice { among, counts, times }| ChoiceSummary {
            colours: among
                .iter()
                .map(|&place: &usize| columns.colours.get(place).map(|it| it.colour.name()))
                .collect(),
            counts,
            times: times
                .into_iter()
                .map(|(length, times): (u32, Times)| (length, times.quartiles()))
                .collect(),
        };
        let choices = self.choices.into_iter().map(summary).collect();
        let [luckiest, hardest] = self.extremes.finish(columns, turns, solve);
        StepSummary { name: columns.name.clone(), choices, luckiest, hardest }
    }
}
