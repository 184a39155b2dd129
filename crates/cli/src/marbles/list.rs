//! The boards in users' files, as one numbered stream.

use std::{
    collections::VecDeque,
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering::Relaxed},
    },
};

use serde_json::Value;
use tripole_formats::read::{Error, Lines, Progress, Source};
use tripole_marbles::Board;

use super::entry::BoardEntry;
use crate::events::say;

/// Yields every board in turn. A source that fails is reported, and the next one is read.
pub struct List {
    sources: VecDeque<(Lines, BoardFormat)>,
    gauge: Arc<Gauge>,
}

/// A live view of a [`List`], for other threads.
#[derive(Default)]
pub struct Gauge {
    boards: AtomicU64,
    unreadable: AtomicU64,
    progress: Vec<Progress>,
}

/// Where the lines of a file have their boards.
#[derive(Clone, Copy)]
enum BoardFormat {
    /// The first line may be a header.
    Unknown,
    Plain,
    Table {
        delimiter: char,
        column: usize,
    },
}

impl List {
    /// Opens the sources, and reports those that cannot be opened. `None` if that is all of them.
    pub fn open(sources: &[Source]) -> Option<List> {
        let mut gauge = Gauge::default();
        let open = |source: &Source| Lines::open(source.clone()).map_err(|it| gauge.fail(&it)).ok();
        let sources: VecDeque<_> =
            sources.iter().filter_map(open).map(|lines| (lines, BoardFormat::Unknown)).collect();
        gauge.progress = sources.iter().map(|(lines, _)| lines.progress()).collect();
        (!sources.is_empty()).then(|| List { sources, gauge: gauge.into() })
    }

    pub fn gauge(&self) -> Arc<Gauge> {
        self.gauge.clone()
    }
}

impl Iterator for List {
    type Item = BoardEntry;

    fn next(&mut self) -> Option<BoardEntry> {
        loop {
            let (lines, layout) = self.sources.front_mut()?;
            match lines.next() {
                Some(Ok((line, text))) => {
                    let Some(text) = layout.board_in(&text) else { continue };
                    let index = self.gauge.boards.fetch_add(1, Relaxed) + 1;
                    return Some(BoardEntry {
                        index,
                        source: lines.name(),
                        line: Some(line),
                        text,
                    });
                }
                Some(Err(error)) => self.gauge.fail(&error),
                None => drop(self.sources.pop_front()),
            }
        }
    }
}

impl Gauge {
    /// The best guess at how many boards there are, unless some come from a pipe.
    pub fn expected(&self) -> Option<u64> {
        let total: u64 = self.progress.iter().map(Progress::total).sum::<Option<_>>()?;
        let consumed: u64 = self.progress.iter().map(Progress::consumed).sum();
        Some((self.boards.load(Relaxed) as f64 * (total as f64 / consumed.max(1) as f64)) as u64)
    }

    /// How many sources could not be read to their end.
    pub fn unreadable(&self) -> u64 {
        self.unreadable.load(Relaxed)
    }

    fn fail(&self, error: &Error) {
        say(format_args!("error: {error}"));
        self.unreadable.fetch_add(1, Relaxed);
    }
}

impl BoardFormat {
    /// The text of the board on a line, unless the line is a header, a comment or empty.
    fn board_in(&mut self, line: &str) -> Option<String> {
        // Files that were joined keep their byte-order marks.
        let line = line.trim_start_matches('\u{feff}');
        let content = line.split('#').next()?.split("//").next()?.trim();
        // An array written with a board on each line has lines of nothing but a bracket.
        let is_empty = Board::words(content).next().is_none() && !content.contains("[]");
        match *self {
            BoardFormat::Unknown | BoardFormat::Plain if is_empty => None,
            BoardFormat::Unknown => {
                let header = BoardFormat::of_header(line);
                *self = header.unwrap_or(BoardFormat::Plain);
                if header.is_some() { None } else { self.board_in(line) }
            }
            BoardFormat::Plain => Some(board_field(line).unwrap_or_else(|| content.to_owned())),
            BoardFormat::Table { delimiter, column } => {
                let cell = cells(line, delimiter).nth(column).unwrap_or_default();
                // A row whose first cell is `#1` looks like a comment, but has a board.
                (!is_empty || cell.parse::<Board>().is_ok()).then(|| cell.to_owned())
            }
        }
    }

    fn of_header(line: &str) -> Option<BoardFormat> {
        ['\t', ',', ';'].into_iter().find_map(|delimiter| {
            let column = cells(line, delimiter).position(|it| it.eq_ignore_ascii_case("board"))?;
            let is_alone = cells(line, delimiter).count() == 1;
            Some(if is_alone {
                BoardFormat::Plain
            } else {
                BoardFormat::Table { delimiter, column }
            })
        })
    }
}

fn cells(row: &str, delimiter: char) -> impl Iterator<Item = &str> {
    let mut quoted = false;
    let ends_cell = move |c| {
        quoted ^= c == '"';
        c == delimiter && !quoted
    };
    row.split(ends_cell).map(|cell| cell.trim().trim_matches('"'))
}

/// The `board` of a line that is a JSON object, as a string or an array.
fn board_field(line: &str) -> Option<String> {
    let object = Some(line.trim().trim_end_matches(',')).filter(|it| it.starts_with('{'))?;
    match serde_json::from_str::<Value>(object).ok()?.get("board")? {
        Value::String(text) => Some(text.clone()),
        other => Some(other.to_string()),
    }
}
