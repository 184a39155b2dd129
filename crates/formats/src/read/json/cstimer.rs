//! csTimer's backup.
//!
//! ```text
//! { "session1": [ [[penalty, time], scramble, comment, date], ... ],
//!   "properties": { "sessionData": "{\"1\": {\"opt\": {\"scrType\": \"222so\"}}}" } }
//! ```
//!
//! Older versions wrap each part in a string, and have `scr` in place of `opt.scrType`.

use std::collections::HashMap;

use super::{
    frame::Frame,
    value::{Children, Value, too_many_items},
};
use crate::read::{
    Event, MAX_JSON_ITEMS,
    error::Fault,
    puzzle::Puzzle,
    sink::{About, Sink},
};

/// Reads the object with these `fields` if it is a backup, and tells whether it was.
pub fn read(fields: &Children, frame: &Frame, sink: &mut Sink) -> Result<bool, Fault> {
    let mut sessions: Vec<(u32, Value)> = fields
        .iter()
        .filter(|(_, solves)| {
            solves
                .0
                .trim_start_matches('"')
                .strip_prefix('[')
                .is_some_and(|rest| rest.trim_start().starts_with(['[', ']']))
        })
        .filter_map(|(name, solves)| Some((name.strip_prefix("session")?.parse().ok()?, *solves)))
        .collect();
    if sessions.is_empty() {
        return Ok(false);
    }
    sessions.sort_by_key(|&(number, _)| number);
    let puzzles = match fields.iter().find(|(name, _)| name == "properties") {
        Some(&(_, properties)) => {
            unwrapped(properties, frame, |inner| session_puzzles(inner, frame))?
        }
        None => HashMap::new(),
    };
    for (number, solves) in sessions {
        let puzzle = puzzles.get(&number).copied().unwrap_or(Puzzle::Cube(Event::Speed));
        let first_line = frame.line_of(solves.0);
        unwrapped(solves, frame, |solves| {
            for (_, solve) in solves.children()? {
                let scramble = solve.children()?.get(1).map_or(Value("null"), |&(_, text)| text);
                let line = frame.line_of(scramble.0).max(frame.line_of(solve.0)).max(first_line);
                sink.cell(About { line, id: None, puzzle }, &scramble.text());
                if sink.len() > MAX_JSON_ITEMS {
                    return Err(too_many_items());
                }
            }
            Ok(())
        })?;
    }
    Ok(true)
}

/// The puzzle of each session that has one set.
fn session_puzzles(properties: Value, frame: &Frame) -> Result<HashMap<u32, Puzzle>, Fault> {
    let Some(sessions) = properties.get("sessionData")? else { return Ok(HashMap::new()) };
    unwrapped(sessions, frame, |sessions| {
        let mut puzzles = HashMap::new();
        for (number, session) in sessions.children()? {
            let kind =
                session.get("opt")?.unwrap_or(session).get("scrType")?.or(session.get("scr")?);
            if let (Ok(number), Some(kind)) = (number.parse(), kind) {
                puzzles.insert(number, Puzzle::from_scramble_type(&kind.text()));
            }
        }
        Ok(puzzles)
    })
}

/// Calls `read` with `value`, or with the JSON inside it if it is a string.
fn unwrapped<T>(
    value: Value,
    frame: &Frame,
    read: impl FnOnce(Value) -> Result<T, Fault>,
) -> Result<T, Fault> {
    if !value.is_string() {
        return read(value);
    }
    let broken =
        |_| Fault::new("a part of this csTimer backup is broken").at(frame.line_of(value.0));
    read(Value::parse(&value.text()).map_err(broken)?)
}
