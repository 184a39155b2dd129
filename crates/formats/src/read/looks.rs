//! What a piece of text looks like: a cube, a cube with a typo, words, or nothing at all.

use std::borrow::Cow;

use tripole_core::{
    Cube, Position,
    notation::{self, is_blank, is_prime},
};

use super::pattern;

/// `text` without blanks at its ends, nor the padding and end-of-file marks of old programs.
pub fn trim(text: &str) -> &str {
    text.trim_matches(|c| is_blank(c) || matches!(c, '\0' | '\x1a'))
}

pub fn is_comment(text: &str) -> bool {
    text.starts_with('#') || text.starts_with("//")
}

/// `text` up to its comment.
pub fn before_comment(text: &str) -> &str {
    let end = [text.find('#'), text.find("//")].into_iter().flatten().min();
    &text[..end.unwrap_or(text.len())]
}

/// A line that carries nothing: blank, a comment, a code fence, a rule or bare separators.
pub fn is_noise(line: &str) -> bool {
    let line = trim(line);
    let is_rule =
        line.len() >= 3 && line.len() != 54 && line.chars().all(|c| "-=_|:+ ".contains(c));
    is_comment(line)
        || line.starts_with("/*") && line.find("*/").is_some_and(|end| end + 2 == line.len())
        || line.starts_with("```") && !line.contains(' ')
        || is_rule
        || line.chars().all(|c| matches!(c, ',' | ';' | '"') || is_blank(c))
}

/// Judges texts by the moves of the puzzle that is being read.
#[derive(Clone, Copy)]
pub struct Looks<'a> {
    /// The moves of a puzzle that the user has defined. The others' scrambles all look like the 3x3x3's.
    pub moves: Option<&'a [String]>,
}

impl Looks<'_> {
    /// Whether `text` is a cube, however short.
    pub fn is_cube(self, text: &str) -> bool {
        let start = trim(before_comment(text));
        !start.is_empty()
            && (pattern::is_pattern(start)
                || match self.moves {
                    None => notation::parse(text, &Default::default()).is_ok(),
                    Some(_) => {
                        words(start).any(|word| self.is_move(word))
                            && words(start)
                                .all(|word| self.is_move(word) || word.chars().all(is_suffix))
                    }
                })
    }

    /// Whether `text` is a cube, and could hardly be a group's letter, a code, a word or a list of pieces.
    pub fn is_plainly_cube(self, text: &str) -> bool {
        let has_moves = match self.moves {
            Some(_) => words(text).nth(1).is_some(),
            None => {
                let faces = text.bytes().filter(|byte| b"URFDLBM".contains(byte)).count();
                faces >= 2 && text.contains(|c| is_suffix(c) || matches!(c, ' ' | '[' | '_'))
                    || words(text).nth(2).is_some() && text.contains(is_prime)
            }
        };
        (text.len() >= 54 || has_moves) && self.is_cube(text) && !names_pieces(text)
    }

    /// Whether `text` was meant as a cube, with or without mistakes.
    pub fn resembles_cube(self, text: &str) -> bool {
        let text = before_comment(text);
        self.resembles_moves(text)
            || self.moves.is_none() && (resembles_unspaced_moves(text) || resembles_stickers(text))
    }

    /// Whether `text` is a cube, or resembles one.
    pub fn seems_a_cube(self, text: &str) -> bool {
        self.resembles_cube(text) || self.is_cube(text)
    }

    /// The same, but for bare letters, which among cubes are more likely a label.
    pub fn is_meant_as_cube(self, text: &str) -> bool {
        let has_marks = text.len() >= 54 || !text.chars().all(char::is_alphabetic);
        (self.resembles_cube(text) || has_marks && self.is_cube(text)) && !is_code(text)
    }

    /// Whether `text` is a cube wherever it stands: longer than a code such as `F2L`, and no prose.
    pub fn is_sequence(self, text: &str) -> bool {
        let is_long = text.len() >= 8 || text.contains([' ', '[']);
        let has_typo = || {
            text.len() >= 12 && !has_words(text) && self.resembles_cube(text) && !names_pieces(text)
        };
        is_long && (self.is_plainly_cube(text) || has_typo())
    }

    /// Whether `text` is a cube of more than two moves, or has a few moves in a row somewhere.
    pub fn holds_cube(self, text: &str) -> bool {
        // Most cells are a single word or number, which this spares the parser.
        let is_in_no_move =
            |byte: u8| byte.is_ascii_alphabetic() && !b"URFDLBurfdlbMESxyzwv".contains(&byte);
        let is_one_word = text.len() < 40
            && text.bytes().all(|byte| byte.is_ascii_alphanumeric() || b".-+".contains(&byte));
        let is_no_move = || {
            text.bytes().any(is_in_no_move) || !text.bytes().any(|byte| byte.is_ascii_alphabetic())
        };
        if text.len() < 5 || is_one_word && self.moves.is_none() && is_no_move() {
            return false;
        }
        let mut run = 0;
        let has_run = text.split(|c| is_blank(c) || ",;|()[]:\"=".contains(c)).any(|word| {
            run = if self.is_move(word) {
                run + 1
            } else if word.is_empty() {
                run
            } else {
                0
            };
            run >= 4 || word.len() == 54 && self.is_cube(word)
        });
        has_run || self.is_sequence(text)
    }

    /// Whether one of several `cubes` in a record is there as the solution of the first, going by
    /// the `names` of its fields or by the moves.
    pub fn has_solution<'t>(
        self,
        names: &[Cow<str>],
        mut cubes: impl Iterator<Item = &'t str>,
    ) -> bool {
        let first = cubes.next().unwrap_or_default();
        let solves = |moves| {
            notation::parse(&format!("{first} {moves}"), &Default::default())
                == Ok(Position::Whole(Cube::SOLVED))
        };
        let is_named = |name: &Cow<str>| {
            ["solution", "recon"].iter().any(|it| name.to_lowercase().contains(it))
        };
        // Among many cubes, one may well undo another.
        let others: Vec<&str> = cubes.take(3).collect();
        others.len() < 3
            && (names.iter().any(is_named)
                || self.moves.is_none() && others.into_iter().any(solves))
    }

    fn resembles_moves(self, text: &str) -> bool {
        let (mut all, mut count, mut starts_well) = (0, 0, false);
        for word in words(text).take(100) {
            all += 1;
            count += usize::from(self.is_move(word));
            starts_well |= (all, count) == (2, 2);
        }
        count >= 2 && (2 * count >= all || starts_well)
    }

    fn is_move(self, word: &str) -> bool {
        if let Some(moves) = self.moves {
            return moves.iter().any(|name| {
                word.strip_prefix(name).is_some_and(|rest| rest.chars().all(is_suffix))
            });
        }
        word.starts_with(['U', 'R', 'F', 'D', 'L', 'B', 'M'])
            && word.chars().nth(3).is_none()
            && (matches!(&word[1..], "" | "'" | "2") || notation::parse_turns(word).is_ok())
    }
}

/// Whether `text` is a label as blindfold solvers write them: `A`, `UBL`, `A (UBL)`.
pub fn is_code(text: &str) -> bool {
    let is_short = |word: &str| word.len() <= 3 && word.chars().all(|c| c.is_ascii_alphabetic());
    match text.strip_suffix(')').and_then(|text| text.split_once('(')) {
        Some((first, second)) => {
            let words = [first.trim_end(), second];
            words.into_iter().all(is_short) && words.into_iter().any(notation::is_piece)
        }
        None => is_short(text),
    }
}

fn names_pieces(text: &str) -> bool {
    is_code(text) || notation::looks_like_cycles(text)
}

fn is_suffix(character: char) -> bool {
    character.is_ascii_digit() || is_prime(character)
}

fn resembles_unspaced_moves(text: &str) -> bool {
    let text = trim(text);
    let faces = text.chars().filter(|c| "URFDLB".contains(*c)).count();
    let suffixes = text.chars().filter(|&c| matches!(c, '1'..='3' | '-') || is_prime(c)).count();
    faces >= 4 && suffixes <= faces + 1 && 5 * (faces + suffixes) >= 4 * text.chars().count()
}

/// Whether `text` has about 54 symbols, nearly all of a few kinds.
pub fn resembles_stickers(text: &str) -> bool {
    if text.len() < 40 || text.contains(is_prime) {
        return false;
    }
    let mut symbols: Vec<char> = words(text).flat_map(str::chars).take(80).collect();
    let count = symbols.len();
    symbols.sort_unstable();
    let common = symbols.chunk_by(|a, b| a == b).map(<[char]>::len).filter(|&run| run >= 6);
    (40..=70).contains(&count) && common.sum::<usize>() + 6 >= count
}

/// Whether `text` has a word of some language in it.
pub fn has_words(text: &str) -> bool {
    text.split(|c: char| !c.is_alphabetic()).any(|word| {
        !word.is_ascii() && !word.chars().any(is_prime)
            || word.len() >= 3
                && word.chars().filter(|c| !"URFDLBurfdlbw".contains(*c)).count() >= 2
    })
}

/// Whether each word of `text` has the shape of a move, such as `R2` or `Q'`.
pub fn is_shaped_like_moves(text: &str) -> bool {
    words(text).next().is_some()
        && words(text).all(|word| {
            let suffix = word.strip_prefix(|c: char| c.is_ascii_uppercase());
            suffix.is_some_and(|suffix| {
                suffix.chars().count() <= 2
                    && suffix.chars().all(|c| c.is_ascii_digit() || is_prime(c) || c == 'w')
            })
        })
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c| is_blank(c) || ",|()[]:".contains(c)).filter(|word| !word.is_empty())
}
