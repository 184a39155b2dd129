//! The page about an analysis: what it keeps of the records, in bounded size, and its script.

mod extremes;
mod times;

use std::collections::BTreeMap;

use extremes::Extremes;
pub use extremes::Question;
use serde::Serialize;
use times::{Quartiles, Times};
use tripole_core::Colour;
use tripole_draw::Scheme;
use tripole_formats::record::{Record, StepColumns};

use super::{
    job::JobFacts,
    page,
    rows::{Row, Turns, clip, file_name},
};

const BODY: &str = include_str!("../assets/analysis.html");
const SCRIPT: &str = include_str!("../assets/analysis.js");

/// How many cubes have each length.
type Counts = BTreeMap<u32, u64>;

/// An analysis, as far as it has been read.
pub struct Analysis {
    source: String,
    job: Option<JobFacts>,
    metric: String,
    totals: Totals,
    steps: Vec<Step>,
}

#[derive(Default, Serialize)]
struct Totals {
    cubes: u64,
    /// The cubes that have a length for every step and colour.
    analysed: u64,
    /// Those of them that have a time.
    timed: u64,
    /// The others, by status.
    failures: BTreeMap<String, u64>,
    unreadable: u64,
}

struct Step {
    columns: StepColumns,
    choices: Vec<Choice>,
    extremes: Extremes,
}

/// The colours that a solver may choose among: one, two opposite ones, or all in the file.
struct Choice {
    /// Places among the step's colours.
    among: Vec<usize>,
    counts: Counts,
    times: BTreeMap<u32, Times>,
}

/// What the page's script is given.
#[derive(Serialize)]
struct Summary {
    source: String,
    job: Option<JobFacts>,
    metric: String,
    totals: Totals,
    steps: Vec<StepSummary>,
    /// By colour's name, the letter of its stickers.
    letters: BTreeMap<&'static str, char>,
    turns: Turns,
}

#[derive(Serialize)]
struct StepSummary {
    name: String,
    choices: Vec<ChoiceSummary>,
    luckiest: Vec<Extreme>,
    hardest: Vec<Extreme>,
}

#[derive(Serialize)]
struct ChoiceSummary {
    colours: Vec<&'static str>,
    counts: Counts,
    times: BTreeMap<u32, Quartiles>,
}

/// A lucky or hard cube: its lengths by colour, its time, and its best colour's solution in a row.
#[derive(Serialize)]
struct Extreme {
    lengths: Vec<u32>,
    colour: &'static str,
    time: Option<f64>,
    row: Row,
}

impl Analysis {
    /// For a file that has these `steps`.
    pub fn new(source: &str, job: Option<JobFacts>, steps: Vec<StepColumns>) -> Analysis {
        let steps = steps.into_iter().map(Step::new).collect();
        Analysis {
            source: file_name(source).to_owned(),
            job,
            metric: "htm".to_owned(),
            totals: Totals::default(),
            steps,
        }
    }

    pub fn add(&mut self, record: &Record) {
        let (totals, time) = (&mut self.totals, times::of(record));
        totals.cubes += 1;
        if record.is_solved() {
            totals.analysed += 1;
            totals.timed += u64::from(time.is_some());
        } else {
            let is_known = matches!(&*record.status, "none" | "invalid");
            *totals
                .failures
                .entry(if is_known { &record.status } else { "other" }.to_owned())
                .or_default() += 1;
        }
        if let Some(metric) = record.metric.as_deref().filter(|&metric| metric != self.metric) {
            self.metric = clip(metric);
        }
        self.steps.iter_mut().for_each(|step| step.add(record, time));
    }

    /// The page, which tells of `unreadable` records. Where a cube that it shows has no solution in the file, it asks `solve` for one.
    pub fn render(
        self,
        unreadable: u64,
        scheme: &Scheme,
        solve: &mut dyn FnMut(Question<'_>) -> Option<String>,
    ) -> String {
        let Analysis { source, job, metric, totals, steps } = self;
        let totals = Totals { unreadable, ..totals };
        let mut turns = Turns::default();
        let steps = steps.into_iter().map(|step| step.finish(&mut turns, solve)).collect();
        let letters = Colour::ALL.map(|colour| (colour.name(), colour.home().letter())).into();
        page::assemble(
            (BODY, SCRIPT),
            &Summary { source, job, metric, totals, steps, letters, turns },
            scheme,
        )
    }
}

impl Step {
    fn new(columns: StepColumns) -> Step {
        let colours = Vec::from_iter(columns.colours.iter().map(|it| it.colour));
        let singles = (0..colours.len()).map(|place| vec![place]);
        let pairs = Colour::ALL.chunks(2).filter_map(|pair| {
            pair.iter().map(|colour| colours.iter().position(|it| it == colour)).collect()
        });
        let mut among: Vec<Vec<usize>> = singles.chain(pairs).collect();
        if among.iter().all(|some| some.len() < colours.len()) {
            among.push((0..colours.len()).collect());
        }
        let choice = |among| Choice { among, counts: Counts::new(), times: BTreeMap::new() };
        Step {
            columns,
            choices: among.into_iter().map(choice).collect(),
            extremes: Extremes::default(),
        }
    }

    /// Counts a cube that has a length on every colour, so that all choices are of the same cubes.
    fn add(&mut self, record: &Record, time: Option<f64>) {
        const LONGEST: u32 = 255;
        let length = |name| record.length_in(name).filter(|&length| length <= LONGEST);
        let lengths: Option<Vec<u32>> =
            self.columns.colours.iter().map(|it| length(&it.length)).collect();
        let Some(lengths) = lengths else { return };
        for Choice { among, counts, times } in &mut self.choices {
            let least = among.iter().map(|&place| lengths[place]).fold(u32::MAX, u32::min);
            *counts.entry(least).or_default() += 1;
            time.iter().for_each(|&time| times.entry(least).or_default().add(time));
        }
        self.extremes.offer(record, &lengths);
    }

    fn finish(
        self,
        turns: &mut Turns,
        solve: &mut dyn FnMut(Question<'_>) -> Option<String>,
    ) -> StepSummary {
        let Step { columns, choices, extremes } = self;
        let summary = |Choice { among, counts, times }| ChoiceSummary {
            colours: among
                .iter()
                .map(|&place: &usize| columns.colours[place].colour.name())
                .collect(),
            counts,
            times: times
                .into_iter()
                .map(|(length, times): (u32, Times)| (length, times.quartiles()))
                .collect(),
        };
        let choices = choices.into_iter().map(summary).collect();
        let [luckiest, hardest] = extremes.finish(&columns, turns, solve);
        StepSummary { name: columns.name, choices, luckiest, hardest }
    }
}
