//! A file's text as UTF-8, for readers of other things than cubes.

use std::io::{self, Cursor, Read};

use flate2::read::MultiGzDecoder;

use super::{encoding, text::first_bytes};

const GZIP: &[u8] = b"\x1f\x8b";

/// Takes `bytes` out of gzip and out of UTF-16, if they are in either.
pub fn decoded(mut bytes: Box<dyn Read + Send>) -> io::Result<Box<dyn Read + Send>> {
    let mut start = first_bytes(&mut bytes, encoding::is_undecided)?;
    if start.starts_with(GZIP) {
        bytes = Box::new(MultiGzDecoder::new(Cursor::new(start).chain(bytes)));
        start = first_bytes(&mut bytes, encoding::is_undecided)?;
    }
    Ok(encoding::without_utf16(start, bytes))
}
