//! The parts of a text that are no cube: blanks, comments, names and words.

use tripole_core::notation::{is_blank, is_prime};

/// `text` without blanks at its ends, nor the padding and end-of-file marks of old programs.
pub fn trim(text: &str) -> &str {
    text.trim_matches(|c| is_blank(c) || matches!(c, '\0' | '\x1a'))
}

pub fn is_comment(text: &str) -> bool {
    text.starts_with('#') && !is_error_value(text) || text.starts_with("//")
}

/// Whether `text` starts with a spreadsheet's error in any language: `#N/A`, `#REF!`, `#NAME?`, `#NV`.
pub fn is_error_value(text: &str) -> bool {
    let word = text.split([',', ';', '\t']).next().and_then(|cell| trim(cell).strip_prefix('#'));
    word.is_some_and(|word| {
        let is_marked = word.ends_with(['!', '?']) || word.contains('/') || word == "NV";
        is_marked && !word.contains(|c: char| c.is_lowercase() || c == ' ')
    })
}

/// `text` up to its comment.
pub fn before_comment(text: &str) -> &str {
    let end = [text.find('#'), text.find("//")].into_iter().flatten().min();
    &text[..end.unwrap_or(text.len())]
}

/// A line that carries nothing: blank, a comment, a code fence, a rule or bare separators.
pub fn is_noise(line: &str) -> bool {
    let line = trim(line);
    // 54 dashes are gray stickers.
    let is_rule =
        line.len() >= 3 && line.len() != 54 && line.chars().all(|c| "-=_|:+ ".contains(c));
    is_comment(line)
        || line.starts_with("/*") && line.find("*/").is_some_and(|end| end + 2 == line.len())
        || line.starts_with("```") && !line.contains(' ')
        || line.starts_with("sep=")
        || is_rule
        || line.chars().all(|c| matches!(c, ',' | ';' | '"') || is_blank(c))
}

/// Whether `text` has a word of some language in it.
pub fn has_words(text: &str) -> bool {
    text.split(|c: char| !c.is_alphabetic()).any(|word| {
        !word.is_ascii() && !word.chars().any(is_prime)
            || word.len() >= 3
                && word.chars().filter(|c| !"URFDLBurfdlbw".contains(*c)).count() >= 2
    })
}

/// Whether `word` is a number, a time, or part of a date.
pub fn is_figures(word: &str) -> bool {
    let word = word.trim_start_matches('(').trim_end_matches('s');
    word.starts_with(|c: char| c.is_ascii_digit())
        && word.chars().all(|c| c.is_ascii_digit() || ".,:+=()/-TZ".contains(c))
}

/// The start of a name as it is compared, with only its letters and digits: `Event ID` is `eventid`.
pub fn folded(name: &str) -> String {
    let kept = name.chars().filter_map(|character| match character {
        '×' | '*' => Some('x'),
        '０'..='９' => char::from_digit(u32::from(character) - u32::from('０'), 10),
        _ => character.is_ascii_alphanumeric().then(|| character.to_ascii_lowercase()),
    });
    let mut folded = String::with_capacity(32);
    folded.extend(kept.take(32));
    folded
}

/// The start of a name from a file, short enough for a message.
pub fn brief(name: &str) -> String {
    name.chars().take(40).collect()
}
