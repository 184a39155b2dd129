//! What kind of file this is: one guess, from its first hundred rows.

mod pipe;
mod separator;

use std::cmp::Reverse;

use super::{
    cube::{Class, Item, classify, count_numbers},
    error::Fault,
    json::{self, Json},
    limits::HEAD,
    list::{self, List, Style},
    open::{Line, Text},
    options::{InputFormat, Options},
    table::{Table, TableLayout},
    words::{has_words, is_noise},
};
use separator::{SEPARATORS, Split, is_spaced_header, score};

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
    if text.is_pipe
        && let Some((head, has_cells)) = pipe::first_lines(text, options)
        && let Ok(format) = of_head(&head, options)
        && (!has_cells || matches!(format, Format::Table(..)))
    {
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
    let layout = TableLayout::guess(&best.rows, options);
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

/// What the file is, if it is binary or markup.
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
