//! Telling text from binary data, and turning UTF-16 and Windows-1252 into UTF-8.

use std::io::{Cursor, Read};

use encoding_rs::{UTF_16BE, UTF_16LE, WINDOWS_1252};
use encoding_rs_io::DecodeReaderBytesBuilder;

/// Signatures of files that get mistaken for text, and what to say about each.
const SIGNATURES: [(&[u8], &str); 7] = [
    (b"%PDF-", "this is a PDF file, not text; TNoodle's zip archive has its scrambles as text"),
    (b"\xd0\xcf\x11\xe0", "this is a binary office document; unpack it first"),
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

/// A line or a JSON value as text: UTF-8 if it is that, and else Windows-1252.
pub fn decode(bytes: Vec<u8>) -> String {
    String::from_utf8(bytes).unwrap_or_else(|error| {
        WINDOWS_1252.decode_without_bom_handling(error.as_bytes()).0.into_owned()
    })
}

/// Whether more bytes than `start` are needed to know the encoding.
pub fn is_undecided(start: &[u8]) -> bool {
    matches!(start, [] | [0xef, 0xbb]) || matches!(start, [only] if !b"\r\n".contains(only))
}

/// All the bytes, with no byte-order mark, and in UTF-8 if they were in UTF-16.
pub fn without_utf16(mut start: Vec<u8>, rest: Box<dyn Read + Send>) -> Box<dyn Read + Send> {
    let (encoding, mark) = encoding_rs::Encoding::for_bom(&start).unzip();
    // No library tells UTF-16 without a mark, which shows in the zero half of each ASCII character.
    let encoding = encoding.or(match start[..] {
        [9..=126, 0] | [9..=126, 0, _] | [9..=126, 0, 9..=126, 0, ..] => Some(UTF_16LE),
        [0, 9..=126] | [0, 9..=126, _] | [0, 9..=126, 0, 9..=126, ..] => Some(UTF_16BE),
        _ => None,
    });
    start.drain(..mark.unwrap_or(0));
    let bytes = Cursor::new(start).chain(rest);
    match encoding.filter(|&encoding| encoding != encoding_rs::UTF_8) {
        // The decoder's own search for a mark would wait for more than a pipe's first line.
        Some(_) => Box::new(
            DecodeReaderBytesBuilder::new().encoding(encoding).bom_sniffing(false).build(bytes),
        ),
        None => Box::new(bytes),
    }
}
