//! What the page keeps of a list of solutions.

use std::cmp::Reverse;

use indexmap::IndexMap;
use serde::Serialize;
use tripole_formats::record::{Record, Status};

use super::{
    job::restriction,
    lengths::{Distribution, Lengths},
    rows::{Leaders, Row, RowList, Turns, clip, puzzle_name, seconds},
    unsolved::{Unsolved, UnsolvedSummary},
};

/// A job has at most four kinds. Those beyond this many are counted, and have no figures.
const MAX_KINDS: usize = 16;
/// How many of the easiest cubes are shown, and of the hardest, and the same for each of several kinds.
const LEADERS: [usize; 2] = [10, 5];

/// A solved cube's length, nanoseconds and nodes.
type Difficulty = (u32, u64, Option<u64>);

/// A result file, as far as it has been read.
#[derive(Default)]
pub struct Digest {
    /// Whether the job's flags allow a comparison with random cubes.
    is_plain: bool,
    totals: Totals,
    /// By puzzle, metric and restriction: lengths that differ in any of those are not pooled.
    kinds: IndexMap<[String; 3], Solved>,
    results: RowList,
    /// The cubes that are proved to have no solution within the limits, which is an answer.
    ruled_out: Unsolved,
    failures: Unsolved,
    turns: Turns,
}

#[derive(Default)]
struct Solved {
    lengths: Lengths,
    easiest: Leaders<Difficulty>,
    hardest: Leaders<Reverse<Difficulty>>,
}

/// What the page's script is given.
#[derive(Serialize)]
pub struct Summary {
    totals: Totals,
    metrics: Vec<Distribution>,
    easiest: Vec<Row>,
    hardest: Vec<Row>,
    results: Vec<Row>,
    ruled_out: UnsolvedSummary,
    failures: UnsolvedSummary,
    turns: Turns,
}

#[derive(Default, Serialize)]
struct Totals {
    cubes: u64,
    solved: u64,
    optimal: u64,
    /// The lists of solutions that a limit cut short.
    incomplete: u64,
    /// Counts by the puzzle's name, in the order in which they first come.
    puzzles: IndexMap<String, u64>,
    unreadable: u64,
    seconds: f64,
    nodes: u64,
}

impl Digest {
    pub fn new(is_plain: bool) -> Digest {
        Digest { is_plain, ..Digest::default() }
    }

    pub fn add(&mut self, record: &Record) {
        let (totals, puzzle) = (&mut self.totals, puzzle_name(record));
        totals.cubes += 1;
        totals.seconds += seconds(record).unwrap_or(0.0);
        totals.nodes = totals.nodes.saturating_add(record.nodes.unwrap_or(0));
        if totals.puzzles.len() < MAX_KINDS || totals.puzzles.contains_key(&puzzle) {
            *totals.puzzles.entry(puzzle.clone()).or_default() += 1;
        }
        self.results.offer(record, &mut self.turns);
        match record.status {
            Status::Solved => self.add_solved(record, puzzle),
            Status::None => self.ruled_out.add(record, &mut self.turns),
            _ => self.failures.add(record, &mut self.turns),
        }
    }

    fn add_solved(&mut self, record: &Record, puzzle: String) {
        self.totals.solved += 1;
        self.totals.optimal += u64::from(record.optimal == Some(true));
        self.totals.incomplete += u64::from(record.complete == Some(false));
        let kind = [puzzle, clip(record.metric.as_deref().unwrap_or("moves")), restriction(record)];
        let has_room = self.kinds.len() < MAX_KINDS || self.kinds.contains_key(&kind);
        let Some(length) = record.length.filter(|_| has_room) else { return };
        let solved = self.kinds.entry(kind).or_default();
        solved.lengths.add(length, record);
        let difficulty = (length, (seconds(record).unwrap_or(0.0) * 1e9) as u64, record.nodes);
        solved.easiest.offer(difficulty, record, LEADERS[0]);
        solved.hardest.offer(Reverse(difficulty), record, LEADERS[0]);
    }

    pub fn finish(mut self, unreadable: u64) -> Summary {
        let differs = [0, 1, 2]
            .map(|part| self.kinds.keys().any(|it| it[part] != self.kinds.keys()[0][part]));
        let names = [
            differs[0] || self.totals.puzzles.keys().any(|it| it != "3x3x3"),
            differs[1],
            differs[2],
        ];
        let shown = LEADERS[usize::from(self.kinds.len() > 1)];
        let (mut metrics, mut easiest, mut hardest) = (Vec::new(), Vec::new(), Vec::new());
        for (kind, solved) in self.kinds {
            let title =
                kind.iter().zip(names).filter(|&(part, is_named)| is_named && !part.is_empty());
            let title = Vec::from_iter(title.map(|(part, _)| part.as_str())).join(", ");
            let [_, metric, restriction] = kind;
            metrics.push(solved.lengths.finish(
                title,
                metric,
                self.is_plain && restriction.is_empty(),
            ));
            easiest.extend(solved.easiest.rows(shown, &mut self.turns));
            hardest.extend(solved.hardest.rows(shown, &mut self.turns));
        }
        Summary {
            totals: Totals { unreadable, ..self.totals },
            metrics,
            easiest,
            hardest,
            results: self.results.rows,
            ruled_out: self.ruled_out.finish(),
            failures: self.failures.finish(),
            turns: self.turns,
        }
    }
}
