//! Any text is a cube that reads back from its stickers, or an error that is safe to print.
#![no_main]

use tripole_core::notation::{Options, parse, parse_general};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let options = Options::default();
    let outcome = parse(text, &options);
    assert_eq!(outcome, parse_general(text, &options));
    match outcome {
        Ok(position) => assert_eq!(parse(&position.stickers().to_string(), &options), Ok(position)),
        Err(error) => assert!(!error.to_string().contains(char::is_control)),
    }
});
