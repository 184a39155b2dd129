//! Any bytes are read to an end, and nothing follows an error.
#![no_main]

use std::io::Cursor;

use tripole_formats::read::{Options, Reader};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut reader = Reader::from_stream("fuzz", Cursor::new(bytes.to_vec()), &Options::default());
    while let Some(item) = reader.next() {
        match item {
            Ok(entry) => drop(entry.position()),
            Err(error) => {
                assert!(!error.to_string().contains(char::is_control));
                assert!(reader.next().is_none());
            }
        }
    }
});
