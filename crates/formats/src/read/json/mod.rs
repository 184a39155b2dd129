//! JSON documents and JSON Lines.
//!
//! Each value is taken apart into [`Rows`]. A [`Survey`] of the first ones finds the cubes' [`Place`].

mod place;
mod rows;
mod value;

use std::borrow::Cow;

use serde_json::value::RawValue;

use super::{
    error::Fault,
    exporters::cstimer,
    limits::{HEAD, MAX_JSON_BYTES, MAX_LOOKAHEAD},
    list::is_title,
    open::{Line, Text},
    options::{InputFormat, Options},
    puzzle::Label,
    sink::{About, Sink},
    words::{is_noise, trim},
};
use place::{Place, Survey};
use rows::{Row, Rows};
use value::Value;

/// Whether JSON starts with `lines`, and not a commutator such as `[[R, U], D]` or NumPy's `[4. 5.]`.
pub fn starts_with(lines: &[Line]) -> bool {
    let start: String = lines.iter().flat_map(|line| line.text.chars()).take(1000).collect();
    let inside = trim(&start).trim_start_matches(|c: char| c == '[' || c.is_whitespace());
    let is_number =
        inside.split_once(',').is_some_and(|it| it.0.parse::<serde_json::Number>().is_ok());
    match inside.strip_prefix('{') {
        Some(fields) => fields.trim_start().starts_with(['"', '}']),
        None => {
            trim(&start).starts_with('[')
                && (inside.starts_with(['"', ']']) || is_number && !start.contains("]\t"))
        }
    }
}

/// Reads a document at once, and JSON Lines line by line.
#[derive(Default)]
pub struct Json {
    place: Option<Place>,
    /// Whether the file has several values, so that a broken line harms no other.
    has_several: bool,
    header: Vec<String>,
}

impl Json {
    /// Reads `line`, and all the rest of `text` if it opens a document.
    pub fn read(&mut self, mut line: Line, text: &mut Text, sink: &mut Sink) -> Result<(), Fault> {
        let (about, start) = (About::new(line.number, Label::None), trim(&line.text));
        if !start.starts_with(['{', '[', '"']) || is_noise(start) {
            match is_noise(start) || is_title(start) {
                true => sink.pass_over_line(line.number, start),
                false => sink.damaged(about, start, "this is not JSON"),
            }
            return Ok(());
        }
        text.is_json = true;
        let is_document = self.place.is_none()
            && sink.options.format != InputFormat::Jsonl
            && opens_document(&line, text);
        if is_document {
            read_the_rest(&mut line, text)?;
        }
        let json = mended(&line.text);
        let (values, error) = parse(&json, line.number);
        let breaks: Vec<usize> = json.match_indices('\n').map(|it| it.1.as_ptr().addr()).collect();
        let line_of = |part: &str| {
            line.number + breaks.partition_point(|&at| at < part.as_ptr().addr()) as u64
        };
        if self.place.is_none()
            && let [value] = values[..]
            && let Some(backup) = cstimer::Backup::of(value.0)
        {
            sink.account.format = "JSON, a csTimer backup".into();
            return backup.read(line_of, sink);
        }
        self.has_several |= self.place.is_some() || values.len() > 1;
        if self.place.is_none() {
            let place = self.guess(&values, text, &sink.options);
            if let Some(error) =
                error.clone().filter(|_| values.is_empty() && (is_document || !self.has_several))
            {
                return Err(error);
            }
            let place = place.map_err(|fault| fault.at(line.number))?;
            let kind = if self.has_several { "JSON Lines" } else { "JSON" };
            sink.account.format = format!("{kind}, {}", place.description);
            self.place = Some(place);
        }
        let (place, options) =
            (self.place.as_ref().expect("it is found above"), sink.options.clone());
        let take = &mut |row: &Row| sink.check_size().map(|()| place.read(row, line_of, sink));
        Rows::new(&options, take, &mut self.header, usize::MAX)
            .of_all(&values, self.has_several)?;
        error.into_iter().for_each(|error| sink.damaged(about.clone(), &json, error.cause));
        Ok(())
    }

    /// Surveys the `first` values and the lines after them. A pipe's first record may settle it alone.
    fn guess(
        &mut self,
        first: &[Value],
        text: &mut Text,
        options: &Options,
    ) -> Result<Place, Fault> {
        let survey = |values: &[Value], are_items| {
            let mut survey = Survey::default();
            let take = &mut |row: &Row| Ok(survey.add(row));
            Rows::new(options, take, &mut Vec::new(), MAX_LOOKAHEAD).of_all(values, are_items)?;
            survey.place(options)
        };
        // An array of nothing but strings may be a whole list, or a row.
        let is_record = |json: &str| serde_json::from_str::<Vec<String>>(json).is_err();
        if text.is_pipe
            && let [value] = first
            && is_record(value.0)
            && let Ok(place @ Place { is_map: false, .. }) = survey(first, true)
        {
            self.has_several =
                value.is_array() && value.children()?.iter().any(|it| it.1.is_string());
            return Ok(place);
        }
        let lines = text.head(HEAD - 1);
        let later: Vec<Cow<str>> = lines.iter().map(|line| mended(&line.text)).collect();
        let values =
            Vec::from_iter(first.iter().copied().chain(later.iter().flat_map(|it| parse(it, 0).0)));
        self.has_several |= values.len() > first.len();
        survey(&values, self.has_several)
    }
}

/// Whether `first` leaves a value open, and is not just a broken line above a whole record.
fn opens_document(first: &Line, text: &mut Text) -> bool {
    let is_open =
        |json: &str| serde_json::from_str::<&RawValue>(&mended(json)).is_err_and(|it| it.is_eof());
    is_open(&first.text)
        && text.head(1).last().is_none_or(|next| {
            !next.text.starts_with('{')
                || is_open(&next.text)
                || is_open(&format!("{}\n{}", first.text, next.text))
        })
}

fn read_the_rest(document: &mut Line, text: &mut Text) -> Result<(), Fault> {
    while let Some(line) = text.next_line()? {
        document.text.extend(["\n", if line.text.starts_with("```") { "" } else { &line.text }]);
        if document.text.len() > MAX_JSON_BYTES {
            let limit =
                format!("the limit of {} MiB; JSON Lines may be of any size", MAX_JSON_BYTES >> 20);
            return Err(
                Fault::new(format!("the JSON value is bigger than {limit}")).at(document.number)
            );
        }
    }
    Ok(())
}

/// `json` with null for the missing value that Python writes, and without a comma at its end.
fn mended(json: &str) -> Cow<'_, str> {
    match trim(json).trim_end_matches(',') {
        json if json.contains("NaN") => {
            json.replace("\": NaN", "\": null").replace("\":NaN", "\":null").into()
        }
        json => json.into(),
    }
}

/// The values in `json`, which starts on `line`, up to its first fault.
fn parse(json: &str, line: u64) -> (Vec<Value<'_>>, Option<Fault>) {
    let mut values = Vec::new();
    let mut stream = serde_json::Deserializer::from_str(json).into_iter::<&RawValue>();
    let outcome = stream.try_for_each(|value| value.map(|value| values.push(Value(value.get()))));
    let fault = outcome.err().map(|error| {
        let message = error.to_string();
        let cause = match message.split(" at line ").next().filter(|_| !error.is_eof()) {
            Some(what) => format!("column {}: the JSON is broken: {what}", error.column()),
            None => "the JSON is truncated, or a quote or bracket is not closed".into(),
        };
        Fault::new(cause).at(line + error.line().max(1) as u64 - 1)
    });
    (values, fault)
}
