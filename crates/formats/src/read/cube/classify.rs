//! The one test of whether a text is a cube.

use tripole_core::notation::{self, is_blank, is_piece, is_prime};
use tripole_registry::MEGAMINX;

use super::pattern;
use crate::read::{
    options::Options,
    puzzle::{Puzzles, own_notation},
    words::{before_comment, trim},
};

/// No built-in puzzle has more stickers than the Megaminx.
const MAX_STICKERS: usize = MEGAMINX.faces.len() * MEGAMINX.stickers_per_face;

/// How much a text is like a cube, from the least to the most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Class {
    Empty,
    /// Words, numbers and all else.
    Text,
    /// It may be moves, but as well a name: `R2`, `Ub`, `F2L`, `UBL R`.
    Code,
    /// A cube with a mistake in it, or a scramble in another puzzle's notation.
    Typo,
    /// Several moves, or a position.
    Cube,
}

pub fn classify(whole: &str, options: &Options) -> Class {
    let text = trim(before_comment(whole));
    let puzzles = &options.puzzles;
    let is_valid = || match puzzles.has_own_moves() {
        false => notation::parse(whole, &options.notation()).is_ok(),
        true => words(text).all(|word| is_move(word, puzzles) || word.chars().all(is_suffix)),
    };
    let is_joint = |c: char| is_blank(c) || is_prime(c) || matches!(c, ',' | ':' | '_');
    let is_one_word = || {
        (text.len() < 8 || puzzles.has_own_moves())
            && !text.trim_end_matches(|c| is_prime(c) || c == ',').contains(is_joint)
    };
    let names_a_piece =
        || !puzzles.has_own_moves() && !text.contains(is_suffix) && words(text).any(is_piece);
    if text.is_empty() {
        Class::Empty
    } else if text.len() > notation::MAX_BYTES {
        Class::Text
    } else if pattern::is_pattern(text) {
        Class::Cube
    } else if text.len() < 40 && names_a_piece() {
        Class::Code
    } else if (text.len() >= 54 || text.contains(char::is_alphabetic)) && is_valid() {
        if is_one_word() { Class::Code } else { Class::Cube }
    } else if resembles_moves(text, puzzles) || resembles_stickers(text) {
        Class::Typo
    } else {
        own_notation(text).map_or(Class::Text, |_| Class::Typo)
    }
}

/// Whether a text that is passed over is a cube, or has a few moves in a row somewhere.
pub fn holds_cube(text: &str, options: &Options) -> bool {
    let puzzles = &options.puzzles;
    // Most cells are one short word or number, which this spares the parser.
    if text.len() < 5 || text.len() < 24 && !text.contains([' ', '[', '\'', '_']) {
        return false;
    }
    let mut run = 0;
    let has_run = text.split(|c| is_blank(c) || ",;|()[]:\"=".contains(c)).any(|word| {
        run = if is_move(word, puzzles) { run + 1 } else { run * usize::from(word.is_empty()) };
        run >= 4 || word.len() == 54 && classify(word, options) == Class::Cube
    });
    has_run || classify(text, options) == Class::Cube
}

/// Whether each word of `text` has the shape of a move, such as `R2` or `Q'`.
pub fn is_shaped_like_moves(text: &str) -> bool {
    let is_shaped = |word| has_amount(word, |c| c.is_ascii_uppercase());
    words(text).next().is_some() && words(text).all(is_shaped)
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

/// Whether `text` has about 54 symbols, nearly all of a few kinds, or another puzzle's letters.
pub fn resembles_stickers(text: &str) -> bool {
    if text.len() < 24 || text.contains(is_prime) {
        return false;
    }
    if (50..=58).contains(&count_numbers(text)) {
        return true;
    }
    let mut symbols: Vec<char> = words(text).flat_map(str::chars).take(MAX_STICKERS + 1).collect();
    let has_whole_faces = || words(text).all(|word| word.len() >= 4);
    let letters = String::from_iter(&symbols);
    if tripole_registry::ALL.iter().any(|puzzle| puzzle.is_stickers(&letters)) && has_whole_faces()
    {
        return true;
    }
    symbols.sort_unstable();
    let runs = || symbols.chunk_by(|a, b| a == b).map(<[char]>::len);
    match symbols.len() {
        24 | 30 | 36 => runs().count() <= 6 && has_whole_faces(),
        count @ 40..=70 => runs().filter(|&run| run >= 6).sum::<usize>() + 6 >= count,
        _ => false,
    }
}

/// How many numbers `text` has, if it has nothing else but what NumPy prints around them.
pub fn count_numbers(text: &str) -> usize {
    let numbers = words(text).filter(|word| !["array", "tensor"].contains(word));
    let numbers = numbers.take_while(|word| !word.starts_with("dtype"));
    numbers.take(100).try_fold(0, |count, word| word.parse::<f32>().map(|_| count + 1)).unwrap_or(0)
}

/// Whether half the words are moves, or the first two, or nearly all the characters.
fn resembles_moves(text: &str, puzzles: &Puzzles) -> bool {
    let fits = |word| is_move(word, puzzles) || is_piece(word);
    let fits: Vec<bool> = words(text).take(100).map(fits).collect();
    let count = fits.iter().filter(|&&fits| fits).count();
    let faces = text.chars().filter(|c| "URFDLB".contains(*c)).count();
    let amounts = text.chars().filter(|&c| matches!(c, '1'..='3' | '-') || is_prime(c)).count();
    count >= 2 && (2 * count >= fits.len() || fits[..2] == [true; 2])
        || faces >= 4 && amounts <= faces + 1 && 5 * (faces + amounts) >= 4 * text.chars().count()
}

fn is_move(word: &str, puzzles: &Puzzles) -> bool {
    let is_amount = |rest: &str| rest.chars().all(|c| is_suffix(c) || matches!(c, '+' | '-'));
    match puzzles.has_own_moves() {
        true => puzzles.any_own_move(|name| word.strip_prefix(name).is_some_and(is_amount)),
        false => has_amount(word, |c| "URFDLBM".contains(c)),
    }
}

/// Whether `word` is such a letter and no more than an amount.
fn has_amount(word: &str, is_letter: fn(char) -> bool) -> bool {
    let amount = word.strip_prefix(is_letter).map(|rest| rest.trim_start_matches('w'));
    amount.is_some_and(|amount| amount.chars().count() <= 2 && amount.chars().all(is_suffix))
}

fn is_suffix(character: char) -> bool {
    character.is_ascii_digit() || is_prime(character)
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c| is_blank(c) || ",|()[]:".contains(c)).filter(|word| !word.is_empty())
}
