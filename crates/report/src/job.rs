//! What a page says of the job that its records are from: its flags, and how much of it they are.

use std::collections::BTreeSet;

use serde::Serialize;
use tripole_batch::run::{Results, Run};
use tripole_formats::record::{HANDS, Record};

use super::rows::{clip, file_name};

/// How many different goals or restrictions of one file are named.
const MAX_NAMED: usize = 6;

/// The job, as far as its records have been read.
#[derive(Clone)]
pub struct JobFacts {
    /// The name of the result file.
    pub source: String,
    run: Option<Run>,
    knows_conditions: bool,
    /// Whether it has lists that a limit may have cut short, and no `complete` to tell.
    has_unmarked_lists: bool,
    records: u64,
    /// That of the last record.
    pub last_index: u64,
    goals: BTreeSet<String>,
    restrictions: BTreeSet<String>,
    cost_model: Option<String>,
}

/// How many records are in none of a page's figures.
#[derive(Default, Serialize)]
pub struct LeftOut {
    /// Those that came after too many groups or jobs.
    pub ungrouped: u64,
    pub unreadable: u64,
}

/// The top of a page.
#[derive(Default, Serialize)]
pub struct Heading {
    pub source: String,
    /// As they would be typed. Without a run file, those that the records tell.
    pub flags: String,
    /// A sentence on how much of the job the page covers.
    pub coverage: String,
    /// Whether that is known to be all of it.
    pub is_whole: bool,
    /// What narrows "optimal" in any record, as words to follow it.
    pub restrictions: String,
}

impl JobFacts {
    pub fn new(results: &Results) -> JobFacts {
        let (records, goals, restrictions, cost_model) = Default::default();
        JobFacts {
            source: file_name(results.reader.name()).to_owned(),
            run: results.run.clone(),
            knows_conditions: results.knows_conditions(),
            has_unmarked_lists: false,
            records,
            last_index: 0,
            goals,
            restrictions,
            cost_model,
        }
    }

    /// The facts of one more job in this file. Its run file is of the first alone.
    pub fn next_job(&mut self) -> JobFacts {
        JobFacts { run: self.run.take(), ..self.clone() }
    }

    pub fn add(&mut self, record: &Record) {
        self.records += 1;
        self.last_index = record.index;
        self.has_unmarked_lists |=
            record.solutions.is_some() && record.complete.is_none() && self.may_have_cut_lists();
        let goals = record.goal.iter().filter(|_| record.method.is_none());
        let goals = goals.flat_map(|goals| goals.split('|'));
        self.goals.extend(goals.take(MAX_NAMED - self.goals.len()).map(clip));
        let restriction =
            Some(restriction(record)).filter(|it| record.is_solved() || !it.is_empty());
        self.restrictions.extend(restriction.filter(|_| self.restrictions.len() < MAX_NAMED));
        self.cost_model = self.cost_model.take().or_else(|| record.cost_model.clone());
    }

    fn may_have_cut_lists(&self) -> bool {
        let limits = ["time-limit", "max-solutions"];
        self.run.iter().all(|run| limits.iter().any(|&name| run.flags.contains_key(name)))
    }

    /// Whether the flags leave a proved length the distance of a random cube, if the cubes are random.
    pub fn is_plain(&self) -> bool {
        let biases = ["max-length", "time-limit", "any-orientation", "colors"];
        self.run.iter().all(|run| biases.iter().all(|&name| !run.flags.contains_key(name)))
    }

    /// For a page about `things`, of which some were `unreadable`.
    pub fn heading(&self, things: &str, unreadable: u64) -> Heading {
        let (mut coverage, is_whole) = self.coverage(things, self.records + unreadable);
        if self.has_unmarked_lists {
            coverage += " It is not known whether a limit cut any list of solutions short.";
        }
        let restrictions = self.restrictions.iter().filter(|it| !it.is_empty());
        let restrictions = Vec::from_iter(restrictions.cloned()).join("; or ");
        let flags = match &self.run {
            Some(run) => {
                Vec::from_iter(run.flags.iter().map(|(name, value)| self.typed(name, value)))
            }
            None => self
                .goals
                .iter()
                .map(|goal| format!("--goal {goal}"))
                .chain([restrictions.clone()])
                .collect(),
        };
        let to_goal = if self.goals.is_empty() { "" } else { " to their goal" };
        let restrictions = match (restrictions.is_empty(), self.restrictions.len()) {
            (true, _) => to_goal.to_owned(),
            (false, 1) => format!("{to_goal} with {restrictions}"),
            (false, _) => format!("{to_goal}, some with {restrictions}"),
        };
        let flags = flags.join(" ").trim_end().to_owned();
        Heading { source: self.source.clone(), flags, coverage, is_whole, restrictions }
    }

    fn typed(&self, name: &str, value: &str) -> String {
        let value = match name {
            "memory" => size(value).unwrap_or_else(|| value.to_owned()),
            // The run file has a cost file's hash, and a definition's or a pattern's after its name.
            "cost" => self.cost_model.as_deref().unwrap_or(value).to_owned(),
            "puzzle" => without_hash(value).to_owned(),
            "steps" => Vec::from_iter(value.split(',').map(without_hash)).join(","),
            _ => value.to_owned(),
        };
        clip(format!("--{name} {value}").trim_end())
    }

    fn coverage(&self, things: &str, records: u64) -> (String, bool) {
        let Some(run) = self
            .run
            .as_ref()
            .filter(|run| records <= run.share_of(run.cubes_read.max(run.total.unwrap_or(0))))
        else {
            let also =
                if self.knows_conditions { "" } else { ", nor whether its moves were restricted" };
            let unknown = format!(
                "These results came without their job's .run file, so it is not known how much of the job they are, nor all its flags{also}."
            );
            return (unknown, false);
        };
        let cubes = run.total.unwrap_or(run.cubes_read);
        let is_finished = run.total.is_some() && records == run.share_of(cubes);
        if is_finished && records == cubes {
            return (
                format!(
                    "This page covers the whole job: {} of {} {things}.",
                    thousands(records),
                    thousands(cubes)
                ),
                true,
            );
        }
        let share = match run.total {
            // A part is never rounded up to all.
            Some(total) => format!(
                "{} {things} ({}%)",
                thousands(total),
                (records as f64 / total as f64 * 1000.0).floor() / 10.0
            ),
            None => format!("at least {} {things}", thousands(cubes)),
        };
        let shards =
            Vec::from_iter(run.shards().iter().take(MAX_NAMED).map(ToString::to_string)).join(", ");
        let more = if run.shards().len() > MAX_NAMED { " and more" } else { "" };
        let what = match (run.shards()[0].parts(), is_finished) {
            (1, _) => "The run is unfinished".to_owned(),
            (_, true) => format!("This is a part of the job (shard {shards}{more})"),
            (_, false) => format!("This is an unfinished part of the job (shard {shards}{more})"),
        };
        (format!("{what}: this page covers {} of {share}.", thousands(records)), false)
    }
}

/// The flags that narrow what the record's `optimal` means, if any do.
pub fn restriction(record: &Record) -> String {
    // A record from before these were fields, and without its run file, still shows traces of them.
    // A method's brackets are moves on the inverse.
    let has_free_turn =
        record.method.is_none() && record.solution.as_ref().is_some_and(|it| it.contains('('));
    let cost = record.cost_model.as_deref().or(record.cost.map(|_| "(not recorded)"));
    let flags = [
        record.method.as_ref().map(|chain| format!("--method {chain}")),
        record.moves.as_ref().map(|list| format!("--moves {list}")),
        (record.auf == Some(true) || has_free_turn).then(|| "--auf".to_owned()),
        cost.filter(|&model| model != HANDS).map(|model| format!("--cost {model}")),
        record.max_length.map(|moves| format!("--max-length {moves}")),
    ];
    clip(&Vec::from_iter(flags.into_iter().flatten()).join(" "))
}

fn without_hash(name: &str) -> &str {
    name.rsplit_once('#').map_or(name, |(name, _)| name)
}

/// A run file's `200000000B` in the largest unit that gives a whole number.
fn size(bytes: &str) -> Option<String> {
    const UNITS: [(u64, &str); 5] = [
        (1 << 30, "GiB"),
        (1_000_000_000, "GB"),
        (1_000_000, "MB"),
        (1 << 20, "MiB"),
        (1000, "kB"),
    ];
    let bytes: u64 = bytes.strip_suffix('B')?.parse().ok()?;
    let (unit, name) = UNITS.into_iter().find(|&(unit, _)| bytes.is_multiple_of(unit))?;
    Some(format!("{}{name}", bytes / unit))
}

/// `count` with commas.
pub fn thousands(count: u64) -> String {
    match count {
        ..1000 => count.to_string(),
        _ => format!("{},{:03}", thousands(count / 1000), count % 1000),
    }
}
