//! From a board's text to its record.

use std::sync::Arc;

use anyhow::Result;
use tripole_batch::{Answer, Verdict};
use tripole_formats::write::{self, Format, Printable};
use tripole_marbles::{BadBoard, Board};

use super::MAX_MARBLES;

/// Something that should be a board.
#[derive(Clone)]
pub struct BoardEntry {
    /// Its place in the whole input, from 1.
    pub index: u64,
    pub source: Arc<str>,
    pub line: Option<u64>,
    pub text: String,
}

#[derive(Default, serde::Serialize)]
struct Row<'a> {
    index: u64,
    board: String,
    solution: Option<String>,
    length: Option<u64>,
    optimal: Option<bool>,
    lower_bound: Option<u64>,
    status: &'a str,
    error: Option<&'a str>,
    source: &'a str,
    line: Option<u64>,
}

/// The line above the records, if the format has one.
pub fn header(format: Format) -> Vec<u8> {
    let mut header = Vec::new();
    write::header(format, &Row::default(), &mut header);
    header
}

impl BoardEntry {
    /// The board, or why there is none.
    pub fn board(&self) -> Result<Board, String> {
        let board: Board = self.text.parse().map_err(|cause: BadBoard| cause.to_string())?;
        match board.size() {
            ..=MAX_MARBLES => Ok(board),
            size => Err(format!("there are {size} marbles, and the limit is {MAX_MARBLES}")),
        }
    }

    /// Solves it. An error here is one that ends the batch.
    pub fn answer(&self, format: Format) -> Result<Answer> {
        let board = match self.board() {
            Ok(board) => board,
            Err(cause) => return Ok(self.invalid(format, &cause)),
        };
        let solution = board.solve()?;
        let (letters, length) = (solution.to_string(), solution.length());
        let record = match format {
            Format::Text => (letters + "\n").into_bytes(),
            _ => {
                let row = Row {
                    board: board.to_string(),
                    solution: Some(letters),
                    length: Some(length),
                    optimal: Some(true),
                    lower_bound: Some(length),
                    status: "solved",
                    ..Row::default()
                };
                self.record(format, row)
            }
        };
        let verdict =
            Verdict::Solved { length, puzzle: None, is_cut_short: false, steps: Vec::new() };
        Ok(Answer { record, verdict, nodes: 0 })
    }

    /// The answer for text that is no board.
    pub fn invalid(&self, format: Format, cause: &str) -> Answer {
        let record = match format {
            Format::Text => format!("# invalid: {}\n", Printable(cause)).into_bytes(),
            _ => {
                let (board, error) = (self.text.clone(), Some(cause));
                self.record(format, Row { board, status: "invalid", error, ..Row::default() })
            }
        };
        Answer { record, verdict: Verdict::Invalid(self.complaint(cause)), nodes: 0 }
    }

    /// What the user is told of text that is no board.
    pub fn complaint(&self, cause: &str) -> String {
        let place =
            self.line.map_or(String::new(), |line| format!(" ({}, line {line})", self.source));
        Printable(format_args!("board {}{place} is invalid: {cause}", self.index)).to_string()
    }

    fn record(&self, format: Format, row: Row<'_>) -> Vec<u8> {
        let row = Row { index: self.index, source: &self.source, line: self.line, ..row };
        let mut record = Vec::new();
        write::row(format, &row, &mut record);
        record
    }
}
