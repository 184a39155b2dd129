//! Cutting one JSON value out of the text, within the limits and without reading past its end.

use super::value::Value;
use crate::read::{MAX_JSON_BYTES, MAX_JSON_DEPTH, encoding, error::Fault, memory, text::Text};

/// Line breaks are counted in blocks of this many bytes.
const BLOCK: usize = 256;

/// The text of one value, which may be broken. Its lines end in LF.
pub struct Frame {
    pub text: String,
    /// The line that it starts on.
    pub line: u64,
    /// How many line breaks there are up to the end of each block.
    breaks: Vec<u32>,
    /// The file ended before the value did.
    pub ends_the_file: bool,
}

impl Frame {
    /// Reads the array or object that starts here. With `one_line`, a line's end is the value's.
    pub fn read(text: &mut Text, one_line: bool) -> Result<Frame, Fault> {
        let mut frame = Frame {
            text: String::new(),
            line: text.line,
            breaks: Vec::new(),
            ends_the_file: false,
        };
        let mut scanner = Scanner::default();
        let mut at_line_start = false;
        loop {
            let waiting = text.peek(1)?;
            if waiting.is_empty() {
                frame.ends_the_file = !at_line_start;
                break;
            }
            if at_line_start && waiting[0] == b'{' && scanner.wants_a_key() {
                // The line before was a record that is cut short.
                break;
            }
            if scanner.kept.len() >= memory::UNCHECKED {
                // `NaN` grows by a byte when it is mended.
                scanner
                    .kept
                    .try_reserve(4 * waiting.len() + 1)
                    .map_err(|_| memory::too_large().at(frame.line))?;
            }
            let (count, stop) = scanner.scan(waiting);
            text.consume(count);
            at_line_start = false;
            if scanner.kept.len() > MAX_JSON_BYTES {
                let limit = MAX_JSON_BYTES >> 20;
                let cause = format!(
                    "the JSON value is bigger than the limit of {limit} MiB; JSON Lines may be of any size"
                );
                return Err(Fault::new(cause).at(frame.line));
            }
            match stop {
                None => {}
                Some(Stop::Closed) => break,
                Some(Stop::TooDeep) => {
                    let cause = format!("the JSON nests deeper than the limit of {MAX_JSON_DEPTH}");
                    return Err(Fault::new(cause).at(text.line));
                }
                Some(Stop::LineEnd) if one_line || scanner.in_string => break,
                Some(Stop::LineEnd) => {
                    text.end_line();
                    scanner.kept.push(b'\n');
                    at_line_start = true;
                }
            }
        }
        scanner.kept.shrink_to_fit();
        // The text is copied if it is not UTF-8, and so is a string with escapes.
        memory::check(scanner.kept.len()).map_err(|fault| fault.at(frame.line))?;
        frame.text = encoding::decode(scanner.kept);
        let blocks = frame.text.trim_end().as_bytes().chunks(BLOCK);
        let running = blocks.scan(0, |sum, block| {
            *sum += count_breaks(block) as u32;
            Some(*sum)
        });
        frame.breaks = running.collect();
        Ok(frame)
    }

    /// How many lines it has.
    pub fn lines(&self) -> usize {
        self.breaks.last().map_or(0, |&count| count as usize) + 1
    }

    /// Where `part` starts, or 0 if it is not a slice of this text.
    pub fn offset_of(&self, part: &str) -> usize {
        let offset = part.as_ptr().addr().wrapping_sub(self.text.as_ptr().addr());
        if offset < self.text.len() { offset } else { 0 }
    }

    /// The line of `part`, or the first line if it is not a slice of this text.
    pub fn line_of(&self, part: &str) -> u64 {
        let offset = if self.lines() == 1 { 0 } else { self.offset_of(part) };
        let earlier = self.breaks[..offset / BLOCK].last().map_or(0, |&count| u64::from(count));
        self.line
            + earlier
            + count_breaks(&self.text.as_bytes()[offset / BLOCK * BLOCK..offset]) as u64
    }

    /// The key of the field that has `value`.
    pub fn key_of(&self, value: Value) -> Value<'_> {
        let before =
            self.text[..self.offset_of(value.0)].trim_end().trim_end_matches(':').trim_end();
        let inside = before.strip_suffix('"').unwrap_or(before);
        let opener = inside.rmatch_indices('"').find(|&(at, _)| !inside[..at].ends_with('\\'));
        Value(&before[opener.map_or(0, |(at, _)| at)..])
    }

    /// The line of a syntax error in the file, and its cause.
    pub fn explain(&self, error: &serde_json::Error) -> (u64, String) {
        let line = self.line + error.line().clamp(1, self.lines()) as u64 - 1;
        if error.is_eof() {
            return (line, "the JSON is truncated, or a quote or bracket is not closed".into());
        }
        let message = error.to_string();
        let what = message.split(" at line ").next().unwrap_or_default();
        (line, format!("column {}: the JSON is broken: {what}", error.column()))
    }
}

fn count_breaks(bytes: &[u8]) -> usize {
    memchr::memchr_iter(b'\n', bytes).count()
}

enum Stop {
    Closed,
    LineEnd,
    TooDeep,
}

/// Follows strings and brackets, and mends what Python and people write but JSON forbids: `NaN`,
/// `Infinity` and a comma before a closing bracket.
#[derive(Default)]
struct Scanner {
    kept: Vec<u8>,
    open: Vec<u8>,
    in_string: bool,
    after_backslash: bool,
    in_non_number: bool,
}

impl Scanner {
    /// Keeps bytes up to a stop, and tells how many it used.
    fn scan(&mut self, bytes: &[u8]) -> (usize, Option<Stop>) {
        self.kept.reserve(bytes.len().min(256));
        for (at, &byte) in bytes.iter().enumerate() {
            self.in_non_number &= byte.is_ascii_alphabetic();
            match byte {
                b'\r' | b'\n' => return (at, Some(Stop::LineEnd)),
                _ if self.in_string => {
                    self.in_string = byte != b'"' || self.after_backslash;
                    self.after_backslash = byte == b'\\' && !self.after_backslash;
                }
                _ if self.in_non_number => continue,
                b'"' => self.in_string = true,
                b'{' | b'[' if self.open.len() == MAX_JSON_DEPTH => {
                    return (at, Some(Stop::TooDeep));
                }
                b'{' | b'[' => self.open.push(byte),
                b'}' | b']' => {
                    self.blank_last(b',');
                    self.open.pop();
                }
                b'N' | b'I' => {
                    self.blank_last(b'-');
                    self.kept.extend(b"null");
                    self.in_non_number = true;
                    continue;
                }
                _ => {}
            }
            self.kept.push(byte);
            if self.open.is_empty() {
                return (at + 1, Some(Stop::Closed));
            }
        }
        (bytes.len(), None)
    }

    fn blank_last(&mut self, unwanted: u8) {
        let last = self.kept.iter_mut().rfind(|byte| !byte.is_ascii_whitespace());
        if let Some(last) = last.filter(|last| **last == unwanted) {
            *last = b' ';
        }
    }

    /// Whether we are in an object, and not after a colon.
    fn wants_a_key(&self) -> bool {
        self.open.last() == Some(&b'{') && !self.kept.trim_ascii_end().ends_with(b":")
    }
}
