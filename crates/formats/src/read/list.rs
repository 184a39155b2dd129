//! One cube a line, with what lists and timers write around it.
//!
//! ```text
//! 3. (1:02.33+[pop])   R U2 F' D   @2025-03-01 10:02:00      csTimer's summary
//! R U2 F' D  (4f)  //Pattern 1                               Cube Explorer
//! T perm: R U R' U' R' F R2 U' R' U' R U R' F'               a named sequence
//! ```

use tripole_core::notation::is_blank;

use super::{
    InputFormat,
    error::Fault,
    looks,
    puzzle::Puzzle,
    sink::{About, Sink},
    text::Line,
};

/// Reads a list, line by line.
#[derive(Default)]
pub struct List {
    /// The first line of the csTimer summary whose first solve is still to come.
    statistics_from: Option<u64>,
    /// The puzzle that the last heading named.
    puzzle: Puzzle,
}

impl List {
    pub fn read(&mut self, line: Line, sink: &mut Sink) {
        let about = About { line: line.number, id: None, puzzle: self.puzzle };
        if is_bare(&line.text) {
            self.statistics_from = None;
            return sink.cube(about, line.text, 0);
        }
        if looks::is_noise(&line.text) {
            return;
        }
        if let Some(puzzle) = Puzzle::from_heading(&line.text) {
            self.puzzle = puzzle;
            return;
        }
        let item = Item::new(&line.text);
        if !item.is_numbered && opens_summary(&line.text) {
            self.statistics_from.get_or_insert(line.number);
        } else if self.statistics_from.is_none() || item.is_numbered || item.seems_a_cube() {
            self.statistics_from = None;
            item.send(&line.text, about, sink);
        }
    }

    /// Checks, at the end of the file, that it was not all statistics.
    pub fn finish(&self) -> Result<(), Fault> {
        let cause = "this csTimer summary has no scrambles; turn on their printing in csTimer";
        self.statistics_from.map_or(Ok(()), |line| Err(Fault::no_cubes(cause).at(line)))
    }
}

/// Reads a text that is one cube, however many lines it has. A blank one is the solved cube.
pub fn read_one(text: &str, sink: &mut Sink) {
    if looks::trim(looks::before_comment(text)).is_empty() || text.trim().contains('\n') {
        sink.cube(About::line(1), text.to_owned(), 0);
    } else {
        Item::new(text).send(text, About::line(1), sink);
    }
}

/// Whether `line` is the first of a csTimer summary, in any of its languages.
pub fn opens_summary(line: &str) -> bool {
    looks::before_comment(line).contains("csTimer")
        && !line.contains([',', ';', '\t'])
        && !looks::resembles_cube(line)
}

/// `text` without a list's number in front.
pub fn without_number(text: &str) -> &str {
    number(text).map(|(_, rest)| rest).filter(|rest| !rest.is_empty()).unwrap_or(text)
}

/// Nothing but face turns or face letters, which is nearly every line of a big file.
fn is_bare(line: &str) -> bool {
    let is_face = |byte: &u8| matches!(byte, b'U' | b'R' | b'F' | b'D' | b'L' | b'B');
    let is_plain = |byte: &u8| is_face(byte) | matches!(byte, b' ' | b'\'' | b'1'..=b'3');
    let bytes = line.as_bytes();
    // No early exit, so that the loop is vectorised.
    bytes.first().is_some_and(is_face)
        && !line.ends_with(' ')
        && bytes.iter().fold(true, |all, byte| all & is_plain(byte))
}

/// A line of a list, taken apart.
pub struct Item<'a> {
    /// Whether it starts with a number and a mark, as in `1.` or `2)`.
    pub is_numbered: bool,
    id: Option<&'a str>,
    /// The part of the line that is the cube.
    pub cube: &'a str,
}

impl<'a> Item<'a> {
    pub fn new(line: &'a str) -> Item<'a> {
        let line = looks::trim(line);
        let line = ["- ", "* ", "• "]
            .iter()
            .find_map(|bullet| line.strip_prefix(bullet))
            .filter(|rest| looks::resembles_cube(rest))
            .map_or(line, looks::trim);
        let numbered = number(line);
        let (id, rest) = numbered.or_else(|| bare_number(line)).or_else(|| name(line)).unzip();
        let rest = after_time(rest.unwrap_or(line));
        let rest = rest
            .rsplit_once(" @")
            .filter(|(_, date)| starts_with_digit(date))
            .map_or(rest, |(cube, _)| cube);
        let cube = unquoted(before_time(looks::trim(rest)).trim_end_matches(';'));
        let cube = if cube.starts_with('@') && id.is_some() { &cube[..0] } else { cube };
        Item { is_numbered: numbered.is_some(), id: id.or_else(|| explorer_name(cube)), cube }
    }

    /// Whether it is a cube, or was meant as one.
    pub fn seems_a_cube(&self) -> bool {
        looks::is_cube(self.cube) || looks::resembles_cube(self.cube)
    }

    fn send(&self, line: &str, about: About, sink: &mut Sink) {
        let about = About { id: self.id.map(str::to_owned), ..about };
        if self.cube.is_empty() || looks::is_comment(self.cube) {
            sink.damaged(about, looks::trim(line), "the scramble is missing");
        } else if sink.options.format == InputFormat::Auto && holds_two_scrambles(self.cube) {
            let cause = "this can be read as one sequence of moves or as a row with several; \
                         pass --input-format lines, or --column and a number";
            sink.damaged(about, self.cube, cause);
        } else {
            let before = &line[..self.cube.as_ptr().addr() - line.as_ptr().addr()];
            sink.cube(about, self.cube.to_owned(), before.chars().count());
        }
    }
}

/// The number and the rest of `1. R U`, `2) R U`, `3: R U` or, for an extra scramble, `E1. R U`.
fn number(line: &str) -> Option<(&str, &str)> {
    // E1 and E2 are moves too, but no move is written with a mark after it.
    let digits = line.strip_prefix('E').unwrap_or(line);
    let mark = digits.trim_start_matches(|c: char| c.is_ascii_digit());
    if !(1..=8).contains(&(digits.len() - mark.len())) {
        return None;
    }
    let rest = mark.strip_prefix(['.', ')', ':'])?;
    // Without a space, it may be a time, or stickers with a gray one.
    let is_set_off = rest.is_empty()
        || rest.starts_with(is_blank)
        || rest.starts_with(char::is_alphabetic) && !looks::resembles_stickers(line);
    is_set_off.then(|| (&line[..line.len() - mark.len()], looks::trim(rest)))
}

/// The number and the rest of `1 R U`.
fn bare_number(line: &str) -> Option<(&str, &str)> {
    let (id, rest) = line.split_once(is_blank)?;
    let is_number = id.len() <= 8 && id.bytes().all(|byte| byte.is_ascii_digit());
    (is_number && looks::resembles_cube(rest) && !starts_with_digit(looks::trim(rest)))
        .then(|| (id, looks::trim(rest)))
}

/// The name and the rest of `T perm: R U R'`.
fn name(line: &str) -> Option<(&str, &str)> {
    let (name, rest) = line.split_once(": ").or_else(|| line.split_once(":\t"))?;
    // `OLL 27` and `Ua` are names too; `R U` may be the start of a scramble with a stray colon.
    let is_code = || name.contains(char::is_alphabetic) && !looks::is_cube(name);
    let is_name = (looks::has_words(name) || is_code())
        && !looks::resembles_cube(name)
        && !name.contains(['[', '#', '/', '"', ',', ';', '\t']);
    let rest = looks::trim(rest);
    (is_name && (looks::is_plainly_cube(rest) || looks::resembles_cube(rest)))
        .then(|| (looks::trim(name), rest))
}

/// What follows a time such as `14.20`, `DNF(15.01)`, `(1:02.33+)` or `9.80=2.10+7.70[a note]`.
fn after_time(text: &str) -> &str {
    let length = text.find(|c| is_blank(c) || c == '[').unwrap_or(text.len());
    let (time, rest) = text.split_at(length);
    let figures = time.trim_start_matches('(');
    let is_time = figures.starts_with("DNF")
        || figures.starts_with("DNS")
        || starts_with_digit(figures)
            && length <= 44
            && figures.chars().all(|c| c.is_ascii_digit() || ".,:+=()/".contains(c))
            && (figures.contains(['.', ':']) || rest.starts_with("   "))
            && !looks::resembles_stickers(text);
    if !is_time {
        return text;
    }
    // A note may hold brackets of its own, but three spaces follow it.
    let note_ends = ["]   ", "])   ", "])", "]"].into_iter().filter(|_| rest.starts_with('['));
    let after_note =
        note_ends.filter_map(|end| rest.split_once(end)).map(|(_, after)| after).next();
    after_note.unwrap_or(rest)
}

/// What comes before a closing time such as `14.20`.
fn before_time(text: &str) -> &str {
    let Some((cube, last)) = text.rsplit_once(is_blank) else { return text };
    let is_time = last.ends_with(|c: char| c.is_ascii_digit())
        && last.contains('.')
        && after_time(last).is_empty();
    if is_time && looks::is_plainly_cube(cube) { looks::trim(cube) } else { text }
}

/// The name in `R U2 (2f) //Pattern 1`.
fn explorer_name(cube: &str) -> Option<&str> {
    let (moves, name) = cube.split_once("//")?;
    let (_, length) = moves.rsplit_once('(')?;
    (starts_with_digit(length) && !name.trim().is_empty()).then(|| name.trim())
}

/// A cell of a table with one column, or a string from a program's source.
fn unquoted(text: &str) -> &str {
    let inside = text
        .trim_end_matches(',')
        .strip_prefix(['"', '“'])
        .and_then(|t| t.strip_suffix(['"', '”']));
    inside.map_or(text, looks::trim)
}

/// Whether commas or tabs part the line into long sequences, like a scramble and its solution.
fn holds_two_scrambles(text: &str) -> bool {
    let is_long = |part: &&str| part.split_whitespace().count() >= 8 && looks::is_cube(part);
    text.contains([',', '\t'])
        && !text.contains('[')
        && looks::before_comment(text).split([',', '\t']).filter(is_long).count() >= 2
}

fn starts_with_digit(text: &str) -> bool {
    text.starts_with(|c: char| c.is_ascii_digit())
}
