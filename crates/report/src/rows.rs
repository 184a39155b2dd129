//! The records that the page shows one by one, and the limits that keep it small.

use std::collections::{BTreeMap, btree_map::Entry};

use serde::Serialize;
use tripole_draw::AnimatedMove;
use tripole_formats::record::{Record, Status};
use tripole_model::{Metric, SmallPuzzle};
use tripole_registry::{BuiltIn, CUBE3};

use crate::frames::{self, Line};

/// The room for each listing, in bytes of JSON: two or three thousand ordinary records.
pub const LISTING_BYTES: usize = 1_000_000;
/// The most solutions of one cube.
const MAX_SOLUTIONS: usize = 200;
/// The most characters of any text.
const LONGEST_TEXT: usize = 1000;

/// `text`, cut short with an ellipsis if it is too long.
pub fn clip(text: &str) -> String {
    match text.char_indices().nth(LONGEST_TEXT) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

/// `path` without its folders. A page gets passed around, and those are nobody's business.
pub fn file_name(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}

/// The record's time, if it has one that can be charted.
pub fn seconds(record: &Record) -> Option<f64> {
    record.seconds.filter(|seconds| (0.0..f64::from(f32::MAX)).contains(seconds))
}

/// The record's puzzle, unless it is the 3x3x3. A definition may have that name too, but no stickers.
pub fn other_puzzle(record: &Record) -> Option<&str> {
    record
        .puzzle
        .as_deref()
        .filter(|&id| id != "333" || record.is_solved() && record.facelets.is_none())
}

/// The puzzle whose stickers the record has. A definition's records have none, whatever its name.
pub fn built_in(record: &Record) -> Option<&'static BuiltIn> {
    let puzzle = record.puzzle.as_deref().map_or(Some(CUBE3), BuiltIn::of_id)?;
    puzzle.is_stickers(record.facelets.as_deref()?).then_some(puzzle)
}

/// What people call the record's puzzle.
pub fn puzzle_name(record: &Record) -> String {
    let Some(name) = other_puzzle(record) else { return CUBE3.title.to_owned() };
    let may_be_built_in = record.facelets.is_some() || !record.is_solved();
    clip(BuiltIn::of_id(name).filter(|_| may_be_built_in).map_or(name, |puzzle| puzzle.title))
}

/// What each move in the page's solutions does to the stickers, so the script needs no notation.
#[derive(Default, Serialize)]
pub struct Turns(BTreeMap<String, Vec<u8>>);

impl Turns {
    /// Learns the moves of `solution`, and returns their names with a space between each.
    fn learn(&mut self, solution: &str) -> Result<String, String> {
        let mut names = Vec::new();
        for AnimatedMove { name, motion } in
            AnimatedMove::all(solution).map_err(|error| error.to_string())?
        {
            self.0.entry(name.clone()).or_insert_with(|| motion.0.to_vec());
            names.push(name);
        }
        Ok(names.join(" "))
    }

    /// The same for another puzzle, whose moves are kept under its id and their names.
    fn learn_of(&mut self, id: &str, solution: &str) -> Result<String, String> {
        let names: Vec<&str> = solution.split_whitespace().collect();
        let solved = SmallPuzzle::solved(id).ok_or("there is no model of this puzzle")?;
        for name in &names {
            if let Entry::Vacant(turn) = self.0.entry(format!("{id} {name}")) {
                turn.insert(solved.after(name, Metric::Htm)?.0.origins().to_vec());
            }
        }
        Ok(names.join(" "))
    }
}

/// A record as the page shows it.
#[serde_with::skip_serializing_none]
#[derive(Serialize)]
pub struct Row {
    index: u64,
    source: Option<String>,
    id: Option<String>,
    input: Option<String>,
    facelets: Option<String>,
    pub marks: Option<String>,
    /// Unless it is the 3x3x3.
    puzzle: Option<String>,
    puzzle_name: String,
    /// When and where a timer recorded it.
    date: Option<String>,
    session: Option<String>,
    cause: Option<String>,
    /// Whether its lack of a solution is proved.
    is_ruled_out: Option<bool>,
    solutions: Vec<String>,
    method: Option<String>,
    /// Under a method, each of `solutions` as it is played.
    solves: Option<Vec<Vec<Line>>>,
    solutions_left_out: usize,
    complete: Option<bool>,
    /// Of each of `solutions`.
    costs: Option<Vec<f64>>,
    length: Option<u32>,
    metric: Option<String>,
    goal: Option<String>,
    orientation: Option<String>,
    optimal: bool,
    /// The flags that narrow that.
    restriction: Option<String>,
    lower_bound: Option<u32>,
    nodes: Option<u64>,
    seconds: Option<f64>,
}

impl Row {
    pub fn new(record: &Record, turns: &mut Turns) -> Row {
        let all: Vec<&str> = match &record.solutions {
            Some(list) if !list.is_empty() => list.iter().map(String::as_str).collect(),
            _ => record.solution.as_deref().into_iter().collect(),
        };
        let (puzzle, is_drawn) = (other_puzzle(record), built_in(record).is_some());
        let learn = |solution: &&str| match puzzle {
            _ if record.method.is_some() => Ok(clip(solution)),
            None => turns.learn(solution),
            Some(id) if is_drawn => turns.learn_of(id, solution),
            Some(_) => Ok(clip(solution)),
        };
        let shown = all.iter().take(MAX_SOLUTIONS);
        let others = Vec::from_iter(shown.clone().copied().enumerate().skip(1));
        let has_solves = record.method.is_some() && !all.is_empty();
        let solves = has_solves.then(|| frames::solves(record, &others)).transpose();
        let learnt = solves.and_then(|it| Ok((shown.map(learn).collect::<Result<_, _>>()?, it)));
        let ((solutions, solves), cause) = match learnt {
            Ok(both) => (both, (!record.is_solved()).then(|| clip(&record.cause()))),
            Err(error) => {
                (Default::default(), Some(format!("its solution cannot be read: {error}")))
            }
        };
        let place = match (record.source.as_deref().map(file_name).map(clip), record.line) {
            (Some(file), Some(line)) => Some(format!("{file}:{line}")),
            (file, line) => file.or(line.map(|line| format!("line {line}"))),
        };
        let kept = |name| record.kept(name).filter(|text| !text.is_empty()).map(clip);
        let costs = record.costs.as_deref().unwrap_or(record.cost.as_slice());
        Row {
            index: record.index,
            source: place,
            id: record.id.as_deref().map(clip),
            input: record.input.as_deref().map(clip),
            facelets: record.facelets.clone().filter(|_| is_drawn),
            marks: (!has_solves).then(|| super::marks::marks(record)).flatten(),
            puzzle: puzzle.map(clip),
            puzzle_name: puzzle_name(record),
            date: kept("date"),
            session: kept("session"),
            cause,
            is_ruled_out: (record.status == Status::None).then_some(true),
            solutions,
            method: record.method.as_deref().map(clip),
            solves,
            solutions_left_out: all.len().saturating_sub(MAX_SOLUTIONS),
            complete: record.complete,
            costs: record.cost.map(|_| costs.iter().copied().take(MAX_SOLUTIONS).collect()),
            length: record.length,
            metric: record.metric.as_deref().map(clip),
            goal: record.goal.as_deref().map(clip),
            orientation: record.orientation.as_deref().map(clip),
            optimal: record.optimal == Some(true),
            restriction: Some(super::job::restriction(record)).filter(|it| !it.is_empty()),
            lower_bound: record.lower_bound,
            nodes: record.nodes,
            seconds: seconds(record),
        }
    }
}

/// The first records offered, until their room is full.
#[derive(Default)]
pub struct RowList {
    pub rows: Vec<Row>,
    bytes: usize,
}

impl RowList {
    pub fn offer(&mut self, record: &Record, turns: &mut Turns) {
        if self.bytes < LISTING_BYTES {
            let row = Row::new(record, turns);
            self.bytes += super::page::json(&row).len();
            self.rows.push(row);
        }
    }
}

/// The records with the least keys, least first. Of equals, the earlier one wins.
#[derive(Default)]
pub struct Leaders<K>(Vec<(K, Record)>);

impl<K: Ord> Leaders<K> {
    pub fn offer(&mut self, key: K, record: &Record, room: usize) {
        let rank = self.0.partition_point(|(other, _)| *other <= key);
        if rank < room {
            self.0.insert(rank, (key, record.clone()));
            self.0.truncate(room);
        }
    }

    pub fn rows(&self, count: usize, turns: &mut Turns) -> Vec<Row> {
        self.0.iter().take(count).map(|(_, record)| Row::new(record, turns)).collect()
    }
}
