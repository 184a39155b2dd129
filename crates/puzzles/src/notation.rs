//! Moves as text, for a puzzle whose moves may have any names.
//!
//! ```text
//! sequence   (turn | group)*                 spaces, commas and full stops come between
//! turn       name amount                     amount is a number, a prime, or both
//!            name ("++" | "--")              a Megaminx's
//!            name number? ("+" | "-")        a Clock's
//! group      ( "(" sequence ")" | "[" sequence ("," | ":") sequence "]" ) amount
//! ```

use hashbrown::HashMap;
use tripole_core::notation::{Cause, MAX_BYTES, MAX_DEPTH, MAX_MOVES, is_blank, is_prime};

use crate::puzzle::quoted;

/// A named move, made some number of times: `R2'` is `R`, -2 times.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Turn {
    /// The move's place among the puzzle's.
    pub(crate) number: usize,
    pub(crate) amount: i32,
}

impl Turn {
    /// The move of this `order` made so many `times`, or backwards if that takes fewer.
    pub(crate) fn least(number: usize, times: i32, order: i32) -> Turn {
        Turn { number, amount: if 2 * times > order { times - order } else { times } }
    }

    /// Its move, made once.
    pub fn once(self) -> Turn {
        Turn { amount: 1, ..self }
    }

    /// The turn that undoes it.
    pub(crate) fn inverse(self) -> Turn {
        Turn { amount: -self.amount, ..self }
    }
}

/// How cubing.js ends the name of a Megaminx's `R++`.
const PLUS_PLUS: &str = "_PLUSPLUS_";
/// How it ends the name of a Clock's `UR1+`.
const PLUS: &str = "_PLUS_";

/// The names of a puzzle's moves.
#[derive(Clone, Debug, Default)]
pub(crate) struct Names {
    all: Vec<String>,
    numbers: HashMap<String, usize>,
    /// Those, and what stands before the `+` or `-` of a Megaminx's or a Clock's moves.
    readable: Vec<String>,
    /// By letter, where every name but the aliases is one letter. Such moves need no spaces between them.
    letters: Option<Box<[Option<u16>; 256]>>,
}

fn is_separator(character: char) -> bool {
    is_blank(character) || matches!(character, ',' | '.' | ':' | '(' | ')' | '[' | ']' | '#')
}

impl Names {
    pub fn new(all: Vec<String>) -> Result<Names, String> {
        let is_letter = |name: &String| matches!(name.as_bytes(), [b'a'..=b'z' | b'A'..=b'Z']);
        let letters = all.iter().all(is_letter).then(|| Box::new([None; 256]));
        let mut names = Names { letters, ..Names::default() };
        for name in &all {
            let is_odd = |c: char| is_separator(c) || c.is_control() || matches!(c, '{' | '|');
            if name.is_empty() || name.contains(is_odd) || name.contains("//") {
                let rule = "a name is one word, without brackets or any of , . : # |";
                return Err(format!("move {}: {rule}", quoted(name)));
            } else if names.number(name).is_some() {
                return Err(format!("move {}: it is defined twice", quoted(name)));
            }
            names.push(name);
        }
        Ok(names)
    }

    /// Gives the next number to a new `name`.
    pub fn push(&mut self, name: &str) {
        if let (Some(letters), &[letter]) = (&mut self.letters, name.as_bytes()) {
            letters[usize::from(letter)] = Some(self.all.len() as u16);
        }
        self.numbers.insert(name.to_owned(), self.all.len());
        self.all.push(name.to_owned());
        let stem = name.strip_suffix(PLUS_PLUS).or(name.strip_suffix(PLUS));
        for word in stem.into_iter().chain([name]) {
            if !word.is_empty() && !self.readable.iter().any(|known| known == word) {
                self.readable.push(word.to_owned());
            }
        }
    }

    pub fn all(&self) -> &[String] {
        &self.all
    }

    pub fn readable(&self) -> &[String] {
        &self.readable
    }

    pub fn number(&self, name: &str) -> Option<usize> {
        self.numbers.get(name).copied()
    }

    /// The turns in `text`, with repeats, commutators and conjugates written out.
    pub fn parse(&self, text: &str) -> Result<Vec<Turn>, String> {
        self.parse_plain(text.as_bytes()).map_or_else(|| self.parse_general(text), Ok)
    }

    /// The shortcut for a scramble as programs print it: letters, each with a `2` or a `'` at most.
    fn parse_plain(&self, text: &[u8]) -> Option<Vec<Turn>> {
        let letters = self.letters.as_ref().filter(|_| text.len() <= MAX_MOVES)?;
        let mut turns = Vec::with_capacity(text.len() / 2 + 1);
        let mut at = 0;
        while let Some(&letter) = text.get(at) {
            let suffix = text.get(at + 1).copied().unwrap_or(b' ');
            let amount = 1 + i32::from(suffix == b'2') - 2 * i32::from(suffix == b'\'');
            turns.push(Turn { number: letters[usize::from(letter)]?.into(), amount });
            at += 1 + usize::from(amount != 1);
            at += usize::from(text.get(at) == Some(&b' '));
        }
        Some(turns)
    }

    fn parse_general(&self, text: &str) -> Result<Vec<Turn>, String> {
        if text.len() > MAX_BYTES {
            return Err(Cause::TooLong.to_string());
        }
        let mut parser = Parser { names: self, text, rest: text };
        let turns = parser.sequence(0, false)?;
        match parser.rest.chars().next() {
            Some(':') => Err(parser.fault(parser.rest, "`:` belongs in square brackets")),
            Some(stray) => Err(parser.fault(parser.rest, Cause::Unopened(stray))),
            None if turns.is_empty() && text.trim_start().starts_with([',', '.']) => {
                Err(Cause::NoMoves.to_string())
            }
            None => Ok(turns),
        }
    }

    /// The turn that `word` is. The longest name wins, since a name may itself end in a digit.
    pub fn turn(&self, word: &str) -> Option<Turn> {
        let ends = word.char_indices().rev().map(|(at, last)| at + last.len_utf8());
        let named = ends.take(MAX_DIGITS + 2).find_map(|end| {
            let number = *self.numbers.get(&word[..end])?;
            let (amount, rest) = amount(&word[end..])?;
            rest.is_empty().then_some(Turn { number, amount })
        });
        named.or_else(|| self.signed_turn(word))
    }

    /// A Megaminx's `R++` or `D--`, or a Clock's `UR2+` or `ALL0-`.
    fn signed_turn(&self, word: &str) -> Option<Turn> {
        let (mark, sign) = if word.ends_with('-') { ('-', -1) } else { ('+', 1) };
        let rest = word.strip_suffix(mark)?;
        if let Some(face) = rest.strip_suffix(mark) {
            return Some(Turn {
                number: self.number(&format!("{face}{PLUS_PLUS}"))?,
                amount: sign,
            });
        }
        let pins = rest.trim_end_matches(|c: char| c.is_ascii_digit());
        let hours: u8 = if pins == rest { 1 } else { rest[pins.len()..].parse().ok()? };
        Some(Turn {
            number: self.number(&format!("{pins}{PLUS}"))?,
            amount: sign * i32::from(hours),
        })
    }

    /// `turn` as the WCA writes it. `R++` takes no amount, so its square is two words.
    pub fn spell(&self, turn: Turn) -> String {
        let (name, times) = (&self.all[turn.number], turn.amount.unsigned_abs() as usize);
        let sign = if turn.amount < 0 { '-' } else { '+' };
        let text = match (name.strip_suffix(PLUS_PLUS), name.strip_suffix(PLUS)) {
            (Some(face), _) => vec![format!("{face}{sign}{sign}"); times].join(" "),
            (_, Some(pins)) => format!("{pins}{times}{sign}"),
            _ => return self.spell_as_defined(turn),
        };
        let reads_back =
            text.split(' ').all(|word| self.turn(word).is_some_and(|it| it.number == turn.number));
        if reads_back { text } else { self.spell_as_defined(turn) }
    }

    /// `turn` by its name in the definition, as text that reads back as itself.
    pub fn spell_as_defined(&self, turn: Turn) -> String {
        let name = &self.all[turn.number];
        let times = Some(turn.amount.abs()).filter(|&times| times != 1);
        let prime = if turn.amount < 0 { "'" } else { "" };
        let amount = format!("{}{prime}", times.map_or(String::new(), |times| times.to_string()));
        let plain = format!("{name}{amount}");
        if self.turn(&plain) == Some(turn) { plain } else { format!("({name}){amount}") }
    }
}

const MAX_DIGITS: usize = 6;

/// The amount that `text` starts with, 1 if it has none, and the text after it.
fn amount(text: &str) -> Option<(i32, &str)> {
    let unprimed = text.strip_prefix(is_prime);
    let digits = unprimed.unwrap_or(text);
    let rest = digits.trim_start_matches(|c: char| c.is_ascii_digit());
    let times: i32 = match &digits[..digits.len() - rest.len()] {
        "" => 1,
        digits => digits.parse().ok().filter(|&times| times > 0 && digits.len() <= MAX_DIGITS)?,
    };
    Some(match rest.strip_prefix(is_prime) {
        _ if unprimed.is_some() => (-times, rest),
        Some(rest) => (-times, rest),
        None => (times, rest),
    })
}

struct Parser<'a> {
    names: &'a Names,
    text: &'a str,
    rest: &'a str,
}

impl Parser<'_> {
    /// Reads up to a closing bracket, a `:` or, directly inside square brackets, a `,`.
    fn sequence(&mut self, depth: usize, in_square: bool) -> Result<Vec<Turn>, String> {
        let mut turns = Vec::new();
        while let Some(character) = self.rest.chars().next() {
            let start = self.rest;
            match character {
                ')' | ']' | ':' => break,
                ',' if in_square => break,
                '(' | '[' => turns.extend(self.group(character, depth + 1)?),
                _ if character == '#' || start.starts_with("//") => {
                    self.rest = start.trim_start_matches(|c| c != '\n');
                }
                _ if is_separator(character) => self.rest = &start[character.len_utf8()..],
                _ => turns.push(self.turn()?),
            }
            if turns.len() > MAX_MOVES {
                return Err(self.fault(start, Cause::TooManyMoves));
            }
        }
        Ok(turns)
    }

    fn turn(&mut self) -> Result<Turn, String> {
        let start = self.rest;
        let by_letter = self.names.letters.as_ref().and_then(|letters| {
            let number = letters[usize::from(start.as_bytes()[0])]?.into();
            let (amount, rest) = amount(&start[1..])?;
            let ends = |c: char| {
                is_separator(c) || c == '/' || c.is_ascii() && letters[c as usize].is_some()
            };
            rest.chars().next().is_none_or(ends).then_some((Turn { number, amount }, rest))
        });
        let (turn, rest) = match by_letter {
            Some(found) => found,
            None => {
                let word = start.split(is_separator).next().unwrap_or(start);
                let word = word.split("//").next().unwrap_or(word);
                (self.names.turn(word).ok_or_else(|| self.not_a_move(word))?, &start[word.len()..])
            }
        };
        self.rest = rest;
        Ok(turn)
    }

    fn group(&mut self, opener: char, depth: usize) -> Result<Vec<Turn>, String> {
        let start = self.rest;
        if depth > MAX_DEPTH {
            return Err(self.fault(start, Cause::TooDeep));
        }
        self.rest = &start[1..];
        let mut turns = self.sequence(depth, opener == '[')?;
        if opener == '[' && self.rest.starts_with([',', ':']) {
            let is_commutator = self.rest.starts_with(',');
            self.rest = &self.rest[1..];
            let second = self.sequence(depth, true)?;
            if self.rest.starts_with([',', ':']) {
                return Err(self.fault(self.rest, Cause::ThirdPart));
            }
            let last = if is_commutator { inverse(&second) } else { Vec::new() };
            turns = [&turns[..], &second, &inverse(&turns), &last].concat();
        } else if opener == '[' && self.rest.starts_with(']') {
            // Some write a rotation so, which must not pass for a move.
            return Err(self.fault(start, "square brackets need a `,` or a `:` in them"));
        }
        let closed = self.rest.strip_prefix(if opener == '[' { ']' } else { ')' });
        let closed = closed.ok_or_else(|| self.fault(start, Cause::Unclosed(opener)))?;
        let cause = if closed.starts_with('0') { Cause::ZeroRepeats } else { Cause::TooManyMoves };
        let fits = |&(times, _): &(i32, &str)| {
            turns.len().saturating_mul(times.unsigned_abs() as usize) <= MAX_MOVES
        };
        let (times, rest) = amount(closed).filter(fits).ok_or_else(|| self.fault(closed, cause))?;
        self.rest = rest;
        Ok(if times < 0 { inverse(&turns) } else { turns }.repeat(times.unsigned_abs() as usize))
    }

    fn not_a_move(&self, word: &str) -> String {
        self.fault(self.rest, self.names.not_a_move(word))
    }

    /// `cause`, at the column where the text has `rest` left.
    fn fault(&self, rest: &str, cause: impl std::fmt::Display) -> String {
        let column = self.text[..self.text.len() - rest.len()].chars().count() + 1;
        format!("column {column}: {cause}")
    }
}

impl Names {
    pub fn not_a_move(&self, word: &str) -> String {
        const SHOWN: usize = 16;
        let more = if self.all.len() > SHOWN { " and more" } else { "" };
        let numbers = 0..self.all.len().min(SHOWN);
        let shown = Vec::from_iter(numbers.map(|number| self.spell(Turn { number, amount: 1 })));
        let shown = shown.join(" ");
        format!("{} is not a move of this puzzle, which has {shown}{more}", quoted(word))
    }
}

fn inverse(turns: &[Turn]) -> Vec<Turn> {
    turns.iter().rev().map(|turn| turn.inverse()).collect()
}

#[cfg(test)]
mod tests {
    use tripole_core::Scrambler;

    use super::*;

    fn names(list: &str) -> Names {
        Names::new(list.split(' ').map(String::from).collect()).unwrap()
    }

    fn respelt(list: &str, text: &str) -> Result<String, String> {
        let names = names(list);
        Ok(names.parse(text)?.iter().map(|&turn| names.spell(turn)).collect::<Vec<_>>().join(" "))
    }

    #[test]
    fn groups_commutators_and_comments_are_written_out() {
        let read = respelt("R U 2R BR", "[2R: [R2, BR’]] // U\n(U R)2' . U'2").unwrap();
        assert_eq!(read, "2R R2 BR' R2' BR 2R' R' U' R' U' U2'");
        assert_eq!(respelt("R U", "RU2R'U#R").unwrap(), "R U2 R' U");
    }

    #[test]
    fn megaminx_and_clock_moves_are_written_as_the_wca_does() {
        let read = respelt("U R_PLUSPLUS_", "R++ R-- R_PLUSPLUS_2'").unwrap();
        assert_eq!(read, "R++ R-- R-- R--");
        let read = respelt("UR UR_PLUS_ y2", "UR2+ y2 UR0+ UR- UR_PLUS_5' UR").unwrap();
        assert_eq!(read, "UR2+ y2 UR0+ UR1- UR5- UR");
        assert!(respelt("U R_PLUSPLUS_", "R+-").is_err());
    }

    #[test]
    fn a_power_that_would_read_as_another_name_is_bracketed() {
        let names = names("a a2");
        assert_eq!(names.turn("a2'"), Some(Turn { number: 1, amount: -1 }));
        assert_eq!(names.spell(Turn { number: 0, amount: 2 }), "(a)2");
    }

    #[test]
    fn a_fault_is_named_with_its_column() {
        for (text, fault) in [
            ("R Uw", "column 3: `Uw` is not a move of this puzzle, which has R U"),
            ("R0", "column 1: `R0` is not a move"),
            ("R (U", "column 3: `(` is never closed"),
            ("R ]", "column 3: `]` closes nothing"),
            ("[R]", "column 1: square brackets need"),
            ("((R)999)999", "column 9: this makes more than"),
        ] {
            let error = respelt("R U", text).unwrap_err();
            assert!(error.starts_with(fault), "{text}: {error}");
        }
    }

    #[test]
    fn the_shortcut_agrees_with_the_grammar() {
        let (names, mut random) = (names("R U"), Scrambler::new(1));
        let mut taken = 0;
        for _ in 0..5000 {
            let text: String = (0..6).map(|_| char::from(b"RRUU2' 3"[random.below(8)])).collect();
            if let Some(turns) = names.parse_plain(text.as_bytes()) {
                assert_eq!(names.parse_general(&text), Ok(turns), "{text}");
                taken += 1;
            }
        }
        assert!(taken > 100);
    }
}
