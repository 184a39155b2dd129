//! A list: a cube on each line.

mod style;

pub use style::{Style, is_title, is_word_of_moves, starts_like_an_id};

use super::{
    cube::{Class, Item, bracketed, classify, count_numbers, is_bare},
    error::Fault,
    open::{Line, Text},
    options::{InputFormat, Options},
    puzzle::{Kind, Label},
    sink::{About, Extra, Sink, Solve, iso_date},
    table::{Row, is_row},
    words::{before_comment, is_comment, is_error_value, is_noise, trim},
};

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
        } else if let Some(commutator) = bracketed(text).filter(|_| self.style.has_commutators) {
            sink.cube(plain, commutator, 0);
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
        } else if self.style.has_headings && item.class(options) < Class::Typo {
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

/// `line` without the quotes and the empty cells that a spreadsheet saves a list with.
pub fn only_cell(line: Line, options: &Options) -> Line {
    let is_cell = |separator| {
        let row = Row::of(&line.text, separator);
        row.filled()
            .next()
            .filter(|it| row.filled().count() == 1 && !it.contains("\","))
            .map(str::to_owned)
    };
    let is_wrapped =
        trim(&line.text).starts_with(['"', ',', ';']) || trim(&line.text).ends_with([',', ';']);
    let cells = [';', ',']
        .into_iter()
        .filter(|_| is_wrapped && classify(&line.text, options) != Class::Cube)
        .filter_map(is_cell);
    Line { number: line.number, text: cells.min_by_key(String::len).unwrap_or(line.text.clone()) }
}

/// `line` with the lines that it goes on in, and without a comment that it opens.
fn joined(mut line: Line, text: &mut Text, sink: &mut Sink) -> Result<Line, Fault> {
    let is_open = |line: &Line| line.text.starts_with("/*") && !line.text.contains("*/");
    if is_open(&line) {
        // A comment that is never closed is a mistake in its own line alone.
        let later = (0..text.reach()).map_while(|nth| text.peek(nth));
        let length = later.take_while(|it| !is_open(it)).position(|it| it.text.contains("*/"));
        for _ in 0..length.map_or(0, |length| length + 1) {
            sink.pass_over(line.number, &line.text, || ("comments".to_owned(), ""));
            line = text.next_line()?.expect("it has been seen");
        }
        line.text.drain(..line.text.find("*/").map_or(0, |end| end + 2));
    }
    // NumPy wraps an array, and has a blank line between its planes.
    let mut numbers = if line.text.contains('[') { count_numbers(&line.text) } else { 0 };
    while (1..54).contains(&numbers)
        && let Some(next) = text.peek(0).map(|next| only_cell(next, &sink.options))
    {
        let more = count_numbers(&next.text);
        if numbers + more > 54 || more == 0 && !next.text.is_empty() {
            break;
        }
        text.next_line()?;
        numbers += more;
        line.text.extend([" ", trim(&next.text)]);
    }
    Ok(line)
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
        sink.cube(about, item.text().into_owned(), before.chars().count());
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

/// Whether `line` is the first of a timer's summary. csTimer's may be in any of its languages.
pub fn opens_summary(line: &str, options: &Options) -> bool {
    let start = before_comment(line);
    let is_signed = start.get(..12).is_some_and(|start| start.eq_ignore_ascii_case("generated by"));
    (is_signed || start.contains("csTimer"))
        && !start.contains([',', ';', '\t'])
        && Item::new(line, options).class(options) < Class::Typo
}

/// The puzzle of a line that heads part of a list, such as `2x2x2 Round 1`.
fn heading(line: &str, options: &Options) -> Option<Kind> {
    let is_alone = |_: &Kind| {
        !line.contains([',', ';', '\t', '+', '/'])
            && Item::new(line, options).class(options) < Class::Typo
    };
    Kind::from_name(line).filter(is_alone)
}

/// The id and the cubes of a line that is a row of cells, though it could pass as one sequence.
pub fn row(line: &str, options: &Options) -> Option<(Option<String>, Vec<String>)> {
    let separator = ['\t', ';', ','].into_iter().find(|&it| line.contains(it))?;
    let row = Row::of(line, separator);
    let (codes, cubes): (Vec<_>, Vec<_>) =
        row.filled().partition(|cell| classify(cell, options) == Class::Code);
    // Among sequences, a move is more likely part of one than an id.
    let is_whole = |cube: &&str| {
        (codes.is_empty() || cube.split_whitespace().count() >= 8)
            && classify(cube, options) == Class::Cube
    };
    let id = row.filled().next().filter(|first| codes.contains(first)).map(str::to_owned);
    (options.format != InputFormat::Lines
        && cubes.iter().all(is_whole)
        && is_row(line, &row, separator, options))
    .then(|| (id, cubes.into_iter().map(str::to_owned).collect()))
}
