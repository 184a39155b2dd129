//! Splitting text into rows of cells, as leniently as timers write them.
//!
//! A strict CSV reader would not do. Twisty Timer does not double the quotes inside a cell, csTimer
//! leaves a cell that starts with one unquoted, and one stray quote must not swallow the rest of a
//! batch.

use std::borrow::Cow;

use crate::read::{
    cube::{Class, classify, classify_cell, is_shaped_like_moves, is_word_of_moves},
    exporters::twisty_timer,
    limits::{MAX_COLUMNS, MAX_LINE, MAX_ROW_LINES},
    open::Line,
    options::Options,
    words::{before_comment, is_comment, is_noise, trim},
};

pub struct Row<'a> {
    /// The line that it starts on.
    pub line: u64,
    /// Its cells, without their quotes or the blanks around them.
    pub cells: Vec<Cow<'a, str>>,
}

impl Row<'_> {
    pub fn of(text: &str, separator: char) -> Row<'_> {
        Row { line: 0, cells: split(text, separator).0 }
    }

    /// The cell at `column`, which is empty if the row is too short.
    pub fn get(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", |cell| cell)
    }

    /// A lone `#` heads a column of numbers.
    pub fn is_comment(&self) -> bool {
        is_comment(self.get(0)) && self.get(0) != "#"
    }

    pub fn filled(&self) -> impl DoubleEndedIterator<Item = &str> {
        self.cells.iter().map(|cell| &**cell).filter(|cell| !cell.is_empty())
    }
}

/// The cells of `text`, up to one past the limit, and whether a quote is left open. That one is text.
fn split(text: &str, separator: char) -> (Vec<Cow<'_, str>>, bool) {
    let (mut cells, mut is_open, mut rest) = (Vec::with_capacity(16), false, Some(text));
    while let Some(text) = rest.filter(|_| cells.len() <= MAX_COLUMNS) {
        let inside =
            text.trim_start_matches([' ', '\u{feff}']).strip_prefix('"').filter(|_| !is_open);
        let cell;
        (cell, rest) = inside.and_then(|inside| quoted(inside, separator)).unwrap_or_else(|| {
            is_open |= inside.is_some();
            let (cell, rest) = text.split_once(separator).unzip();
            (trim(cell.unwrap_or(text)).into(), rest)
        });
        cells.push(cell);
    }
    (cells, is_open)
}

/// The row that starts with the line `first`, and how many of the `later` lines it takes.
pub fn split_next<'a>(
    first: &'a Line,
    later: impl Iterator<Item = Line>,
    separator: char,
    options: &Options,
) -> (Row<'a>, usize) {
    let separator = if twisty_timer::is_backup_header(&first.text) { ',' } else { separator };
    let (cells, is_open) = split(&first.text, separator);
    let mut later = later.take(MAX_ROW_LINES).zip(1..);
    let mut text =
        if is_open && !is_comment(&first.text) { first.text.clone() } else { String::new() };
    while (1..MAX_LINE).contains(&text.len())
        && let Some((line, count)) = later.next()
    {
        // The line goes on inside a quote, so what came before it does not matter.
        let is_closed = !split(&format!("\"\n{}", line.text), separator).1;
        let undoubled = line.text.replace("\"\"", "");
        let after_quote = undoubled.split_once('"').map(|(_, rest)| rest.trim_start_matches(' '));
        let closes = after_quote.is_some_and(|rest| rest.is_empty() || rest.starts_with(separator));
        // In a solution over several lines, a separator in a comment or a commutator parts no cells.
        let comment = line.text.match_indices("//").find(|it| !line.text[..it.0].ends_with(':'));
        let own = split(&line.text[..comment.map_or(line.text.len(), |it| it.0)], separator).0;
        let is_commutator = own[0].matches('[').count() > own[0].matches(']').count();
        let has_cube = || {
            own.iter().any(|cell| classify(cell.trim_start_matches('"'), options) >= Class::Typo)
        };
        if !closes && !is_commutator && own.len() >= cells.len().max(2) && has_cube() {
            break;
        }
        text.extend(["\n", &line.text]);
        if is_closed {
            let cells = split(&text, separator).0.into_iter().map(|cell| cell.into_owned().into());
            return (Row { line: first.number, cells: cells.collect() }, count);
        }
    }
    (Row { line: first.number, cells }, 0)
}

/// The rows of `lines` that carry something, each with its first line.
pub fn rows_of<'a>(
    lines: &'a [Line],
    separator: char,
    options: &Options,
) -> Vec<(Row<'a>, &'a str)> {
    let (mut rows, mut rest) = (Vec::new(), lines);
    while let [first, later @ ..] = rest {
        let (row, taken) = split_next(first, later.iter().cloned(), separator, options);
        // An id, or the name of their column, may start with `#`.
        let has_id =
            first.text.starts_with('#') && !row.get(0).contains(' ') && row.filled().count() > 1;
        rows.extend((has_id || !is_noise(&first.text)).then_some((row, &*first.text)));
        rest = &later[taken..];
    }
    rows
}

/// Whether `line` has the cells of `row`, rather than one sequence with punctuation in it.
pub fn is_row(line: &str, row: &Row, separator: char, options: &Options) -> bool {
    let cells: Vec<(&str, Class)> =
        row.filled().map(|cell| (cell, classify_cell(cell, options))).collect();
    let cubes: Vec<&str> = cells.iter().filter(|it| it.1 >= Class::Typo).map(|it| it.0).collect();
    let [.., _, (last, _)] = cells[..] else { return false };
    if cubes
        .iter()
        .any(|&cube| cube != last && !cube.starts_with("http") && before_comment(cube) != cube)
    {
        return false;
    } else if cells.iter().any(|&(cell, class)| {
        class < Class::Code && !is_shaped_like_moves(cell)
            || class == Class::Code && is_word_of_moves(cell) && !cubes.is_empty()
    }) {
        return true;
    }
    let has_moves = |cube: &str, least| cube.split([' ', ',']).count() >= least || cube.len() >= 24;
    let is_whole = |cube: &&str| has_moves(cube, 8) || cube.starts_with('[');
    match cubes[..] {
        // With a space after it, a comma is punctuation, unless codes stand beside a whole scramble.
        _ if separator == ',' && line.contains(", ") && !line.contains('"') => {
            cubes.len() == 1 && is_whole(&cubes[0])
        }
        _ if cubes.iter().any(is_whole) => true,
        [cube] if separator != ',' => cube == last || separator == ';',
        _ => cubes.last() == Some(&last) && cubes.iter().all(|cube| has_moves(cube, 3)),
    }
}

/// The cell that starts `text`, after its opening quote, and the cells after it if there are any.
fn quoted(text: &str, separator: char) -> Option<(Cow<'_, str>, Option<&str>)> {
    let mut from = 0;
    loop {
        let quote = from + text[from..].find('"')?;
        let after = &text[quote + 1..];
        from = quote + 1 + usize::from(after.starts_with('"'));
        let after = after.trim_start_matches(' ');
        if after.is_empty() || after.starts_with(separator) {
            let cell = &text[..quote];
            let cell =
                if cell.contains('"') { cell.replace("\"\"", "\"").into() } else { cell.into() };
            return Some((cell, after.strip_prefix(separator)));
        }
    }
}
