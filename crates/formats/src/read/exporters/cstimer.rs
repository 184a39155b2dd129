//! csTimer's backup.
//!
//! ```text
//! { "session1": [ [[penalty, time], scramble, comment, date], ... ],
//!   "properties": { "sessionData": "{\"1\": {\"opt\": {\"scrType\": \"222so\"}}}" } }
//! ```
//!
//! Older versions wrap each part in a string, and have `scr` in place of `opt.scrType`.

use std::{borrow::Cow, collections::BTreeMap};

use serde_json::{Value, value::RawValue};

use crate::read::{
    error::Fault,
    puzzle::{Event, Kind, Label},
    sink::{About, Extra, Sink, Solve, iso_date, seconds},
};

/// The number of the session that a field holds, if it is one of a backup.
pub fn session_number(name: &str, json: &str) -> Option<u32> {
    let inside = json.trim_start_matches('"').strip_prefix('[')?;
    name.strip_prefix("session")?
        .parse()
        .ok()
        .filter(|_| inside.trim_start().starts_with(['[', ']']))
}

/// Reads a backup, given as the names and the JSON of its fields. `line_of` finds a part of that JSON.
pub fn read<'a>(
    fields: impl Iterator<Item = (&'a str, &'a str)> + Clone,
    line_of: impl Fn(&str) -> u64,
    sink: &mut Sink,
) -> Result<(), Fault> {
    let parse = |json: &str| serde_json::from_str::<Value>(&unwrapped(json)).unwrap_or_default();
    let properties = fields.clone().find(|&(name, _)| name == "properties");
    let settings =
        parse(&properties.map_or(Value::Null, |(_, json)| parse(json))["sessionData"].to_string());
    let sessions = fields.filter_map(|(name, json)| Some((session_number(name, json)?, json)));
    for (number, json) in BTreeMap::from_iter(sessions) {
        let (session, first_line, json) =
            (&settings[number.to_string()], line_of(json), unwrapped(json));
        let name = Some(text(&session["name"])).filter(|name| !name.is_empty());
        let name: String = name.unwrap_or(number.to_string()).chars().take(200).collect();
        let kind =
            [&session["opt"]["scrType"], &session["scrType"], &session["scr"]].map(Value::as_str);
        let usual = Label::Session(Kind::Cube3(Event::Speed));
        let label = kind.into_iter().flatten().next().map_or(usual, Label::from_scrambler);
        let solves: Vec<&RawValue> = serde_json::from_str(&json)
            .map_err(|_| Fault::new("a part of this csTimer backup is broken").at(first_line))?;
        for solve in solves {
            let (line, solve) = (line_of(solve.get()).max(first_line), parse(solve.get()));
            let extra =
                sink.extra(|| Extra { solve: Some(timing(&solve)), ..Extra::in_session(&name) });
            sink.cell(About { extra, ..About::new(line, label) }, &text(&solve[1]));
            sink.check_size()?;
        }
    }
    Ok(())
}

fn timing(solve: &Value) -> Solve {
    let [penalty, millis] = [0, 1].map(|nth| solve[0][nth].as_f64());
    let penalty = penalty.unwrap_or(0.0);
    Solve {
        time: millis.map_or(String::new(), |millis| seconds((millis + penalty.max(0.0)) as u64)),
        penalty: match penalty as i64 {
            ..0 => "DNF",
            0 => "",
            1.. => "+2",
        },
        date: iso_date(&text(&solve[3])),
        comment: text(&solve[2]),
        ..Solve::default()
    }
}

fn text(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Number(number) => number.to_string(),
        _ => String::new(),
    }
}

/// `json`, or the JSON inside it if it is a string.
fn unwrapped(json: &str) -> Cow<'_, str> {
    serde_json::from_str::<String>(json).map_or(json.into(), Cow::from)
}
