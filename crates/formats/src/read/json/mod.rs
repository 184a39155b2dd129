//! JSON documents and JSON Lines.
//!
//! A [`Survey`] of the first values finds the cubes' [`Place`], and a [`Walk`] through each sends them.

mod scope;
mod survey;
mod value;
mod walk;

use serde_json::value::RawValue;

use super::{
    cube::{Class, classify},
    error::Fault,
    limits::{HEAD, MAX_JSON_BYTES},
    list::is_title,
    open::{Line, Text},
    options::{InputFormat, Options},
    puzzle::Label,
    sink::{About, Sink},
    table::Table,
    words::{is_noise, trim},
};
use survey::{Place, Survey};
use value::Value;
use walk::{Walk, row_of, table_of};

/// Whether JSON starts in `head`, under no more than titles, and not a commutator such as `[[R, U], D]`.
pub fn is_json(head: &[Line], options: &Options) -> bool {
    let is_title = |line: &&Line| {
        let text = trim(&line.text);
        is_noise(text)
            || !text.starts_with(['{', '['])
                && !text.contains([',', ';', '\t'])
                && classify(text, options) < Class::Code
    };
    let start = head.iter().skip_while(is_title).flat_map(|line| line.text.chars());
    let start: String = start.filter(|&c| c != '\u{feff}').take(1000).collect();
    let inside = start.trim_start_matches(|c: char| c == '[' || c.is_whitespace());
    let after_number = inside.trim_start_matches(|c: char| c.is_ascii_digit() || "-.".contains(c));
    let is_number = after_number.starts_with(',')
        && inside[..inside.len() - after_number.len()].ends_with(char::is_numeric);
    match inside.strip_prefix('{') {
        Some(fields) => fields.trim_start().starts_with(['"', '}']),
        None => {
            start.trim_start().starts_with('[') && (inside.starts_with(['"', ']']) || is_number)
        }
    }
}

/// Reads a document at once, and JSON Lines line by line.
#[derive(Default)]
pub struct Json {
    /// Whether each value has a line to itself, so that a broken one harms no other.
    is_lines: bool,
    place: Option<Place>,
    /// The table of lines that are arrays, and how many of them have been read.
    rows: Option<(Table, u64)>,
    /// Where the first cube was, for the summary.
    found: Option<String>,
}

impl Json {
    /// Reads `line`, and all the rest of `text` if it opens a document.
    pub fn read(&mut self, mut line: Line, text: &mut Text, sink: &mut Sink) -> Result<(), Fault> {
        text.is_json = true;
        let about = About::new(line.number, Label::None);
        let start = trim(&line.text);
        if !start.starts_with(['{', '[', '"']) {
            match is_noise(start) || is_title(start) {
                true => sink.pass_over_line(line.number, start),
                false => sink.damaged(about, start, "this is not JSON"),
            }
            return Ok(());
        }
        line.text = mended(start);
        let is_first = !self.is_lines;
        self.is_lines =
            self.is_lines || sink.options.format == InputFormat::Jsonl || starts_lines(&line, text);
        if !self.is_lines {
            read_the_rest(&mut line, text)?;
        }
        let (values, error) = parse(&line.text);
        let is_alone = !self.is_lines
            || is_first && !text.is_pipe && text.head(1).iter().all(|it| is_noise(&it.text));
        if self.place.is_none() && !values.is_empty() {
            match self.survey(&values, text, &sink.options) {
                // A pipe's later lines may yet have cubes.
                Err(fault) if text.is_pipe && self.is_lines && fault.holds_no_cubes => {
                    sink.damaged(about.clone(), &line.text, fault.cause)
                }
                outcome => outcome.map_err(|fault| fault.at(line.number))?,
            }
        }
        let is_item = values.len() > 1 || !is_alone && !text.is_pipe || !is_first;
        for &value in &values {
            if let Some((table, nth)) = self.rows.as_mut().filter(|_| value.is_array()) {
                table.read(row_of(value, *nth)?, about.clone(), sink)?;
                *nth += 1;
            } else if let Some(place) = &self.place {
                let mut walk = Walk::new(&line.text, line.number, place, sink);
                walk.root(value, is_item)?;
                self.found = self.found.take().or(walk.found);
            }
        }
        let kind = if is_item { "JSON Lines" } else { "JSON" };
        if is_first || line.number < HEAD as u64 {
            sink.account.format = format!("{kind}, {}", self.found.as_deref().unwrap_or("lists"));
        }
        let Some(error) = error else { return Ok(()) };
        let fault = explained(&error, &line);
        if is_alone {
            return Err(fault);
        }
        sink.damaged(about, &line.text, fault.cause);
        Ok(())
    }

    /// Finds the cubes' place in the first `values` and the lines after them, or on a pipe if it can without.
    fn survey(
        &mut self,
        values: &[Value],
        text: &mut Text,
        options: &Options,
    ) -> Result<(), Fault> {
        let is_record = |value: &Value| value.is_object() || value.state().is_some();
        if text.is_pipe && values.iter().all(is_record) {
            self.guess(values, options)?;
            if self.place != Some(Place::Map) {
                return Ok(());
            }
        }
        let later: Vec<String> =
            text.head(HEAD - 1).iter().map(|line| mended(trim(&line.text))).collect();
        let later = later.iter().flat_map(|line| parse(line).0);
        self.guess(&Vec::from_iter(values.iter().copied().chain(later)), options)
    }

    fn guess(&mut self, values: &[Value], options: &Options) -> Result<(), Fault> {
        let mut survey = Survey::default();
        values.iter().try_for_each(|&value| survey.add(value, "", 0, values.len() > 1))?;
        if values.len() > 1
            && let Some(table) = table_of(values.iter().copied(), options)?
        {
            self.found = Some(format!("rows, {}", table.layout.describe()));
            (self.rows, self.place) = (Some((table, 0)), Some(Place::Declared));
        } else {
            self.place = Some(survey.place(options)?);
        }
        Ok(())
    }
}

/// Whether `first` is a whole value, or else a broken one beside a whole record.
fn starts_lines(first: &Line, text: &mut Text) -> bool {
    let is_open = |json: &str| parse(json).1.is_some_and(|error| error.is_eof());
    !is_open(&first.text)
        || text.head(1).last().is_some_and(|next| {
            next.text.starts_with('{')
                && parse(&next.text).1.is_none()
                && !is_open(&format!("{}\n{}", first.text, next.text))
        })
}

fn read_the_rest(document: &mut Line, text: &mut Text) -> Result<(), Fault> {
    while let Some(line) = text.next_line()? {
        document.text.push('\n');
        document.text += if line.text.starts_with("```") { "" } else { &line.text };
        if document.text.len() > MAX_JSON_BYTES {
            let limit = format!("the limit of {} MiB", MAX_JSON_BYTES >> 20);
            let cause =
                format!("the JSON value is bigger than {limit}; JSON Lines may be of any size");
            return Err(Fault::new(cause).at(document.number));
        }
    }
    document.text = mended(trim(&document.text));
    Ok(())
}

/// `json` with null for the missing value that Python writes.
fn mended(json: &str) -> String {
    json.replace("\": NaN", "\": null")
}

/// The values in `json`, up to its first fault. A comma may end a line of them.
fn parse(json: &str) -> (Vec<Value<'_>>, Option<serde_json::Error>) {
    let mut values = Vec::new();
    for value in serde_json::Deserializer::from_str(json).into_iter::<&RawValue>() {
        match value {
            Ok(value) => values.push(Value(value.get())),
            Err(error)
                if !values.is_empty() && error.column() == json.len() && json.ends_with(',') =>
            {
                break;
            }
            Err(error) => return (values, Some(error)),
        }
    }
    (values, None)
}

fn explained(error: &serde_json::Error, start: &Line) -> Fault {
    let message = error.to_string();
    let what = message.split(" at line ").next().unwrap_or_default();
    let cause = match error.is_eof() {
        true => "the JSON is truncated, or a quote or bracket is not closed".into(),
        false => format!("column {}: the JSON is broken: {what}", error.column()),
    };
    Fault::new(cause).at(start.number + error.line().max(1) as u64 - 1)
}
