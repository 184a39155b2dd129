//! The text of a file that an option names.

use std::{fs::File, io, io::Read};

/// The text at `path`, in UTF-8 or, with a byte-order mark, in UTF-16. The mark is dropped.
pub(crate) fn read(path: &str, most_bytes: usize) -> io::Result<String> {
    let mut bytes = Vec::new();
    if File::open(path)?.take(most_bytes as u64 + 1).read_to_end(&mut bytes)? > most_bytes {
        let cause = format!("it is over {} MiB", most_bytes >> 20);
        return Err(io::Error::new(io::ErrorKind::FileTooLarge, cause));
    }
    Ok(encoding_rs::UTF_8.decode(&bytes).0.into_owned())
}
