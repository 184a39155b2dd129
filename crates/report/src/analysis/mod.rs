//! The page about an analysis: what it keeps of the records, in bounded size, and its script.

mod extremes;
mod step;
mod times;

use std::collections::BTreeMap;

pub use extremes::Question;
use serde::Serialize;
use step::{StepFigures, StepSummary};
use tripole_core::Colour;
use tripole_draw::Scheme;
use tripole_formats::{
    read::Event,
    record::{Record, ScrambleType, Status, StepColumns},
};
use tripole_registry::PYRAMINX;

use super::{
    job::{Heading, LeftOut},
    page,
    rows::{Turns, clip, other_puzzle, puzzle_name},
    unsolved::{Unsolved, UnsolvedSummary},
};

const BODY: &str = include_str!("../assets/analysis.html");
const SCRIPT: &str = include_str!("../assets/analysis.js");

/// More than there are events and drills. The cubes of any further group are only counted.
const MAX_GROUPS: usize = 64;

/// An analysis, as far as it has been read.
pub struct Analysis {
    steps: Vec<StepColumns>,
    /// Whether its records have `scramble_type`. Where they do not, any session may be a drill.
    has_types: bool,
    /// What people call its puzzle, unless that is the 3x3x3, whose groups are its events.
    puzzle: Option<String>,
    metric: String,
    totals: LeftOut,
    /// By type, and then by session if those must be kept apart.
    groups: BTreeMap<(ScrambleType, String), (GroupTotals, Vec<StepFigures>)>,
    failures: Unsolved,
    turns: Turns,
}

#[derive(Clone, Copy, Default, Serialize)]
struct GroupTotals {
    cubes: u64,
    /// Those on which the moves cannot reach some step on some colour.
    unreached: u64,
    /// Those that have a time.
    timed: u64,
}

/// What the page's script is given.
#[derive(Serialize)]
struct Summary {
    puzzle: Option<String>,
    metric: String,
    totals: LeftOut,
    groups: Vec<GroupSummary>,
    failures: UnsolvedSummary,
    /// By colour's name, the letter of its stickers.
    letters: BTreeMap<&'static str, char>,
    turns: Turns,
}

#[derive(Serialize)]
struct GroupSummary {
    name: String,
    is_drill: bool,
    totals: GroupTotals,
    steps: Vec<StepSummary>,
}

impl Analysis {
    /// For a file that has these `steps`.
    pub fn new(steps: Vec<StepColumns>, has_types: bool) -> Analysis {
        let (totals, groups, failures, turns) = Default::default();
        Analysis {
            steps,
            has_types,
            puzzle: None,
            metric: "htm".to_owned(),
            totals,
            groups,
            failures,
            turns,
        }
    }

    pub fn add(&mut self, record: &Record) {
        if !matches!(record.status, Status::Solved | Status::None) {
            return self.failures.add(record, &mut self.turns);
        }
        if let Some(metric) = record.metric.as_deref().filter(|&metric| metric != self.metric) {
            self.metric = clip(metric);
        }
        self.puzzle =
            self.puzzle.take().or_else(|| other_puzzle(record).map(|_| puzzle_name(record)));
        let new_step =
            |columns| StepFigures::new(columns, other_puzzle(record) != Some(PYRAMINX.id));
        let group = self.group_of(record);
        if self.groups.len() >= MAX_GROUPS && !self.groups.contains_key(&group) {
            return self.totals.ungrouped += 1;
        }
        let empty = || (GroupTotals::default(), self.steps.iter().map(new_step).collect());
        let ((totals, steps), time) =
            (self.groups.entry(group).or_insert_with(empty), times::of(record));
        totals.cubes += 1;
        totals.unreached += u64::from(!record.is_solved());
        totals.timed += u64::from(time.is_some());
        steps
            .iter_mut()
            .zip(&self.steps)
            .for_each(|(step, columns)| step.add(columns, record, time));
    }

    fn group_of(&self, record: &Record) -> (ScrambleType, String) {
        if self.has_types {
            let name = record.scramble_type.as_deref();
            return (ScrambleType::new(name.map(clip).as_deref()), String::new());
        }
        let event = record.kept("event").filter(|id| id.parse::<Event>().is_ok());
        (ScrambleType::new(event), clip(record.kept("session").unwrap_or_default()))
    }

    /// The page. Where a cube that it shows has no solution in the file, it asks `solve` for one.
    pub fn render(
        self,
        job: &Heading,
        unreadable: u64,
        solve: &mut dyn FnMut(Question<'_>) -> Option<String>,
    ) -> String {
        let Analysis { steps, puzzle, metric, totals, groups, failures, mut turns, .. } = self;
        let summary = |((kind, session), (totals, steps)): (
            (ScrambleType, String),
            (_, Vec<StepFigures>),
        )| {
            let name = puzzle.clone().unwrap_or_else(|| kind.to_string());
            let name = if session.is_empty() { name } else { format!("{name}, session {session}") };
            let is_drill = matches!(kind, ScrambleType::Drill(_));
            (GroupSummary { name, is_drill, totals, steps: Vec::new() }, steps.into_iter())
        };
        let mut groups = Vec::from_iter(groups);
        groups.sort_by(|((a, _), (one, _)), ((b, _), (other, _))| {
            a.cmp(b).then(other.cubes.cmp(&one.cubes))
        });
        let (mut groups, mut unfinished): (Vec<_>, Vec<_>) =
            groups.into_iter().map(summary).unzip();
        // One step's questions come together, so that its tables are loaded once.
        for columns in &steps {
            for (group, steps) in groups.iter_mut().zip(&mut unfinished) {
                group
                    .steps
                    .extend(steps.next().map(|step| step.finish(columns, &mut turns, solve)));
            }
        }
        let letters = Colour::ALL.map(|colour| (colour.name(), colour.home().letter())).into();
        let (totals, failures) = (LeftOut { unreadable, ..totals }, failures.finish());
        let summary = Summary { puzzle, metric, totals, groups, failures, letters, turns };
        page::assemble((BODY, SCRIPT), &summary, job, &Scheme::default())
    }
}
