//! What a piece of text looks like: a cube, a cube with a typo, words, or nothing at all.

use tripole_core::notation::{self, is_blank, is_prime};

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
        || line.starts_with("```") && !line.contains(' ')
        || is_rule
        || line.chars().all(|c| matches!(c, ',' | ';' | '"') || is_blank(c))
}

/// Whether `text` is a cube, however short.
pub fn is_cube(text: &str) -> bool {
    !trim(before_comment(text)).is_empty() && notation::parse(text, &Default::default()).is_ok()
}

/// Whether `text` is a cube, and could hardly be a group's letter, a code or a word.
pub fn is_plainly_cube(text: &str) -> bool {
    let marks = text.chars().filter(|&c| c.is_ascii_digit() || is_prime(c) || c == ' ').count();
    let faces = text.chars().filter(|c| "URFDLBM".contains(*c)).count();
    (text.len() >= 54 || faces >= 2 && marks >= 1) && is_cube(text)
}

/// Whether `text` was meant as a cube, with or without mistakes.
pub fn resembles_cube(text: &str) -> bool {
    let text = before_comment(text);
    resembles_moves(text) || resembles_unspaced_moves(text) || resembles_stickers(text)
}

fn resembles_moves(text: &str) -> bool {
    let is_move = |word: &str| {
        word.starts_with(['U', 'R', 'F', 'D', 'L', 'B', 'M'])
            && word.chars().count() <= 3
            && notation::parse_turns(word).is_ok()
    };
    let moves: Vec<bool> = words(text).take(100).map(is_move).collect();
    let count = moves.iter().filter(|&&is_move| is_move).count();
    count >= 2 && (2 * count >= moves.len() || moves.starts_with(&[true, true]))
}

fn resembles_unspaced_moves(text: &str) -> bool {
    let text = trim(text);
    let faces = text.chars().filter(|c| "URFDLB".contains(*c)).count();
    let suffixes = text.chars().filter(|&c| matches!(c, '1'..='3') || is_prime(c)).count();
    faces >= 4 && suffixes <= faces + 1 && 5 * (faces + suffixes) >= 4 * text.chars().count()
}

/// Whether `text` has about 54 symbols, nearly all of a few kinds.
pub fn resembles_stickers(text: &str) -> bool {
    let mut symbols: Vec<char> = words(text).flat_map(str::chars).take(80).collect();
    let count = symbols.len();
    symbols.sort_unstable();
    let common = symbols.chunk_by(|a, b| a == b).map(<[char]>::len).filter(|&run| run >= 6);
    (40..=70).contains(&count) && !text.contains(is_prime) && common.sum::<usize>() + 6 >= count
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
    words(text).all(|word| {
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
