//! A list: a cube on each line, or a few that commas part.

use std::borrow::Cow;

use super::{
    InputFormat,
    account::Doubt,
    cells::Cells,
    error::Fault,
    item::{self, Item},
    label::{Kind, Label},
    looks::{self, Looks},
    sink::{About, Sink},
    text::Line,
};

/// Reads a list, line by line.
#[derive(Default)]
pub struct List {
    /// The first line of the timer's summary whose first solve is still to come.
    statistics_from: Option<u64>,
    /// The puzzle that the last heading named.
    label: Label,
    /// The attempt on several cubes that is being read, and the number of its last cube so far.
    attempt: Option<(About, u64)>,
    /// Whether a line that began with `/*` is still to be closed.
    is_in_comment: bool,
}

impl List {
    pub fn read(&mut self, mut line: Line, sink: &mut Sink) {
        if self.is_in_comment || (line.text.starts_with("/*") && !line.text.contains("*/")) {
            let end = line.text.find("*/");
            self.is_in_comment = end.is_none();
            let comment = line.text.drain(..end.map_or(line.text.len(), |end| end + 2));
            sink.pass_over(line.number, comment.as_str(), || ("comments".to_owned(), ""));
        }
        if item::is_bare(&line.text) {
            self.statistics_from = None;
            return match self.label {
                Label::None => sink.bare_line(line.number, line.text),
                label => sink.cube(About::new(line.number, label), line.text, 0),
            };
        }
        if looks::is_noise(&line.text) {
            return sink.pass_over_line(line.number, &line.text);
        }
        let looks = sink.options.looks();
        if let Some(kind) = heading(&line.text, looks) {
            self.label = Label::Firm(kind);
            return;
        }
        if sink.options.format != InputFormat::Lines
            && let Some(row) = Row::new(&line.text, looks)
        {
            sink.account.doubt(line.number, Doubt::Row);
            let about = About { id: row.id, ..About::new(line.number, self.label) };
            return row.cubes.iter().for_each(|cube| sink.cell(about.clone(), cube));
        }
        let item = Item::new(&line.text, looks);
        if !item.is_numbered && opens_summary(&line.text, looks) {
            self.statistics_from.get_or_insert(line.number);
            sink.account.format = "a timer's summary".into();
        } else if self.statistics_from.is_none() || item.is_numbered || item.seems_a_cube(looks) {
            self.statistics_from = None;
            let about = self.about(&item, &line, sink);
            send(&item, &line.text, about, sink);
        } else {
            sink.pass_over_line(line.number, &line.text);
        }
    }

    /// The later cubes of an attempt are numbered `2)`, `3)`, and share all that the first one has.
    fn about(&mut self, item: &Item, line: &Line, sink: &Sink) -> About {
        if let Some((first, last)) = &mut self.attempt
            && looks::trim(&line.text).starts_with(&format!("{})", *last + 1))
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

    /// Checks, at the end of the file, that it was not all statistics.
    pub fn finish(&self) -> Result<(), Fault> {
        let cause = "this summary has no scrambles; turn on their printing in the timer";
        self.statistics_from.map_or(Ok(()), |line| Err(Fault::no_cubes(cause).at(line)))
    }
}

/// Reads a text that is one cube, however many lines it has. A blank one is the solved cube.
pub fn read_one(text: &str, sink: &mut Sink) {
    if looks::trim(looks::before_comment(text)).is_empty() || text.trim().contains('\n') {
        sink.cube(About::line(1), text.to_owned(), 0);
    } else {
        let item = Item::new(text, sink.options.looks());
        send(&item, text, About { label: Label::None, ..about(&item, 1, sink) }, sink);
    }
}

fn about(item: &Item, line: u64, sink: &Sink) -> About {
    About {
        line,
        id: item.id.map(str::to_owned),
        label: item.label,
        extra: sink.extra(|| item.extra()),
    }
}

fn send(item: &Item, line: &str, about: About, sink: &mut Sink) {
    if item.cube.is_empty() || looks::is_comment(item.cube) {
        sink.damaged(about, looks::trim(line), "the scramble is missing");
    } else if sink.options.format == InputFormat::Auto
        && holds_two_scrambles(item.cube, sink.options.looks())
    {
        let cause = "this can be read as one sequence of moves or as a row with several; \
                     pass --input-format lines, or --column and a number";
        sink.damaged(about, item.cube, cause);
    } else {
        let before = &line[..item.cube.as_ptr().addr() - line.as_ptr().addr()];
        sink.cube(about, item.text().into_owned(), before.chars().count());
    }
}

/// Whether `line` is the first of a timer's summary. csTimer's may be in any of its languages.
pub fn opens_summary(line: &str, looks: Looks) -> bool {
    let start = looks::before_comment(line);
    let is_signed = start.get(..12).is_some_and(|start| start.eq_ignore_ascii_case("generated by"));
    (is_signed || start.contains("csTimer"))
        && !line.contains([',', ';', '\t'])
        && !looks.resembles_cube(line)
}

/// The puzzle of a line that heads part of a list, such as `2x2x2 Round 1`.
pub fn heading(line: &str, looks: Looks) -> Option<Kind> {
    Kind::from_name(line)
        .filter(|_| !looks.resembles_cube(line) && !line.contains([',', ';', '\t', '+', '/']))
}

/// A line of a list that is a row of cells, though it could pass as one sequence of moves.
pub struct Row<'a> {
    id: Option<String>,
    pub cubes: Vec<Cow<'a, str>>,
}

impl<'a> Row<'a> {
    /// Each cell must be a cube of several moves or, beside whole scrambles, a code such as `R2`.
    /// A comma with a space after it is punctuation within one sequence.
    pub fn new(line: &'a str, looks: Looks) -> Option<Row<'a>> {
        let is_punctuation =
            |delimiter| delimiter == ',' && !line.contains('"') && line.trim_end().contains(", ");
        let has_moves = |cell: &str, least: usize| {
            looks.is_sequence(cell)
                && (cell.split_whitespace().count() >= least
                    || cell.len() >= 24
                    || cell.starts_with('['))
                && (looks.is_cube(cell) || !cell.contains(['(', ')', '[', ']']))
                && looks::before_comment(cell) == cell
        };
        let is_code =
            |cell: &Cow<str>| cell.len() <= 4 && !cell.contains(' ') && looks.is_cube(cell);
        let mut delimiters =
            ['\t', ';', ','].into_iter().filter(|&it| line.contains(it) && !is_punctuation(it));
        delimiters.find_map(|delimiter| {
            let mut cubes = std::mem::take(&mut *Cells::split(line, delimiter));
            cubes.retain(|cell| !cell.is_empty());
            let (cells, id) =
                (cubes.len(), cubes.first().filter(|first| is_code(first)).map(Cow::to_string));
            cubes.retain(|cell| !is_code(cell));
            let least = if cubes.len() < cells { 8 } else { 3 };
            let is_row =
                cells > 1 && !cubes.is_empty() && cubes.iter().all(|cube| has_moves(cube, least));
            is_row.then_some(Row { id, cubes })
        })
    }
}

/// Whether commas or tabs part the line into long sequences, like a scramble and its solution.
fn holds_two_scrambles(text: &str, looks: Looks) -> bool {
    let is_long = |part: &&str| part.split_whitespace().count() >= 8 && looks.is_cube(part);
    text.contains([',', '\t'])
        && !text.contains('[')
        && looks::before_comment(text).split([',', '\t']).filter(is_long).count() >= 2
}
