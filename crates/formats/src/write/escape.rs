//! Keeping users' text as text: in terminals, in JSON and in spreadsheets.

use std::{
    borrow::Cow,
    fmt::{self, Write},
    io,
};

use serde::Serialize;

/// Whether a terminal or an editor would act on `c` rather than show it.
fn is_control(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Text that displays with its control characters spelled out, as `\n` or `\u{1b}`.
#[derive(Clone, Copy, Debug)]
pub struct Printable<T>(pub T);

impl<T: fmt::Display> fmt::Display for Printable<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.to_string().chars().try_for_each(|c| match is_control(c) {
            true => write!(f, "{}", c.escape_default()),
            false => f.write_char(c),
        })
    }
}

/// Whether `text` is printable ASCII that no format quotes. Without an early exit it vectorises.
fn is_plain(text: &str) -> bool {
    let special = |b: u8| !(b' '..=b'~').contains(&b) | matches!(b, b'"' | b'\\' | b',' | b';');
    !text.bytes().fold(false, |found, byte| found | special(byte))
}

/// Appends `text` for a terminal.
pub fn printable(text: &str, out: &mut Vec<u8>) {
    match is_plain(text) {
        true => out.extend_from_slice(text.as_bytes()),
        false => out.extend_from_slice(Printable(text).to_string().as_bytes()),
    }
}

/// Appends `value` as compact JSON.
#[inline]
pub fn json(value: &(impl Serialize + ?Sized), out: &mut Vec<u8>) {
    let written = value.serialize(&mut serde_json::Serializer::with_formatter(out, NoControls));
    written.expect("a record holds only what JSON can");
}

/// Escapes also the control characters that JSON itself allows in strings.
struct NoControls;

impl serde_json::ser::Formatter for NoControls {
    #[inline]
    fn write_string_fragment<W: io::Write + ?Sized>(
        &mut self,
        out: &mut W,
        fragment: &str,
    ) -> io::Result<()> {
        if fragment.bytes().fold(true, |all, byte| all & (byte < 0x7f)) {
            return out.write_all(fragment.as_bytes());
        }
        fragment.chars().try_for_each(|c| match is_control(c) {
            true => write!(out, "\\u{:04x}", u32::from(c)),
            false => write!(out, "{c}"),
        })
    }
}

/// Whether a cell gets a leading apostrophe. Text that already looks guarded gets another, so
/// that [`text_in`] is exact.
fn needs_guard(text: &str) -> bool {
    let start = text.trim_start_matches(|c: char| c == '\'' || c.is_whitespace() && !is_control(c));
    start.starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠'])
}

/// `text` with the characters that it spells out, if every backslash in it begins `\n`, `\r`, `\t`,
/// `\u{1b}` or `\\`. Any other text, such as `C:\Users\tom`, stands for itself.
fn unescape(text: &str) -> Option<String> {
    let (mut plain, mut rest) = (String::new(), text);
    while let Some((before, escape)) = rest.split_once('\\') {
        let (character, after) = match escape.split_at_checked(1)? {
            ("n", after) => ('\n', after),
            ("r", after) => ('\r', after),
            ("t", after) => ('\t', after),
            ("\\", after) => ('\\', after),
            ("u", after) => {
                let (digits, after) = after.strip_prefix('{')?.split_once('}')?;
                let character = char::from_u32(u32::from_str_radix(digits, 16).ok()?);
                (character.filter(|&it| is_control(it))?, after)
            }
            _ => return None,
        };
        plain.push_str(before);
        plain.push(character);
        rest = after;
    }
    (rest.len() < text.len()).then(|| plain + rest)
}

/// The text that was written as `cell`: without the apostrophe that kept a spreadsheet from running
/// it, and with its line breaks.
pub fn text_in(cell: &str) -> Cow<'_, str> {
    let cell = cell.strip_prefix('\'').filter(|text| needs_guard(text)).unwrap_or(cell);
    unescape(cell).map_or(Cow::Borrowed(cell), Cow::Owned)
}

/// Appends `text` as a cell of CSV or TSV.
pub fn cell(text: &str, delimiter: u8, out: &mut Vec<u8>) {
    let guard = if needs_guard(text) { "'" } else { "" };
    if guard.is_empty() && is_plain(text) {
        return out.extend_from_slice(text.as_bytes());
    }
    // Backslashes are doubled only where the cell will be read as having escapes.
    let text = match text.contains(is_control) || unescape(text).is_some() {
        true => format!("{guard}{}", Printable(text.replace('\\', r"\\"))),
        false => format!("{guard}{text}"),
    };
    // Spreadsheets in many countries split CSV at semicolons, which could bare a formula.
    let quoted =
        if delimiter == b',' { text.contains([',', ';', '"']) } else { text.starts_with('"') };
    let text = if quoted { format!("\"{}\"", text.replace('"', "\"\"")) } else { text };
    out.extend_from_slice(text.as_bytes());
}
