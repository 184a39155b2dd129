//! One job's figures: its lengths, and each step's lengths, skips and cases.

use std::{cmp::Reverse, collections::BTreeMap};

use serde::Serialize;
use tripole_formats::record::{MethodStep, Record};

use crate::{frames::MAX_STEPS, rows::clip};

/// More cases than any algorithm set has. Any further ones are not named.
const MAX_CASES: usize = 1000;
/// How many of the commonest are shown: enough for every colour.
const CASES_SHOWN: usize = 6;

/// How many solves have each length.
type Counts = BTreeMap<u32, u64>;

#[derive(Default, Serialize)]
pub struct Figures {
    counts: Counts,
    /// The lists of solutions that a limit cut short.
    incomplete: u64,
    steps: Vec<StepFigures>,
}

#[derive(Default, Serialize)]
struct StepFigures {
    name: String,
    /// Before cancellations.
    counts: Counts,
    skips: u64,
    /// Counts by the rest of its name: its colour, slot, axis or case.
    #[serde(serialize_with = "commonest")]
    cases: BTreeMap<String, u64>,
}

impl Figures {
    pub fn add(&mut self, record: &Record, length: u32) {
        *self.counts.entry(length).or_default() += 1;
        self.incomplete += u64::from(record.complete == Some(false));
        for (place, step) in record.steps.iter().flatten().take(MAX_STEPS).enumerate() {
            if place == self.steps.len() {
                let name = clip(step.name.split(' ').next().unwrap_or_default());
                self.steps.push(StepFigures { name, ..StepFigures::default() });
            }
            self.steps[place].add(step);
        }
    }
}

impl StepFigures {
    fn add(&mut self, step: &MethodStep) {
        *self.counts.entry(step.length).or_default() += 1;
        let case = step.name.split_once(' ').map_or("", |(_, case)| case);
        // A skipped last layer may still need a turn of U.
        self.skips += u64::from(step.length == 0 || case == "skip");
        if let Some(count) = self.cases.get_mut(case) {
            *count += 1;
        } else if !["", "skip"].contains(&case) && self.cases.len() < MAX_CASES {
            self.cases.insert(clip(case), 1);
        }
    }
}

fn commonest<S: serde::Serializer>(
    cases: &BTreeMap<String, u64>,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    let mut cases = Vec::from_iter(cases);
    cases.sort_by_key(|&(_, &count)| Reverse(count));
    serializer.collect_seq(cases.into_iter().take(CASES_SHOWN))
}
