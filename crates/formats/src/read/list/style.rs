//! How a list is written, as its first lines show it.

use std::collections::HashSet;

use tripole_core::notation::parse_turns;

use crate::read::{
    cube::{Class, Item, are_commutators, classify, has_insert, is_word_of_moves, split_setup},
    open::Line,
    options::Options,
    table::Columns,
    words::{has_words, is_noise, trim},
};

#[derive(Default)]
pub struct Style {
    /// The lines above the first cube that are no mistakes.
    pub titles: Vec<u64>,
    /// Whether `A, B` is a commutator.
    pub has_commutators: bool,
    /// Whether a line's first word is its id.
    pub starts_with_ids: bool,
    /// Whether short lines stand between the cubes, as their headings.
    pub has_headings: bool,
    /// Whether many cubes are long, so that a code is unlike them.
    has_sequences: bool,
    /// Whether any of those has an id.
    has_names: bool,
}

impl Style {
    pub fn of(head: &[Line], options: &Options) -> Style {
        let lines: Vec<&Line> = head.iter().filter(|line| !is_noise(&line.text)).collect();
        let items: Vec<Item> = lines.iter().map(|line| Item::new(&line.text, options)).collect();
        let classes: Vec<Class> = items.iter().map(|item| item.class(options)).collect();
        let first = classes.iter().position(|&class| class >= Class::Code).unwrap_or(0);
        let is_set_off = |nth: usize| {
            lines[first].number - lines[nth].number > (first - nth) as u64
                || items[first].is_numbered && !items[nth].is_numbered
        };
        let titles = (0..lines.len()).filter(|&nth| match &*lines[nth].text {
            text if nth < first => is_title(text) || is_set_off(nth) && has_words(text),
            text => lines.len() == 1 && is_title(text) && classes[0] == Class::Text,
        });
        let cubes: Vec<&str> =
            lines[first..].iter().map(|line| split_name(trim(&line.text)).1).collect();
        let title = lines[..first].last().map_or("", |line| &line.text);
        let count = |class| classes.iter().filter(|&&it| it == class).count();
        let mut style = Style {
            titles: titles.map(|nth| lines[nth].number).collect(),
            has_commutators: are_commutators(title, &[])
                || are_commutators("", &cubes)
                    && cubes.iter().any(|it| has_insert(it) && it.contains(", ")),
            starts_with_ids: !options.puzzles.has_own_moves() && start_with_ids(&lines, options),
            has_headings: false,
            has_sequences: 3 * items.iter().filter(|it| it.cube.len() >= 12).count()
                > count(Class::Code)
                && count(Class::Cube) > 0,
            has_names: items
                .iter()
                .zip(&classes)
                .any(|it| it.0.id.is_some() && *it.1 == Class::Cube),
        };
        let above_cubes =
            classes.windows(2).filter(|pair| pair[0] < Class::Typo && pair[1] == Class::Cube);
        // A lone letter is a move, unless the list starts with a short word and has only such and sequences.
        let is_word = |item: &Item| {
            item.id.is_none() && item.cube.len() <= 3 && item.cube.chars().all(char::is_alphabetic)
        };
        let has_letters = count(Class::Code) > 0
            && is_word(&items[0])
            && items.iter().all(|it| is_word(it) || it.cube.len() >= 12);
        style.has_headings = above_cubes.count() > 1
            && (has_letters || items.iter().any(|it| style.is_like_a_heading(it, options)));
        style
    }

    /// Whether `item` reads as moves, but is unlike the cubes around it: `Case: E`, `Ub`, `F2L`.
    pub fn is_like_a_heading(&self, item: &Item, options: &Options) -> bool {
        let is_field = |id: &str| id.len() >= 3 && id.chars().all(char::is_alphabetic);
        self.has_sequences
            && item.id.map_or_else(
                || is_word_of_moves(item.cube.trim_matches(['[', ']'])),
                |id| is_field(id) || !self.has_names,
            )
            && item.class(options) == Class::Code
    }
}

/// The name before a colon in a list of commutators, unless that is a setup, and the rest of `line`.
pub fn split_name(line: &str) -> (Option<&str>, &str) {
    let named = line.split_once(':').filter(|_| split_setup(line).is_none());
    named.map_or((None, line), |(name, rest)| (Some(trim(name)), trim(rest)))
}

/// Whether the first word of `line` is unlike the moves after it: `Aa`, `Ub`, `R1`.
pub fn has_odd_start(line: &str) -> bool {
    let word = line.split(' ').next().unwrap_or(line);
    !parse_turns(word).is_ok_and(|turns| turns.len() == 1) || starts_like_an_id(line)
}

/// Whether the first move is spelled as `R1` or `R3` and no other is, as in `R1 F U' D2`.
#[inline]
pub fn starts_like_an_id(line: &str) -> bool {
    matches!(line.as_bytes(), [_, b'1' | b'3'..=b'9', b' ', ..])
        && line.contains('\'')
        && !line[3..].contains(['1', '3'])
}

/// Whether `line` announces a list by its words alone: `Time List:`, `My scrambles`, `alg`, pandas' `0`.
pub fn is_title(line: &str) -> bool {
    let line = trim(line);
    line.ends_with(':') && has_words(line)
        || line.to_lowercase().contains("scrambles")
        || !line.contains(' ') && Columns::rank(line).is_some()
        || line == "0"
}

/// Whether `lines` each start with another word, most of which are odd.
fn start_with_ids(lines: &[&Line], options: &Options) -> bool {
    let has_cube = |(word, rest): &(&str, &str)| {
        word.starts_with(char::is_alphabetic)
            && word.chars().all(char::is_alphanumeric)
            && classify(rest, options) == Class::Cube
    };
    let pairs = lines.iter().filter_map(|line| trim(&line.text).split_once(' ')).filter(has_cube);
    let words: HashSet<&str> = pairs.map(|(word, _)| word).collect();
    let odd = lines.iter().filter(|line| has_odd_start(trim(&line.text))).count();
    lines.len() >= 3 && words.len() == lines.len() && 2 * odd > lines.len()
}
