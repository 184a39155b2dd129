//! A line of a list, without what lists and timers write around its cube.
//!
//! ```text
//! 3. (1:02.33+[pop])   R U2 F' D   @2025-03-01 10:02:00      csTimer's summary
//! 3. 14.52    R U2 F' D    3x3                               CubeDesk's
//! R U2 F' D  (4f)  //Pattern 1                               Cube Explorer
//! T perm: R U R' U' R' F R2 U' R' U' R U R' F'               a named sequence
//! ```

use std::borrow::Cow;

use tripole_core::notation::{self, is_blank};

use super::{
    extra::{self, Extra, Solve},
    label::{Kind, Label},
    looks::{self, Looks},
};

/// A line of a list, taken apart. The parts that it lacks are empty.
#[derive(Default)]
pub struct Item<'a> {
    /// Whether it starts with a number and a mark, as in `1.` or `2)`.
    pub is_numbered: bool,
    pub id: Option<&'a str>,
    /// The second number of `3. 9:41.20   1) R U`, which starts the cubes of one attempt.
    pub part: Option<&'a str>,
    /// The part of the line that is the cube.
    pub cube: &'a str,
    pub label: Label,
    time: &'a str,
    note: &'a str,
    date: &'a str,
}

impl<'a> Item<'a> {
    pub fn new(line: &'a str, looks: Looks) -> Item<'a> {
        let line = looks::trim(line);
        let line = ["- ", "* ", "• "]
            .iter()
            .find_map(|bullet| line.strip_prefix(bullet))
            .filter(|rest| looks.resembles_cube(rest))
            .map_or(line, looks::trim);
        let numbered = number(line);
        let (id, rest) =
            numbered.or_else(|| bare_number(line, looks)).or_else(|| name(line, looks)).unzip();
        let mut item = Item {
            is_numbered: numbered.is_some(),
            id,
            cube: rest.unwrap_or(line),
            ..Item::default()
        };
        if !looks::resembles_stickers(item.cube) {
            item.take_time();
            while item.take_first_word(looks) {}
            if item.id.is_some() {
                let (part, rest) = number(item.cube).unzip();
                (item.part, item.cube) = (part, rest.unwrap_or(item.cube));
                item.cube = name(item.cube, looks).map_or(item.cube, |(_, rest)| rest);
            }
        }
        item.take_date();
        while item.take_last_field(looks) {}
        item.cube = unquoted(item.cube.trim_end_matches(';'));
        item.id = id.or_else(|| solvers_name(item.cube));
        item
    }

    /// The cube's text.
    pub fn text(&self) -> Cow<'a, str> {
        linked(self.cube).unwrap_or(self.cube.into())
    }

    /// Whether it is a cube, or was meant as one.
    pub fn seems_a_cube(&self, looks: Looks) -> bool {
        looks.seems_a_cube(&self.text())
    }

    pub fn extra(&self) -> Extra {
        let solve = (!self.time.is_empty()).then(|| Solve {
            date: extra::iso_date(self.date),
            comment: self.note.to_owned(),
            ..Solve::from_time(self.time)
        });
        let comment = self.cube.split_once("//").map_or("", |(_, comment)| comment);
        Extra { solve, fields: Extra::of_comment(comment), ..Extra::default() }
    }

    /// Takes off a time such as `14.20`, `DNF(15.01)`, `(1:02.33+)` or `9.80=2.10+7.70[a note]`.
    fn take_time(&mut self) {
        let length = self.cube.find(|c| is_blank(c) || c == '[').unwrap_or(self.cube.len());
        let (time, rest) = self.cube.split_at(length);
        // Fewest-moves results have no decimals.
        if is_time(time) || is_figures(time) && rest.starts_with("   ") {
            // A note may hold brackets of its own, but three spaces follow it.
            let ends = ["]   ", "])   ", "])", "]"];
            let noted = rest
                .strip_prefix('[')
                .and_then(|rest| ends.iter().find_map(|end| rest.split_once(end)));
            let (note, rest) = noted.unwrap_or(("", rest));
            (self.time, self.note, self.cube) = (time, note, looks::trim(rest));
        }
    }

    /// Takes a figure, a mark or a puzzle's name off the front of a cube.
    fn take_first_word(&mut self, looks: Looks) -> bool {
        let Some((word, rest)) = self.cube.split_once(is_blank) else { return false };
        let kind =
            Kind::from_name(word).filter(|_| !word.contains([',', ';']) && !rest.contains('\t'));
        let is_mark =
            !self.time.is_empty() && matches!(word, "-" | "=" | "|" | "+2" | "(+2)" | "DNF");
        let is_decoration =
            kind.is_some() || is_mark || is_figures(word) && number(self.cube).is_none();
        // The limit keeps a line of nothing but figures from being searched again and again.
        if !is_decoration
            || self.cube.len() > 1000
            || !looks.resembles_cube(rest)
            || looks.is_cube(self.cube)
        {
            return false;
        }
        if self.time.is_empty() && is_time(word) {
            self.time = word;
        }
        self.label = kind.map_or(self.label, Label::Firm);
        self.cube = looks::trim(rest);
        true
    }

    /// Takes off csTimer's `@` and date. With moves after it, `@` marks a pause.
    fn take_date(&mut self) {
        let (cube, date) = match self.cube.strip_prefix('@').filter(|_| self.id.is_some()) {
            Some(date) => (&self.cube[..0], date),
            None => self.cube.rsplit_once(" @").unwrap_or_default(),
        };
        if starts_with_digit(date) && date.split_whitespace().skip(1).all(is_figures) {
            (self.cube, self.date) = (looks::trim(cube), date);
        }
    }

    /// Takes a puzzle's name, a time, a date or a timer's remark off the end of a cube.
    fn take_last_field(&mut self, looks: Looks) -> bool {
        let text = self.cube;
        if text.len() > 1000 || text.contains(['#', '*']) || text.contains("//") {
            return false;
        }
        let gap = [text.rfind("  "), text.rfind('\t')].into_iter().flatten().max();
        for at in [gap, text.rfind(is_blank)].into_iter().flatten() {
            let (cube, field) = (looks::trim(&text[..at]), looks::trim(&text[at..]));
            let is_timers = Some(at) == gap && !self.time.is_empty();
            if let Some(kind) =
                Kind::from_name(field).filter(|_| is_timers || looks.is_plainly_cube(cube))
            {
                self.label = Label::Firm(kind);
            } else if is_time(field) && field.contains('.') && looks.is_plainly_cube(cube) {
                self.time = if self.time.is_empty() { field } else { self.time };
            } else if is_timers
                && field.len() >= 8
                && field.split_whitespace().all(is_figures)
                && !looks::resembles_stickers(text)
            {
                self.date = field;
            } else if is_timers && looks::has_words(field) && !looks.resembles_cube(field) {
                // It is the name of a puzzle of the user's own, or a note.
                (self.label, self.note) = (self.label.or(Label::Unknown), field);
            } else {
                continue;
            }
            self.cube = cube;
            return true;
        }
        false
    }
}

/// Nothing but face turns or face letters, which is nearly every line of a big file.
pub fn is_bare(line: &str) -> bool {
    const IS_PLAIN: [bool; 256] = {
        let (mut table, mut rest) = ([false; 256], b"URFDLB123' ".as_slice());
        while let [byte, later @ ..] = rest {
            (table[*byte as usize], rest) = (true, later);
        }
        table
    };
    let is_plain =
        |bytes: &[u8]| bytes.iter().fold(true, |all, &byte| all & IS_PLAIN[usize::from(byte)]);
    let bytes = line.as_bytes();
    // Blocks of a fixed size are unrolled. The last one overlaps the one before it.
    matches!(bytes, [b'U' | b'R' | b'F' | b'D' | b'L' | b'B', ..])
        && !line.ends_with(' ')
        && match bytes.last_chunk::<8>() {
            Some(last) => {
                bytes.as_chunks::<8>().0.iter().all(|block| is_plain(block)) && is_plain(last)
            }
            None => is_plain(bytes),
        }
}

/// `text` without a list's number in front.
pub fn without_number(text: &str) -> &str {
    number(text).map(|(_, rest)| rest).filter(|rest| !rest.is_empty()).unwrap_or(text)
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
fn bare_number<'a>(line: &'a str, looks: Looks) -> Option<(&'a str, &'a str)> {
    let (id, rest) = line.split_once(is_blank)?;
    let is_number = id.len() <= 8 && id.bytes().all(|byte| byte.is_ascii_digit());
    (is_number && looks.resembles_cube(rest) && !starts_with_digit(looks::trim(rest)))
        .then(|| (id, looks::trim(rest)))
}

/// The name and the rest of `T perm: R U R'`. No cube has such a mark outside brackets and
/// comments, so one word before it is a name even if it looks like a move.
fn name<'a>(line: &'a str, looks: Looks) -> Option<(&'a str, &'a str)> {
    [": ", ":", " = ", " - ", ") ", ". ", "\t"].into_iter().find_map(|mark| {
        let (name, rest) = line.split_once(mark)?;
        let (name, rest) = (looks::trim(name), looks::trim(rest));
        let is_word = !name.contains(is_blank);
        // `R U` may be the start of a scramble with a stray colon.
        let is_name = name.contains(char::is_alphabetic)
            && !name.contains(['[', '{', '"', ',', ';', '\t', '@'])
            && !name.contains("//")
            && !name.contains("/*")
            && name.matches('(').count() == name.matches(')').count()
            && (is_word && name.len() < 20
                || !looks.seems_a_cube(name)
                || notation::looks_like_cycles(name));
        // A tab may also part moves, and a dash gray stickers.
        let is_cube = || match mark {
            ": " => {
                looks.seems_a_cube(rest) && !looks::has_words(rest)
                    || looks.is_plainly_cube(rest)
                    || looks.resembles_cube(rest)
            }
            // A full stop may also mark a pause, but then hardly just one, after the first move.
            ". " if !is_word
                || !name.ends_with(|c: char| c.is_ascii_digit())
                || rest.contains('.') =>
            {
                false
            }
            _ => {
                looks.is_sequence(rest) && !rest.contains('\t') && !looks::resembles_stickers(line)
            }
        };
        (is_name && is_cube()).then_some((name, rest))
    })
}

/// The name after `//` that solvers write behind a length, as in `R U2 (2f) //Dot`, or a state.
fn solvers_name(cube: &str) -> Option<&str> {
    let (text, name) = cube.split_once("//")?;
    let has_length = text.rsplit_once('(').is_some_and(|(_, length)| starts_with_digit(length));
    let is_reid = text.split_whitespace().filter(|word| notation::is_piece(word)).count() == 20;
    // With a space, what follows stickers is more likely a remark.
    let is_stickers = looks::resembles_stickers(text) && !name.starts_with(' ');
    ((has_length || is_reid || is_stickers) && !name.trim().is_empty()).then(|| name.trim())
}

/// The scramble in a link to alg.cubing.net or Twizzle: its setup, or else its moves.
fn linked(text: &str) -> Option<Cow<'_, str>> {
    let (_, query) = text.strip_prefix("http")?.split_once('?')?;
    ["setup", "setup-alg", "alg"].into_iter().find_map(|wanted| {
        let mut pairs = form_urlencoded::parse(query.as_bytes());
        pairs.find(|(name, value)| name == wanted && !value.is_empty()).map(|(_, value)| value)
    })
}

/// A cell of a table with one column, or a string from a program's source.
fn unquoted(text: &str) -> &str {
    let inside = text
        .trim_end_matches(',')
        .strip_prefix(['"', '“'])
        .and_then(|t| t.strip_suffix(['"', '”']));
    inside.map_or(text, looks::trim)
}

/// Whether `word` is a time, with or without its penalty and its splits.
pub fn is_time(word: &str) -> bool {
    let figures = word.trim_start_matches('(');
    figures.starts_with("DNF")
        || figures.starts_with("DNS")
        || starts_with_digit(figures)
            && figures
                .trim_end_matches('s')
                .chars()
                .all(|c| c.is_ascii_digit() || ".,:+=()/".contains(c))
            && figures.contains(['.', ':'])
            && !looks::resembles_stickers(word)
}

/// Whether `word` is a number, a time, or part of a date.
fn is_figures(word: &str) -> bool {
    matches!(word, "AM" | "PM")
        || starts_with_digit(word.trim_start_matches('('))
            && word.chars().all(|c| c.is_ascii_digit() || ".,:+=()/-TZ".contains(c))
}

fn starts_with_digit(text: &str) -> bool {
    text.starts_with(|c: char| c.is_ascii_digit())
}
