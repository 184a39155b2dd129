//! Telling text from binary data, and turning UTF-16 and Windows-1252 into UTF-8.

use std::io::{self, Cursor, Read};

/// Signatures of files that get mistaken for text, and what to say about each.
const SIGNATURES: [(&[u8], &str); 7] = [
    (b"%PDF-", "this is a PDF file, not text; TNoodle's zip archive has its scrambles as text"),
    (b"\xd0\xcf\x11\xe0", "this is a binary office document; save it as CSV or as plain text"),
    (b"{\\rtf", "this is rich text; save it as plain text"),
    (b"\xfd7zXZ", "this is a binary xz file; unpack it first, or use gzip"),
    (b"\x28\xb5\x2f\xfd", "this is a binary zstd file; unpack it first, or use gzip"),
    (b"BZh9", "this is a binary bzip2 file; unpack it first, or use gzip"),
    (b"\x89PNG", "this is a binary image file, not text"),
];

/// Why the file that begins with `start`, in UTF-8 or Windows-1252, is not text.
pub fn why_not_text(start: &[u8]) -> Option<&'static str> {
    if let Some(&(_, why)) = SIGNATURES.iter().find(|(magic, _)| start.starts_with(magic)) {
        return Some(why);
    }
    // A tenth of random bytes are such controls. A few strays in a note don't make a file binary.
    let start = &start[..start.len().min(4096)];
    let strays = start.iter().filter(|byte| matches!(byte, 0..=8 | 14..=25 | 28..=31)).count();
    let is_binary = strays * 20 > start.len() && (strays >= 8 || strays * 4 >= start.len());
    is_binary.then_some("this is a binary file, not text")
}

/// `bytes` as text: UTF-8 where it is that, and Windows-1252 where it is not.
pub fn decode(bytes: Vec<u8>) -> String {
    String::from_utf8(bytes).unwrap_or_else(|error| {
        let mut text = String::new();
        for chunk in error.as_bytes().utf8_chunks() {
            text.push_str(chunk.valid());
            text.extend(chunk.invalid().iter().map(|&byte| windows_1252(byte)));
        }
        text
    })
}

fn windows_1252(byte: u8) -> char {
    /// Bytes 128 to 159, the only ones that are not their own code point.
    const OWN: &str = "€\u{81}‚ƒ„…†‡ˆ‰Š‹Œ\u{8d}Ž\u{8f}\u{90}‘’“”•–—˜™š›œ\u{9d}žŸ";
    byte.checked_sub(128).and_then(|nth| OWN.chars().nth(nth.into())).unwrap_or(byte.into())
}

/// Whether more bytes than `start` are needed to know the encoding.
pub fn is_undecided(start: &[u8]) -> bool {
    matches!(start, [] | [0xef, 0xbb]) || matches!(start, [only] if !b"\r\n".contains(only))
}

/// All the bytes, with no byte-order mark, and in UTF-8 if they were in UTF-16.
pub fn without_utf16(start: Vec<u8>, rest: Box<dyn Read + Send>) -> Box<dyn Read + Send> {
    let (mark, unit): (u64, Option<Unit>) = match start[..] {
        [0xef, 0xbb, 0xbf, ..] => (3, None),
        [0xff, 0xfe, ..] => (2, Some(u16::from_le_bytes)),
        [0xfe, 0xff, ..] => (2, Some(u16::from_be_bytes)),
        [9..=126, 0] | [9..=126, 0, _] | [9..=126, 0, 9..=126, 0, ..] => {
            (0, Some(u16::from_le_bytes))
        }
        [0, 9..=126] | [0, 9..=126, _] | [0, 9..=126, 0, 9..=126, ..] => {
            (0, Some(u16::from_be_bytes))
        }
        _ => (0, None),
    };
    let mut start = Cursor::new(start);
    start.set_position(mark);
    let bytes = start.chain(rest);
    match unit {
        Some(unit) => Box::new(Utf16 { bytes, unit, held: Vec::new() }),
        None => Box::new(bytes),
    }
}

/// Makes a UTF-16 code unit from its two bytes.
type Unit = fn([u8; 2]) -> u16;

/// Reads UTF-16 as UTF-8, into buffers of more than a few bytes.
struct Utf16<R> {
    bytes: R,
    unit: Unit,
    /// The start of a character whose end has not arrived.
    held: Vec<u8>,
}

impl<R: Read> Read for Utf16<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            // Two bytes become three at the most, so this much always fits.
            let room = buffer.len() / 2;
            let count = self.bytes.read(&mut buffer[..room])?;
            if count == 0 {
                return Ok(0);
            }
            self.held.extend_from_slice(&buffer[..count]);
            let mut units: Vec<u16> =
                self.held.as_chunks().0.iter().map(|&pair| (self.unit)(pair)).collect();
            units.pop_if(|last| (0xd800..0xdc00).contains(last));
            self.held.drain(..2 * units.len());
            let text = String::from_utf16_lossy(&units);
            if !text.is_empty() {
                buffer[..text.len()].copy_from_slice(text.as_bytes());
                return Ok(text.len());
            }
        }
    }
}
