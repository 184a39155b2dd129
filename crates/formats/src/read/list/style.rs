//! How a list is written, as its first lines show it.

use std::collections::HashSet;

use tripole_core::notation::{looks_like_cycles, parse_turns};

use crate::read::{
    cube::{Class, Item, are_commutators, classify, has_insert},
    open::Line,
    options::Options,
    puzzle::Puzzle,
    table::Columns,
    words::{has_words, is_noise, trim},
};

#[derive(Default)]
pub struct Style {
    /// The lines above the first cube that are no mistakes.
    pub titles: Vec<u64>,
    /// Whether `A, B` is a commutator.
    pub has_commutators: bool,
    /// Whether each line's first word is its id.
    pub starts_with_ids: bool,
    /// Whether short lines stand between the cubes, as their headings.
    pub has_headings: bool,
    /// Whether most cubes have several moves, so that a code is unlike them.
    has_sequences: bool,
    /// Whether those cubes each have a name of their own.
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
        let cubes: Vec<&str> = lines[first..].iter().map(|line| trim(&line.text)).collect();
        let title = lines[..first].last().map_or("", |line| &line.text);
        let count = |class| classes.iter().filter(|&&it| it == class).count();
        let named =
            items.iter().zip(&classes).filter(|it| *it.1 == Class::Cube).filter_map(|it| it.0.id);
        let names: Vec<&str> = named.collect();
        let mut style = Style {
            titles: titles.map(|nth| lines[nth].number).collect(),
            has_commutators: are_commutators(title, &[])
                || are_commutators("", &cubes) && cubes.iter().any(|it| has_insert(it)),
            starts_with_ids: options.puzzles.usual() != Puzzle::Defined
                && start_with_ids(&lines, options),
            has_headings: false,
            has_sequences: count(Class::Cube) >= count(Class::Code).max(1),
            has_names: 2 * names.len() > count(Class::Cube)
                && (names.len() == 1 || names.iter().any(|name| *name != names[0])),
        };
        let above_cubes =
            classes.windows(2).filter(|pair| pair[0] < Class::Typo && pair[1] == Class::Cube);
        // A lone letter is a move, unless the list starts with one and has only such and whole scrambles.
        let has_letters =
            items.iter().all(|it| it.cube.len() == 1 && it.id.is_none() || it.cube.len() >= 20)
                && classes.first() == Some(&Class::Code);
        style.has_headings = above_cubes.count() > 1
            && (has_letters || items.iter().any(|it| style.is_like_a_heading(it, options)));
        style
    }

    /// Whether `item` reads as moves, but is unlike the cubes around it: `Case: E`, `Ub`, `F2L`.
    pub fn is_like_a_heading(&self, item: &Item, options: &Options) -> bool {
        self.has_sequences
            && if item.id.is_some() { !self.has_names } else { is_word_of_moves(item.cube) }
            && item.class(options) == Class::Code
    }
}

/// Whether `code` is several moves, as `Ub` is. Cycles of pieces are a mistake of their own.
pub fn is_word_of_moves(code: &str) -> bool {
    parse_turns(code).is_ok_and(|turns| turns.len() > 1) && !looks_like_cycles(code)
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

/// Whether `lines` each start with another word, most of which are unlike the moves after them: `Aa`, `R1`.
fn start_with_ids(lines: &[&Line], options: &Options) -> bool {
    let has_cube = |(word, rest): &(&str, &str)| {
        word.starts_with(char::is_alphabetic)
            && word.chars().all(char::is_alphanumeric)
            && classify(rest, options) == Class::Cube
    };
    let is_odd = |word| !parse_turns(word).is_ok_and(|turns| turns.len() == 1);
    let pairs = lines.iter().filter_map(|line| trim(&line.text).split_once(' ')).filter(has_cube);
    let words: HashSet<&str> = pairs.map(|(word, _)| word).collect();
    let odd = words.iter().filter(|word| is_odd(word)).count()
        + lines.iter().filter(|line| starts_like_an_id(&line.text)).count();
    lines.len() >= 3 && words.len() == lines.len() && 2 * odd > lines.len()
}
