//! The page that compares methods: what it keeps of their records, in bounded size.
//!
//! A *job* is one run of one method, and a column of the page. A file may hold several.

mod contest;
mod figures;

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use indexmap::IndexMap;
use serde::Serialize;
use tripole_batch::run::Results;
use tripole_draw::Scheme;
use tripole_formats::record::{Error, Record, Status};
use tripole_solve::goals_of_method;

use self::{
    contest::{Contest, Lengths},
    figures::Figures,
};
use crate::{
    each_record,
    job::{Heading, JobFacts, LeftOut, restriction},
    page,
    rows::{LISTING_BYTES, Row, Turns, clip, puzzle_name},
    unsolved::{Unsolved, UnsolvedSummary},
};

const BODY: &str = concat!(
    "<style>\n",
    include_str!("../assets/methods.css"),
    "</style>\n",
    include_str!("../assets/methods.html")
);
const SCRIPT: &str = include_str!("../assets/methods.js");

/// The records of any further job are only counted.
const MAX_JOBS: usize = 16;
/// How many scrambles a job lists, if the jobs before it have none of them.
const MAX_LISTED: u64 = 200;

/// Some files of methods' results, as far as they have been read.
#[derive(Default)]
pub struct Methods {
    jobs: Vec<Job>,
    totals: LeftOut,
    lengths: Lengths,
    /// By the scramble's hash, each job's record of it.
    scrambles: IndexMap<u64, Vec<Option<Row>>>,
    /// The cubes on which a method found nothing within its limits.
    unsolved: Unsolved,
    failures: Unsolved,
    turns: Turns,
}

/// What a length is a length of. Solves that differ in any of this are never pooled.
#[derive(PartialEq, Serialize)]
struct Kind {
    puzzle: String,
    metric: String,
    restriction: String,
    has_colours: bool,
}

#[derive(Serialize)]
struct Job {
    method: Option<String>,
    /// That of its first solve.
    #[serde(flatten)]
    kind: Option<Kind>,
    /// All that its chain reaches, unless that is the solved puzzle.
    goal: Option<String>,
    cubes: u64,
    #[serde(flatten)]
    figures: Figures,
    #[serde(skip)]
    facts: JobFacts,
    /// The index and the scramble of its first record.
    #[serde(skip)]
    first: (u64, u64),
    #[serde(skip)]
    unreadable: u64,
    #[serde(skip)]
    listed_bytes: usize,
}

/// What the page's script is given.
#[derive(Serialize)]
struct Summary {
    jobs: Vec<Job>,
    /// Of each of `jobs`.
    headings: Vec<Heading>,
    totals: LeftOut,
    contests: Vec<Contest>,
    scrambles: Vec<Vec<Option<Row>>>,
    unsolved: UnsolvedSummary,
    failures: UnsolvedSummary,
    turns: Turns,
}

impl Job {
    fn new(method: Option<String>, facts: JobFacts, first: (u64, u64)) -> Job {
        let (kind, goal, cubes, figures, unreadable, listed_bytes) = Default::default();
        Job { method, kind, goal, cubes, figures, facts, first, unreadable, listed_bytes }
    }

    /// Whether `record`, which is of its method and kind, begins another run. Runs that were joined
    /// into one file may differ in flags that no record shows, and each counts from 1 again. Cubes that
    /// were solved one at a time all have that index.
    fn is_run_again(&self, record: &Record, scramble: u64) -> bool {
        record.index == self.first.0
            && (scramble == self.first.1 || self.facts.last_index != record.index)
    }

    /// Lengths can be compared if they are in one metric and to one end.
    fn rivalry(&self) -> Option<(&str, &str, Option<&str>)> {
        self.kind.as_ref().map(|kind| (&*kind.puzzle, &*kind.metric, self.goal.as_deref()))
    }
}

/// The method that the run file of `results` names.
pub fn method_of_run(results: &Results) -> Option<&str> {
    results.run.as_ref()?.flags.get("method").map(String::as_str)
}

impl Methods {
    pub fn read(&mut self, results: Results, damaged: &mut dyn FnMut(&Error)) -> Result<(), Error> {
        let (mut facts, earlier) = (JobFacts::new(&results), self.jobs.len());
        let method = method_of_run(&results).map(clip);
        let unreadable = each_record(results, |it| self.add(&it, earlier, &mut facts), damaged)?;
        // A run that has written nothing yet must not vanish from the page.
        if self.jobs.len() == earlier && earlier < MAX_JOBS {
            self.jobs.push(Job::new(method, facts, (0, 0)));
        }
        self.totals.unreadable += unreadable;
        self.jobs.iter_mut().skip(earlier).take(1).for_each(|job| job.unreadable = unreadable);
        Ok(())
    }

    /// Adds a record of the `file`, which comes after some `earlier` jobs.
    fn add(&mut self, record: &Record, earlier: usize, file: &mut JobFacts) {
        let (puzzle, method) = (puzzle_name(record), record.method.as_deref().map(clip));
        let position = record.facelets.as_ref().or(record.input.as_ref());
        let scramble = BuildHasherDefault::<DefaultHasher>::new().hash_one((&puzzle, position));
        let length = record.length.filter(|_| record.is_solved());
        let kind = length.map(|_| Kind {
            puzzle,
            metric: clip(record.metric.as_deref().unwrap_or("moves")),
            restriction: restriction(record),
            has_colours: record.color.is_some(),
        });
        let fits = |job: &Job| {
            job.method == method && (kind.is_none() || job.kind.is_none() || job.kind == kind)
        };
        let place = self.jobs.iter().rposition(fits).filter(|&it| it >= earlier);
        let place = place.filter(|&it| !self.jobs[it].is_run_again(record, scramble));
        let place = place.unwrap_or(self.jobs.len());
        if place == MAX_JOBS {
            return self.totals.ungrouped += 1;
        } else if place == self.jobs.len() {
            self.jobs.push(Job::new(method, file.next_job(), (record.index, scramble)));
        }
        let job = &mut self.jobs[place];
        job.cubes += 1;
        job.facts.add(record);
        if let Some(length) = length {
            if job.kind.is_none() {
                job.kind = kind;
                let goals = goals_of_method(job.method.as_deref().unwrap_or_default());
                job.goal = record.goal.as_ref().map(|_| clip(&goals.join(" > ")));
            }
            job.figures.add(record, length);
            self.lengths.add(scramble, place, length);
        } else if record.status == Status::None {
            self.unsolved.add(record, &mut self.turns);
        } else {
            return self.failures.add(record, &mut self.turns);
        }
        let is_wanted = job.cubes <= MAX_LISTED || self.scrambles.contains_key(&scramble);
        if is_wanted && job.listed_bytes < LISTING_BYTES {
            let rows = self.scrambles.entry(scramble).or_default();
            rows.resize_with(rows.len().max(place + 1), || None);
            let row = rows[place].get_or_insert_with(|| Row::new(record, &mut self.turns));
            job.listed_bytes += page::json(row).len();
        }
    }

    pub fn render(self) -> String {
        let Methods { jobs, totals, lengths, scrambles, unsolved, failures, turns } = self;
        let mut rivals = IndexMap::<_, Vec<usize>>::new();
        for (place, job) in jobs.iter().enumerate() {
            job.rivalry().into_iter().for_each(|it| rivals.entry(it).or_default().push(place));
        }
        let rivals = rivals.into_values().filter(|jobs| jobs.len() > 1);
        let summary = Summary {
            contests: rivals.map(|jobs| lengths.contest(jobs)).collect(),
            headings: jobs.iter().map(|job| job.facts.heading("cubes", job.unreadable)).collect(),
            jobs,
            totals,
            scrambles: scrambles.into_values().collect(),
            unsolved: unsolved.finish(),
            failures: failures.finish(),
            turns,
        };
        // The script writes the top of the page from the jobs' own headings.
        page::assemble((BODY, SCRIPT), &summary, &Heading::default(), &Scheme::default())
    }
}
