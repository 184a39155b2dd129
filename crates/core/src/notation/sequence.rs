//! The grammar of moves.
//!
//! ```text
//! sequence   (turn | group)*                 spaces, pauses and `,` `.` `_` may come between
//! turn       "2"? letter ("w" | "v")? amount "+"?        amount is a number, a prime or both
//! group      ( "(" sequence ")" | "[" sequence (("," | ":") sequence)? "]" ) repeats
//! ```

use super::{Cause, Error, Layers, MAX_DEPTH, MAX_MOVES, Turn, characters, error::quote, is_prime};

/// The largest number after a move. A longer one is more likely a year or a time.
const MAX_AMOUNT: usize = 99;

/// With `niss`, the moves in the outermost round brackets are undone before all the others.
pub(super) fn parse(text: &str, niss: bool) -> Result<Vec<Turn>, Error> {
    let (mut turns, undone) = parse_apart(text, niss)?;
    turns.splice(..0, undone);
    Ok(turns)
}

/// The other moves, and apart from them the inverse of those in the brackets.
pub(super) fn parse_apart(text: &str, niss: bool) -> Result<(Vec<Turn>, Vec<Turn>), Error> {
    let (turns, on_inverse) = (Vec::new(), Vec::new());
    let mut parser = SequenceParser {
        text: characters(text).collect(),
        at: 0,
        turns,
        niss,
        on_inverse,
        dashes: 0,
    };
    parser.sequence(0, false)?;
    if let Some(stray) = parser.peek() {
        return Err(parser.fault(parser.at, Cause::Unopened(stray)));
    }
    if parser.dashes >= 2 && parser.dashes + 1 == parser.turns.len() && parser.has_bare_end() {
        return Err(Cause::DashOrSpace.into());
    }
    invert(&mut parser.on_inverse);
    let is_empty = parser.turns.is_empty() && parser.on_inverse.is_empty();
    let first_mark =
        parser.text.iter().find(|&&(_, character)| !matches!(character, ' ' | '(' | ')'));
    match first_mark {
        // Nothing but punctuation is more likely a gap in a file than the solved cube.
        Some(&(column, ',' | '.' | '[' | '_' | '@')) if is_empty => Err(Cause::NoMoves.at(column)),
        _ => Ok((parser.turns, parser.on_inverse)),
    }
}

struct SequenceParser {
    /// Each character with its column.
    text: Vec<(usize, char)>,
    at: usize,
    turns: Vec<Turn>,
    niss: bool,
    /// The turns that were made on the inverse scramble, in order.
    on_inverse: Vec<Turn>,
    /// How many primes were written as `-`.
    dashes: usize,
}

impl SequenceParser {
    /// Reads up to a closing bracket or, directly inside square brackets, a `,` or `:`.
    fn sequence(&mut self, depth: usize, in_square: bool) -> Result<(), Error> {
        while let Some(character) = self.peek() {
            match character {
                ')' | ']' => break,
                ',' | ':' if in_square => break,
                ' ' | ',' | '.' | '_' => self.at += 1,
                '@' if self.skip_pause() => {}
                '(' if self.skip_length_note() => {}
                '(' if self.niss && depth == 0 => {
                    let first = self.turns.len();
                    self.group(character, 1)?;
                    self.on_inverse.extend(self.turns.drain(first..));
                }
                '(' | '[' => self.group(character, depth + 1)?,
                _ => self.turn()?,
            }
        }
        Ok(())
    }

    fn turn(&mut self) -> Result<(), Error> {
        let start = self.at;
        let (base, (amount, inverted)) = match self.quarter_turn() {
            Some(base) => (base, self.amount()),
            None => return Err(self.not_a_move(start)),
        };
        // `U+D` is two turns made at once. A clock's `U3+` is none of ours.
        let joins = self.ahead(1).and_then(Turn::from_letter).is_some();
        self.take(|c| c == '+' && (joins || amount == 1));
        let runs_on = |c: char| is_prime(c) || matches!(c, '0'..='9' | 'w' | 'W' | '+' | '-');
        if !(1..=MAX_AMOUNT).contains(&amount) || self.peek().is_some_and(runs_on) {
            return Err(self.not_a_move(start));
        }
        let quarters = (amount * usize::from(base.quarters()) % 4) as u8;
        if quarters != 0 {
            let turn = Turn::new(base.layers(), base.face(), quarters);
            self.make_room(1, start)?;
            self.turns.push(if inverted { turn.inverse() } else { turn });
        }
        Ok(())
    }

    /// A turn's letter, with SiGN's marks for its layers: `2R` is the second, and `Rv` is all.
    fn quarter_turn(&mut self) -> Option<Turn> {
        let is_inner = self.take(|c| c == '2').is_some();
        let letter = Turn::from_letter(self.take(char::is_alphabetic)?)?;
        let layers = match letter.layers() {
            Layers::Face if self.take(|c| c == 'w').is_some() => Layers::Wide,
            Layers::Face if is_inner => Layers::Slice,
            Layers::Face if self.take(|c| c == 'v').is_some() => Layers::Rotation,
            Layers::Slice | Layers::Rotation if is_inner => return None,
            layers => layers,
        };
        Some(Turn::new(layers, letter.face(), 1))
    }

    fn group(&mut self, opener: char, depth: usize) -> Result<(), Error> {
        let (start, first) = (self.at, self.turns.len());
        if depth > MAX_DEPTH {
            return Err(self.fault(start, Cause::TooDeep));
        }
        self.at += 1;
        self.sequence(depth, opener == '[')?;
        if opener == '[' {
            self.second_part(start, first, depth)?;
        }
        let closer = if opener == '[' { ']' } else { ')' };
        self.take(|c| c == closer).ok_or_else(|| self.fault(start, Cause::Unclosed(opener)))?;
        self.repeat(first)
    }

    /// Completes the commutator or conjugate whose first part is `turns[first..]`.
    fn second_part(&mut self, start: usize, first: usize, depth: usize) -> Result<(), Error> {
        let second = self.turns.len();
        let Some(operator) = self.take(|c| matches!(c, ',' | ':')) else {
            // Older fewest-moves rules write the rotation x as [r].
            let named_after_a_face =
                |turn: Turn| matches!(turn.layers(), Layers::Face | Layers::Wide);
            if self.peek() == Some(']')
                && matches!(self.turns[first..], [t] if named_after_a_face(t))
            {
                let inside = quote(self.text[start + 1..self.at].iter().map(|&(_, c)| c));
                return Err(self.fault(start, Cause::RotationOrMove(inside)));
            }
            return Ok(());
        };
        self.sequence(depth, true)?;
        if matches!(self.peek(), Some(',' | ':')) {
            return Err(self.fault(self.at, Cause::ThirdPart));
        }
        let end = self.turns.len();
        let undone = [first..second, if operator == ',' { second..end } else { end..end }];
        for part in undone {
            self.make_room(part.len(), start)?;
            let copy = self.turns.len();
            self.turns.extend_from_within(part);
            invert(&mut self.turns[copy..]);
        }
        Ok(())
    }

    /// Applies what follows a closing bracket to `turns[first..]`.
    fn repeat(&mut self, first: usize) -> Result<(), Error> {
        let start = self.at;
        let (times, inverted) = self.amount();
        if times == 0 {
            return Err(self.fault(start, Cause::ZeroRepeats));
        }
        if inverted {
            invert(&mut self.turns[first..]);
        }
        let group = first..self.turns.len();
        self.make_room(group.len().saturating_mul(times - 1), start)?;
        if !group.is_empty() {
            (1..times).for_each(|_| self.turns.extend_from_within(group.clone()));
        }
        Ok(())
    }

    /// A number, 1 if there is none, and whether a prime comes before or after it.
    fn amount(&mut self) -> (usize, bool) {
        let prime_first = self.take(is_prime).is_some();
        let mut number: Option<usize> = None;
        while let Some(digit) = self.take(|c| c.is_ascii_digit()) {
            let tens = number.unwrap_or(0).saturating_mul(10);
            number = Some(tens.saturating_add(digit as usize - '0' as usize));
        }
        if number.is_none() && self.take(|c| c == '²').is_some() {
            number = Some(2);
        }
        (number.unwrap_or(1), prime_first || self.take(is_prime).is_some() || self.dash())
    }

    /// Takes the `-` that links write for a prime.
    fn dash(&mut self) -> bool {
        let is_there = self.take(|c| c == '-').is_some();
        self.dashes += usize::from(is_there);
        is_there
    }

    /// Whether the text is one word that does not end in a dash, as `R-U-F` is.
    fn has_bare_end(&self) -> bool {
        let text: String = self.text.iter().map(|&(_, character)| character).collect();
        !text.trim().contains([' ', '_']) && !text.trim().ends_with('-')
    }

    /// Skips a pause such as `@1.2s`.
    fn skip_pause(&mut self) -> bool {
        let is_figure = |c: char| c.is_ascii_digit() || c == '.';
        let figures = (1..12).take_while(|&n| self.ahead(n).is_some_and(is_figure)).count();
        let is_pause = figures > 0 && self.ahead(1 + figures) == Some('s');
        self.at += if is_pause { figures + 2 } else { 0 };
        is_pause
    }

    /// Skips the length that solvers write after a sequence, such as `(21f)` or `(18q*, 14s)`.
    fn skip_length_note(&mut self) -> bool {
        let rest = || self.text[self.at + 1..].iter().map(|&(_, character)| character);
        if !rest().next().is_some_and(|c| c.is_ascii_digit()) {
            return false;
        }
        let Some(length) = rest().take(40).position(|c| c == ')') else { return false };
        let note: String = rest().take(length).collect();
        let is_length = |part: &str| {
            let unit = part.trim().trim_start_matches(|c: char| c.is_ascii_digit());
            let has_number = unit.len() < part.trim().len();
            let unit = unit.trim_matches([' ', '*']);
            let is_metric = unit.len() <= 4 && unit.to_ascii_lowercase().ends_with("tm");
            let is_short = unit.len() <= 2 && unit.chars().all(|c| "fqsha".contains(c));
            // A bare number is a note only after some moves.
            has_number
                && (is_metric || is_short || unit.eq_ignore_ascii_case("moves"))
                && !(unit.is_empty() && self.turns.is_empty())
        };
        if !note.split([',', '/']).all(is_length) {
            return false;
        }
        self.at += length + 2;
        true
    }

    fn not_a_move(&self, mut start: usize) -> Error {
        // In a word such as `Scramble` or `Ri`, the letters that happen to be moves are no better.
        if self.text[start].1.is_lowercase() {
            let letters = self.text[..start].iter().rev().take_while(|(_, c)| c.is_alphabetic());
            start -= Some(letters.take(4).count()).filter(|&count| count < 4).unwrap_or(0);
        }
        let rest = self.text[start..].iter().map(|&(_, character)| character);
        let goes_on = |&(i, c): &(usize, char)| i == 0 || !" ,()[]".contains(c);
        let word: String = rest.enumerate().take_while(goes_on).take(16).map(|(_, c)| c).collect();
        let after_depth = word.trim_start_matches(|c: char| c.is_ascii_digit());
        let is_deep_turn = after_depth.len() == word.len() - 1 && is_one_turn(after_depth);
        let respelt: String = word.chars().map(respell).collect();
        let cause =
            if is_deep_turn || word.ends_with("++") || word.len() == 3 && word.ends_with("--") {
                Cause::OtherPuzzle(quote(word.chars()))
            } else if respelt != word && is_one_turn(&respelt) {
                Cause::Misspelt(quote(word.chars()), respelt)
            } else {
                Cause::NotAMove(quote(word.chars()))
            };
        self.fault(start, cause)
    }

    fn make_room(&self, more: usize, blamed: usize) -> Result<(), Error> {
        if more > MAX_MOVES - self.turns.len() - self.on_inverse.len() {
            return Err(self.fault(blamed, Cause::TooManyMoves));
        }
        Ok(())
    }

    fn peek(&self) -> Option<char> {
        self.ahead(0)
    }

    fn ahead(&self, count: usize) -> Option<char> {
        self.text.get(self.at + count).map(|&(_, character)| character)
    }

    fn take(&mut self, wanted: impl Fn(char) -> bool) -> Option<char> {
        let character = self.peek().filter(|&character| wanted(character))?;
        self.at += 1;
        Some(character)
    }

    fn fault(&self, at: usize, cause: Cause) -> Error {
        cause.at(self.text[at].0)
    }
}

fn invert(turns: &mut [Turn]) {
    turns.reverse();
    turns.iter_mut().for_each(|turn| *turn = turn.inverse());
}

/// The letter that was probably meant.
fn respell(letter: char) -> char {
    match letter {
        'X' | 'Y' | 'Z' | 'W' => letter.to_ascii_lowercase(),
        'm' | 'e' | 's' => letter.to_ascii_uppercase(),
        'i' => '\'',
        _ => letter,
    }
}

fn is_one_turn(word: &str) -> bool {
    let mut letters = word.chars();
    letters.next().and_then(Turn::from_letter).is_some()
        && matches!(letters.as_str(), "" | "'" | "2" | "w" | "w'" | "w2")
}
