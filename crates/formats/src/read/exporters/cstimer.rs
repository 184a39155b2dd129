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
    puzzle::{Event, Label, PuzzleKind},
    sink::{About, Extra, Sink, Solve, iso_date, seconds},
};

pub struct Backup<'a> {
    /// The JSON of each session's solves, by its number.
    sessions: BTreeMap<u32, &'a str>,
    properties: Option<&'a RawValue>,
}

impl<'a> Backup<'a> {
    /// The backup that `json` is, if it has a field such as `session1` with a list of lists in it.
    pub fn of(json: &'a str) -> Option<Backup<'a>> {
        let has_number = |rest: &&str| rest.starts_with(|c: char| c.is_ascii_digit());
        json.split("\"session").skip(1).find(has_number)?;
        let fields: BTreeMap<String, &RawValue> = serde_json::from_str(json).ok()?;
        let (sessions, properties) = (sessions(&fields), fields.get("properties").copied());
        (!sessions.is_empty()).then_some(Backup { sessions, properties })
    }

    /// Sends its solves. `line_of` finds a part of its JSON.
    pub fn read(self, line_of: impl Fn(&str) -> u64, sink: &mut Sink) -> Result<(), Fault> {
        let parse =
            |json: &str| serde_json::from_str::<Value>(&unwrapped(json)).unwrap_or_default();
        let properties = self.properties.map_or(Value::Null, |json| parse(json.get()));
        let settings = parse(&properties["sessionData"].to_string());
        for (number, wrapped) in self.sessions {
            let (session, json) = (&settings[number.to_string()], unwrapped(wrapped));
            let name = Some(text(&session["name"])).filter(|name| !name.is_empty());
            let name: String = name.unwrap_or(number.to_string()).chars().take(200).collect();
            let kind = session["opt"]["scrType"].as_str().or(session["scr"].as_str());
            let label =
                kind.map_or(Label::Session(PuzzleKind::Cube3(Event::Speed)), Label::from_scrambler);
            let solves: Vec<&RawValue> = serde_json::from_str(&json).map_err(|_| {
                Fault::new("a part of this csTimer backup is broken").at(line_of(wrapped))
            })?;
            for solve in solves {
                let line = line_of(if wrapped.starts_with('[') { solve.get() } else { wrapped });
                let solve = parse(solve.get());
                let extra = sink
                    .extra(|| Extra { solve: Some(timing(&solve)), ..Extra::in_session(&name) });
                sink.cell(About { extra, ..About::new(line, label) }, &text(&solve[1]));
                sink.check_size()?;
            }
        }
        Ok(())
    }
}

fn sessions<'a>(fields: &BTreeMap<String, &'a RawValue>) -> BTreeMap<u32, &'a str> {
    let session = |(name, json): (&String, &&'a RawValue)| {
        let inside = json.get().trim_start_matches('"').strip_prefix('[')?.trim_start();
        let number = name.strip_prefix("session")?.parse().ok()?;
        inside.starts_with(['[', ']']).then_some((number, json.get()))
    };
    fields.iter().filter_map(session).collect()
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
