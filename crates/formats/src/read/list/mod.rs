//! A list: a cube on each line.

mod line;
mod style;

pub use line::{only_cell, opens_summary, row};
pub use style::{Style, is_title, starts_like_an_id};

use super::{
    cube::{
        Class, Item, bracketed, classify, is_bare, is_meant_as_cube, pattern::is_pattern,
        resembles_stickers,
    },
    error::Fault,
    open::{Line, Text},
    options::InputFormat,
    puzzle::{Label, Puzzle},
    sink::{About, Extra, Sink, Solve, iso_date},
    words::{before_comment, is_comment, is_error_value, is_noise, trim},
};
use line::{heading, joined};
use style::{has_odd_start, split_name};

/// Reads a list, line by line.
#[derive(Default)]
pub struct List {
    style: Style,
    /// Whether a timer's summary has begun, and its first solve is still to come.
    is_in_statistics: bool,
    /// The puzzle that the last heading named.
    label: Label,
    /// The attempt on several cubes that is being read, and the number of its last cube so far.
    attempt: Option<(About, u64)>,
}

impl List {
    pub fn new(style: Style) -> List {
        List { style, ..List::default() }
    }

    /// Reads `line`, and those of `text` that it goes on in.
    #[inline]
    pub fn read(&mut self, line: Line, text: &mut Text, sink: &mut Sink) -> Result<(), Fault> {
        // A shorter line may be a heading.
        if line.text.len() >= 8 && is_bare(&line.text) && !self.style.starts_with_ids {
            self.is_in_statistics = false;
            warn_of_id(&line, sink);
            sink.bare_line(line.number, self.label, line.text);
        } else {
            let line = joined(only_cell(line, &sink.options), text, sink)?;
            self.read_decorated(line, sink);
        }
        Ok(())
    }

    fn read_decorated(&mut self, line: Line, sink: &mut Sink) {
        let (options, text) = (&sink.options, trim(&line.text));
        let plain = About::new(line.number, self.label);
        if let Some(kind) = heading(text, options) {
            self.label = Label::Firm(kind);
        } else if opens_summary(text, options) {
            (self.is_in_statistics, sink.account.format) = (true, "a timer's summary".into());
        } else if is_noise(text)
            || text.starts_with("dtype=")
            || self.style.titles.contains(&line.number)
        {
            sink.pass_over_line(line.number, text);
        } else if text.contains('\n') || is_error_value(text) {
            sink.cell(plain, text);
        } else if self.style.has_commutators
            && let (id, rest) = split_name(text)
            && let Some(commutator) = bracketed(rest)
        {
            sink.account.format = "list, as commutators".into();
            sink.cube(About { id: id.map(str::to_owned), ..plain }, commutator, 0);
        } else if self.style.starts_with_ids && !has_odd_start(text) {
            let cause = "the first word can be read as an id or as a move; put a colon after each id, or pass --input-format lines for moves";
            sink.damaged(plain, text, cause);
        } else if let Some((id, cubes)) = row(text, options) {
            let advice =
                "--column takes only one, and --input-format lines reads the line as one sequence";
            let warning = "this is read as a row of cells, and each with several moves as a cube";
            sink.account.warn(line.number, &format!("{warning}; {advice}"));
            cubes
                .iter()
                .for_each(|cube| sink.cell(About { id: id.clone(), ..plain.clone() }, cube));
        } else {
            self.read_item(&line, sink);
        }
    }

    fn read_item(&mut self, line: &Line, sink: &mut Sink) {
        let options = &sink.options;
        let item = match trim(&line.text).split_once(' ').filter(|_| self.style.starts_with_ids) {
            Some((id, rest)) => Item { id: Some(id), ..Item::new(rest, options) },
            None => Item::new(&line.text, options),
        };
        self.is_in_statistics =
            self.is_in_statistics && !item.is_numbered && item.class(options) < Class::Code;
        if self.is_in_statistics {
            sink.pass_over_line(line.number, &line.text);
        } else if self.style.has_headings
            && line.text.len() <= 40
            && item.class(options) < Class::Typo
            && (item.id.is_some() || !is_meant_as_cube(item.cube, options))
        {
            let advice = "--input-format lines reads each as a cube";
            sink.account
                .warn(line.number, &format!("such short lines are taken for headings; {advice}"));
            sink.account.headings += 1;
        } else if self.style.is_like_a_heading(&item, options) {
            let cause =
                "this can be read as a heading or as moves; pass --input-format lines for moves";
            sink.damaged(About::new(line.number, self.label), trim(&line.text), cause);
        } else {
            let about = self.about(&item, line, sink);
            send(&item, line, about, sink);
        }
    }

    /// The later cubes of an attempt are numbered `2)`, `3)`, and share all that the first one has.
    fn about(&mut self, item: &Item, line: &Line, sink: &Sink) -> About {
        if let Some((first, last)) = &mut self.attempt
            && trim(&line.text).starts_with(&format!("{})", *last + 1))
        {
            *last += 1;
            return About { line: line.number, ..first.clone() };
        }
        let mut about = about(item, line.number, sink);
        about.label = about.label.or(self.label);
        let part = item.part.and_then(|part| part.parse().ok());
        if part.is_some_and(|part| part > 1) {
            // A relay numbers its cubes by their size.
            about.label = about.label.or(Label::Unknown);
        }
        self.attempt = part.map(|part| (about.clone(), part));
        about
    }
}

/// Reads a text that is one cube, however many lines it has. A blank one is the solved cube.
pub fn read_one(text: String, sink: &mut Sink) {
    let line = Line { number: 1, text };
    if trim(before_comment(&line.text)).is_empty() || line.text.trim().contains('\n') {
        sink.cube(About::new(1, Label::None), line.text, 0);
    } else {
        let item = Item::new(&line.text, &sink.options);
        send(&item, &line, about(&item, 1, sink), sink);
    }
}

fn about(item: &Item, line: u64, sink: &Sink) -> About {
    let extra = sink.extra(|| {
        let (date, comment) = (iso_date(item.date), item.note.to_owned());
        let solve =
            (!item.time.is_empty()).then(|| Solve { date, comment, ..Solve::from_time(item.time) });
        let pairs = item.cube.split_once("//").map_or("", |(_, comment)| comment);
        Extra { solve, fields: Extra::of_comment(pairs), ..Extra::default() }
    });
    About { line, id: item.id.map(str::to_owned), label: item.label, extra }
}

fn send(item: &Item, line: &Line, about: About, sink: &mut Sink) {
    let options = &sink.options;
    let is_long = |part: &&str| {
        part.split_whitespace().count() >= 8 && classify(part, options) == Class::Cube
    };
    let has_two = || before_comment(item.cube).split([',', '\t']).filter(is_long).count() >= 2;
    if item.cube.is_empty() || is_comment(item.cube) {
        sink.damaged(about, trim(&line.text), "the scramble is missing");
    } else if options.format == InputFormat::Auto
        && item.cube.contains([',', '\t'])
        && !item.cube.contains('[')
        && has_two()
    {
        let cause = "this can be read as one sequence of moves or as a row with several; \
                     pass --input-format lines, or --column and a number";
        sink.damaged(about, item.cube, cause);
    } else {
        let (before, after) =
            line.text.split_at(item.cube.as_ptr().addr() - line.text.as_ptr().addr());
        if item.id.is_none() {
            warn_of_id(line, sink);
        }
        sink.pass_over(line.number, &after[item.cube.len()..], || ("later fields".to_owned(), ""));
        // The 3x3x3's parser passes over a comment. The others do so only among moves.
        let position = trim(before_comment(item.cube));
        let is_position = || is_pattern(position) || resembles_stickers(position);
        let text = match sink.options.puzzles.usual() != Puzzle::CUBE3 && is_position() {
            true => position.into(),
            false => item.text(),
        };
        sink.cube(about, text.into_owned(), before.chars().count());
    }
}

#[inline]
fn warn_of_id(line: &Line, sink: &mut Sink) {
    if starts_like_an_id(&line.text) {
        let advice = "put a colon or a tab after each id";
        sink.account.warn(
            line.number,
            &format!("the first word may be an id, but it is read as a move; {advice}"),
        );
    }
}
