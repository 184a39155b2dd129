//! Any bytes are read to an end, and nothing follows an error.
#![no_main]

use tripole_formats::read::{Keep, Options, Puzzles, Reader};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let options = Options { keep: Keep::All, puzzles: Puzzles::All, ..Options::default() };
    // A pipe is guessed from fewer lines than a file.
    let mut reader = match bytes.len() % 2 {
        0 => Reader::from_bytes("fuzz", bytes.to_vec(), &options),
        _ => Reader::from_stream("fuzz", std::io::Cursor::new(bytes.to_vec()), &options),
    };
    while let Some(item) = reader.next() {
        match item {
            Ok(entry) => drop(entry.position()),
            Err(error) => {
                assert!(!error.to_string().contains(char::is_control));
                assert!(reader.next().is_none());
            }
        }
    }
    assert!(reader.notes().all(|note| !note.to_string().contains(char::is_control)));
});
