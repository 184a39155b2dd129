//! What kind of file this is: one guess, from its first hundred rows.

use std::cmp::Reverse;

use super::{
    cube::{
        Class, Item, classify, classify_cell, count_numbers, has_insert, is_shaped_like_moves,
        is_word_of_moves, resembles_stickers,
    },
    error::Fault,
    json::{self, Json},
    limits::HEAD,
    list::{self, List, Style, starts_like_an_id},
    open::{Line, Text},
    options::{InputFormat, Options},
    table::{Columns, Layout, Row, Table, find_header, is_row, names_stickers, rows_of},
    words::{has_words, is_noise},
};

/// The least likely to be part of a text come first.
const SEPARATORS: [char; 4] = ['\t', ';', ',', '|'];

/// The reader for a kind of file.
pub enum Format {
    List(Box<List>),
    /// With its separator.
    Table(Box<Table>, char),
    Json(Box<Json>),
}

/// `may_be_other` is for one of several files in an archive, which need not be about cubes.
pub fn format(text: &mut Text, options: &Options, may_be_other: bool) -> Result<Format, Fault> {
    match options.format {
        InputFormat::Lines => return Ok(Format::List(Box::default())),
        InputFormat::Json | InputFormat::Jsonl => return Ok(Format::Json(Box::default())),
        _ => {}
    }
    if let Some(format) = text.is_pipe.then(|| at_once(text, options)).flatten() {
        return Ok(format);
    }
    let head = text.head(HEAD);
    let format = of_head(&head, options)?;
    let lines: Vec<&Line> = head.iter().filter(|line| !is_noise(&line.text)).collect();
    let mut ahead =
        (0..if may_be_other { head.len() } else { text.reach() }).map_while(|nth| text.peek(nth));
    let is_cube = |line: Line| {
        let line = list::only_cell(line, options);
        Item::new(&line.text, options).class(options) >= Class::Code
            || count_numbers(&line.text) > 2 && line.text.contains('[')
    };
    let cause = match lines[..] {
        _ if !matches!(format, Format::List(_)) || ahead.any(is_cube) => return Ok(format),
        [first, ..] if list::opens_summary(&first.text, options) => {
            "this summary has no scrambles; turn on their printing in the timer".into()
        }
        [] | [_] if may_be_other => "this file holds no cubes".into(),
        // One line is a cube with a mistake, or a title.
        [] | [_] => return Ok(format),
        [first, ..] => match tripole_core::notation::parse(&first.text, &options.notation()) {
            Err(cause) => format!("{cause}; this file holds no cubes"),
            Ok(_) => "this file holds no cubes".into(),
        },
    };
    Err(text.fault().unwrap_or(Fault::no_cubes(cause).at(lines.first().map_or(1, |it| it.number))))
}

fn of_head(head: &[Line], options: &Options) -> Result<Format, Fault> {
    if let Some(why) = why_not_plain_text(head) {
        return Err(Fault::no_cubes(why));
    }
    let is_title = |text: &str| {
        !text.contains(['{', '[', ',', ';', '\t']) && classify(text, options) < Class::Code
    };
    let titles =
        head.iter().take_while(|line| is_noise(&line.text) || is_title(&line.text)).count();
    if !options.names_a_table() && json::starts_with(&head[titles..]) {
        return Ok(Format::Json(Box::default()));
    }
    let separators: &[char] = match options.format {
        InputFormat::Csv => &[';', ','],
        InputFormat::Tsv => &['\t'],
        _ if head.first().is_some_and(|line| is_spaced_header(&line.text)) => &[' '],
        _ => &SEPARATORS,
    };
    let splits = separators.iter().map(|&separator| Split::of(head, separator, options));
    let best = splits.min_by_key(|split| Reverse(split.merit()));
    let best = best.expect("there is a separator");
    let layout = Layout::guess(&best.rows, options);
    let cells: Vec<Line> = head.iter().map(|line| list::only_cell(line.clone(), options)).collect();
    let lines = cells
        .iter()
        .map(|line| &*line.text)
        .filter(|&line| Some(line) != best.header && !is_noise(line));
    let list_score: usize = lines
        .map(|line| match list::row(line, options) {
            Some(_) => score(Class::Cube),
            None => score(Item::new(line, options).class(options)),
        })
        .sum();
    let is_asked_for = options.names_a_table()
        || options.column.is_some() && (best.fitting > 0 || options.column_number() != Some(0));
    let is_table = is_asked_for && !best.rows.is_empty()
        || best.names_cubes
        || best.score >= list_score.max(1) && best.fitting > 0
        || match (&layout, best.header) {
            (Ok(layout), _) if layout.has_more_than_stickers() => true,
            (Ok(_), Some(header)) => {
                !header.contains(", ") || classify(header, options) < Class::Typo
            }
            (Err(fault), Some(header)) => has_words(header) || !fault.holds_no_cubes,
            (_, None) => false,
        };
    Ok(match is_table {
        true => Format::Table(Table::new(layout?).into(), best.separator),
        false => Format::List(List::new(Style::of(&cells, options)).into()),
    })
}

/// The first lines as a table with one separator, and how well that fits.
struct Split<'a> {
    separator: char,
    rows: Vec<Row<'a>>,
    /// The header's line, if most rows under it have several cells as it has.
    header: Option<&'a str>,
    names_cubes: bool,
    /// The sum of the rows' best cells.
    score: usize,
    /// How many rows have as many cells as the first, if that has several.
    fitting: usize,
}

impl<'a> Split<'a> {
    fn merit(&self) -> (bool, usize, usize) {
        (self.names_cubes, self.score * if self.header.is_some() { 2 } else { 1 }, self.fitting)
    }

    fn of(head: &'a [Line], separator: char, options: &Options) -> Split<'a> {
        let (rows, lines): (Vec<Row>, Vec<&str>) =
            rows_of(head, separator, options).into_iter().unzip();
        let (header, start) = find_header(&rows, options);
        let width = rows.get(header.unwrap_or(start)).map_or(0, |row| row.cells.len());
        let header = header.filter(|_| width > 1);
        let score_cell = |cell: &str| {
            let is_clean = !has_separator(cell) && list::row(cell, options).is_none();
            score(classify_cell(cell, options)).min(if is_clean { 3 } else { 2 })
        };
        let score_row = |(row, line): (&Row, &&str)| {
            let item = Item::new(line, options);
            let is_item = item.is_numbered && item.class(options) == Class::Cube;
            row.filled()
                .map(score_cell)
                .max()
                .filter(|_| !is_item && is_row(line, row, separator, options))
        };
        // A bar also parts the faces of stickers, and the cubes of an attempt.
        let body = if separator == '|' && header.is_none() { &[] } else { &rows[start..] };
        let several = body.iter().filter(|row| row.cells.len() > 1).count();
        Split {
            separator,
            header: header.filter(|_| 2 * several >= body.len()).map(|header| lines[header]),
            names_cubes: header.is_some_and(|it| {
                Columns::new(&rows[it].cells, options.column_name()).cube.is_some()
            }),
            score: body.iter().zip(&lines[start..]).filter_map(score_row).sum(),
            fitting: body.iter().filter(|row| row.cells.len() == width && width > 1).count(),
            rows,
        }
    }
}

/// A cube counts for 3, or for 2 in a cell that has a separator in it.
fn score(class: Class) -> usize {
    match class {
        Class::Cube => 3,
        Class::Typo => 1,
        _ => 0,
    }
}

/// The format of a pipe whose first line is JSON, a plain cube or a header that names the cubes.
fn at_once(text: &mut Text, options: &Options) -> Option<Format> {
    // A remark that is left open must not keep the cubes under it waiting.
    let rows = 1 + usize::from(text.head(1).last()?.text.trim_end().starts_with("/* "));
    let head = text.head(rows);
    let line = &*head.last()?.text;
    let (item, splits) = (Item::new(line, options), SEPARATORS.map(|it| Row::of(line, it)));
    let is_plain = match item.class(options) {
        Class::Cube => !has_insert(line) && !starts_like_an_id(line),
        Class::Typo => is_shaped_like_moves(line),
        Class::Code => {
            line.trim().trim_end_matches('\'').chars().all(char::is_alphanumeric)
                && !is_word_of_moves(line.trim())
        }
        _ => false,
    };
    // Commas may be punctuation, or part stickers.
    let has_cells = has_separator(line) && !resembles_stickers(line)
        || is_spaced_header(line)
        || splits.iter().any(names_stickers);
    if json::starts_with(&head[head.len() - 1..]) || is_plain && !has_cells {
        return of_head(&head, options).ok();
    }
    let names_cubes = |name: &str| {
        !name.contains([' ', ',', ';', '\t']) && Columns::rank(name).is_some()
            || Some(name) == options.column_name()
    };
    splits.iter().flat_map(Row::filled).find(|name| names_cubes(name))?;
    let format = of_head(&text.head(rows + 1), options).ok()?;
    (matches!(format, Format::Table(..)) || !has_cells).then_some(format)
}

/// Whether `text` has a separator that is not the comma of a sequence or of a commutator.
fn has_separator(text: &str) -> bool {
    text.replace(", ", " ").contains(['\t', ';', ',']) && !text.starts_with('[')
}

/// Spaces part cells only under a header such as `0 1 2 ... 53`.
fn is_spaced_header(line: &str) -> bool {
    line.len() < 1000 && !line.contains(SEPARATORS) && names_stickers(&Row::of(line, ' '))
}

fn why_not_plain_text(head: &[Line]) -> Option<&'static str> {
    let first = head.iter().map(|line| line.text.trim()).find(|line| !line.is_empty())?;
    let bytes: Vec<u8> = head.iter().flat_map(|line| line.text.bytes()).take(4096).collect();
    // A tenth of random bytes are such controls. A few strays in a note don't make a file binary.
    let strays = bytes.iter().filter(|byte| matches!(byte, 0..=8 | 14..=25 | 28..=31)).count();
    Some(match first.as_bytes() {
        [b'%', b'P', b'D', b'F', ..] => {
            "this is a PDF file, not text; TNoodle's zip archive has its scrambles as text"
        }
        [b'{', b'\\', ..] => "this is rich text; save it as plain text",
        [b'<', b'?' | b'!' | b'a'..=b'z', .., b'>'] => {
            "this is XML or HTML; save its cubes as a list, CSV or JSON"
        }
        _ if strays * 25 > bytes.len() && (strays >= 4 || strays * 4 >= bytes.len()) => {
            "this is a binary file, or UTF-16 without a byte-order mark; unpack it, or save it as UTF-8"
        }
        _ => return None,
    })
}
