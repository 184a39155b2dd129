//! Taking bytes out of gzip and out of UTF-16.

use std::io::{self, Cursor, Read};

use encoding_rs::Encoding;
use encoding_rs_io::DecodeReaderBytesBuilder;
use flate2::read::MultiGzDecoder;

use super::source::Stream;

/// The first bytes, which tell a file's kind, and all the bytes again.
pub fn peek(mut bytes: Stream) -> io::Result<(Vec<u8>, Stream)> {
    let mut start = Vec::new();
    // A pipe's first line may be shorter than a signature, and its writer be waiting.
    while start.len() < 5 && !start.ends_with(b"\n") {
        if bytes.by_ref().take(1).read_to_end(&mut start)? == 0 {
            // A terminal's end of input is said only once.
            bytes = Box::new(io::empty());
            break;
        }
    }
    Ok((start.clone(), Box::new(Cursor::new(start).chain(bytes))))
}

/// `bytes` unpacked, with no byte-order mark, and in UTF-8 if they had one.
pub fn decoded(bytes: Stream) -> io::Result<Stream> {
    let (mut start, mut bytes) = peek(bytes)?;
    if start.starts_with(b"\x1f\x8b") {
        (start, bytes) = peek(Box::new(MultiGzDecoder::new(bytes)))?;
    }
    Ok(match Encoding::for_bom(&start) {
        Some(_) => Box::new(
            DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(bytes),
        ),
        None => bytes,
    })
}
