//! A line of a list, without what lists and timers write around its cube.
//!
//! ```text
//! 3. (1:02.33+[pop])   R U2 F' D   @2025-03-01 10:02:00      csTimer's summary
//! 3. 14.52    R U2 F' D    3x3                               CubeDesk's
//! R U2 F' D  (4f)  //Pattern 1                               Cube Explorer
//! T perm: R U R' U' R' F R2 U' R' U' R U R' F'               a named sequence
//! ```

use std::borrow::Cow;

use tripole_core::notation::{is_blank, is_piece};

use super::{
    classify::{Class, classify, is_bare, is_shaped_like_moves, resembles_stickers},
    commutator::{is_word_of_moves, split_setup},
};
use crate::read::{
    options::Options,
    puzzle::{Label, PuzzleKind},
    words::{before_comment, has_words, is_error_value, is_figures, trim},
};

/// A longer text is not searched for what is around its cube, which could take its length squared.
const LONGEST_DECORATED: usize = 2000;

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
    pub time: &'a str,
    pub note: &'a str,
    pub date: &'a str,
}

impl<'a> Item<'a> {
    pub fn new(line: &'a str, options: &Options) -> Item<'a> {
        let line = trim(line).trim_end_matches(';');
        let bulleted = ["- ", "* ", "• ", "> "].iter().find_map(|mark| line.strip_prefix(mark));
        let line = unwrapped(bulleted.filter(|_| !resembles_stickers(line)).map_or(line, trim));
        let numbered = number(line);
        let (id, cube) = numbered.or_else(|| name(line, options)).unzip();
        let (is_numbered, cube) = (numbered.is_some(), cube.unwrap_or(line));
        let mut item = Item { is_numbered, id, cube, ..Item::default() };
        while item.may_have_more() && item.take_first(options) {}
        while item.may_have_more() && item.take_last(options) {}
        item.cube = unwrapped(item.cube);
        item.id = item.id.or_else(|| solvers_name(item.cube));
        item.label = item.label.or(linked(item.cube, "puzzle").map_or(Label::None, |id| {
            Label::Firm(PuzzleKind::from_id(&id).unwrap_or(PuzzleKind::SOME_OTHER))
        }));
        item
    }

    /// The cube's text. That of a link to alg.cubing.net or Twizzle is its setup, or else its moves.
    pub fn text(&self) -> Cow<'a, str> {
        let linked = ["setup", "setup-alg", "alg"].iter().find_map(|name| linked(self.cube, name));
        linked.unwrap_or(self.cube.into())
    }

    pub fn class(&self, options: &Options) -> Class {
        classify(&self.text(), options)
    }

    fn may_have_more(&self) -> bool {
        self.cube.len() <= LONGEST_DECORATED && !is_bare(self.cube)
    }

    /// Takes a time, a figure, a mark, a puzzle's name or a second id off the front.
    fn take_first(&mut self, options: &Options) -> bool {
        let text = self.cube;
        let (word, rest) =
            text.split_at(text.find(|c| is_blank(c) || c == '[').unwrap_or(text.len()));
        // Stickers may be figures too.
        if resembles_stickers(text) {
            return false;
        }
        let has_cube = || classify(rest, options) >= Class::Typo;
        self.cube =
            trim(if let (Some(_), None, Some((part, rest))) = (self.id, self.part, number(text)) {
                self.part = Some(part);
                rest
            } else if is_time(word)
                || self.id.is_some() && is_figures(word) && rest.starts_with("   ")
            {
                // csTimer's note may hold brackets of its own, but three spaces follow it.
                let split = |noted: &'a str| {
                    ["]   ", "])   ", "])", "]"].iter().find_map(|end| noted.split_once(end))
                };
                let (note, rest) = rest.strip_prefix('[').and_then(split).unwrap_or(("", rest));
                (self.time, self.note) = (word, note);
                rest
            } else if let Some(kind) =
                PuzzleKind::from_name(word).filter(|_| !word.contains([',', ';']) && has_cube())
            {
                self.label = Label::Firm(kind);
                rest
            } else if is_figures(word) && has_cube() {
                self.id = self
                    .id
                    .or(Some(word).filter(|_| self.time.is_empty() && word.parse::<u32>().is_ok()));
                rest
            } else if !self.time.is_empty() && matches!(word, "-" | "=" | "|" | "+2" | "(+2)") {
                rest
            } else if let Some((_, rest)) = name(text, options).filter(|_| self.id.is_some()) {
                rest
            } else {
                return false;
            });
        true
    }

    /// Takes a date, a time, a puzzle's name or a remark off the end.
    fn take_last(&mut self, options: &Options) -> bool {
        let text = self.cube;
        // With moves after it, `@` marks a pause.
        if let Some((cube, date)) = text.rsplit_once('@')
            && (cube.ends_with(' ') || cube.is_empty() && self.id.is_some())
            && date.split(' ').all(is_figures)
        {
            (self.cube, self.date) = (trim(cube), date);
            return true;
        }
        if before_comment(text) != text || text.contains('*') || resembles_stickers(text) {
            return false;
        }
        // A field is set off by a gap, or starts with its name, or else is the last word.
        let gap = text.rfind("  ").max(text.rfind('\t'));
        let named = text.rsplit_once(": ").filter(|it| self.id.is_some() || is_figures(it.1));
        let named =
            named.and_then(|(start, _)| start.rfind(' ').filter(|&at| has_words(&start[at..])));
        for at in [named, gap, text.rfind(is_blank)].into_iter().flatten() {
            let (cube, field) = (trim(&text[..at]), trim(&text[at..]));
            let cube = cube.strip_suffix(" -").or(cube.strip_suffix(" |")).unwrap_or(cube);
            let is_timers = Some(at) == gap && !self.time.is_empty();
            // Words alone, such as `twice`, may be part of the cube.
            let is_remark = || {
                (is_timers || Some(at) == gap && field.starts_with(char::is_numeric))
                    && has_words(field)
                    && classify(field, options) == Class::Text
            };
            if !is_timers && classify(cube, options) < Class::Typo {
                continue;
            } else if let Some(kind) = PuzzleKind::from_name(field) {
                self.label = Label::Firm(kind);
            } else if is_time(field) && field.contains(['.', 'N']) {
                self.time = if self.time.is_empty() { field } else { self.time };
            } else if is_timers
                && field.len() >= 8
                && field.split_whitespace().next().is_some_and(is_figures)
            {
                self.date = field;
            } else if Some(at) == gap
                && is_word_of_moves(field)
                && field.contains(char::is_lowercase)
            {
                self.id = self.id.or(Some(field));
            } else if Some(at) == named || is_remark() {
                // After a timer's scramble, it may name a puzzle of the user's own.
                self.label = self.label.or(if is_timers { Label::Unknown } else { Label::None });
                self.note = field;
            } else {
                continue;
            }
            self.cube = cube;
            return true;
        }
        false
    }
}

/// The cube in a cell, which may have brought a list's decorations along, and what they say of it.
pub fn cube_in_cell<'a>(cell: &'a str, options: &Options) -> (Cow<'a, str>, Label) {
    if is_bare(cell) {
        return (cell.into(), Label::None);
    } else if split_setup(cell).is_some_and(|(_, rest)| rest.starts_with('[')) {
        return (format!("[{cell}]").into(), Label::None);
    }
    let item = Item::new(cell, options);
    let is_decorated = item.text() != cell && item.class(options) >= Class::Code;
    match is_decorated && (item.is_numbered || classify(cell, options) != Class::Cube) {
        true => (item.text(), item.label),
        false => (without_number(cell).into(), item.label),
    }
}

pub fn classify_cell(cell: &str, options: &Options) -> Class {
    classify(&cube_in_cell(trim(cell), options).0, options)
}

/// Whether a cell among cubes is one too. Bare letters are more likely a label than a move.
pub fn is_meant_as_cube(cell: &str, options: &Options) -> bool {
    is_shaped_like_moves(cell) && !cell.chars().all(char::is_alphabetic)
        || is_error_value(cell)
        || classify_cell(cell, options) >= Class::Typo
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
        || rest.starts_with(char::is_alphabetic) && !resembles_stickers(line);
    is_set_off.then(|| (&line[..line.len() - mark.len()], trim(rest)))
}

/// The name and the rest of `T perm: R U R'`. No cube has such a mark outside brackets and
/// comments, so one word before it is a name even if it looks like a move.
fn name<'a>(line: &'a str, options: &Options) -> Option<(&'a str, &'a str)> {
    [": ", ":", " = ", " - ", ") ", ". ", "\t"].into_iter().find_map(|mark| {
        let (name, rest) = line.split_once(mark)?;
        let (name, rest) = (trim(name).trim_matches(['*', '`']), trim(rest));
        let is_word = !name.contains(is_blank) && name.len() < 20;
        let is_name = name.contains(char::is_alphabetic)
            && !name.contains(['[', '{', '"', ',', ';', '\t', '@'])
            && !name.contains("//")
            && !name.contains("/*")
            && name.matches('(').count() == name.matches(')').count()
            && (is_word || classify(name, options) < Class::Typo);
        let class = || classify(unwrapped(rest), options);
        let is_cube = || match mark {
            ": " => class() >= Class::Code || rest.starts_with("http"),
            // A full stop may also mark a pause, but then hardly just one, after the first move.
            ". " if !is_word || !name.ends_with(char::is_numeric) || rest.contains('.') => false,
            // A tab may also part moves, and a dash gray stickers.
            _ => class() >= Class::Typo && !rest.contains('\t') && !resembles_stickers(line),
        };
        (is_name && is_cube()).then_some((name, rest))
    })
}

/// The name after `//` that solvers write behind a length, as in `R U2 (2f) //Dot`, or a state.
fn solvers_name(cube: &str) -> Option<&str> {
    let (text, name) = cube.split_once("//")?;
    let has_length = text.rsplit_once('(').is_some_and(|(_, it)| it.starts_with(char::is_numeric));
    let is_reid = text.split_whitespace().filter(|word| is_piece(word)).count() == 20;
    // With a space, what follows stickers is more likely a remark.
    let is_stickers = resembles_stickers(text) && !name.starts_with(' ');
    ((has_length || is_reid || is_stickers) && !name.trim().is_empty()).then(|| name.trim())
}

/// The parameter `name`, if `text` is a link.
fn linked<'a>(text: &'a str, name: &str) -> Option<Cow<'a, str>> {
    let (_, query) = text.strip_prefix("http")?.split_once('?')?;
    let mut pairs = form_urlencoded::parse(query.as_bytes());
    pairs.find(|pair| pair.0 == name && !pair.1.is_empty()).map(|(_, value)| value)
}

/// `text` without the quotes of a cell or of a program's source, or the marks of Markdown.
fn unwrapped(text: &str) -> &str {
    let inside = [("\"", "\""), ("“", "”"), ("**", "**"), ("``", "``"), ("`", "`")]
        .iter()
        .find_map(|(opener, closer)| {
            let (inside, after) = text.strip_prefix(opener)?.rsplit_once(closer)?;
            let is_remark = *opener == "`" && after.starts_with(" (") && has_words(after);
            (!inside.contains(opener) && (is_remark || after.trim_matches(',').is_empty()))
                .then_some(inside)
        });
    inside.map_or(text, trim)
}

/// Whether `word` is a time, with or without its penalty and its splits.
fn is_time(word: &str) -> bool {
    ["DNF", "DNS"].iter().any(|penalty| word.trim_start_matches('(').starts_with(penalty))
        || is_figures(word) && word.contains(['.', ':']) && !word.contains('-')
}
