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
    extra::{self, Extra, Solve},
    label::{Kind, Label},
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
    let settings = match fields.iter().find(|(name, _)| name == "properties") {
        Some(&(_, properties)) => unwrapped(properties, frame, |inner| settings(inner, frame))?,
        None => HashMap::new(),
    };
    sink.release();
    for (number, solves) in sessions {
        let (name, label) = settings.get(&number).cloned().unwrap_or((number.to_string(), USUAL));
        let first_line = frame.line_of(solves.0);
        unwrapped(solves, frame, |solves| {
            for (_, solve) in solves.children()? {
                let parts = solve.children()?;
                let scramble = parts.get(1).map_or(Value("null"), |&(_, text)| text);
                let line = frame.line_of(scramble.0).max(frame.line_of(solve.0)).max(first_line);
                let extra = sink
                    .extra(|| Extra { solve: Some(timing(&parts)), ..Extra::in_session(&name) });
                sink.cell(About { extra, ..About::new(line, label) }, &scramble.text());
                if sink.len() > MAX_JSON_ITEMS {
                    return Err(too_many_items());
                }
                sink.check_memory()?;
            }
            Ok(())
        })?;
    }
    Ok(true)
}

/// The type of a session that has none set.
const USUAL: Label = Label::Session(Kind::Cube3(Event::Speed));

fn timing(parts: &Children) -> Solve {
    let text = |nth: usize| parts.get(nth).map(|(_, part)| part.scalar()).unwrap_or_default();
    let times = parts.first().and_then(|(_, times)| times.children().ok()).unwrap_or_default();
    let number = |nth: usize| times.get(nth)?.1.0.parse::<f64>().ok();
    let penalty = number(0).unwrap_or(0.0);
    Solve {
        time: number(1)
            .map_or(String::new(), |millis| extra::seconds((millis + penalty.max(0.0)) as u64)),
        penalty: if penalty < 0.0 {
            "DNF"
        } else if penalty > 0.0 {
            "+2"
        } else {
            ""
        },
        date: extra::iso_date(&text(3)),
        comment: text(2).into_owned(),
        ..Solve::default()
    }
}

/// The name and the label of each session, by its number.
fn settings(properties: Value, frame: &Frame) -> Result<HashMap<u32, (String, Label)>, Fault> {
    let Some(sessions) = properties.get("sessionData")? else { return Ok(HashMap::new()) };
    unwrapped(sessions, frame, |sessions| {
        let mut settings = HashMap::new();
        for (key, session) in sessions.children()? {
            let kind =
                session.get("opt")?.unwrap_or(session).get("scrType")?.or(session.get("scr")?);
            let name = session.get("name")?.map_or(key.clone(), Value::text);
            let label = kind.map_or(USUAL, |kind| Label::from_scrambler(&kind.text()));
            if let Ok(number) = key.parse() {
                settings.insert(number, (name.chars().take(200).collect(), label));
            }
        }
        Ok(settings)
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
